//! Which games stand on which shelf.

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::likeness::Alike;
use crate::graphics::icons::{self, Icon};
use crate::graphics::{Colour, palette::rgb};
use crate::hardware::Hardware;
use crate::memory::take;
use crate::pack::{Entry, Family, Pack, Region};
use crate::saves::RECENT_GAMES;
use crate::shell::Shell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Recent,
    Favourites,
    Starter,
    All,
    Family(Family),
    Region(Region),
    /// The games like one that the player asked about.
    Alike,
}

pub const SHELVES: [Shelf; 18] = [
    Shelf::Recent,
    Shelf::Favourites,
    Shelf::Starter,
    Shelf::All,
    Shelf::Family(Family::Space),
    Shelf::Family(Family::War),
    Shelf::Family(Family::Sow),
    Shelf::Family(Family::Race),
    Shelf::Family(Family::Hunt),
    Shelf::Family(Family::Other),
    Shelf::Region(Region::Africa),
    Shelf::Region(Region::Americas),
    Shelf::Region(Region::EastAsia),
    Shelf::Region(Region::Europe),
    Shelf::Region(Region::MiddleEast),
    Shelf::Region(Region::Oceania),
    Shelf::Region(Region::SouthAsia),
    Shelf::Alike,
];

impl Shelf {
    /// Its index in [`SHELVES`].
    pub fn place(self) -> usize {
        SHELVES.iter().position(|&shelf| shelf == self).unwrap_or(0)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Recent => "Recent",
            Self::Favourites => "Favourites",
            Self::Starter => "Start here",
            Self::All => "All games",
            Self::Family(Family::Space) => "Lines and land",
            Self::Family(Family::War) => "Battles",
            Self::Family(Family::Sow) => "Sowing",
            Self::Family(Family::Race) => "Races",
            Self::Family(Family::Hunt) => "Hunts",
            Self::Family(Family::Other) => "Others",
            Self::Region(Region::Africa) => "Africa",
            Self::Region(Region::Americas) => "The Americas",
            Self::Region(Region::EastAsia) => "Asia: the east",
            Self::Region(Region::Europe) => "Europe",
            Self::Region(Region::MiddleEast) => "Asia: the west",
            Self::Region(Region::Oceania) => "Oceania",
            Self::Region(Region::SouthAsia) => "Asia: the south",
            Self::Alike => "More like it",
        }
    }
}

pub fn emblem(family: Family) -> (&'static Icon, Colour) {
    match family {
        Family::Space => (&icons::HEXAGON, rgb(0x68_B4_FF)),
        Family::War => (&icons::ROOK, rgb(0xFF_80_70)),
        Family::Sow => (&icons::DROP, rgb(0x70_D8_98)),
        Family::Race => (&icons::FLAG, rgb(0xC8_A0_FF)),
        Family::Hunt => (&icons::DOG, rgb(0xFF_B0_58)),
        Family::Other => (&icons::STAR, rgb(0x9C_AA_BA)),
    }
}

/// What sorts one game onto shelves, so that labels are read from flash only once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ticket {
    /// Bit `n` is set if it stands on the shelf `SHELVES[n]`.
    shelves: u32,
    index: u16,
    initial: u16,
}

impl Ticket {
    fn of(entry: Entry<'_>) -> Self {
        let listing = entry.listing().ok();
        let holds = |shelf: Shelf| match (shelf, listing) {
            (_, Some((.., card))) if card.parent.is_some() => false,
            (Shelf::Starter, Some((label, ..))) => label.starter,
            (Shelf::Family(family), Some((label, ..))) => label.family == family,
            (Shelf::Region(region), Some((.., card))) => card.region == Some(region),
            _ => shelf == Shelf::All,
        };
        let shelves =
            SHELVES.iter().rev().fold(0, |bits, &shelf| bits << 1 | u32::from(holds(shelf)));
        let initial = listing.and_then(|(label, ..)| label.title.bytes().next());
        let initial = initial.filter(u8::is_ascii_alphabetic).unwrap_or(0).to_ascii_uppercase();
        Self { shelves, index: entry.index() as u16, initial: initial.into() }
    }

    /// The game's place in the pack.
    pub fn index(&self) -> usize {
        self.index.into()
    }

    pub fn is_on(&self, shelf: Shelf) -> bool {
        self.shelves >> shelf.place() & 1 != 0
    }
}

/// A ticket for each game of a pack.
pub struct Stock<'m> {
    all: &'m mut [Ticket],
    shelf: &'m mut [Ticket],
    recent: Vec<u16, RECENT_GAMES>,
}

impl<'m> Stock<'m> {
    #[inline(never)]
    pub fn read(
        pack: Pack<'_>,
        shell: &mut Shell<impl Hardware>,
        mut memory: &'m mut [u32],
    ) -> Self {
        let len = pack.len().min(size_of_val(memory) / size_of::<Ticket>() / 2);
        let (all, shelf) = take(&mut memory, 2 * len).unwrap_or_default().split_at_mut(len);
        all.iter_mut().zip(pack.entries()).for_each(|(ticket, entry)| *ticket = Ticket::of(entry));
        let recent = shell.recent().iter().filter_map(|&key| Some(pack.find(key)?.index() as u16));
        let mut stock = Self { all, shelf, recent: recent.collect() };
        let _then_there_are_none = shell.save(|saves, flash| {
            saves.each_progress(flash, &mut |key, progress| {
                pack.find(key)
                    .inspect(|entry| stock.set_favourite(entry.index(), progress.is_favourite));
            })
        });
        stock
    }

    pub fn set_favourite(&mut self, game: usize, is_favourite: bool) {
        if let Some(ticket) = self.all.get_mut(game) {
            let place = Shelf::Favourites.place();
            ticket.shelves = ticket.shelves & !(1 << place) | u32::from(is_favourite) << place;
        }
    }

    /// The games of a shelf, in order.
    pub fn on(&mut self, shelf: Shelf, alike: &Alike) -> &[Ticket] {
        let listed: &[u16] = match shelf {
            Shelf::Recent => &self.recent,
            Shelf::Alike => alike,
            _ => &[],
        };
        let (listed, bit) =
            (listed.iter().filter_map(|&game| self.all.get(usize::from(game))), 1 << shelf.place());
        let games = listed.chain(self.all.iter().filter(|ticket| ticket.shelves & bit != 0));
        let len = self.shelf.iter_mut().zip(games).map(|(place, ticket)| *place = *ticket).count();
        &self.shelf[..len]
    }
}

/// The first game after `selected` with another initial, or else the first of all.
pub fn next_letter(games: &[Ticket], selected: usize) -> usize {
    (selected..games.len()).find(|&row| games[row].initial != games[selected].initial).unwrap_or(0)
}

/// The nearest game before `selected` that is the first with its initial.
pub fn previous_letter(games: &[Ticket], selected: usize) -> usize {
    let end = if selected == 0 { games.len() } else { selected };
    (1..end).rev().find(|&row| games[row].initial != games[row - 1].initial).unwrap_or(0)
}
