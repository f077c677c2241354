//! The game in play: its engine, who holds each seat, its dice and its latest moves.

mod events;
mod replay;
mod trail;

use pocketlud_engine::{Engine, Error, Move, MoveKind, Position, Seat, Turn, Viewers};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::memory::take;
use crate::saves::Setup;
pub use events::{faces, fingerprint};
pub use replay::{Step, replay, transcribe};
pub use trail::{MAX_PLIES, Ply, Trail};

/// The move that was made, if one was, and whether there was a choice.
type Played = Result<Option<(Move, bool)>, Error>;

/// What the screen shows of the dice beside their faces.
#[derive(Clone, Copy, Default)]
pub struct Throws {
    /// The seat that threw last, and the outcome.
    latest: Option<(Seat, u32)>,
    /// The outcome of the last throw of the seat before.
    pub earlier: Option<u32>,
    /// The moves since the latest.
    pub moves: u8,
}

pub struct Session<'a> {
    pub engine: Engine<'a>,
    pub trail: Trail<'a>,
    pub setup: Setup,
    /// The real position, while the engine tries a move.
    kept: &'a mut [u32],
    /// In a game with secrets, what the mover sees of it meanwhile.
    veiled: &'a mut [u32],
    /// How many moves and rolls there have been.
    events: u32,
    /// How many of those were rolls or draws.
    rolls: u32,
    throws: Throws,
    /// How many events came before the latest move that a person had a choice about.
    last_decision: Option<u32>,
}

impl<'a> Session<'a> {
    /// The positions that the screens need are kept in `memory`.
    pub fn new(engine: Engine<'a>, setup: Setup, mut memory: &'a mut [u32]) -> Result<Self, Error> {
        let game = *engine.game();
        let kept = take(&mut memory, game.position_words()).ok_or(Error::MemoryTooSmall)?;
        let words = if game.has_secrets() { game.position_words() } else { 0 };
        let veiled = take(&mut memory, words).ok_or(Error::MemoryTooSmall)?;
        let trail = Trail::new(game, &mut memory).ok_or(Error::MemoryTooSmall)?;
        let throws = Throws::default();
        Ok(Self {
            engine,
            trail,
            setup,
            kept,
            veiled,
            events: 0,
            rolls: 0,
            throws,
            last_decision: None,
        })
    }

    pub fn restart(&mut self) -> Result<(), Error> {
        (self.events, self.rolls, self.last_decision) = (0, 0, None);
        self.throws = Throws::default();
        self.trail.clear();
        self.engine.reset()
    }

    pub fn events(&self) -> u32 {
        self.events
    }

    /// Nothing before the first throw.
    pub fn throws(&self) -> Option<Throws> {
        // A roll within a move is made of draws, which are not noted as a throw.
        let game = self.engine.game();
        let may_be_drawn = game.has_draws() && game.dice().next().is_some() && self.rolls > 0;
        (self.throws.latest.is_some() || may_be_drawn).then_some(self.throws)
    }

    /// How many events an undo keeps.
    pub fn last_decision(&self) -> Option<u32> {
        self.last_decision
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.setup.people >> self.engine.position().agent(seat).index() & 1 != 0
    }

    /// Whether the seat to move also made the latest move.
    pub fn turn_goes_on(&self) -> bool {
        self.trail.latest().is_some_and(|ply| ply.seat == self.engine.position().mover())
    }

    /// The computer's seed for this position. It has the half of the game's seed that the dice do
    /// not, so it knows nothing of later rolls.
    pub fn search_seed(&self) -> u64 {
        stream((self.setup.dice_seed >> 32) as u32, self.events)
    }

    /// Plays `action` on a copy of what the mover sees, and shows `look` that before and after.
    pub fn peek<T>(
        &mut self,
        action: Move,
        look: impl FnOnce(Position<'_>, Position<'_>) -> T,
    ) -> Result<T, Error> {
        let game = *self.engine.game();
        let tried = self.try_as_seen(action);
        let before = game.position(if game.has_secrets() { self.veiled } else { self.kept })?;
        let outcome = tried.map(|()| look(before, self.engine.position()));
        self.engine.restore(self.kept).and(outcome)
    }

    #[inline(never)]
    fn try_as_seen(&mut self, action: Move) -> Result<(), Error> {
        let position = self.engine.position();
        self.kept.copy_from_slice(position.words());
        if !self.engine.game().has_secrets() {
            return self.engine.explore(action);
        }
        position.veil(Viewers::only(position.mover()), self.veiled);
        let journal = self.engine.history().count() as u32;
        self.engine.restore(self.veiled)?;
        self.engine.forget_imagined(journal);
        // The rules may make no sense of a view.
        self.engine.explore(action).or_else(|_| self.engine.restore(self.veiled))
    }

    /// Lets `act` change the position, whose words it is given too, and then puts that back.
    pub fn aside<T>(
        &mut self,
        act: impl FnOnce(&mut Engine<'a>, &[u32]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.kept.copy_from_slice(self.engine.position().words());
        let outcome = act(&mut self.engine, self.kept);
        self.engine.restore(self.kept)?;
        outcome
    }

    /// Lets `play` make a move, and say whether there was a choice. Says whether it made one.
    fn play_by(&mut self, play: &dyn Fn(&mut Engine<'_>) -> Played) -> Result<bool, Error> {
        let seat = self.engine.position().mover();
        let by_person = self.is_person(seat);
        self.kept.copy_from_slice(self.engine.position().words());
        let Some((action, had_choice)) = play(&mut self.engine)? else { return Ok(false) };
        if self.engine.game().players() == 1 {
            self.trail.clear();
        }
        // A board that is set up anew shows no traces of the game before.
        if self.engine.game().kind(action) == MoveKind::NextGame {
            self.trail.clear();
            self.kept.copy_from_slice(self.engine.position().words());
        }
        self.trail.push(Ply { action, seat, by_person }, self.kept);
        if by_person && had_choice {
            self.last_decision = Some(self.events);
        }
        self.events += 1;
        self.throws.moves = self.throws.moves.saturating_add(1);
        Ok(true)
    }

    /// Plays one of `choices` legal moves.
    fn play(&mut self, action: Move, choices: usize) -> Result<(), Error> {
        self.play_by(&|engine| engine.play(action).map(|()| Some((action, choices > 1)))).map(drop)
    }

    fn list_moves(&mut self) -> Result<&[Move], Error> {
        match self.engine.turn()? {
            Turn::Seat(_) => Ok(self.engine.moves()),
            _ => Err(Error::IllegalMove),
        }
    }
}

/// The number at `index` in the random stream of `seed`.
fn stream(seed: u32, index: u32) -> u64 {
    SplitMix64::seed_from_u64(u64::from(seed) << 32 | u64::from(index)).next_u64()
}
