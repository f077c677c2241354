//! The committed verdict of each game and variant: a verdict, a tab and a name on each line.

use std::collections::BTreeMap;
use std::fmt;

use crate::verdict::{Checked, Verdict};

pub const PATH: &str = "host-tools/compiler/examples/conform/verdicts.tsv";

/// A verdict that is not the committed one. Either is missing if only the other side has the game.
pub struct Change {
    name: String,
    before: Option<Verdict>,
    now: Option<Verdict>,
}

impl Change {
    pub fn is_worse(&self) -> bool {
        self.now.is_none_or(|now| now > self.before.unwrap_or(Verdict::Refused))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, now] =
            [self.before, self.now].map(|side| side.map_or("absent", Verdict::word));
        let advice = if self.is_worse() { "WORSE" } else { "to commit with --write-verdicts" };
        write!(f, "{advice}: {}: {before} -> {now}", self.name)
    }
}

pub fn write(games: &[Checked]) -> String {
    games.iter().map(|game| format!("{}\t{}\n", game.verdict.word(), game.name())).collect()
}

pub fn compare(committed: &str, games: &[Checked]) -> Result<Vec<Change>, String> {
    let mut verdicts = BTreeMap::new();
    for line in committed.lines() {
        let (word, name) = line.split_once('\t').unwrap_or_default();
        let verdict = Verdict::ALL.into_iter().find(|verdict| verdict.word() == word);
        let verdict = verdict.ok_or_else(|| format!("`{line}` is not a verdict and a name"))?;
        verdicts.insert(name.to_owned(), (Some(verdict), None));
    }
    for game in games {
        let (_, now) = verdicts.entry(game.name()).or_default();
        *now = Some(game.verdict).max(*now);
    }
    let changed = verdicts.into_iter().filter(|(_, (before, now))| before != now);
    Ok(changed.map(|(name, (before, now))| Change { name, before, now }).collect())
}
