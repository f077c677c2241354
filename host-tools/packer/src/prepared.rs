//! What a pack holds of its games beside their rules, as far as there is room.

use std::fmt;

use pocketlud_arena::guard;
use pocketlud_builder::PackWriter;
use pocketlud_catalog::Entry;
use pocketlud_engine::Concept;
use pocketlud_learning::{Learnt, Request, solve};
use serde::Serialize;

/// A pack builds no table for a game with a larger board, since it is hardly ever small.
const MAX_SITES: usize = 16;
/// A pack builds no more databases than this, since each takes seconds.
const MAX_DATABASES: usize = 2;
/// With less room than this, no table is worth the time to build it.
const MIN_TABLE_BYTES: usize = 1024;

/// What was learnt about a game.
pub struct Known {
    /// All of it.
    pub learnt: Learnt,
    /// The part that came with the program.
    pub shipped: Learnt,
}

/// What a pack has of one game beside its rules.
#[derive(Serialize)]
pub struct Prepared {
    game: String,
    /// 0 if there was no room.
    bytes: usize,
    seeds: Option<usize>,
}

impl Prepared {
    /// The game, unless there was no room for its table.
    pub fn with_table(&self) -> Option<&str> {
        (self.bytes > 0).then_some(&self.game)
    }
}

impl fmt::Display for Prepared {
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
fn essential(entry: &Entry, known: &Known) -> Learnt {
    let (mut learnt, minor) = (known.learnt.clone(), &known.shipped);
    if entry.info.starter {
        return learnt;
    }
    if minor.has_network() {
        learnt = learnt.without_network();
    }
    if minor.has_puzzles() { learnt.without_puzzles() } else { learnt }
}

/// The room that `games` need for what is essential, tables apart. It adds more than another game would.
pub fn essential_bytes<'a>(
    games: impl IntoIterator<Item = &'a Entry>,
    known: &dyn Fn(&Entry) -> Known,
) -> usize {
    let all = games.into_iter().map(|entry| essential(entry, &known(entry)).without_table());
    all.filter(|learnt| !learnt.is_empty()).map(|learnt| learnt.to_bytes().len()).sum()
}

/// Tables only take the room that is left beside what is essential. Databases come after the others,
/// as they can be cut to fit, and last comes what is not essential.
pub(crate) fn add_to_pack(
    pack: &mut PackWriter,
    [pack_room, max_table_bytes]: [usize; 2],
    games: &[Entry],
    known: &dyn Fn(&Entry) -> Known,
) -> Vec<Prepared> {
    let sows = |entry: &Entry| entry.compiled.game().concepts().contains(Concept::Sow);
    let mut games = Vec::from_iter(games.iter().map(|entry| (entry, known(entry))));
    games.sort_by_cached_key(|&(entry, _)| (sows(entry), !entry.info.starter, &entry.name));
    let (mut packed, mut databases) = (Vec::new(), 0);
    let no_room = |entry: &Entry| Prepared { game: entry.name.clone(), bytes: 0, seeds: None };
    games.retain(|(entry, known)| {
        let weights = essential(entry, known).without_table();
        let fits = weights.is_empty() || pack.set_learnt(&entry.name, &weights.to_bytes());
        packed.extend((!fits).then(|| no_room(entry)));
        fits
    });
    // On a large flash, all the rest takes less than a database's last seed.
    let size = |learnt: Learnt| learnt.to_bytes().len();
    let rest =
        games.iter().map(|(entry, all)| size(all.learnt.clone()) - size(essential(entry, all)));
    let kept_free = rest.sum::<usize>().min(pack_room / 16);
    for (entry, known) in &mut games {
        let room = pack.room_left().saturating_sub(kept_free).min(max_table_bytes);
        let game = entry.compiled.game();
        let is_quick = match sows(entry) {
            true => databases < MAX_DATABASES && entry.kinship.parent.is_none(),
            false => game.board_sites() <= MAX_SITES,
        };
        if is_quick
            && room >= MIN_TABLE_BYTES
            && !known.learnt.has_table()
            && let Ok(Ok(mut solution)) = guard(|| solve(game, &Request::quick(room), &|_| {}))
            && solution.score.interval()[1] >= 0.0
            && solution.learnt.shrink_to(room)
        {
            databases += usize::from(sows(entry));
            known.learnt.update(solution.learnt);
        }
        if known.learnt.has_table() {
            let bytes = known.learnt.shrink_to(room).then(|| essential(entry, known).to_bytes());
            packed.push(match bytes.filter(|bytes| pack.set_learnt(&entry.name, bytes)) {
                Some(bytes) => {
                    Prepared { bytes: bytes.len(), seeds: known.learnt.seeds(), ..no_room(entry) }
                }
                None => {
                    known.learnt = known.learnt.clone().without_table();
                    no_room(entry)
                }
            });
        }
    }
    games.retain(|(entry, known)| essential(entry, known) != known.learnt);
    games.sort_by_cached_key(|(_, known)| known.learnt.to_bytes().len());
    for (entry, known) in games {
        let is_listed = packed.iter().any(|it| it.game == entry.name);
        if !pack.set_learnt(&entry.name, &known.learnt.to_bytes()) && !is_listed {
            packed.push(no_room(entry));
        }
    }
    packed
}
