//! One worker of a search, and running it for a while.

use pocketlud_engine::{Engine, Game, Seat};

use crate::arena::Arena;
use crate::context::{Context, Shunned, Tally};
use crate::dice::Dice;
use crate::endgame::EndgameTable;
use crate::heuristic::{Heuristic, Knowledge};
use crate::heuristic_data::{HeuristicData, Lines};
use crate::learnt::patterns::Patterns;
use crate::random::Random;
use crate::search::Search;
use crate::trades::Trades;

/// What a worker keeps outside the arena.
#[derive(Clone)]
pub(crate) struct Worker {
    pub(crate) search: Search,
    pub(crate) random: Random,
    pub(crate) tally: Tally,
}

/// What all workers read, decoded once for a slice.
pub(crate) struct Briefing<'a> {
    pub(crate) game: Game<'a>,
    pub(crate) me: Seat,
    pub(crate) workers: usize,
    pub(crate) heuristic: &'a Heuristic,
    pub(crate) dice: &'a Dice,
    shunned: &'a Shunned,
    lines: Lines<'a>,
    knowledge: Knowledge<'a>,
    endgames: Option<EndgameTable<'a>>,
    patterns: Option<Patterns<'a>>,
    trades: Trades<'a>,
}

impl<'a> Briefing<'a> {
    pub(crate) fn new(
        game: Game<'a>,
        me: Seat,
        workers: usize,
        heuristic: &'a Heuristic,
        dice: &'a Dice,
        shunned: &'a Shunned,
    ) -> Self {
        let data = HeuristicData::of(&game);
        let owned = game.pieces().filter(|&piece| game.owner(piece).is_some());
        Self {
            lines: data.lines,
            knowledge: Knowledge::of(&game),
            endgames: EndgameTable::of(&game),
            patterns: Patterns::of(&game),
            trades: Trades::new(data.worth, owned),
            game,
            me,
            workers,
            heuristic,
            dice,
            shunned,
        }
    }
}

/// A worker with all that it needs to search until the tally has some work. It may go to another core.
pub struct Job<'a> {
    pub(crate) briefing: &'a Briefing<'a>,
    pub(crate) number: usize,
    pub(crate) worker: &'a mut Worker,
    /// The memory of its engine. The first worker has none, since it uses the caller's.
    pub(crate) engine: &'a mut [u32],
    /// Its root position, its evaluator's tables and its search's memory.
    pub(crate) memory: &'a mut [u32],
    pub(crate) table: &'a [u32],
    pub(crate) until: u64,
}

impl Job<'_> {
    /// Searches, on the core that calls it.
    pub fn run(&mut self) {
        let memory = core::mem::take(&mut self.engine);
        if let Ok(mut engine) = Engine::reattach(self.briefing.game, memory) {
            self.run_with(&mut engine);
        }
    }

    pub(crate) fn run_with(&mut self, engine: &mut Engine<'_>) {
        let (table, until) = (self.table, self.until);
        self.in_context(engine, &mut |search, context, memory| {
            search.advance(context, table, memory, until);
        });
    }

    /// Starts on the position where `engine` stands.
    pub(crate) fn start(&mut self, engine: &mut Engine<'_>) {
        let (table, root) = (self.table, engine.position().words());
        self.memory[..root.len()].copy_from_slice(root);
        self.in_context(engine, &mut |search, context, memory| {
            search.start(context, table, memory)
        });
    }

    #[inline(never)]
    fn in_context(
        &mut self,
        engine: &mut Engine<'_>,
        act: &mut dyn FnMut(&mut Search, &mut Context<'_, '_>, Arena<'_>),
    ) {
        let (briefing, mut memory) = (self.briefing, Arena(self.memory));
        let mut context = Context {
            root: memory.take(briefing.game.position_words()),
            evaluator: briefing.heuristic.attach(briefing.lines, briefing.knowledge, &mut memory),
            trades: briefing.trades,
            shunned: briefing.shunned,
            endgames: briefing.endgames.as_ref(),
            patterns: briefing.patterns.as_ref(),
            dice: briefing.dice,
            me: briefing.me,
            worker: self.number,
            workers: briefing.workers,
            engine,
            random: &mut self.worker.random,
            tally: &mut self.worker.tally,
            effort: 0,
        };
        act(&mut self.worker.search, &mut context, memory);
    }
}
