//! Writing the bytes of an image.

use pocketlud_engine::format::{self, Header, Pool, Section};

/// A header and its sections, which can still change. It prints as a listing of its code.
#[derive(Clone, Debug)]
pub struct Image {
    /// What the engine reads first.
    pub header: Header,
    pool: Pool,
    sections: [Vec<u8>; Section::COUNT],
}

impl Image {
    pub(super) fn new(header: Header, pool: Pool) -> Self {
        Self { header, pool, sections: Default::default() }
    }

    pub(super) fn section(&self, section: Section) -> &[u8] {
        &self.sections[section as usize]
    }

    /// Replaces a section.
    pub fn set(&mut self, section: Section, bytes: Vec<u8>) {
        self.header.sections[section as usize] = bytes.len() as u32;
        self.sections[section as usize] = bytes;
    }

    /// The image, as words so that it is aligned.
    pub fn to_words(&self) -> Vec<u32> {
        let pad = |bytes: &mut Vec<u8>| bytes.resize(bytes.len().next_multiple_of(4), 0);
        let mut body =
            postcard::to_extend(&(self.header, self.pool), Vec::new()).expect("a vector can grow");
        for section in &self.sections {
            pad(&mut body);
            body.extend(section);
        }
        pad(&mut body);
        let preamble =
            [u32::from_le_bytes(format::MAGIC), format::VERSION, format::checksum(&body)];
        let words = body.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        preamble.into_iter().chain(words).collect()
    }
}
