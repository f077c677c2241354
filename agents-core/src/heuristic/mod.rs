//! Judging a position without search.
//!
//! A value is in hundredths of a pawn, the game's weakest piece. Every term that depends only on
//! where a piece stands is folded into one table when the agent is made, so it costs nothing extra.

mod activity;
mod lines;
mod placement;
mod siege;
mod static_evaluator;

use pocketlud_engine::{Engine, Game, MAX_PLAYERS, Seat};
use pocketlud_tables::Term;

use self::activity::Activity;
use self::lines::Windows;
use self::placement::Placement;
use self::siege::Siege;
pub use self::static_evaluator::StaticEvaluator;
use crate::Settings;
use crate::arena::Arena;
use crate::heuristic_data::{HeuristicData, Lines};
use crate::learnt::weights::Weights as Learnt;
use crate::random::scramble;

/// The greatest value of a position that is not decided.
pub(crate) const LIMIT: i32 = 20_000;

/// What each seat has, by index.
type Totals = [i32; MAX_PLAYERS];

#[derive(Clone, Copy)]
struct Weights([i16; Term::ALL.len()]);

impl Weights {
    #[inline]
    fn of(&self, term: Term) -> i32 {
        self.0[term as usize].into()
    }
}

/// The weights, and the sizes of the tables in the arena.
#[derive(Clone, Copy)]
pub(crate) struct Heuristic {
    weights: Weights,
    blur: u16,
    blur_seed: u32,
    siege: Option<Siege>,
    placement: placement::Sizes,
    activity: activity::Sizes,
    windows: usize,
}

impl Heuristic {
    pub(crate) fn new(
        settings: &Settings,
        game: &Game<'_>,
        data: &HeuristicData<'_>,
        seed: u32,
    ) -> Self {
        let (mut weights, learnt) = (Weights(settings.weights), settings.weights_for(game));
        for (term, weight) in learnt.iter().flat_map(Learnt::terms) {
            weights.0[term as usize] = weight;
        }
        let counts_lines = weights.of(Term::LineCompletion) != 0;
        Self {
            weights,
            blur: settings.blur,
            blur_seed: seed,
            siege: None,
            placement: placement::Sizes::new(&weights, game, data, learnt),
            activity: activity::Sizes::new(&weights, game),
            windows: if counts_lines { data.lines.windows.into() } else { 0 },
        }
    }

    /// Decides, for a whole search by `seat`, whether it is besieging its opponents.
    pub(crate) fn review(&mut self, engine: &Engine<'_>, seat: Seat) {
        if self.weights.of(Term::Siege) != 0 {
            self.siege = Siege::by(seat, engine, HeuristicData::of(engine.game()).worth);
        }
    }

    pub(crate) fn words(&self) -> usize {
        self.placement.words() + self.activity.words() + Windows::words(self.windows)
    }

    /// Takes its part of the arena, and fills the tables.
    pub(crate) fn fill(
        &self,
        game: &Game<'_>,
        data: &HeuristicData<'_>,
        learnt: Option<Learnt<'_>>,
        memory: &mut Arena<'_>,
    ) {
        let mut evaluator = self.attach(data.lines, learnt, memory);
        evaluator.placement.fill(&self.weights, game, data);
        evaluator.windows.fill(self.weights.of(Term::LineCompletion));
    }

    pub(crate) fn attach<'a, 'm: 'a>(
        &'a self,
        lines: Lines<'a>,
        learnt: Option<Learnt<'a>>,
        memory: &mut Arena<'m>,
    ) -> Evaluator<'a> {
        Evaluator {
            heuristic: self,
            placement: Placement::attach(&self.placement, learnt, memory),
            activity: Activity::attach(&self.activity, memory),
            windows: Windows::attach(lines, self.windows, memory),
        }
    }
}

/// A heuristic with its tables.
pub(crate) struct Evaluator<'a> {
    heuristic: &'a Heuristic,
    placement: Placement<'a>,
    activity: Activity<'a>,
    windows: Windows<'a>,
}

impl Evaluator<'_> {
    /// The mean of what the seat's side has, less the mean of what the others have.
    pub(crate) fn evaluate(
        &mut self,
        engine: &mut Engine<'_>,
        seat: Seat,
        effort: &mut u32,
    ) -> i32 {
        let weights = &self.heuristic.weights;
        let mut totals = [0; MAX_PLAYERS];
        self.activity.add(weights, engine, &self.placement, &mut totals, effort);
        if let Some(siege) = self.heuristic.siege {
            siege.add(weights.of(Term::Siege), engine, &mut self.activity, &mut totals, effort);
        }
        self.placement.add(engine, &mut totals, effort);
        let position = engine.position();
        let (mut allies, mut sums, mut seats) = (0, [0i32; 2], [0; 2]);
        for other in engine.game().seats() {
            let score = position.score(other).saturating_mul(weights.of(Term::Score));
            let is_ally = position.are_allied(seat, other);
            let sum = &mut sums[usize::from(is_ally)];
            *sum = sum.saturating_add(totals[other.index()]).saturating_add(score);
            seats[usize::from(is_ally)] += 1;
            allies |= u32::from(is_ally) << other.index();
        }
        *effort += 8;
        let mean =
            |side: usize| if seats[side] > 1 { sums[side] / seats[side] } else { sums[side] };
        let value = mean(1).saturating_sub(mean(0)).clamp(-LIMIT, LIMIT);
        (value + self.windows.value(engine, allies, effort) + self.blur(engine))
            .clamp(-LIMIT, LIMIT)
    }

    /// The same position is always misjudged in the same way.
    #[inline]
    fn blur(&self, engine: &Engine<'_>) -> i32 {
        let Heuristic { blur, blur_seed, .. } = *self.heuristic;
        if blur == 0 {
            return 0;
        }
        let noise = scramble(engine.position().key() as u32 ^ blur_seed);
        (noise % (2 * u32::from(blur) + 1)) as i32 - i32::from(blur)
    }
}
