//! A pack in the host's memory.

use std::ops::Deref;

/// The bytes of a pack, starting on a word boundary as they do in flash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackBytes {
    words: Vec<u32>,
    length: usize,
}

impl PackBytes {
    /// An aligned copy of `bytes`.
    pub fn new(bytes: &[u8]) -> Self {
        let mut words = vec![0; bytes.len().div_ceil(4)];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        Self { words, length: bytes.len() }
    }
}

impl Deref for PackBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }
}
