//! Playing a game.

use rand_core::Rng;

use crate::format::slot;
use crate::machine::{Machine, PseudoLegalMoves, Stop, below};
use crate::{Capacity, Error, Game, Move, Placed, Position, Room, Seat};

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat chooses among [`Engine::moves`], of which there is at least one.
    Seat(Seat),
    /// A draw is made among so many [`Engine::outcomes`], or if there are none the dice are rolled.
    Chance,
    /// The game is over.
    Over,
}

/// Plays one game in memory that the caller supplies.
///
/// [`play`](Self::play) and [`roll`](Self::roll) are for the moves of a real game: they are
/// checked, and a failure changes nothing. The others that move are for search: after an error,
/// [`restore`](Self::restore) a position before going on.
///
/// ```
/// use pocketlud_engine::Error;
///
/// # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
/// # let mut memory = [0; 1024];
/// # let mut engine = pocketlud_engine::Engine::new(pocketlud_engine::Game::open(image)?, &mut memory)?;
/// engine.turn()?;
/// let first = engine.moves()[0];
/// engine.play(first)?;
/// // In tic-tac-toe that site is now taken. A move that is refused changes nothing.
/// assert_eq!(engine.play(first), Err(Error::IllegalMove));
/// assert_eq!(engine.moves().len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine<'a> {
    pub(crate) machine: Machine<'a>,
}

impl<'a> Engine<'a> {
    /// Sets up the start position, in at least [`Game::engine_words`] of memory.
    pub fn new(game: Game<'a>, memory: &'a mut [u32]) -> Result<Self, Error> {
        let mut engine = Self { machine: Machine::new(game, memory)? };
        engine.reset()?;
        Ok(engine)
    }

    /// Takes up the position and the history that an engine of the same game left in `memory`, since
    /// its latest [`resume`](Self::resume). An engine cannot be sent to another core, but its memory can.
    #[doc(hidden)]
    pub fn reattach(game: Game<'a>, memory: &'a mut [u32]) -> Result<Self, Error> {
        Ok(Self { machine: Machine::new(game, memory)? })
    }

    /// The game.
    #[inline]
    pub fn game(&self) -> &Game<'a> {
        &self.machine.game
    }

    /// Replaces what its game has [learnt](Game::with_learnt), as between two players' moves.
    #[doc(hidden)]
    pub fn set_learnt(&mut self, learnt: &'a [u8]) {
        self.machine.game = self.machine.game.with_learnt(learnt);
    }

    /// The present position.
    #[inline]
    pub fn position(&self) -> Position<'_> {
        Position::new(&self.machine.game, self.machine.position)
    }

    /// The effort spent so far: the same count on every machine, and roughly instructions run.
    #[inline]
    pub fn work(&self) -> u64 {
        self.machine.work()
    }

    /// Goes back to the start position.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.machine.request(Machine::start).map_err(Stop::error)
    }

    /// Finds out what happens next, and lists the legal [`moves`](Self::moves).
    #[inline]
    pub fn turn(&mut self) -> Result<Turn, Error> {
        self.pseudo_legal_turn(usize::MAX)
    }

    /// The same, but only the first `checked` of the moves are known to be legal.
    ///
    /// The others are *pseudo-legal*: they still await a costly check, such as that of the king's
    /// safety. A search that cuts off early saves those checks, by playing its moves with
    /// [`explore_pseudo_legal`](Self::explore_pseudo_legal). With a `checked` of 1 or more, a seat
    /// that has no legal move gets its forced pass.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub fn pseudo_legal_turn(&mut self, checked: usize) -> Result<Turn, Error> {
        if self.position().ending().is_some() {
            self.machine.moves.clear();
            return Ok(Turn::Over);
        }
        match self.machine.request(|machine| machine.list_moves(checked)) {
            Ok(()) => Ok(Turn::Seat(self.position().mover())),
            Err(Stop::NeedsRoll) => Ok(Turn::Chance),
            Err(stop) => Err(stop.error()),
        }
    }

    /// The moves that the latest [`turn`](Self::turn) listed, until the position changes.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        self.machine.moves.as_slice()
    }

    /// How many pseudo-legal moves the mover has, without listing them; 0 before a roll or at the end.
    #[doc(hidden)]
    pub fn count_moves(&mut self) -> usize {
        let is_on = self.position().ending().is_none();
        let is_counted = is_on && self.machine.request(Machine::fill_sampler).is_ok();
        let count = if is_counted { PseudoLegalMoves(&mut self.machine).left() } else { 0 };
        self.machine.moves.clear();
        count
    }

    /// Whether the mover's king, or the like, is attacked. It drops the listed moves.
    #[doc(hidden)]
    pub fn is_in_check(&mut self) -> bool {
        self.game().hints.guarded_rule.is_some_and(|rule| {
            let standing_still = Move { rule, from: -1, to: -1, bound: [-1; 3] };
            self.machine.request(|machine| machine.is_legal(standing_still)) == Ok(false)
        })
    }

    /// Whether a repetition rule has seen this position before, with the same mover.
    #[doc(hidden)]
    pub fn has_recurred(&mut self) -> bool {
        let (start, mover) = (self.game().hints.situation, self.position().mover().number());
        start.is_some_and(|start| self.machine.count_history(mover as i32, start) > 0)
    }

    /// Plays a move of a real game. Positions from before it can no longer be restored.
    pub fn play(&mut self, action: Move) -> Result<(), Error> {
        if !matches!(self.turn()?, Turn::Seat(_)) || !self.moves().contains(&action) {
            return Err(Error::IllegalMove);
        }
        self.machine.request(|machine| machine.commit(action)).map_err(Stop::error)
    }

    /// If just one pseudo-legal move is legal and wanted, [plays](Self::play) it, and gives it with
    /// whether there was a choice. Otherwise, and for a forced pass, it changes nothing.
    ///
    /// It does not check every other move, so it replays a long game many times sooner.
    #[doc(hidden)]
    pub fn play_only(
        &mut self,
        is_wanted: &dyn Fn(Move) -> bool,
    ) -> Result<Option<(Move, bool)>, Error> {
        if self.position().ending().is_some() {
            return Ok(None);
        }
        let listed = self.machine.request(|machine| machine.list_wanted(is_wanted));
        let only = <[Move; 1]>::try_from(self.moves());
        self.machine.moves.clear();
        let (Ok(had_choice), Ok([action])) = (listed, only) else { return Ok(None) };
        self.machine.request(|machine| machine.commit(action)).map_err(Stop::error)?;
        Ok(Some((action, had_choice)))
    }

    /// Plays a move that [`turn`](Self::turn) listed for this position, without looking again.
    #[inline]
    pub fn explore(&mut self, action: Move) -> Result<(), Error> {
        self.machine.request(|machine| machine.play(action)).map_err(Stop::error)
    }

    /// Plays a [pseudo-legal](Self::pseudo_legal_turn) move if it is legal, and says whether it was.
    #[inline]
    pub fn explore_pseudo_legal(&mut self, action: Move) -> Result<bool, Error> {
        let attempt = |machine: &mut Machine<'_>| match machine.is_legal(action)? {
            true => machine.play(action).map(|()| true),
            false => Ok(false),
        };
        self.machine.request(attempt).map_err(Stop::error)
    }

    /// Makes the dice of a real game show these faces, by their indices in [`Game::dice`].
    pub fn roll(&mut self, faces: &[u8]) -> Result<(), Error> {
        let dice = self.game().dice();
        let possible = faces.len() == usize::from(self.game().header.dice)
            && dice.zip(faces).all(|(die, &face)| usize::from(face) < die.len());
        if !possible || self.turn()? != Turn::Chance || self.outcomes().is_some() {
            return Err(Error::IllegalRoll);
        }
        self.explore_roll(|die, _| faces[die].into());
        Ok(())
    }

    /// At a [`Turn::Chance`], sets each die to the face that `choose` gives for the die's index
    /// and its number of faces.
    pub fn explore_roll(&mut self, mut choose: impl FnMut(usize, usize) -> usize) {
        let faces = usize::from(self.game().header.layout.faces);
        for (index, die) in self.game().dice().enumerate() {
            let face = choose(index, die.len()).min(die.len() - 1);
            self.machine.bytes_mut()[faces + index] = face as u8;
        }
        self.machine.bytes_mut()[slot::ROLLED] = 1;
    }

    /// How many equally likely outcomes the draw that is due has, if one is.
    ///
    /// A move or a start with draws shows nothing of what it does until the last of them is made.
    #[inline]
    pub fn outcomes(&self) -> Option<usize> {
        self.game().tape().and_then(|_| self.machine.outcomes())
    }

    /// Makes the draw that is due come out as the one of its [`outcomes`](Self::outcomes) that has
    /// this index. A failure changes nothing.
    pub fn draw(&mut self, outcome: usize) -> Result<(), Error> {
        self.make_draw(outcome, false)
    }

    /// The same, but shows what the draws so far have done. [`restore`](Self::restore) a position next.
    #[doc(hidden)]
    pub fn preview_draw(&mut self, outcome: usize) -> Result<(), Error> {
        self.make_draw(outcome, true)
    }

    #[inline(never)]
    fn make_draw(&mut self, outcome: usize, is_preview: bool) -> Result<(), Error> {
        if self.outcomes().is_none_or(|outcomes| outcome >= outcomes) {
            return Err(Error::IllegalRoll);
        }
        let draw = |machine: &mut Machine<'_>| match machine.game.has_secrets() && !is_preview {
            true => machine.note_draw(outcome),
            false => machine.draw_known(outcome, is_preview),
        };
        self.machine.request(draw).map_err(Stop::error)
    }

    /// Makes every draw that is due, if any is.
    #[doc(hidden)]
    #[inline(never)]
    pub fn draw_at_random(&mut self, random: &mut dyn Rng) -> Result<(), Error> {
        while let Some(outcomes) = self.outcomes() {
            self.draw(below(random.next_u32(), outcomes))?;
        }
        Ok(())
    }

    /// At a [`Turn::Chance`], makes the draws and rolls the dice that are due.
    ///
    /// If a draw fails, it is still due, and the next [`turn`](Self::turn) gives the error.
    pub fn roll_at_random(&mut self, random: &mut impl Rng) {
        if self.outcomes().is_none() || self.draws_lead_to_a_roll(random) {
            self.explore_roll(|_, faces| below(random.next_u32(), faces));
        }
    }

    #[inline(never)]
    fn draws_lead_to_a_roll(&mut self, random: &mut dyn Rng) -> bool {
        self.machine.failed_draw = self.draw_at_random(random).err().map(Stop::Failed);
        self.game().header.dice != 0 && self.outcomes().is_none() && self.turn() == Ok(Turn::Chance)
    }

    /// Plays one of the legal moves, each as likely as another, after any roll that is due.
    ///
    /// This is quicker than listing them. It gives `None` when the game is over.
    #[inline]
    pub fn play_at_random(&mut self, random: &mut impl Rng) -> Result<Option<Move>, Error> {
        if self.position().ending().is_some() {
            return Ok(None);
        }
        let mut outcome = self.machine.request(|machine| machine.play_any(random.next_u32()));
        if outcome == Err(Stop::NeedsRoll) {
            self.roll_at_random(random);
            if self.position().ending().is_some() {
                return Ok(None);
            }
            outcome = self.machine.request(|machine| machine.play_any(random.next_u32()));
        }
        outcome.map(Some).map_err(Stop::error)
    }

    /// The same, unless `favour` names one of the pseudo-legal moves and that proves to be legal.
    pub fn play_favoured<R: Rng>(
        &mut self,
        random: &mut R,
        favour: impl FnOnce(&mut PseudoLegalMoves<'_, 'a>, &mut R) -> Option<Move>,
    ) -> Result<Option<Move>, Error> {
        if self.position().ending().is_some() {
            return Ok(None);
        }
        let mut generated = self.machine.request(Machine::fill_sampler);
        if generated == Err(Stop::NeedsRoll) {
            self.roll_at_random(random);
            if self.position().ending().is_some() {
                return Ok(None);
            }
            generated = self.machine.request(Machine::fill_sampler);
        }
        generated.map_err(Stop::error)?;
        match favour(&mut PseudoLegalMoves(&mut self.machine), random) {
            Some(action) if self.explore_pseudo_legal(action)? => Ok(Some(action)),
            _ => self.play_at_random(random),
        }
    }

    /// Plays at random until the game is over or `max_plies` are played, and says how many were.
    pub fn playout(&mut self, random: &mut impl Rng, max_plies: usize) -> Result<usize, Error> {
        let mut plies = 0;
        while plies < max_plies && self.play_at_random(random)?.is_some() {
            plies += 1;
        }
        self.outcomes().map_or(Ok(()), |_| self.draw_at_random(random)).map(|()| plies)
    }

    /// Goes back to the [`words`](Position::words) of a position on the line that led here.
    ///
    /// For any other position, a game with a repetition rule needs [`resume`](Self::resume).
    #[inline]
    pub fn restore(&mut self, words: &[u32]) -> Result<(), Error> {
        self.machine.load(words)
    }

    /// The hashes of the earlier positions that a repetition rule may still ask for, and in a game
    /// with [secrets](Game::has_secrets) a journal of all that was played.
    pub fn history(&self) -> impl Iterator<Item = u32> {
        self.machine.past()
    }

    /// Goes to any position of this game, with the [`history`](Self::history) that it had.
    ///
    /// The position may come from an engine with less [`Room`].
    pub fn resume(
        &mut self,
        words: &[u32],
        history: impl IntoIterator<Item = u32>,
    ) -> Result<(), Error> {
        self.machine.load_smaller(words)?;
        self.machine.replace_past(history).map_err(Stop::error)
    }

    /// Replaces what is on `site`, to set up a problem or a test.
    pub fn set_contents(&mut self, site: usize, contents: &[Placed]) -> Result<(), Error> {
        let game = self.game();
        let is_known = |placed: &Placed| {
            placed.piece.is_none_or(|piece| game.pieces().any(|known| known == piece))
        };
        let fits = game.has_stacks() || contents.len() <= 1;
        if site >= game.sites() || !fits || !contents.iter().all(is_known) {
            return Err(Error::Foreign);
        }
        self.machine.request(|machine| machine.fill(site, contents)).map_err(Stop::error)
    }

    /// Gives the move to `seat`, at the start of its turn, to set up a problem or a test.
    pub fn set_mover(&mut self, seat: Seat) -> Result<(), Error> {
        if seat.number() > self.game().players() {
            return Err(Error::Foreign);
        }
        self.machine.begin_turn(seat.number() as u8);
        Ok(())
    }

    /// In a match, makes the present game's result the final one, as a search wants it. That is
    /// part of the position.
    #[doc(hidden)]
    pub fn end_with_this_game(&mut self) {
        let start = self.game().match_start();
        if let Some(is_last) = start.and_then(|start| self.machine.position.get_mut(start)) {
            *is_last = 1;
        }
    }

    /// What is so nearly full that a search from here may run out of it.
    pub fn running_short(&self) -> Option<Capacity> {
        self.machine.running_short()
    }

    /// The room for an engine that holds more of `capacity` than this one, unless none can.
    pub fn more_room(&self, capacity: Capacity) -> Option<Room> {
        self.machine.more_room(capacity)
    }

    /// The most listed moves, deferred actions and scratch positions so far, and the places of the
    /// pool that are taken now. The compiler sets the capacities from them.
    #[doc(hidden)]
    pub fn high_water(&self) -> [usize; 4] {
        self.machine.high_water()
    }
}
