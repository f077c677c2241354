//! Deferring actions, with all that must be kept up beside them.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Action, Code, OFF, Op, nothing, sequence, when};

use super::hiding::follow_piece;
use super::notes::{End, asks_for_levels, note_ends, note_site};
use crate::equipment::PieceKind;
use crate::lower::{BoardView, KnownPiece, Lower, follow_on_tracks};
use crate::quirks::{blank_pieces, former_pieces};

/// Does `action` when the batch ends, with its arguments evaluated now.
pub(crate) fn defer(cx: &mut Lower, action: Code) -> Code {
    let mut bindings = Vec::new();
    let mut atom = |arg: Code| {
        if arg.is_atom() {
            return arg;
        }
        let local = cx.names.bounded(arg.bounds());
        bindings.push((local, arg));
        local.get()
    };
    let atoms = action.args.into_iter().map(&mut atom).collect();
    let deferred = with_notes(cx, action.op, atoms).inside(Op::Defer);
    bindings.into_iter().rfold(deferred, |body, (local, value)| local.scope(value, body))
}

pub(crate) fn act<const N: usize>(cx: &mut Lower, action: Action, args: [Code; N]) -> Code {
    defer(cx, Code::act(action, args))
}

/// Does an action at once, on the engine's sites, and keeps the notes up.
fn with_notes(cx: &mut Lower, op: Op, mut atoms: Vec<Code>) -> Code {
    let Op::Act(action) = &op else { return Code::new(op, atoms) };
    cx.disturbs_a_tile |= disturbs_a_tile(cx, action, &atoms);
    let tracked = follow_on_tracks(cx, action, &atoms);
    let delisted = match (action, &atoms[..]) {
        (Action::Carry, [site, _, level, _]) | (Action::Remove, [site, level]) => {
            let is_lowest = level.clone().equals(0).or(cx.board.count_at(site).equals(1));
            when(is_lowest, former_pieces::forget(cx, site, &0.into()))
        }
        _ => nothing(),
    };
    if cx.board.packs_rotations && *action == Action::SetField(Field::Value) {
        atoms[2] = atoms[2].clone() * BoardView::ROTATIONS + cx.board.rotation(atoms[0].clone());
    }
    let noted = match action {
        Action::Carry | Action::CarryMany => {
            let noted = note_ends(cx, &atoms[0], &atoms[1]);
            (atoms[0], atoms[1]) = (cx.board.stored(&atoms[0]), cx.board.stored_arrival(&atoms[1]));
            noted
        }
        Action::Place | Action::Remove | Action::SetCount | Action::SetField(_) => {
            let noted = note_site(cx, &atoms[0]);
            atoms[0] = cx.board.stored(&atoms[0]);
            noted
        }
        _ => nothing(),
    };
    let hidden = match action {
        Action::Carry => follow_piece(cx, &atoms[0], &atoms[1]),
        _ => nothing(),
    };
    sequence([tracked, delisted, hidden, blank_pieces::listing(cx, Code::new(op, atoms)), noted])
}

/// Whether `action` may take or put down a large tile, which it would do by its first site alone.
fn disturbs_a_tile(cx: &Lower, action: &Action, atoms: &[Code]) -> bool {
    let is_large = |&piece: &usize| cx.equipment.pieces.get(piece).is_some_and(PieceKind::is_large);
    let is_small =
        |known: &KnownPiece| known.site == atoms[0] && !known.pieces.iter().any(is_large);
    cx.equipment.has_large_tiles()
        && match action {
            Action::Carry | Action::CarryMany | Action::Remove | Action::SetCount => {
                !cx.scope.known_piece.as_ref().is_some_and(is_small)
            }
            Action::Place => atoms[1].constant().is_some_and(|piece| is_large(&(piece as usize))),
            _ => false,
        }
}

/// Defers noting the level at one end of a player's move, if any rule asks.
pub(crate) fn note_level(cx: &mut Lower, end: End, level: Code) -> Code {
    if !asks_for_levels(cx) || cx.scope.is_after_choice || level.is(0) || level.is(OFF) {
        return nothing();
    }
    defer(cx, end.level().set(level))
}
