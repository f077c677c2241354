//! Judging a position without search.
//!
//! A value is in hundredths of a pawn, the game's weakest piece. Every term that depends only on
//! where a piece stands is folded into one table when the agent is made, so it costs nothing extra.

mod accumulator;
mod activity;
mod leads;
mod lines;
mod placement;
mod siege;
mod static_evaluator;
mod utility;

use pocketlud_engine::{Engine, Game, MAX_PLAYERS, Seat, WIN};
use pocketlud_tables::Term;

use self::accumulator::Accumulator;
use self::activity::Activity;
use self::lines::Windows;
use self::placement::Placement;
use self::siege::Siege;
pub use self::static_evaluator::StaticEvaluator;
use crate::Settings;
use crate::arena::Arena;
use crate::heuristic_data::{HeuristicData, Lines};
use crate::learnt::network::{self, Network};
use crate::learnt::weights::Weights as Learnt;
use crate::random::scramble;

/// The greatest value of a position that is not decided.
pub(crate) const LIMIT: i32 = 29_000;

/// A network's outputs for a hundredth of a pawn.
const FINENESS: i32 = network::SCALE / utility::SCALE;

/// What was learnt for judging positions. A network takes the place of weights.
#[derive(Clone, Copy, Default)]
pub(crate) struct Knowledge<'a> {
    weights: Option<Learnt<'a>>,
    network: Option<Network<'a>>,
}

impl<'a> Knowledge<'a> {
    pub(crate) fn of(game: &Game<'a>) -> Self {
        let network = Network::of(game);
        Self { network, weights: if network.is_some() { None } else { Learnt::of(game) } }
    }
}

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
    position_words: usize,
    accumulator_words: usize,
    has_two_sides: bool,
    /// Whether values are in proportion to utilities, as a mean over rolls needs them.
    is_linear: bool,
}

impl Heuristic {
    pub(crate) fn new(
        settings: &Settings,
        game: &Game<'_>,
        data: &HeuristicData<'_>,
        seed: u32,
    ) -> Self {
        let Knowledge { weights: learnt, network } = Knowledge::of(&settings.as_known(game));
        let mut weights = Weights(settings.weights);
        if network.is_some() {
            weights.0 =
                Term::ALL.map(|term| weights.of(term) as i16 * i16::from(term == Term::Siege));
        }
        let terms = network.map(|network| network.design.terms).or(learnt.map(|it| it.terms));
        for (term, weight) in Learnt::TERMS.into_iter().zip(terms.into_iter().flatten()) {
            weights.0[term as usize] = weight;
        }
        let counts_lines = weights.of(Term::LineCompletion) != 0;
        Self {
            weights,
            blur: settings.blur,
            blur_seed: seed,
            siege: None,
            placement: match network {
                Some(_) => placement::Sizes::default(),
                None => placement::Sizes::new(&weights, game, data, learnt),
            },
            activity: activity::Sizes::new(&weights, game),
            windows: if counts_lines { data.lines.windows.into() } else { 0 },
            position_words: game.position_words(),
            accumulator_words: network.map_or(0, |network| Accumulator::words(&network.design)),
            has_two_sides: leads::has_two_sides(game),
            is_linear: network.is_some() && game.has_chance(),
        }
    }

    /// Decides, for a whole search by `seat`, whether it is besieging its opponents.
    pub(crate) fn review(&mut self, engine: &Engine<'_>, seat: Seat) {
        if self.weights.of(Term::Siege) != 0 {
            self.siege = Siege::by(seat, engine, HeuristicData::of(engine.game()).worth);
        }
    }

    pub(crate) fn words(&self) -> usize {
        self.position_words
            + self.accumulator_words
            + self.placement.words()
            + self.activity.words()
            + Windows::words(self.windows)
    }

    /// Takes its part of the arena, and fills the tables.
    pub(crate) fn fill(
        &self,
        game: &Game<'_>,
        data: &HeuristicData<'_>,
        knowledge: Knowledge<'_>,
        memory: &mut Arena<'_>,
    ) {
        let mut evaluator = self.attach(data.lines, knowledge, memory);
        evaluator.last_position.fill(0);
        match &mut evaluator.accumulator {
            Some(accumulator) => accumulator.clear(),
            None => evaluator.placement.fill(&self.weights, game, data),
        }
        evaluator.windows.fill(self.weights.of(Term::LineCompletion));
    }

    pub(crate) fn attach<'a, 'm: 'a>(
        &'a self,
        lines: Lines<'a>,
        Knowledge { weights, network }: Knowledge<'a>,
        memory: &mut Arena<'m>,
    ) -> Evaluator<'a> {
        Evaluator {
            heuristic: self,
            last_position: memory.take(self.position_words),
            accumulator: network.map(|network| Accumulator::attach(network, memory)),
            placement: Placement::attach(&self.placement, weights, memory),
            activity: Activity::attach(&self.activity, memory),
            windows: Windows::attach(lines, self.windows, memory),
        }
    }
}

/// A heuristic with its tables.
pub(crate) struct Evaluator<'a> {
    heuristic: &'a Heuristic,
    /// The sites as they were in the position that was judged last, at first an empty one.
    last_position: &'a mut [u32],
    accumulator: Option<Accumulator<'a>>,
    placement: Placement<'a>,
    activity: Activity<'a>,
    windows: Windows<'a>,
}

impl Evaluator<'_> {
    /// The mean of what the seat's side has, less the mean of what the others have.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn evaluate(
        &mut self,
        engine: &mut Engine<'_>,
        seat: Seat,
        effort: &mut u32,
    ) -> i32 {
        let (game, now) = (engine.game(), engine.position());
        let Ok(last) = game.position(self.last_position) else { return 0 };
        let allies = match self.heuristic.has_two_sides {
            true => 1 << seat.index(),
            false => allies_of(engine, seat, effort),
        };
        let mut rows = 0;
        if self.windows.exist() {
            rows = self.windows.value(game, [last, now], allies, effort);
        }
        let mut output = 0;
        if let Some(accumulator) = &mut self.accumulator {
            output =
                accumulator.output([last, now], effort).clamp(-FINENESS * LIMIT, FINENESS * LIMIT);
            output = if seat == Seat::FIRST { output } else { -output };
            now.copy_sites(self.last_position);
        } else if !game.has_stacks() {
            self.placement.follow(game, [last, now], effort);
            now.copy_sites(self.last_position);
        }
        *effort += 6 + game.sites() as u32 / 20;
        let lead = if self.heuristic.has_two_sides {
            let mut totals = [0; 2];
            self.count(engine, &mut totals, effort);
            totals[seat.index() & 1].saturating_sub(totals[!seat.index() & 1])
        } else {
            self.lead_among_many(engine, allies, effort)
        };
        let lead = lead.clamp(-LIMIT, LIMIT) + rows + self.blur(engine);
        if self.heuristic.is_linear {
            return utility::squash::<{ network::SCALE }>(output + FINENESS * lead, LIMIT);
        }
        (lead + output / FINENESS).clamp(-LIMIT, LIMIT)
    }

    /// What its errors are drawn from, which is the same for all workers.
    pub(crate) fn seed(&self) -> u32 {
        self.heuristic.blur_seed
    }

    /// The utility that a value promises.
    pub(crate) fn utility(&self, value: i32) -> i32 {
        if self.heuristic.is_linear {
            value.clamp(-LIMIT, LIMIT) * WIN / LIMIT
        } else {
            utility::of_lead(value)
        }
    }

    /// If values are in proportion to utilities, that of a hundredth of a pawn in an even position.
    #[inline(always)]
    pub(crate) fn linear_scale(&self) -> Option<i32> {
        self.heuristic.is_linear.then_some(LIMIT / utility::SCALE)
    }

    /// Sets `totals` to what each seat has, once the placement has followed the position.
    #[inline(always)]
    fn count(&mut self, engine: &mut Engine<'_>, totals: &mut [i32], effort: &mut u32) {
        let (weights, position) = (&self.heuristic.weights, engine.position());
        self.placement.start_totals(position.mover(), totals);
        if engine.game().has_stacks() && self.accumulator.is_none() {
            self.placement.add_stacks(engine.game(), &position, totals, effort);
        }
        if weights.of(Term::Score) != 0 {
            for (total, seat) in totals.iter_mut().zip(engine.game().seats()) {
                // Checking a product for overflow is slow on a Cortex-M0+.
                let score = position.score(seat).clamp(-0xFFFF, 0xFFFF);
                *total = total.saturating_add(score * weights.of(Term::Score));
            }
        }
        if self.activity.counts() {
            self.activity.add(weights, engine, &self.placement, totals, effort);
        }
        if let Some(siege) = &self.heuristic.siege {
            siege.add(weights.of(Term::Siege), engine, &mut self.activity, totals, effort);
        }
    }

    #[inline(never)]
    fn lead_among_many(&mut self, engine: &mut Engine<'_>, allies: u32, effort: &mut u32) -> i32 {
        let mut totals = Totals::default();
        let totals = &mut totals[..engine.game().players()];
        self.count(engine, totals, effort);
        let (mut sums, mut seats) = ([0i32; 2], [0; 2]);
        for (index, &total) in totals.iter().enumerate() {
            let side = (allies >> index & 1) as usize;
            (sums[side], seats[side]) = (sums[side].saturating_add(total), seats[side] + 1);
        }
        let mean =
            |side: usize| if seats[side] > 1 { sums[side] / seats[side] } else { sums[side] };
        mean(1).saturating_sub(mean(0))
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

/// A bit for the index of each seat that wins and loses with `seat`.
#[inline(never)]
fn allies_of(engine: &Engine<'_>, seat: Seat, effort: &mut u32) -> u32 {
    *effort += 2 * engine.game().players() as u32;
    let allies = engine.game().seats().filter(|&other| engine.position().are_allied(seat, other));
    allies.map(|ally| 1 << ally.index()).sum()
}
