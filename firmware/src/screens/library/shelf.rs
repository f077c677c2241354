//! Which games stand on which shelf.

use bytemuck::{Pod, Zeroable};

use crate::graphics::icons::{self, Icon};
use crate::graphics::{Colour, palette::rgb};
use crate::memory::take;
use crate::pack::{Entry, Family, GameKey, Pack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Recent,
    Starter,
    Family(Family),
    All,
}

pub const SHELVES: [Shelf; 9] = [
    Shelf::Recent,
    Shelf::Starter,
    Shelf::All,
    Shelf::Family(Family::Space),
    Shelf::Family(Family::War),
    Shelf::Family(Family::Sow),
    Shelf::Family(Family::Race),
    Shelf::Family(Family::Hunt),
    Shelf::Family(Family::Other),
];

impl Shelf {
    pub fn holds_all(self) -> bool {
        self == Self::All
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Recent => "Recent",
            Self::Starter => "Start here",
            Self::All => "All games",
            Self::Family(Family::Space) => "Lines and land",
            Self::Family(Family::War) => "Battles",
            Self::Family(Family::Sow) => "Sowing",
            Self::Family(Family::Race) => "Races",
            Self::Family(Family::Hunt) => "Hunts",
            Self::Family(Family::Other) => "Others",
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
pub struct Card {
    index: u16,
    /// Bit `n` is set if it stands on the shelf `SHELVES[n]`.
    shelves: u16,
    initial: u8,
    /// Its place among the recent games.
    age: u8,
}

impl Card {
    fn of(entry: Entry<'_>, recent: &[GameKey]) -> Self {
        let label = entry.label().ok();
        let age = recent.iter().position(|&key| key == entry.key());
        let holds = |shelf: Shelf| match shelf {
            Shelf::Recent => age.is_some(),
            Shelf::Starter => label.is_some_and(|label| label.starter),
            Shelf::Family(family) => label.is_some_and(|label| label.family == family),
            Shelf::All => true,
        };
        let shelves =
            SHELVES.into_iter().rev().fold(0, |bits, shelf| bits << 1 | u16::from(holds(shelf)));
        let initial =
            label.and_then(|label| label.title.bytes().next()).filter(u8::is_ascii_alphabetic);
        let initial = initial.unwrap_or(0).to_ascii_uppercase();
        Self { index: entry.index() as u16, shelves, initial, age: age.unwrap_or(0) as u8 }
    }

    /// The game's place in the pack.
    pub fn index(&self) -> usize {
        self.index.into()
    }
}

/// A card for each game of a pack.
pub struct Cards<'m> {
    all: &'m [Card],
    shelf: &'m mut [Card],
}

impl<'m> Cards<'m> {
    pub fn read(pack: Pack<'_>, recent: &[GameKey], mut memory: &'m mut [u32]) -> Self {
        let len = pack.len().min(size_of_val(memory) / size_of::<Card>() / 2);
        let (all, shelf) = take(&mut memory, 2 * len).unwrap_or_default().split_at_mut(len);
        all.iter_mut()
            .zip(pack.entries())
            .for_each(|(card, entry)| *card = Card::of(entry, recent));
        Self { all, shelf }
    }

    /// The games of a shelf, in order.
    pub fn on(&mut self, shelf: Shelf) -> &[Card] {
        let bit = SHELVES.iter().position(|&other| other == shelf).unwrap_or(0);
        let ages = if shelf == Shelf::Recent { 0..crate::saves::RECENT_GAMES } else { 0..1 };
        let mut len = 0;
        for age in ages {
            let is_next = |card: &&Card| shelf != Shelf::Recent || usize::from(card.age) == age;
            for card in self.all.iter().filter(|card| card.shelves >> bit & 1 != 0).filter(is_next)
            {
                self.shelf[len] = *card;
                len += 1;
            }
        }
        &self.shelf[..len]
    }
}

/// The first game after `selected` with another initial, or else the first of all.
pub fn next_letter(games: &[Card], selected: usize) -> usize {
    (selected..games.len()).find(|&row| games[row].initial != games[selected].initial).unwrap_or(0)
}

/// The nearest game before `selected` that is the first with its initial.
pub fn previous_letter(games: &[Card], selected: usize) -> usize {
    let end = if selected == 0 { games.len() } else { selected };
    (1..end).rev().find(|&row| games[row].initial != games[row - 1].initial).unwrap_or(0)
}
