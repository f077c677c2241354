//! Self-play by the device's own alpha-beta, and the leaves that it leaves to learn from.

use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Settings, StaticEvaluator};
use pocketlud_engine::{Engine, Game, Seat, Turn};

use super::depth::Depth;
use super::features::Features;
use super::model::{Leaf, Trace};
use crate::self_play::{MAX_PLIES, START_WORK, result, term_sizes};
use crate::{Error, engine_memory};
use pocketlud_arena::seed::{self, Random};
use rand::{Rng, RngExt};

/// The plies at the start of a game that are random.
const OPENING: usize = 4;

/// One move in this many is random, so that the games differ and mistakes are seen punished.
const EXPLORING_ODDS: usize = 16;

/// The words of a search's own memory, beside its tables and its positions.
const SEARCH_WORDS: usize = 8 << 10;

struct Search {
    seat: Seat,
    leaf: Vec<u32>,
    is_cut_off: bool,
}

/// One game.
pub(super) struct SelfPlayGame {
    searches: Vec<Search>,
    /// By seat.
    pub results: Vec<Option<f32>>,
    pub work: u64,
}

impl SelfPlayGame {
    /// Only the seat of a `pupil` uses what `game` has learnt, and then nobody explores. A game
    /// that the engine cannot go on with stops early.
    pub fn play(
        game: Game<'_>,
        depth: &Depth,
        pupil: Option<Seat>,
        random: &mut Random,
    ) -> Result<Self, Error> {
        let mut memory = engine_memory(&game);
        let mut engine = Engine::new(game, &mut memory)?;
        let mut prepared = agent(&game, depth, true, random)?;
        let mut unprepared = pupil.map(|_| agent(&game, depth, false, random)).transpose()?;
        let mut bout = Self { searches: Vec::new(), results: Vec::new(), work: START_WORK };
        for ply in 0..MAX_PLIES {
            if engine.turn() == Ok(Turn::Chance) {
                engine.roll_at_random(random);
            }
            let Ok(Turn::Seat(seat)) = engine.turn() else { break };
            let mut action = seed::pick(engine.moves(), random);
            if ply >= OPENING && engine.moves().len() > 1 {
                let agent = unprepared.as_mut().filter(|_| pupil != Some(seat));
                let agent = agent.unwrap_or(&mut prepared);
                let best = agent.think(&mut engine, Budget::Work(depth.max_work / 4), &NoClock)?;
                bout.work += agent.work() + START_WORK;
                bout.searches.push(Search { seat, leaf: agent.leaf().to_vec(), is_cut_off: false });
                if pupil.is_some() || random.random_range(..EXPLORING_ODDS) != 0 {
                    action = best;
                } else if action != best {
                    game.seats().for_each(|seat| bout.cut_off(seat));
                }
            }
            // In a slow game, listing the moves takes more than the searches.
            bout.work = bout.work.max(engine.work());
            if engine.play(action).is_err() || bout.work > depth.limit {
                break;
            }
        }
        Ok(Self { results: game.seats().map(|seat| result(&engine, seat)).collect(), ..bout })
    }

    fn cut_off(&mut self, seat: Seat) {
        if let Some(last) = self.searches.iter_mut().rfind(|search| search.seat == seat) {
            last.is_cut_off = true;
        }
    }

    /// The leaves of each seat that searched.
    pub fn traces(&mut self, game: Game<'_>, features: &Features) -> Result<Vec<Trace>, Error> {
        let mut memory = engine_memory(&game);
        let mut engine = Engine::new(game, &mut memory)?;
        let mut leaves = Vec::new();
        for &Search { seat, ref leaf, is_cut_off } in &self.searches {
            engine.restore(leaf)?;
            let amounts = features.count(&game, &engine.position(), seat);
            self.work += (game.sites() + 2 * amounts.len()) as u64;
            leaves.push(Leaf { amounts, result: result(&engine, seat), is_cut_off });
        }
        let positions = self.searches.iter().map(|search| (&search.leaf[..], search.seat));
        for (leaf, sizes) in leaves.iter_mut().zip(term_sizes(&mut engine, positions)?) {
            let percents = (features.first_term() as u32..).zip(sizes.map(|size| size / 100.0));
            leaf.amounts.extend(percents.filter(|&(_, amount)| amount != 0.0));
        }
        self.work += engine.work();
        let empty = |(seat, &result)| Trace { seat, leaves: Vec::new(), result };
        let mut traces = Vec::from_iter(self.results.iter().enumerate().map(empty));
        for (leaf, search) in leaves.into_iter().zip(&self.searches) {
            traces[search.seat.index()].leaves.push(leaf);
        }
        traces.retain(|trace| !trace.leaves.is_empty());
        Ok(traces)
    }
}

fn agent(
    game: &Game<'_>,
    depth: &Depth,
    is_prepared: bool,
    random: &mut Random,
) -> Result<Agent<Vec<u32>>, Error> {
    let usual = Settings::new(AgentKind::AlphaBeta, game);
    let settings =
        Settings { is_prepared, max_depth: depth.plies, keeps_leaf: true, breadth: 0, ..usual };
    let words =
        StaticEvaluator::words(&settings, game) + 100 * game.position_words() + SEARCH_WORDS;
    Ok(Agent::with_settings(&settings, game, vec![0; words], random.next_u64())?)
}
