//! Sites that Ludii goes on listing for an owner after its pieces have left.
//!
//! A move with a `count:` lists its target once more even if that held pieces, and emptying a site
//! takes only one entry off. So from then on the site is always listed. This does not happen in a
//! game with stacks, or with more than one type of site.

use pocketlud_geometry::SiteType;
use pocketlud_ir::{Code, OFF, Op, Relevance, StoredSet, nothing, sequence, when};

use crate::declaration::Feature;
use crate::lower::{Lower, Owners, Region};

fn listed_twice(owner: usize) -> StoredSet {
    StoredSet::named(&format!("listed twice for {owner}"), Relevance::Search)
}

/// The owners whose sites can be listed twice.
fn owners_of_heaps(cx: &Lower) -> Vec<usize> {
    let own = cx.equipment.board.default_type();
    let has_one_type = cx.survey.site_types.iter().all(|&named| named == own)
        && match own {
            SiteType::Cell => true,
            // Hands and dice are cells.
            SiteType::Vertex => cx.equipment.hands.is_empty(),
            SiteType::Edge => false,
        };
    let moves_heaps = has_one_type && !cx.board.has_stacks && cx.survey.has(Feature::HeapMoves);
    let has_pieces =
        |owner: &usize| cx.equipment.pieces.iter().any(|kind| kind.owner == *owner && !kind.is_die);
    (1..=cx.equipment.shared()).filter(|_| moves_heaps).filter(has_pieces).collect()
}

/// The sites that are listed for `owners` whatever they hold.
pub(crate) fn of(cx: &Lower, owners: &Owners) -> Region {
    owners_of_heaps(cx).into_iter().fold(Region::EMPTY, |sites, owner| {
        let (is_asked, own) = (owners.include(cx, &owner.into()), listed_twice(owner));
        sites.union(Region::choose(is_asked, Region::stored(own), Region::EMPTY))
    })
}

/// Defers noting what a move of `count` pieces is about to list. The arguments are atoms.
pub(crate) fn note(cx: &mut Lower, from: &Code, to: &Code, count: &Code) -> Code {
    if !cx.survey.has(Feature::ListedSites) {
        return nothing();
    }
    let set = cx.scratch_set;
    let note = |owner: usize| {
        let add = listed_twice(owner).update(set, set.insert(to));
        when(cx.board.owner(from.clone(), OFF.into()).equals(owner), add)
    };
    let stays = from.clone().differs(to).or(count.clone().less(cx.board.count_at(from)));
    let notes = sequence(owners_of_heaps(cx).into_iter().map(note));
    when(cx.board.is_occupied(to.clone()).and(stays), notes).inside(Op::Defer)
}
