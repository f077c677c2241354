//! The register machine that runs an image's code on one position.

mod history;
mod lookahead;
mod memory;
mod offers;
mod pieces;
mod run;
mod sets;
mod shapes;
mod stack;
mod stacks;
mod turns;

use core::cell::Cell;

use bytemuck::{cast_slice, cast_slice_mut};
pub(crate) use history::hash_words;
pub(crate) use lookahead::below;
pub(crate) use memory::Memory;
pub(crate) use sets::members;
use stack::Stack;
pub(crate) use stacks::Level;

use crate::format::{Layout, slot};
use crate::{Capacity, Error, Game, Move};

/// The work that one request may take. A game that needs more is taken to loop for ever.
const FUEL: i32 = 1 << 26;

/// Why code stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The dice must be rolled first.
    NeedsRoll,
    /// A legal move exists, and no more was asked.
    FoundMove,
    Failed(Error),
}

impl Stop {
    const IMPOSSIBLE: Self = Self::Failed(Error::Impossible);

    pub(crate) fn error(self) -> Error {
        match self {
            Self::Failed(error) => error,
            Self::NeedsRoll | Self::FoundMove => Error::Impossible,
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

/// An action that waits for the rest of its batch: where its code is, and four values.
type Deferred = [i32; 5];

pub(crate) struct Machine<'a> {
    pub(crate) game: Game<'a>,
    pub(crate) position: &'a mut [u32],
    pub(crate) moves: Stack<'a, Move>,
    /// Cells, because the 256-register windows of successive frames overlap.
    registers: &'a [Cell<i32>],
    sets: &'a mut [u32],
    actions: Stack<'a, Deferred>,
    saved: Stack<'a, u32>,
    history: &'a mut [u32],
    /// The oldest entry of the history that the real game still needs.
    history_floor: u32,
    set_words: usize,
    /// The frames in use.
    frames: usize,
    /// Where the running frame's sets start.
    set_base: usize,
    purpose: Purpose,
    /// The bits of the next random draw.
    random: u32,
    /// A move drawn from among so many that were offered as sets, and are not listed.
    drawn: Move,
    drawn_among: usize,
    fuel: i32,
    work: u64,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(game: Game<'a>, words: &'a mut [u32]) -> Result<Self, Error> {
        let memory = Memory::divide(&game.header, words).ok_or(Error::MemoryTooSmall)?;
        Ok(Self {
            position: memory.position,
            moves: Stack::new(cast_slice_mut(memory.moves), Capacity::Moves),
            registers: Cell::from_mut(cast_slice_mut(memory.registers)).as_slice_of_cells(),
            sets: memory.sets,
            actions: Stack::new(cast_slice_mut(memory.actions), Capacity::Actions),
            saved: Stack::new(memory.saved, Capacity::LookAhead),
            history: memory.history,
            history_floor: 0,
            set_words: game.header.set_words(),
            frames: 0,
            set_base: 0,
            purpose: Purpose::Listing,
            random: 0,
            drawn: Move::default(),
            drawn_among: 0,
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
        let outcome = serve(self);
        if outcome.is_err() {
            self.moves.clear();
            self.actions.clear();
        }
        outcome
    }

    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.work + u64::from(FUEL.abs_diff(self.fuel))
    }

    pub(crate) fn start(&mut self) -> Step {
        self.position.fill(0);
        self.history_floor = 0;
        self.halves_mut()[slot::LAST_FROM / 2..][..2].fill(u16::MAX);
        self.begin_turn(1);
        self.run(self.game.header.start, Move::default()).map(drop)
    }

    #[inline]
    pub(crate) fn load(&mut self, words: &[u32]) -> Result<(), Error> {
        if words.len() != self.position.len() {
            return Err(Error::Foreign);
        }
        self.position.copy_from_slice(words);
        self.moves.clear();
        self.work += 2 + words.len() as u64 / 8;
        Ok(())
    }

    pub(crate) fn high_water(&self) -> [usize; 3] {
        let saved = self.saved.high_water() / self.position.len();
        [self.moves.high_water(), self.actions.high_water(), saved]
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
        Some(site as usize).filter(|&site| site < self.game.sites())
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        cast_slice(self.position)
    }

    #[inline]
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(self.position)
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
