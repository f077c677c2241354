//! Generating many moves with one instruction. Each says whether there were any.

use bytemuck::{cast, cast_slice};

use super::bits::{PREDICTS_BRANCHES, ones, third, window};
use super::frame::Set;
use super::sampler::MoveBatch;
use super::sets::has;
use super::{Machine, Step, Stop};
use crate::format::{END_OF_LIST, Leap};
use crate::{Capacity, Move};

/// So many steps are those of a regular board, and most of them are possible.
const FEW_LEAPS: usize = 8;

impl Machine<'_> {
    /// Generates `action` with each site of `set` as its end, and if `in_place` as its start too.
    #[inline(always)]
    pub(super) fn emit_set(&mut self, set: Set, action: Move, in_place: bool) -> Step<bool> {
        let mut generated = 0;
        for (index, word) in set.iter().enumerate() {
            let to = (index * 32) as i16;
            let first = Move { from: if in_place { to } else { action.from }, to, ..action };
            self.emit_batch(MoveBatch::new(first, [in_place, false], word.get()))?;
            generated |= word.get();
        }
        self.spend(set.len() / 2);
        Ok(generated != 0)
    }

    /// Generates a move in place at `offset` past each site of `set`, which it binds.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn emit_offset(&mut self, set: Set, offset: i16, rule: u16) -> Step<bool> {
        let mut generated = 0;
        for (index, word) in set.iter().enumerate() {
            let site = (index * 32) as i16;
            let to = site.wrapping_add(offset);
            let first = Move { rule, from: to, to, bound: [site, 0, 0] };
            self.emit_batch(MoveBatch::new(first, [true, true], word.get()))?;
            generated |= word.get();
        }
        self.spend(1 + set.len() / 2);
        Ok(generated != 0)
    }

    /// Generates the leaps of the table at `leaps` that start in `origins`, pass any `hurdles` that
    /// there are, and end in `ends`.
    #[inline(always)]
    pub(super) fn emit_leaps(
        &mut self,
        (origins, hurdles, ends): (Set, Option<Set>, Set),
        leaps: u16,
        rule: u16,
    ) -> Step<bool> {
        let (mut table, mut generated) =
            (self.game.sets.get(leaps.into()..).unwrap_or_default(), 0);
        for (index, present) in origins.iter().enumerate() {
            let (&count, rest) = table.split_first().ok_or(Stop::IMPOSSIBLE)?;
            let leaps;
            (leaps, table) =
                rest.split_at_checked(2 * usize::from(count as u16)).ok_or(Stop::IMPOSSIBLE)?;
            let (present, from, leaps) =
                (present.get(), (index * 32) as i16, cast_slice::<u32, Leap>(leaps));
            if present == 0 {
                continue;
            }
            self.spend_checked(1 + leaps.len())?;
            let possible = |&Leap { origins, over, to }: &Leap| {
                let passes = hurdles.map_or(u32::MAX, |hurdles| window(hurdles, over));
                present & origins & passes & window(ends, to)
            };
            let batch = |leap: &Leap, bits: u32| {
                let first = Move { rule, from, to: leap.to, bound: [leap.over, 0, 0] };
                MoveBatch::new(first, [true, hurdles.is_some()], bits)
            };
            if !PREDICTS_BRANCHES || hurdles.is_none() && leaps.len() <= FEW_LEAPS {
                for leap in leaps {
                    if PREDICTS_BRANCHES || present & leap.origins != 0 {
                        let bits = possible(leap);
                        self.emit_batch(batch(leap, bits))?;
                        generated |= bits;
                    }
                }
                continue;
            }
            // Most of these are impossible, which is quickest to find out for all at once.
            for leaps in leaps.chunks(32) {
                let mut open = 0;
                for leap in leaps.iter().rev() {
                    open = open << 1 | u32::from(possible(leap) != 0);
                }
                for leap in ones(open).map(|at| &leaps[at]) {
                    self.emit_batch(batch(leap, possible(leap)))?;
                }
                generated |= open;
            }
        }
        Ok(generated != 0)
    }

    /// Generates a move to each site of each of `rays`, up to the first piece. If `captures`, that
    /// piece's site is an end too unless it is the mover's. With no `from`, each is in place.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn emit_rays(
        &mut self,
        rays: i16,
        rule: u16,
        from: Option<i16>,
        captures: bool,
    ) -> Step<bool> {
        let (mark, rays, tables) = (self.moves.len(), self.list_at(rays), self.game.tables);
        let closed_row = if captures { 1 + usize::from(self.mover()) } else { 0 };
        let occupied = self.position.get(self.game.header.layout.sets.into()..).unwrap_or_default();
        let closed = occupied.get(closed_row * self.set_words..).unwrap_or_default();
        let start = u32::from(rule) | u32::from(from.unwrap_or(0) as u16) << 16;
        let (mut spare, mut work) = (self.moves.spare().iter_mut(), 2);
        let room = spare.len();
        for &ray in rays.iter().take_while(|&&ray| ray != END_OF_LIST) {
            work += 1;
            for &to in tables.get(usize::from(ray as u16)..).unwrap_or_default() {
                // The end of a list is far past any set.
                let Some(word) = occupied.get(to as usize / 32) else { break };
                let is_blocked = word >> (to & 31) & 1 != 0;
                if is_blocked && has(closed, to as usize) {
                    break;
                }
                *spare.next().ok_or(Capacity::Moves)? = cast([start, to as u32, 0]);
                if is_blocked {
                    break;
                }
            }
        }
        let count = room - spare.len();
        if from.is_none() {
            self.moves.spare().iter_mut().take(count).for_each(|action| action.from = action.to);
        }
        self.moves.grow(count);
        self.spend_checked(work + third(2 * count))?;
        self.probe_listed(mark).map(|()| count > 0)
    }
}
