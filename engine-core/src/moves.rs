//! Moves.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

/// A move: the move rule that generated it, and what was bound there.
///
/// It has a meaning only in the position whose [`moves`](crate::Engine::moves) listed it.
///
/// ```
/// use pocketlud_engine::MoveKind;
///
/// # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
/// # let mut memory = [0; 1024];
/// # let mut engine = pocketlud_engine::Engine::new(pocketlud_engine::Game::open(image)?, &mut memory)?;
/// engine.turn()?;
/// let action = engine.moves()[0];
/// assert_eq!((engine.game().kind(action), action.to()), (MoveKind::Place, Some(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Move {
    pub(crate) rule: u16,
    pub(crate) from: i16,
    pub(crate) to: i16,
    pub(crate) bound: [i16; 3],
}

impl Move {
    /// The site where it starts. A move on one site starts and ends there.
    pub fn from(self) -> Option<usize> {
        usize::try_from(self.from).ok()
    }

    /// The site where it ends.
    pub fn to(self) -> Option<usize> {
        usize::try_from(self.to).ok()
    }
}

/// What a move asks of the player who enters it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, CheckedBitPattern, NoUninit)]
#[repr(u8)]
#[non_exhaustive]
pub enum MoveKind {
    /// Doing nothing, by choice or for want of a move.
    Pass,
    /// Putting a piece on a site.
    Place,
    /// Taking a piece from one site to another.
    Travel,
    /// Taking a piece off a site.
    Remove,
    /// Naming one site or two, such as the pit to sow from.
    Select,
    /// Turning a piece into another.
    Promote,
    /// Trading seats.
    Swap,
    /// Any other choice, such as a vote. [`Game::label`](crate::Game::label) names it.
    Choice,
    /// Scoring a game of a match that has ended, and starting the next. It is the only move then.
    NextGame,
}
