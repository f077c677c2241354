//! Playing one match.

use std::time::Duration;

use pocketlud_engine::{Ending, Game, Move, Turn, WIN};
use rand_core::SeedableRng;

use crate::seed::{self, Random, below};
use crate::{EngineMemory, Entrant, Error, GrowingEngine};

/// After so many plies for each player a match is a draw, or a loss for a lone player.
const PLIES_PER_PLAYER: usize = 500;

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
    /// Every move.
    pub moves: Vec<Move>,
    /// Why the game ended, unless the match was stopped for its length.
    pub ending: Option<Ending>,
}

/// Plays `game` once. The entrant for a seat's index takes that seat.
pub fn play(
    game: &Game<'_>,
    entrant: impl Fn(usize) -> Entrant,
    seeds: Seeds,
) -> Result<Played, Error> {
    play_after(0, game, entrant, seeds)
}

/// The same, but the seed of the dice chooses the `opening` plies.
pub(crate) fn play_after(
    opening: usize,
    game: &Game<'_>,
    entrant: impl Fn(usize) -> Entrant,
    seeds: Seeds,
) -> Result<Played, Error> {
    let mut memory = EngineMemory::default();
    let mut engine = GrowingEngine::new(*game, &mut memory)?;
    let sit = |index| entrant(index).seat(game, seed::of_part(seeds.agents, index as u64));
    let mut players = (0..game.players()).map(sit).collect::<Result<Vec<_>, _>>()?;
    let mut dice = Random::seed_from_u64(seeds.dice);
    let mut moves = Vec::new();
    while moves.len() < PLIES_PER_PLAYER * game.players() {
        match engine.turn()? {
            Turn::Over => break,
            Turn::Chance => engine.roll_at_random(&mut dice),
            Turn::Seat(seat) => {
                let action = if moves.len() < opening {
                    engine.moves()[below(&mut dice, engine.moves().len())]
                } else {
                    players[engine.position().agent(seat).index()].choose(&mut engine)?
                };
                engine.play(action)?;
                players.iter_mut().for_each(|player| player.observe(action));
                moves.push(action);
            }
        }
    }
    let position = engine.position();
    let unfinished = if game.players() == 1 { -WIN } else { 0 };
    let mut utilities = vec![0.0; game.players()];
    for seat in game.seats() {
        let utility = position.utility(seat).unwrap_or(unfinished);
        utilities[position.agent(seat).index()] = f64::from(utility) / f64::from(WIN);
    }
    let thinking = players.iter().map(|player| player.spent()).collect();
    Ok(Played { utilities, thinking, moves, ending: position.ending() })
}
