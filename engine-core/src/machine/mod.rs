//! The register machine that runs an image's code on one position.

mod bits;
mod draws;
mod foresight;
mod frame;
mod generate;
mod history;
mod journal;
mod lists;
mod logic;
mod lookahead;
mod memory;
mod pieces;
mod pool;
mod queue;
mod room;
mod run;
mod run_large;
mod sampler;
mod sets;
mod shapes;
mod sowing;
mod stack;
mod stacks;
mod turns;

use core::cell::Cell;

pub(crate) use bits::{hash_words, members, ones};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use foresight::Foresight;
use frame::Registers;
pub(crate) use memory::Memory;
use sampler::MoveSampler;
pub use sampler::PseudoLegalMoves;
pub(crate) use sampler::below;
use stack::Stack;
pub(crate) use stacks::Level;

use crate::format::{ACTION_WORDS, END_OF_LIST, Instruction, Layout, register, slot};
use crate::{Capacity, Error, Game, Move};

/// The work that one request may take. A game that needs more is taken to loop for ever.
const FUEL: i32 = 1 << 26;

/// Why code stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The dice must be rolled first, or a draw be made.
    NeedsRoll,
    /// A legal move exists, and no more was asked.
    FoundMove,
    /// A move has failed its check.
    Rejected,
    Failed(Error),
}

impl Stop {
    const IMPOSSIBLE: Self = Self::Failed(Error::Impossible);

    pub(crate) fn error(self) -> Error {
        match self {
            Self::Failed(error) => error,
            Self::NeedsRoll | Self::FoundMove | Self::Rejected => Error::Impossible,
        }
    }
}

impl From<Capacity> for Stop {
    fn from(capacity: Capacity) -> Self {
        Self::Failed(Error::Full(capacity))
    }
}

type Step<T = ()> = Result<T, Stop>;

/// What the moves that are being generated are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Listing,
    /// Only one, drawn at random, is wanted.
    Drawing,
    /// Only whether there is one matters.
    Probing,
    /// Only the length of the longest turn matters, so nothing need be filtered by it.
    Measuring,
}

/// Why the running code was started.
#[derive(Clone, Copy, Default)]
struct Intent {
    /// It is the check of a move that is to be played if it passes.
    attempts: bool,
    /// Its move was drawn at random, so the next one is likely to be.
    draws: bool,
    /// It takes the outcomes of chance from the tape.
    is_inside_attempt: bool,
}

/// An action that waits for the rest of its batch: where its code is, and four values.
type Deferred = [i32; ACTION_WORDS];

/// The busiest fields come first, since a Cortex-M0+ reaches only 128 bytes in one instruction.
#[repr(C)]
pub(crate) struct Machine<'a> {
    purpose: Purpose,
    /// Whether any rule's moves must pass a check.
    has_checks: bool,
    /// Whether a site holds a piece or none, and nothing else.
    is_plain: bool,
    intent: Intent,
    foresight: Foresight,
    fuel: i32,
    pub(crate) position: &'a mut [u32],
    set_words: usize,
    sites: usize,
    /// The memory of frames from the running one on, and its start.
    frames: &'a [Cell<u32>],
    registers: &'a Registers,
    pub(crate) moves: Stack<'a, Move>,
    saved: Stack<'a, u32>,
    pub(crate) game: Game<'a>,
    actions: Stack<'a, Deferred>,
    frame_words: usize,
    history: &'a mut [u32],
    /// The oldest entry of the history that the real game still needs.
    history_floor: u32,
    /// How many words at the start of the history are not to be written.
    sealed_history: u32,
    work: u64,
    /// The pseudo-legal moves that a random draw need not list.
    sampler: MoveSampler,
    /// The outcomes of the draw that has stopped a run.
    wanted_outcomes: u16,
    /// Why a random draw failed, until the next listing of moves tells it.
    pub(crate) failed_draw: Option<Stop>,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(game: Game<'a>, words: &'a mut [u32]) -> Result<Self, Error> {
        let memory = Memory::divide(&game.header, words).ok_or(Error::MemoryTooSmall)?;
        let frame_words = game.header.frame_words();
        let constants = match game.code.first() {
            Some(&Instruction::Constants { len, words }) => game
                .sets
                .get(words.into()..usize::from(words) + usize::from(len))
                .unwrap_or_default(),
            _ => &[],
        };
        for frame in memory.frames.chunks_exact_mut(frame_words) {
            let free = frame[register::FIRST_FREE.0.into()..].iter_mut();
            free.zip(constants).for_each(|(register, &constant)| *register = constant);
            frame[..register::CONSTANTS.len()].copy_from_slice(cast_slice(&register::CONSTANTS));
        }
        let frames = Cell::from_mut(memory.frames).as_slice_of_cells();
        Ok(Self {
            position: memory.position,
            moves: Stack::new(cast_slice_mut(memory.moves), Capacity::Moves),
            frames,
            registers: frames.first_chunk().ok_or(Error::MemoryTooSmall)?,
            frame_words,
            actions: Stack::new(cast_slice_mut(memory.actions), Capacity::Actions),
            saved: Stack::new(memory.saved, Capacity::LookAhead),
            history: memory.history,
            history_floor: 0,
            sealed_history: 0,
            set_words: game.header.set_words(),
            has_checks: game.rules.iter().any(|rule| rule.check != 0),
            sites: game.sites(),
            is_plain: matches!(game.header.layout, Layout { counts: 0, states: 0, values: 0, .. }),
            purpose: Purpose::Listing,
            intent: Intent::default(),
            foresight: Foresight::Nothing,
            sampler: MoveSampler::default(),
            wanted_outcomes: 0,
            failed_draw: None,
            fuel: FUEL,
            work: 0,
            game,
        })
    }

    /// Serves one request from outside, with fresh fuel and empty stacks.
    #[inline]
    pub(crate) fn request<T>(&mut self, serve: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        self.work = self.work();
        self.fuel = FUEL;
        self.moves.clear();
        self.foresight.age();
        let outcome = serve(self);
        if outcome.is_err() {
            self.moves.clear();
            self.actions.clear();
            (self.intent, self.foresight) = (Intent::default(), Foresight::Nothing);
        }
        outcome
    }

    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.work + u64::from(FUEL.wrapping_sub(self.fuel) as u32)
    }

    pub(crate) fn start(&mut self) -> Step {
        self.position.fill(0);
        self.history_floor = 0;
        self.halves_mut()[slot::LAST_FROM / 2..][..2].fill(u16::MAX);
        self.begin_turn(1);
        if self.layout().kinds != 0 {
            let (pieceless, sites) = (usize::from(self.layout().kinds), self.game.sites());
            (0..sites).for_each(|site| self.position[pieceless + site / 32] |= 1 << (site % 32));
        }
        self.run(self.game.header.start)
    }

    #[inline]
    pub(crate) fn load(&mut self, words: &[u32]) -> Result<(), Error> {
        if words.len() != self.position.len() {
            return Err(Error::Foreign);
        }
        self.position.copy_from_slice(words);
        self.moves.clear();
        self.forget_foreseen();
        self.work += 2 + words.len() as u64 / 8;
        Ok(())
    }

    /// Takes a position from the same game with as much room or less.
    pub(crate) fn load_smaller(&mut self, words: &[u32]) -> Result<(), Error> {
        let pool = usize::from(self.layout().pool);
        if !self.layout().ends_with_pool() || !(pool..self.position.len()).contains(&words.len()) {
            return self.load(words);
        }
        self.position[..words.len()].copy_from_slice(words);
        self.position[words.len()..].fill(0);
        self.moves.clear();
        self.forget_foreseen();
        Ok(())
    }

    /// Counts the work of a loop inside one instruction. The next jump checks the fuel.
    #[inline]
    fn spend(&mut self, work: usize) {
        self.fuel = self.fuel.wrapping_sub(work as i32);
    }

    /// Counts the work of a loop whose length the image decides.
    #[inline]
    fn spend_checked(&mut self, work: usize) -> Step {
        self.spend(work);
        if self.fuel < 0 { Err(Stop::Failed(Error::OutOfFuel)) } else { Ok(()) }
    }

    /// The tables from the start of a list on.
    #[inline]
    fn list_at(&self, list: i16) -> &'a [i16] {
        self.game.tables.get(usize::from(list as u16)..).unwrap_or_default()
    }

    #[inline(always)]
    fn table_entry(&self, at: usize) -> i16 {
        self.game.tables.get(at).copied().unwrap_or(END_OF_LIST)
    }

    #[inline]
    fn mover(&self) -> u8 {
        self.bytes()[slot::MOVER]
    }

    #[inline]
    fn layout(&self) -> &Layout {
        &self.game.header.layout
    }

    #[inline]
    fn site(&self, site: i32) -> Option<usize> {
        Some(site as usize).filter(|&site| site < self.sites)
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        cast_slice(self.position)
    }

    #[inline]
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(self.position)
    }

    /// The piece on each site.
    #[inline(always)]
    fn pieces(&self) -> &[u8] {
        let first = usize::from(self.layout().pieces);
        self.bytes().get(first..first + self.sites).unwrap_or_default()
    }

    /// The same as [`element`](Self::element), for an index that the compiler knows to be in range.
    #[inline(always)]
    fn sure_element<T: Pod + Into<i32>>(&self, array: u16, index: i32) -> i32 {
        let at = usize::from(array).wrapping_add(index as usize);
        cast_slice::<u32, T>(self.position).get(at).map_or(0, |&element| element.into())
    }

    /// An element of an array in the position, or 0.
    #[inline(always)]
    fn element<T: Pod + Into<i32>>(&self, array: u16, len: u16, index: i32) -> i32 {
        let element = within(index, len)
            .and_then(|index| cast_slice::<u32, T>(self.position).get(usize::from(array) + index));
        element.map_or(0, |&element| element.into())
    }

    #[inline(always)]
    fn set_element<T: Pod>(&mut self, array: u16, len: u16, index: i32, value: T) {
        let elements = cast_slice_mut::<u32, T>(self.position);
        let at = within(index, len).map(|index| usize::from(array) + index);
        if let Some(element) = at.and_then(|at| elements.get_mut(at)) {
            *element = value;
        }
    }

    #[inline]
    fn halves(&self) -> &[u16] {
        cast_slice(self.position)
    }

    #[inline]
    fn halves_mut(&mut self) -> &mut [u16] {
        cast_slice_mut(self.position)
    }
}

#[inline(always)]
fn within(index: i32, len: u16) -> Option<usize> {
    Some(index as usize).filter(|&index| index < len.into())
}
