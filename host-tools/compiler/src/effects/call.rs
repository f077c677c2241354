//! What every ludeme that gives moves gets beside its own meaning.

use pocketlud_ir::Code;
use pocketlud_language::{Call, Error, Result};

use super::applying::append_consequence;
use super::choosers::mark_chooser;
use crate::declaration::common;
use crate::lower::{Lower, Lowering, limit_size, site_space};
use crate::quirks::{listed_twice, stray_level};

/// Lowers `call` by its `meaning`, and gives its moves their types of site and their consequence.
pub(crate) fn lower_call(cx: &mut Lower, call: &Call, meaning: Lowering<Code>) -> Result<Code> {
    let code = stray_level::around(cx, call, |cx| cx.enter(call, meaning))?;
    if cx.disturbs_a_tile {
        let message = format!("`{}` where it may meet a large tile", call.name());
        return Err(Error::unsupported(call.span, message).with_help(
            "large tiles are laid by `Add`, and moved by `(move (from ...) (to ...))`",
        ));
    }
    let code = limit_size(with_site_types(cx, code, call), call.span)?;
    let code = mark_chooser(cx, call, code)?;
    let code = match common::consequence(call) {
        Some(then) => append_consequence(cx, code, then)?,
        None => code,
    };
    Ok(listed_twice::mark(cx, call, code))
}

/// Gives the site types of `call` to those of `moves` that it made itself.
fn with_site_types(cx: &Lower, moves: Code, call: &Call) -> Code {
    if cx.equipment.annexes.is_empty() {
        return moves;
    }
    let site_types = cx.board.site_types_of(call);
    moves.rewrite_moves(&mut |mut parts| {
        parts.info.site_spaces.get_or_insert(site_types.map(site_space));
        parts.into()
    })
}
