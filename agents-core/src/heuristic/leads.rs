//! Where two sides play, the placement terms as one table: what the first gains on the second.
//!
//! A change on a site then costs two lookups, whether the weights were learnt or suggested.

use pocketlud_engine::{Concept, Game, Piece, Position};

/// A larger table would take too much of the handheld's search.
const MAX_ENTRIES: usize = 2048;

/// By piece, then by plane, then by site. Plane 0 counts for each piece of a heap, and a higher one
/// for a heap of just that many.
pub(super) struct Leads<'a> {
    pub(super) planes: usize,
    pub(super) table: &'a mut [i16],
}

impl Leads<'_> {
    /// The length of the table, which is 0 if the game cannot have one.
    pub(super) fn len(game: &Game<'_>, planes: usize) -> usize {
        let len = (game.pieces().count() + 1) * planes * game.sites();
        if has_two_sides(game) && !game.has_stacks() && len <= MAX_ENTRIES { len } else { 0 }
    }

    /// `lead` is given a piece, a plane and a site.
    pub(super) fn fill(&mut self, sites: usize, lead: impl Fn(Option<Piece>, usize, usize) -> i32) {
        for (row, leads) in self.table.chunks_mut(sites).enumerate() {
            for (site, entry) in leads.iter_mut().enumerate() {
                let lead = lead(Piece::new(row / self.planes), row % self.planes, site);
                *entry = lead.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }

    /// The lead that the contents of a site give in `position`.
    #[inline(always)]
    pub(super) fn in_position(&self, position: Position<'_>) -> impl Fn(usize) -> i32 {
        let (pieces, counts) = (position.piece_numbers(), position.counts());
        #[inline(always)]
        move |site| {
            let piece = usize::from(pieces[site]);
            let count = counts.map_or(usize::from(piece != 0), |counts| counts[site].into());
            if count == 0 {
                return 0;
            }
            let at = |plane| {
                let index = (piece * self.planes + plane) * pieces.len() + site;
                self.table.get(index).map_or(0, |&lead: &i16| i32::from(lead))
            };
            at(0) * count as i32 + if count < self.planes { at(count) } else { 0 }
        }
    }
}

/// Whether one seat's gain is always the only other's loss.
pub(super) fn has_two_sides(game: &Game<'_>) -> bool {
    game.players() == 2 && !game.concepts().contains(Concept::Teams)
}
