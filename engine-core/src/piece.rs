//! Pieces, and what lies on a site.

/// A kind of piece, such as the first player's pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

impl Piece {
    /// The kind of this number, counted from 1 in the order of the game's equipment.
    pub const fn new(number: usize) -> Option<Self> {
        if number >= 1 && number <= u8::MAX as usize { Some(Self(number as u8)) } else { None }
    }

    /// Its number, from 1.
    pub const fn number(self) -> usize {
        self.0 as usize
    }
}

/// Like pieces on a site, or one level of a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    /// Their kind. Seeds may have none, in a game that declares no piece for them.
    pub piece: Option<Piece>,
    /// How many there are; 1 in a stack.
    pub count: u16,
    /// Their state, such as the side that a disc shows.
    pub state: u8,
    /// The value that the rules gave them.
    pub value: i16,
}
