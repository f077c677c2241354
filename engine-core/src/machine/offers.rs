//! Offering many moves with one instruction. Each says whether it offered any.

use super::{Machine, Purpose, Step};
use crate::Move;
use crate::format::{END_OF_LIST, SetSlot};

impl Machine<'_> {
    /// Offers `action` with each site of `set` as its end, and if `in_place` as its start too.
    #[inline]
    pub(super) fn emit_set(&mut self, set: SetSlot, action: Move, in_place: bool) -> Step<bool> {
        let ending_at = |site: usize| {
            let to = site as i16;
            Move { from: if in_place { to } else { action.from }, to, ..action }
        };
        if self.purpose == Purpose::Drawing && self.point(action)?.check == 0 {
            // The draw so far stands for all the sets before this one, so none need be listed.
            let count = self.count_members(set) as usize;
            self.drawn_among += count;
            let place = self.below(self.drawn_among);
            if let Some(site) = self.nth_member(set, place) {
                self.drawn = ending_at(site);
            }
            return Ok(count > 0);
        }
        let mut count = 0;
        self.for_members(set, |machine, site| {
            count += 1;
            machine.emit(ending_at(site))
        })?;
        self.spend(count);
        Ok(count > 0)
    }

    /// Offers a move from each site of `origins` to each of its list in `steps` that `ends` has.
    #[inline]
    pub(super) fn emit_steps(
        &mut self,
        [origins, ends]: [SetSlot; 2],
        steps: usize,
        point: u16,
    ) -> Step<bool> {
        let (ends, mut has_offered) = (self.set_start(ends), false);
        self.for_members(origins, |machine, from| {
            let list = machine.list_at(machine.table_entry(steps + from));
            let mut work = 1;
            for &to in list.iter().take_while(|&&to| to != END_OF_LIST) {
                work += 1;
                if machine.holds(machine.sets, ends, to.into()) {
                    has_offered = true;
                    machine.emit(Move { point, from: from as i16, to, bound: [0; 3] })?;
                }
            }
            machine.spend_checked(work)
        })?;
        Ok(has_offered)
    }

    /// Offers a move from each site of `origins` by each of its pairs in `hops` that passes one of
    /// `hurdles` to one of `ends`. The move binds the hurdle.
    #[inline]
    pub(super) fn emit_hops(
        &mut self,
        [origins, hurdles, ends]: [SetSlot; 3],
        hops: usize,
        point: u16,
    ) -> Step<bool> {
        let (hurdles, ends, mut has_offered) =
            (self.set_start(hurdles), self.set_start(ends), false);
        self.for_members(origins, |machine, from| {
            let pairs = machine.list_at(machine.table_entry(hops + from));
            let mut work = 1;
            for &pair in pairs.iter().take_while(|&&pair| pair != END_OF_LIST) {
                work += 1;
                if let &[over, to, ..] = machine.list_at(pair)
                    && machine.holds(machine.sets, hurdles, over.into())
                    && machine.holds(machine.sets, ends, to.into())
                {
                    has_offered = true;
                    machine.emit(Move { point, from: from as i16, to, bound: [over, 0, 0] })?;
                }
            }
            machine.spend_checked(work)
        })?;
        Ok(has_offered)
    }

    /// Offers `action` with each site of each of `rays` as its end, up to the first piece. If
    /// `captures`, that piece's site is offered too unless it is the mover's.
    #[inline]
    pub(super) fn emit_rays(
        &mut self,
        rays: i16,
        action: Move,
        in_place: bool,
        captures: bool,
    ) -> Step<bool> {
        let (occupied, mut has_offered) = (usize::from(self.layout().sets), false);
        let own = occupied + (1 + usize::from(self.mover())) * self.set_words;
        for &ray in self.list_at(rays).iter().take_while(|&&ray| ray != END_OF_LIST) {
            let mut work = 1;
            for &to in self.list_at(ray).iter().take_while(|&&to| to != END_OF_LIST) {
                work += 1;
                let is_blocked = self.holds(self.position, occupied, to.into());
                if !is_blocked || captures && !self.holds(self.position, own, to.into()) {
                    has_offered = true;
                    self.emit(Move {
                        from: if in_place { to } else { action.from },
                        to,
                        ..action
                    })?;
                }
                if is_blocked {
                    break;
                }
            }
            self.spend_checked(work)?;
        }
        Ok(has_offered)
    }
}
