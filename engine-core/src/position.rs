//! Reading a position.

use bytemuck::cast_slice;

use crate::format::{Layout, slot};
use crate::machine::{Level, members};
use crate::{Game, Piece, Placed, Seat};

/// The utility of a win. A loss is its negative, and a draw 0.
pub const WIN: i32 = 10_000;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A rule that is none of the others.
    Rule,
    /// Pieces stand in a row.
    Line,
    /// A chain joins its regions.
    Connection,
    /// An attacked piece has no escape.
    Checkmate,
    /// A player cannot move.
    Blocked,
    /// A player has too few pieces left, or none.
    Material,
    /// A piece has reached its goal.
    Reach,
    /// The scores were compared.
    Score,
    /// The board is full.
    Full,
    /// A position came back.
    Repetition,
    /// Too many moves went by without progress.
    MoveLimit,
    /// Everybody passed.
    AllPassed,
    /// The players agreed to stop.
    Agreement,
}

impl Ending {
    const ALL: [Self; 13] = [
        Self::Rule,
        Self::Line,
        Self::Connection,
        Self::Checkmate,
        Self::Blocked,
        Self::Material,
        Self::Reach,
        Self::Score,
        Self::Full,
        Self::Repetition,
        Self::MoveLimit,
        Self::AllPassed,
        Self::Agreement,
    ];
}

/// A view of one position of a game.
///
/// ```
/// use pocketlud_engine::Seat;
///
/// # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
/// # let mut memory = [0; 1024];
/// # let mut engine = pocketlud_engine::Engine::new(pocketlud_engine::Game::open(image)?, &mut memory)?;
/// engine.turn()?;
/// let centre = engine.moves().iter().find(|action| action.to() == Some(4));
/// engine.play(*centre.unwrap())?;
///
/// let position = engine.position();
/// assert!(position.owned(Seat::FIRST).eq([4]));
/// assert_eq!((position.mover().number(), position.ending()), (2, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    game: &'a Game<'a>,
    words: &'a [u32],
}

impl<'a> Position<'a> {
    #[inline]
    pub(crate) fn new(game: &'a Game<'a>, words: &'a [u32]) -> Self {
        Self { game, words }
    }

    /// The whole position, to keep and to [`restore`](crate::Engine::restore).
    ///
    /// The words mean nothing to another image, so they are no way to store a game.
    #[inline]
    pub fn words(&self) -> &'a [u32] {
        self.words
    }

    #[inline]
    pub(crate) fn game(&self) -> &'a Game<'a> {
        self.game
    }

    /// The seat to move, or to roll.
    #[inline]
    pub fn mover(&self) -> Seat {
        Seat::clamped(self.bytes()[slot::MOVER], self.game.header.players)
    }

    /// Whether the mover also made the last move.
    #[doc(hidden)]
    #[inline]
    pub fn turn_goes_on(&self) -> bool {
        self.bytes()[slot::PREVIOUS] == self.bytes()[slot::MOVER]
    }

    /// The site where the last move ended, if it had one.
    #[inline]
    pub fn last_to(&self) -> Option<usize> {
        Some(self.words[slot::LAST_TO / 4] as usize >> 16).filter(|&site| site < self.game.sites())
    }

    /// Why the game is over, if it is.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        let index = self.bytes()[slot::ENDING].checked_sub(1)?;
        Some(Ending::ALL.get(usize::from(index)).copied().unwrap_or(Ending::Rule))
    }

    /// What the game is worth to `seat`, from -[`WIN`] to [`WIN`], once it has a rank.
    ///
    /// Among several players, a seat may have its rank while the others play on. Where the rules
    /// are [logic](crate::Concept::Logic), it is the seat's goal on this scale.
    pub fn utility(&self, seat: Seat) -> Option<i32> {
        let players = self.game.players();
        let ranks = &self.bytes()[slot::RANKS..][..players];
        let half_ranks_behind = i32::from(*ranks.get(seat.index())?) - 2;
        (half_ranks_behind >= 0).then(|| match self.game.is_logic() {
            true => self.score(seat).clamp(0, 100) * (WIN / 50) - WIN,
            false => (WIN - WIN * half_ranks_behind / (players as i32 - 1).max(1)).max(-WIN),
        })
    }

    /// The score of `seat`; 0 in a game without scores.
    #[inline]
    pub fn score(&self, seat: Seat) -> i32 {
        self.of_seat::<i32>(self.layout().scores, seat).unwrap_or(0)
    }

    /// In a match, what `seat` has won in the games so far. Its [`score`](Self::score) is that of
    /// the present game.
    #[inline]
    pub fn match_score(&self, seat: Seat) -> Option<i32> {
        self.words.get(self.game.match_start()? + seat.number()).map(|&score| score as i32)
    }

    /// The seat in which the agent that now holds `seat` began. Only a swap changes it.
    #[inline]
    pub fn agent(&self, seat: Seat) -> Seat {
        let agent = self.of_seat(self.layout().agents, seat);
        agent.map_or(seat, |agent| Seat::clamped(agent, self.game.header.players))
    }

    /// Whether two seats are one, or win and lose together.
    pub fn are_allied(&self, one: Seat, other: Seat) -> bool {
        let team = |seat| self.of_seat::<u8>(self.layout().teams, seat).filter(|&team| team != 0);
        one == other || team(one).is_some() && team(one) == team(other)
    }

    /// The piece on `site`, or on top of its stack.
    #[inline]
    pub fn piece(&self, site: usize) -> Option<Piece> {
        Piece::new(self.of_site::<u8>(self.layout().pieces, site)?.into())
    }

    /// How many pieces are on `site`.
    #[inline]
    pub fn count(&self, site: usize) -> usize {
        let count = self.of_site::<u16>(self.layout().counts, site);
        count.map_or_else(|| self.piece(site).is_some().into(), usize::from)
    }

    /// The number of the [`piece`](Self::piece) on each site, or 0.
    #[doc(hidden)]
    #[inline]
    pub fn piece_numbers(&self) -> &'a [u8] {
        &self.bytes()[self.layout().pieces.into()..][..self.game.sites()]
    }

    /// The [`count`](Self::count) on each site, unless no site can hold more than one piece.
    #[doc(hidden)]
    #[inline]
    pub fn counts(&self) -> Option<&'a [u16]> {
        let start = usize::from(self.layout().counts);
        (start != 0).then(|| &cast_slice(self.words)[start..][..self.game.sites()])
    }

    /// The state of what is on `site`, or 0 in a game with stacks.
    #[doc(hidden)]
    #[inline]
    pub fn state(&self, site: usize) -> u8 {
        self.of_site(self.layout().states, site).unwrap_or(0)
    }

    /// What is on `site`: the levels of its stack from the bottom, or else at most one item.
    pub fn contents(&self, site: usize) -> impl Iterator<Item = Placed> + use<'a> {
        let layout = self.layout();
        let count = self.count(site);
        let end = self.of_site::<u16>(layout.stack_ends, site).map_or(0, usize::from);
        let pool = self.words.get(layout.pool.into()..).unwrap_or_default();
        let stack = pool.get(end.wrapping_sub(count)..end).unwrap_or_default();
        let is_heap = !self.game.has_stacks() && (count > 0 || self.piece(site).is_some());
        let heap = is_heap.then(|| Placed {
            piece: self.piece(site),
            count: count as u16,
            state: self.of_site(layout.states, site).unwrap_or(0),
            value: self.of_site(layout.values, site).unwrap_or(0),
        });
        cast_slice::<u32, Level>(stack).iter().map(|&level| level.into()).chain(heap)
    }

    /// The sites that hold something, hands included, in order.
    #[inline]
    pub fn occupied(&self) -> impl Iterator<Item = usize> + use<'a> {
        members(self.stored_set(0))
    }

    /// How many sites are [`occupied`](Self::occupied).
    #[inline]
    pub fn occupied_count(&self) -> usize {
        self.stored_set(0).iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The sites whose piece, or top piece, belongs to `seat`, hands included, in order.
    #[inline]
    pub fn owned(&self, seat: Seat) -> impl Iterator<Item = usize> + use<'a> {
        members(self.stored_set(seat.number() + 1))
    }

    /// Visits, once each, the sites whose piece or count is not as in `earlier`.
    #[inline]
    pub fn for_changed_sites(&self, earlier: &Position<'_>, mut visit: impl FnMut(usize)) {
        let (pieces, counts) = (self.layout().pieces.into(), self.layout().counts.into());
        self.for_changes::<u8>(earlier, pieces, &mut visit);
        if counts != 0 {
            self.for_changes::<u16>(earlier, counts, |site| {
                if self.piece(site) == earlier.piece(site) {
                    visit(site);
                }
            });
        }
    }

    /// Visits the sites whose [`state`](Self::state) is not as in `earlier`.
    #[doc(hidden)]
    #[inline]
    pub fn for_changed_states(&self, earlier: &Position<'_>, visit: impl FnMut(usize)) {
        if let states @ 1.. = self.layout().states.into() {
            self.for_changes::<u8>(earlier, states, visit);
        }
    }

    /// Copies as much to `words` as [`for_changed_sites`](Self::for_changed_sites) compares.
    #[doc(hidden)]
    #[inline]
    pub fn copy_sites(&self, words: &mut [u32]) {
        let start = self.layout().key_start.into();
        words[start..].copy_from_slice(&self.words[start..]);
    }

    /// Visits the sites at which an array differs. It passes over a word at a time.
    #[inline]
    fn for_changes<T>(&self, earlier: &Position<'_>, array: usize, mut visit: impl FnMut(usize)) {
        let (bits, sites) = (8 * size_of::<T>(), self.game.sites());
        let words = array * bits / 32..((array + sites) * bits).div_ceil(32);
        let pairs = self.words[words.clone()].iter().zip(&earlier.words[words.clone()]);
        for ((now, before), word) in pairs.zip(words) {
            let (mut changes, mut site) = (now ^ before, (word * (32 / bits)).wrapping_sub(array));
            while changes != 0 {
                if changes << (32 - bits) != 0 && site < sites {
                    visit(site);
                }
                (changes, site) = (changes >> bits, site.wrapping_add(1));
            }
        }
    }

    /// The values that the dice last rolled, in the order of [`Game::dice`].
    pub fn dice(&self) -> impl Iterator<Item = i16> + use<'a> {
        let faces = &self.bytes()[self.layout().faces.into()..];
        let value = |(die, &face): (&[i16], &u8)| *die.get(usize::from(face)).unwrap_or(&0);
        self.game.dice().zip(faces).map(value)
    }

    /// The same as [`dice`](Self::dice), with 0 for each die that a move has used up.
    pub fn unused_dice(&self) -> impl Iterator<Item = i16> + use<'a> {
        // A fresh roll reaches the rules' own record only with the move that follows it.
        let at = usize::from(self.layout().unused_dice);
        let is_recorded = at != 0 && self.bytes()[slot::ROLLED] == 0;
        let record: &[i16] = if is_recorded { &cast_slice(self.words)[at..] } else { &[] };
        self.dice().enumerate().map(|(die, value)| record.get(die).copied().unwrap_or(value))
    }

    /// A hash of all that decides how the game goes on, for transposition tables.
    #[inline]
    pub fn key(&self) -> u64 {
        self.hash_from(self.layout().key_start, self.layout().last_move_matters)
    }

    /// The same, less the last turn's move and what a repetition rule overlooks, such as counters.
    #[doc(hidden)]
    #[inline]
    pub fn situation_key(&self) -> u64 {
        self.hash_from(self.game.hints.situation.unwrap_or(self.layout().key_start), false)
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn hash_from(&self, start: u16, last_move_matters: bool) -> u64 {
        let last_move = if last_move_matters || self.turn_goes_on() { self.words[1] } else { 0 };
        let head = [self.words[0], last_move, self.words[2]];
        // A Cortex-M0+ multiplies only 32 bits, so there are two lanes, each fed by the other.
        let absorb = |(low, high): (u32, u32), &word: &u32| {
            let mixed = (low ^ word).wrapping_mul(0x9E37_79B1).rotate_right(17);
            let mixed = mixed.wrapping_mul(0x85EB_CA6B);
            (high.wrapping_add(mixed), mixed.rotate_right(17))
        };
        let lanes = head.iter().fold((1, 2), absorb);
        let lanes = self.words.iter().skip(start.into()).fold(lanes, absorb);
        let (low, high) = [0; 3].iter().fold(lanes, absorb);
        u64::from(high) << 32 | u64::from(low)
    }

    #[inline]
    fn stored_set(&self, row: usize) -> &'a [u32] {
        let words = self.game.header.set_words();
        let start = usize::from(self.layout().sets) + row * words;
        self.words.get(start..start + words).unwrap_or_default()
    }

    #[inline]
    fn layout(&self) -> &'a Layout {
        &self.game.header.layout
    }

    #[inline]
    fn bytes(&self) -> &'a [u8] {
        cast_slice(self.words)
    }

    #[inline]
    fn of_site<T: bytemuck::Pod>(&self, array: u16, site: usize) -> Option<T> {
        (array != 0 && site < self.game.sites())
            .then(|| cast_slice::<u32, T>(self.words)[usize::from(array) + site])
    }

    #[inline]
    fn of_seat<T: bytemuck::Pod>(&self, array: u16, seat: Seat) -> Option<T> {
        (array != 0 && seat.number() <= self.game.players())
            .then(|| cast_slice::<u32, T>(self.words)[usize::from(array) + seat.number()])
    }
}
