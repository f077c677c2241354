//! Everybody whom the command line can name.

use std::fmt;
use std::str::FromStr;

use pocketlud_agents::{AgentKind, Level, Profile, Settings};
use pocketlud_engine::Game;

use crate::baselines::BASELINES;
use crate::{Entrant, Error, Pace};

/// An agent, one of the handheld's levels, or a baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contestant {
    /// An agent at full strength.
    Agent(AgentKind),
    /// A level, which has the handheld's memory and a budget of its own.
    Level(Level),
    /// The baseline at this place in their list.
    Baseline(usize),
}

impl Contestant {
    /// Enters it for `game`. A level has a profile and a pace of its own.
    pub fn enter(self, game: &Game<'_>, profile: Profile, pace: Pace) -> Entrant<'static> {
        match self {
            Self::Agent(kind) => Entrant::new(Settings::new(kind, game), profile, pace),
            Self::Level(level) => Entrant::level(level, game),
            Self::Baseline(index) => BASELINES[index].1(game, profile, pace),
        }
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(kind) => kind.fmt(formatter),
            Self::Level(level) => formatter.pad(&format!("level-{}", level.number())),
            Self::Baseline(index) => formatter.pad(BASELINES[*index].0),
        }
    }
}

impl FromStr for Contestant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let agents = AgentKind::ALL.iter().copied().map(Self::Agent);
        let mut all = agents
            .chain(Level::all().map(Self::Level))
            .chain((0..BASELINES.len()).map(Self::Baseline));
        all.find(|contestant| contestant.to_string() == name).ok_or(Error::UnknownContestant)
    }
}
