//! Puzzles as the handheld keeps them.

use anyhow::Result;
use pocketlud_catalog::Entry;
use pocketlud_firmware::Step;
use pocketlud_formats::{List, puzzles};
use pocketlud_learning::puzzles::{Puzzle, mine};
use pocketlud_learning::{Learnt, Progress, Study};

use crate::flags::warn;
use crate::learnt::{self, Carried};
use crate::{progress, record};

/// How many a game gets, unless more or fewer are asked for.
pub const USUAL_COUNT: usize = 20;
/// The most seconds of one core that `pack --puzzles` spends on a game.
const PACK_SECONDS: f64 = 3.0;

/// Mines a game's puzzles, and gives them with their part of what is learnt.
pub fn make(
    entry: &Entry,
    count: usize,
    seconds: f64,
    seed: u64,
    progress: Progress<'_>,
) -> Result<(Vec<Puzzle>, Learnt)> {
    let game = entry.compiled.game().with_learnt(&[]);
    let found = mine(game, count, Study::lasting(seconds, seed).work, seed, progress)?;
    let mut part = Vec::new();
    for puzzle in &found {
        let steps =
            Vec::from_iter(puzzle.game.iter().chain([&puzzle.solution]).copied().map(Step::Move));
        let events = record::events_of(entry, &steps)?;
        let (&solution, earlier) = events.split_last().expect("there is a solution");
        let earlier = earlier
            .iter()
            .try_fold(Vec::new(), |bytes, event| postcard::to_extend(event, bytes))?;
        let (grade, moves) = (puzzle.grade, puzzle.moves as u8);
        part = postcard::to_extend(
            &puzzles::Puzzle { grade, moves, solution, events: List::new(&earlier) },
            part,
        )?;
    }
    Ok((found, if part.is_empty() { Learnt::default() } else { Learnt::of(puzzles::TAG, part) }))
}

/// Keeps new puzzles for each game without chance that has none, and names those that got some.
pub fn for_pack(games: &[Entry], carried: &Carried, seed: u64) -> Vec<String> {
    let lacks_them = |entry: &&Entry| {
        entry.compiled.game().is_deterministic()
            && !learnt::gather(entry, carried, drop).has_puzzles()
    };
    let games = Vec::from_iter(games.iter().filter(lacks_them));
    let kept = progress::over_games(&games, |entry, done| {
        let (found, part) = make(entry, USUAL_COUNT, PACK_SECONDS, seed, done)?;
        (!found.is_empty()).then(|| learnt::keep(entry, part)).transpose()
    });
    let name = |(entry, kept): (&&Entry, Result<Option<_>>)| {
        let kept =
            kept.inspect_err(|error| warn(format_args!("{}: no puzzles: {error:#}", entry.name)));
        kept.ok()?.map(|_| entry.name.clone())
    };
    games.iter().zip(kept).filter_map(name).collect()
}
