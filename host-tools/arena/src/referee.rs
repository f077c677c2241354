//! Playing one match.

use std::time::Duration;

use pocketlud_engine::{Ending, Engine, Game, Move, Position, Turn, WIN};
use rand::{RngExt, SeedableRng};

use crate::seed::{self, Random, pick};
use crate::{EngineMemory, Entrant, Error, GrowingEngine, Observer, Player};

/// After so many plies for each player a match is stopped, unless it has a limit of its own.
const PLIES_PER_PLAYER: usize = 500;
/// A description that is itself a `(match ...)` gets the plies of so many games.
const SUBGAMES: usize = 20;

/// The usual limit on the length of a match.
pub fn max_plies(game: &Game<'_>) -> usize {
    let games = if game.is_match() { SUBGAMES } else { 1 };
    games * PLIES_PER_PLAYER * game.players()
}

/// The seeds of one match. Agents never see the dice's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    /// For the dice.
    pub dice: u64,
    /// For the agents.
    pub agents: u64,
}

/// A finished match. Its lists are by the seat in which each entrant began.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// From -1 for a loss to 1 for a win.
    pub utilities: Vec<f64>,
    /// The time that each agent thought, on its profile's clock.
    pub thinking: Vec<Duration>,
    /// The work of the referee's engine and of the players' searches.
    pub work: u64,
    /// Every move.
    pub moves: Vec<Move>,
    /// Why the game ended, unless the match was stopped for its length.
    pub ending: Option<Ending>,
}

/// One game between entrants.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    /// The game.
    pub game: Game<'a>,
    /// Its seeds.
    pub seeds: Seeds,
    /// The plies at the start that the seed of the dice chooses.
    pub opening: usize,
    /// After so many plies it is stopped, and [scored](utilities) as it stands.
    pub max_plies: usize,
    /// It is also stopped after so much work.
    pub max_work: u64,
    /// Whether a `(match ...)` of several games ends with the first.
    pub is_one_game: bool,
}

impl<'a> Match<'a> {
    /// With no random opening, and the usual limit on its length.
    pub fn new(game: Game<'a>, seeds: Seeds) -> Self {
        Self {
            game,
            seeds,
            opening: 0,
            max_plies: max_plies(&game),
            max_work: u64::MAX,
            is_one_game: false,
        }
    }

    /// Plays it. The entrant for a seat's index takes that seat.
    pub fn play(
        &self,
        entrant: impl Fn(usize) -> Entrant<'a>,
        observer: &mut dyn Observer,
    ) -> Result<Played, Error> {
        self.referee(&Vec::from_iter((0..self.game.players()).map(entrant)), observer)
    }

    fn referee(
        &self,
        entrants: &[Entrant<'a>],
        observer: &mut dyn Observer,
    ) -> Result<Played, Error> {
        let (game, mut memory) = (&self.game, EngineMemory::default());
        let mut engine = GrowingEngine::new(*game, &mut memory)?;
        if self.is_one_game {
            engine.end_with_this_game();
        }
        let sit = |(entrant, index): (&Entrant<'a>, u64)| {
            entrant.seat(game, seed::of_part(self.seeds.agents, index))
        };
        let mut players = entrants.iter().zip(0..).map(sit).collect::<Result<Vec<_>, _>>()?;
        let (mut dice, mut moves) = (Random::seed_from_u64(self.seeds.dice), Vec::new());
        let work = |engine: &Engine<'_>, players: &[Box<dyn Player>]| {
            engine.work() + players.iter().map(|player| player.work()).sum::<u64>()
        };
        for outcome in make_draws(&mut engine, &mut dice)? {
            observer.after_draw(outcome);
        }
        while moves.len() < self.max_plies && work(&engine, &players) < self.max_work {
            let seat = match engine.turn()? {
                Turn::Over => break,
                Turn::Chance => {
                    engine.roll_at_random(&mut dice);
                    observer.after_roll(&engine);
                    continue;
                }
                Turn::Seat(seat) => seat,
            };
            observer.before_move(&engine, seat);
            let action = if moves.len() < self.opening {
                pick(engine.moves(), &mut dice)
            } else {
                let index = engine.position().agent(seat).index();
                engine.set_learnt(entrants[index].learnt(game));
                players[index].choose(&mut engine)?
            };
            engine.play(action)?;
            let outcomes = make_draws(&mut engine, &mut dice)?;
            players.iter_mut().for_each(|player| player.observe(action));
            observer.after_move(&engine, seat, action);
            outcomes.into_iter().for_each(|outcome| observer.after_draw(outcome));
            moves.push(action);
        }
        observer.after_game(&engine);
        Ok(Played {
            utilities: standings(game, engine.position()),
            thinking: players.iter().map(|player| player.thinking()).collect(),
            work: work(&engine, &players),
            moves,
            ending: engine.position().ending(),
        })
    }
}

/// Makes the draws that are due, and gives their outcomes.
fn make_draws(engine: &mut GrowingEngine<'_>, dice: &mut Random) -> Result<Vec<usize>, Error> {
    let mut made = Vec::new();
    while let Some(outcomes) = engine.outcomes() {
        let outcome = dice.random_range(..outcomes);
        engine.retry(|engine| engine.draw(outcome))?;
        made.push(outcome);
    }
    Ok(made)
}

/// The [`utilities`], less their mean where goals need not add up. A match asks who did better.
fn standings(game: &Game<'_>, position: Position<'_>) -> Vec<f64> {
    let utilities = utilities(game, position);
    let has_par = game.is_logic() && game.players() > 1;
    let par = if has_par { crate::mean(utilities.iter().copied()) } else { 0.0 };
    utilities.into_iter().map(|utility| (utility - par).clamp(-1.0, 1.0)).collect()
}

/// What a position is worth to the player who began in each seat, if play stops here.
///
/// An unfinished game is a draw, or a loss for a lone player.
pub fn utilities(game: &Game<'_>, position: Position<'_>) -> Vec<f64> {
    let unfinished = if game.players() == 1 { -WIN } else { 0 };
    let mut utilities = vec![0.0; game.players()];
    for seat in game.seats() {
        let utility = position.utility(seat).unwrap_or(unfinished);
        utilities[position.agent(seat).index()] = f64::from(utility) / f64::from(WIN);
    }
    utilities
}
