//! Stacks of pieces. They lie at the start of the pool, sorted by site and level.

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_slice};

use super::bits::third;
use super::{Machine, Step};
use crate::format::Field;
use crate::{Capacity, Piece, Placed};

/// One stacked piece.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Level {
    pub(super) piece: u8,
    pub(super) state: u8,
    pub(super) value: i16,
}

impl Level {
    pub(super) fn set(&mut self, field: Field, value: i32) -> Step {
        match field {
            Field::Piece => self.piece = value.try_into().or(Err(Capacity::Attribute))?,
            Field::State => self.state = value.try_into().or(Err(Capacity::Attribute))?,
            Field::Value => self.value = value.try_into().or(Err(Capacity::Attribute))?,
        }
        Ok(())
    }
}

impl From<Level> for Placed {
    fn from(Level { piece, state, value }: Level) -> Self {
        Self { piece: Piece::new(piece.into()), count: 1, state, value }
    }
}

impl From<Placed> for Level {
    fn from(Placed { piece, state, value, .. }: Placed) -> Self {
        Self { piece: piece.map_or(0, Piece::number) as u8, state, value }
    }
}

impl Machine<'_> {
    #[inline]
    fn levels(&self) -> &[Level] {
        cast_slice(self.pool())
    }

    #[inline]
    pub(super) fn stacked_pieces(&self) -> usize {
        if self.game.has_stacks() { self.stack_end(self.game.sites() - 1) } else { 0 }
    }

    #[inline]
    fn stack_end(&self, site: usize) -> usize {
        self.halves().get(usize::from(self.layout().stack_ends) + site).map_or(0, |&end| end.into())
    }

    /// Where a level is in the pool, if the stack is that high.
    #[inline]
    fn locate(&self, site: usize, level: i32) -> Option<usize> {
        let height = usize::from(self.count_at(site));
        let level = usize::try_from(level).unwrap_or(height.wrapping_sub(1));
        let bottom = self.stack_end(site).checked_sub(height)?;
        (level < height).then(|| bottom + level).filter(|&at| at < self.pool().len())
    }

    #[inline]
    pub(super) fn level_field(&self, site: i32, level: i32, field: Field) -> i32 {
        let Some(at) = self.site(site).and_then(|site| self.locate(site, level)) else { return 0 };
        let level = self.levels()[at];
        match field {
            Field::Piece => level.piece.into(),
            Field::State => level.state.into(),
            Field::Value => level.value.into(),
        }
    }

    pub(super) fn set_level_field(
        &mut self,
        site: usize,
        level: i32,
        field: Field,
        value: i32,
    ) -> Step {
        if let Some(at) = self.locate(site, level) {
            cast_mut::<_, Level>(&mut self.pool_mut()[at]).set(field, value)?;
            self.resize(site, 0);
        }
        Ok(())
    }

    pub(super) fn take_level(&mut self, site: usize, level: i32) -> Option<Level> {
        let taken = self.close_place(self.locate(site, level)?)?;
        self.resize(site, -1);
        Some(cast(taken))
    }

    /// Puts `new` at `level`, or on top if the stack is not that high.
    pub(super) fn insert_level(&mut self, site: usize, level: i32, new: Level) -> Step {
        let below = if level < 0 { None } else { self.locate(site, level) };
        let at = below.unwrap_or(self.stack_end(site));
        *self.open_place(at).ok_or(Capacity::Stacks)? = cast(new);
        self.resize(site, 1);
        Ok(())
    }

    pub(super) fn carry_levels(&mut self, from: usize, to: usize, count: i32) -> Step {
        let height = i32::from(self.count_at(from));
        let lowest = height - count.clamp(0, height);
        for _ in lowest..height {
            if let Some(level) = self.take_level(from, lowest) {
                self.insert_level(to, -1, level)?;
            }
        }
        Ok(())
    }

    /// Brings the ends, the height and the top piece in line with the pool.
    fn resize(&mut self, site: usize, change: i16) {
        let (ends, sites) = (usize::from(self.layout().stack_ends), self.game.sites());
        if change != 0 {
            for end in &mut self.halves_mut()[ends + site..ends + sites] {
                *end = end.wrapping_add_signed(change);
            }
            self.spend(4 + third(sites - site + self.pool_len()) / 2);
        }
        let height = self.count_at(site).wrapping_add_signed(change);
        let top = self.levels().get(self.stack_end(site).wrapping_sub(1)).filter(|_| height > 0);
        self.show(site, top.map_or(0, |top| top.piece), height);
    }
}
