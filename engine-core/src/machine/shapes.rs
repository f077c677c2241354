//! The loops that whole families of games spend their time in: lines, groups and sowing.

use super::{Machine, Step, Stop};
use crate::format::{END_OF_LIST, SetSlot};

impl Machine<'_> {
    /// The most of `piece` in a row through a site, whose `lines` are each a list of halves.
    #[inline]
    pub(super) fn longest_line(&mut self, lines: i16, piece: u8) -> Step<i32> {
        let (mut longest, is_listed) = (0, |item: &&i16| **item != END_OF_LIST);
        for &halves in self.list_at(lines).iter().take_while(is_listed) {
            let pieces = &self.bytes()[self.layout().pieces.into()..][..self.game.sites()];
            let is_alike = |site: &&i16| pieces.get(**site as usize) == Some(&piece);
            let halves = self.list_at(halves).iter().take(2).take_while(is_listed);
            let run = |&half: &i16| self.list_at(half).iter().take_while(is_alike).count();
            let length = 1 + halves.map(run).sum::<usize>();
            longest = longest.max(length);
            self.spend_checked(2 + length)?;
        }
        Ok(longest as i32)
    }

    /// Moves to the first set the sites of the second that chains join to it. The third is scratch.
    pub(super) fn flood(&mut self, sets: [SetSlot; 3], neighbours: usize) -> Step {
        let ranges = sets.map(|set| self.set_start(set)..self.set_start(set) + self.set_words);
        let [reached, open, waiting] =
            self.sets.get_disjoint_mut(ranges).or(Err(Stop::IMPOSSIBLE))?;
        for ((waiting, open), reached) in waiting.iter_mut().zip(&mut *open).zip(&*reached) {
            (*waiting, *open) = (*reached, *open & !reached);
        }
        let (tables, mut work) = (self.game.tables, self.set_words);
        while let Some(index) = waiting.iter().position(|&word| word != 0) {
            let bit = waiting[index].trailing_zeros() as usize;
            waiting[index] ^= 1 << bit;
            reached[index] |= 1 << bit;
            let list =
                tables.get(neighbours + index * 32 + bit).map(|&list| usize::from(list as u16));
            for &site in list.and_then(|list| tables.get(list..)).unwrap_or_default() {
                let (index, bit) = (site as usize / 32, 1 << (site & 31));
                let Some(word) = open.get_mut(index) else { break };
                waiting[index] |= *word & bit;
                *word &= !bit;
                work += 1;
            }
        }
        self.spend_checked(work)
    }

    /// Where on a looped `track` the last of `count` seeds falls, from `place` and leaving `skip`
    /// out. Unless `start` is negative, the seeds are carried there from it one by one.
    #[inline]
    pub(super) fn sow(&mut self, track: i16, [start, count, place, skip]: [i32; 4]) -> Step<i32> {
        let (track, mut place) = (self.list_at(track), place as usize);
        let start = self.site(start).filter(|_| self.layout().counts != 0);
        let piece = start.map_or(0, |start| self.piece_at(start));
        if let Some(start) = start.filter(|_| count > 0) {
            self.set_count(start as i32, piece, i32::from(self.count_at(start)) - count)?;
        }
        let mut left = count;
        while left > 0 {
            place = place.wrapping_add(1);
            if track.get(place).is_none_or(|&hole| hole == END_OF_LIST) {
                place = 0;
            }
            let hole = i32::from(*track.get(place).ok_or(Stop::IMPOSSIBLE)?);
            if hole != skip {
                left -= 1;
                if let Some(hole) = self.site(hole).filter(|_| start.is_some()) {
                    self.drop_seed(hole, piece)?;
                }
            }
            self.spend_checked(1)?;
        }
        Ok(place as i32)
    }

    #[inline]
    fn drop_seed(&mut self, hole: usize, piece: u8) -> Step {
        let held = self.count_at(hole);
        if (1..i16::MAX as u16).contains(&held) && self.piece_at(hole) == piece {
            let counts = usize::from(self.layout().counts);
            self.halves_mut()[counts + hole] = held + 1;
        } else if held == 0 || self.piece_at(hole) == piece {
            self.heap(hole, piece, 1)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn keep_pieces(&mut self, set: SetSlot, table: usize, len: usize) -> Step {
        self.for_members(set, |machine, site| {
            let piece = machine.site(site as i32).map_or(0, |site| machine.piece_at(site));
            let is_kept = machine.table_entry(table + usize::from(piece).min(len)) != 0;
            machine.include(set, site as i32, is_kept);
            machine.spend(1);
            Ok(())
        })
    }

    #[inline]
    pub(super) fn sum_counts(&mut self, set: SetSlot) -> Step<i32> {
        let mut sum = 0;
        self.for_members(set, |machine, site| {
            sum += machine.site(site as i32).map_or(0, |site| i32::from(machine.count_at(site)));
            machine.spend(1);
            Ok(())
        })?;
        Ok(sum)
    }
}
