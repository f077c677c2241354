//! A list that is read in place, an item at a time.

use core::marker::PhantomData;

use serde::{Deserialize, Serialize};

/// Items in postcard, one after another. Damage ends it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct List<'a, T> {
    bytes: &'a [u8],
    #[serde(skip)]
    item: PhantomData<T>,
}

impl<'a, T> List<'a, T> {
    /// The list with these bytes.
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, item: PhantomData }
    }

    /// Whether it has no item.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
}

impl<'a, T: Deserialize<'a>> Iterator for List<'a, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let (item, rest) = postcard::take_from_bytes(self.bytes).ok()?;
        self.bytes = rest;
        Some(item)
    }
}

impl<T> Clone for List<'_, T> {
    fn clone(&self) -> Self {
        Self::new(self.bytes)
    }
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self::new(&[])
    }
}
