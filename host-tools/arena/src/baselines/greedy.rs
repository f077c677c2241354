//! Plays the move after which the position looks best, and sees no further.

use pocketlud_agents::{AgentKind, Budget, Profile, Settings};
use pocketlud_engine::Game;

use crate::{Entrant, Pace};

pub(super) fn enter(game: &Game<'_>, _: Profile, _: Pace) -> Entrant<'static> {
    let usual = Settings::untrained(AgentKind::AlphaBeta, game);
    let settings = Settings { max_depth: 1, quiescence: false, ..usual };
    Entrant::new(settings, Profile::Device, Pace::EachMove(Budget::Work(u64::MAX)))
}
