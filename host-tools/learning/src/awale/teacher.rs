//! The games of minimax against itself that the players learn from.

use pocketlud_arena::parallel;
use pocketlud_arena::seed::{self, Random};
use pocketlud_engine::{Engine, Seat, Turn};
use rand::{Rng, RngExt};

use super::features::{Weights, features};
use super::minimax::{Effort, Minimax};
use super::refinement::Episode;
use super::{OPENING, Study};
use crate::whole::result;
use crate::{Error, engine_memory};

/// The depth of the search that gives lessons, and of the one that gives examples, which are many more.
const LESSON_DEPTH: u32 = 8;
const EXAMPLE_DEPTH: u32 = 4;
const MAX_PLIES: usize = 120;

/// One move in this many of the examples' games is random, so that mistakes are seen too.
const EXPLORING_ODDS: usize = 6;

/// One choice of the teacher's: a move that it took, and those that it found worse.
pub(super) struct Lesson {
    pub chosen: Episode,
    pub refused: Vec<Episode>,
}

/// A position, and how it was for its mover.
pub(super) struct Example {
    pub words: Vec<u32>,
    pub mover: Seat,
    pub features: Weights,
    /// What the search made of it.
    pub value: i32,
    /// Above 0 if the mover went on to win, or to lead an unfinished game, and below 0 if the other did.
    pub outcome: i32,
}

impl Study<'_> {
    /// The choices in so many games of a deep search.
    pub(super) fn lessons(&self, games: usize) -> Result<Vec<Lesson>, Error> {
        let teach = |game| self.teach(seed::stream(self.seed, 100 + game));
        Ok(parallel::try_map(0..games, teach)?.into_iter().flatten().collect())
    }

    fn teach(&self, mut random: Random) -> Result<Vec<Lesson>, Error> {
        let mut memory = engine_memory(&self.game);
        let (mut engine, mut lessons) = (Engine::new(self.game, &mut memory)?, Vec::new());
        let mut teacher =
            Minimax { seed: random.next_u64(), ..self.minimax(Effort::Depth(LESSON_DEPTH)) };
        engine.playout(&mut random, OPENING)?;
        for _ in 0..MAX_PLIES {
            let Turn::Seat(_) = engine.turn()? else { break };
            let mut worse = engine.moves().to_vec();
            let (best, _) = teacher.good_moves(&mut engine, 1)?;
            worse.retain(|action| !best.contains(action));
            if !worse.is_empty() {
                let mut episode = |action| Episode::of(&mut engine, &self.rows, action);
                let chosen = episode(best[0])?;
                let refused = worse.into_iter().map(episode).collect::<Result<_, _>>()?;
                lessons.push(Lesson { chosen, refused });
            }
            engine.play(best[0])?;
        }
        Ok(lessons)
    }

    /// The positions with a choice in so many games of a shallow search.
    pub(super) fn examples(&self, games: usize) -> Result<Vec<Example>, Error> {
        let (seed, mut examples) = (seed::of_part(self.seed, 5), Vec::new());
        for game in 0..games {
            examples.extend(self.demonstrate(seed::stream(seed, game))?);
        }
        Ok(examples)
    }

    fn demonstrate(&self, mut random: Random) -> Result<Vec<Example>, Error> {
        let (rows, mut memory) = (&self.rows, engine_memory(&self.game));
        let (mut engine, mut examples) = (Engine::new(self.game, &mut memory)?, Vec::new());
        let mut teacher =
            Minimax { seed: random.next_u64(), ..self.minimax(Effort::Depth(EXAMPLE_DEPTH)) };
        engine.playout(&mut random, OPENING)?;
        for _ in 0..MAX_PLIES {
            let Turn::Seat(mover) = engine.turn()? else { break };
            let any = seed::pick(engine.moves(), &mut random);
            let (best, value) = teacher.good_moves(&mut engine, 0)?;
            let position = engine.position();
            examples.extend(value.map(|value| Example {
                words: position.words().to_vec(),
                mover,
                features: features(rows, &rows.counts(&position), rows.stored(&position)),
                value,
                outcome: 0,
            }));
            engine.play(if random.random_range(..EXPLORING_ODDS) == 0 { any } else { best[0] })?;
        }
        let end = engine.position();
        let [own, other] = rows.stored(&end);
        for example in &mut examples {
            let lead = if example.mover == end.mover() { own - other } else { other - own };
            example.outcome = result(&end, example.mover).map_or(lead, i32::from);
        }
        Ok(examples)
    }
}
