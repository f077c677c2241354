//! Iterative-deepening alpha-beta, on a stack of frames in the arena.
//!
//! The searching agent and its allies maximise, and everybody else minimises: with more than two
//! players this is the paranoid rule. A chance node is the mean of its rolls.

mod frame;
mod leaves;
mod lookup;
mod ordering;
mod score;
mod transpositions;
mod visit;

use pocketlud_engine::{Concept, Game};

use self::frame::{Candidate, Frame, Node, Stack};
use self::leaves::Leaves;
use self::ordering::Ordering;
use self::score::{INFINITY, MAX_PLY, Window};
use self::transpositions::{Entry, TranspositionTable};
use crate::Settings;
use crate::arena::{Arena, power_of_two_in, words_for};
use crate::context::Context;
use crate::random::below;

/// More rolls than this are sampled.
const MAX_ROLLS: u16 = 1296;
const SAMPLED_ROLLS: u16 = 24;

/// The search between slices.
pub(crate) struct AlphaBeta {
    leaf_words: usize,
    stack_words: usize,
    history_len: usize,
    table_len: usize,
    max_depth: i16,
    /// Whether to go on past the depth while a turn is unfinished or pieces are being taken.
    quiescence: bool,
    /// Whether fewer occupied sites mean a capture. In sowing they do not.
    sees_captures: bool,
    /// The frames in use.
    ply: usize,
    /// Counts the leaves that got a static evaluation. A subtree that adds none is searched to its end.
    evaluations: u32,
}

/// The search with its memory.
pub(crate) struct Searcher<'a> {
    state: &'a mut AlphaBeta,
    leaves: Leaves<'a>,
    frames: &'a mut [Frame],
    stack: Stack<'a>,
    ordering: Ordering<'a>,
    table: TranspositionTable<'a>,
}

impl AlphaBeta {
    /// The words at the start of its memory that hold leaves, the root's first.
    pub(crate) fn leaf_words(settings: &Settings, game: &Game<'_>) -> usize {
        if settings.keeps_leaf { (MAX_PLY + 1) * game.position_words() } else { 0 }
    }

    pub(crate) fn new(settings: &Settings, game: &Game<'_>, memory: &mut [u32]) -> Self {
        let leaf_words = Self::leaf_words(settings, game);
        let memory = &mut memory[leaf_words..];
        memory.fill(0);
        let history_len = power_of_two_in(memory.len() / 16).min(1 << 14);
        let free = memory.len() - words_for::<Frame>(MAX_PLY) - Ordering::words(history_len);
        let frame_words = game.position_words() + words_for::<Candidate>(2 * game.typical_moves());
        let min_stack = (12 * frame_words).clamp(free / 4, free / 4 * 3);
        let table_len = power_of_two_in(Arena::room_for::<Entry>(free - min_stack));
        let quiescence = settings.quiescence && game.dice().next().is_none();
        Self {
            leaf_words,
            stack_words: free - words_for::<Entry>(table_len),
            history_len,
            table_len,
            max_depth: settings.max_depth.clamp(1, MAX_PLY as u8).into(),
            quiescence,
            sees_captures: quiescence && !game.concepts().contains(Concept::Sow),
            ply: 0,
            evaluations: 0,
        }
    }

    pub(crate) fn attach<'a>(&'a mut self, mut memory: Arena<'a>) -> Searcher<'a> {
        Searcher {
            leaves: Leaves(memory.take(self.leaf_words)),
            frames: memory.take(MAX_PLY),
            stack: Stack::new(memory.take(self.stack_words)),
            ordering: Ordering::attach(self.history_len, &mut memory),
            table: TranspositionTable::new(memory.take(self.table_len)),
            state: self,
        }
    }
}

impl Searcher<'_> {
    pub(crate) fn start(&mut self, context: &mut Context<'_, '_>) {
        self.ordering.age();
        self.leaves.enter(0, context.root);
        let mut root = Frame::new(Node::Choice, 0, 1, Window::OPEN);
        root.mover = context.me.number() as u8;
        root.occupied = self.occupied(context);
        root.evaluations = self.state.evaluations;
        // A list too long for the arena loses its tail here, and makes a leaf anywhere else.
        let room = self.stack.room(0, context.root.len()).unwrap_or(0);
        let moves = context.engine.moves();
        let moves = moves
            .iter()
            .take(room)
            .zip(0..)
            .map(|(&action, index)| Candidate::new(action, index, 0));
        self.stack.push(&mut root, context.root, moves);
        // Moves of equal value are told apart by the seed.
        let candidates = self.stack.candidates(&root);
        for last in 1..candidates.len() {
            candidates.swap(last, below(context.random, last + 1));
        }
        (self.frames[0], self.state.ply) = (root, 1);
    }

    /// Plays one move or roll, or closes one frame.
    pub(crate) fn step(&mut self, context: &mut Context<'_, '_>) {
        context.charge(6);
        let frame = self.frames[self.state.ply - 1];
        let value = match frame.node() {
            _ if frame.is_finished() => self.close(context, &frame),
            Node::Chance => self.roll(context, &frame),
            Node::Choice | Node::Captures => self.play(context, &frame),
        };
        if let Some(value) = value {
            self.absorb(context, value);
        }
    }

    fn play(&mut self, context: &mut Context<'_, '_>, frame: &Frame) -> Option<i32> {
        let candidates = self.stack.candidates(frame);
        if self.state.ply > 1 && !frame.is_retrying() {
            context.charge(Ordering::bring_forward(candidates, frame.next.into()));
        }
        let action = candidates[usize::from(frame.next)].action;
        context.restore(self.stack.position(frame));
        match context.engine.explore_pseudo_legal(action) {
            Ok(true) => {}
            Ok(false) => return self.pass_over(),
            Err(_) => {
                context.restore(self.stack.position(frame));
                self.leaves.enter(self.state.ply, self.stack.position(frame));
                return Some(self.static_evaluation(context));
            }
        }
        let occupied = self.occupied(context);
        if self.state.sees_captures {
            self.ordering.note_capture(frame.mover, action, occupied < frame.occupied);
        }
        // A forced move is free, unless every roll before it would be free too.
        let is_free = frame.len == 1 && frame.depth > 0 && !context.dice.exist();
        let window = frame.child_window(self.is_scouting(context, frame));
        self.visit(context, frame, frame.depth - i16::from(!is_free), window, occupied)
    }

    /// Goes on to the next candidate, since this one has failed its check.
    fn pass_over(&mut self) -> Option<i32> {
        self.frames[self.state.ply - 1].next += 1;
        None
    }

    fn roll(&mut self, context: &mut Context<'_, '_>, frame: &Frame) -> Option<i32> {
        let dice = context.dice;
        let is_exact = dice.rolls().is_some_and(|rolls| rolls <= MAX_ROLLS);
        let weight = if is_exact { dice.weight(frame.next) } else { 1 };
        self.frames[self.state.ply - 1].weight = weight as u16;
        if weight == 0 {
            return Some(0);
        }
        context.restore(self.stack.position(frame));
        if is_exact {
            dice.show(context.engine, frame.next);
        } else {
            self.state.evaluations = self.state.evaluations.wrapping_add(1);
            context.engine.roll_at_random(context.random);
        }
        self.visit(context, frame, frame.depth, Window::OPEN, frame.occupied)
    }

    /// Whether the next move need only be shown to be no better than the best.
    fn is_scouting(&self, context: &Context<'_, '_>, frame: &Frame) -> bool {
        frame.best > -INFINITY && frame.depth > 1 && !frame.is_retrying() && !context.dice.exist()
    }

    /// Gives the top frame the value of the child that it was searching.
    fn absorb(&mut self, context: &mut Context<'_, '_>, value: i32) {
        let ply = self.state.ply - 1;
        let was_scouting = self.is_scouting(context, &self.frames[ply]);
        let frame = &mut self.frames[ply];
        if frame.node() == Node::Chance {
            frame.best += value * i32::from(frame.weight);
            frame.next += 1;
            return;
        }
        let value = value * i32::from(frame.sign);
        let is_in_doubt = was_scouting && value > frame.alpha && value < frame.beta;
        frame.set_retrying(is_in_doubt);
        if is_in_doubt {
            return;
        }
        let candidates = self.stack.candidates(frame);
        let tried = usize::from(frame.next);
        frame.next += 1;
        if value > frame.best {
            let candidate = candidates[tried];
            (frame.best, frame.best_index) = (value, candidate.index);
            frame.alpha = frame.alpha.max(value);
            self.leaves.adopt(ply, context.root.len());
            if ply == 0 {
                context.tally.best = candidate.action;
                candidates[..=tried].rotate_right(1);
            } else if value >= frame.beta && frame.depth > 0 {
                self.ordering.note_cutoff(ply, frame, candidate.action);
            }
        }
    }

    /// Pops the top frame and gives its value, or starts the next iteration.
    fn close(&mut self, context: &mut Context<'_, '_>, frame: &Frame) -> Option<i32> {
        let is_exhaustive = frame.evaluations == self.state.evaluations;
        if self.state.ply == 1 {
            // A result from past the depth might not be the shortest win or the longest defence.
            let is_decided = !context.dice.exist()
                && score::plies_to_end(frame.best).is_some_and(|plies| plies <= frame.depth.into());
            context.tally.is_settled =
                is_exhaustive || is_decided || frame.depth >= self.state.max_depth;
            self.frames[0].deepen(self.state.evaluations);
            return None;
        }
        self.state.ply -= 1;
        if frame.node() == Node::Chance {
            return Some(frame.best / i32::from(frame.len));
        }
        if frame.depth > 0 {
            self.table.store(frame, self.state.ply, is_exhaustive);
        }
        Some(frame.best * i32::from(frame.sign))
    }
}
