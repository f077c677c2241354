//! What was prepared for one game.

use std::collections::BTreeMap;

use crc::{CRC_32_ISO_HDLC, Crc};
use pocketlud_agents::endgame::{Pits, Solved};
use pocketlud_agents::learnt::book::Book;
use pocketlud_agents::learnt::network::Network;
use pocketlud_agents::learnt::patterns::Patterns;
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::learnt::{self, CUT_OFF, MAGIC, SEARCH, SELECTIVITY, Tag, VERSION};
use pocketlud_agents::{AgentKind, Selectivity};
use pocketlud_formats::puzzles::TAG as PUZZLES;

use crate::Error;

const TABLES: [Tag; 2] = [Solved::TAG, Pits::TAG];
const FOR_A_SEARCH: [Tag; 7] = [
    Weights::TAG,
    Patterns::TAG,
    Patterns::TACTICS_TAG,
    Network::TAG,
    SELECTIVITY,
    CUT_OFF,
    Book::TAG,
];

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// What was prepared for one game: a part for each method, under its tag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Learnt {
    parts: BTreeMap<Tag, Vec<u8>>,
}

impl Learnt {
    pub(crate) const NOTHING: Self = Self { parts: BTreeMap::new() };

    /// One part alone.
    pub fn of(tag: Tag, bytes: Vec<u8>) -> Self {
        Self { parts: [(tag, bytes)].into() }
    }

    /// One part, with the choice of the search that uses it.
    pub fn for_search(search: AgentKind, tag: Tag, bytes: Vec<u8>) -> Self {
        Self { parts: [(SEARCH, search.name().into()), (tag, bytes)].into() }
    }

    /// The same, with these methods for alpha-beta.
    #[must_use]
    pub fn with_selectivity(mut self, methods: Selectivity) -> Self {
        self.parts.insert(SELECTIVITY, methods.bits().to_le_bytes().into());
        self
    }

    /// The same, with playouts that are left to the static evaluation after so many `plies`.
    #[must_use]
    pub fn with_cut_off(mut self, plies: u16) -> Self {
        self.parts.insert(CUT_OFF, plies.to_le_bytes().into());
        self
    }

    /// Whether it has no part.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Whether it has a table from [`solve`](crate::solve).
    pub fn has_table(&self) -> bool {
        TABLES.iter().any(|tag| self.parts.contains_key(tag))
    }

    /// The same, less any such table.
    #[must_use]
    pub fn without_table(mut self) -> Self {
        self.parts.retain(|tag, _| !TABLES.contains(tag));
        self
    }

    /// The same, less any puzzles.
    #[must_use]
    pub fn without_puzzles(mut self) -> Self {
        self.parts.remove(&PUZZLES);
        self
    }

    /// Whether it has puzzles.
    pub fn has_puzzles(&self) -> bool {
        self.parts.contains_key(&PUZZLES)
    }

    /// Whether it has a network.
    pub fn has_network(&self) -> bool {
        self.parts.contains_key(&Network::TAG)
    }

    /// The same, less any network. Weights then take its place, and playouts go on to the end.
    #[must_use]
    pub fn without_network(mut self) -> Self {
        self.parts.retain(|tag, _| ![Network::TAG, CUT_OFF].contains(tag));
        self
    }

    /// The most seeds in its endgame database, if it has one.
    pub fn seeds(&self) -> Option<usize> {
        Some(Pits::open(self.parts.get(&Pits::TAG)?)?.seeds.into())
    }

    /// [Adds](Self::add) `newer`. If that chooses another way to play, what was learnt for the old
    /// one goes.
    ///
    /// A network stays if `newer` never met one, which its lack of a selectivity shows.
    pub fn update(&mut self, mut newer: Self) {
        let mut for_a_search =
            newer.parts.iter().filter(|(tag, _)| !TABLES.contains(tag) && **tag != PUZZLES);
        let is_known = for_a_search.all(|(tag, part)| self.parts.get(tag) == Some(part));
        if self.has_network() && !newer.parts.contains_key(&SELECTIVITY) {
            newer.parts.remove(&SEARCH);
        } else if newer.parts.contains_key(&SEARCH) && !is_known {
            self.parts.retain(|tag, _| !FOR_A_SEARCH.contains(tag));
        }
        self.add(newer);
    }

    /// Takes the parts of `other`, in place of any with their tags.
    pub fn add(&mut self, other: Self) {
        self.parts.extend(other.parts);
    }

    /// Drops the positions with the most seeds until it fits `room` bytes, and says whether it does.
    pub fn shrink_to(&mut self, room: usize) -> bool {
        while self.size() > room {
            let Some(bytes) = self.parts.get_mut(&Pits::TAG) else { return false };
            if !crate::pits::drop_a_seed(bytes) {
                return false;
            }
        }
        true
    }

    fn size(&self) -> usize {
        8 + self.parts.values().map(|part| 8 + part.len().next_multiple_of(4)).sum::<usize>()
    }

    /// The bytes for a pack, and for `Game::with_learnt`.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, VERSION.to_le_bytes()].concat();
        for (tag, part) in &self.parts {
            bytes.extend([tag, &(part.len() as u32).to_le_bytes(), &part[..]].concat());
            bytes.resize(bytes.len().next_multiple_of(4), 0);
        }
        bytes
    }

    /// The bytes of a file: the same, then the hash of the game's rules and a checksum.
    pub fn to_file(&self, rules_hash: u64) -> Vec<u8> {
        let mut file = self.to_bytes();
        file.extend(rules_hash.to_le_bytes());
        file.extend(CRC.checksum(&file).to_le_bytes());
        file
    }

    /// Reads a file that was written for the rules with this hash.
    pub fn from_file(file: &[u8], rules_hash: u64) -> Result<Self, Error> {
        let version =
            file.strip_prefix(&MAGIC).and_then(<[u8]>::first_chunk).ok_or(Error::Damaged)?;
        if *version != VERSION.to_le_bytes() {
            return Err(Error::OtherVersion(u32::from_le_bytes(*version)));
        }
        let (rest, checksum) = file.split_last_chunk().ok_or(Error::Damaged)?;
        let bytes = rest.strip_suffix(&rules_hash.to_le_bytes());
        let bytes = bytes.filter(|_| CRC.checksum(rest) == u32::from_le_bytes(*checksum));
        bytes.map(Self::from_bytes).ok_or(Error::Damaged)
    }

    /// Reads the bytes of a pack, whose checksum has passed.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self { parts: learnt::parts(bytes).map(|(tag, part)| (tag, part.to_vec())).collect() }
    }
}
