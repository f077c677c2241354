//! The loops that whole families of games spend their time in: lines, neighbours and groups.

use bytemuck::cast_slice;

use super::bits::ones;
use super::frame::Set;
use super::sets::has;
use super::{Machine, Step, Stop};
use crate::format::{END_OF_LIST, NARROW_WORDS};

/// A table of neighbours: where it is among the image's sets, and the pairs for each site.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    pub start: u16,
    pub pairs: u8,
}

impl Neighbours {
    /// The indices of words, each with its neighbours of `site`.
    #[inline(always)]
    fn of(self, site: usize, sets: &[u32]) -> &[[u32; 2]] {
        let len = 2 * usize::from(self.pairs);
        let start = usize::from(self.start) + site * len;
        cast_slice(sets.get(start..start + len).unwrap_or_default())
    }
}

impl Machine<'_> {
    /// The most of `piece` in a row through a site, whose `lines` are each a list of halves.
    #[inline(never)]
    pub(super) fn longest_line(&mut self, lines: i16, piece: u8) -> Step<i32> {
        let (pieces, tables) = (self.layout().pieces.into(), self.game.tables);
        let pieces = &cast_slice::<u32, u8>(self.position)[pieces..][..self.game.sites()];
        let item = |list: i16, index| tables.get(usize::from(list as u16) + index).copied();
        let run = |half: i16| {
            let is_alike = |site: i16| pieces.get(site as usize) == Some(&piece);
            (0..).take_while(|&index| item(half, index).is_some_and(is_alike)).count()
        };
        let (mut longest, mut work) = (0, 0);
        for &line in self.list_at(lines).iter().take_while(|&&line| line != END_OF_LIST) {
            let halves =
                (0..2).map_while(|index| item(line, index).filter(|&half| half != END_OF_LIST));
            let length = 1 + halves.map(run).sum::<usize>();
            longest = longest.max(length);
            work += 1 + length;
            if work as i32 > self.fuel {
                break;
            }
        }
        self.spend_checked(work).map(|()| longest as i32)
    }

    /// Whether the sites of `piece` cover any of the narrow sets that follow their count at `sets`.
    #[inline(always)]
    pub(super) fn covers_any(&mut self, sets: u16, piece: u8) -> Step<bool> {
        let start = usize::from(self.layout().kinds) + usize::from(piece) * NARROW_WORDS;
        let (Some(&[low, high]), Some([count, sets @ ..])) =
            (self.position.get(start..start + NARROW_WORDS), self.game.sets.get(sets.into()..))
        else {
            return Err(Stop::IMPOSSIBLE);
        };
        let sets = sets.as_chunks().0.get(..*count as usize).ok_or(Stop::IMPOSSIBLE)?;
        self.spend_checked(1 + sets.len() / 3)?;
        Ok(sets.iter().any(|[first, second]| first & !low | second & !high == 0))
    }

    #[inline(always)]
    pub(super) fn add_neighbours(&mut self, set: Set, site: i32, neighbours: Neighbours) {
        let Some(site) = self.site(site) else { return };
        let pairs = neighbours.of(site, self.game.sets);
        for &[index, sites] in pairs {
            if let Some(word) = set.get(index as usize) {
                word.set(word.get() | sites);
            }
        }
        self.spend(1 + pairs.len() / 2);
    }

    /// Adds to `set` the first occupied site of each of `rays`.
    #[inline(never)]
    pub(super) fn add_sighted(&mut self, set: Set, rays: i16) -> Step {
        for &ray in self.list_at(rays).iter().take_while(|&&ray| ray != END_OF_LIST) {
            let (ray, occupied) = (self.list_at(ray), &self.position[self.layout().sets.into()..]);
            let stop = ray.iter().position(|&site| site < 0 || has(occupied, site as usize));
            let stop = stop.ok_or(Stop::IMPOSSIBLE)?;
            self.include(set, ray[stop].into(), true);
            self.spend_checked(2 + stop / 2)?;
        }
        Ok(())
    }

    /// Moves to `reached` the sites of `open` that chains join to it. `waiting` is scratch.
    #[inline(never)]
    pub(super) fn flood(
        &mut self,
        [reached, open, waiting]: [Set; 3],
        neighbours: Neighbours,
    ) -> Step {
        let len = reached.len().min(open.len()).min(waiting.len());
        let (reached, open, waiting) = (&reached[..len], &open[..len], &waiting[..len]);
        for ((waiting, open), reached) in waiting.iter().zip(open).zip(reached) {
            waiting.set(reached.get());
            open.set(open.get() & !reached.get());
        }
        self.spend(2 + len);
        let mut index = 0;
        while index < len {
            let (wave, first) = (waiting[index].take(), index * 32);
            reached[index].set(reached[index].get() | wave);
            index += 1;
            for bit in ones(wave) {
                for &[word, sites] in neighbours.of(first + bit, self.game.sets) {
                    let word = word as usize;
                    let Some(open) = open.get(word) else { break };
                    let found = open.get() & sites;
                    open.set(open.get() ^ found);
                    waiting[word].set(waiting[word].get() | found);
                    index = index.min(if found == 0 { len } else { word });
                }
                self.spend_checked(1 + usize::from(neighbours.pairs))?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn sum_counts(&mut self, set: Set) -> i32 {
        let (mut sum, mut sites) = (0, 0);
        for (index, word) in set.iter().enumerate() {
            for site in ones(word.get()).filter_map(|bit| self.site((index * 32 + bit) as i32)) {
                sum += i32::from(self.count_at(site));
                sites += 1;
            }
        }
        self.spend(1 + set.len() / 2 + sites / 2);
        sum
    }
}
