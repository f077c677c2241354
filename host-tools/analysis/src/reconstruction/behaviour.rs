//! Telling rules that play alike, however they are worded.

use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{Observer, Playouts, utilities};
use pocketlud_engine::{Engine, Error, Game, Move, Seat};

use crate::evaluation::playtest::board_hash;

/// Later plies are not hashed, so that rules of different speeds are compared over the same ones.
const PLIES: usize = 10_000;
const PLAYOUTS: Playouts =
    Playouts { games: 100, plies: 1_000, work: 8_000_000, seed: 0, picker: Some(pick) };

/// A hash of the legal moves, positions and results of seeded random games.
///
/// It takes in the concepts too. Losing with no piece left and losing with no move left may never
/// differ in random play, yet they are two rules.
pub(super) fn fingerprint(game: Game<'_>, seed: u64) -> Result<u64, Error> {
    let mut trace = Trace::default();
    game.concepts().iter().for_each(|concept| concept.hash(&mut trace.hasher));
    Playouts { seed, ..PLAYOUTS }.play(game, &mut trace)?;
    Ok(trace.hasher.finish())
}

/// One move for each pair of ends, in their order. The rules' own order is part of their wording.
fn by_ends(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|action| (action.from(), action.to()));
    moves.dedup_by_key(|action| (action.from(), action.to()));
    moves
}

fn pick(moves: &[Move], random: &mut Random) -> Move {
    seed::pick(&by_ends(moves), random)
}

#[derive(Default)]
struct Trace {
    hasher: DefaultHasher,
    plies: usize,
}

impl Observer for Trace {
    fn before_move(&mut self, engine: &Engine<'_>, _: Seat) {
        self.plies += 1;
        for action in by_ends(engine.moves()).iter().filter(|_| self.plies <= PLIES) {
            (action.from(), action.to()).hash(&mut self.hasher);
        }
    }

    fn after_move(&mut self, engine: &Engine<'_>, seat: Seat, _: Move) {
        if self.plies <= PLIES {
            (seat, board_hash(engine.game(), engine.position())).hash(&mut self.hasher);
        }
    }

    fn after_game(&mut self, engine: &Engine<'_>) {
        if self.plies <= PLIES {
            let results = utilities(engine.game(), engine.position());
            results.iter().for_each(|utility| utility.to_bits().hash(&mut self.hasher));
        }
    }
}
