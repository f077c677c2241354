//! Pieces and containers by their names.

use pocketlud_ir::{Code, Entry, OFF};
use pocketlud_language::{Call, Error, Result, Term};

use crate::declaration::ludemes;
use crate::equipment::Hand;
use crate::lower::{Lower, Meaning};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// A piece or several, by name or number.
    /// `(move Add (piece "Disc1" state:1) (to (sites Empty)))`
    piece "(piece kinds=string|int|{string}|{int} [state:int])"
        needs |state| [States if state.is_some()]
        as PieceArgs { kinds, state };
}

/// The names or numbers in a `(piece ...)`, if there is one.
pub(crate) fn kinds<'a>(piece: impl Into<Option<&'a Call>>) -> &'a [Term] {
    PieceArgs::read_optional(piece.into()).kinds
}

/// The numbers of those pieces.
pub(crate) fn piece_numbers(cx: &mut Lower, piece: &Call) -> Result<Vec<Code>> {
    kinds(piece).iter().map(|kind| piece_number(cx, kind)).collect()
}

/// The number of a piece that is given by name or number, or [`OFF`] if there is none.
pub(crate) fn piece_number(cx: &mut Lower, kind: &Term) -> Result<Code> {
    match kind.string() {
        Some(name) => Ok(cx.board.piece_named(name, kind.span).map_or(OFF.into(), Code::from)),
        None => cx.code(kind),
    }
}

/// The number of the board or the hand called `name`, which may lack the number of its `owner`.
pub(crate) fn container_named(cx: &mut Lower, name: &str, owner: Option<&Term>) -> Result<Code> {
    let equipment = cx.equipment.clone();
    let find = |wanted: &dyn Fn(&Hand) -> bool| {
        equipment.hands.iter().position(wanted).map(|hand| hand + 1)
    };
    if let Some(exact) = find(&|hand| hand.name == name).or((name == "Board").then_some(0)) {
        return Ok(exact.into());
    }
    let Some(owner) = owner else {
        return Err(Error::invalid(cx.rules.span, format!("there is no hand `{name}`")));
    };
    let of_owner = |owner| {
        find(&|hand| hand.name.contains(name) && hand.owner == owner)
            .map_or(OFF.into(), Entry::from)
    };
    Ok(cx.code(owner)?.look_up((0..=equipment.shared()).map(of_owner).collect(), OFF))
}

/// The numbers that a `what:` and a `whats:` give.
pub(crate) fn named_pieces(
    cx: &mut Lower,
    what: Option<&Term>,
    whats: Option<&Term>,
) -> Result<Vec<Code>> {
    what.into_iter().chain(whats).flat_map(Term::items).map(|piece| cx.code(piece)).collect()
}
