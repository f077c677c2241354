//! The tables, against what is known of the games and through the agents that read them.

mod files;
mod networks;
mod pits;
mod puzzles;
mod self_play;
mod tactics;
mod whole;

use pocketlud_catalog::{Catalog, Entry, Source, Variant};
use pocketlud_learning::{Error, Request, Solution, solve};

fn bundled(name: &str) -> Entry {
    Catalog::default().load(name, &Variant::default()).unwrap()
}

/// A bundled game with one change to its text.
fn altered(name: &str, old: &str, new: &str) -> Entry {
    let text = Catalog::default().find(name).unwrap().text().to_owned();
    assert!(text.contains(old));
    let source = Source::new("altered.lud", text.replace(old, new));
    Catalog::default().build(source, &Default::default()).unwrap()
}

/// Solves without a match.
fn solved(entry: &Entry, seeds: Option<usize>) -> Result<Solution, Error> {
    solve(entry.compiled.game(), &Request { seeds, games: 0, ..Request::default() }, &|_| {})
}
