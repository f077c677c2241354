//! Choosing directions.

use pocketlud_geometry::Direction;
use pocketlud_language::{Call, Error, Result, Term, ludemes};

use crate::lower::{Directions, Lower, Relative, relation};
use crate::ludemes::ToDirections;

/// How many ways the directions of one ludeme may turn out.
const MAX_CASES: usize = 256;

ludemes! {
    pub(super) static LUDEMES: ToDirections;

    /// Directions of the board.
    direction "(directions ways=absolute|{absolute})" => |cx, call| {
        Ok(cx.absolute(call.items("ways").iter().filter_map(|way| Direction::from_word(way.word()?)).collect()))
    };
    /// Directions as a piece sees them, by default forward, among those of a relation.
    direction "(directions [ways=relative|{relative}] [of:relation] [bySite:bool])" => |cx, call| {
        let words: Vec<_> = call.items("ways").iter().filter_map(Term::word).collect();
        let words = if call.arg("ways").is_some() { &words[..] } else { &["Forward"] };
        let relative = Relative { words, among: relation(call, "of"), by_site: cx.flag(call, "bySite")? };
        cx.relative(&relative, &cx.scope.origin.clone())
    };
    /// The direction in which one site lies from another.
    direction "(directions siteType from:int to:int)" => |cx, call| {
        let (from, to) = (cx.arg(call, "from")?, cx.arg(call, "to")?);
        cx.direction_between(from, to, Direction::All)
    };
    /// Some directions or others.
    direction "(if bool a=direction b=direction)" => |cx, call| {
        let [then, otherwise] = operands(cx, call)?;
        Ok(Directions::choose(cx.arg(call, "bool")?, then, otherwise))
    };
    /// The directions of either.
    direction "(union a=direction b=direction)" => |cx, call| {
        let [own, other] = operands(cx, call)?.map(|directions| directions.spelt_out(&cx.geometry()));
        Ok(own.merge(other, |own, other| [own, &without(other, own)].concat()))
    };
    /// Some directions without others.
    direction "(difference a=direction b=direction)" => |cx, call| {
        let [own, other] = operands(cx, call)?.map(|directions| directions.spelt_out(&cx.geometry()));
        Ok(own.merge(other, without))
    };
}

fn without(own: &[Direction], other: &[Direction]) -> Vec<Direction> {
    own.iter().copied().filter(|direction| !other.contains(direction)).collect()
}

fn operands(cx: &mut Lower, call: &Call) -> Result<[Directions; 2]> {
    let origin = cx.scope.origin.clone();
    let (a, b) = (
        cx.directions(call.required("a")?, &origin)?.total(),
        cx.directions(call.required("b")?, &origin)?.total(),
    );
    if a.cases() * b.cases() > MAX_CASES {
        return Err(Error::too_large(call.span, "directions turn out in at most 256 ways"));
    }
    Ok([a, b])
}
