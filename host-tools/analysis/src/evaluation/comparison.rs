//! Variants side by side.

use pocketlud_engine::Game;
use serde::Serialize;

use super::report::measures;
use super::{Conditions, Effort, Evaluation};
use crate::Error;

/// Rule sets that were played by the same players, under the same cap.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Where a variant differs from the first by more than chance explains, in sentences.
    pub differences: Vec<String>,
    /// Each variant's own evaluation.
    pub variants: Vec<Evaluation>,
}

impl Comparison {
    /// Plays each named game, and tells `on_progress` each further share of the whole that is done.
    pub fn of(
        games: &[(&str, Game<'_>)],
        effort: &Effort,
        on_progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Error> {
        let conditions = Conditions::fit(games, effort)?;
        let on_progress = |share| on_progress(share / games.len() as f64);
        let variants = games.iter().map(|&(name, game)| {
            Evaluation::planned(name, game, &conditions, &on_progress).map_err(Error::in_game(name))
        });
        let variants = variants.collect::<Result<Vec<_>, _>>()?;
        let mut differences = Vec::new();
        for other in variants.iter().skip(1) {
            let first = &variants[0];
            for measure in measures(&variants) {
                let [was, is] = [first, other].map(|variant| measure.of(variant.top()));
                if is.differs_from(was) {
                    let (title, is, was) = (&measure.title, measure.show(is), measure.show(was));
                    let (other, first) = (&other.game, &first.game);
                    differences.push(format!("{title}: {is} in {other}, {was} in {first}."));
                }
            }
        }
        Ok(Self { differences, variants })
    }
}
