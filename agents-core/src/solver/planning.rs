//! Finding a plan, by beam searches that grow ever wider.
//!
//! An *attempt* goes ply by ply, and keeps only so many of the new positions of each. Attempts take
//! turns among a few simple guides to which those are, since no one suits every puzzle. An attempt
//! that had to drop none has found the shortest plan, or proved that there is none. A plan is kept,
//! and followed for as long as the game stays on it.

use pocketlud_engine::{Game, Move, Turn, WIN};
use rand_core::Rng;

use super::table::{Costs, Puzzle};
use crate::arena::Arena;
use crate::context::Context;
use crate::random::below;

/// The moves up to which it tries for a shorter plan than the one that it has.
const POLISHING: u64 = 8_000;
/// A link is the index of a step in the log, and in so many bits that of a move from there.
const MOVE_BITS: u32 = 12;
/// A slot is a position's rating and its link, and then its words.
const SLOT_HEAD: usize = 2;

/// What an attempt prefers, in their order.
const CHEAPEST: u32 = 0;
const FEWEST_MOVES: u32 = 1;
const MOST_MOVES: u32 = 2;
const GUIDES: u32 = 4;

#[derive(Clone, Default)]
pub(crate) struct Planning {
    attempt: u32,
    /// What the keys of this attempt are mixed with, so that the table need not be cleared.
    salt: u32,
    width: usize,
    /// The plies from the root to the positions that are being expanded.
    depth: usize,
    /// How many those are, and how many of them have been begun.
    len: usize,
    begun: usize,
    /// The moves of the latest, and how many of them have been tried.
    listed: usize,
    tried: usize,
    next_len: usize,
    log_len: usize,
    has_dropped: bool,
    /// The line is a plan, or else the longest that has not lost.
    line_len: usize,
    is_plan: bool,
}

pub(super) struct Search<'a> {
    state: &'a mut Planning,
    costs: Costs<'a>,
    slot_words: usize,
    moves: &'a mut [Move],
    /// The key of each position on the way, and the index of its move.
    line: &'a mut [[u32; 2]],
    /// The key and the link of each position that this attempt has expanded.
    log: &'a mut [[u32; 2]],
    seen: &'a mut [u32],
    /// The positions of two plies, in alternate slots.
    slots: &'a mut [u32],
}

impl Planning {
    pub(super) fn attach<'a>(
        &'a mut self,
        game: &Game<'_>,
        puzzle: Option<Puzzle<'a>>,
        mut memory: Arena<'a>,
    ) -> Search<'a> {
        let (slot_words, words) = (SLOT_HEAD + game.position_words(), memory.0.len());
        let words = words - 2 * slot_words;
        Search {
            state: self,
            costs: if let Some(Puzzle::Planning(costs)) = puzzle {
                costs
            } else {
                Costs::default()
            },
            slot_words,
            moves: memory.take((words / 32).min(1 << MOVE_BITS)),
            line: memory.take(words / 64),
            log: memory.take((words / 5).min(1 << (32 - MOVE_BITS))),
            seen: memory.take(1 << (words / 4).ilog2()),
            slots: memory.0,
        }
    }
}

impl Search<'_> {
    pub(super) fn start(&mut self, context: &mut Context<'_, '_>) {
        let (key, state) = (context.key() as u32, &mut *self.state);
        let plan = &self.line[..if state.is_plan { state.line_len } else { 0 }];
        match plan.iter().find(|step| step[0] == key) {
            Some(&[_, index]) if (index as usize) < context.engine.moves().len() => {
                context.settle(context.engine.moves()[index as usize], WIN);
            }
            _ => {
                (state.attempt, state.line_len, state.is_plan) = (0, 0, false);
                self.begin(context);
            }
        }
    }

    fn slot(&mut self, depth: usize, index: usize) -> &mut [u32] {
        &mut self.slots[(2 * index + depth % 2) * self.slot_words..][..self.slot_words]
    }

    /// The most plies of this attempt's plan. It grows, so that an aimless walk comes to an end.
    fn max_plies(&self) -> usize {
        let state = &*self.state;
        if state.is_plan {
            state.line_len - 1
        } else {
            self.line.len().min(80 + 16 * state.attempt as usize)
        }
    }

    #[inline(never)]
    fn begin(&mut self, context: &mut Context<'_, '_>) {
        let Planning { attempt, line_len, is_plan, .. } = *self.state;
        // The costs are most often the best guide, so they get a wider beam.
        let doublings = attempt / GUIDES + 2 * u32::from(attempt % GUIDES == CHEAPEST);
        let width = (1 << doublings.min(20)).min(self.slots.len() / self.slot_words / 2);
        let salt = context.random.next_u32();
        *self.state =
            Planning { attempt, line_len, is_plan, salt, width, len: 1, ..Planning::default() };
        self.slot(0, 0)[SLOT_HEAD..].copy_from_slice(context.root);
    }

    #[inline(never)]
    pub(super) fn step(&mut self, context: &mut Context<'_, '_>) {
        context.charge(6 + self.slot_words / 4);
        let (max_plies, state) = (self.max_plies(), &mut *self.state);
        if state.is_plan && context.tally.nodes > POLISHING {
            context.tally.is_settled = true;
        } else if state.tried < state.listed {
            self.try_move(context);
        } else if state.begun < state.len && state.log_len < self.log.len() {
            self.expand(context);
        } else if state.begun == state.len && state.next_len > 0 && state.depth + 1 < max_plies {
            (state.len, state.next_len, state.begun) = (state.next_len, 0, 0);
            state.depth += 1;
        } else {
            let is_whole = state.begun == state.len && (state.next_len == 0 || state.is_plan);
            self.end_attempt(context, is_whole);
        }
    }

    fn end_attempt(&mut self, context: &mut Context<'_, '_>, is_whole: bool) {
        let state = &mut *self.state;
        if is_whole && !state.has_dropped {
            return context.settle(context.tally.best, if state.is_plan { WIN } else { -WIN });
        }
        state.attempt = state.attempt.wrapping_add(1) % (1 << 16);
        self.begin(context);
    }

    fn expand(&mut self, context: &mut Context<'_, '_>) {
        let slot = self.slot(self.state.depth, self.state.begun);
        context.restore(&slot[SLOT_HEAD..]);
        let link = slot[1];
        let state = &mut *self.state;
        self.log[state.log_len] = [context.key() as u32, link];
        let is_listed = matches!(context.engine.turn(), Ok(Turn::Seat(_)));
        let moves = if is_listed { context.engine.moves() } else { &[] };
        let listed = moves.len().min(self.moves.len());
        self.moves[..listed].copy_from_slice(&moves[..listed]);
        state.has_dropped |= !is_listed || listed < moves.len();
        (state.listed, state.tried) = (listed, 0);
        (state.begun, state.log_len) = (state.begun + 1, state.log_len + 1);
        if !state.is_plan && state.depth > state.line_len {
            self.keep_line(context, link, self.state.depth);
        }
    }

    fn try_move(&mut self, context: &mut Context<'_, '_>) {
        let Planning { depth, begun, tried, log_len, salt, .. } = *self.state;
        self.state.tried += 1;
        context.tally.nodes += 1;
        context.restore(&self.slot(depth, begun - 1)[SLOT_HEAD..]);
        let link = ((log_len - 1) << MOVE_BITS | tried) as u32;
        if context.engine.explore(self.moves[tried]).is_err() || context.engine.outcomes().is_some()
        {
            self.state.has_dropped = true;
        } else if context.has_won() {
            self.keep_line(context, link, depth + 1);
            (self.state.is_plan, context.tally.value) = (true, Some(WIN as i16));
            self.state.has_dropped &= depth > 0;
            self.end_attempt(context, true);
        } else if context.engine.position().ending().is_none() {
            let key = context.key();
            let (seen, mark) =
                (&mut self.seen[(key >> 32) as usize & (self.seen.len() - 1)], key as u32 ^ salt);
            if core::mem::replace(seen, mark) != mark {
                self.offer(context, link);
            }
        }
    }

    /// Gives the engine's position a slot, if one is free or a few that are drawn hold a worse one.
    fn offer(&mut self, context: &mut Context<'_, '_>, link: u32) {
        let Planning { depth, next_len, width, .. } = *self.state;
        let rating = self.rate(context) << 8 | context.random.next_u32() >> 24;
        let mut index = next_len;
        if next_len < width {
            self.state.next_len += 1;
        } else {
            self.state.has_dropped = true;
            let mut worst = rating;
            for _ in 0..4 {
                let drawn = below(context.random, width);
                let theirs = self.slot(depth + 1, drawn)[0];
                if theirs > worst {
                    (index, worst) = (drawn, theirs);
                }
            }
        }
        if index < width {
            let slot = self.slot(depth + 1, index);
            (slot[0], slot[1]) = (rating, link);
            slot[SLOT_HEAD..].copy_from_slice(context.engine.position().words());
        }
        context.charge(8 + self.slot_words / 4);
    }

    /// The lower, the better.
    fn rate(&self, context: &mut Context<'_, '_>) -> u32 {
        match self.state.attempt % GUIDES {
            CHEAPEST => {
                context.charge(context.engine.game().sites() / 4);
                let pieces = context.engine.position().piece_numbers().iter().enumerate();
                pieces
                    .filter(|(_, piece)| **piece != 0)
                    .map(|(site, &piece)| self.costs.of(piece, site))
                    .sum()
            }
            guide @ (FEWEST_MOVES | MOST_MOVES) => {
                let moves = context.engine.count_moves() as u32;
                if guide == FEWEST_MOVES { moves } else { !moves }
            }
            _ => 0,
        }
    }

    /// Makes the line that `link` ends, of so many plies, the one to follow.
    #[inline(never)]
    fn keep_line(&mut self, context: &mut Context<'_, '_>, mut link: u32, plies: usize) {
        self.state.line_len = plies;
        let mut first = 0;
        for step in self.line[..plies].iter_mut().rev() {
            let [key, earlier] = self.log[(link >> MOVE_BITS) as usize];
            first = link % (1 << MOVE_BITS);
            (*step, link) = ([key, first], earlier);
        }
        context.charge(plies / 2);
        context.restore(context.root);
        if let (Ok(_), Some(&action)) =
            (context.engine.turn(), context.engine.moves().get(first as usize))
        {
            context.tally.best = action;
        }
    }
}
