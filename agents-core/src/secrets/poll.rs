//! Searching one world after another: first for their best moves, and then for what each of the
//! most popular is worth in all of them.

use pocketlud_engine::{Engine, Game, Move, Turn};
use rand_core::{Rng, SeedableRng};

use super::Imagination;
use super::ballots::{Ballot, Count, counterpart};
use crate::arena::{Arena, words_for};
use crate::monte_carlo::decoupled::Decoupled;
use crate::random::{Random, scramble};
use crate::split::Cores;
use crate::state::AgentState;
use crate::{AgentKind, Budget, Clock, DEVICE_WORK_PER_MS, Error, Progress, Settings};

/// The most moves that get votes, and that go on to be compared.
const BALLOTS: usize = 32;
const RIVALS: usize = 4;

/// How many times as many searches as were planned it may make, where they end early.
const SPARE_SEARCHES: u32 = 4;

/// The work of starting a search, which that does not count.
const START_WORK: u64 = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Between,
    /// Going through the game so far, since so much was spent.
    Following(u64),
    /// Searching a world for its best move.
    Nominating,
    /// Searching it for the value of the rival with this index.
    Judging(usize),
    Done,
}

/// The search of an agent in a game with secrets. Its memory is the end of the arena.
pub(crate) struct Poll {
    words: usize,
    breadth: u16,
    cores: u8,
    random: Random,
    imagination: Option<Imagination>,
    /// A tree search that needs no worlds takes the place of all of this.
    decoupled: Option<Decoupled>,
    phase: Phase,
    budget: Budget,
    started_ms: Option<u32>,
    /// In the budget's unit: what following the game took in all, and for the latest world.
    following: (u64, u64),
    searches: u32,
    /// How often a search was too short to give a value. Each time doubles the later ones.
    failures: u32,
    count: Count,
    /// Whether the rivals are chosen.
    is_judging: bool,
    pub(crate) result: Outcome,
}

/// What the worlds so far have given.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub(crate) best: Move,
    pub(crate) value: Option<i32>,
    pub(crate) work: u64,
    pub(crate) span: u64,
    pub(crate) nodes: u64,
}

/// What a slice has at hand.
struct Slice<'a, 'game> {
    search: &'a mut AgentState,
    engine: &'a mut Engine<'game>,
    clock: &'a dyn Clock,
    arena: &'a mut [u32],
    ballots: &'a mut [Ballot],
    /// The memory of the imagination.
    worlds: &'a mut [u32],
}

/// A budget, in its own unit.
struct Account {
    spent: u64,
    total: u64,
    /// The searches that share it.
    searches: u32,
}

impl Poll {
    /// For an agent that must not see all of `game`.
    pub(crate) fn new(settings: &Settings, game: &Game<'_>, seed: u64) -> Option<Self> {
        let searches = settings.kind != AgentKind::Random;
        (game.has_secrets() && settings.breadth > 0 && searches).then(|| Self {
            words: Imagination::words(game) + words_for::<Ballot>(BALLOTS),
            breadth: settings.breadth,
            cores: settings.workers.max(1),
            random: Random::seed_from_u64(!seed),
            imagination: None,
            decoupled: (game.is_logic() && settings.kind != AgentKind::AlphaBeta)
                .then(Decoupled::default),
            phase: Phase::Done,
            budget: Budget::Work(0),
            started_ms: None,
            following: (0, 0),
            searches: 0,
            failures: 0,
            count: Count::default(),
            is_judging: false,
            result: Outcome::default(),
        })
    }

    pub(crate) fn words(&self) -> usize {
        self.words
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        self.random = Random::seed_from_u64(!seed);
    }

    pub(crate) fn start(
        &mut self,
        search: &AgentState,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        budget: Budget,
    ) -> Result<(), Error> {
        self.phase = Phase::Done;
        search.check(engine.game())?;
        let Turn::Seat(_) = engine.turn()? else { return Err(Error::NothingToChoose) };
        let choices = engine.moves().len();
        let first_phase = if choices > 1 { Phase::Between } else { Phase::Done };
        (self.budget, self.started_ms, self.following) = (budget, None, (0, 0));
        if let Some(decoupled) = self.decoupled.as_mut().filter(|_| engine.game().is_logic()) {
            self.result = Outcome { best: engine.moves()[0], ..Outcome::default() };
            (*decoupled, self.phase) = (Decoupled::start(engine, arena), first_phase);
            return Ok(());
        }
        let (_, ballots, worlds) = self.cut(arena);
        let mut imagination = Imagination::new(engine, worlds, self.random.next_u64());
        if choices > 1 && engine.position().turn_goes_on() {
            let _then_none_is_known_to_be_futile = imagination.recall_turn(engine, worlds);
            Imagination::return_to_root(engine, worlds)?;
            engine.turn()?;
        }
        // The order of the moves, and which rule gave one, may tell a secret.
        let salt = self.random.next_u32();
        let end = |site: Option<usize>| site.map_or(0, |site| site as u32 + 1);
        let mut rank = |&action: &Move| {
            let is_futile = imagination.is_futile(engine.game(), worlds, action);
            (is_futile, scramble(salt ^ end(action.from()) ^ end(action.to()) << 16))
        };
        (self.count, self.is_judging) = (Count::default(), choices <= RIVALS);
        let mut best = None;
        for _ in 0..if self.is_judging { choices } else { 1 } {
            let is_new = |it: &Move| ballots[..self.count.len].iter().all(|old| old.action != *it);
            let others = engine.moves().iter().copied().filter(is_new);
            let Some(action) = others.min_by_key(&mut rank) else { break };
            if *best.get_or_insert(action) == action || !rank(&action).0 {
                self.count.vote(ballots, action);
            }
        }
        let (best, work) = (best.ok_or(Error::NothingToChoose)?, imagination.work);
        self.result = Outcome { best, work, span: work, ..Outcome::default() };
        if !self.is_judging {
            self.count = Count::default();
        }
        (self.searches, self.failures, self.imagination) = (0, 0, Some(imagination));
        self.phase = first_phase;
        Ok(())
    }

    pub(crate) fn advance(
        &mut self,
        search: &mut AgentState,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        (work, clock, cores): (u32, &dyn Clock, &mut dyn Cores),
    ) -> Progress {
        if self.phase == Phase::Done || search.check(engine.game()).is_err() {
            return Progress::Done;
        }
        if engine.game().is_logic() && self.decoupled.is_some() {
            return self.advance_decoupled(engine, arena, work, clock);
        }
        let (arena, ballots, worlds) = self.cut(arena);
        let slice = &mut Slice { search, engine, clock, arena, ballots, worlds };
        let end = self.result.span + u64::from(work / u32::from(self.cores)).max(1);
        while self.result.span < end && self.phase != Phase::Done {
            if let Phase::Between | Phase::Following(_) = self.phase {
                self.imagine(slice);
                continue;
            }
            let rest = (end - self.result.span) as u32 * u32::from(self.cores);
            match slice.search.advance(slice.engine, slice.arena, rest, clock, cores) {
                Progress::Thinking => break,
                Progress::Done => self.conclude_search(slice),
            }
        }
        let restored = Imagination::return_to_root(slice.engine, slice.worlds);
        debug_assert!(restored.is_ok(), "the game was checked");
        if self.phase == Phase::Done { Progress::Done } else { Progress::Thinking }
    }

    /// It runs on one core.
    #[inline(never)]
    fn advance_decoupled(
        &mut self,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        work: u32,
        clock: &dyn Clock,
    ) -> Progress {
        let Account { spent, total, .. } = self.account(clock);
        let left =
            if let Budget::Work(_) = self.budget { total.saturating_sub(spent) } else { u64::MAX };
        let slice = (left.min(work.into()) as u32).div_ceil(self.cores.into());
        let Some(search) = self.decoupled.as_mut().filter(|_| spent < total) else {
            self.phase = Phase::Done;
            return Progress::Done;
        };
        let work = search.advance(engine, arena, &mut self.random, slice.max(1).into());
        self.result.nodes = search.iterations;
        if let Some(best) = Decoupled::best(engine, arena) {
            (self.result.best, self.result.value) = best;
        }
        self.charge(work, work);
        Progress::Thinking
    }

    /// The search's arena, the ballots and the memory of the imagination.
    fn cut<'a>(&self, arena: &'a mut [u32]) -> (&'a mut [u32], &'a mut [Ballot], &'a mut [u32]) {
        let (arena, own) = arena.split_at_mut(arena.len() - self.words);
        let mut own = Arena(own);
        (arena, own.take(BALLOTS), own.0)
    }

    #[inline(never)]
    fn account(&mut self, clock: &dyn Clock) -> Account {
        let (spent, total, ms) = match self.budget {
            Budget::Work(work) => {
                let ms = work.min(u32::MAX.into()) as u32 / DEVICE_WORK_PER_MS;
                (self.result.span * u64::from(self.cores), work, ms)
            }
            Budget::Millis(ms) => {
                let now = clock.now_ms();
                (now.wrapping_sub(*self.started_ms.get_or_insert(now)).into(), ms.into(), ms)
            }
        };
        // More time buys more worlds and deeper searches in equal measure.
        let searches = ms.min(1 << 14).isqrt() * u32::from(self.breadth);
        Account { spent, total, searches: (searches.min(ms) >> self.failures.min(8)).max(1) }
    }

    /// Takes one step towards the next world, and starts to search it once it is there.
    fn imagine(&mut self, slice: &mut Slice<'_, '_>) {
        let Account { spent, total, searches } = self.account(slice.clock);
        let most = SPARE_SEARCHES * searches;
        if self.phase == Phase::Between {
            // The first world may have taken much, and is no part of any third.
            let first = self.following.1.min(spent);
            let thirds = (spent - first) / (total.saturating_sub(first) / 3).max(1);
            self.narrow(thirds > 0 || self.searches >= most / 3, thirds > 1);
        }
        let is_settled = self.is_judging && self.count.len == 1;
        let is_over = is_settled || self.searches > 0 && spent >= total || self.searches >= most;
        let Some(imagination) = self.imagination.as_mut().filter(|_| !is_over) else {
            self.phase = Phase::Done;
            return;
        };
        let (before, (in_all, latest)) = (imagination.work, self.following);
        let mut is_there = match self.phase {
            // A game that is too long to follow is caught up with in one step.
            Phase::Following(since) if spent - since <= total / 4 => {
                imagination.follow(slice.engine, slice.worlds).map(|goes_on| !goes_on)
            }
            Phase::Following(_) => Ok(true),
            _ if in_all + latest > spent / 2 || spent + 2 * latest > total => Ok(true),
            _ => {
                self.phase = Phase::Following(spent);
                let spare = if let Budget::Work(_) = self.budget { latest / 4 } else { u64::MAX };
                imagination.begin(slice.engine, slice.worlds, spare).map(|()| false)
            }
        };
        if is_there == Ok(true) {
            let shuffles = self.phase == Phase::Between;
            is_there = imagination.finish(slice.engine, slice.worlds, shuffles).map(|()| true);
        }
        let work = imagination.work - before + 1;
        self.charge(work, work);
        if is_there == Ok(false) {
            return;
        }
        if let Phase::Following(since) = self.phase {
            self.following = (in_all + spent - since, spent - since);
        }
        let phase = if self.is_judging { Phase::Judging(0) } else { Phase::Nominating };
        self.start_search(slice, is_there.ok().map(|_| phase));
    }

    /// Keeps only the rivals once it is time for them, and later only the best two.
    fn narrow(&mut self, is_time: bool, is_late: bool) {
        self.is_judging |= is_time && self.count.len > 0;
        if self.is_judging {
            let is_clear = is_late && self.count.judges >= RIVALS as i32;
            self.count.len = self.count.len.min(if is_clear { 2 } else { RIVALS });
        }
    }

    /// Enters `phase` in the present world, unless that has no such move or none at all.
    fn start_search(&mut self, slice: &mut Slice<'_, '_>, phase: Option<Phase>) {
        let Account { spent, total, searches } = self.account(slice.clock);
        let share = (total / u64::from(searches)).min(total.saturating_sub(spent));
        let budget = match self.budget {
            Budget::Work(_) => Budget::Work(share),
            Budget::Millis(_) => Budget::Millis(share as u32),
        };
        let mut start = |phase| {
            Imagination::return_to_world(slice.engine, slice.worlds).ok()?;
            let only = match phase {
                Phase::Judging(rival) => {
                    Some(counterpart(slice.engine, slice.ballots[rival].action)?)
                }
                _ => None,
            };
            slice.search.start(slice.engine, slice.arena, budget, only).ok().map(|()| phase)
        };
        self.phase = phase.and_then(&mut start).unwrap_or(Phase::Between);
        self.searches += 1;
        self.charge(START_WORK, START_WORK);
    }

    fn conclude_search(&mut self, slice: &mut Slice<'_, '_>) {
        let (search, phase) = (&*slice.search, core::mem::replace(&mut self.phase, Phase::Between));
        self.charge(search.work(), search.span());
        self.result.nodes += search.nodes();
        match (phase, search.value()) {
            (Phase::Judging(rival), Some(value)) => {
                slice.ballots[rival].latest = value;
                if rival + 1 < self.count.len {
                    return self.start_search(slice, Some(Phase::Judging(rival + 1)));
                }
                self.count.judge(slice.ballots);
            }
            (Phase::Judging(_), None) => return self.failures += 1,
            _ => {
                let returned = Imagination::return_to_root(slice.engine, slice.worlds);
                let real =
                    returned.ok().and_then(|()| counterpart(slice.engine, search.best_move()));
                let is_open = |&real: &Move| {
                    let is_futile =
                        |it: &Imagination| it.is_futile(slice.engine.game(), slice.worlds, real);
                    !self.imagination.as_ref().is_some_and(is_futile)
                };
                let Some(real) = real.filter(is_open) else { return };
                self.count.vote(slice.ballots, real);
            }
        }
        self.result.best = slice.ballots[0].action;
        self.result.value = self.count.value(slice.ballots).or(search.value());
    }

    fn charge(&mut self, work: u64, span: u64) {
        (self.result.work, self.result.span) = (self.result.work + work, self.result.span + span);
    }
}
