//! Case-based reasoning: among the moves that minimax finds about as good, the one whose position
//! is most like one that a deeper search chose to leave.

use std::sync::Arc;

use pocketlud_agents::endgame::{Counts, Rows};
use pocketlud_engine::{Engine, Error as EngineError, Move, Turn};
use rayon::prelude::*;

use super::features::{SEED, Weights, dot, features};
use super::minimax::{Effort, Minimax};
use super::{OPENING, Study};
use crate::{Error, Progress, engine_memory};
use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{Entrant, Series};
use rand::Rng;

/// The depth of the search whose games are the cases, and of the one that is tuned on them.
const TEACHER_DEPTH: u32 = 8;
const PUPIL_DEPTH: u32 = 4;
const MAX_PLIES: usize = 120;
const EPOCHS: usize = 10;

/// The margins and the similarities that are tried.
const MARGINS: [i32; 2] = [1, SEED + 1];
const SIMILARITIES: [f32; 3] = [0.0, 0.8, 0.9];

/// A position after a move, as the next player sees it.
#[derive(Clone, Copy)]
struct Episode {
    /// The pits less their mean, scaled to length 1. The dot product of two is their correlation.
    pits: [f32; Rows::MAX_PITS],
    features: Weights,
}

impl Episode {
    fn after(engine: &mut Engine<'_>, rows: &Rows, action: Move) -> Result<Self, EngineError> {
        let words = engine.position().words().to_vec();
        engine.explore(action)?;
        let (counts, stored) = (rows.counts(&engine.position()), rows.stored(&engine.position()));
        engine.restore(&words)?;
        Ok(Self {
            pits: standardised(&counts, 2 * usize::from(rows.length)),
            features: features(rows, &counts, stored),
        })
    }

    fn similarity(&self, other: &Self) -> f32 {
        self.pits.iter().zip(&other.pits).map(|(own, other)| own * other).sum()
    }
}

fn standardised(counts: &Counts, pits: usize) -> [f32; Rows::MAX_PITS] {
    let mean = counts.iter().map(|&count| f32::from(count)).sum::<f32>() / pits as f32;
    let centred: [f32; Rows::MAX_PITS] =
        std::array::from_fn(|pit| if pit < pits { f32::from(counts[pit]) - mean } else { 0.0 });
    let length = centred.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
    centred.map(|value| value / length)
}

/// One choice of the teacher's: a move that it took, and those that it found worse.
pub(super) struct Lesson {
    chosen: Episode,
    refused: Vec<Episode>,
}

#[derive(Clone)]
pub(super) struct Reasoner {
    rows: Rows,
    cases: Vec<Episode>,
    /// With "casing": tells the better of two moves by the difference of their features.
    perceptron: Option<Weights>,
    /// A move that minimax finds this much worse than its best is not considered.
    pub margin: i32,
    /// The least correlation with a case.
    pub similarity: f32,
}

impl Reasoner {
    /// `moves` has minimax's choice first, which stands unless another is like a case.
    pub fn refine(&self, engine: &mut Engine<'_>, moves: &[Move]) -> Result<Move, EngineError> {
        if moves.len() == 1 {
            return Ok(moves[0]);
        }
        let episodes = moves.iter().map(|&action| Episode::after(engine, &self.rows, action));
        let episodes = episodes.collect::<Result<Vec<_>, _>>()?;
        let rating = |episode: &Episode| {
            self.perceptron.map_or(0, |weights| dot(&weights, &episode.features))
        };
        let mut best = (self.similarity, moves[0]);
        for (episode, &action) in episodes.iter().zip(moves) {
            let nearest =
                self.cases.iter().map(|case| case.similarity(episode)).fold(-1.0, f32::max);
            let is_approved = self.perceptron.is_none() || rating(episode) > rating(&episodes[0]);
            if is_approved && nearest > best.0 {
                best = (nearest, action);
            }
        }
        Ok(best.1)
    }
}

/// An averaged perceptron on pairs of moves.
fn train_perceptron(lessons: &[Lesson]) -> Weights {
    let (mut weights, mut sums) = (Weights::default(), [0_i64; size_of::<Weights>() / 4]);
    let pairs = lessons
        .iter()
        .flat_map(|lesson| lesson.refused.iter().map(|refused| (&lesson.chosen, refused)));
    let mut steps = 1;
    for (chosen, refused) in std::iter::repeat_n(pairs, EPOCHS).flatten() {
        let difference: Weights =
            std::array::from_fn(|index| chosen.features[index] - refused.features[index]);
        if dot(&weights, &difference) <= 0 {
            weights.iter_mut().zip(difference).for_each(|(weight, change)| *weight += change);
        }
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += i64::from(weight));
        steps += 1;
    }
    sums.map(|sum| (16 * sum / steps) as i32)
}

impl Study<'_> {
    /// The choices in so many games of a deep search against itself.
    pub(super) fn lessons(&self, games: usize) -> Result<Vec<Lesson>, Error> {
        let games =
            (0..games).into_par_iter().map(|game| self.teach(seed::stream(self.seed, 100 + game)));
        Ok(games.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn teach(&self, mut random: Random) -> Result<Vec<Lesson>, Error> {
        let mut memory = engine_memory(&self.game);
        let (mut engine, mut lessons) = (Engine::new(self.game, &mut memory)?, Vec::new());
        let mut teacher =
            Minimax { seed: random.next_u64(), ..self.minimax(Effort::Depth(TEACHER_DEPTH)) };
        engine.playout(&mut random, OPENING)?;
        for _ in 0..MAX_PLIES {
            let Turn::Seat(_) = engine.turn()? else { break };
            let (mut worse, best) = (engine.moves().to_vec(), teacher.good_moves(&mut engine, 1)?);
            worse.retain(|action| !best.contains(action));
            if !worse.is_empty() {
                let mut after = |action| Episode::after(&mut engine, &self.rows, action);
                let chosen = after(best[0])?;
                lessons.push(Lesson {
                    chosen,
                    refused: worse.into_iter().map(after).collect::<Result<_, _>>()?,
                });
            }
            engine.play(best[0])?;
        }
        Ok(lessons)
    }

    /// The reasoner whose thresholds do best in so many games against plain minimax.
    pub(super) fn reasoner(
        &self,
        lessons: &[Lesson],
        has_perceptron: bool,
        games: usize,
        progress: Progress,
    ) -> Result<Arc<Reasoner>, Error> {
        let cases = Vec::from_iter(lessons.iter().map(|lesson| lesson.chosen));
        let perceptron = has_perceptron.then(|| train_perceptron(lessons));
        let first = Reasoner { rows: self.rows, cases, perceptron, margin: 0, similarity: 1.0 };
        let plain = self.minimax(Effort::Depth(PUPIL_DEPTH));
        let mut best = (f64::MIN, Arc::new(first.clone()));
        for (margin, similarity) in
            MARGINS.into_iter().flat_map(|margin| SIMILARITIES.map(|least| (margin, least)))
        {
            let reasoner = Arc::new(Reasoner { margin, similarity, ..first.clone() });
            let refined = Minimax { reasoner: Some(reasoner.clone()), ..plain.clone() };
            let seatings = [refined, plain.clone()].map(Minimax::seating);
            let [first, second] = seatings.each_ref().map(|seating| Entrant::custom(seating));
            let seed = seed::of_part(self.seed, 3);
            let series = Series { opening: OPENING, ..Series::new(self.game, first, second, seed) };
            let score = series.lead(games, &|share| {
                progress(share / (MARGINS.len() * SIMILARITIES.len()) as f64)
            })?;
            if score.mean > best.0 {
                best = (score.mean, reasoner);
            }
        }
        Ok(best.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similarity_is_the_correlation_of_the_pits() {
        let episode = |pits: [u8; 4]| {
            let counts = std::array::from_fn(|pit| pits.get(pit).copied().unwrap_or(0));
            Episode { pits: standardised(&counts, 4), features: Weights::default() }
        };
        let rising = episode([1, 2, 3, 4]);
        for (pits, correlation) in
            [([3, 5, 7, 9], 1.0), ([4, 3, 2, 1], -1.0), ([1, 3, 2, 4], 0.8), ([2; 4], 0.0)]
        {
            assert!((rising.similarity(&episode(pits)) - correlation).abs() < 1e-5, "{pits:?}");
        }
    }
}
