//! Captures of whole groups that have run out of room.

use pocketlud_language::{Call, Error, Result, ludemes};

use super::captures::{capture, each_origin, is_target};
use super::parts::Part;
use crate::lower::{Lower, Region};
use crate::ludemes::{ToCode, numbers};
use pocketlud_ir::{Array, Code, Op, sequence, when};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Captures each neighbouring group that has no more empty sites beside it than `numException`, by default none.
    moves "(enclose [siteType] [from] [direction] [between] [numException:int] [then])" [Enclose] => enclose;
}

fn enclose(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (victims, neighbours) = (Part::of(call, "between"), numbers::neighbours(cx, call)?);
    let (liberties, mut takes_empty_sites) = (cx.arg_or(call, "numException", 0)?, false);
    if let Some(condition) = victims.arg("if") {
        condition.walk(&mut |call| takes_empty_sites |= call.name() == "is Empty");
    }
    if takes_empty_sites {
        // Ludii's answer then depends on the order in which it finds the sites of the wall.
        return Err(Error::unsupported(call.span, "enclosing empty sites"));
    }
    each_origin(cx, call, Array::LastTo.get(), |cx, from| {
        let seeds = numbers::border(cx, Region::one(from.clone()), &neighbours)?;
        let targets = cx.board().filter(cx, |cx, site| {
            let is_spare = liberties.clone().greater(0).and(cx.is_empty(&site));
            Ok(cx.with_between(&site, |cx| is_target(cx, call, victims, &site))?.or(is_spare))
        })?;
        let captures = targets.with_set(cx, |cx, within| {
            let set = cx.names.set();
            let groups = seeds.each(cx, |cx, seed| {
                let grow = Code::leaf(Op::Flood { set, within, neighbours: neighbours.clone() });
                let is_enclosed = is_enclosed(cx, call, Region::local(set), &liberties)?;
                let captures = Region::local(set).each(cx, |cx, site| {
                    cx.with_between(&site, |cx| capture(cx, victims, &site))
                })?;
                let steps = [set.clear(), set.insert(&seed), grow, when(is_enclosed, captures)];
                Ok(when(within.contains(seed), sequence(steps)))
            })?;
            Ok(set.scope(groups))
        })?;
        Ok(when(cx.is_occupied(from), captures))
    })
}

/// Whether `group`, which may have taken in so many `liberties`, has no others.
fn is_enclosed(cx: &mut Lower, call: &Call, group: Region, liberties: &Code) -> Result<Code> {
    let neighbours = numbers::neighbours(cx, call)?;
    let wall = numbers::border(cx, group.clone(), &neighbours)?.without(group.clone());

    if liberties.is(0) {
        return wall.intersection(cx.empty_sites()).is_empty(cx);
    }
    Ok(group.union(wall).intersection(cx.empty_sites()).size(cx)?.at_most(liberties))
}
