//! What a pack holds of its games beside their rules, as far as there is room.

use std::fmt;

use pocketlud_arena::guard;
use pocketlud_builder::PackWriter;
use pocketlud_catalog::Entry;
use pocketlud_device::Board;
use pocketlud_engine::Concept;
use pocketlud_learning::{Learnt, Request, solve};
use serde::Serialize;

use crate::flags::warn;
use crate::learnt::{Carried, gather, shipped};

/// A pack builds no table for a game with a larger board, since it is hardly ever small.
const MAX_SITES: usize = 16;
/// A pack builds no more databases than this, since each takes seconds.
const MAX_DATABASES: usize = 2;
/// With less room than this, no table is worth the time to build it.
const MIN_TABLE_BYTES: usize = 1024;

/// What a pack has of one game beside its rules.
#[derive(Serialize)]
pub struct Packed {
    game: String,
    /// 0 if there was no room.
    bytes: usize,
    seeds: Option<usize>,
}

impl Packed {
    /// The game, unless there was no room for its table.
    pub fn with_table(&self) -> Option<&str> {
        (self.bytes > 0).then_some(&self.game)
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, kb) = (&self.game, self.bytes.div_ceil(1024));
        match self.seeds {
            _ if kb == 0 => write!(formatter, "{game}: there is no room for all that was learnt"),
            Some(seeds) => write!(formatter, "{game}: endings of up to {seeds} seeds, in {kb} KB"),
            None => write!(formatter, "{game}: solved, in {kb} KB"),
        }
    }
}

/// What a game should not go without. That is all but a network or puzzles that ship for a game off
/// the starter shelf: together those would fill a small flash.
fn essential(entry: &Entry, mut learnt: Learnt) -> Learnt {
    let minor = if entry.info.starter { Learnt::default() } else { shipped(entry.rules_hash()) };
    if minor.has_network() {
        learnt = learnt.without_network();
    }
    if minor.has_puzzles() { learnt.without_puzzles() } else { learnt }
}

/// The room that `games` need for what is essential, tables apart. It adds more than another game would.
pub fn essential_bytes(games: &[Entry], carried: &Carried) -> usize {
    let all =
        games.iter().map(|entry| essential(entry, gather(entry, carried, drop)).without_table());
    all.filter(|learnt| !learnt.is_empty()).map(|learnt| learnt.to_bytes().len()).sum()
}

/// Gives the games of a pack what is kept for them, or else a table that is quick to build.
///
/// Tables only take the room that is left beside what is essential. Databases come after the others,
/// as they can be cut to fit, and last comes what is not essential.
pub fn add_to_pack(
    pack: &mut PackWriter,
    board: Board,
    games: &[Entry],
    carried: &Carried,
) -> Vec<Packed> {
    let sows = |entry: &Entry| entry.compiled.game().concepts().contains(Concept::Sow);
    let mut games = Vec::from_iter(games.iter().map(|entry| (entry, gather(entry, carried, warn))));
    games.sort_by_cached_key(|&(entry, _)| (sows(entry), !entry.info.starter, &entry.name));
    let (mut packed, mut databases) = (Vec::new(), 0);
    let no_room = |entry: &Entry| Packed { game: entry.name.clone(), bytes: 0, seeds: None };
    games.retain(|(entry, learnt)| {
        let weights = essential(entry, learnt.clone()).without_table();
        let fits = weights.is_empty() || pack.set_learnt(&entry.name, &weights.to_bytes());
        packed.extend((!fits).then(|| no_room(entry)));
        fits
    });
    // On a large flash, all the rest takes less than a database's last seed.
    let size = |learnt: Learnt| learnt.to_bytes().len();
    let rest =
        games.iter().map(|(entry, all)| size(all.clone()) - size(essential(entry, all.clone())));
    let kept_free = rest.sum::<usize>().min(board.layout().pack.len() / 16);
    for (entry, learnt) in &mut games {
        // One game leaves most of a small flash to the owner's own.
        let room =
            pack.room_left().saturating_sub(kept_free).min(board.layout().pack.len() * 3 / 8);
        let game = entry.compiled.game();
        let is_quick = match sows(entry) {
            true => databases < MAX_DATABASES && entry.kinship.parent.is_none(),
            false => game.board_sites() <= MAX_SITES,
        };
        if is_quick
            && room >= MIN_TABLE_BYTES
            && !learnt.has_table()
            && let Ok(Ok(mut solution)) = guard(|| solve(game, &Request::quick(room), &|_| {}))
            && solution.score.interval()[1] >= 0.0
            && solution.learnt.shrink_to(room)
        {
            databases += usize::from(sows(entry));
            learnt.update(solution.learnt);
        }
        if learnt.has_table() {
            let bytes = learnt.shrink_to(room).then(|| essential(entry, learnt.clone()).to_bytes());
            packed.push(match bytes.filter(|bytes| pack.set_learnt(&entry.name, bytes)) {
                Some(bytes) => {
                    Packed { bytes: bytes.len(), seeds: learnt.seeds(), ..no_room(entry) }
                }
                None => {
                    *learnt = learnt.clone().without_table();
                    no_room(entry)
                }
            });
        }
    }
    games.retain(|(entry, learnt)| essential(entry, learnt.clone()) != *learnt);
    games.sort_by_cached_key(|(_, learnt)| learnt.to_bytes().len());
    for (entry, learnt) in games {
        let is_listed = packed.iter().any(|it| it.game == entry.name);
        if !pack.set_learnt(&entry.name, &learnt.to_bytes()) && !is_listed {
            packed.push(no_room(entry));
        }
    }
    packed
}
