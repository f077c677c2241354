//! The values that each site may still have, and what one constraint says of them.

use super::table::{Constraints, Half, number};

/// Marks an entry of the trail as a guess.
const GUESS: u32 = 1 << 31;

pub(super) struct Domains<'a> {
    pub table: Constraints<'a>,
    /// For each site, a bit for each value.
    pub values: &'a mut [u32],
    /// A bit for each list of the table, set if that constraint is to be looked at.
    pub pending: &'a mut [u32],
    /// Each site that has lost values, with those that it had.
    pub trail: &'a mut [[u32; 2]],
    pub trail_len: &'a mut usize,
    /// A word for each site, for a flood.
    pub scratch: &'a mut [u32],
}

pub(super) fn is_single(values: u32) -> bool {
    values & values.wrapping_sub(1) == 0
}

/// The values from `least` to `most`, which may lie far outside a word.
#[inline(never)]
fn between(least: i32, most: i32) -> u32 {
    let from = |value: i32| u32::MAX.checked_shl(value.max(0) as u32).unwrap_or(0);
    from(least) & !from(most + 1)
}

#[inline(never)]
fn ends(values: u32) -> (i32, i32) {
    (values.trailing_zeros() as i32, 31 - values.leading_zeros() as i32)
}

impl Domains<'_> {
    fn at(&self, site: &Half) -> u32 {
        self.values.get(number(site)).copied().unwrap_or(1)
    }

    /// Leaves `site` only the `kept` of its values, unless that would be none.
    #[inline(never)]
    pub fn narrow(&mut self, site: usize, kept: u32) -> Option<()> {
        let values = self.values.get_mut(site).filter(|values| **values & kept != 0)?;
        if *values & !kept != 0 {
            *self.trail.get_mut(*self.trail_len)? = [site as u32, *values];
            *self.trail_len += 1;
            *values &= kept;
            self.wake(site);
        }
        Some(())
    }

    #[inline(never)]
    pub fn wake(&mut self, site: usize) {
        for list in self.table.list(site).iter().map(number) {
            if let Some(word) = self.pending.get_mut(list / 32) {
                *word |= 1 << (list % 32);
            }
        }
    }

    /// Gives `site`, which has several values, just this one for now.
    pub fn guess(&mut self, site: usize, value: u32) {
        let entry = *self.trail_len;
        self.narrow(site, value);
        if let Some([site, _]) = self.trail.get_mut(entry) {
            *site |= GUESS;
        }
    }

    /// Undoes the latest guess, and gives its site and its value. Without one, it undoes everything.
    #[inline(never)]
    pub fn retract(&mut self) -> Option<(usize, u32)> {
        self.pending.fill(0);
        loop {
            *self.trail_len = self.trail_len.checked_sub(1)?;
            let [entry, values] = *self.trail.get(*self.trail_len)?;
            let site = (entry & !GUESS) as usize;
            let guessed = core::mem::replace(self.values.get_mut(site)?, values);
            if entry & GUESS != 0 {
                return Some((site, guessed));
            }
        }
    }

    /// Takes out the values that a constraint rules out, unless it cannot hold.
    pub fn apply(&mut self, head: [usize; 4], sites: &[Half], effort: &mut usize) -> Option<()> {
        let [kind, first, second, third] = head;
        match (kind, sites) {
            (Constraints::DIFFERENT, _) => {
                let sets = self.table.list(first);
                *effort += sets.len() / 2;
                self.differ(sites, sets.as_chunks().0)
            }
            (Constraints::RISING, [low, high]) => {
                let (least, most) = (ends(self.at(low)).0, ends(self.at(high)).1);
                self.narrow(number(low), between(0, most - first as i32))?;
                self.narrow(number(high), between(least + first as i32, 31))
            }
            (Constraints::UNLIKE, _) => {
                let mut pairs = sites.iter().zip(&sites[sites.len() / 2..]);
                pairs.any(|(one, other)| !is_single(self.at(one) | self.at(other))).then_some(())
            }
            (Constraints::CONNECTED, _) => {
                *effort += sites.len();
                self.connect(first)
            }
            _ => {
                let counted = kind.checked_sub(Constraints::COUNT).map(|value| 1 << (value % 32));
                self.add_up(sites, counted, [first as i32, second as i32, third as i32])
            }
        }
    }

    fn differ(&mut self, sites: &[Half], sets: &[[Half; 2]]) -> Option<()> {
        let (mut taken, mut once, mut twice) = (0, 0, 0);
        for values in sites.iter().map(|site| self.at(site)) {
            if is_single(values) {
                (taken & values == 0).then_some(())?;
                taken |= values;
            }
            (twice, once) = (twice | once & values, once | values);
        }
        let (mut allowed, mut needed) = if sets.is_empty() { (u32::MAX, 0) } else { (0, u32::MAX) };
        for set in sets.iter().map(|[low, high]| (number(low) | number(high) << 16) as u32) {
            if taken & !set | set & !once == 0 && sites.iter().all(|site| self.at(site) & set != 0)
            {
                (allowed, needed) = (allowed | set, needed & set);
            }
        }
        sites.iter().try_for_each(|site| {
            let values = self.at(site);
            let kept = match values & needed & !twice {
                _ if is_single(values) => values,
                0 => !taken,
                lone if is_single(lone) => lone,
                _ => 0,
            };
            self.narrow(number(site), kept & allowed)
        })
    }

    /// With a `counted` value, a site adds 1 if it has that and otherwise 0.
    fn add_up(
        &mut self,
        sites: &[Half],
        counted: Option<u32>,
        [least, most, gap]: [i32; 3],
    ) -> Option<()> {
        let share = |values: u32| match counted {
            Some(value) => ((values == value).into(), (values & value != 0).into()),
            None => ends(values),
        };
        let (mut lowest, mut highest) = (0, 0);
        for (low, high) in sites.iter().map(|site| share(self.at(site))) {
            (lowest, highest) = (lowest + low, highest + high);
        }
        sites.iter().try_for_each(|site| {
            let (low, high) = share(self.at(site));
            let (others_least, others_most) = (lowest - low, highest - high);
            let mut kept = between(least - others_most, most - others_least);
            if others_least == others_most {
                kept &= !between(gap - others_most, gap - others_most);
            }
            if let Some(value) = counted {
                kept = (kept & 1).wrapping_neg() & !value | (kept >> 1 & 1).wrapping_neg() & value;
            }
            self.narrow(number(site), kept)
        })
    }

    /// What no chain could join to a site that is not 0 must be 0.
    fn connect(&mut self, neighbours: usize) -> Option<()> {
        const UNSEEN: u32 = u32::MAX;
        let Some(mut site) = self.values.iter().position(|values| values & 1 == 0) else {
            return Some(());
        };
        // Each site that has been seen holds the one that was waiting before it.
        self.scratch.fill(UNSEEN);
        let mut waiting = UNSEEN - 1;
        *self.scratch.get_mut(site)? = waiting;
        loop {
            for next in self.table.list(neighbours + site) {
                if self.at(next) != 1 && *self.scratch.get(number(next))? == UNSEEN {
                    self.scratch[number(next)] =
                        core::mem::replace(&mut waiting, number(next) as u32);
                }
            }
            site = waiting as usize;
            let Some(&earlier) = self.scratch.get(site) else { break };
            waiting = earlier;
        }
        (0..self.scratch.len()).try_for_each(|site| {
            self.narrow(site, if self.scratch[site] == UNSEEN { 1 } else { u32::MAX })
        })
    }
}
