//! Moves that are worse than doing nothing, however the game stands.
//!
//! A search that is shallow does not see them, and one that is losing tries them for want of hope.

use pocketlud_engine::{Concept, Engine, Error, Move, MoveKind, Seat};

/// The most moves that are examined. A seat with more safe havens than this can spare one.
const MAX_HAVENS: usize = 8;

/// The least that a reply must take. A lone piece may be given up for gain.
const MIN_LOSS: usize = 2;

/// Some of a position's moves.
pub(crate) type Moves = heapless::Vec<Move, MAX_HAVENS>;

/// Where the mover may pass, its placings on a *haven*, a site that the opponent cannot play on,
/// which take nothing and let the opponent take pieces from another haven. Filling one of two eyes
/// in go is such a move.
///
/// The engine stands at `root` with its moves listed, and is left so.
#[cold]
pub(crate) fn find(engine: &mut Engine<'_>, root: &[u32]) -> Result<Moves, Error> {
    let game = *engine.game();
    let other = Seat::new(3_usize.saturating_sub(engine.position().mover().number()));
    let applies = game.players() == 2
        && game.concepts().contains(Concept::Enclose)
        && engine.moves().iter().any(|&action| game.kind(action) == MoveKind::Pass);
    let Some(other) = other.filter(|_| applies) else { return Ok(Moves::new()) };
    let harmful = search(engine, root, other).unwrap_or_default();
    engine.restore(root)?;
    engine.turn().map(|_| harmful)
}

/// A bit for each site, or for several on a very large board.
#[derive(Default)]
struct Sites([u32; 16]);

impl Sites {
    fn insert(&mut self, site: usize) {
        self.0[site / 32 % 16] |= 1 << (site % 32);
    }

    fn has_end_of(&self, action: Move) -> bool {
        action.to().is_none_or(|site| self.0[site / 32 % 16] >> (site % 32) & 1 != 0)
    }
}

fn search(engine: &mut Engine<'_>, root: &[u32], other: Seat) -> Result<Moves, Error> {
    let mut open = Sites::default();
    let occupied = engine.position().occupied_count();
    engine.set_mover(other)?;
    engine.turn()?;
    engine.moves().iter().filter_map(|action| action.to()).for_each(|site| open.insert(site));
    engine.restore(root)?;
    let mut harmful = Moves::new();
    for action in havens(engine, &open)? {
        if after(engine, root, &[action])? <= occupied || engine.position().mover() != other {
            continue;
        }
        for reply in havens(engine, &open)? {
            if after(engine, root, &[action, reply])? + MIN_LOSS <= occupied + 2 {
                harmful.extend([action]);
                break;
            }
        }
    }
    Ok(harmful)
}

/// The mover's placings on sites that are not `open`.
#[inline(never)]
fn havens(engine: &mut Engine<'_>, open: &Sites) -> Result<Moves, Error> {
    engine.turn()?;
    let placings = engine.moves().iter().filter(|&&it| engine.game().kind(it) == MoveKind::Place);
    Ok(placings.copied().filter(|&action| !open.has_end_of(action)).take(MAX_HAVENS).collect())
}

/// Plays `line` from the `root`, and gives the number of sites that are then occupied.
#[inline(never)]
fn after(engine: &mut Engine<'_>, root: &[u32], line: &[Move]) -> Result<usize, Error> {
    engine.restore(root)?;
    line.iter().try_for_each(|&action| engine.explore(action))?;
    Ok(engine.position().occupied_count())
}
