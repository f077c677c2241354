//! What the screen shows, for whatever cannot look at it: a script, a test, a screen reader.

use core::ops::BitOr;

use bytemuck::{Pod, Zeroable};

/// What the application is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// It shows a shelf of games.
    Library,
    /// It waits for a row of a menu to be chosen.
    Menu,
    /// It shows a page of text.
    Page,
    /// It waits for a person to choose a site.
    Board,
    /// The computer thinks.
    Thinking,
    /// Pieces move, or dice roll.
    Moving,
}

impl Screen {
    /// Whether it goes on without a button being pressed.
    pub fn is_busy(self) -> bool {
        matches!(self, Self::Thinking | Self::Moving)
    }
}

/// What the screen shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Status<'a> {
    /// What the application is doing.
    pub screen: Screen,
    /// The heading of the shelf, menu or page.
    pub title: &'a str,
    /// The chosen row, the prompt, or the start of the page.
    pub text: &'a str,
    /// The chosen row, or the site under the cursor.
    pub cursor: Option<usize>,
    /// The words of the position on the board, if there is a board.
    pub position: &'a [u32],
    /// The marks on each site of the board.
    pub marks: &'a [Marks],
}

impl<'a> Status<'a> {
    pub(crate) fn new(screen: Screen, title: &'a str, text: &'a str) -> Self {
        Self { screen, title, text, cursor: None, position: &[], marks: &[] }
    }
}

/// A set of marks on a site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Marks(u8);

impl Marks {
    /// It can be chosen.
    pub const LEGAL: Self = Self(1);
    /// Its piece has been picked up.
    pub const HELD: Self = Self(1 << 1);
    /// A move of the latest turn started or ended here.
    pub const VISITED: Self = Self(1 << 2);
    /// The latest turn captured something here.
    pub const TAKEN: Self = Self(1 << 3);
    /// The latest turn changed it in another way.
    pub const CHANGED: Self = Self(1 << 4);
    /// An animation has reached it, so it shows the position after the move.
    pub(crate) const REACHED: Self = Self(1 << 5);
    /// An animation has yet to reach it.
    pub(crate) const AWAITED: Self = Self(1 << 6);
    /// It is the territory of the side whose piece is to come there.
    pub(crate) const LAND: Self = Self(1 << 7);

    /// Whether it has any of `marks`.
    pub const fn has(self, marks: Self) -> bool {
        self.0 & marks.0 != 0
    }

    pub(crate) fn add(&mut self, marks: Self) {
        self.0 |= marks.0;
    }

    pub(crate) fn remove(&mut self, marks: Self) {
        self.0 &= !marks.0;
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
