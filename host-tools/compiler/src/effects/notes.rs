//! Notes on the last move. Only what some rule asks for is noted.

use pocketlud_geometry::SiteType;
use pocketlud_ir::{Array, Code, OFF, PseudoMove, Variable, Width, choose, nothing, sequence};

use super::traces::Trace;
use crate::declaration::Feature;
use crate::lower::{Lower, site_type_of};

/// The two ends of a move or an action.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    From,
    To,
}

impl End {
    const BOTH: [Self; 2] = [Self::From, Self::To];

    fn note(self, what: &str, initial: i32) -> Array {
        let note = Variable::new(format!("{what} {self:?}"), Width::Half);
        note.starting_at(initial).outside_situation().array()
    }

    /// Its site in the last move.
    pub fn site(self) -> Array {
        match self {
            Self::From => Array::LastFrom,
            Self::To => Array::LastTo,
        }
    }

    /// Its level in the last move, which is 0 unless that move named one.
    pub fn level(self) -> Array {
        self.note("last level", 0)
    }

    /// Whether its site in the last move was of this type.
    pub fn was_on(self, cx: &Lower, site_type: SiteType) -> Code {
        self.site_type(cx).get().equals(site_type as i32)
    }

    fn site_type(self, cx: &Lower) -> Array {
        self.note("last site type", cx.equipment.board.default_type() as i32)
    }

    /// Its site in the last action of the last move and its consequences.
    pub fn final_site(self) -> Array {
        self.note("final site", OFF)
    }

    /// Its site in the latest action, while a move is being played.
    fn latest_site(self) -> Array {
        self.note("latest site", OFF)
    }
}

/// Notes that an action took place on `site`, if any rule asks.
pub(crate) fn note_site(cx: &Lower, site: &Code) -> Code {
    note_ends(cx, site, site)
}

/// Notes that an action went from one site to another, if any rule asks.
pub(crate) fn note_ends(cx: &Lower, from: &Code, to: &Code) -> Code {
    let ends = End::BOTH.into_iter().zip([from, to]).filter(|&(end, _)| asks_for(cx, end));
    let notes = ends.map(|(end, site)| end.latest_site().set(site));
    sequence(notes.chain([Trace::Touched.add(cx, to)]))
}

/// Notes the types of site at the ends of a move, if any rule asks. A hand, or no site, is a cell.
pub(super) fn note_site_types(cx: &Lower, parts: &PseudoMove) -> Code {
    if !cx.survey.has(Feature::LastSiteTypes) {
        return nothing();
    }
    let default = cx.equipment.board.default_type();
    let types = parts.info.site_spaces.map_or([default; 2], |spaces| spaces.map(site_type_of));
    let ends = End::BOTH.into_iter().zip(types).zip([&parts.from, &parts.to]);
    sequence(ends.map(|((end, site_type), site)| {
        let sites = cx.equipment.board.sites(site_type).len();
        let is_on_board = site.clone().at_least(0).and(site.clone().less(sites));
        end.site_type(cx).set(choose(is_on_board, site_type as i32, SiteType::Cell as i32))
    }))
}

/// The values of the pieces that the last ply took: as they count in the first ply of a turn that
/// is weighed, and in a later one.
pub(crate) fn taken_values() -> Array {
    Variable::new("taken values", Width::Half).with_len(2).outside_situation().array()
}

/// Lets the rules see where the latest action took place.
pub(crate) fn publish_notes(cx: &Lower) -> Code {
    let ends = End::BOTH.into_iter().filter(|&end| asks_for(cx, end));
    sequence(ends.map(|end| end.final_site().set(end.latest_site().get())))
}

fn asks_for(cx: &Lower, end: End) -> bool {
    let reader = match end {
        End::From => Feature::LastFrom,
        End::To => Feature::LastTo,
    };
    cx.survey.has(Feature::AfterConsequences) && cx.survey.has(reader)
}

pub(super) fn asks_for_levels(cx: &Lower) -> bool {
    cx.board.has_stacks && cx.survey.has(Feature::LastLevels)
}

/// Forgets the notes of the move before.
pub(crate) fn clear_notes(cx: &Lower) -> Code {
    let ends = End::BOTH.into_iter().filter(|_| asks_for_levels(cx));
    let traces = [Trace::Touched, Trace::Passed].map(|trace| trace.clear(cx));
    let levels = ends.map(|end| end.level().set(0));
    let taken = (0..2).filter(|_| cx.survey.has(Feature::TakenValues));
    let taken = taken.map(|index| taken_values().set_at(index, 0));
    sequence(levels.chain([note_site(cx, &OFF.into())]).chain(traces).chain(taken))
}
