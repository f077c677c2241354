//! Pieces that Ludii still lists after their promotion or their capture.
//!
//! In a game with stacks, a piece that is promoted while it stands alone stays listed on that site,
//! until one of its kind leaves from there. So its moves are listed for whatever stands there.
//! The same holds for a stack of which several pieces are removed at the end of a turn.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Arithmetic, Code, Op, StoredList, nothing, when};
use pocketlud_language::Result;

use super::blank_pieces;
use crate::declaration::Feature;
use crate::lower::{Lower, series};

/// An entry of the list is a site times this, plus a piece.
const KINDS: i32 = 256;

fn list() -> StoredList {
    StoredList::named("former pieces")
}

pub(crate) fn can_arise(cx: &Lower) -> bool {
    let has_cause =
        cx.survey.has(Feature::Promotion) || cx.survey.has(Feature::CountedLateRemovals);
    cx.board.has_stacks
        && has_cause
        && cx.survey.has(Feature::PieceMoves)
        && !blank_pieces::can_arise(cx)
}

/// Lists the top piece of `site`, an atom, at once.
pub(crate) fn keep_top(cx: &mut Lower, site: &Code) -> Code {
    let entry = site.clone() * KINDS + cx.board.piece_at(site);
    let keep = cx.names.bind(entry, |_, entry| when(!list().has(&entry), list().push(&entry)));
    when(Code::from(can_arise(cx)).and(cx.board.is_occupied(site.clone())), keep)
}

/// Defers listing the piece that is on `site`, an atom, now, if it is alone.
pub(crate) fn keep(cx: &mut Lower, site: &Code) -> Code {
    if !can_arise(cx) {
        return nothing();
    }
    let is_kept =
        cx.board.count_at(site).equals(1).and(cx.board.owner(site.clone(), 0.into()).differs(0));
    let entry = site.clone() * KINDS + cx.board.piece_at(site);
    let keep =
        |_: &mut _, entry: Code| when(!list().has(&entry), list().push(&entry)).inside(Op::Defer);
    when(is_kept, cx.names.bind(entry, keep))
}

/// What is done as the piece at `level` of `site` is about to leave.
pub(crate) fn forget(cx: &Lower, site: &Code, level: &Code) -> Code {
    let piece = cx.board.field(Field::Piece, site.clone(), level.clone());
    when(can_arise(cx).into(), list().remove(&(site.clone() * KINDS + piece)))
}

/// Runs `body` for the site and the kind of each former piece.
pub(crate) fn each(
    cx: &mut Lower,
    body: impl FnOnce(&mut Lower, Code, Code) -> Result<Code>,
) -> Result<Code> {
    let (entries, site, piece) = (list().series(&mut cx.names), cx.site_local(), cx.names.local());
    series::each(cx, entries, |cx, entry| {
        let body = piece.scope(entry.clone() % KINDS, body(cx, site.get(), piece.get())?);
        Ok(site.scope(entry.arithmetic(Arithmetic::Divide, KINDS), body))
    })
}
