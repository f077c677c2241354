//! Changing what is on the sites. The planes and the owners' sets always change together.

use super::{Level, Machine, Step};
use crate::format::{Field, Layout};
use crate::{Capacity, Piece, Placed};

/// The work of moving a piece in the planes and sets, beside that of the instruction.
const PIECE_WORK: usize = 2;

impl Machine<'_> {
    #[inline]
    pub(super) fn piece_at(&self, site: usize) -> u8 {
        self.bytes()[usize::from(self.layout().pieces) + site]
    }

    #[inline]
    pub(super) fn count_at(&self, site: usize) -> u16 {
        match self.layout().counts {
            0 => (self.piece_at(site) != 0).into(),
            counts => self.halves()[usize::from(counts) + site],
        }
    }

    #[inline]
    fn owner_of(&self, piece: u8) -> u8 {
        self.game.owners.get(usize::from(piece)).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn owner_at(&self, site: i32) -> i32 {
        self.site(site).map_or(0, |site| self.owner_of(self.piece_at(site)).into())
    }

    /// Makes `site` show `count` of `piece`. Only an empty site has a count of 0.
    #[inline]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn show(&mut self, site: usize, piece: u8, count: u16) {
        let Layout { pieces, counts, sets, .. } = *self.layout();
        let old = core::mem::replace(&mut self.bytes_mut()[usize::from(pieces) + site], piece);
        if counts != 0 {
            self.halves_mut()[usize::from(counts) + site] = count;
        }
        let (word, bit) = (site / 32, 1 << (site % 32));
        let occupied = &mut self.position[usize::from(sets) + word];
        *occupied = *occupied & !bit | if count == 0 { 0 } else { bit };
        self.exchange_pieces(word, bit, old, piece);
        self.spend(PIECE_WORK);
    }

    /// Puts `piece`, or for 0 none, on a site, and leaves any count as it is.
    #[inline(always)]
    fn put(&mut self, site: usize, piece: u8) {
        let Layout { pieces, sets, .. } = *self.layout();
        let Some(there) = self.bytes_mut().get_mut(usize::from(pieces) + site) else { return };
        let old = core::mem::replace(there, piece);
        let (word, bit) = (site / 32, 1 << (site % 32));
        if let Some(occupied) = self.position.get_mut(usize::from(sets) + word) {
            *occupied = if piece == 0 { *occupied & !bit } else { *occupied | bit };
        }
        self.exchange_pieces(word, bit, old, piece);
    }

    /// Moves some sites of one word from the sets of a piece and its owner to those of another.
    #[inline(always)]
    pub(super) fn exchange_pieces(&mut self, word: usize, sites: u32, old: u8, new: u8) {
        let Layout { sets, kinds, .. } = *self.layout();
        for piece in [old, new] {
            if piece != 0 {
                self.toggle(sets, usize::from(self.owner_of(piece)) + 1, word, sites);
            }
            if kinds != 0 {
                self.toggle(kinds, piece.into(), word, sites);
            }
        }
    }

    #[inline(always)]
    fn toggle(&mut self, sets: u16, row: usize, word: usize, sites: u32) {
        if let Some(word) = self.position.get_mut(usize::from(sets) + row * self.set_words + word) {
            *word ^= sites;
        }
    }

    /// Replaces the state and value of `site`, and gives the old ones.
    #[inline]
    fn swap_attributes(&mut self, site: usize, (mut state, mut value): (u8, u16)) -> (u8, u16) {
        let (states, values) = (self.layout().states, self.layout().values);
        if states != 0 {
            core::mem::swap(&mut self.bytes_mut()[usize::from(states) + site], &mut state);
        }
        if values != 0 {
            core::mem::swap(&mut self.halves_mut()[usize::from(values) + site], &mut value);
        }
        (state, value)
    }

    #[inline]
    fn empty(&mut self, site: usize) {
        self.show(site, 0, 0);
        self.swap_attributes(site, (0, 0));
    }

    /// Adds to a heap. One that is there already keeps its kind of piece.
    #[inline]
    pub(super) fn heap(&mut self, site: usize, piece: u8, count: i32) -> Step {
        let (present, held) = (self.piece_at(site), self.count_at(site));
        let total =
            i16::try_from(count.saturating_add(held.into())).or(Err(Capacity::Attribute))?;
        if total > 0 {
            self.show(site, if present == 0 { piece } else { present }, total as u16);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn place(&mut self, site: i32, piece: u8, count: i32) -> Step {
        let Some(site) = self.site(site) else { return Ok(()) };
        if self.is_plain && count == 1 && piece != 0 && self.piece_at(site) == 0 {
            self.put(site, piece);
            self.spend(PIECE_WORK);
            Ok(())
        } else if self.game.has_stacks() {
            self.pile(site, piece, count)
        } else {
            self.heap(site, piece, count)
        }
    }

    #[inline(never)]
    fn pile(&mut self, site: usize, piece: u8, count: i32) -> Step {
        (0..count)
            .try_for_each(|_| self.insert_level(site, -1, Level { piece, state: 0, value: 0 }))
    }

    #[inline(never)]
    pub(super) fn remove(&mut self, site: i32, level: i32) {
        match self.site(site) {
            Some(site) if self.is_plain => {
                self.put(site, 0);
                self.spend(PIECE_WORK);
            }
            Some(site) if self.game.has_stacks() => drop(self.take_level(site, level)),
            Some(site) => self.empty(site),
            None => {}
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn carry(&mut self, from: i32, to: i32, from_level: i32, to_level: i32) -> Step {
        let (Some(from), Some(to)) = (self.site(from), self.site(to)) else { return Ok(()) };
        if !self.is_plain {
            return self.carry_with_attributes([from, to], from_level, to_level);
        }
        if let piece @ 1.. = self.piece_at(from) {
            self.put(from, 0);
            self.put(to, piece);
        }
        self.spend(PIECE_WORK + 1);
        Ok(())
    }

    #[inline(never)]
    fn carry_with_attributes(
        &mut self,
        [from, to]: [usize; 2],
        from_level: i32,
        to_level: i32,
    ) -> Step {
        if self.game.has_stacks() {
            let level = self.take_level(from, from_level);
            return level.map_or(Ok(()), |level| self.insert_level(to, to_level, level));
        }
        let (piece, count) = (self.piece_at(from), self.count_at(from));
        if count == 0 {
            return Ok(());
        }
        if let (1, Layout { states: 0, values: 0, counts, .. }) = (count, *self.layout())
            && self.count_at(to) == 0
            && piece != 0
        {
            // A game with hands has counts, but its pieces on the board go one at a time.
            for (site, piece, count) in [(from, 0, 0), (to, piece, 1)] {
                self.put(site, piece);
                self.halves_mut()[usize::from(counts) + site] = count;
            }
            self.spend(2 * PIECE_WORK);
            return Ok(());
        }
        let attributes = self.swap_attributes(from, (0, 0));
        if count == 1 {
            self.show(from, 0, 0);
        } else {
            self.show(from, piece, count - 1);
            self.swap_attributes(from, attributes);
        }
        let joined = if self.piece_at(to) == piece { self.count_at(to) } else { 0 };
        self.show(to, piece, joined.saturating_add(1));
        self.swap_attributes(to, attributes);
        Ok(())
    }

    pub(super) fn carry_many(&mut self, from: i32, to: i32, count: i32) -> Step {
        let (Some(from), Some(to)) = (self.site(from), self.site(to)) else { return Ok(()) };
        if self.game.has_stacks() {
            return self.carry_levels(from, to, count);
        }
        let piece = self.piece_at(from);
        self.set_count(from as i32, piece, i32::from(self.count_at(from)).saturating_sub(count))?;
        if self.count_at(to) == 0 || self.piece_at(to) == piece {
            self.heap(to, piece, count)?;
        }
        Ok(())
    }

    pub(super) fn set_count(&mut self, site: i32, piece: u8, count: i32) -> Step {
        let Some(site) = self.site(site) else { return Ok(()) };
        if self.game.has_stacks() {
            while self.take_level(site, -1).is_some() {}
            return self.place(site as i32, piece, count);
        }
        match i16::try_from(count.max(0)).or(Err(Capacity::Attribute))? {
            0 => self.empty(site),
            count => self.show(site, piece, count as u16),
        }
        Ok(())
    }

    pub(super) fn set_field(&mut self, site: i32, level: i32, field: Field, value: i32) -> Step {
        let Some(site) = self.site(site) else { return Ok(()) };
        if self.game.has_stacks() {
            return self.set_level_field(site, level, field, value);
        }
        let (state, old_value) = self.swap_attributes(site, (0, 0));
        let mut fields = Level { piece: self.piece_at(site), state, value: old_value as i16 };
        fields.set(field, value)?;
        self.swap_attributes(site, (fields.state, fields.value as u16));
        if field == Field::Piece {
            self.show(site, fields.piece, self.count_at(site).max(1));
        }
        Ok(())
    }

    pub(crate) fn fill(&mut self, site: usize, contents: &[Placed]) -> Step {
        let (layout, has_stacks) = (*self.layout(), self.game.has_stacks());
        self.set_count(site as i32, 0, 0)?;
        for placed in contents {
            let has_room = |array: u16, needed: bool| !needed || array != 0 || has_stacks;
            if !(has_room(layout.counts, placed.count > 1)
                && has_room(layout.states, placed.state != 0)
                && has_room(layout.values, placed.value != 0))
            {
                return Err(Capacity::Attribute.into());
            }
            let piece = placed.piece.map_or(0, Piece::number) as u8;
            self.place(site as i32, piece, placed.count.into())?;
            self.set_field(site as i32, -1, Field::State, placed.state.into())?;
            self.set_field(site as i32, -1, Field::Value, placed.value.into())?;
        }
        Ok(())
    }
}
