//! Searching some lines more deeply than others.
//!
//! Each method bets on something that holds in many games and not in all, so matches decide which
//! are on for a game. None of those that prune can prove a result that is not there.

use pocketlud_engine::{Concept, Game, Position, Seat};

use super::Searcher;
use super::frame::{Flag, Frame};
use super::score::Window;
use super::stack::Candidate;
use super::victims::Wanted;
use crate::context::Context;
use crate::heuristic::LIMIT;
use crate::heuristic_data::PAWN;
use crate::trades::Trades;

bitflags::bitflags! {
    /// The methods of a selective alpha-beta that are on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Selectivity: u16 {
        /// Quiet moves that come late in the order are searched less deeply, unless they then do well.
        const REDUCTIONS = 1;
        /// Near the horizon, a position that stands far from the window is taken to stay there.
        const FUTILITY = 1 << 1;
        /// A position that is good enough even if the mover gives up the turn is searched no further.
        const NULL_MOVES = 1 << 2;
        /// Captures are followed at the horizon after any move, and not only after a capture.
        const CAPTURES = 1 << 3;
        /// Positions that differ only in counters or in the last move are one, and one that has
        /// come back is a draw.
        const SITUATIONS = 1 << 4;
        /// The best move so far is searched with a window around its last value.
        const ASPIRATION = 1 << 5;
        /// The reply to a check costs no depth.
        const CHECKS = 1 << 6;
        /// With dice, depth is counted in rolls, so that no turn is judged halfway.
        const WHOLE_TURNS = 1 << 7;
        /// Far from the horizon, quiet moves are ordered by the static evaluation after them.
        const PREVIEW = 1 << 8;
        /// Past the horizon, a capture that is too small to matter is passed over, and later on so
        /// is any but of the piece that has just moved.
        const EXCHANGES = 1 << 9;
    }
}

impl Selectivity {
    /// The methods that can act in `game`.
    pub fn fit_for(game: &Game<'_>) -> Self {
        if game.has_chance() {
            return Self::FUTILITY | Self::WHOLE_TURNS;
        }
        let mut methods = Self::all() - Self::WHOLE_TURNS;
        methods.set(Self::NULL_MOVES, game.players() == 2);
        methods.set(Self::CAPTURES, !game.concepts().contains(Concept::Sow));
        let has_sure_victims = !game.has_stacks()
            && !game.concepts().contains(Concept::Custodial)
            && Trades::of(game).differ();
        methods.set(Self::EXCHANGES, has_sure_victims);
        methods.set(Self::CHECKS, game.has_checks());
        methods
    }

    /// Those of them that suit most games like it, and that matches start from.
    pub fn usual_for(game: &Game<'_>) -> Self {
        let (fit, has) = (Self::fit_for(game), |concept| game.concepts().contains(concept));
        let mut usual = Self::all() - Self::PREVIEW;
        // Elsewhere a learnt evaluation sees for itself what hangs.
        usual.set(Self::CAPTURES, fit.contains(Self::EXCHANGES) || has(Concept::Hop));
        // Where pieces are slow or must capture, a pass is often a gift.
        let is_free =
            fit.contains(Self::EXCHANGES) && has(Concept::Slide) && !has(Concept::Priority);
        usual.set(Self::NULL_MOVES, is_free || game.has_checks());
        usual & fit
    }
}

/// What a quiet ply is taken to change at most, in hundredths of a pawn.
const PLY_MARGIN: i32 = 90;

/// What a roll and its moves are taken to change the mean over all rolls at most.
const ROLL_MARGIN: i32 = 25;

/// Futility acts at this depth and less.
const FUTILE_DEPTH: i32 = 4;

/// With fewer moves than this, having to move is too often a burden.
const FREE_MOVES: u16 = 6;

/// How far the first move's value is expected to be from that of the last iteration.
const ASPIRATION: i32 = 30;

/// At this depth and less, only the piece that has just moved is taken.
const RECAPTURE_DEPTH: i32 = -2;

/// The least [worth](crate::heuristic_data::HeuristicData::worth) of a victim that could bring a frame
/// of captures up to its window, and its site if only one will do.
#[inline(always)]
pub(super) fn wanted(frame: &Frame, position: &Position<'_>) -> Wanted {
    // The rules underrate the greater pieces, so a pawn's worth is taken for 128 hundredths.
    let worth = (frame.alpha - frame.best - PLY_MARGIN) / (128 / i32::from(PAWN));
    let site = position.last_to().filter(|_| frame.depth <= RECAPTURE_DEPTH);
    Wanted { worth: worth.clamp(0, u8::MAX.into()) as u8, site }
}

/// Moves are previewed at this depth and more.
pub(super) const PREVIEW_DEPTH: i32 = 4;

/// By how many plies the next candidate of a frame that scouts it is reduced.
#[inline(always)]
pub(super) fn reduction(frame: &Frame, candidate: &Candidate) -> i32 {
    // Twice the binary logarithms, rounded down.
    const LOGS: [u8; 32] = [
        0, 0, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9,
        9, 9,
    ];
    if frame.depth < 3 || frame.next < 2 || frame.is(Flag::Unreduced) || !candidate.is_quiet() {
        return 0;
    }
    let log = |number: usize| i32::from(LOGS[number.min(LOGS.len() - 1)]);
    let plies = (log(frame.depth as usize) * log(usize::from(frame.next) + 1) + 10) / 16;
    let is_principal = frame.beta - frame.first_alpha > 1;
    (plies - i32::from(is_principal || frame.is(Flag::InCheck))).clamp(0, frame.depth - 2)
}

/// Whether the next candidate is passed over, as a quiet move that comes too late to matter.
#[inline(always)]
pub(super) fn is_futile(frame: &Frame, candidate: &Candidate) -> bool {
    // Sharing puts last, and ranks as quiet, the very move that another worker is searching.
    frame.next >= frame.hopeful
        && frame.best > frame.floor
        && candidate.is_quiet()
        && !frame.is(Flag::Shared)
}

/// The window for the first move of the root, which was worth `guess` in the last iteration.
pub(super) fn aspiration(guess: i16) -> Window {
    Window { alpha: i32::from(guess) - ASPIRATION, beta: i32::from(guess) + ASPIRATION }
}

impl Searcher<'_> {
    /// Judges the new frame by its static evaluation. Gives the searching agent's value if that
    /// settles it, and may otherwise limit its quiet moves or let it try a null move.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn prune(&mut self, context: &mut Context<'_, '_>) -> Option<i32> {
        let (ply, methods) = (self.state.ply, self.state.selectivity);
        let Frame { depth, alpha, beta, sign, .. } = self.frames[ply];
        let is_near = methods.contains(Selectivity::FUTILITY) && depth <= FUTILE_DEPTH;
        let may_pass = methods.contains(Selectivity::NULL_MOVES)
            && depth >= 2
            && !self.frames[ply - 1].is(Flag::Passing);
        if beta - alpha > 1 || beta.abs() >= LIMIT || !is_near && !may_pass {
            return None;
        }
        let value = context.evaluate(context.seat_of(context.me)) * i32::from(sign);
        let frame = &mut self.frames[ply];
        if is_near && value - PLY_MARGIN * depth >= beta {
            self.frames[ply - 1].set(Flag::Inexact, true);
            return Some((value - PLY_MARGIN * depth) * i32::from(sign));
        } else if is_near {
            let is_hopeless = value + PLY_MARGIN * (depth + 1) <= alpha;
            // While its moves do much worse than standing still, it faces a threat that a late one may meet.
            (frame.hopeful, frame.floor) = match is_hopeless {
                true => (0, -LIMIT),
                false => ((4 + 2 * depth * depth) as u16, (value - 2 * PLY_MARGIN).max(-LIMIT)),
            };
        }
        frame.set(Flag::Passing, may_pass && value >= beta);
        None
    }

    /// The searching agent's static value of the new frame, which awaits a roll, if that is so far
    /// from its window that the rolls are not worth searching.
    #[inline(never)]
    pub(super) fn prune_rolls(&mut self, context: &mut Context<'_, '_>) -> Option<i32> {
        let Frame { depth, alpha, beta, sign, .. } = self.frames[self.state.ply];
        // On any other scale, a mean with decided games in it lies far from every static value.
        let margin = ROLL_MARGIN * context.evaluator.linear_scale()? * (1 + depth) / 2;
        let value = context.evaluate(context.seat_of(context.me));
        let is_near = (alpha - margin..beta + margin).contains(&(value * i32::from(sign)));
        self.frames[self.state.ply - 1].raise(Flag::Inexact, !is_near);
        (!is_near).then_some(value)
    }

    /// Rates one more of the top frame's candidates by the static evaluation after it.
    #[inline(never)]
    pub(super) fn preview(&mut self, context: &mut Context<'_, '_>) {
        let frame = &mut self.frames[self.state.ply - 1];
        frame.unseen -= 1;
        let candidate = &mut self.stack.of(frame).1[usize::from(frame.unseen)];
        if u16::from(frame.unseen) < frame.next || !candidate.is_quiet() {
            self.state.is_at_top = true;
        } else if context.engine.explore_pseudo_legal(candidate.action) == Ok(true) {
            let seat = context.seat_of(context.me);
            let utility = context.engine.position().utility(seat);
            let value = utility.map_or_else(|| context.evaluate(seat), |it| it.signum() * LIMIT);
            candidate.foresee(value * i32::from(frame.sign));
        }
    }

    /// Searches the top frame's position with the other side to move, if that seems safe.
    #[inline(never)]
    pub(super) fn pass(&mut self, context: &mut Context<'_, '_>) -> Option<i32> {
        let frame = &mut self.frames[self.state.ply - 1];
        let other = Seat::new(3 - context.engine.position().mover().number());
        if frame.len < FREE_MOVES
            || other.is_none_or(|seat| context.engine.set_mover(seat).is_err())
        {
            frame.set(Flag::Passing, false);
            return None;
        }
        let window = Window { alpha: frame.alpha, beta: frame.beta }.times(frame.sign.into());
        let (depth, occupied) = ((frame.depth - 4 - frame.depth / 8).max(0), frame.occupied);
        self.visit(context, depth, window, occupied)
    }
}

/// Takes in what a null move was worth to the frame's mover.
pub(super) fn absorb_pass(frame: &mut Frame, value: i32) {
    frame.set(Flag::Passing, false);
    if value >= frame.beta {
        (frame.best, frame.alpha, frame.best_index) = (value.min(LIMIT), frame.beta, u16::MAX);
        frame.set(Flag::Inexact, true);
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_engine::Move;

    use super::*;

    #[test]
    fn a_move_that_another_worker_may_be_searching_is_never_futile() {
        let mut frame = Frame::new(0, 1, Window { alpha: 0, beta: 1 });
        (frame.next, frame.hopeful, frame.best, frame.floor) = (1, 0, -500, -LIMIT);
        let candidate = Candidate::new(Move::default(), 1);
        assert!(is_futile(&frame, &candidate));
        frame.set(Flag::Shared, true);
        assert!(!is_futile(&frame, &candidate));
    }
}
