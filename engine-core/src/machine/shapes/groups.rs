//! Neighbours, and the groups that chains of them make.

use crate::machine::bits::{next_word, ones, third};
use crate::machine::frame::Set;
use crate::machine::{Machine, Step};

/// A table of neighbours: where it is among the image's sets, and the pairs for each site.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours {
    pub start: u16,
    pub pairs: u8,
}

impl Neighbours {
    /// The indices of words, each with its neighbours of `site`.
    #[inline(always)]
    fn of(self, site: usize, sets: &[u32]) -> &[[u32; 2]] {
        let len = 2 * usize::from(self.pairs);
        let start = usize::from(self.start) + site * len;
        sets.get(start..start + len).unwrap_or_default().as_chunks().0
    }

    #[inline(always)]
    fn add(self, set: Set, site: usize, sets: &[u32]) {
        for &[index, sites] in self.of(site, sets) {
            if let Some(word) = set.get(index as usize) {
                word.set(word.get() | sites);
            }
            next_word();
        }
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(crate) fn add_neighbours(&mut self, set: Set, site: i32, neighbours: Neighbours) {
        if let Some(site) = self.site(site) {
            neighbours.add(set, site, self.game.sets);
            self.spend(1 + third(neighbours.pairs.into()));
        }
    }

    /// Adds to `set` the neighbours of each site of `of`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn add_around(&mut self, set: Set, of: Set, neighbours: Neighbours) -> Step {
        for (index, word) in of.iter().enumerate() {
            for bit in ones(word.get()) {
                neighbours.add(set, index * 32 + bit, self.game.sets);
                self.spend_checked(1 + third(neighbours.pairs.into()))?;
            }
        }
        self.spend_checked(1 + third(of.len()))
    }

    /// Keeps the sites of `set` that have from `least` to `most` neighbours in `among`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn keep_near(
        &mut self,
        [set, among]: [Set; 2],
        [least, most]: [u8; 2],
        neighbours: Neighbours,
    ) -> Step {
        for (index, word) in set.iter().enumerate() {
            let mut kept = 0;
            for bit in ones(word.get()) {
                let mut count = 0;
                for &[word, sites] in neighbours.of(index * 32 + bit, self.game.sets) {
                    count +=
                        among.get(word as usize).map_or(0, |word| word.get() & sites).count_ones();
                    next_word();
                }
                kept |= u32::from((least.into()..=most.into()).contains(&count)) << bit;
                self.spend_checked(1 + usize::from(neighbours.pairs) / 2)?;
            }
            word.set(kept);
        }
        self.spend_checked(1 + third(set.len()))
    }

    /// Moves to `reached` the sites of `open` that chains join to it. `waiting` is scratch.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn flood(
        &mut self,
        [reached, open, waiting]: [Set; 3],
        neighbours: Neighbours,
    ) -> Step {
        let len = reached.len().min(open.len()).min(waiting.len());
        let (reached, open, waiting) = (&reached[..len], &open[..len], &waiting[..len]);
        for ((waiting, open), reached) in waiting.iter().zip(open).zip(reached) {
            waiting.set(reached.get());
            open.set(open.get() & !reached.get());
            next_word();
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
                self.spend_checked(1 + 3 * usize::from(neighbours.pairs) / 4)?;
            }
        }
        Ok(())
    }

    /// Whether the chains from `seed` through `within` come next to `goal`. Most groups have a
    /// liberty close by, so this stops long before a flood would.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn reaches(
        &mut self,
        seed: i32,
        [within, goal, open, waiting]: [Set; 4],
        neighbours: Neighbours,
    ) -> Step<bool> {
        let Some(mut site) = self.site(seed) else { return Ok(false) };
        let is_goal = |&[word, sites]: &[u32; 2]| {
            goal.get(word as usize).is_some_and(|word| word.get() & sites != 0)
        };
        self.spend(2);
        if neighbours.of(site, self.game.sets).iter().any(is_goal) {
            return Ok(true);
        }
        let len = within.len().min(goal.len()).min(open.len()).min(waiting.len());
        let (goal, open, waiting) = (&goal[..len], &open[..len], &waiting[..len]);
        for ((open, waiting), within) in open.iter().zip(waiting).zip(within) {
            open.set(within.get());
            waiting.set(0);
            next_word();
        }
        self.spend(len / 2);
        loop {
            self.spend_checked(1 + usize::from(neighbours.pairs) / 2 + len / 8)?;
            for &[word, sites] in neighbours.of(site, self.game.sets) {
                let word = word as usize;
                let Some(open) = open.get(word) else { break };
                if goal[word].get() & sites != 0 {
                    return Ok(true);
                }
                waiting[word].set(waiting[word].get() | open.get() & sites);
                open.set(open.get() & !sites);
            }
            let Some(index) = waiting.iter().position(|word| word.get() != 0) else {
                return Ok(false);
            };
            let wave = waiting[index].get();
            waiting[index].set(wave & (wave - 1));
            site = index * 32 + wave.trailing_zeros() as usize;
        }
    }
}
