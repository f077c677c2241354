//! The part of the pack format that is the same in every version.

use super::{Entry, GameKey, PackError, checksum};

/// The first bytes of every pack.
pub const MAGIC: [u8; 8] = *b"PLUDPACK";

const INDEX_ROW_BYTES: usize = 8;

/// The sections of an entry, in the order in which they are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// What host tools need to build the entry again. It comes first in every version.
    Source,
    /// A [`Label`](super::Label).
    Label,
    /// An [`About`](super::About).
    About,
    /// The compiled game.
    Image,
    /// What was learnt about the game. Empty if nothing was.
    Learnt,
}

/// What follows [`MAGIC`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The pack's [`VERSION`](super::VERSION).
    pub version: u16,
    /// The version of the game images.
    pub image_version: u16,
    /// The number of games.
    pub entries: u32,
    /// The size of the whole pack in bytes.
    pub length: u32,
    /// A checksum of all entries, repeated as the pack's last word. Flash that still holds the end
    /// of an older pack has another word there.
    pub stamp: u32,
}

impl Header {
    /// The stamp of a pack whose entries are these bytes.
    #[doc(hidden)]
    pub fn stamp_of(entries: &[u8]) -> u32 {
        // Neither erased flash nor padding may pass for the end of a pack.
        checksum(entries).clamp(1, u32::MAX - 1)
    }

    /// The size of the magic and the header.
    pub const BYTES: usize = 24;

    fn read(bytes: &[u8]) -> Option<Self> {
        let versions = word(bytes, 8)?;
        Some(Self {
            version: versions as u16,
            image_version: (versions >> 16) as u16,
            entries: word(bytes, 12)?,
            length: word(bytes, 16)?,
            stamp: word(bytes, 20)?,
        })
    }

    /// The words that are stored after the magic.
    pub fn to_words(self) -> [u32; 4] {
        let versions = u32::from(self.version) | u32::from(self.image_version) << 16;
        [versions, self.entries, self.length, self.stamp]
    }

    /// The size of the header, the index and their checksum in a pack of `entries` games.
    pub fn front_bytes(entries: usize) -> usize {
        entries.saturating_mul(INDEX_ROW_BYTES).saturating_add(Self::BYTES + 4)
    }
}

/// A pack of any version. Of its entries, only [`Entry::source`] is sure to be readable.
#[derive(Clone, Copy, Debug)]
pub struct Container<'a> {
    header: Header,
    bytes: &'a [u8],
}

impl<'a> Container<'a> {
    /// Opens the pack at the start of `bytes`.
    pub fn open(bytes: &'a [u8]) -> Result<Self, PackError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(PackError::Missing);
        }
        let header = Header::read(bytes).ok_or(PackError::Truncated)?;
        let index_end = Header::front_bytes(header.entries as usize) - 4;
        let expected = word(bytes, index_end).ok_or(PackError::Truncated)?;
        let last_word = (header.length as usize).checked_sub(4).ok_or(PackError::Damaged)?;
        if word(bytes, last_word) != Some(header.stamp) {
            return Err(PackError::Truncated);
        }
        if checksum(&bytes[..index_end]) != expected || last_word < index_end {
            return Err(PackError::Damaged);
        }
        Ok(Self { header, bytes: &bytes[..last_word] })
    }

    /// The header.
    pub fn header(&self) -> Header {
        self.header
    }

    /// Every entry.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let container = *self;
        (0..).map_while(move |index| container.get(index))
    }

    pub(super) fn get(&self, index: usize) -> Option<Entry<'a>> {
        if index >= self.header.entries as usize {
            return None;
        }
        let row = Header::BYTES + index * INDEX_ROW_BYTES;
        let key = GameKey(word(self.bytes, row)?);
        let sections = self.bytes.get(word(self.bytes, row + 4)? as usize..).unwrap_or_default();
        Some(Entry { index, key, sections })
    }
}

/// Finds and checks one of `sections`: each is a length, a checksum, and bytes padded to a word.
pub(super) fn read_section(mut sections: &[u8], section: Section) -> Option<&[u8]> {
    for _ in 0..section as usize {
        let padded = (word(sections, 0)? as usize).checked_next_multiple_of(4)?;
        sections = sections.get(8..)?.get(padded..)?;
    }
    let bytes = sections.get(8..)?.get(..word(sections, 0)? as usize)?;
    (checksum(bytes) == word(sections, 4)?).then_some(bytes)
}

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}
