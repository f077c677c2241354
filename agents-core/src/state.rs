//! All of an agent but its arena, so that the code is the same for every kind of arena.

use pocketlud_engine::{Concepts, Engine, Game, Move, Seat, Turn};
use rand_core::{Rng, SeedableRng};

use crate::arena::Arena;
use crate::context::{Shunned, Tally};
use crate::dice::Dice;
use crate::heuristic::{Heuristic, Knowledge};
use crate::heuristic_data::HeuristicData;
use crate::layout::{Layout, Parts};
use crate::learnt::book::Book;
use crate::random::{Random, below};
use crate::search::{Search, conclude, meet};
use crate::split::{Cores, MAX_WORKERS, Split};
use crate::worker::{Briefing, Job, Worker};
use crate::{AgentKind, Budget, Clock, Error, Progress, Settings, self_harm};

pub(crate) struct AgentState {
    pub(crate) kind: AgentKind,
    shape: Shape,
    heuristic: Heuristic,
    dice: Dice,
    is_prepared: bool,
    split: Split,
    /// The workers that a budget of work is meant for. Fewer may fit.
    cores: u8,
    team: Team,
    me: Seat,
    shunned: Shunned,
    budget: Budget,
    started_ms: Option<u32>,
    is_done: bool,
    /// The work that each worker has been asked for so far, and at which they meet next.
    reached: u64,
    meeting: u64,
}

/// The workers, and how their memory lies.
struct Team {
    layout: Layout,
    workers: heapless::Vec<Worker, MAX_WORKERS>,
    /// How many take part in this search.
    active: usize,
}

impl Team {
    fn jobs<'a>(
        &'a mut self,
        briefing: &'a Briefing<'a>,
        parts: &'a mut Parts<'_>,
        until: u64,
    ) -> impl Iterator<Item = Job<'a>> {
        let (table, memories) = (&*parts.table, self.layout.of_workers(parts.workers));
        let workers = self.workers[..self.active].iter_mut().zip(memories).enumerate();
        workers.map(move |(number, (worker, (engine, memory)))| Job {
            briefing,
            number,
            worker,
            engine,
            memory,
            table,
            until,
        })
    }

    /// Each worker with its search's memory.
    fn searches<'a>(
        &'a mut self,
        words: &'a mut [u32],
    ) -> impl Iterator<Item = (&'a mut Worker, Arena<'a>)> {
        let start = self.layout.search_start();
        let memories = self.layout.of_workers(words);
        let memories = memories.map(move |(_, memory)| Arena(&mut memory[start..]));
        self.workers[..self.active].iter_mut().zip(memories)
    }

    fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.workers[..self.active].iter().map(|worker| &worker.tally)
    }
}

/// Enough of a game to notice another that would not fit the agent's tables.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    position_words: usize,
    counts: [usize; 4],
    concepts: Concepts,
}

impl Shape {
    fn of(game: &Game<'_>) -> Self {
        let counts = [game.players(), game.sites(), game.pieces().count(), game.dice().count()];
        Self { position_words: game.position_words(), counts, concepts: game.concepts() }
    }
}

impl AgentState {
    pub(crate) fn new(
        settings: &Settings,
        game: &Game<'_>,
        arena: &mut [u32],
        seed: u64,
    ) -> Result<Self, Error> {
        let data = HeuristicData::of(game);
        let mut random = Random::seed_from_u64(seed);
        let heuristic = Heuristic::new(settings, game, &data, random.next_u32());
        let layout = Layout::new(settings, game, heuristic.words(), arena.len())?;
        let split = Split::new(settings.kind, layout.workers, arena.len());
        let (search, table) = Search::new(settings, game, split, layout.searches);
        let layout = layout.with_table(table);
        let parts = layout.cut(arena);
        parts.table.fill(0);
        let mut workers = heapless::Vec::new();
        workers.extend(layout.of_workers(parts.workers).map(|(_, memory)| {
            let memory = &mut Arena(&mut memory[layout.position..]);
            heuristic.fill(game, &data, Knowledge::of(&settings.as_known(game)), memory);
            search.clear(memory.0);
            Worker { search: search.clone(), random: random.clone(), tally: Tally::default() }
        }));
        let mut state = Self {
            kind: settings.kind,
            shape: Shape::of(game),
            heuristic,
            dice: Dice::new(game, data.dice_are_alike),
            is_prepared: settings.is_prepared,
            split,
            cores: settings.workers.max(1),
            team: Team { layout, workers, active: 1 },
            me: Seat::FIRST,
            shunned: Shunned::default(),
            budget: Budget::Work(0),
            started_ms: None,
            is_done: true,
            reached: 0,
            meeting: 0,
        };
        state.reseed(random);
        Ok(state)
    }

    pub(crate) fn reseed(&mut self, mut random: Random) {
        for worker in &mut self.team.workers {
            worker.random = random.clone();
            random.jump();
        }
    }

    pub(crate) fn check(&self, game: &Game<'_>) -> Result<(), Error> {
        if Shape::of(game) == self.shape { Ok(()) } else { Err(Error::OtherGame) }
    }

    /// With `only`, it finds the value of that legal move.
    pub(crate) fn start(
        &mut self,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        budget: Budget,
        only: Option<Move>,
    ) -> Result<(), Error> {
        self.is_done = true;
        self.check(engine.game())?;
        let Turn::Seat(seat) = engine.turn()? else { return Err(Error::NothingToChoose) };
        let (team, game) = (&mut self.team, *engine.game());
        let mut parts = team.layout.cut(arena);
        parts.root.copy_from_slice(engine.position().words());
        self.shunned = Shunned { all_but: only, ..Shunned::default() };
        if self.kind != AgentKind::Random && only.is_none() {
            self.shunned.moves = self_harm::find(engine, parts.root)?;
        }
        let random = &mut team.workers[0].random;
        let choices = engine.moves().len().saturating_sub(self.shunned.moves.len()).max(1);
        let choices = if only.is_some() { 1 } else { choices };
        let mut sound = engine.moves().iter().filter(|action| !self.shunned.contains(action));
        let any = sound.nth(below(random, choices)).ok_or(Error::NothingToChoose)?;
        let book = Book::of(&game).filter(|_| self.is_prepared);
        let (best, value) = book.and_then(|book| book.draw(engine, random)).unzip();
        let (best, value) = (best.unwrap_or(*any), value.map(|value| value as i16));
        team.workers
            .iter_mut()
            .for_each(|worker| worker.tally = Tally { best, value, ..Tally::default() });
        (self.me, self.budget, self.started_ms) = (engine.position().agent(seat), budget, None);
        (self.reached, self.meeting) = (0, self.split.meeting_after(0));
        self.is_done = choices == 1 && only.is_none() || value.is_some();
        if self.is_done {
            return Ok(());
        }
        engine.end_with_this_game();
        self.heuristic.review(engine, seat);
        // A history that is too long for the other engines leaves the first to search alone.
        let follows = |(memory, _): (&mut [u32], _)| {
            let resume =
                |mut other: Engine| other.resume(engine.position().words(), engine.history());
            Engine::reattach(game, memory).and_then(resume).is_ok()
        };
        let all_follow = team.layout.of_workers(parts.workers).skip(1).all(follows);
        team.active = if all_follow { team.workers.len() } else { 1 };
        let game = if self.is_prepared { game } else { game.with_learnt(&[]) };
        let briefing =
            Briefing::new(game, self.me, team.active, &self.heuristic, &self.dice, &self.shunned);
        for mut job in team.jobs(&briefing, &mut parts, 0) {
            match core::mem::take(&mut job.engine) {
                [] => job.start(engine),
                memory => job.start(&mut Engine::reattach(game, memory)?),
            }
        }
        meet(team.searches(parts.workers), parts.table);
        return_to_root(engine, &mut parts);
        Ok(())
    }

    pub(crate) fn advance(
        &mut self,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        slice: u32,
        clock: &dyn Clock,
        cores: &mut dyn Cores,
    ) -> Progress {
        let mut parts = self.team.layout.cut(arena);
        if self.is_done
            || self.check(engine.game()).is_err()
            || engine.restore(parts.put_aside).is_err()
        {
            return Progress::Done;
        }
        let limit = self.limit(clock);
        let (team, game) = (&mut self.team, *engine.game());
        let done = team.tallies().map(|tally| tally.work).min().unwrap_or(0).max(self.reached);
        let end = limit.min(done + u64::from((slice / team.active as u32).max(1)));
        let game = if self.is_prepared { game } else { game.with_learnt(&[]) };
        let briefing =
            Briefing::new(game, self.me, team.active, &self.heuristic, &self.dice, &self.shunned);
        while self.reached < end && !self.is_done {
            self.reached = end.min(self.meeting);
            let mut jobs = heapless::Vec::<_, MAX_WORKERS>::new();
            jobs.extend(team.jobs(&briefing, &mut parts, self.reached));
            match &mut jobs[..] {
                [own, others @ ..] if !others.is_empty() => {
                    cores.run(&mut || own.run_with(engine), others);
                }
                jobs => jobs.iter_mut().for_each(|own| own.run_with(engine)),
            }
            drop(jobs);
            if self.reached == self.meeting || self.reached == limit {
                meet(team.searches(parts.workers), parts.table);
                self.meeting = self.split.meeting_after(self.meeting);
                self.is_done = team.tallies().any(|tally| tally.is_settled);
            }
        }
        self.is_done |= self.reached >= limit;
        return_to_root(engine, &mut parts);
        conclude(team.searches(parts.workers), engine, parts.root);
        if self.is_done { Progress::Done } else { Progress::Thinking }
    }

    /// The work at which each worker must stop.
    fn limit(&mut self, clock: &dyn Clock) -> u64 {
        match self.budget {
            // A worker that is left alone gets no more, or the move would take longer.
            Budget::Work(work) => work / u64::from(self.cores),
            Budget::Millis(ms) => {
                let now = clock.now_ms();
                let has_time = now.wrapping_sub(*self.started_ms.get_or_insert(now)) < ms;
                if has_time { u64::MAX } else { self.reached }
            }
        }
    }

    pub(crate) fn best_move(&self) -> Move {
        self.team.workers[0].tally.best
    }

    pub(crate) fn value(&self) -> Option<i32> {
        self.team.workers[0].tally.value.map(i32::from)
    }

    pub(crate) fn work(&self) -> u64 {
        self.team.tallies().map(|tally| tally.work).sum()
    }

    /// The work of the busiest worker.
    pub(crate) fn span(&self) -> u64 {
        self.team.tallies().map(|tally| tally.work).max().unwrap_or(0)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.team.tallies().map(|tally| tally.nodes).sum()
    }

    pub(crate) fn leaf<'a>(&self, arena: &'a mut [u32]) -> &'a [u32] {
        let layout = &self.team.layout;
        &layout.cut(arena).workers[layout.search_start()..][..layout.position]
    }
}

/// Puts the search's position aside.
fn return_to_root(engine: &mut Engine<'_>, parts: &mut Parts<'_>) {
    parts.put_aside.copy_from_slice(engine.position().words());
    let restored = engine.restore(parts.root);
    debug_assert!(restored.is_ok(), "the game was checked when the search started");
}
