//! What every search has at hand during a slice.

use pocketlud_engine::{Engine, Move, Seat, WIN};

use crate::dice::Dice;
use crate::endgame::EndgameTable;
use crate::heuristic::Evaluator;
use crate::learnt::patterns::Patterns;
use crate::random::{Random, scramble};
use crate::self_harm;
use crate::trades::Trades;

/// What one worker has found and spent so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) best: Move,
    /// The utility that it promises.
    pub(crate) value: Option<i16>,
    /// Alpha-beta's positions, or a tree search's playouts.
    pub(crate) nodes: u64,
    pub(crate) work: u64,
    /// Whether more search can no longer change the move.
    pub(crate) is_settled: bool,
}

/// The root's moves that are not to be searched.
#[derive(Default)]
pub(crate) struct Shunned {
    pub(crate) moves: self_harm::Moves,
    pub(crate) all_but: Option<Move>,
}

impl Shunned {
    #[inline(never)]
    pub(crate) fn contains(&self, action: &Move) -> bool {
        self.all_but.is_some_and(|only| only != *action) || self.moves.contains(action)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all_but.is_none() && self.moves.is_empty()
    }
}

/// The busiest fields come first, since a Cortex-M0+ reaches only 128 bytes in one instruction.
#[repr(C)]
pub(crate) struct Context<'a, 'game> {
    /// The searching agent, named by the seat in which it began.
    pub(crate) me: Seat,
    /// The agent's own work in this slice. A unit is about 75 cycles of a Cortex-M0+.
    pub(crate) effort: u32,
    pub(crate) engine: &'a mut Engine<'game>,
    pub(crate) tally: &'a mut Tally,
    pub(crate) random: &'a mut Random,
    pub(crate) root: &'a [u32],
    pub(crate) dice: &'a Dice,
    pub(crate) endgames: Option<&'a EndgameTable<'a>>,
    pub(crate) patterns: Option<&'a Patterns<'a>>,
    pub(crate) trades: Trades<'a>,
    pub(crate) shunned: &'a Shunned,
    /// The number of this worker, from 0, and how many there are.
    pub(crate) worker: usize,
    pub(crate) workers: usize,
    pub(crate) evaluator: Evaluator<'a>,
}

impl Context<'_, '_> {
    /// Takes steps until the tally has so much `work`, or the search is settled.
    ///
    /// Only the steps count, so the total does not depend on where slices end.
    #[inline(always)]
    pub(crate) fn run(&mut self, work: u64, mut step: impl FnMut(&mut Self)) {
        let work = work.saturating_sub(self.tally.work) as u32;
        let (start, mut spent) = (self.engine.work() as u32, 0);
        self.effort = 0;
        while spent < work && !self.tally.is_settled {
            step(self);
            spent = (self.engine.work() as u32).wrapping_sub(start).wrapping_add(self.effort);
        }
        self.tally.work += u64::from(spent);
    }

    /// Whether the move that the engine lists at `index` falls to this worker.
    #[inline]
    pub(crate) fn is_own_share(&self, index: usize) -> bool {
        // A Cortex-M0+ divides slowly.
        self.worker == if self.workers == 2 { index % 2 } else { index % self.workers }
    }

    /// The sites that hold something, where a fall in their number means a capture.
    #[inline(always)]
    pub(crate) fn occupied(&mut self) -> u16 {
        self.charge(1 + self.engine.game().sites() / 64);
        self.engine.position().occupied_count() as u16
    }

    #[inline]
    pub(crate) fn charge(&mut self, effort: usize) {
        self.effort += effort as u32;
    }

    #[inline]
    pub(crate) fn restore(&mut self, words: &[u32]) {
        let restored = self.engine.restore(words);
        debug_assert!(restored.is_ok(), "the game was checked when the search started");
    }

    #[inline]
    pub(crate) fn key(&mut self) -> u64 {
        self.charge(2 + self.root.len() / 8);
        self.engine.position().key()
    }

    /// A key that is the same wherever a repetition rule sees the same position.
    #[inline]
    pub(crate) fn situation_key(&mut self) -> u64 {
        self.charge(2 + self.root.len() / 8);
        self.engine.position().situation_key()
    }

    /// How well `seat` stands, in hundredths of a pawn. It may drop the listed moves.
    #[inline]
    pub(crate) fn evaluate(&mut self, seat: Seat) -> i32 {
        self.evaluator.evaluate(self.engine, seat, &mut self.effort)
    }

    /// The agent that is to move.
    #[inline]
    pub(crate) fn mover(&self) -> Seat {
        let position = self.engine.position();
        position.agent(position.mover())
    }

    /// The seat that `agent` holds now.
    #[inline(always)]
    pub(crate) fn seat_of(&self, agent: Seat) -> Seat {
        let is_unswapped = self.engine.position().agent(agent) == agent;
        if is_unswapped { agent } else { self.seat_after_swap(agent) }
    }

    #[cold]
    fn seat_after_swap(&self, agent: Seat) -> Seat {
        let position = self.engine.position();
        self.engine.game().seats().find(|&seat| position.agent(seat) == agent).unwrap_or(agent)
    }

    /// Ends the search with a move whose utility is certain.
    pub(crate) fn settle(&mut self, best: Move, utility: i32) {
        (self.tally.best, self.tally.value, self.tally.is_settled) =
            (best, Some(utility as i16), true);
    }

    /// Whether the searching agent has won.
    pub(crate) fn has_won(&self) -> bool {
        self.engine.position().utility(self.seat_of(self.me)) == Some(WIN)
    }

    /// Whether two agents win and lose together.
    #[inline]
    pub(crate) fn are_allied(&self, one: Seat, other: Seat) -> bool {
        one == other || self.engine.position().are_allied(self.seat_of(one), self.seat_of(other))
    }
}

/// Tells apart the moves of `agent`, wherever in a game they are played.
#[inline]
pub(crate) fn fingerprint(agent: Seat, action: Move) -> u32 {
    let [first, second, third]: [u32; 3] = bytemuck::cast(action);
    let rest = second.wrapping_add(third.rotate_left(11)).wrapping_mul(0x2545_F491);
    scramble(first.rotate_left(5) ^ rest ^ agent.number() as u32)
}
