//! Local patterns of pieces around the end of a move, which say how promising it is.

use pocketlud_engine::{Game, Move, Position, PseudoLegalMoves, Seat};
use rand_core::Rng;

use super::{Tag, part};

/// What a pattern asks of a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// It holds nothing.
    Empty,
    /// It holds a piece of the mover's.
    Friend,
    /// It holds a piece of another seat's.
    Enemy,
    /// It is off the board, or holds a piece that is nobody's.
    Closed,
}

/// Three walks from the end of a move. Each is tried in every direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// Three neighbours side by side.
    Arc,
    /// The same, where the last move ended on the middle one.
    Reply,
    /// One step back, and one and two steps ahead.
    Through,
    /// One, two and three steps ahead.
    Ray,
    /// Two neighbours side by side, and the site beyond both.
    Span,
    /// The end of the move itself, three times.
    Target,
}

impl Template {
    /// Every template, in the order of their weights.
    pub const ALL: [Self; 6] =
        [Self::Arc, Self::Reply, Self::Through, Self::Ray, Self::Span, Self::Target];

    /// The number of the pattern that asks for these cells.
    #[inline]
    pub fn pattern(self, [first, second, third]: [Cell; 3]) -> usize {
        (self as usize) << 6 | (first as usize) << 4 | (second as usize) << 2 | third as usize
    }
}

/// The number of patterns.
pub const PATTERNS: usize = Template::ALL.len() << 6;

/// The most directions from a site.
pub const MAX_DIRECTIONS: usize = 8;

/// A weight of this size makes a move `e` times as likely.
pub const UNIT: i32 = 16;

/// The steps of a board: for each site, its neighbour in each direction, clockwise.
#[derive(Clone, Copy, Debug)]
pub struct Steps<'a> {
    /// The directions from a site.
    pub directions: usize,
    /// The neighbours, or [`Steps::OFF`].
    pub neighbours: &'a [u8],
}

impl Steps<'_> {
    /// Stands for no site, so a board has at most this many.
    pub const OFF: u8 = u8::MAX;

    #[inline]
    fn step(&self, site: u8, direction: usize) -> u8 {
        let at = usize::from(site) * self.directions + direction;
        self.neighbours.get(at).copied().unwrap_or(Self::OFF)
    }

    /// Gives `visit` the number of each pattern that `action` matches, once for each direction.
    #[inline]
    pub fn matches(&self, view: &View<'_>, action: Move, mut visit: impl FnMut(usize)) {
        let Some(to) = action.to().and_then(|to| u8::try_from(to).ok()) else { return };
        visit(Template::Target.pattern([view.cell(to); 3]));
        let count = self.directions.min(MAX_DIRECTIONS);
        let mut ring = [Cell::Closed; MAX_DIRECTIONS];
        (0..count).for_each(|direction| ring[direction] = view.cell(self.step(to, direction)));
        for ahead in 0..count {
            let turned =
                |turn| if ahead + turn >= count { ahead + turn - count } else { ahead + turn };
            let (left, right, back) = (turned(count - 1), turned(1), turned(count / 2));
            let (first, arc) = (self.step(to, ahead), [ring[left], ring[ahead], ring[right]]);
            visit(Template::Arc.pattern(arc));
            if first == Self::OFF {
                continue;
            }
            if view.last_to == Some(first.into()) {
                visit(Template::Reply.pattern(arc));
            }
            let second = self.step(first, ahead);
            let (beyond, beside) = (view.cell(second), view.cell(self.step(first, right)));
            visit(Template::Through.pattern([ring[back], ring[ahead], beyond]));
            visit(Template::Ray.pattern([
                ring[ahead],
                beyond,
                view.cell(self.step(second, ahead)),
            ]));
            visit(Template::Span.pattern([ring[ahead], ring[right], beside]));
        }
    }

    /// Gives `visit` the moves that a playout chooses among: those to and beside the end of the
    /// last move, and so many `draws`. With each comes the number of moves that it stands for.
    #[inline]
    pub fn candidates(
        &self,
        offers: &mut PseudoLegalMoves<'_, '_>,
        draws: usize,
        random: &mut impl Rng,
        mut visit: impl FnMut(&Position<'_>, Move, usize),
    ) {
        let last = offers.position().last_to().and_then(|site| u8::try_from(site).ok());
        let around = |last| {
            (0..self.directions).map(move |direction| self.step(last, direction)).chain([last])
        };
        for site in last.into_iter().flat_map(around).filter(|&site| site != Self::OFF) {
            if let Some(action) = offers.ending_at(site.into()) {
                visit(&offers.position(), action, 1);
            }
        }
        let share = offers.left().div_ceil(draws);
        for _ in 0..draws {
            if let Some(action) = offers.draw(random.next_u32()) {
                visit(&offers.position(), action, share);
            }
        }
    }
}

/// A position as its mover sees it.
pub struct View<'a> {
    game: &'a Game<'a>,
    position: Position<'a>,
    mover: Seat,
    last_to: Option<usize>,
}

impl<'a> View<'a> {
    /// How the mover of `position` sees it.
    #[inline]
    pub fn new(game: &'a Game<'a>, position: Position<'a>) -> Self {
        Self { game, position, mover: position.mover(), last_to: position.last_to() }
    }

    #[inline]
    fn cell(&self, site: u8) -> Cell {
        match self.position.piece(site.into()).map(|piece| self.game.owner(piece)) {
            _ if site == Steps::OFF => Cell::Closed,
            None => Cell::Empty,
            Some(None) => Cell::Closed,
            Some(Some(owner)) if owner == self.mover => Cell::Friend,
            Some(Some(_)) => Cell::Enemy,
        }
    }
}

/// The patterns of a game, with their weights.
///
/// The part is the number of directions, the score of a usual move as a little-endian `i16`, an
/// `i8` for each pattern, and then the [`Steps`].
#[derive(Clone, Copy, Debug)]
pub struct Patterns<'a> {
    /// The board.
    pub steps: Steps<'a>,
    /// The weight of each pattern, as an `i8`.
    pub weights: &'a [u8; PATTERNS],
    usual: i16,
}

impl<'a> Patterns<'a> {
    /// The part's tag.
    pub const TAG: Tag = *b"PAT1";

    /// The patterns that came with `game`.
    pub fn of(game: &Game<'a>) -> Option<Self> {
        let [directions, low, high, rest @ ..] = part(game, Self::TAG)? else { return None };
        let (weights, neighbours) = rest.split_first_chunk()?;
        let steps = Steps { directions: usize::from(*directions).min(MAX_DIRECTIONS), neighbours };
        Some(Self { steps, weights, usual: i16::from_le_bytes([*low, *high]) })
    }

    /// How much more promising `action` is than the moves that self-play chose, in [`UNIT`]s.
    #[inline(never)]
    pub(crate) fn score(&self, view: &View<'_>, action: Move) -> i32 {
        let mut score = -i32::from(self.usual);
        self.steps.matches(view, action, |pattern| score += i32::from(self.weights[pattern] as i8));
        score
    }

    /// The work of scoring one move.
    #[inline]
    pub(crate) fn work(&self) -> usize {
        2 + 3 * self.steps.directions
    }
}
