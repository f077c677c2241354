//! The shallow search of self-play, which keeps the leaf that its value comes from.

use pocketlud_agents::Judge;
use pocketlud_engine::{Engine, Move, Seat, Turn};

use super::model::{Leaf, Model};
use crate::Error;
use crate::random::Random;
use crate::self_play::result;

/// With more moves than this, or with dice, a search looks only at the mover's own turn.
const FEW_MOVES: usize = 40;

/// A search follows a turn for so many plies.
const LONGEST_TURN: u8 = 3;

/// Beyond every value of a position that is not decided.
const DECIDED: f32 = 1e6;

pub(super) struct Search<'a, 'b, 'game> {
    pub engine: Engine<'game>,
    pub random: Random,
    /// The work done beside the engine's and the judge's.
    pub own_work: u64,
    judge: &'a mut Judge<'b>,
    turns: u8,
    /// The moves from the root to the position being searched.
    line: Vec<Move>,
}

/// What a search has left: whole turns, and plies of this one.
#[derive(Clone, Copy)]
struct Depth {
    turns: u8,
    plies: u8,
}

/// A value, and the moves from the root to the leaf that it comes from.
type Found = (f32, Vec<Move>);

impl<'a, 'b, 'game> Search<'a, 'b, 'game> {
    pub fn new(engine: Engine<'game>, judge: &'a mut Judge<'b>, random: Random) -> Self {
        let game = engine.game();
        let looks_at_replies = game.typical_moves() <= FEW_MOVES && game.dice().next().is_none();
        let turns = if looks_at_replies { 2 } else { 1 };
        Self { engine, random, own_work: 0, judge, turns, line: Vec::new() }
    }

    pub fn work(&self) -> u64 {
        self.engine.work() + self.judge.work + self.own_work
    }

    /// The best move of `seat`, whose turn it is, and the leaf that it leads to.
    pub fn choose(&mut self, model: &Model, seat: Seat) -> Result<(Move, Leaf), Error> {
        let root = self.engine.position().words().to_vec();
        let depth = Depth { turns: self.turns, plies: LONGEST_TURN };
        let learnt = model.learnt(self.engine.game(), &self.engine.position(), seat);
        let (_, line) = self.branch(model, seat, depth, learnt, (f32::MIN, f32::MAX))?;
        // A move that fails has been judged by the position before it.
        if line.iter().try_for_each(|&action| self.engine.explore(action)).is_err() {
            self.engine.restore(&root)?;
        }
        let suggested = self.judge.value(&mut self.engine, seat) as f32;
        let leaf = model.leaf(&self.engine, seat, suggested, result(&self.engine, seat));
        self.engine.restore(&root)?;
        Ok((line[0], leaf))
    }

    /// Tries the listed moves. `learnt` is what the model adds to this position's value.
    fn branch(
        &mut self,
        model: &Model,
        seat: Seat,
        depth: Depth,
        learnt: f32,
        (mut low, mut high): (f32, f32),
    ) -> Result<Found, Error> {
        let (game, position) = (*self.engine.game(), self.engine.position());
        let (mover, words, mut moves) =
            (position.mover(), position.words().to_vec(), self.engine.moves().to_vec());
        let (is_ours, before) = (position.are_allied(seat, mover), game.position(&words)?);
        let first = self.random.below(moves.len());
        moves.rotate_left(first);
        let mut best: Option<Found> = None;
        for action in moves {
            self.line.push(action);
            if self.engine.explore(action).is_err() {
                self.engine.restore(&words)?;
            }
            let now = self.engine.position();
            let depth = match now.mover() == mover && depth.plies > 1 && now.words() != words {
                true => Depth { plies: depth.plies - 1, ..depth },
                false => Depth { turns: depth.turns - 1, plies: LONGEST_TURN },
            };
            let learnt = learnt + model.change(&game, &before, &now, seat);
            self.own_work += 40;
            let (value, line) = match (result(&self.engine, seat), depth.turns) {
                (Some(result), _) => (result * DECIDED / self.line.len() as f32, Vec::new()),
                (None, 1..) if matches!(self.engine.turn(), Ok(Turn::Seat(_))) => {
                    self.branch(model, seat, depth, learnt, (low, high))?
                }
                _ => {
                    let suggested = self.judge.value(&mut self.engine, seat) as f32;
                    (model.logit(seat, suggested, learnt), Vec::new())
                }
            };
            if best
                .as_ref()
                .is_none_or(|best| if is_ours { value > best.0 } else { value < best.0 })
            {
                best = Some((value, if line.is_empty() { self.line.clone() } else { line }));
            }
            self.line.pop();
            self.engine.restore(&words)?;
            (low, high) = if is_ours { (low.max(value), high) } else { (low, high.min(value)) };
            if low >= high {
                break;
            }
        }
        best.ok_or(pocketlud_engine::Error::Impossible.into())
    }
}
