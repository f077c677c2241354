//! What a stack keeps above its top.
//!
//! When a piece leaves a named level, Ludii leaves the state and the value of the top piece in the
//! place that falls free, and a piece that arrives there without its own takes them on. Places fall
//! free and fill in opposite orders, so a list of sites and numbers, read from its end, holds them.

use pocketlud_engine::format::Field;
use pocketlud_language::Call;

use super::parts::Part;
use crate::ir::{Action, Code, OFF, Op, choose, sequence, when};
use crate::lower::{List, Lower};

/// The fields that some rule of the game writes.
pub(super) fn written_fields(cx: &Lower) -> Vec<Field> {
    let fields = [(Field::State, ["set State", "state"]), (Field::Value, ["set Value", "value"])];
    fields.into_iter().filter(|(_, writers)| cx.mentions(writers)).map(|(field, _)| field).collect()
}

/// A list for each field, if the game moves single pieces both from named levels and from the top.
fn lists(cx: &Lower) -> Vec<(Field, List)> {
    let (mut leaves, mut inherits) = (false, false);
    cx.walk_rules(&mut |call: &Call| {
        if matches!(call.name(), "move" | "fromTo") {
            let [from, to] = ["from", "to"].map(|part| Part::of(call, part).arg("level").is_some());
            leaves |= from;
            inherits |= !from && !to && call.arg("count").is_none();
        }
    });
    let is_needed = cx.has_stacks && leaves && inherits && !cx.mentions(&["stack"]);
    let fields = written_fields(cx).into_iter().filter(|_| is_needed);
    fields.map(|field| (field, List::named(format!("leftover {field:?}")))).collect()
}

/// Defers noting what stays behind as a piece is about to leave `site`. Both arguments are atoms.
pub(super) fn vacate(cx: &mut Lower, site: &Code, is_from_level: &Code) -> Code {
    sequence(lists(cx).into_iter().map(|(field, list)| {
        let left = cx.names.local();
        let top = cx.field(field, site.clone(), OFF.into());
        // A 0 needs an entry only to cover an earlier one.
        let matters = left.get().differs(0).or(list.has_key(cx, site));
        let note = sequence([list.push(site), list.push(&left.get())]);
        let note = left.scope(choose(is_from_level.clone(), top, 0), when(matters, note));
        when(cx.is_occupied(site.clone()), note).inside(Op::Defer)
    }))
}

/// Defers using up what was left where a piece has just arrived on `site`, an atom.
pub(super) fn occupy(cx: &mut Lower, site: &Code, inherits: bool) -> Code {
    sequence(lists(cx).into_iter().map(|(field, list)| {
        let place = cx.stored(site);
        let inherit = |left| Code::act(Action::SetField(field), [place, OFF.into(), left]);
        list.take_last_pair(cx, site, |left| when(inherits.into(), inherit(left))).inside(Op::Defer)
    }))
}
