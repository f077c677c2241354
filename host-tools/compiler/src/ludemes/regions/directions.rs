//! Choosing directions.

use pocketlud_geometry::Direction;
use pocketlud_language::{Error, Result, Span, Term};

use crate::declaration::ludemes;
use crate::lower::{Directions, Lower, Meaning};
use crate::ludemes::parts::directions::{Relative, directions_from, relative_directions};

/// How many ways the directions of one ludeme may turn out.
const MAX_CASES: usize = 256;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Directions of the board.
    /// `(directions {N E W})`
    direction "(directions ways=absolute|{absolute})" => |cx, ways| {
        Ok(Directions::absolute(
            cx,
            ways.iter().filter_map(|way| Direction::from_word(way.word()?)).collect(),
        ))
    };
    /// Directions as a piece sees them, by default forward, among those of a relation.
    /// `(directions {FL FR} of:All)`
    direction "(directions [ways=relative|{relative}] [of:relation] [bySite:bool])"
        => |cx, ways: Term, of, by_site| {
            let words: Vec<_> =
                ways.into_iter().flat_map(Term::items).filter_map(Term::word).collect();
            let words = if ways.is_some() { &words[..] } else { &["Forward"] };
            let relative = Relative {
                words,
                among: of.unwrap_or(Direction::Adjacent),
                by_site: cx.flag(by_site)?,
            };
            relative_directions(cx, &relative, &cx.scope.origin.clone())
        };
    /// The direction in which one site lies from another.
    /// `(directions Cell from:(last From) to:(last To))`
    direction "(directions siteType from:int to:int)" => |cx, from, to| {
        let (from, to) = (cx.code(from)?, cx.code(to)?);
        Directions::between(cx, from, to, Direction::All)
    };
    /// Some directions or others.
    /// `(move Step (if (is Mover P1) N S) (to if:(is Empty (to))))`
    direction "(if bool a=direction b=direction)" => |cx, span, bool, a, b| {
        let [then, otherwise] = both(cx, a, b, span)?;
        Ok(Directions::choose(cx.code(bool)?, then, otherwise))
    };
    /// The directions of either.
    /// `(union Forward Diagonal)`
    direction "(union a=direction b=direction)" => |cx, span, a, b| {
        let [own, other] =
            both(cx, a, b, span)?.map(|directions| directions.spelt_out(&cx.board.geometry()));
        Ok(own.merge(other, |own, other| [own, &without(other, own)].concat()))
    };
    /// Some directions without others.
    /// `(difference Orthogonal Diagonal)`
    direction "(difference a=direction b=direction)" => |cx, span, a, b| {
        let [own, other] =
            both(cx, a, b, span)?.map(|directions| directions.spelt_out(&cx.board.geometry()));
        Ok(own.merge(other, without))
    };
}

fn without(own: &[Direction], other: &[Direction]) -> Vec<Direction> {
    own.iter().copied().filter(|direction| !other.contains(direction)).collect()
}

fn both(cx: &mut Lower, a: &Term, b: &Term, span: Span) -> Result<[Directions; 2]> {
    let origin = cx.scope.origin.clone();
    let (a, b) =
        (directions_from(cx, a, &origin)?.total(), directions_from(cx, b, &origin)?.total());
    if a.cases() * b.cases() > MAX_CASES {
        return Err(Error::too_large(span, "directions turn out in at most 256 ways"));
    }
    Ok([a, b])
}
