//! What heuristics need to know of a game, as the host stores it in the image.
//!
//! The format is postcard, and a change takes a new [`VERSION`]. A table that is empty or short
//! reads as zeros.

use pocketlud_engine::{Concept, Game};
use pocketlud_tables::{Outlook, Term};
use serde::{Deserialize, Serialize};

/// The version of this format.
pub const VERSION: u8 = 3;

/// The [`HeuristicData::worth`] of a game's weakest piece.
pub const PAWN: u8 = 16;

/// The weights of a heuristic that counts material and score alone.
pub const PLAIN_WEIGHTS: [i16; Term::ALL.len()] = {
    let mut weights = [0; Term::ALL.len()];
    (weights[Term::Material as usize], weights[Term::Score as usize]) = (100, 100);
    weights
};

/// The facts behind the heuristic terms.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct HeuristicData<'a> {
    /// [`VERSION`].
    pub version: u8,
    /// The weight of each [`Term`], in percent, that the rules suggest.
    pub weights: [i16; Term::ALL.len()],
    /// [`Outlook::foresight`].
    pub foresight: u8,
    /// [`Outlook::upsets`].
    pub upsets: u16,
    /// [`Outlook::placings`].
    pub placings: u8,
    /// Whether the dice are all the same, and no rule tells them apart.
    pub dice_are_alike: bool,
    /// The worth of each piece, by number.
    pub worth: &'a [u8],
    /// For each piece, by number, 1 if `goals` applies to it.
    pub runners: &'a [u8],
    /// How near each site is to the centre, in hundredths of a pawn.
    pub centre: &'a [u8],
    /// The same for the sides.
    pub sides: &'a [u8],
    /// The same for the corners.
    pub corners: &'a [u8],
    /// For each seat and then each site, the same for the region that the seat must reach.
    pub goals: &'a [u8],
    /// For each seat and then each site, what a seed there is worth to the seat.
    pub homes: &'a [u8],
    /// For each seat and then each site, the steps left on the seat's track.
    pub steps_left: &'a [u8],
    /// The rows that count.
    #[serde(borrow)]
    pub lines: Lines<'a>,
    /// The [table of a puzzle](crate::solver::table). It follows the postcard, where a reader that lacks it does not look.
    #[serde(skip)]
    pub puzzle: &'a [u8],
}

/// The windows: every run of places that would be a row if one side held them all.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lines<'a> {
    /// The places in a window, at most [`Lines::LONGEST`].
    pub length: u8,
    /// The places on a site: 1, or the levels of a stack where rows run through levels.
    pub levels: u8,
    /// The number of windows, at most [`Lines::MAX_WINDOWS`].
    pub windows: u16,
    /// The spans for each place.
    pub spans_per_place: u8,
    /// For each place, the windows through it, as spans of consecutive numbers. A span is a
    /// little-endian `u16`: eight times the first number, plus how many there are.
    pub spans: &'a [u8],
}

impl Lines<'_> {
    /// The longest window.
    pub const LONGEST: usize = 7;
    /// The most windows.
    pub const MAX_WINDOWS: usize = 1 << 13;
}

impl<'a> HeuristicData<'a> {
    /// The heuristic data in a game's image. Without one, material and score are all that count.
    pub fn of(game: &Game<'a>) -> Self {
        let stored = postcard::take_from_bytes::<Self>(game.heuristic_data()).ok();
        let stored = stored.map(|(data, puzzle)| Self { puzzle, ..data });
        let stored = stored.filter(|data| data.version == VERSION);
        stored.unwrap_or(Self { weights: PLAIN_WEIGHTS, ..Self::default() })
    }

    /// What the selector asks beside a game's concepts.
    pub fn outlook(&self) -> Outlook {
        Outlook { foresight: self.foresight, upsets: self.upsets, placings: self.placings }
    }

    /// Whether `term` can tell any two positions of `game` apart.
    // Inlined, it has its caller's loop copied for each kind of game.
    #[inline(never)]
    pub fn measures(&self, term: Term, game: &Game<'_>) -> bool {
        let has_owners = game.pieces().any(|piece| game.owner(piece).is_some());
        // With dice, a seat has no moves until it has rolled.
        let has_moves = !game.has_chance();
        match term {
            Term::Material => has_owners,
            Term::UnthreatenedMaterial | Term::Siege => has_owners && has_moves,
            Term::Mobility | Term::Influence => has_moves,
            Term::LineCompletion => self.lines.windows > 0,
            Term::Score => game.concepts().contains(Concept::Scores),
            Term::OwnRegions => !self.homes.is_empty(),
            Term::CentreProximity => !self.centre.is_empty(),
            Term::SideProximity => !self.sides.is_empty(),
            Term::CornerProximity => !self.corners.is_empty(),
            Term::RegionProximity => !self.goals.is_empty(),
            Term::TrackProgress => !self.steps_left.is_empty(),
        }
    }
}
