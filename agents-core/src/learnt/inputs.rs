//! What a network sees of a position: one input for each occupied site.

use pocketlud_engine::Position;
use serde::{Deserialize, Serialize};

/// How the planes of one piece number lie among those of a site.
///
/// Each of its states has a plane for a heap of one, of two, and so on up to `sizes`. If `stride` is
/// greater, a last plane counts once for each further piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Kind {
    /// Its first plane.
    pub first: u8,
    /// The sizes of heap that are told apart; 0 if the network overlooks it.
    pub sizes: u8,
    /// The planes for each state.
    pub stride: u8,
    /// The states that are told apart.
    pub states: u8,
}

/// What is on one site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub struct Input {
    /// The row of weights that counts once: the site's first, plus the plane.
    pub row: u16,
    /// How often the next row counts.
    pub excess: u16,
}

impl Input {
    /// That of an empty site.
    pub const NONE: Self = Self { row: u16::MAX, excess: 0 };
}

/// How the inputs of a game are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs<'a> {
    /// The number of sites, with the hands.
    pub sites: u16,
    /// The planes of a site.
    pub planes: u8,
    /// A [`Kind`] for each piece number, from 0.
    pub kinds: &'a [u8],
}

impl<'a> Inputs<'a> {
    /// The rows of all sites.
    pub fn rows(&self) -> usize {
        usize::from(self.sites) * usize::from(self.planes)
    }

    /// The kind of each piece number.
    #[inline(always)]
    pub fn kinds(&self) -> &'a [Kind] {
        bytemuck::cast_slice(self.kinds.as_chunks::<{ size_of::<Kind>() }>().0)
    }

    /// Whether a site has more to it than its piece.
    pub(crate) fn has_details(&self) -> bool {
        self.kinds().iter().any(|kind| kind.stride > 1 || kind.states > 1)
    }

    /// The input of a `site` that holds the piece of this number, whatever its count and state.
    #[inline(always)]
    pub(crate) fn of_piece(&self, piece: u8, site: usize) -> Input {
        match self.kinds().get(usize::from(piece)) {
            Some(kind) if piece != 0 && kind.sizes != 0 => self.input(site, kind.first.into(), 0),
            _ => Input::NONE,
        }
    }

    /// The input of `site`. A stack is known by its top piece and its height.
    #[inline]
    pub fn at(&self, position: &Position<'_>, site: usize) -> Input {
        let piece = position.piece(site).map_or(0, |piece| piece.number());
        let count = position.count(site).max(piece.min(1));
        let kind = self.kinds().get(piece).copied().unwrap_or_default();
        let size = count.min(kind.sizes.into());
        if size == 0 {
            return Input::NONE;
        }
        let state = position.state(site).min(kind.states.saturating_sub(1));
        let first = usize::from(kind.first) + usize::from(state) * usize::from(kind.stride);
        self.input(site, first + size - 1, if kind.stride > kind.sizes { count - size } else { 0 })
    }

    #[inline(always)]
    fn input(&self, site: usize, plane: usize, excess: usize) -> Input {
        Input { row: (site * usize::from(self.planes) + plane) as u16, excess: excess as u16 }
    }
}
