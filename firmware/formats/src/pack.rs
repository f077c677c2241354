//! The pack: the games of a handheld, read in place from flash.
//!
//! A pack is a [`Container`] of entries, each a row of [`Section`]s with a checksum of their own.
//! Opening checks only the header and the index. A section is checked when it is read, so boot is
//! quick and a damaged game harms no other. `docs/formats.md` gives the bytes.

mod card;
mod container;
mod entry;

#[doc(hidden)]
pub use card::{Card, Region};
pub use container::{Container, Header, MAGIC, Section};
pub use entry::{About, Entry, Family, GameKey, Label};

pub use crate::checksum::checksum;

/// The version of the sections after [`Section::Source`]. The rest of the format never changes.
pub const VERSION: u16 = 1;

/// Why a pack, or one of its games, cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// The bytes do not begin like a pack.
    #[error("there is no pack of games")]
    Missing,
    /// The end of the pack was never written.
    #[error("the pack is cut short; copy it again")]
    Truncated,
    /// A checksum is wrong.
    #[error("the pack is damaged; copy it again")]
    Damaged,
    /// The pack is of another [`VERSION`].
    #[error("the pack has format {found}, not {wanted}; rebuild it with `pocketlud pack`")]
    PackVersion {
        /// The pack's version.
        found: u16,
        /// The version that is read here.
        wanted: u16,
    },
    /// The games were compiled for a later engine.
    #[error(
        "the games have format {found}, and this firmware runs up to {wanted}; flash a newer one"
    )]
    ImageVersion {
        /// The version of the pack's images.
        found: u16,
        /// The version that the engine runs.
        wanted: u16,
    },
}

/// A pack whose games this build can run. They are in the order of their titles.
#[derive(Clone, Copy, Debug)]
pub struct Pack<'a>(Container<'a>);

impl<'a> Pack<'a> {
    /// Opens the pack at the start of `bytes`, for an engine that runs images up to
    /// `image_version`.
    pub fn open(bytes: &'a [u8], image_version: u16) -> Result<Self, PackError> {
        let container = Container::open(bytes)?;
        let header = container.header();
        if header.version != VERSION {
            return Err(PackError::PackVersion { found: header.version, wanted: VERSION });
        }
        if header.image_version > image_version {
            let found = header.image_version;
            return Err(PackError::ImageVersion { found, wanted: image_version });
        }
        Ok(Self(container))
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.0.header().entries as usize
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The game at `index`.
    pub fn get(&self, index: usize) -> Option<Entry<'a>> {
        self.0.get(index)
    }

    /// Every game.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.0.entries()
    }

    /// The game with `key`. No two games of a pack share one.
    pub fn find(&self, key: GameKey) -> Option<Entry<'a>> {
        self.entries().find(|entry| entry.key() == key)
    }
}
