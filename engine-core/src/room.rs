//! Room beyond what an image asks for.

use crate::Game;
use crate::format::{Header, Layout};

/// The capacities that a game is played with.
///
/// An image asks for what the compiler's random games needed, with a margin, and careful play can
/// need more. The default adds nothing to what the image asks for.
///
/// ```
/// use pocketlud_engine::{Capacity, Engine, Error};
///
/// /// After `Error::Full(capacity)`, gives an engine that stands where `full` does, with more room.
/// fn grow<'a>(
///     full: &Engine<'a>,
///     capacity: Capacity,
///     memory: &'a mut [u32],
/// ) -> Result<Engine<'a>, Error> {
///     let room = full.more_room(capacity).ok_or(Error::Full(capacity))?;
///     let mut engine = Engine::new(full.game().with_room(room), memory)?;
///     engine.resume(full.position().words(), full.history())?;
///     Ok(engine)
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub(crate) pool: u16,
    pub(crate) saved: u8,
    pub(crate) moves: u16,
    pub(crate) actions: u16,
    pub(crate) history: u16,
}

impl Room {
    pub(crate) fn of(Header { layout, needs, .. }: &Header) -> Self {
        let (saved, moves, actions) = (needs.saved, needs.moves, needs.actions);
        Self { pool: layout.pool_capacity, saved, moves, actions, history: needs.history }
    }

    /// The height of a stack is an `i16`, and the size of a position a `u16`.
    pub(crate) fn max_pool(layout: &Layout) -> u16 {
        (u16::MAX - layout.pool).min(i16::MAX as u16)
    }

    /// Raises each capacity that is less than this room's.
    pub(crate) fn widen(self, Header { layout, needs, .. }: &mut Header) {
        if layout.ends_with_pool() {
            layout.pool_capacity = self.pool.min(Self::max_pool(layout)).max(layout.pool_capacity);
            layout.words = layout.pool + layout.pool_capacity;
        }
        needs.saved = needs.saved.max(self.saved);
        needs.moves = needs.moves.max(self.moves);
        needs.actions = needs.actions.max(self.actions);
        needs.history = needs.history.max(self.history);
    }
}

impl Game<'_> {
    /// Enough words for a copy of its image.
    #[doc(hidden)]
    pub fn image_words(&self) -> usize {
        // Numbers take at most twice their size in postcard.
        let sections = self.header.sections.iter().map(|&bytes| bytes.div_ceil(4) as usize);
        sections.sum::<usize>() + size_of::<Header>() / 2
    }
}
