//! Pieces that turn. A rotation is kept in the piece's value, so it goes where the piece goes.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Field;
use pocketlud_geometry::{Direction, SiteType};
use pocketlud_ir::{Action, Code, OFF, Op, choose, pseudo_move, sequence, when};
use pocketlud_language::{Call, Error, Result};

use crate::declaration::{Feature, Need, ludemes};
use crate::effects::{act, note_site};
use crate::lower::{BoardView, Lower, Meaning, series};
use crate::ludemes::parts::directions::headings;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Turns a piece, by default that on `(from)`, to some rotations, and by one step either way.
    /// `(move Set Rotation (to (last To)) next:False)`
    moves "(move Set Rotation [to] [rotations=int|{int}] [previous:bool] [next:bool] [then])" [PieceState]
        needs [Choice, Rotations]
    /// Such turns, as an effect.
    /// `(then (set Rotation (to (last To)) 2 previous:False next:False))`
    moves "(set Rotation [to] [rotations=int|{int}] [previous:bool] [next:bool] [then])" [PieceState]
        needs [Rotations]
        as SetRotationArgs { to, rotations, previous, next } => set_rotation;
    /// How many steps clockwise the piece on a site has turned from the way that its kind faces.
    /// `(= (rotation at:(last To)) 0)`
    int "(rotation [siteType] at:int)" [PieceState] needs [Rotations] => |cx, at| {
        let site = cx.code(at)?;
        Ok(cx.board.rotation(site))
    };
}

/// Refuses the games that have no room for rotations.
pub(crate) fn check(cx: &Lower, needs: &[(&Call, Need)]) -> Result<()> {
    let is_crowded = cx.board.has_stacks || cx.equipment.has_large_tiles();
    let turning = needs.iter().find(|(_, need)| matches!(need, Need::Feature(Feature::Rotations)));
    match turning.filter(|_| is_crowded) {
        Some((call, _)) => {
            Err(Error::unsupported(call.span, "rotations beside stacks or large tiles"))
        }
        None => Ok(()),
    }
}

/// The way that each kind of piece faces at each rotation, or nothing if pieces do not turn.
pub(crate) fn of_each_piece(cx: &Lower) -> Vec<Vec<Direction>> {
    let supported = cx.equipment.geometry().supported(cx.turns_among.unwrap_or(Direction::All));
    let kinds = cx.equipment.pieces.iter().filter(|_| cx.survey.has(Feature::Rotations));
    kinds.map(|kind| headings(kind.facing.unwrap_or(Direction::N), &supported)).collect()
}

/// The steps of a whole turn.
fn steps(cx: &Lower) -> usize {
    let directions = |kind| cx.equipment.board.sites(kind).supported(Direction::All).len();
    directions(SiteType::Cell).max(directions(SiteType::Vertex))
}

/// Defers giving the piece on `site`, an atom, a rotation.
pub(crate) fn turn(cx: &mut Lower, site: &Code, rotation: Code) -> Code {
    if !cx.board.packs_rotations {
        return act(cx, Action::SetField(Field::Value), [site.clone(), OFF.into(), rotation]);
    }
    let value = cx.board.field(Field::Value, site.clone(), OFF.into()) * BoardView::ROTATIONS;
    let (place, noted) = (cx.board.stored(site), note_site(cx, site));
    cx.names.bind(rotation, |_, rotation| {
        let set = Code::act(Action::SetField(Field::Value), [place, OFF.into(), value + rotation]);
        sequence([set, noted]).inside(Op::Defer)
    })
}

fn set_rotation(cx: &mut Lower, args: &SetRotationArgs) -> Result<Code> {
    let last = steps(cx) as i32 - 1;
    args.to.region(cx, cx.scope.from.clone())?.each(cx, |cx, site| {
        let present = cx.board.rotation(site.clone());
        let back = choose(present.clone().greater(0), present.clone() - 1, last);
        let on = choose(present.clone().less(last), present + 1, 0);
        let named = cx.codes(args.rotations)?;
        let rotations = sequence([
            series::of(cx, named),
            when(cx.code_or(args.previous, true)?, series::give(back)),
            when(cx.code_or(args.next, true)?, series::give(on)),
        ]);
        series::each(cx, rotations, |cx, rotation| {
            Ok(pseudo_move(MoveKind::Select, &site, &site, turn(cx, &site, rotation)))
        })
    })
}
