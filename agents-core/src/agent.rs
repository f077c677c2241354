//! One type for every agent.

use pocketlud_engine::{Engine, Game, Move};
use rand_core::SeedableRng;

use crate::random::Random;
use crate::secrets::Poll;
use crate::split::{Cores, OneCore};
use crate::state::AgentState;
use crate::{AgentKind, Budget, Clock, Error, Level, SLICE, Settings};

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
/// It remembers what it can from one search to the next, and needs no notice of moves or undos. In
/// a game with [secrets](Game::has_secrets) it uses only what the seat to move has seen.
///
/// ```
/// use pocketlud_agents::{Agent, AgentKind, Budget, NoClock};
///
/// # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
/// # let mut memory = [0; 1024];
/// # let mut engine = pocketlud_engine::Engine::new(pocketlud_engine::Game::open(image)?, &mut memory)?;
/// let game = *engine.game();
/// let mut think = |seed| {
///     let mut agent = Agent::new(AgentKind::Uct, &game, vec![0; 8192], seed)?;
///     agent.think(&mut engine, Budget::Work(50_000), &NoClock)
/// };
/// assert_eq!(think(7)?, think(7)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Agent<A> {
    arena: A,
    state: AgentState,
    /// In a game with secrets, it has `state` search imagined positions.
    poll: Option<Poll>,
}

impl<A: AsMut<[u32]>> Agent<A> {
    /// An agent at full strength. The arena's contents do not matter.
    pub fn new(kind: AgentKind, game: &Game<'_>, arena: A, seed: u64) -> Result<Self, Error> {
        Self::with_settings(&Settings::new(kind, game), game, arena, seed)
    }

    /// The handheld's opponent. Give each of its searches [`Level::budget`].
    pub fn at_level(level: Level, game: &Game<'_>, arena: A, seed: u64) -> Result<Self, Error> {
        Self::with_settings(&Settings::at_level(level, game), game, arena, seed)
    }

    /// An agent as training wants it.
    #[doc(hidden)]
    pub fn with_settings(
        settings: &Settings,
        game: &Game<'_>,
        mut arena: A,
        seed: u64,
    ) -> Result<Self, Error> {
        let poll = Poll::new(settings, game, seed);
        let (words, taken) = (arena.as_mut(), poll.as_ref().map_or(0, Poll::words));
        let left = words.len().saturating_sub(taken);
        match AgentState::new(settings, game, &mut words[..left], seed) {
            Ok(state) => Ok(Self { arena, state, poll }),
            Err(Error::ArenaTooSmall(least)) => Err(Error::ArenaTooSmall(least + taken)),
            Err(error) => Err(error),
        }
    }

    /// Starts to choose a move for the seat whose turn it is, and drops any unfinished search.
    pub fn start(&mut self, engine: &mut Engine<'_>, budget: Budget) -> Result<(), Error> {
        match self.poll.as_mut().filter(|_| engine.game().has_secrets()) {
            Some(poll) => poll.start(&self.state, engine, self.arena.as_mut(), budget),
            None => self.state.start(engine, self.arena.as_mut(), budget, None),
        }
    }

    /// Searches for about `slice` work, such as [`SLICE`]. Each worker runs over by at most a ply.
    ///
    /// The engine is left at the position where the search started, with no moves listed. Between
    /// slices, only read it.
    pub fn advance(&mut self, engine: &mut Engine<'_>, slice: u32, clock: &impl Clock) -> Progress {
        self.advance_on(&mut OneCore, engine, slice, clock)
    }

    /// The same, with its workers on `cores`.
    #[doc(hidden)]
    pub fn advance_on(
        &mut self,
        cores: &mut dyn Cores,
        engine: &mut Engine<'_>,
        slice: u32,
        clock: &impl Clock,
    ) -> Progress {
        let Self { arena, state, poll } = self;
        match poll.as_mut().filter(|_| engine.game().has_secrets()) {
            Some(poll) => poll.advance(state, engine, arena.as_mut(), (slice, clock, cores)),
            None => state.advance(engine, arena.as_mut(), slice, clock, cores),
        }
    }

    /// The best move so far. It is legal from the moment that [`start`](Self::start) succeeds.
    pub fn best_move(&self) -> Move {
        self.poll.as_ref().map_or_else(|| self.state.best_move(), |poll| poll.result.best)
    }

    /// The utility that the search expects from that move, from -[`WIN`](pocketlud_engine::WIN) to
    /// `WIN`, once it has searched any. A forced move is not searched.
    #[doc(hidden)]
    pub fn value(&self) -> Option<i32> {
        self.poll.as_ref().map_or_else(|| self.state.value(), |poll| poll.result.value)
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

    /// Starts its random numbers afresh, and keeps what it has learnt.
    pub fn reseed(&mut self, seed: u64) {
        self.state.reseed(Random::seed_from_u64(seed));
        self.poll.iter_mut().for_each(|poll| poll.reseed(seed));
    }

    /// The search that it runs. For the portfolio, that is the one it picked.
    pub fn kind(&self) -> AgentKind {
        self.state.kind
    }

    /// The work of the latest search so far. A forced move takes none.
    pub fn work(&self) -> u64 {
        self.poll.as_ref().map_or_else(|| self.state.work(), |poll| poll.result.work)
    }

    /// The part of that work which the busiest worker did, and so the time that it took.
    #[doc(hidden)]
    pub fn span(&self) -> u64 {
        self.poll.as_ref().map_or_else(|| self.state.span(), |poll| poll.result.span)
    }

    /// The positions that the latest alpha-beta search visited, or a tree search's playouts.
    pub fn nodes(&self) -> u64 {
        self.poll.as_ref().map_or_else(|| self.state.nodes(), |poll| poll.result.nodes)
    }

    /// The position at the end of alpha-beta's best line, if its settings keep that.
    #[doc(hidden)]
    pub fn leaf(&mut self) -> &[u32] {
        self.state.leaf(self.arena.as_mut())
    }

    /// Gives the arena back.
    pub fn into_arena(self) -> A {
        self.arena
    }
}
