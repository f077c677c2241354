//! Local patterns of pieces around the end of a move, which say how promising it is.

use pocketlud_engine::{Game, Move, MoveKind, PseudoLegalMoves};
use rand_core::Rng;

use super::chains::{TACTICS, Tactic};
pub use super::view::{Cell, View};
use super::{Tag, part};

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
    /// Whether each [`Tactic`] is a pattern too, whose number follows the others'.
    pub has_tactics: bool,
}

impl Steps<'_> {
    /// Stands for no site, so a board has at most this many.
    pub const OFF: u8 = u8::MAX;

    #[inline]
    pub(super) fn step(&self, site: u8, direction: usize) -> u8 {
        let at = usize::from(site) * self.directions + direction;
        self.neighbours.get(at).copied().unwrap_or(Self::OFF)
    }

    #[inline(always)]
    pub(super) fn around(&self, site: u8) -> impl Iterator<Item = u8> {
        let start = usize::from(site) * self.directions;
        self.neighbours.get(start..start + self.directions).unwrap_or_default().iter().copied()
    }

    /// Gives `visit` the number of each pattern that `action` matches, once for each direction.
    #[inline]
    pub fn matches(&self, view: &View<'_>, action: Move, mut visit: impl FnMut(usize)) {
        let mut note = |tactic: Tactic| {
            view.is_idle.set(view.is_idle.get() || tactic.is_idle());
            visit(PATTERNS + tactic.number());
        };
        if self.has_tactics && view.game.kind(action) == MoveKind::Pass {
            return note(Tactic::Pass);
        }
        let Some(to) = action.to().and_then(|to| u8::try_from(to).ok()) else { return };
        let count = self.directions.min(MAX_DIRECTIONS);
        let mut ring = [Cell::Closed; MAX_DIRECTIONS];
        (0..count).for_each(|direction| ring[direction] = view.cell(self.step(to, direction)));
        view.charge(6 + 7 * count);
        if self.has_tactics {
            self.tactics(view, (to, &ring[..count]), &mut note);
        }
        visit(Template::Target.pattern([view.cell(to); 3]));
        for ahead in 0..count {
            let turned =
                |turn| if ahead + turn >= count { ahead + turn - count } else { ahead + turn };
            let (left, right, back) = (turned(count - 1), turned(1), turned(count / 2));
            let (first, arc) = (self.step(to, ahead), [ring[left], ring[ahead], ring[right]]);
            visit(Template::Arc.pattern(arc));
            if first == Self::OFF {
                continue;
            }
            if view.is_last(first) {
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

    /// Gives `score` the moves that a playout chooses among: replies to the last move, and so many
    /// `draws`, of which an [idle](Tactic::is_idle) one does not count. With each comes the number
    /// of moves that it stands for. Gives the work.
    #[inline]
    pub fn candidates(
        &self,
        (game, offers): (&Game<'_>, &mut PseudoLegalMoves<'_, '_>),
        draws: usize,
        random: &mut impl Rng,
        mut score: impl FnMut(&View<'_>, Move, usize),
    ) -> usize {
        let (replies, mut work) = self.replies(&View::new(game, offers.position()));
        let mut offer = |offers: &PseudoLegalMoves<'_, '_>, action, share| {
            let view = View::new(game, offers.position());
            score(&view, action, share);
            work += view.work();
            view.is_idle.get()
        };
        for site in replies {
            if let Some(action) = offers.ending_at(site.into()) {
                offer(offers, action, 1);
            }
        }
        let (share, mut drawn) = (offers.left().div_ceil(draws), 0);
        while drawn < draws
            && let Some(action) = offers.draw(random.next_u32())
        {
            drawn += usize::from(!offer(offers, action, share));
        }
        work
    }

    /// The sites of replies to the last move, and the work of finding them.
    #[inline]
    fn replies(&self, view: &View<'_>) -> (heapless::Vec<u8, { 2 * MAX_DIRECTIONS }>, usize) {
        let mut sites = heapless::Vec::new();
        let last = view.last_to;
        let mut add = |site| {
            let is_free = || view.cell(site) == Cell::Empty && !sites.contains(&site);
            if site != Self::OFF && (!self.has_tactics || is_free()) {
                // One that finds no room can still be drawn.
                let _ = sites.push(site);
            }
        };
        self.around(last).chain([last]).for_each(&mut add);
        if self.has_tactics {
            self.pressing_sites(view, last, &mut add);
        }
        (sites, view.work())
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
    /// The same for each tactic, if the steps have them.
    pub tactics: &'a [u8; TACTICS],
    usual: i16,
}

impl<'a> Patterns<'a> {
    /// The part's tag.
    pub const TAG: Tag = *b"PAT1";

    /// The tag of a further part, which is an `i8` for each [`Tactic`].
    pub const TACTICS_TAG: Tag = *b"TAC1";

    /// The patterns that came with `game`.
    pub fn of(game: &Game<'a>) -> Option<Self> {
        let [directions, low, high, rest @ ..] = part(game, Self::TAG)? else { return None };
        let (weights, neighbours) = rest.split_first_chunk()?;
        let tactics = part(game, Self::TACTICS_TAG).and_then(<[u8]>::first_chunk);
        let directions = usize::from(*directions).min(MAX_DIRECTIONS);
        let steps = Steps { directions, neighbours, has_tactics: tactics.is_some() };
        let usual = i16::from_le_bytes([*low, *high]);
        Some(Self { steps, weights, tactics: tactics.unwrap_or(&[0; _]), usual })
    }

    /// How much more promising `action` is than the moves that self-play chose, in [`UNIT`]s.
    #[inline(never)]
    pub(crate) fn score(&self, view: &View<'_>, action: Move) -> i32 {
        let mut score = -i32::from(self.usual);
        self.steps.matches(view, action, |number| {
            let weight = self.weights.get(number).or_else(|| self.tactics.get(number - PATTERNS));
            score += weight.map_or(0, |&weight| i32::from(weight as i8));
        });
        score
    }
}
