//! A summary of a pack that stays short for a whole library.

use std::collections::BTreeMap;
use std::fmt::Display;

use pocketlud_packer::LeftOut;

/// So many games get a line each.
pub const FEW: usize = 10;
/// So many stand for the rest in a line of the summary.
const EXAMPLES: usize = 3;

/// A line for each game if they are few, or if all are asked for, and otherwise for each cause.
pub fn left_out(games: &[LeftOut], is_verbose: bool) -> String {
    if is_verbose || games.len() <= FEW {
        let line = |LeftOut { game, reason, .. }: &LeftOut| format!("left out {game}: {reason}\n");
        return games.iter().map(line).collect();
    }
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    games.iter().for_each(|left| by_cause.entry(left.cause).or_default().push(&left.game));
    let lines = by_cause.iter().map(|(cause, games)| some_of(cause.words(), games, false));
    lines.chain(["      (--verbose gives the reason for each)\n".into()]).collect()
}

/// A line that counts `games` and names some, or nothing if there are none.
pub fn some_of(what: &str, games: &[impl Display], is_verbose: bool) -> String {
    let shown = if is_verbose { games.len() } else { EXAMPLES };
    let names = Vec::from_iter(games.iter().take(shown).map(ToString::to_string)).join(", ");
    match games.len() {
        0 => String::new(),
        count => format!("{count:5} {what}: {names}{}\n", if count > shown { ", ..." } else { "" }),
    }
}
