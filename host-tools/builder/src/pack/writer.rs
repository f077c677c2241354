//! Writes packs. [`pocketlud_formats::pack`] reads them.

use pocketlud_formats::pack::{self, About, Card, GameKey, Header, Label, checksum};
use serde::Serialize;

use super::{PackBytes, Source};

/// The library screen stays quick up to this many games.
const MAX_GAMES: usize = 2000;

/// A game to put in a pack.
#[derive(Clone, Copy, Debug)]
pub struct PackGame<'a> {
    /// What lists show.
    pub label: Label<'a>,
    /// Whether lists mark it as slow.
    pub is_slow: bool,
    /// What else the library knows of it.
    pub card: Card<'a>,
    /// What the help screen shows.
    pub about: About<'a>,
    /// The encoded guide, or nothing.
    pub guide: &'a [u8],
    /// The compiled game.
    pub image: &'a [u8],
    /// What was learnt about it, or nothing.
    pub learnt: &'a [u8],
    /// What it was compiled from.
    pub source: &'a Source,
}

/// Why a game was not added to a pack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Saves could not tell this game from the one with the given name.
    #[error("its name clashes with `{0}`, which is in the pack already")]
    NameTaken(String),
    /// The pack's area of flash is full.
    #[error("it needs {needed} bytes of flash, and {left} are left")]
    NoRoom {
        /// The game's size.
        needed: usize,
        /// The room that remains.
        left: usize,
    },
    /// The pack has as many games as it can.
    #[error("a pack holds at most {MAX_GAMES} games")]
    TooMany,
}

/// A pack under construction.
#[derive(Clone, Debug)]
pub struct PackWriter {
    image_version: u16,
    room: usize,
    entries: Vec<Encoded>,
}

#[derive(Clone, Debug)]
struct Encoded {
    title: String,
    name: String,
    /// The name of the game that it is a variant of, or else its own.
    family: String,
    key: GameKey,
    sections: Vec<u8>,
    /// Where the last section starts.
    learnt_at: usize,
}

impl PackWriter {
    /// An empty pack for images of `image_version`, which may grow to `room` bytes.
    pub fn new(image_version: u16, room: usize) -> Self {
        Self { image_version, room, entries: Vec::new() }
    }

    /// Adds a game. If it is refused, the pack is as it was.
    pub fn add(&mut self, game: PackGame) -> Result<(), Refusal> {
        let PackGame { label, is_slow, card, about, guide, image, learnt, source } = game;
        let key = GameKey::of(label.name);
        if let Some(other) = self.entries.iter().find(|other| other.key == key) {
            return Err(Refusal::NameTaken(other.name.clone()));
        }
        let count = self.entries.len();
        if count == MAX_GAMES {
            return Err(Refusal::TooMany);
        }
        let listing = match (is_slow, card == Card::default()) {
            (false, true) => encode(&label),
            _ => encode(&(label, is_slow, card)),
        };
        let help = [&encode(&about), guide].concat();
        let sections = [&source.deflate(), &listing, &help, image, learnt].map(frame).concat();
        let needed = sections.len() + Header::front_bytes(count + 1) - Header::front_bytes(count);
        let left = self.room_left();
        if needed > left {
            return Err(Refusal::NoRoom { needed, left });
        }
        self.entries.push(Encoded {
            title: label.title.to_lowercase(),
            name: label.name.into(),
            family: source.parent.clone().unwrap_or_else(|| label.name.into()),
            key,
            learnt_at: sections.len() - frame(learnt).len(),
            sections,
        });
        Ok(())
    }

    /// Lets the pack grow to `room` bytes from now on.
    pub fn set_room(&mut self, room: usize) {
        self.room = room;
    }

    /// The bytes by which the pack may still grow.
    pub fn room_left(&self) -> usize {
        self.room.min(u32::MAX as usize).saturating_sub(self.size())
    }

    /// Replaces what was learnt about the game called `name`, so that games can be given room
    /// before tables are. It says whether there is such a game, and room.
    #[must_use]
    pub fn set_learnt(&mut self, name: &str, learnt: &[u8]) -> bool {
        let (left, framed) = (self.room_left(), frame(learnt));
        let entry = self.entries.iter_mut().find(|entry| entry.name == name);
        let fits =
            |entry: &&mut Encoded| entry.learnt_at + framed.len() <= entry.sections.len() + left;
        let Some(entry) = entry.filter(fits) else { return false };
        entry.sections.splice(entry.learnt_at.., framed);
        true
    }

    /// The pack, with its games in the order of their titles.
    pub fn finish(mut self) -> PackBytes {
        // A game's variants follow it in the order in which they came.
        self.entries.sort_by(|a, b| (&a.title, &a.family).cmp(&(&b.title, &b.family)));
        let front = Header::front_bytes(self.entries.len());
        let (mut index, mut body) = (Vec::new(), Vec::new());
        for entry in &self.entries {
            index.extend([entry.key.0, (front + body.len()) as u32]);
            body.extend(&entry.sections);
        }
        let header = Header {
            version: pack::VERSION,
            image_version: self.image_version,
            entries: self.entries.len() as u32,
            length: self.size() as u32,
            stamp: Header::stamp_of(&body),
        };
        let mut bytes = pack::MAGIC.to_vec();
        bytes.extend(header.to_words().into_iter().chain(index).flat_map(u32::to_le_bytes));
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes.extend(body);
        bytes.extend(header.stamp.to_le_bytes());
        PackBytes::new(&bytes)
    }

    fn size(&self) -> usize {
        let body: usize = self.entries.iter().map(|entry| entry.sections.len()).sum();
        Header::front_bytes(self.entries.len()) + body + 4
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("strings and numbers always encode")
}

fn frame(section: &[u8]) -> Vec<u8> {
    let length = section.len() as u32;
    let mut framed = [&length.to_le_bytes(), &checksum(section).to_le_bytes(), section].concat();
    framed.resize(framed.len().next_multiple_of(4), 0);
    framed
}
