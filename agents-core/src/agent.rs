//! One type for every agent.

use pocketlud_engine::{Engine, Game, Move, Turn};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{AgentKind, Budget, Clock, Error, Level, SLICE};

/// Whether a search wants more slices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It does.
    Thinking,
    /// Its budget is spent, or more search cannot change the move.
    Done,
}

/// An opponent for one game, in an arena such as a `&mut [u32]` or a `Vec<u32>`.
///
/// It remembers what it can from one search to the next, and needs no notice of moves or undos.
/// It chooses at random until the searches are in place.
pub struct Agent<A> {
    arena: A,
    random: Xoshiro128PlusPlus,
    best: Move,
}

impl<A: AsMut<[u32]>> Agent<A> {
    /// An agent at full strength. The arena's contents do not matter.
    pub fn new(_kind: AgentKind, _game: &Game<'_>, arena: A, seed: u64) -> Result<Self, Error> {
        Ok(Self { arena, random: Xoshiro128PlusPlus::seed_from_u64(seed), best: Move::default() })
    }

    /// The handheld's opponent. Give each of its searches [`Level::budget`].
    pub fn at_level(_level: Level, game: &Game<'_>, arena: A, seed: u64) -> Result<Self, Error> {
        Self::new(AgentKind::Portfolio, game, arena, seed)
    }

    /// Starts to choose a move for the seat whose turn it is, and drops any unfinished search.
    pub fn start(&mut self, engine: &mut Engine<'_>, _budget: Budget) -> Result<(), Error> {
        let Turn::Seat(_) = engine.turn()? else { return Err(Error::NothingToChoose) };
        self.best = engine.moves()[self.random.next_u32() as usize % engine.moves().len()];
        Ok(())
    }

    /// Searches for about `slice` work, such as [`SLICE`]. It runs over by at most a ply.
    ///
    /// The engine is left at the position where the search started, with no moves listed. Between
    /// slices, only read it.
    pub fn advance(&mut self, _: &mut Engine<'_>, _slice: u32, _: &impl Clock) -> Progress {
        Progress::Done
    }

    /// The best move so far. It is legal from the moment that [`start`](Self::start) succeeds.
    pub fn best_move(&self) -> Move {
        self.best
    }

    /// Searches to the end of `budget`, and gives the best move.
    pub fn think(
        &mut self,
        engine: &mut Engine<'_>,
        budget: Budget,
        clock: &impl Clock,
    ) -> Result<Move, Error> {
        self.start(engine, budget)?;
        while self.advance(engine, SLICE, clock) == Progress::Thinking {}
        Ok(self.best_move())
    }

    /// Gives the arena back.
    pub fn into_arena(self) -> A {
        self.arena
    }
}
