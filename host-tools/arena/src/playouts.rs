//! Seeded random games, from which the host learns what a game is like.

use pocketlud_engine::{Engine, Error, Game, Move, Turn};
use rand::SeedableRng;

use crate::seed::Random;
use crate::{EngineMemory, GrowingEngine, Observer};

/// Draws one of the legal moves.
pub type Picker = fn(&[Move], &mut Random) -> Move;

/// Random games from the start, until one of the limits is reached. Of a `(match ...)`, they
/// have only the first game.
#[derive(Clone, Copy, Debug)]
pub struct Playouts {
    /// The most games.
    pub games: usize,
    /// The most plies of one game.
    pub plies: usize,
    /// The most work of all the games together.
    pub work: u64,
    /// The seed of the moves and the dice.
    pub seed: u64,
    /// Without one, the engine draws each move without listing the others, which is much quicker.
    pub picker: Option<Picker>,
}

impl Playouts {
    /// Plays them, and gives their work.
    ///
    /// A game in which the engine fails is only stopped. The first such failure is then the result.
    pub fn play(&self, game: Game<'_>, observer: &mut dyn Observer) -> Result<u64, Error> {
        let mut memory = EngineMemory::default();
        let mut engine = GrowingEngine::new(game, &mut memory)?;
        let (mut random, mut outcome) = (Random::seed_from_u64(self.seed), Ok(()));
        for _ in 0..self.games {
            engine.reset()?;
            engine.end_with_this_game();
            outcome = outcome.and(self.play_one(&mut engine, &mut random, observer));
            observer.after_game(&engine);
            if engine.work() > self.work {
                break;
            }
        }
        outcome.map(|()| engine.work())
    }

    fn play_one(
        &self,
        engine: &mut GrowingEngine<'_>,
        random: &mut Random,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        engine.retry(|engine| engine.draw_at_random(random))?;
        for _ in 0..self.plies {
            if self.picker.is_some() && engine.turn()? == Turn::Chance {
                engine.roll_at_random(random);
                observer.after_roll(engine);
                engine.turn()?;
            }
            if engine.position().ending().is_some() || engine.work() > self.work {
                break;
            }
            let seat = engine.position().mover();
            observer.before_move(engine, seat);
            let played = match self.picker {
                Some(pick) => {
                    let action = pick(engine.moves(), random);
                    engine.play(action).map(|()| Some(action))?
                }
                None => engine.retry(|engine| engine.play_at_random(random))?,
            };
            let Some(action) = played else { break };
            engine.retry(|engine| engine.draw_at_random(random))?;
            observer.after_move(engine, seat, action);
        }
        Ok(())
    }
}

/// [`Engine::playout`] as the searches have it: built in a crate that gets the whole optimiser.
#[inline(never)]
pub fn playout(engine: &mut Engine<'_>, random: &mut Random, plies: usize) -> Result<usize, Error> {
    engine.playout(random, plies)
}
