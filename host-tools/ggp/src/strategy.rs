//! Which searches a GDL game gets.
//!
//! The portfolio was trained on rules that say what to aim at, and nearly always picks alpha-beta.
//! A rule sheet suggests a heuristic only by luck, and without one playouts tell more.

use pocketlud_agents::heuristic_data::HeuristicData;
use pocketlud_agents::{AgentKind, Settings};
use pocketlud_engine::Game;

/// How often the heuristic must prefer the better of two random games, in percent, to be trusted.
const MIN_FORESIGHT: u8 = 60;

/// The share of a move's time for a short search, and for the solver of a game for one.
const SHORT: f64 = 0.1;
const SOLVING: f64 = 0.5;

/// Two searches for each move.
#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// The first. Its move stands if it proves a win, or if the second is held up.
    pub scout: Settings,
    /// The share of the time that the first has.
    pub scouting: f64,
    /// The second.
    pub main: Settings,
}

impl Strategy {
    /// For `game`, with what it has learnt.
    pub fn of(game: &Game<'_>) -> Self {
        let scout = Settings::new(AgentKind::Portfolio, game);
        let outlook = HeuristicData::of(game).outlook();
        // Where all playouts end alike, any heuristic is better.
        let is_guided = outlook.foresight >= MIN_FORESIGHT || outlook.upsets == 0;
        let main = match scout.is_prepared || is_guided && game.players() == 2 {
            true => scout,
            false => Settings::new(AgentKind::Grave, game),
        };
        Self { scout, scouting: if game.players() == 1 { SOLVING } else { SHORT }, main }
    }
}
