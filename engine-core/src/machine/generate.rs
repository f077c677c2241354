//! Generating many moves with one instruction. Each says whether there were any.

use bytemuck::cast_slice;

use super::bits::window;
use super::frame::Set;
use super::sampler::MoveBatch;
use super::sets::has;
use super::{Machine, Step, Stop};
use crate::format::{END_OF_LIST, Leap};
use crate::{Capacity, Move};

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
            if present.get() == 0 {
                continue;
            }
            self.spend_checked(1 + leaps.len() / 2)?;
            for &Leap { origins, over, to } in cast_slice(leaps) {
                let passes = hurdles.map_or(u32::MAX, |hurdles| window(hurdles, over));
                let bits = present.get() & origins & passes & window(ends, to);
                let first = Move { rule, from: (index * 32) as i16, to, bound: [over, 0, 0] };
                self.emit_batch(MoveBatch::new(first, [true, hurdles.is_some()], bits))?;
                generated |= bits;
            }
        }
        Ok(generated != 0)
    }

    /// Generates `action` with each site of each of `rays` as its end, up to the first piece. If
    /// `captures`, that piece's site is an end too unless it is the mover's.
    #[inline(never)]
    pub(super) fn emit_rays(
        &mut self,
        rays: i16,
        action: Move,
        in_place: bool,
        captures: bool,
    ) -> Step<bool> {
        let (mark, rays, tables) = (self.moves.len(), self.list_at(rays), self.game.tables);
        let closed_row = if captures { 1 + usize::from(self.mover()) } else { 0 };
        let occupied = &self.position[self.game.header.layout.sets.into()..];
        let closed = occupied.get(closed_row * self.set_words..).unwrap_or_default();
        let (spare, mut count, mut work) = (self.moves.spare(), 0, 1);
        for &ray in rays.iter().take_while(|&&ray| ray != END_OF_LIST) {
            work += 1;
            for &to in tables.get(usize::from(ray as u16)..).unwrap_or_default() {
                // The end of a list is far past any set.
                let Some(word) = occupied.get(to as usize / 32) else { break };
                let is_blocked = word >> (to & 31) & 1 != 0;
                if !is_blocked || !has(closed, to as usize) {
                    let from = if in_place { to } else { action.from };
                    *spare.get_mut(count).ok_or(Capacity::Moves)? = Move { from, to, ..action };
                    count += 1;
                }
                if is_blocked {
                    break;
                }
            }
        }
        self.moves.grow(count);
        self.spend_checked(work + count)?;
        self.probe_listed(mark).map(|()| count > 0)
    }
}
