//! Pieces in a row.

use bytemuck::cast_slice;

use crate::format::{END_OF_LIST, NARROW_WORDS};
use crate::machine::bits::third;
use crate::machine::{Machine, Step, Stop};

impl Machine<'_> {
    /// The most of `piece` in a row through a site, whose `lines` are each a list of halves.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn longest_line(&mut self, lines: i16, piece: u8) -> Step<i32> {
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

    /// The same as [`covers_any`](Self::covers_any) for the piece on `site`, and that site's sets.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn covers_through(&mut self, site: i32, table: u16) -> Step<bool> {
        let Some(site) = self.site(site) else { return Ok(false) };
        self.spend(1);
        self.covers_any(self.table_entry(usize::from(table) + site) as u16, self.piece_at(site))
    }

    /// Whether the sites of `piece` cover any of the narrow sets that follow their count at `sets`.
    #[inline(always)]
    pub(crate) fn covers_any(&mut self, sets: u16, piece: u8) -> Step<bool> {
        let start = usize::from(self.layout().kinds) + usize::from(piece) * NARROW_WORDS;
        let (Some(&[low, high]), Some([count, sets @ ..])) =
            (self.position.get(start..start + NARROW_WORDS), self.game.sets.get(sets.into()..))
        else {
            return Err(Stop::IMPOSSIBLE);
        };
        let sets = sets.as_chunks().0.get(..*count as usize).ok_or(Stop::IMPOSSIBLE)?;
        self.spend_checked(1 + third(sets.len()))?;
        Ok(sets.iter().any(|[first, second]| first & !low | second & !high == 0))
    }
}
