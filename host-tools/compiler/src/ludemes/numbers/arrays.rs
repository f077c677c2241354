//! Arrays of numbers.

use pocketlud_ir::{Array, Code, Entry, OFF, choose, nothing, sequence, when};
use pocketlud_language::{Result, Term};

use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning, Owners, give, limit_size, series};
use crate::ludemes::parts::operands::operands;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Some numbers, or the sites of a region.
    /// `(size Array (array {3 5 8}))`
    array "(array values=region|{int})" as ArrayArgs { values: Term } => array;
    /// One array or another, which is empty unless given.
    /// `(if (is Mover P1) (array {1 2}) (array {3 4}))`
    array "(if bool yes=array [no=array])" => |cx, bool, yes, no| {
        Ok(choose(cx.code(bool)?, cx.code(yes)?, cx.code_or(no, nothing())?))
    };
    /// An array without the first of each value of another.
    /// `(difference (array {1 2 3}) 2)`
    array "(difference a=array b=array|int)" as ArrayDifferenceArgs { a, b } => difference;
    /// The values of an array that are in another.
    /// `(intersection (array {1 2 3}) (values Remembered))`
    array "(intersection a=array b=array)"
    /// The values that are in all of several arrays.
    /// `(intersection {(array {1 2}) (array {2 3}) (values Remembered)})`
    array "(intersection {array})"
        as ArrayIntersectionArgs { a, b, array } => intersection;
    /// The values of an array, and those of another that it lacks.
    /// `(union (array {1 2}) (values Remembered))`
    array "(union a=array b=array)"
    /// The values that are in any of several arrays.
    /// `(union {(array {1 2}) (array {3}) (values Remembered)})`
    array "(union {array})"
        as ArrayUnionArgs { span, a, b, array } => union;
    /// A number for each `(from)` with each `(to)`.
    /// `(max (results from:(last To) to:(sites Top) (count at:(to))))`
    array "(results from:int|region to:int|region int)" as ResultsArgs { from, to, int } => results;
    /// The players that a role names, as seen by the mover or another, for whom a condition holds.
    /// `(forEach (players Enemy) (addScore Player -1))`
    array "(players role [of:int] [if:bool])" as PlayersOfArgs { role, of, r#if } => players;
    /// The number of values in an array.
    /// `(size Array (values Remembered))`
    int "(size Array array)" => |cx, array| {
        let values = cx.code(array)?;
        series::sum(cx, values, |_, _| Ok(1.into()))
    };
    /// How often a value is in an array.
    /// `(count Value 3 in:(values Remembered))`
    int "(count Value int in:array)" => |cx, int, r#in| {
        let (wanted, values) = (cx.code(int)?, cx.code(r#in)?);
        cx.bind(wanted, |cx, wanted| series::sum(cx, values, |_, value| Ok(value.equals(wanted))))
    };
    /// The value at an index of an array.
    /// `(arrayValue (values Remembered) index:0)`
    int "(arrayValue array index:int)" => |cx, array, index| at_index(cx, array, index);
}

fn array(cx: &mut Lower, args: &ArrayArgs) -> Result<Code> {
    cx.series(args.values)
}

/// The value at `index` of an array or a region.
pub(super) fn at_index(cx: &mut Lower, values: &Term, index: &Term) -> Result<Code> {
    let (series, index) = (cx.series(values)?, cx.code(index)?);
    nth(cx, series, index, OFF.into())
}

pub(crate) fn nth(cx: &mut Lower, series: Code, index: Code, default: Code) -> Result<Code> {
    if let (Some(values), Some(default)) = (series::fixed(&series), default.constant()) {
        return Ok(index.look_up(values.into_iter().map(Entry::from).collect(), default));
    }
    let skips = cx.names.local();
    let wanted = series::each(cx, series, |_, value| {
        Ok(sequence([when(skips.get().equals(0), give(value)), skips.increase(-1)]))
    })?;
    series::first(cx, skips.scope(index, wanted), default)
}

fn difference(cx: &mut Lower, args: &ArrayDifferenceArgs) -> Result<Code> {
    let (values, unwanted) = (cx.code(args.a)?, cx.series(args.b)?);
    let is_region = |array: ArrayArgs| array.values.call().is_some();
    if args.a.call().and_then(ArrayArgs::of).is_some_and(is_region) {
        return series::filter(cx, values, |cx, value| Ok(!series::has(cx, unwanted, value)?));
    }
    let (again, place) = (cx.code(args.a)?, cx.names.local());
    let kept = series::filter(cx, values, |cx, value| {
        let (left, seen) = (cx.names.local(), cx.names.local());
        // Each value that comes up to here uses one of its copies among the unwanted.
        let count_up = series::each(cx, again, |_, other| {
            let counts = left.get().greater(0).and(other.equals(&value));
            Ok(sequence([when(counts, seen.increase(1)), left.increase(-1)]))
        })?;
        let seen = seen.scope(0, sequence([left.scope(place, count_up), seen.get()]));
        let copies = series::sum(cx, unwanted, |_, other| Ok(other.equals(&value)))?;
        let stays =
            cx.bind(copies, |_, copies| Ok(copies.clone().equals(0).or(copies.less(seen))))?;
        Ok(sequence([place.increase(1), stays]))
    })?;
    Ok(place.scope(0, kept))
}

fn intersection(cx: &mut Lower, args: &ArrayIntersectionArgs) -> Result<Code> {
    let mut arrays = operands(cx, args.a, args.b, args.array)?.into_iter();
    let first = arrays.next().unwrap_or_else(nothing);
    arrays.try_fold(first, |kept, other| {
        series::filter(cx, kept, |cx, value| series::has(cx, other, value))
    })
}

fn union(cx: &mut Lower, args: &ArrayUnionArgs) -> Result<Code> {
    let arrays = operands(cx, args.a, args.b, args.array)?;
    let mut parts = Vec::new();
    for (index, array) in arrays.iter().enumerate() {
        let earlier = sequence(arrays[..index].iter().cloned());
        let part =
            series::filter(cx, array.clone(), |cx, value| Ok(!series::has(cx, earlier, value)?))?;
        parts.push(limit_size(part, args.span)?);
    }
    Ok(sequence(parts))
}

fn results(cx: &mut Lower, args: &ResultsArgs) -> Result<Code> {
    cx.region(args.from)?.each(cx, |cx, from| {
        cx.with_from(&from, |cx| {
            cx.region(args.to)?
                .each(cx, |cx, to| cx.with_to(&to, |cx| Ok(give(cx.code(args.int)?))))
        })
    })
}

fn players(cx: &mut Lower, args: &PlayersOfArgs) -> Result<Code> {
    let (owners, seen_by) = (Owners::of(cx, Some(args.role))?, cx.code_or(args.of, cx.mover())?);
    let seats = series::seats(cx);
    series::filter(cx, seats, |cx, seat| {
        let is_named = match (&owners, args.role.word()) {
            (Owners::One(team), Some(role)) if role.starts_with("Team") => {
                Array::Teams.at(&seat).equals(team)
            }
            _ => cx.with(|scope| scope.mover = seen_by, |cx| Ok(owners.include(cx, &seat)))?,
        };
        Ok(is_named.and(cx.with(|scope| scope.player = seat, |cx| cx.code_or(args.r#if, true))?))
    })
}
