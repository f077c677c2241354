//! The portfolio without what was learnt about the game.

use pocketlud_agents::{AgentKind, Profile, Settings};
use pocketlud_engine::Game;

use crate::{Entrant, Pace};

pub(super) fn enter(game: &Game<'_>, profile: Profile, pace: Pace) -> Entrant<'static> {
    Entrant::new(Settings::new(AgentKind::Portfolio, &game.with_learnt(&[])), profile, pace)
}
