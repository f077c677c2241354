//! What a stack keeps above its top.
//!
//! When a piece leaves a named level, Ludii leaves the state and the value of the top piece in the
//! place that falls free, and a piece that arrives there without its own takes them on. Places fall
//! free and fill in opposite orders, so a list of sites and numbers, read from its end, holds them.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Action, Code, Local, OFF, Op, StoredList, choose, sequence, when};

use crate::declaration::Feature;
use crate::lower::Lower;

/// The fields that some rule of the game writes.
pub(crate) fn written_fields(cx: &Lower) -> Vec<Field> {
    let fields = [(Field::State, Feature::States), (Field::Value, Feature::Values)];
    fields
        .into_iter()
        .filter(|&(_, feature)| cx.survey.has(feature))
        .map(|(field, _)| field)
        .collect()
}

/// A list for each field, if the game moves single pieces both from named levels and from the top.
fn lists(cx: &Lower) -> Vec<(Field, StoredList)> {
    let [leaves, inherits] = [Feature::FromLevel, Feature::FromTop].map(|way| cx.survey.has(way));
    let is_needed =
        cx.board.has_stacks && leaves && inherits && !cx.survey.has(Feature::WholeStacks);
    let fields = written_fields(cx).into_iter().filter(|_| is_needed);
    fields.map(|field| (field, StoredList::named(&format!("leftover {field:?}")))).collect()
}

/// Defers noting what stays behind as a piece is about to leave `site`. Both arguments are atoms.
pub(crate) fn vacate(cx: &mut Lower, site: &Code, is_from_level: &Code) -> Code {
    sequence(lists(cx).into_iter().map(|(field, list)| {
        let left = cx.names.local();
        let top = cx.board.field(field, site.clone(), OFF.into());
        // A 0 needs an entry only to cover an earlier one.
        let matters = left.get().differs(0).or(has_key(&list, cx, site));
        let note = sequence([list.push(site), list.push(&left.get())]);
        let note = left.scope(choose(is_from_level.clone(), top, 0), when(matters, note));
        when(cx.board.is_occupied(site.clone()), note).inside(Op::Defer)
    }))
}

/// Defers using up what was left where a piece has just arrived on `site`, an atom.
pub(crate) fn occupy(cx: &mut Lower, site: &Code, inherits: bool) -> Code {
    sequence(lists(cx).into_iter().map(|(field, list)| {
        let place = cx.board.stored(site);
        let inherit = |left| Code::act(Action::SetField(field), [place, OFF.into(), left]);
        take_last_pair(&list, cx, site, |left| when(inherits.into(), inherit(left)))
            .inside(Op::Defer)
    }))
}

/// In a list of keys that are each followed by a value, whether one is `key`, an atom.
fn has_key(list: &StoredList, cx: &mut Lower, key: &Code) -> Code {
    let index = cx.names.local();
    index.scope(list.length() - 2, sequence([seek_key(list, index, key), index.get().at_least(0)]))
}

/// Takes out the last pair with `key`, an atom, and does what `using` makes of its value.
fn take_last_pair(
    list: &StoredList,
    cx: &mut Lower,
    key: &Code,
    using: impl FnOnce(Code) -> Code,
) -> Code {
    let [index, value] = [(); 2].map(|()| cx.names.local());
    let take = sequence([
        value.scope(list.at(index.get() + 1), using(value.get())),
        list.remove_at(index),
        list.remove_at(index),
    ]);
    index.scope(
        list.length() - 2,
        sequence([seek_key(list, index, key), when(index.get().at_least(0), take)]),
    )
}

/// Moves `index` back to a pair with `key`, or else to before the first.
fn seek_key(list: &StoredList, index: Local, key: &Code) -> Code {
    index.get().at_least(0).and(list.at(index).differs(key)).repeat(index.increase(-2))
}
