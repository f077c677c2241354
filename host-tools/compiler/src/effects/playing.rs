//! Playing a move, for good or on a scratch position.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Action, Array, Code, Op, PseudoMove, Storage, StoredList, nothing, sequence, when,
};
use pocketlud_language::{Result, Span};

use super::notes::{clear_notes, note_site_types, publish_notes};
use crate::declaration::Feature;
use crate::lower::{Lower, limit_copies};

/// The values that the last move left pending.
pub(crate) fn pending() -> StoredList {
    StoredList::named("pending")
}

/// Code that plays a move with its consequences, but does not end the ply.
pub(crate) fn playing(cx: &Lower, parts: &PseudoMove) -> Code {
    let record = Action::RecordMove { pass: parts.info.kind == MoveKind::Pass };
    // What the prefix leaves pending must outlast the move.
    let is_pending = |op: &Op| op.stores() == Some(Storage::List(pending()));
    let (undo_first, undo_later) = match parts.prefix.has(&is_pending) {
        true => (clear_pending(cx), nothing()),
        false => (nothing(), clear_pending(cx)),
    };
    let steps = [
        undo_first,
        parts.prefix.clone(),
        sequence([
            sequence([undo_later, clear_notes(cx)]).inside(Op::Defer),
            parts.actions.clone(),
        ])
        .inside(Op::Batch),
        Code::act(record, [parts.from.clone(), parts.to.clone()]),
        cx.on_record.clone(),
        note_site_types(cx, parts),
        publish_notes(cx),
        parts.consequences.clone(),
        publish_notes(cx),
    ];
    sequence(steps).inside(Op::Outline { has_result: false })
}

/// What a move undoes of the one before it.
fn clear_pending(cx: &Lower) -> Code {
    if cx.survey.has(Feature::Pending) { pending().clear() } else { nothing() }
}

/// Keeps the moves after which `condition` holds.
pub(crate) fn checked_afterwards(
    cx: &mut Lower,
    moves: Code,
    condition: Code,
    span: Span,
) -> Result<Code> {
    if condition.is(1) {
        return Ok(moves);
    }
    let asks_for_repeats = condition.has(&|op| matches!(op, Op::Repeats(_)));
    let note = when(asks_for_repeats.into(), cx.note_position.clone());
    // After a move that grants another, the condition sees the previous mover as the next.
    let next = when(
        Array::NEXT
            .get()
            .equals(Code::leaf(Op::Mover(cx.equipment.players as i32)))
            .and(Array::PREVIOUS.get().differs(0)),
        Array::NEXT.set(Array::PREVIOUS.get()),
    );
    let may_ask = |op: &Op| matches!(op, Op::CanMove | Op::Call(_)) || *op == Op::Load(Array::NEXT);
    let next = when(condition.has(&may_ask).into(), next);
    let condition = sequence([next, condition]).inside(Op::Outline { has_result: true });
    limit_copies(&condition, moves.count(&Op::is_move), span)?;
    Ok(moves.rewrite_moves(&mut |mut parts| {
        let holds =
            sequence([note.clone(), playing(cx, &parts), condition.clone()]).inside(Op::Fork);
        parts.check = parts.check.and(holds);
        parts.into()
    }))
}
