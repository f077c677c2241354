//! The handheld's own searches as a player, with a clock.

use std::time::Duration;

use pocketlud_agents::{
    Agent, AgentKind, Budget, Cores, DEVICE_WORK_PER_MS, OneCore, Profile, Progress, SLICE,
    Settings, Shares,
};
use pocketlud_engine::{Engine, Game, Move, WIN};
use rand::{Rng, SeedableRng};
use web_time::Instant;

use crate::handheld::Handheld;
use crate::seed::{Random, pick};
use crate::threads::Threads;
use crate::{Error, Finding, Pace, Player};

/// The work of each thread in a slice. Starting threads for less would cost too much.
const THREAD_SLICE: u32 = 128 << 10;

pub(crate) struct Searcher {
    agent: Agent<Vec<u32>>,
    /// The engine that it must use, in the device profile.
    handheld: Option<Handheld>,
    settings: Settings,
    /// The words of the agent's positions and of its arena. A game that grows changes them.
    made_for: [usize; 2],
    profile: Profile,
    pace: Pace,
    /// On the device's profile, the time that its work would have taken there.
    spent: Duration,
    work: u64,
    finding: Finding,
    moves_made: u32,
    /// The longest that the host took to list the moves. A search may overrun by a few times that.
    slowest_start: Duration,
    random: Random,
}

impl Player for Searcher {
    fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error> {
        let Some(mut handheld) = self.handheld.take() else {
            return self.think(engine, self.profile.arena_words());
        };
        let action = handheld.choose(engine, |engine, arena_words| self.think(engine, arena_words));
        self.handheld = Some(handheld);
        action
    }

    /// A clock that has gained time is taken for that of a new game.
    fn instruct(&mut self, pace: Pace, seed: Option<u64>) {
        if let (Pace::WholeGame(before, _), Pace::WholeGame(now, _)) = (self.pace, pace)
            && now > before
        {
            self.moves_made = 0;
        }
        (self.pace, self.spent) = (pace, Duration::ZERO);
        if let Some(seed) = seed {
            self.agent.reseed(seed);
            self.random = Random::seed_from_u64(seed);
        }
    }

    fn thinking(&self) -> Duration {
        self.spent
    }

    fn finding(&self) -> Finding {
        self.finding
    }

    fn work(&self) -> u64 {
        self.work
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

impl Searcher {
    pub(crate) fn new(
        settings: Settings,
        game: &Game<'_>,
        profile: Profile,
        pace: Pace,
        seed: u64,
    ) -> Result<Self, Error> {
        // Random play stands in where a game does not fit, so it has no limits.
        let is_confined = profile == Profile::Device && settings.kind != AgentKind::Random;
        let arena = match is_confined {
            true => Shares::of(game, Shares::DEVICE_WORDS).ok_or(Error::TooLarge)?.arena,
            false => profile.arena_words(),
        };
        Ok(Self {
            agent: make_agent(&settings, game, (profile, arena), seed)?,
            handheld: is_confined.then(Handheld::default),
            settings,
            made_for: [game.position_words(), arena],
            profile,
            pace,
            spent: Duration::ZERO,
            work: 0,
            finding: Finding::default(),
            moves_made: 0,
            slowest_start: Duration::ZERO,
            random: Random::seed_from_u64(seed),
        })
    }

    pub(crate) fn fits_device(settings: &Settings, game: &Game<'_>) -> bool {
        Self::new(*settings, game, Profile::Device, Pace::EachMove(Budget::Work(0)), 0).is_ok()
    }

    fn think(&mut self, engine: &mut Engine<'_>, arena_words: usize) -> Result<Move, Error> {
        self.finding = Finding::default();
        let needed = [engine.game().position_words(), arena_words];
        if self.made_for != needed {
            let (memory, seed) = ((self.profile, arena_words), self.random.next_u64());
            self.agent = make_agent(&self.settings, engine.game(), memory, seed)?;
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
                        return Ok(pick(engine.moves(), &mut self.random));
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
        let (cores, slice): (&mut dyn Cores, _) = match (self.profile, self.settings.workers) {
            (Profile::Host, workers @ 2..) => (&mut Threads, THREAD_SLICE * u32::from(workers)),
            _ => (&mut OneCore, SLICE),
        };
        while self.agent.advance_on(cores, engine, slice, &clock) == Progress::Thinking {}
        self.work += self.agent.work();
        let value = self.agent.value().map(|value| f64::from(value) / f64::from(WIN));
        self.finding = Finding { value, nodes: self.agent.nodes() };
        self.moves_made += u32::from(self.agent.work() > 0);
        self.spent += match self.profile {
            Profile::Host => started.elapsed(),
            Profile::Device => {
                let work = self.agent.span() * u64::from(self.settings.workers);
                Duration::from_micros(work * 1000 / u64::from(DEVICE_WORK_PER_MS))
            }
        };
        Ok(self.agent.best_move())
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_agents::TimeStrategy;
    use pocketlud_catalog::{Catalog, Variant};

    use super::*;
    use crate::{Entrant, Match, Seeds};

    #[test]
    fn a_host_with_no_time_to_spare_spends_none() {
        let chess = Catalog::default().load("chess", &Variant::default()).unwrap().compiled;
        let (game, pace) = (chess.game(), Pace::WholeGame(40, TimeStrategy::Uniform));
        let entrant = Entrant::new(Settings::new(AgentKind::Portfolio, &game), Profile::Host, pace);
        let played =
            Match::new(game, Seeds { dice: 1, agents: 1 }).play(|_| entrant, &mut ()).unwrap();
        assert!(played.moves.len() > 3);
        assert_eq!(played.thinking, [Duration::ZERO; 2]);
    }
}
