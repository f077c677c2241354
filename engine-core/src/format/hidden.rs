//! The flags that say what is hidden of a piece from one seat.

/// All of it: its site looks empty.
pub const PIECE: u8 = 1;
/// Which piece it is.
pub const WHAT: u8 = 1 << 1;
/// Whose it is.
pub const WHO: u8 = 1 << 2;
/// Either of those, since a kind of piece tells its owner.
pub const KIND: u8 = WHAT | WHO;
/// How many there are.
pub const COUNT: u8 = 1 << 3;
/// Its state.
pub const STATE: u8 = 1 << 4;
/// Its value or its rotation.
pub const VALUE: u8 = 1 << 5;
/// How many flags there are.
pub const FLAGS: usize = 6;

/// What the next seat adds to an [`item`].
pub const SEAT_STEP: usize = 8;
/// What the next level adds.
pub const LEVEL_STEP: usize = SEAT_STEP * crate::MAX_PLAYERS;
/// What the next site adds.
pub const SITE_STEP: usize = LEVEL_STEP * 512;

/// The most kinds of piece in a game with secrets. The numbers above stand for their backs.
pub const MAX_KINDS: usize = u8::MAX as usize - crate::MAX_PLAYERS - 2;

/// Above the lowest level of a stack, each flag that is set is this item of a list. All count from 0.
pub const fn item(site: usize, level: usize, seat: usize, flag: usize) -> u32 {
    (site * SITE_STEP + level * LEVEL_STEP + seat * SEAT_STEP + flag) as u32
}
