//! Everybody whom the command line can name.

use std::fmt;
use std::str::FromStr;

use pocketlud_agents::{AgentKind, Budget, Level, Profile, Settings};
use pocketlud_engine::Game;

use crate::{Entrant, Error, Pace};

/// An agent, one of the handheld's levels, or the baseline that level 1 is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contestant {
    /// An agent at full strength.
    Agent(AgentKind),
    /// A level, which has the handheld's memory and a budget of its own.
    Level(Level),
    /// Plays the move after which the position looks best, and sees no further.
    Greedy,
    /// The portfolio without what was learnt about the game.
    Unprepared,
}

impl Contestant {
    /// Enters it for `game`. Only an agent takes the profile and the pace.
    pub fn enter(self, game: &Game<'_>, profile: Profile, pace: Pace) -> Entrant<'static> {
        match self {
            Self::Agent(kind) => Entrant::new(Settings::new(kind, game), profile, pace),
            Self::Unprepared => {
                Self::Agent(AgentKind::Portfolio).enter(&game.with_learnt(&[]), profile, pace)
            }
            Self::Level(level) => Entrant::level(level, game),
            Self::Greedy => {
                let settings = Settings::untrained(AgentKind::AlphaBeta, game);
                let settings = Settings { most_depth: 1, quiescence: false, ..settings };
                Entrant::new(settings, Profile::Device, Pace::EachMove(Budget::Work(u64::MAX)))
            }
        }
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(kind) => kind.fmt(formatter),
            Self::Level(level) => formatter.pad(&format!("level-{}", level.number())),
            Self::Greedy => formatter.pad("greedy"),
            Self::Unprepared => formatter.pad("unprepared"),
        }
    }
}

impl FromStr for Contestant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let agents = AgentKind::ALL.iter().copied().map(Self::Agent);
        let mut all =
            agents.chain(Level::ALL.map(Self::Level)).chain([Self::Greedy, Self::Unprepared]);
        all.find(|contestant| contestant.to_string() == name).ok_or(Error::UnknownContestant)
    }
}
