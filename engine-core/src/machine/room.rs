//! How full the machine is, and how much more it should have.

use super::Machine;
use crate::format::Header;
use crate::{Capacity, Room};

/// The plies that a search should be able to add to the history.
const HISTORY_HEADROOM: usize = 128;

impl Machine<'_> {
    pub(crate) fn high_water(&self) -> [usize; 4] {
        let saved = self.saved.high_water() / self.position.len();
        [self.moves.high_water(), self.actions.high_water(), saved, self.pool_len()]
    }

    pub(crate) fn running_short(&self) -> Option<Capacity> {
        if self.pool_len() + usize::from(self.game.pool.headroom) > self.pool().len() {
            return Some(if self.game.has_stacks() {
                Capacity::Stacks
            } else {
                Capacity::Remembered
            });
        }
        let is_short = self.history_len() + HISTORY_HEADROOM > self.history.len();
        (is_short && !self.history.is_empty()).then_some(Capacity::History)
    }

    /// Half as much again keeps the number of steps small, and takes little that is not needed.
    pub(crate) fn more_room(&self, capacity: Capacity) -> Option<Room> {
        let more = |held: usize, most: u16| (held + held / 2 + 4).min(most.into()) as u16;
        let (before, layout) = (self.game.room(), self.layout());
        let mut room = before;
        match capacity {
            Capacity::Moves => room.moves = more(self.moves.capacity(), u16::MAX),
            Capacity::Actions => room.actions = more(self.actions.capacity(), u16::MAX),
            Capacity::History => room.history = more(self.history.len(), u16::MAX),
            Capacity::LookAhead => {
                let positions = self.saved.capacity() / self.position.len();
                room.saved = more(positions, Header::MAX_SAVED.into()) as u8;
            }
            Capacity::Stacks | Capacity::Remembered if layout.ends_with_pool() => {
                room.pool = more(self.pool().len(), Room::max_pool(layout));
            }
            Capacity::Stacks | Capacity::Remembered | Capacity::Attribute => {}
        }
        Some(self.game.with_room(room).room()).filter(|&room| room != before)
    }
}
