//! Room for the sites that are not of the board's default type.

use pocketlud_geometry::SiteType;
use pocketlud_language::Call;

use super::Equipment;
use crate::declaration::{Feature, Need, NeedsIndex, common};

/// The cells, edges or vertices of a board whose pieces normally stand on another type of site.
///
/// A description numbers each type from 0. The engine numbers these after the hands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Annex {
    /// The type of its sites.
    pub site_type: SiteType,
    /// The engine's number for its first site.
    pub first_site: usize,
    /// The number of its sites.
    pub size: usize,
    /// Whether a rule puts pieces there, and does not only ask where its sites are.
    pub holds_pieces: bool,
}

impl Equipment {
    /// The type of a board site, and its number among those of that type.
    pub fn locate(&self, site: usize) -> Option<(SiteType, usize)> {
        let annex = self.annexes.iter().rfind(|annex| annex.first_site <= site);
        match annex {
            Some(annex) => (site < self.sites).then(|| (annex.site_type, site - annex.first_site)),
            None => (site < self.board_sites()).then(|| (self.board.default_type(), site)),
        }
    }

    /// The annexes on which pieces can stand.
    pub(crate) fn inhabited_annexes(&self) -> impl Iterator<Item = &Annex> {
        self.annexes.iter().filter(|annex| annex.holds_pieces)
    }

    /// Adds an annex for each other type of site that `game` uses.
    pub(super) fn add_annexes(&mut self, game: &Call, needs: &NeedsIndex) {
        for site_type in [SiteType::Cell, SiteType::Edge, SiteType::Vertex] {
            let (mut is_used, mut holds_pieces) = (false, false);
            game.walk(&mut |call| {
                is_used |= self.is_about_board_sites(call, &needs.of(call), site_type);
                holds_pieces |= matches!(call.declaration.yields, "from" | "to" | "startRule")
                    && common::site_type(call) == Some(site_type);
            });
            if is_used && site_type != self.board.default_type() {
                let size = self.board.sites(site_type).len();
                self.annexes.push(Annex { site_type, first_site: self.sites, size, holds_pieces });
                self.sites += size;
            }
        }
    }

    fn is_about_board_sites(&self, call: &Call, needs: &[Need], site_type: SiteType) -> bool {
        let is_ignored = |need: &Need| matches!(need, Need::Feature(Feature::SiteTypeIgnored));
        // Hands are made of cells, so a description says `Cell` for them on any board.
        let may_mean_a_hand = site_type == SiteType::Cell && !self.hands.is_empty();
        match call.declaration.yields {
            _ if needs.iter().any(|need| matches!(need, Need::Sites(own) if *own == site_type)) => {
                true
            }
            _ if needs.iter().any(is_ignored) => false,
            "board" => false,
            "region" if common::site_type(call) == Some(site_type) => true,
            _ => !may_mean_a_hand && common::own_site_type(call) == Some(site_type),
        }
    }
}
