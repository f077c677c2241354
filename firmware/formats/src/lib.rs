//! What pocketlud's host tools write and its handheld reads, with no `std` and no allocator.
//!
//! Both sides use these types, so they cannot disagree about a byte. `docs/formats.md` gives the
//! bytes themselves. Firmware reaches the same items through `pocketlud_firmware`.
//!
//! | Part | Holds | Written by |
//! | --- | --- | --- |
//! | [`pack`] | The games of a handheld, with their sources and what was learnt about them | The host |
//! | `scene` | How to draw one game; a section of its image | The host |
//! | `guide`, `puzzles` | What the screens teach of one game; parts of its entry in a pack | The host |
//! | [`saves`] | Games in progress, results and settings, safe against a power cut | The handheld |
//! | [`FlashLayout`] | Where the firmware, the pack and the saves lie in flash | |
//!
//! Packs and scenes are read in place, from flash that is mapped into memory. Each format has a
//! version, and every later release reads it.
//!
//! ```
//! use pocketlud_formats::FlashLayout;
//! use pocketlud_formats::pack::{Pack, PackError};
//!
//! let flash = vec![0xFF; 2 << 20];
//! let area = FlashLayout::new(2).pack;
//! let opened = Pack::open(&flash[area.start as usize..area.end as usize], 1);
//! assert_eq!(opened.err(), Some(PackError::Missing));
//! ```

#![no_std]

mod checksum;
#[doc(hidden)]
pub mod guide;
mod layout;
mod list;
mod memory_flash;
pub mod pack;
#[doc(hidden)]
pub mod puzzles;
pub mod saves;
#[doc(hidden)]
pub mod scene;

pub use layout::FlashLayout;
#[doc(hidden)]
pub use list::List;
pub use memory_flash::MemoryFlash;
