//! Rows that start next to a site: those that a custodial capture takes, and those that a hop passes.

use bytemuck::cast_slice;

use crate::format::{END_OF_LIST, Shift};
use crate::machine::frame::Set;
use crate::machine::sets::{clear, is_member};
use crate::machine::{Machine, Step, Stop};

impl Machine<'_> {
    /// Makes `set` the rows of at most `most` victims that start one of `rays` and end at a guard.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn flanked(
        &mut self,
        [set, victims, guards]: [Set; 3],
        rays: i16,
        most: u8,
    ) -> Step {
        clear(set);
        self.spend(1);
        for &ray in self.list_at(rays).iter().take_while(|&&ray| ray != END_OF_LIST) {
            // The end of a list is in no set.
            let ray = self.list_at(ray);
            let is_victim = |&&site: &&i16| is_member(victims, site.into());
            let length = ray.iter().take(most.into()).take_while(is_victim).count();
            if length > 0 && ray.get(length).is_some_and(|&end| is_member(guards, end.into())) {
                ray[..length].iter().for_each(|&site| self.include(set, site.into(), true));
            }
            self.spend_checked(1 + length)?;
        }
        Ok(())
    }

    /// Makes `set` the sites that come after exactly `count` hurdles at the start of one of `rays`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn landings(&mut self, [set, hurdles]: [Set; 2], rays: i16, count: i32) -> Step {
        clear(set);
        for &ray in self.list_at(rays).iter().take_while(|&&ray| ray != END_OF_LIST) {
            let ray = self.list_at(ray);
            let is_hurdle = |&&site: &&i16| is_member(hurdles, site.into());
            let length = ray.iter().take(count as usize).take_while(is_hurdle).count();
            if let Some(&end) = ray.get(length).filter(|_| length == count as usize) {
                self.include(set, end.into(), true);
            }
            self.spend_checked(1 + length / 2)?;
        }
        Ok(())
    }

    /// Keeps the sites of a narrow `set` that have a flanked row along any of the table of `shifts`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn keep_flanking(&mut self, sets: [Set; 3], most: u8, shifts: u16) -> Step {
        let ([[low, high], [v0, v1], [g0, g1]], Some([count, shifts @ ..])) =
            (sets, self.game.sets.get(shifts.into()..))
        else {
            return Err(Stop::IMPOSSIBLE);
        };
        let shifts = shifts.as_chunks::<4>().0.get(..usize::from(*count as u8));
        let shifts: &[Shift] = cast_slice(shifts.ok_or(Stop::IMPOSSIBLE)?);
        let (victims, guards) = (join([v0.get(), v1.get()]), join([g0.get(), g1.get()]));
        let (mut flanking, mut work) = (0, 2);
        // A guard that is a victim too ends only a row that can grow no longer.
        for (guards, least) in [(guards & !victims, 1), (guards & victims, most)] {
            for shift in shifts.iter().take_while(|_| guards != 0) {
                let (mut front, mut length) = (step_back(guards, shift) & victims, 0);
                while front != 0 && length < most {
                    length += 1;
                    front = step_back(front, shift);
                    flanking |= if length >= least { front } else { 0 };
                    front &= victims;
                }
                work += 1 + usize::from(length);
            }
        }
        low.set(low.get() & flanking as u32);
        high.set(high.get() & (flanking >> 32) as u32);
        self.spend_checked(work)
    }
}

#[inline(always)]
fn join([low, high]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// The sites whose step in this direction leads to one of `sites`.
#[inline(always)]
fn step_back(sites: u64, shift: &Shift) -> u64 {
    let by = shift.step.unsigned_abs() % 32;
    join(shift.origins) & if shift.step < 0 { sites << by } else { sites >> by }
}
