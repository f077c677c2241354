//! Writing packs, which `pocketlud_formats::pack` reads.

mod bytes;
mod source;
mod writer;

pub use bytes::PackBytes;
pub use source::Source;
pub use writer::{PackGame, PackWriter, Refusal};
