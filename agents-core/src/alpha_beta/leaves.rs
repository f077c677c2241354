//! The position that each frame's value comes from, which self-play learns from.

/// A position for each ply, or nothing if no leaves are kept.
pub(super) struct Leaves<'a>(pub(super) &'a mut [u32]);

impl Leaves<'_> {
    /// The search has come to `position`, which is its own leaf until a move from it is best.
    #[inline]
    pub(super) fn enter(&mut self, ply: usize, position: &[u32]) {
        if !self.0.is_empty() {
            self.0[ply * position.len()..][..position.len()].copy_from_slice(position);
        }
    }

    /// The child that was just searched is the best at `ply`.
    #[inline]
    pub(super) fn adopt(&mut self, ply: usize, words: usize) {
        if !self.0.is_empty() {
            self.0.copy_within((ply + 1) * words..(ply + 2) * words, ply * words);
        }
    }
}
