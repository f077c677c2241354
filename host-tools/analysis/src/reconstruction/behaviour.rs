//! Telling rules that play alike, however they are worded.

use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_arena::{EngineMemory, GrowingEngine};
use pocketlud_engine::{Error, Game, Turn};
use rand_core::{Rng, SeedableRng};

use crate::Random;
use crate::evaluation::table::{board_hash, utilities};

const PLAYOUTS: usize = 100;
const PLIES_OF_A_PLAYOUT: usize = 1_000;
const PLIES: usize = 10_000;
/// Rules that take more than this are compared over fewer plies.
const MOST_WORK: u64 = 8_000_000;

/// A hash of the legal moves, positions and results of seeded random games.
///
/// It takes in the concepts too. Losing with no piece left and losing with no move left may never
/// differ in random play, yet they are two rules.
pub(super) fn fingerprint(game: Game<'_>, seed: u64) -> Result<u64, Error> {
    let mut memory = EngineMemory::default();
    let mut engine = GrowingEngine::new(game, &mut memory)?;
    let (mut hasher, mut random, mut plies) =
        (DefaultHasher::new(), Random::seed_from_u64(seed), 0);
    game.concepts().iter().for_each(|concept| concept.hash(&mut hasher));
    for _ in 0..PLAYOUTS {
        engine.reset()?;
        let last_ply = PLIES.min(plies + PLIES_OF_A_PLAYOUT);
        while plies < last_ply && engine.work() < MOST_WORK {
            match engine.turn()? {
                Turn::Over => break,
                Turn::Chance => engine.roll_at_random(&mut random),
                Turn::Seat(seat) => {
                    // The order in which rules offer their moves is part of their wording.
                    let moves = engine.moves().iter().map(|&it| ((it.from(), it.to()), it));
                    let mut moves = Vec::from_iter(moves);
                    moves.sort_by_key(|&(ends, _)| ends);
                    moves.dedup_by_key(|&mut (ends, _)| ends);
                    engine.play(moves[random.next_u32() as usize % moves.len()].1)?;
                    moves.iter().for_each(|(ends, _)| ends.hash(&mut hasher));
                    (seat, board_hash(&game, engine.position())).hash(&mut hasher);
                    plies += 1;
                }
            }
        }
        let results = utilities(&game, engine.position());
        results.iter().for_each(|utility| utility.to_bits().hash(&mut hasher));
    }
    Ok(hasher.finish())
}
