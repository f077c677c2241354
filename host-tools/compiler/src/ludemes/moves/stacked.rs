//! Moving pieces in a game with stacks.

use pocketlud_language::{Call, Result};

use super::leftovers::{occupy, vacate, written_fields};
use super::parts::Part;
use crate::lower::{End, Lower};
use pocketlud_ir::{Action, Code, OFF, Op, sequence, when};

/// Defers moving the level that `call` names, or the top piece, or with `stack:True` them all.
pub(super) fn carry_stacked(cx: &mut Lower, call: &Call, from: &Code, to: &Code) -> Result<Code> {
    let [origin, target] = ["from", "to"].map(|part| Part::of(call, part).arg("level"));
    // Between any two sites, a level to start from overrules `stack:True`.
    let is_transfer = matches!(call.name(), "move" | "fromTo");
    if cx.flag(call, "stack")? && !(is_transfer && origin.is_some() && target.is_none()) {
        let all = [cx.stored(from), cx.stored_arrival(to), cx.count_at(from)];
        let levels = cx.levels(from);
        let delisted = cx.each(levels, |cx, level| Ok(cx.drop_former_piece(from, &level)))?;
        let delisted = when(cx.has_former_pieces().into(), delisted);
        let carried = [delisted, Code::act(Action::CarryMany, all), cx.note_ends(from, to)];
        return Ok(sequence(carried).inside(Op::Defer));
    }
    let level = cx.scope.first_level.clone().unwrap_or(cx.scope.level.clone());
    let from_level = cx.with(|scope| scope.level = level, |cx| cx.code_or(origin, OFF))?;
    let to_level = cx.code_or(target, OFF)?;
    let mut actions = Vec::new();
    if call.name().starts_with("move") {
        actions.push(cx.note_level(End::From, from_level.clone()));
        actions.push(cx.note_level(End::To, to_level.clone()));
    }
    let is_step = matches!(call.name(), "move Step" | "step");
    let is_from_level = is_step || origin.is_some();
    let mut carried = vec![
        vacate(cx, from, &is_from_level.into()),
        cx.act(Action::Carry, [from.clone(), to.clone(), from_level, to_level.clone()]),
    ];
    if !is_step && (origin.is_none() || target.is_some()) {
        carried.push(strip(cx, to, to_level));
    }
    carried.push(occupy(cx, to, !is_from_level && target.is_none()));
    actions.push(when(from.clone().differs(to), sequence(carried)));
    Ok(sequence(actions))
}

/// A piece keeps its state and value only if it steps, or goes from a named level to the top.
fn strip(cx: &mut Lower, site: &Code, level: Code) -> Code {
    let fields = written_fields(cx).into_iter();
    sequence(
        fields
            .map(|field| cx.act(Action::SetField(field), [site.clone(), level.clone(), 0.into()])),
    )
}
