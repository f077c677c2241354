//! The guide: what the handheld teaches of a game, as the host derived it from the description.
//!
//! It follows the [`About`](crate::pack::About) of a pack's entry, in postcard. A change takes a new
//! [`VERSION`], and a game with no guide that can be read still plays.

mod picture;
mod tally;

use serde::{Deserialize, Serialize};

use crate::List;
pub use picture::Picture;
pub use tally::{Measure, Tally};

/// The version of the format.
pub const VERSION: u8 = 1;

/// What the screens say of one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Guide<'a> {
    /// Always [`VERSION`].
    pub version: u8,
    /// The board, for a list of games.
    #[serde(borrow)]
    pub picture: Picture<'a>,
    /// How to win, with a line for each side if that differs.
    pub goal: &'a str,
    /// What the numbers above the board mean.
    pub legend: &'a str,
    /// Those numbers, by seat.
    pub tallies: List<'a, Tally<'a>>,
    /// The kinds of piece that turn up in play.
    pub cast: List<'a, Role>,
    /// How pieces move and capture, and where they go.
    pub diagrams: List<'a, Diagram<'a>>,
    /// The coordinates of each site of the board, parted by spaces.
    pub coordinates: &'a str,
    /// Whether the margin shows which pieces were captured.
    pub shows_captives: bool,
    /// What a throw is worth, by the sum of its faces. Empty if that is the sum itself.
    pub throws: &'a [u8],
    /// Whether a double is played four times.
    pub doubles_twice: bool,
    /// The pairs of sites that touch, if empty sites count for the side that surrounds them.
    pub borders: List<'a, [u16; 2]>,
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Role {
    /// Its number.
    pub piece: u8,
    /// How many there are at the start.
    pub start: u16,
    /// Whether the game turns on its fate.
    pub is_royal: bool,
}

/// A position that shows one rule.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Diagram<'a> {
    /// What it is about.
    pub title: &'a str,
    /// What to see in it.
    pub caption: &'a str,
    /// The number of the seat to move.
    pub seat: u8,
    /// All that is on the board and in the hands, from the bottom up.
    pub pieces: List<'a, Standing>,
    /// The site of the piece that moves.
    pub from: Option<u16>,
    /// The sites that it reaches, or that are meant.
    pub targets: List<'a, u16>,
    /// The sites that lose a piece.
    pub taken: List<'a, u16>,
}

/// Something on a site of a [`Diagram`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "but for the site, the fields are those of the engine's `Placed`")]
pub struct Standing {
    pub site: u16,
    pub piece: u8,
    pub count: u16,
    pub state: u8,
    pub value: i16,
}

impl<'a> Guide<'a> {
    /// Reads a guide of this version.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok().filter(|guide: &Self| guide.version == VERSION)
    }

    /// The coordinates of `site`, if it has any.
    pub fn coordinates_of(&self, site: usize) -> &'a str {
        self.coordinates.split(' ').nth(site).unwrap_or_default()
    }
}
