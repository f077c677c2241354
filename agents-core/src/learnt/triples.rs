//! What three sites in a row are worth together: pieces that guard, threaten or block each other.

use pocketlud_engine::Piece;
use serde::{Deserialize, Serialize};

/// A table of values for each direction in which a board has rows of three.
///
/// A triple's *code* is its index in the values: where its table starts, plus the classes of what
/// is on its sites as the digits of a number. Halves are little-endian.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Triples<'a> {
    /// The number of classes. That of an empty site is 0.
    pub radix: u8,
    /// The class of each piece, by number.
    pub classes: &'a [u8],
    /// For each triple, a half: its code while it is empty.
    pub empty_codes: &'a [u8],
    /// The digits that are listed for each site.
    pub digits_per_site: u8,
    /// For each site, a half for each digit that it is: four times the triple, plus the digit's
    /// power. Spare ones have all bits set.
    pub digits: &'a [u8],
    /// How far the values are shifted left, to be hundredths of a pawn for the first seat.
    pub shift: u8,
    /// An `i8` for each code. An empty triple's is 0.
    pub values: &'a [u8],
}

impl Triples<'_> {
    /// The number of triples.
    pub(crate) fn count(&self) -> usize {
        self.empty_codes.len() / 2
    }

    /// Gives `codes` those of an empty board.
    pub(crate) fn clear(&self, codes: &mut [u16]) {
        for (code, &empty) in codes.iter_mut().zip(self.empty_codes.as_chunks().0) {
            *code = u16::from_le_bytes(empty);
        }
    }

    /// Changes what is on `site`, and gives the change in value.
    #[inline]
    pub(crate) fn replace(
        &self,
        site: usize,
        [before, now]: [Option<Piece>; 2],
        codes: &mut [u16],
    ) -> i32 {
        let (step, radix) = (self.class(now).wrapping_sub(self.class(before)), self.radix.into());
        let steps = [step, step.wrapping_mul(radix), step.wrapping_mul(radix * radix), 0];
        let size = 2 * usize::from(self.digits_per_site);
        let digits = self.digits.get(site * size..(site + 1) * size).unwrap_or_default();
        let mut change = 0;
        for &digit in digits.as_chunks().0 {
            let digit = usize::from(u16::from_le_bytes(digit));
            let Some(code) = codes.get_mut(digit / 4) else { break };
            change -= self.value(*code);
            *code = code.wrapping_add(steps[digit % 4]);
            change += self.value(*code);
        }
        change << (self.shift & 7)
    }

    /// The work of replacing one piece.
    #[inline]
    pub(crate) fn work(&self) -> u32 {
        2 + u32::from(self.digits_per_site) * 2 / 3
    }

    #[inline]
    fn class(&self, piece: Option<Piece>) -> u16 {
        piece.and_then(|piece| self.classes.get(piece.number())).map_or(0, |&class| class.into())
    }

    #[inline]
    fn value(&self, code: u16) -> i32 {
        self.values.get(usize::from(code)).map_or(0, |&value| (value as i8).into())
    }
}
