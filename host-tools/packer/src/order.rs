//! The order in which games are offered to a pack.

use std::cmp::Reverse;

use pocketlud_catalog::{Entry, Error, renown};

/// A game by the name that its collection gives it, or why it cannot be had.
pub type Named<T> = (String, Result<T, Error>);

/// Among games that are as well known, the smaller come first, so that more of them fit.
pub fn best_known_first(games: &mut Vec<Named<Entry>>) {
    let entries = Vec::from_iter(games.iter().filter_map(|(_, entry)| entry.as_ref().ok()));
    let mut renown = renown(&entries).into_iter();
    let rank = |(_, entry): &Named<Entry>| {
        let bytes = entry.as_ref().ok()?.compiled.image().len();
        Some((Reverse(renown.next()), bytes))
    };
    let ranks = Vec::from_iter(games.iter().map(rank));
    let mut ranked = Vec::from_iter(ranks.into_iter().zip(games.drain(..)));
    ranked.sort_by_key(|&(rank, _)| rank);
    games.extend(ranked.into_iter().map(|(_, game)| game));
}
