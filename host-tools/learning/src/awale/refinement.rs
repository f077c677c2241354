//! Refined minimax: a rule chooses among the moves that the search finds about as good.

use std::sync::Arc;

use pocketlud_agents::endgame::{Counts, Rows};
use pocketlud_arena::{Entrant, Series, seed};
use pocketlud_engine::{Engine, Error as EngineError, Move, Position};

use super::features::{FEATURES, SEED, Weights, features};
use super::minimax::{Effort, Minimax};
use super::{OPENING, Study};
use crate::{Error, Progress};

/// The depth of the search that a refinement is tuned with.
const DEPTH: u32 = 4;

/// The margins that are tried: ties alone, and a seed.
const MARGINS: [i32; 2] = [1, SEED + 1];

/// A move, as the mover's opponent sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Episode {
    /// The pits that it leaves.
    pub pits: Counts,
    /// What it adds to each feature.
    pub change: Weights,
}

impl Episode {
    pub fn of(engine: &mut Engine<'_>, rows: &Rows, action: Move) -> Result<Self, EngineError> {
        let (words, mover) = (engine.position().words().to_vec(), engine.position().mover());
        let see = |position: &Position<'_>| {
            let (mut pits, mut stored) = (rows.counts(position), rows.stored(position));
            if position.mover() == mover {
                pits[..2 * usize::from(rows.length)].rotate_left(rows.length.into());
                stored.reverse();
            }
            (pits, features(rows, &pits, stored))
        };
        let (_, before) = see(&engine.position());
        engine.explore(action)?;
        let (pits, after) = see(&engine.position());
        engine.restore(&words)?;
        Ok(Self { pits, change: std::array::from_fn(|index| after[index] - before[index]) })
    }

    pub fn point(&self) -> Vec<f64> {
        self.change.map(f64::from).into()
    }
}

/// A way to tell apart the moves that minimax cannot.
pub(super) trait Rule: Send + Sync {
    /// How good `episode` is, where minimax would play `usual`.
    fn rating(&self, episode: &Episode, usual: &Episode) -> f64;
}

/// The basic refinement: leave the fewest seeds open to capture, and then the most pits to play from.
pub(super) struct Basic;

impl Rule for Basic {
    fn rating(&self, episode: &Episode, _: &Episode) -> f64 {
        let (opponent, mover) = episode.change.split_at(FEATURES.len());
        let (exposed, empty) = (2 * opponent[5] + 3 * opponent[6], mover[2]);
        -f64::from(Rows::MAX_PITS as i32 * exposed + empty)
    }
}

#[derive(Clone)]
pub(super) struct Refinement {
    rule: Arc<dyn Rule>,
    /// A move that minimax finds this much worse than its best is not considered.
    pub margin: i32,
}

impl Refinement {
    /// `moves` has minimax's choice first, which stands unless another is rated higher.
    pub fn choose(
        &self,
        engine: &mut Engine<'_>,
        rows: &Rows,
        moves: &[Move],
    ) -> Result<Move, EngineError> {
        let usual = Episode::of(engine, rows, moves[0])?;
        let mut best = (self.rule.rating(&usual, &usual), moves[0]);
        for &action in &moves[1..] {
            let rating = self.rule.rating(&Episode::of(engine, rows, action)?, &usual);
            if rating > best.0 {
                best = (rating, action);
            }
        }
        Ok(best.1)
    }
}

impl Study<'_> {
    /// The one of `rules`, with the margin, that does best in so many games against plain minimax.
    pub(super) fn tuned(
        &self,
        rules: &[Arc<dyn Rule>],
        games: usize,
        progress: Progress,
    ) -> Result<Option<Refinement>, Error> {
        let (plain, mut best) = (self.minimax(Effort::Depth(DEPTH)), (f64::MIN, None));
        for (margin, rule) in MARGINS.iter().flat_map(|&it| rules.iter().map(move |to| (it, to))) {
            let refinement = Some(Refinement { rule: rule.clone(), margin });
            let refined = Minimax { refinement: refinement.clone(), ..plain.clone() };
            let seatings = [refined, plain.clone()].map(Minimax::seating);
            let [first, second] = seatings.each_ref().map(|seating| Entrant::custom(seating));
            let seed = seed::of_part(self.seed, 3);
            let series = Series { opening: OPENING, ..Series::new(self.game, first, second, seed) };
            let score = series
                .lead(games, &|share| progress(share / (MARGINS.len() * rules.len()) as f64))?;
            if score.mean > best.0 {
                best = (score.mean, refinement);
            }
        }
        Ok(best.1)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Variant};

    use super::*;
    use crate::pits::Sowing;

    #[test]
    fn the_basic_rule_puts_safety_before_mobility() {
        let rating = |twos, threes, empty| {
            let change = [0, 0, 0, 0, 0, twos, threes, 0, 0, empty, 0, 0, 0, 0];
            Basic.rating(&Episode { change, ..Episode::default() }, &Episode::default())
        };
        let best_first = [rating(0, 0, -5), rating(0, 0, 1), rating(1, 0, 1), rating(0, 1, -5)];
        assert_eq!(best_first, [5.0, -1.0, -33.0, -43.0]);
    }

    #[test]
    fn the_opponent_sees_a_move_even_if_the_turn_goes_on() {
        let compiled = Catalog::default().load("kalah", &Variant::default()).unwrap().compiled;
        let (rows, mut memory) =
            (Sowing::recognise(compiled.game()).unwrap().rows, compiled.engine_memory());
        let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
        engine.turn().unwrap();
        let moves = engine.moves().to_vec();
        let mut stores = Vec::from_iter(moves.into_iter().map(|action| {
            let change = Episode::of(&mut engine, &rows, action).unwrap().change;
            (change[0], change[FEATURES.len()])
        }));
        stores.sort_unstable();
        assert_eq!(stores, [(0, 0), (0, 0), (0, 1), (0, 1), (0, 1), (0, 1)]);
    }
}
