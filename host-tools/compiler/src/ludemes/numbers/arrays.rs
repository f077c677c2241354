//! Arrays of numbers.

use pocketlud_language::{Call, Result, ludemes};

use crate::lower::{Lower, Owners, give};
use crate::ludemes::ToCode;
use pocketlud_ir::{Array, Code, Entry, OFF, choose, nothing, sequence, when};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Some numbers, or the sites of a region.
    array "(array values=region|{int})" => |cx, call| cx.series(call.required("values")?);
    /// One array or another, which is empty unless given.
    array "(if bool yes=array [no=array])" => |cx, call| {
        Ok(choose(cx.arg(call, "bool")?, cx.arg(call, "yes")?, cx.arg_or(call, "no", nothing())?))
    };
    /// An array without the first of each value of another.
    array "(difference a=array b=array|int)" => difference;
    /// The values of an array that are in another.
    array "(intersection a=array b=array)" => intersection;
    /// The values that are in all of several arrays.
    array "(intersection {array})" => intersection;
    /// The values of an array, and those of another that it lacks.
    array "(union a=array b=array)" => union;
    /// The values that are in any of several arrays.
    array "(union {array})" => union;
    /// A number for each `(from)` with each `(to)`.
    array "(results from:int|region to:int|region int)" => results;
    /// The players that a role names, as seen by the mover or another, for whom a condition holds.
    array "(players role [of:int] [if:bool])" => players;
    /// The number of values in an array.
    int "(size Array array)" => |cx, call| {
        let values = cx.arg(call, "array")?;
        cx.sum(values, |_, _| Ok(1.into()))
    };
    /// How often a value is in an array.
    int "(count Value int in:array)" => |cx, call| {
        let (wanted, values) = (cx.arg(call, "int")?, cx.arg(call, "in")?);
        cx.bind(wanted, |cx, wanted| cx.sum(values, |_, value| Ok(value.equals(wanted))))
    };
    /// The value at an index of an array.
    int "(arrayValue array index:int)" => |cx, call| at_index(cx, call, "array");
}

/// The value at the `index` of `call` in its series called `name`.
pub(super) fn at_index(cx: &mut Lower, call: &Call, name: &str) -> Result<Code> {
    let (series, index) = (cx.series(call.required(name)?)?, cx.arg(call, "index")?);
    nth(cx, series, index, OFF.into())
}

pub(in crate::ludemes) fn nth(
    cx: &mut Lower,
    series: Code,
    index: Code,
    default: Code,
) -> Result<Code> {
    if let (Some(values), Some(default)) = (Lower::fixed_series(&series), default.constant()) {
        return Ok(index.look_up(values.into_iter().map(Entry::from).collect(), default));
    }
    let skips = cx.names.local();
    let wanted = cx.each(series, |_, value| {
        Ok(sequence([when(skips.get().equals(0), give(value)), skips.increase(-1)]))
    })?;
    cx.first(skips.scope(index, wanted), default)
}

fn operands(cx: &mut Lower, call: &Call) -> Result<Vec<Code>> {
    Ok([cx.each_arg(call, "a")?, cx.each_arg(call, "b")?, cx.each_arg(call, "array")?].concat())
}

fn difference(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (values, unwanted) = (cx.arg(call, "a")?, cx.series(call.required("b")?)?);
    let is_region = |a: &Call| a.name() == "array" && a.call("values").is_some();
    if call.call("a").is_some_and(is_region) {
        return cx.filter(values, |cx, value| Ok(!cx.series_has(unwanted, value)?));
    }
    let (again, place) = (cx.arg(call, "a")?, cx.names.local());
    let kept = cx.filter(values, |cx, value| {
        let (left, seen) = (cx.names.local(), cx.names.local());
        // Each value that comes up to here uses one of its copies among the unwanted.
        let count_up = cx.each(again, |_, other| {
            let counts = left.get().greater(0).and(other.equals(&value));
            Ok(sequence([when(counts, seen.increase(1)), left.increase(-1)]))
        })?;
        let seen = seen.scope(0, sequence([left.scope(place, count_up), seen.get()]));
        let copies = cx.sum(unwanted, |_, other| Ok(other.equals(&value)))?;
        let stays =
            cx.bind(copies, |_, copies| Ok(copies.clone().equals(0).or(copies.less(seen))))?;
        Ok(sequence([place.increase(1), stays]))
    })?;
    Ok(place.scope(0, kept))
}

fn intersection(cx: &mut Lower, call: &Call) -> Result<Code> {
    let mut arrays = operands(cx, call)?.into_iter();
    let first = arrays.next().unwrap_or_else(nothing);
    arrays.try_fold(first, |kept, other| cx.filter(kept, |cx, value| cx.series_has(other, value)))
}

fn union(cx: &mut Lower, call: &Call) -> Result<Code> {
    let arrays = operands(cx, call)?;
    let mut parts = Vec::new();
    for (index, array) in arrays.iter().enumerate() {
        let earlier = sequence(arrays[..index].iter().cloned());
        let part = cx.filter(array.clone(), |cx, value| Ok(!cx.series_has(earlier, value)?))?;
        parts.push(cx.limit_size(part, call.span)?);
    }
    Ok(sequence(parts))
}

fn results(cx: &mut Lower, call: &Call) -> Result<Code> {
    cx.region(call.required("from")?)?.each(cx, |cx, from| {
        cx.with_from(&from, |cx| {
            cx.region(call.required("to")?)?
                .each(cx, |cx, to| cx.with_to(&to, |cx| Ok(give(cx.arg(call, "int")?))))
        })
    })
}

fn players(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (owners, seen_by) = (cx.owners(call.arg("role"))?, cx.arg_or(call, "of", cx.mover())?);
    let seats = cx.counting(1, cx.equipment.shared());
    cx.filter(seats, |cx, seat| {
        let is_named = match (&owners, call.word("role")) {
            (Owners::One(team), Some(role)) if role.starts_with("Team") => {
                Array::Teams.at(&seat).equals(team)
            }
            _ => cx.with(|scope| scope.mover = seen_by, |cx| Ok(owners.include(cx, &seat)))?,
        };
        Ok(is_named.and(cx.with(|scope| scope.player = seat, |cx| cx.arg_or(call, "if", true))?))
    })
}
