//! Minimax, which all of the survey's players share.

use std::sync::Arc;

use pocketlud_agents::endgame::{EndgameTable, Rows};
use pocketlud_engine::{Engine, Game, Move, Position, Seat};

use super::features::{SEED, Weights, dot, features};
use super::refinement::Refinement;
use super::teacher::Example;
use crate::network::supervised::Supervised;
use crate::whole::result;
use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{Error, Player};
use rand::Rng;

const VICTORY: i32 = 1_000_000;
const MAX_DEPTH: u32 = 40;
/// The work of a node beside the engine's: about what the handheld's alpha-beta is charged.
const NODE_WORK: u64 = 40;

#[derive(Clone, Copy)]
pub(super) enum Effort {
    Depth(u32),
    /// Deepens until this much is spent.
    Work(u64),
}

/// The lead that a network's output of 1 stands for.
const NETWORK_UNIT: f32 = 12.0 * SEED as f32;

/// What a search makes of a position at its depth.
#[derive(Clone)]
pub(super) enum Evaluation {
    Linear(Weights),
    Network(Arc<Supervised>),
}

impl Evaluation {
    /// A network that has learnt the values of `examples`.
    pub fn network(
        game: Game<'_>,
        examples: &[Example],
        random: &mut Random,
    ) -> Result<Self, crate::Error> {
        let targets = Vec::from_iter(examples.iter().map(|example| {
            (&example.words[..], (example.value as f32 / network_unit(example.mover)).tanh())
        }));
        Ok(Self::Network(Arc::new(Supervised::train(game, &targets, random)?)))
    }

    /// The mover's lead.
    fn of(&self, rows: &Rows, position: &Position<'_>) -> i32 {
        match self {
            Self::Linear(weights) => {
                dot(weights, &features(rows, &rows.counts(position), rows.stored(position)))
            }
            Self::Network(network) => {
                (network.output(position) * network_unit(position.mover())) as i32
            }
        }
    }
}

/// A network speaks for the first seat.
fn network_unit(seat: Seat) -> f32 {
    if seat == Seat::FIRST { NETWORK_UNIT } else { -NETWORK_UNIT }
}

/// One of the survey's players. It uses the endgame database if its game has one.
#[derive(Clone)]
pub(super) struct Minimax {
    pub rows: Rows,
    pub evaluation: Evaluation,
    pub effort: Effort,
    /// What may overrule the search.
    pub refinement: Option<Refinement>,
    pub seed: u64,
}

impl Player for Minimax {
    fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error> {
        let margin = self.refinement.as_ref().map_or(0, |refinement| refinement.margin);
        let (moves, _) = self.good_moves(engine, margin)?;
        match &self.refinement {
            Some(refinement) if moves.len() > 1 => {
                Ok(refinement.choose(engine, &self.rows, &moves)?)
            }
            _ => Ok(moves[0]),
        }
    }
}

impl Minimax {
    pub fn weighing(self, weights: Weights) -> Self {
        Self { evaluation: Evaluation::Linear(weights), ..self }
    }

    /// What an [`Entrant`](pocketlud_arena::Entrant) needs to seat it.
    pub fn seating(self) -> impl Fn(u64) -> Box<dyn Player> + Sync {
        move |seed| Box::new(Self { seed, ..self.clone() })
    }

    /// The best move, and after it those that are less than `margin` worse. With them comes the best
    /// one's value, unless it is forced.
    pub fn good_moves(
        &mut self,
        engine: &mut Engine<'_>,
        margin: i32,
    ) -> Result<(Vec<Move>, Option<i32>), Error> {
        engine.turn()?;
        let mut random = seed::stream(self.seed, 0);
        let mut moves = Vec::from_iter(engine.moves().iter().map(|&action| (0, action)));
        moves.sort_by_cached_key(|_| random.next_u64());
        self.seed = random.next_u64();
        let (depths, work) = match self.effort {
            _ if moves.len() == 1 => return Ok((vec![moves[0].1], None)),
            Effort::Depth(depth) => (depth..=depth, u64::MAX),
            Effort::Work(work) => (1..=MAX_DEPTH, work),
        };
        let (root, mover) = (engine.position().words().to_vec(), engine.position().mover());
        let in_play = self.rows.in_play(&engine.position());
        let (table, end) = (EndgameTable::of(engine.game()), engine.work().saturating_add(work));
        let mut search = Search { player: self, engine, table, in_play, end };
        'deepening: for depth in depths {
            let (mut deeper, mut best) = (Vec::new(), -2 * VICTORY);
            for &(_, action) in &moves {
                let window = (best - margin, 2 * VICTORY);
                let Some(value) = search.play(&root, mover, action, depth, window)? else {
                    break 'deepening;
                };
                best = best.max(value);
                deeper.push((value, action));
            }
            deeper.sort_by_key(|&(value, _)| -value);
            moves = deeper;
            if best.abs() >= VICTORY {
                break;
            }
        }
        engine.restore(&root)?;
        let others = moves[1..].iter().filter(|(value, _)| *value > moves[0].0 - margin);
        Ok((moves[..1].iter().chain(others).map(|&(_, action)| action).collect(), Some(moves[0].0)))
    }
}

struct Search<'a, 'game> {
    player: &'a Minimax,
    engine: &'a mut Engine<'game>,
    table: Option<EndgameTable<'game>>,
    /// The seeds in play at the root.
    in_play: i32,
    /// The engine's work at which the search is given up.
    end: u64,
}

impl Search<'_, '_> {
    /// What `action` is worth to `mover`, unless the work runs out.
    fn play(
        &mut self,
        words: &[u32],
        mover: Seat,
        action: Move,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Result<Option<i32>, Error> {
        self.end = self.end.saturating_sub(NODE_WORK);
        if self.engine.work() > self.end {
            return Ok(None);
        }
        self.engine.restore(words)?;
        self.engine.explore(action)?;
        let position = self.engine.position();
        Ok(match result(&position, mover) {
            Some(result) => Some(i32::from(result) * (VICTORY + depth as i32)),
            None if position.mover() == mover => self.value(depth - 1, alpha, beta)?,
            None => self.value(depth - 1, -beta, -alpha)?.map(|value| -value),
        })
    }

    fn value(&mut self, depth: u32, mut alpha: i32, beta: i32) -> Result<Option<i32>, Error> {
        let (position, rows) = (self.engine.position(), &self.player.rows);
        if let Some(value) = self.look_up(&position, depth) {
            return Ok(Some(value));
        }
        if depth == 0 {
            return Ok(Some(self.player.evaluation.of(rows, &position)));
        }
        let (words, mover, mut best) = (position.words().to_vec(), position.mover(), -2 * VICTORY);
        self.engine.turn()?;
        for action in self.engine.moves().to_vec() {
            let Some(value) = self.play(&words, mover, action, depth, (alpha, beta))? else {
                return Ok(None);
            };
            (best, alpha) = (best.max(value), alpha.max(value));
            if alpha >= beta {
                break;
            }
        }
        Ok(Some(best))
    }

    /// As in the handheld's search, the database ends a line at a capture or at the depth.
    fn look_up(&self, position: &Position<'_>, depth: u32) -> Option<i32> {
        let EndgameTable::Pits(table) = self.table? else { return None };
        let is_due = depth == 0 || table.rows.in_play(position) < self.in_play;
        let (margin, [own, other]) =
            (is_due.then(|| table.margin(position))??, table.rows.stored(position));
        Some(10 * SEED * margin + own - other)
    }
}
