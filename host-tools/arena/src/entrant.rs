//! Who takes a seat in a match.

use pocketlud_agents::{AgentKind, Budget, Level, Profile, Settings};
use pocketlud_engine::Game;

use crate::searcher::Searcher;
use crate::stand_in::StandIn;
use crate::{Error, Pace, Player};

/// Makes the player of one match from a seed.
type Seating<'a> = dyn Fn(u64) -> Box<dyn Player> + Sync + 'a;

/// All that decides how one seat of one game is played, but the seed.
#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    style: Style<'a>,
    learnt: Option<&'a [u8]>,
}

#[derive(Clone, Copy)]
enum Style<'a> {
    Search(Settings, Profile, Pace),
    /// A search apart from the agents, which is made from its effort for a move and a seed.
    Yardstick(fn(u64, u64) -> Box<dyn Player>, u64),
    Custom(&'a Seating<'a>),
}

impl<'a> Entrant<'a> {
    /// One of the handheld's searches. In the device profile it is split as on the handheld.
    pub fn new(settings: Settings, profile: Profile, pace: Pace) -> Self {
        let settings = if profile == Profile::Device { settings.on_device() } else { settings };
        Self::unsplit(settings, profile, pace)
    }

    fn unsplit(settings: Settings, profile: Profile, pace: Pace) -> Self {
        Self { style: Style::Search(settings, profile, pace), learnt: None }
    }

    /// A search with so much work for a move, in the handheld's memory if `game` fits there.
    pub fn with_work(kind: AgentKind, work: u64, game: &Game<'_>) -> Self {
        let settings = Settings::new(kind, game);
        let profile =
            if Searcher::fits_device(&settings, game) { Profile::Device } else { Profile::Host };
        Self::unsplit(settings, profile, Pace::EachMove(Budget::Work(work)))
    }

    /// One of the handheld's levels.
    pub fn level(level: Level, game: &Game<'_>) -> Self {
        Self::new(Settings::at_level(level, game), Profile::Device, Pace::EachMove(level.budget()))
    }

    /// Plays uniformly at random.
    pub fn random(game: &Game<'_>) -> Self {
        let settings = Settings::untrained(AgentKind::Random, game);
        Self::unsplit(settings, Profile::Device, Pace::EachMove(Budget::Work(0)))
    }

    /// The Kilothon's opponent, which searches so many plies for a move.
    pub fn stand_in(plies_per_move: u64) -> Self {
        Self::yardstick(|plies, seed| Box::new(StandIn::new(plies, seed)), plies_per_move)
    }

    pub(crate) fn yardstick(make: fn(u64, u64) -> Box<dyn Player>, effort: u64) -> Self {
        Self { style: Style::Yardstick(make, effort), learnt: None }
    }

    /// Any other player, which `seat` makes from a seed.
    pub fn custom(seat: &'a Seating<'a>) -> Self {
        Self { style: Style::Custom(seat), learnt: None }
    }

    /// The same, but a search in the host profile is split among so many threads.
    #[must_use]
    pub fn on_threads(mut self, threads: u8) -> Self {
        if let Style::Search(settings, Profile::Host, _) = &mut self.style {
            settings.workers = threads;
        }
        self
    }

    /// The same, but it sees what `game` has learnt, and not what the match's own game has.
    #[must_use]
    pub fn prepared_as(self, game: &Game<'a>) -> Self {
        Self { learnt: Some(game.learnt()), ..self }
    }

    /// What it sees of all that was learnt about `game`.
    pub(crate) fn learnt(&self, game: &Game<'a>) -> &'a [u8] {
        self.learnt.unwrap_or(game.learnt())
    }

    /// Its pace, if it is one of the handheld's searches.
    pub fn pace(&self) -> Option<Pace> {
        if let Style::Search(.., pace) = self.style { Some(pace) } else { None }
    }

    /// Sits down to a match.
    pub fn seat(&self, game: &Game<'a>, seed: u64) -> Result<Box<dyn Player>, Error> {
        let game = &game.with_learnt(self.learnt(game));
        Ok(match self.style {
            Style::Search(settings, profile, pace) => {
                Box::new(Searcher::new(settings, game, profile, pace, seed)?)
            }
            Style::Yardstick(make, effort) => make(effort, seed),
            Style::Custom(seat) => seat(seed),
        })
    }
}
