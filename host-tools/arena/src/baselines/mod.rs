//! Players that agents are measured against. Each is a file here, and a line in the list.

mod greedy;
mod information_sets;
mod unprepared;

use pocketlud_agents::Profile;
use pocketlud_engine::Game;

use crate::{Entrant, Pace};

/// Enters a player for a game. It may take the profile and the pace.
type Enter = fn(&Game<'_>, Profile, Pace) -> Entrant<'static>;

/// Each one's name on the command line.
pub(crate) const BASELINES: &[(&str, Enter)] = &[
    ("greedy", greedy::enter),
    ("unprepared", unprepared::enter),
    ("is-mcts", information_sets::enter),
];
