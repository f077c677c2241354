//! Propositional networks: ground rules over bits, which derive some of a position's from others.
//!
//! Each clause hangs on one of its conditions, its *trigger*, and is read only if that bit is set.
//! Few facts of a game hold at once, so the work follows those and not the size of the network.
//!
//! | Words | Content |
//! | --- | --- |
//! | A [`Head`] | The sizes |
//! | A [`Pass`] each | The order in which bits are derived |
//! | A [`Group`] each | The triggers of the passes, by their words |
//! | One for each trigger, and one more | Where its items start |
//! | One for each item | A clause is its other [`condition`]s, and then its [`conclusion`] |
//!
//! The bits are the inputs, the outputs, one word that is 1, and then the inner ones.

use bytemuck::{Pod, Zeroable, try_cast_slice};

use crate::machine::ones;

/// The sizes of a network.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// The words of all its bits.
    pub words: u32,
    /// The words that it takes from the start of an array.
    pub inputs: u32,
    /// The words that it writes back.
    pub outputs: u32,
    /// The word of the array from which it does.
    pub target: u32,
    /// The word from which it notes which of those bits changed, or 0.
    pub changes: u32,
    /// The number of passes.
    pub passes: u32,
    /// The number of groups.
    pub groups: u32,
    /// The number of triggers.
    pub triggers: u32,
}

/// Clauses whose conditions are all settled by earlier passes, or else by this one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pass {
    /// The number of its groups.
    pub groups: u32,
    /// 1 if it is recursive, and so runs until it sets no further bit.
    pub repeats: u32,
}

/// The triggers of one pass that share a word.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Group {
    /// The word.
    pub word: u32,
    /// Their bits in it.
    pub mask: u32,
    /// The number of the lowest.
    pub first: u32,
}

const NEGATED: u32 = 1;
const CONCLUDES: u32 = 2;

/// The item that asks whether `bit` is set, or with `is_negated` whether it is clear.
pub const fn condition(bit: u32, is_negated: bool) -> u32 {
    bit << 2 | is_negated as u32
}

/// The item that sets `bit`, if the conditions since the last such item hold.
pub const fn conclusion(bit: u32) -> u32 {
    bit << 2 | CONCLUDES
}

/// A network, read in place.
pub struct Propnet<'a> {
    /// Its sizes.
    pub head: &'a Head,
    passes: &'a [Pass],
    groups: &'a [Group],
    starts: &'a [u32],
    items: &'a [u32],
}

impl<'a> Propnet<'a> {
    /// Reads the one at the start of `words`.
    pub fn read(mut words: &'a [u32]) -> Option<Self> {
        fn take<'a, T: Pod>(words: &mut &'a [u32], count: u32) -> Option<&'a [T]> {
            let len = (count as usize).checked_mul(size_of::<T>() / 4)?;
            try_cast_slice(words.split_off(..len)?).ok()
        }
        let head: &Head = take(&mut words, 1)?.first()?;
        let (passes, groups) = (take(&mut words, head.passes)?, take(&mut words, head.groups)?);
        let starts = take(&mut words, head.triggers.checked_add(1)?)?;
        Some(Self { head, passes, groups, starts, items: words })
    }

    /// Derives its outputs in `array`, and leaves all its bits in `bits`, which has [`Head::words`].
    ///
    /// It takes its work from `fuel`, and gives `None` if that runs out or the network is damaged.
    pub fn derive(&self, array: &mut [u32], bits: &mut [u32], fuel: &mut i32) -> Option<()> {
        let Head { inputs, outputs, target, changes, .. } = *self.head;
        let (given, derived) = bits.split_at_mut_checked(inputs as usize)?;
        given.copy_from_slice(array.get(..given.len())?);
        derived.fill(0);
        *derived.get_mut(outputs as usize)? = 1;
        spend(fuel, 8 + bits.len() / 4)?;
        let mut groups = self.groups;
        for pass in self.passes {
            let own = groups.split_off(..pass.groups as usize)?;
            while self.fire(own, bits, fuel)? && pass.repeats != 0 {}
        }
        for (index, &word) in bits[inputs as usize..][..outputs as usize].iter().enumerate() {
            let earlier =
                core::mem::replace(array.get_mut(index.wrapping_add(target as usize))?, word);
            if changes != 0 {
                *array.get_mut(index.wrapping_add(changes as usize))? = earlier ^ word;
            }
        }
        Some(())
    }

    /// Reads the clauses whose triggers are set, and says whether they set a new bit.
    #[inline(always)]
    fn fire(&self, groups: &[Group], bits: &mut [u32], fuel: &mut i32) -> Option<bool> {
        let mut news = 0;
        for group in groups {
            for place in ones(bits.get(group.word as usize)? & group.mask) {
                let rank = (group.mask & !(u32::MAX << place)).count_ones();
                let trigger = group.first.wrapping_add(rank) as usize;
                let &[start, end] = self.starts.get(trigger..)?.first_chunk()?;
                let (items, mut holds) = (self.items.get(start as usize..end as usize)?, 1);
                for &item in items {
                    let (word, place) = (bits.get_mut(item as usize >> 7)?, item >> 2 & 31);
                    if item & CONCLUDES == 0 {
                        holds &= *word >> place ^ item & NEGATED;
                    } else {
                        news |= holds << place & !*word;
                        *word |= holds << place;
                        holds = 1;
                    }
                }
                spend(fuel, 3 + items.len())?;
            }
        }
        spend(fuel, 1 + groups.len() / 2).map(|()| news != 0)
    }
}

#[inline(always)]
fn spend(fuel: &mut i32, work: usize) -> Option<()> {
    *fuel = fuel.wrapping_sub(work as i32);
    (*fuel >= 0).then_some(())
}
