//! All of an agent but its arena, so that the code is the same for every kind of arena.

use pocketlud_engine::{Concepts, Engine, Game, Seat, Turn};
use rand_core::{Rng, SeedableRng};

use crate::arena::Arena;
use crate::context::{Context, Tally};
use crate::dice::Dice;
use crate::endgame::EndgameTable;
use crate::heuristic::Heuristic;
use crate::heuristic_data::HeuristicData;
use crate::learnt::patterns::Patterns;
use crate::learnt::weights::Weights;
use crate::random::{Random, below};
use crate::search::Search;
use crate::trades::Trades;
use crate::{AgentKind, Budget, Clock, Error, Progress, Settings};

pub(crate) struct AgentState {
    search: Search,
    pub(crate) kind: AgentKind,
    shape: Shape,
    heuristic: Heuristic,
    dice: Dice,
    is_prepared: bool,
    pub(crate) random: Random,
    me: Seat,
    budget: Budget,
    started_ms: Option<u32>,
    pub(crate) tally: Tally,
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
        let positions = 2 * game.position_words();
        let least = positions + heuristic.words() + Search::min_words(settings, game);
        if arena.len() < least {
            return Err(Error::ArenaTooSmall(least));
        }
        let mut memory = Arena(&mut arena[positions..]);
        heuristic.fill(game, &data, settings.weights_for(game), &mut memory);
        Ok(Self {
            search: Search::new(settings, game, memory.0),
            kind: settings.kind,
            shape: Shape::of(game),
            heuristic,
            dice: Dice::new(game, data.dice_are_alike),
            is_prepared: settings.is_prepared,
            random,
            me: Seat::FIRST,
            budget: Budget::Work(0),
            started_ms: None,
            tally: Tally { is_settled: true, ..Tally::default() },
        })
    }

    pub(crate) fn start(
        &mut self,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        budget: Budget,
    ) -> Result<(), Error> {
        self.tally.is_settled = true;
        if Shape::of(engine.game()) != self.shape {
            return Err(Error::OtherGame);
        }
        let Turn::Seat(seat) = engine.turn()? else { return Err(Error::NothingToChoose) };
        let moves = engine.moves();
        let best = moves[below(&mut self.random, moves.len())];
        self.tally = Tally { best, is_settled: moves.len() == 1, ..Tally::default() };
        (self.me, self.budget, self.started_ms) = (engine.position().agent(seat), budget, None);
        if !self.tally.is_settled {
            self.heuristic.review(engine, seat);
            let words = engine.position().words();
            arena[..words.len()].copy_from_slice(words);
            self.in_context(engine, arena, Search::start);
        }
        Ok(())
    }

    pub(crate) fn advance(
        &mut self,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        slice: u32,
        clock: &dyn Clock,
    ) -> Progress {
        let words = self.shape.position_words;
        if self.tally.is_settled
            || Shape::of(engine.game()) != self.shape
            || engine.restore(&arena[words..2 * words]).is_err()
        {
            return Progress::Done;
        }
        let left = match self.budget {
            Budget::Work(work) => work.saturating_sub(self.tally.work),
            Budget::Millis(ms) => {
                let now = clock.now_ms();
                if now.wrapping_sub(*self.started_ms.get_or_insert(now)) < ms {
                    u64::MAX
                } else {
                    0
                }
            }
        };
        let work = left.min(slice.clamp(1, 1 << 30).into());
        self.in_context(engine, arena, |search, context, memory| {
            search.advance(context, memory, work as u32, work == left);
        });
        self.tally.is_settled |= work == left;
        if self.tally.is_settled { Progress::Done } else { Progress::Thinking }
    }

    pub(crate) fn leaf<'a>(&self, arena: &'a [u32]) -> &'a [u32] {
        let words = self.shape.position_words;
        &arena[2 * words + self.heuristic.words()..][..words]
    }

    /// Lets the search `act`, then puts its position aside and goes back to the root.
    fn in_context(
        &mut self,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        act: impl FnOnce(&mut Search, &mut Context<'_, '_>, Arena<'_>),
    ) {
        let mut memory = Arena(arena);
        let root = &*memory.take(self.shape.position_words);
        let put_aside = memory.take(root.len());
        let game = if self.is_prepared { *engine.game() } else { engine.game().with_learnt(&[]) };
        let data = HeuristicData::of(&game);
        let owned = game.pieces().filter(|&piece| game.owner(piece).is_some());
        let mut context = Context {
            evaluator: self.heuristic.attach(data.lines, Weights::of(&game), &mut memory),
            trades: Trades::new(data.worth, owned),
            endgames: EndgameTable::of(&game),
            patterns: Patterns::of(&game),
            engine,
            random: &mut self.random,
            dice: self.dice,
            root,
            me: self.me,
            tally: &mut self.tally,
            effort: 0,
        };
        act(&mut self.search, &mut context, memory);
        put_aside.copy_from_slice(context.engine.position().words());
        context.restore(root);
    }
}
