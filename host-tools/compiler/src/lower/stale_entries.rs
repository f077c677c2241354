//! Sites that Ludii goes on listing for an owner after its pieces have left.
//!
//! A move with a `count:` lists its target once more even if that held pieces, and emptying a site
//! takes only one entry off. So from then on the site is always listed. This does not happen in a
//! game with stacks, or with more than one type of site.

use pocketlud_geometry::SiteType;
use pocketlud_ir::{Code, OFF, Op, Relevance, StoredSet, nothing, sequence, when};

use super::Lower;
use super::region::Region;
use super::roles::Owners;
use crate::declaration::Feature;

fn listed_twice(owner: usize) -> StoredSet {
    StoredSet::named(&format!("listed twice for {owner}"), Relevance::Search)
}

impl Lower {
    /// The owners whose sites can be listed twice.
    fn owners_of_heaps(&self) -> Vec<usize> {
        let own = self.equipment.board.default_type();
        let has_one_type = self.survey.site_types.iter().all(|&named| named == own)
            && match own {
                SiteType::Cell => true,
                // Hands and dice are cells.
                SiteType::Vertex => self.equipment.hands.is_empty(),
                SiteType::Edge => false,
            };
        let moves_heaps = has_one_type && !self.has_stacks && self.survey.has(Feature::HeapMoves);
        let has_pieces = |owner: &usize| {
            self.equipment.pieces.iter().any(|kind| kind.owner == *owner && !kind.is_die)
        };
        (1..=self.equipment.shared()).filter(|_| moves_heaps).filter(has_pieces).collect()
    }

    /// The sites that are listed for `owners` whatever they hold.
    pub fn stale_entries(&self, owners: &Owners) -> Region {
        self.owners_of_heaps().into_iter().fold(Region::EMPTY, |sites, owner| {
            let (is_asked, own) = (owners.include(self, &owner.into()), listed_twice(owner));
            sites.union(Region::choose(is_asked, Region::stored(own), Region::EMPTY))
        })
    }

    /// Defers noting what a move of `count` pieces is about to list. The arguments are atoms.
    pub fn note_double_entry(&mut self, from: &Code, to: &Code, count: &Code) -> Code {
        if !self.survey.has(Feature::ListedSites) {
            return nothing();
        }
        let set = self.scratch_set;
        let note = |owner: usize| {
            let add = listed_twice(owner).update(set, set.insert(to));
            when(self.owner(from.clone(), OFF.into()).equals(owner), add)
        };
        let stays = from.clone().differs(to).or(count.clone().less(self.count_at(from)));
        let notes = sequence(self.owners_of_heaps().into_iter().map(note));
        when(self.is_occupied(to.clone()).and(stays), notes).inside(Op::Defer)
    }
}
