//! Work on several games, of which none can cost the others their results.

use std::fmt::{self, Display};

use anyhow::{Result, bail};
use serde::Serialize;

use crate::events::headline;

/// The games of a batch that gave no result.
#[derive(Default, Serialize)]
pub struct LeftOut(Vec<Failure>);

#[derive(Serialize)]
struct Failure {
    game: String,
    reason: String,
}

impl LeftOut {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, game: String, error: anyhow::Error) {
        let reason = headline(error);
        let reason = reason.strip_prefix(&format!("{game}: ")).unwrap_or(&reason).to_owned();
        self.0.push(Failure { game, reason });
    }

    /// Gives the results that there are, and notes the other games. It fails if there are none.
    pub fn sift<T>(
        &mut self,
        results: impl IntoIterator<Item = (impl Display, Result<T>)>,
    ) -> Result<Vec<T>> {
        let (mut kept, mut errors) = (Vec::new(), Vec::new());
        for (game, result) in results {
            match result {
                Ok(result) => kept.push(result),
                Err(error) => errors.push((game.to_string(), error)),
            }
        }
        if kept.is_empty() && errors.len() == 1 && self.is_empty() {
            return Err(errors.remove(0).1);
        }
        errors.into_iter().for_each(|(game, error)| self.add(game, error));
        if kept.is_empty() {
            bail!("{self}no game is left");
        }
        Ok(kept)
    }
}

impl Display for LeftOut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|it| writeln!(formatter, "left out {}: {}", it.game, it.reason))
    }
}
