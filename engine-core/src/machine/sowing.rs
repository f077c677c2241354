//! Sowing one seed a hole round a loop.

use super::{Machine, Step, Stop};
use crate::Capacity;
use crate::format::END_OF_LIST;

/// The place on a loop of `len` holes where the last of `count` seeds falls, when they are sown
/// after `place` and leave the place `skip` out, unless that is negative.
#[inline]
pub(super) fn sowing_end([len, count, place, skip]: [i32; 4]) -> i32 {
    let holes = len.wrapping_sub((skip >= 0).into());
    if count <= 0 || holes <= 0 {
        return place;
    }
    // Few sowings go right round, and a division is slow.
    let steps = if count > holes { (count - 1) % holes + 1 } else { count };
    let wrap = |place: i32| if place >= len { place.wrapping_sub(len) } else { place };
    let before_skip = wrap(skip.wrapping_sub(place).wrapping_sub(1).wrapping_add(len));
    wrap(place.wrapping_add(steps).wrapping_add((skip >= 0 && steps > before_skip).into()))
}

impl Machine<'_> {
    /// Carries `count` seeds from `start` to the holes of `track` after `place`, but for `skip`.
    #[inline(never)]
    pub(super) fn sow(&mut self, track: i16, [start, count, place, skip]: [i32; 4]) -> Step {
        let (track, layout) = (self.list_at(track), *self.layout());
        let Some(start) = self.site(start).filter(|_| layout.counts != 0 && count > 0) else {
            return Ok(());
        };
        let piece = self.piece_at(start);
        self.set_count(start as i32, piece, i32::from(self.count_at(start)) - count)?;
        self.spend_checked(1 + count.min(i16::MAX.into()) as usize)?;
        // The holes that were empty join the sets a word at a time.
        let (mut word, mut filled) = (0, 0);
        let mut place = place as usize;
        for _ in 0..count.min(i16::MAX.into()) {
            let after = |place: usize| match track.get(place.wrapping_add(1)) {
                None | Some(&END_OF_LIST) => 0,
                Some(_) => place.wrapping_add(1),
            };
            place = after(place);
            if place == skip as usize {
                place = after(place);
            }
            let hole = track.get(place).and_then(|&hole| self.site(hole.into()));
            let hole = hole.ok_or(Stop::IMPOSSIBLE)?;
            let held = self.halves()[usize::from(layout.counts) + hole];
            if (held != 0) & (self.piece_at(hole) != piece) {
                continue;
            } else if held >= i16::MAX as u16 {
                return Err(Capacity::Attribute.into());
            } else if hole / 32 != word {
                self.mark_filled(word, core::mem::take(&mut filled), piece);
                word = hole / 32;
            }
            self.halves_mut()[usize::from(layout.counts) + hole] = held + 1;
            self.bytes_mut()[usize::from(layout.pieces) + hole] = piece;
            filled |= u32::from(held == 0) << (hole % 32);
        }
        self.mark_filled(word, filled, piece);
        Ok(())
    }

    #[inline]
    fn mark_filled(&mut self, word: usize, holes: u32, piece: u8) {
        self.position[usize::from(self.game.header.layout.sets) + word] |= holes;
        self.exchange_pieces(word, holes, 0, piece);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_is_where_counting_holes_leads() {
        for (place, skip) in (0..5).flat_map(|place| (-1..5).map(move |skip| (place, skip))) {
            let holes = (place + 1..).map(|place| place % 5).filter(|&hole| hole != skip);
            assert!(holes.take(14).eq((1..15).map(|count| sowing_end([5, count, place, skip]))));
        }
    }
}
