//! Cells, edges and vertices.
//!
//! In a description a site is a bare number, and each ludeme says of which type. So numbers stay
//! as the description has them, and become the engine's only where the position is touched.

use std::ops::Deref;
use std::rc::Rc;

use pocketlud_geometry::{SiteType, Sites};
use pocketlud_ir::{Code, Entry, OFF, Op, SetSource, SiteSpace, StoredSet};
use pocketlud_language::{Call, Result};

use super::Lower;
use super::region::Region;
use crate::declaration::common;
use crate::equipment::Equipment;

/// The board's sites of one type, held apart from the state of lowering.
#[derive(Clone)]
pub(crate) struct Geometry(Rc<Equipment>, SiteType);

impl Deref for Geometry {
    type Target = Sites;

    fn deref(&self) -> &Sites {
        self.0.board.sites(self.1)
    }
}

impl Lower {
    /// The type of site that the ludeme being lowered is about, or that its moves start from.
    pub fn site_type(&self) -> SiteType {
        self.site_types[0]
    }

    pub fn geometry(&self) -> Geometry {
        Geometry(self.equipment.clone(), self.site_type())
    }

    /// Lowers `body` as if it were about another type of site.
    pub fn on_sites_of<T>(
        &mut self,
        site_type: SiteType,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.site_types, [site_type; 2]);
        let lowered = body(self);
        self.site_types = outer;
        lowered
    }

    /// The types of site at which the moves of `call` start and end.
    pub fn site_types_of(&self, call: &Call) -> [SiteType; 2] {
        let default = match call.declaration.yields {
            "direction" => self.site_type(),
            _ => self.equipment.board.default_type(),
        };
        common::site_types(call, default)
    }

    /// Gives the site types of `call` to those of `moves` that it made itself.
    pub(super) fn with_site_types(&self, moves: Code, call: &Call) -> Code {
        if self.equipment.annexes.is_empty() {
            return moves;
        }
        let site_types = self.site_types_of(call);
        moves.rewrite_moves(&mut |mut parts| {
            parts.info.site_spaces.get_or_insert(site_types.map(site_space));
            parts.into()
        })
    }

    /// Whether the sites of a type have the engine's numbers, and no piece is ever on any other.
    fn is_unmixed(&self, site_type: SiteType) -> bool {
        self.equipment
            .annexes
            .iter()
            .all(|annex| !annex.holds_pieces && annex.site_type != site_type)
    }

    /// The engine's number for each site of a type, hands included.
    fn stored_sites(&self, site_type: SiteType) -> Vec<i32> {
        let annexes = &self.equipment.annexes;
        let unannexed = 0..annexes.first().map_or(self.equipment.sites, |annex| annex.first_site);
        let Some(annex) = annexes.iter().find(|annex| annex.site_type == site_type) else {
            return unannexed.map(|site| site as i32).collect();
        };
        let hands = unannexed.skip(annex.size).filter(|_| site_type == SiteType::Cell);
        // Between the last cell and the first hand lie numbers that stand for no cell.
        let in_hand = |site| if site < self.equipment.board_sites() { OFF } else { site as i32 };
        (annex.first_site as i32..).take(annex.size).chain(hands.map(in_hand)).collect()
    }

    /// Hands are made of cells, and `count` and `who` do not see them if asked about another type.
    pub fn hides_hands(&self) -> bool {
        self.site_type() != SiteType::Cell
            && self.equipment.hands.iter().any(|hand| !hand.holds_dice)
    }

    /// Whether a piece on `site` can matter. Where only the hands' cells are in play, one on a cell
    /// of the board cannot, and must not land on the vertex or the edge with that number.
    pub fn is_in_play(&self, site: &Code) -> Code {
        let has_room = self.site_type() == self.equipment.board.default_type()
            || self.equipment.annexes.iter().any(|annex| annex.site_type == self.site_type());
        Code::from(has_room).or(site.clone().at_least(self.equipment.board_sites()))
    }

    /// No site of a ray is higher than this, which is close wherever that spares a test for a hand.
    pub fn last_ray_site(&self) -> i32 {
        (if self.hides_hands() { self.geometry().len() } else { self.equipment.sites }) as i32 - 1
    }

    /// How many sites of the present type there are, hands included.
    pub fn site_count(&self) -> usize {
        if self.equipment.annexes.is_empty() {
            return self.equipment.sites;
        }
        self.stored_sites(self.site_type()).len()
    }

    /// The engine's number for a site of the present type.
    pub fn stored(&self, site: impl Into<Code>) -> Code {
        self.stored_as(self.site_type(), site.into())
    }

    /// The engine's number for the site at which a move ends.
    pub fn stored_arrival(&self, site: impl Into<Code>) -> Code {
        self.stored_as(self.site_types[1], site.into())
    }

    pub(super) fn stored_as(&self, site_type: SiteType, site: Code) -> Code {
        if self.is_unmixed(site_type) {
            return site;
        }
        site.look_up(self.stored_sites(site_type).into_iter().map(Entry::from).collect(), OFF)
    }

    /// The sites of the present type in one of a row of the position's sets.
    pub fn stored_region(&mut self, sets: StoredSet, row: Code) -> Region {
        let sets = SetSource::Stored(sets);
        if self.is_unmixed(self.site_type()) {
            return Region::Row(sets, row);
        }
        let all = Region::of(0..self.site_count());
        if self.site_type() == self.equipment.board.default_type() {
            return Region::Row(sets, row).intersection(all);
        }
        let site = self.site_local();
        Region::Filtered(all.into(), site, Code::new(Op::Contains(sets), [row, self.stored(site)]))
    }
}

const SITE_TYPES: [SiteType; 3] = [SiteType::Cell, SiteType::Edge, SiteType::Vertex];

/// The name by which the IR knows the numbering of one type of site.
fn site_space(site_type: SiteType) -> SiteSpace {
    SiteSpace(SITE_TYPES.iter().take_while(|&&other| other != site_type).count() as u8)
}

pub(super) fn site_type_of(space: SiteSpace) -> SiteType {
    SITE_TYPES[usize::from(space.0)]
}
