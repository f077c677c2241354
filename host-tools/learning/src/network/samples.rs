//! Self-play, and the positions that it leaves to learn from.
//!
//! A position's target mixes the values of the searches from there on with the result, as TD(λ) does.

use pocketlud_agents::learnt::inputs::Input;
use pocketlud_agents::learnt::network::Design;
use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Settings, StaticEvaluator};
use pocketlud_arena::seed::{self, Random};
use pocketlud_engine::{Engine, Game, Position, Seat, Turn, WIN};
use rand::{Rng, RngExt};

use crate::self_play::{MAX_PLIES, START_WORK, result, term_sizes};
use crate::{Error, engine_memory};

/// The weight of what follows a position beside its own search. It is less with dice, where that is
/// mostly luck, and where captures are followed, since there a search knows much from the start.
const LAMBDA: f32 = 0.9;
const LESSER_LAMBDA: f32 = 0.6;

/// What a ply of waiting leaves of a result, so that a won game is worth more as its end comes nearer.
const DISCOUNT: f32 = 0.996;

/// At most so many plies at the start of a game are random.
const OPENING: usize = 8;

/// A game is given up after so many searches in a row that find it so clear. One game in so many
/// is played out, to learn how to finish.
const CLEAR: (usize, f32) = (6, 0.9);
const FINISHING_ODDS: usize = 3;

/// The words of a search's own memory, beside its tables and its positions.
const SEARCH_WORDS: usize = 12 << 10;

/// A search is cut short after this much work for each node that is enough for it, or with dice
/// after this much in all.
const PATIENCE: u64 = 5_000;
const PATIENCE_WITH_DICE: u64 = 30_000;

/// A position, as the first seat sees it.
pub(super) struct Sample {
    pub inputs: Box<[Input]>,
    pub head: u8,
    /// What each term is worth at a weight of 100%, in hundredths of a pawn.
    pub terms: [f32; 3],
    /// The utility that it should have promised.
    pub target: f32,
}

/// What happened in one position.
struct Ply {
    /// Its words, if it is one that a search would judge.
    position: Option<Vec<u32>>,
    value: Option<f32>,
    is_random: bool,
}

/// How games are played.
#[derive(Clone, Copy)]
pub(super) struct SelfPlay<'a> {
    /// With the network to play by.
    pub game: Game<'a>,
    pub design: Design<'a>,
    /// A search ends with the iteration that passes so many nodes.
    pub nodes: u32,
    /// A game is left unfinished after this much work.
    pub max_work: u64,
    /// One move in this many is random, so that mistakes are seen punished.
    pub exploring_odds: usize,
    /// Whether a position is passed over if its best move captures, as quiescence would go on.
    pub wants_quiet: bool,
}

/// What one game gave.
pub(super) struct Harvest {
    pub samples: Vec<Sample>,
    pub plies: usize,
    pub work: u64,
}

impl SelfPlay<'_> {
    /// Plays one game. It stops early if the engine cannot go on.
    pub fn play(&self, random: &mut Random) -> Result<Harvest, Error> {
        let mut memory = engine_memory(&self.game);
        let mut engine = Engine::new(self.game, &mut memory)?;
        let mut agent = self.agent(random.next_u64())?;
        let (opening, finishes) =
            (random.random_range(1..=OPENING), random.random_range(..FINISHING_ODDS) == 0);
        let patience = PATIENCE * u64::from(self.nodes);
        let budget = Budget::Work(if self.has_dice() { PATIENCE_WITH_DICE } else { patience });
        let (mut plies, mut work, mut clear) = (Vec::new(), START_WORK, 0);
        while plies.len() < MAX_PLIES && work < self.max_work && (finishes || clear < CLEAR.0) {
            let words = engine.position().words().to_vec();
            let is_rolled = engine.turn() == Ok(Turn::Chance);
            if is_rolled {
                engine.roll_at_random(random);
            }
            let Ok(Turn::Seat(seat)) = engine.turn() else { break };
            let is_halfway = self.has_dice() && !is_rolled && engine.position().turn_goes_on();
            let (any, occupied) =
                (seed::pick(engine.moves(), random), engine.position().occupied_count());
            let is_opening = plies.len() < opening;
            let best = if is_opening { any } else { agent.think(&mut engine, budget, &NoClock)? };
            // In a slow game, listing the moves takes more than the searches.
            work = (work + agent.work() + START_WORK).max(engine.work());
            let sign = if seat == Seat::FIRST { 1.0 } else { -1.0 };
            let value = agent.value().map(|value| sign * value as f32 / WIN as f32);
            let action = if random.random_range(..self.exploring_odds) == 0 { any } else { best };
            if engine.play(action).is_err() {
                break;
            }
            let is_noisy = self.wants_quiet && engine.position().occupied_count() < occupied;
            let position = (!is_halfway && !is_noisy).then_some(words);
            plies.push(Ply { position, value, is_random: is_opening || action != best });
            clear = value.map_or(clear, |value| if value.abs() > CLEAR.1 { clear + 1 } else { 0 });
        }
        let (outcome, length, before) = (result(&engine, Seat::FIRST), plies.len(), engine.work());
        let samples = self.samples(self.targets(plies, outcome), &mut engine)?;
        Ok(Harvest { samples, plies: length, work: work + engine.work() - before })
    }

    fn has_dice(&self) -> bool {
        self.game.has_chance()
    }

    /// With dice, many games teach more than deep searches, so it looks at one turn.
    fn agent(&self, seed: u64) -> Result<Agent<Vec<u32>>, Error> {
        let (game, usual) = (&self.game, Settings::new(AgentKind::Portfolio, &self.game));
        let enough_nodes = if self.has_dice() { 0 } else { self.nodes };
        // What it learns is to judge imagined worlds, which lie open.
        let settings = Settings { enough_nodes, breadth: 0, ..usual };
        let words =
            StaticEvaluator::words(&settings, game) + 50 * game.position_words() + SEARCH_WORDS;
        Ok(Agent::with_settings(&settings, game, vec![0; words], seed)?)
    }

    /// Each position with its target. Nothing is carried back over a random move.
    fn targets(&self, plies: Vec<Ply>, outcome: Option<f32>) -> Vec<(Vec<u32>, f32)> {
        let lambda = if self.has_dice() || self.wants_quiet { LESSER_LAMBDA } else { LAMBDA };
        let discount = if self.has_dice() { 1.0 } else { DISCOUNT };
        let mut later = outcome;
        let target = |ply: Ply| {
            later = match (ply.value, later.filter(|_| !ply.is_random)) {
                (Some(own), Some(later)) => Some(own + lambda * (later - own)),
                (own, later) => own.or(later),
            }
            .map(|value| discount * value);
            ply.position.zip(later)
        };
        plies.into_iter().rev().filter_map(target).collect()
    }

    fn samples(
        &self,
        targets: Vec<(Vec<u32>, f32)>,
        engine: &mut Engine<'_>,
    ) -> Result<Vec<Sample>, Error> {
        let sizes = term_sizes(engine, targets.iter().map(|(words, _)| (&words[..], Seat::FIRST)))?;
        let sample = |((words, target), terms): (&(Vec<u32>, f32), [f32; 3])| {
            Ok(Sample::of(&self.design, &self.game.position(words)?, terms, *target))
        };
        targets.iter().zip(sizes).map(sample).collect()
    }
}

impl Sample {
    pub fn of(design: &Design<'_>, position: &Position<'_>, terms: [f32; 3], target: f32) -> Self {
        let inputs = position.occupied().map(|site| design.inputs.at(position, site));
        let inputs: Box<[_]> = inputs.filter(|&input| input != Input::NONE).collect();
        Self { head: design.head(position, inputs.len()) as u8, inputs, terms, target }
    }
}
