//! Captures of whole groups that have run out of room.

use pocketlud_engine::format::Combine;
use pocketlud_ir::{Array, Code, Op, sequence, when};
use pocketlud_language::{Error, Result};

use super::captures::{capture, is_target};
use crate::declaration::{Feature, ludemes};
use crate::lower::{Lower, Meaning, Region, series};
use crate::ludemes::numbers::groups::{are_mutual, border, neighbours};
use crate::ludemes::parts::directions::directions_or_adjacent;
use crate::quirks::walked_wall;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Captures each neighbouring group that has no more empty sites beside it than `numException`, by default none.
    /// `(enclose Orthogonal (between if:(is Enemy (who at:(between))) (apply (remove
    /// (between)))))`
    moves "(enclose [siteType] [from] [direction] [between] [numException:int] [then])" [Enclose]
        as EncloseArgs { span, from, direction, between, num_exception } => enclose;
}

fn enclose(cx: &mut Lower, args: &EncloseArgs) -> Result<Code> {
    let (victims, neighbours) = (args.between, neighbours(cx, args.direction, args.span)?);
    let liberties = cx.code_or(args.num_exception, 0)?;
    let takes_empty = victims.r#if.is_some_and(|it| cx.needs.any(it, &[Feature::Emptiness]));
    if takes_empty && !liberties.is(0) {
        return Err(Error::unsupported(
            args.span,
            "`numException:` where empty sites are enclosed",
        ));
    }
    let beside = |cx: &mut Lower, site: &Code| {
        let steps =
            directions_or_adjacent(cx, args.direction, site)?.steps_in_order(cx, site, true);
        Ok::<_, Error>(series::of_list(cx, steps))
    };
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let seeds = match takes_empty {
            true => beside(cx, &from)?,
            false => border(cx, Region::one(from.clone()), &neighbours)?.series(cx)?,
        };
        let targets = cx.board.sites().filter(cx, |cx, site| {
            let is_spare = liberties.clone().greater(0).and(cx.board.is_empty(&site));
            Ok(cx.with_between(&site, |cx| is_target(cx, args.span, victims, &site))?.or(is_spare))
        })?;
        let captures = targets.with_set(cx, |cx, within| {
            let (set, goal) = (cx.names.set(), cx.names.set());
            // A group with a liberty is given up as soon as one is found.
            let stops_early = cx.optimise && liberties.is(0) && are_mutual(&neighbours);
            let groups = series::each(cx, seeds, |cx, seed| {
                let grow = Code::leaf(Op::Flood { set, within, neighbours: neighbours.clone() });
                let mut captures = Region::local(set).each(cx, |cx, site| {
                    cx.with_between(&site, |cx| capture(cx, victims, &site))
                })?;
                if takes_empty {
                    let wall =
                        border(cx, Region::local(set), &neighbours)?.without(Region::local(set));
                    let starts = beside(cx, &seed)?;
                    let is_whole =
                        wall.with_set(cx, |cx, wall| walked_wall::is_whole(cx, wall, starts))?;
                    captures = when(is_whole, captures);
                }
                let grow = sequence([set.clear(), set.insert(&seed), grow]);
                let steps = if stops_early {
                    let is_free = Op::Reaches { within, goal, neighbours: neighbours.clone() };
                    when(!seed.clone().inside(is_free), sequence([grow, captures]))
                } else {
                    let is_enclosed = is_enclosed(cx, args, Region::local(set), &liberties)?;
                    sequence([grow, when(is_enclosed, captures)])
                };
                Ok(when(within.contains(seed), steps))
            })?;
            if !stops_early {
                return Ok(set.scope(groups));
            }
            let free = Region::vacant(cx).without(Region::local(within));
            let free = free.combine_into(cx, goal, Combine::Replace)?;
            Ok(goal.scope(sequence([free, set.scope(groups)])))
        })?;
        Ok(when(cx.board.is_occupied(from), captures))
    })
}

/// Whether `group`, which may have taken in so many `liberties`, has no others.
fn is_enclosed(
    cx: &mut Lower,
    args: &EncloseArgs,
    group: Region,
    liberties: &Code,
) -> Result<Code> {
    let neighbours = neighbours(cx, args.direction, args.span)?;
    let wall = border(cx, group.clone(), &neighbours)?.without(group.clone());

    if liberties.is(0) {
        return wall.intersection(Region::vacant(cx)).is_empty(cx);
    }
    Ok(group.union(wall).intersection(Region::vacant(cx)).size(cx)?.at_most(liberties))
}
