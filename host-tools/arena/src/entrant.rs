//! Who takes a seat in a match, and the player that each becomes when it starts.

use std::time::{Duration, Instant};

use pocketlud_agents::{
    Agent, AgentKind, Budget, DEVICE_WORK_PER_MS, Profile, Progress, SLICE, Settings, Shares,
    TimeStrategy,
};
use pocketlud_engine::{Engine, Game, Move};
use rand_core::{Rng, SeedableRng};

use crate::Error;
use crate::handheld::Handheld;
use crate::seed::{Random, below};
use crate::stand_in::StandIn;

/// How much an agent may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// So much for every move.
    EachMove(Budget),
    /// So many milliseconds of its profile for the whole game.
    WholeGame(u32, TimeStrategy),
    /// So many for the whole game, and so many of those for each move until none is left.
    UntilSpent(u32, u32),
}

/// All that decides how one seat of one game is played, but the seed.
#[derive(Clone, Copy, Debug)]
pub struct Entrant(Style);

#[derive(Clone, Copy, Debug)]
enum Style {
    Search(Settings, Profile, Pace),
    StandIn(u64),
}

impl Entrant {
    pub(crate) fn new(settings: Settings, profile: Profile, pace: Pace) -> Self {
        Self(Style::Search(settings, profile, pace))
    }

    /// Plays uniformly at random.
    pub fn random(game: &Game<'_>) -> Self {
        let settings = Settings::untrained(AgentKind::Random, game);
        Self::new(settings, Profile::Device, Pace::EachMove(Budget::Work(0)))
    }

    /// The Kilothon's opponent, which searches so many plies for a move.
    pub fn stand_in(plies_per_move: u64) -> Self {
        Self(Style::StandIn(plies_per_move))
    }

    /// Sits down to a match.
    pub fn seat(&self, game: &Game<'_>, seed: u64) -> Result<Player, Error> {
        Ok(Player(match self.0 {
            Style::StandIn(plies_per_move) => Mind::StandIn(StandIn::new(plies_per_move, seed)),
            Style::Search(settings, profile, pace) => {
                // Random play stands in where a game does not fit, so it has no limits.
                let is_confined = profile == Profile::Device && settings.kind != AgentKind::Random;
                let arena = match is_confined {
                    true => Shares::of(game, Shares::DEVICE_WORDS).ok_or(Error::TooLarge)?.arena,
                    false => profile.arena_words(),
                };
                let thinker = Thinker {
                    agent: Box::new(make_agent(&settings, game, (profile, arena), seed)?),
                    settings,
                    made_for: [game.position_words(), arena],
                    profile,
                    pace,
                    spent: Duration::ZERO,
                    moves_made: 0,
                    slowest_start: Duration::ZERO,
                    random: Random::seed_from_u64(seed),
                };
                Mind::Search(thinker, is_confined.then(Handheld::default))
            }
        }))
    }
}

/// A host has room for a game whose tables outgrow the profile's arena.
fn make_agent(
    settings: &Settings,
    game: &Game<'_>,
    (profile, arena_words): (Profile, usize),
    seed: u64,
) -> Result<Agent<Vec<u32>>, Error> {
    let make = |words| Agent::with_settings(settings, game, vec![0; words], seed);
    match make(arena_words) {
        Err(pocketlud_agents::Error::ArenaTooSmall(least))
            if profile == Profile::Host || settings.kind == AgentKind::Random =>
        {
            Ok(make(2 * least)?)
        }
        agent => Ok(agent?),
    }
}

/// An entrant during one match, with what it remembers.
pub struct Player(Mind);

enum Mind {
    /// With the engine that it must use, in the device profile.
    Search(Thinker, Option<Handheld>),
    StandIn(StandIn),
}

struct Thinker {
    agent: Box<Agent<Vec<u32>>>,
    settings: Settings,
    /// The words of the agent's positions and of its arena. A game that grows changes them.
    made_for: [usize; 2],
    profile: Profile,
    pace: Pace,
    /// On the device's profile, the time that its work would have taken there.
    spent: Duration,
    moves_made: u32,
    /// The longest that the host took to list the moves. A search may overrun by a few times that.
    slowest_start: Duration,
    random: Random,
}

impl Player {
    /// Chooses a move, and leaves the engine where it was.
    pub fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error> {
        match &mut self.0 {
            Mind::Search(thinker, None) => thinker.choose(engine, thinker.profile.arena_words()),
            Mind::Search(thinker, Some(handheld)) => {
                handheld.choose(engine, |engine, arena_words| thinker.choose(engine, arena_words))
            }
            Mind::StandIn(stand_in) => stand_in.choose(engine),
        }
    }

    /// Takes the pace of `entrant` from now on, with a full clock, and any new seed.
    ///
    /// A clock that has gained time is taken for that of a new game.
    pub fn instruct(&mut self, entrant: &Entrant, seed: Option<u64>) {
        if let (Mind::Search(thinker, _), Style::Search(_, _, pace)) = (&mut self.0, entrant.0) {
            if let (Pace::WholeGame(before, _), Pace::WholeGame(now, _)) = (thinker.pace, pace)
                && now > before
            {
                thinker.moves_made = 0;
            }
            (thinker.pace, thinker.spent) = (pace, Duration::ZERO);
            if let Some(seed) = seed {
                thinker.agent.reseed(seed);
                thinker.random = Random::seed_from_u64(seed);
            }
        }
    }

    pub(crate) fn observe(&mut self, action: Move) {
        if let Mind::StandIn(stand_in) = &mut self.0 {
            stand_in.observe(action);
        }
    }

    pub(crate) fn spent(&self) -> Duration {
        match &self.0 {
            Mind::Search(thinker, _) => thinker.spent,
            Mind::StandIn(_) => Duration::ZERO,
        }
    }
}

impl Thinker {
    fn choose(&mut self, engine: &mut Engine<'_>, arena_words: usize) -> Result<Move, Error> {
        let needed = [engine.game().position_words(), arena_words];
        if self.made_for != needed {
            let (memory, seed) = ((self.profile, arena_words), self.random.next_u64());
            *self.agent = make_agent(&self.settings, engine.game(), memory, seed)?;
            self.made_for = needed;
        }
        let left = |clock_ms| u128::from(clock_ms).saturating_sub(self.spent.as_millis()) as u32;
        let budget = match self.pace {
            Pace::EachMove(budget) => budget,
            Pace::WholeGame(clock_ms, strategy) => {
                let spare =
                    left(clock_ms).saturating_sub(4 * self.slowest_start.as_millis() as u32);
                match self.profile.budget(strategy.allot(engine.game(), spare, self.moves_made)) {
                    // Even a search of no time would list the moves again, which may be slow.
                    Budget::Millis(0) if !engine.moves().is_empty() => {
                        return Ok(engine.moves()[below(&mut self.random, engine.moves().len())]);
                    }
                    budget => budget,
                }
            }
            Pace::UntilSpent(clock_ms, move_ms) => self.profile.budget(left(clock_ms).min(move_ms)),
        };
        let started = Instant::now();
        self.agent.start(engine, budget)?;
        if self.profile == Profile::Host {
            self.slowest_start = self.slowest_start.max(started.elapsed());
        }
        let clock = || started.elapsed().as_millis() as u32;
        while self.agent.advance(engine, SLICE, &clock) == Progress::Thinking {}
        self.moves_made += u32::from(self.agent.work() > 0);
        self.spent += match self.profile {
            Profile::Host => started.elapsed(),
            Profile::Device => {
                Duration::from_micros(self.agent.work() * 1000 / u64::from(DEVICE_WORK_PER_MS))
            }
        };
        Ok(self.agent.best_move())
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_catalog::{Catalog, Variant};

    use super::*;

    #[test]
    fn a_host_with_no_time_to_spare_spends_none() {
        let chess = Catalog::default().load("chess", &Variant::default()).unwrap().compiled;
        let (game, pace) = (chess.game(), Pace::WholeGame(40, TimeStrategy::Uniform));
        let entrant = Entrant::new(Settings::new(AgentKind::Portfolio, &game), Profile::Host, pace);
        let played = crate::play(&game, |_| entrant, crate::Seeds { dice: 1, agents: 1 }).unwrap();
        assert!(played.moves.len() > 3);
        assert_eq!(played.thinking, [Duration::ZERO; 2]);
    }
}
