//! Changing whose a piece is.

use pocketlud_engine::format::Field;
use pocketlud_ir::{Action, Code, Entry, OFF, Shared, when};
use pocketlud_language::Result;

use crate::declaration::ludemes;
use crate::effects::{act, effect_move};
use crate::lower::{Lower, Meaning, Owners};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Turns a player's pieces, anywhere or on some sites, into those of another that have the same name.
    /// `(take Control of:Next by:Mover)`
    moves "(take Control of:role|int by:role|int [at:int] [to:region] [siteType] [then])"
        as TakeControlArgs { of, by, at, to } => take_control;
}

fn take_control(cx: &mut Lower, args: &TakeControlArgs) -> Result<Code> {
    let mut sites = Owners::of(cx, Some(args.of))?.sites(cx);
    if let Some(within) = args.at.or(args.to) {
        sites = sites.intersection(cx.region(within)?);
    }
    let new_owner = cx.code(args.by)?;
    sites.each(cx, |cx, site| {
        let piece = namesake(cx, cx.board.piece_at(&site), new_owner);
        cx.bind(piece, |cx, piece| {
            let change = act(cx, Action::SetField(Field::Piece), [site, OFF.into(), piece.clone()]);
            Ok(when(piece.greater(0), effect_move(change)))
        })
    })
}

/// The piece of `owner` with the same name as `piece`, or 0.
fn namesake(cx: &Lower, piece: Code, owner: Code) -> Code {
    let pieces = &cx.equipment.pieces;
    let of_owner = |owner| {
        let find = |name: &str| {
            pieces.iter().position(|kind| kind.owner == owner && kind.base_name == name)
        };
        let row = pieces.iter().map(|kind| Entry::from(find(&kind.base_name).unwrap_or(0)));
        Shared::new(row.collect())
    };
    piece.look_up_in((0..=cx.equipment.shared()).map(of_owner).collect(), owner, 0.into())
}
