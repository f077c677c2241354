//! Dividing the caller's memory.

use super::Deferred;
use super::frame::WINDOW;
use crate::Move;
use crate::format::Header;

/// The parts of an engine's memory.
pub(crate) struct Memory<'a> {
    pub(super) position: &'a mut [u32],
    pub(super) frames: &'a mut [u32],
    pub(super) saved: &'a mut [u32],
    pub(super) moves: &'a mut [u32],
    pub(super) actions: &'a mut [u32],
    pub(super) history: &'a mut [u32],
}

impl<'a> Memory<'a> {
    pub(crate) fn min_words(header: &Header) -> usize {
        fixed_sizes(header).iter().chain(&elastic_sizes(header)).sum()
    }

    /// The parts whose need was only measured grow with spare memory, in proportion.
    pub(super) fn divide(header: &Header, mut words: &'a mut [u32]) -> Option<Self> {
        let (fixed, elastic) = (fixed_sizes(header), elastic_sizes(header));
        let spare = words.len().checked_sub(Self::min_words(header))?;
        let scale = 1 + spare / elastic.iter().sum::<usize>();
        let mut take = |len: usize| words.split_off_mut(..len);
        let most_saved = usize::from(Header::MAX_SAVED) * usize::from(header.layout.words);
        Some(Self {
            position: take(fixed[0])?,
            frames: take(fixed[1])?,
            saved: take((elastic[0] * scale).min(most_saved))?,
            moves: take(elastic[1] * scale)?,
            actions: take(elastic[2] * scale)?,
            history: take(elastic[3] * scale)?,
        })
    }
}

fn fixed_sizes(header: &Header) -> [usize; 2] {
    let (frames, frame) = (usize::from(header.needs.frames), header.frame_words());
    [header.layout.words.into(), (frames - 1) * frame + frame.max(WINDOW)]
}

fn elastic_sizes(header: &Header) -> [usize; 4] {
    let needs = &header.needs;
    [
        usize::from(needs.saved) * usize::from(header.layout.words),
        usize::from(needs.moves) * size_of::<Move>() / 4,
        usize::from(needs.actions) * size_of::<Deferred>() / 4,
        needs.history.into(),
    ]
}
