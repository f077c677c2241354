//! Sowing one seed a hole round a loop.

use core::hint::select_unpredictable;

use bytemuck::cast_slice_mut;

use super::{Machine, Step, Stop};
use crate::Capacity;
use crate::format::{END_OF_LIST, Layout};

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
        let Layout { counts, pieces, states, values, .. } = *self.layout();
        let Some(start) = self.site(start).filter(|_| counts != 0 && count > 0) else {
            return Ok(());
        };
        let (piece, held) = (self.piece_at(start), i32::from(self.count_at(start)));
        // Holes that become empty or occupied change in the sets a word at a time.
        let (mut word, mut changed) = (start / 32, 0);
        if count == held && states | values == 0 {
            self.halves_mut()[usize::from(counts) + start] = 0;
            self.bytes_mut()[usize::from(pieces) + start] = 0;
            changed = 1 << (start % 32);
        } else {
            self.set_count(start as i32, piece, held - count)?;
        }
        let mut left = count.min(i16::MAX.into());
        self.spend_checked(3 + left as usize * 2 / 3)?;
        let (track, sites) = (self.list_at(track), self.game.sites());
        let (mut place, skip) = (place as usize, skip as usize);
        while left > 0 {
            let (counts, pieces) = planes(self.position, [counts, pieces], sites)?;
            let mut next_word = word;
            while left > 0 {
                let mut next = after(track, place);
                if next == skip {
                    next = after(track, next);
                }
                let hole = *track.get(next).ok_or(Stop::IMPOSSIBLE)? as usize;
                let (held, there) =
                    (counts.get_mut(hole).ok_or(Stop::IMPOSSIBLE)?, &mut pieces[hole]);
                if hole / 32 != word {
                    next_word = hole / 32;
                    break;
                }
                (place, left) = (next, left - 1);
                // One test, since whether a hole is empty is hard to predict.
                if u32::from(*there ^ piece) * u32::from(*held) == 0 {
                    changed ^= u32::from(*held == 0) << (hole % 32);
                    *held = (*held as i16).checked_add(1).ok_or(Capacity::Attribute)? as u16;
                    *there = piece;
                }
            }
            self.position[usize::from(self.game.header.layout.sets) + word] ^= changed;
            self.exchange_pieces(word, core::mem::take(&mut changed), 0, piece);
            word = next_word;
        }
        Ok(())
    }
}

/// The place after `place` on a loop.
#[inline(always)]
fn after(track: &[i16], place: usize) -> usize {
    let next = place.wrapping_add(1);
    select_unpredictable(*track.get(next).unwrap_or(&END_OF_LIST) == END_OF_LIST, 0, next)
}

/// The count and the piece on each site. The counts come first in every layout.
#[inline(always)]
fn planes<'a>(
    position: &'a mut [u32],
    [counts, pieces]: [u16; 2],
    sites: usize,
) -> Step<(&'a mut [u16], &'a mut [u8])> {
    let split = |position: &'a mut [u32]| {
        let halves = cast_slice_mut::<u32, u16>(position).get_mut(counts.into()..)?;
        let (own, rest) = halves.split_at_mut_checked(sites)?;
        let gap = usize::from(pieces).checked_sub(2 * (usize::from(counts) + sites))?;
        Some((own, cast_slice_mut(rest).get_mut(gap..)?.get_mut(..sites)?))
    };
    split(position).ok_or(Stop::IMPOSSIBLE)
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
