//! Series of values, which may repeat and have an order. No series is ever stored.

use pocketlud_ir::{Code, Entry, Local, OFF, Op, StoredList, UNBOUNDED, nothing, sequence, when};
use pocketlud_language::Result;

use super::context::Lower;
use super::region::Region;

/// Makes `value` the next of a series.
pub(crate) fn give(value: impl Into<Code>) -> Code {
    value.into().inside(Op::Yield)
}

pub(crate) fn of(cx: &mut Lower, values: Vec<Code>) -> Code {
    let small = |value: &Code| value.constant().filter(|number| number.unsigned_abs() < 1 << 15);
    match values.iter().map(small).collect::<Option<Vec<_>>>() {
        Some(numbers) if numbers.len() > 1 => {
            let item = cx.names.local();
            item.over_items(Entry::list(numbers).into(), give(item))
        }
        _ => sequence(values.into_iter().map(give)),
    }
}

/// The values of a series that never changes.
pub(crate) fn fixed(series: &Code) -> Option<Vec<i32>> {
    match (&series.op, &series.args[..]) {
        (Op::Yield, [value]) => Some(vec![value.constant()?]),
        (Op::Sequence, parts) => {
            Some(parts.iter().map(fixed).collect::<Option<Vec<_>>>()?.concat())
        }
        (Op::ForItems(item), [Code { op: Op::List(items), .. }, body]) => {
            let given =
                |entry: &Entry| fixed(&body.clone().substitute(*item, &entry.number()?.into()));
            Some(items.iter().map(given).collect::<Option<Vec<_>>>()?.concat())
        }
        (Op::Let(local), [value, body])
            if value.constant().is_some() && !body.has(&|op| *op == Op::Assign(*local)) =>
        {
            fixed(&body.clone().substitute(*local, value))
        }
        _ => None,
    }
}

/// Runs `body` for each value of `series`.
pub(crate) fn each(
    cx: &mut Lower,
    series: Code,
    body: impl FnOnce(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    let value = cx.names.bounded(bounds(&series));
    let body = body(cx, value.get())?;
    Ok(in_place_of_yields(cx, series, value, &body))
}

/// The least and the greatest value of `series`.
fn bounds(series: &Code) -> (i32, i32) {
    let mut bounds = None;
    series.visit(&mut |node| {
        if node.op == Op::Yield {
            let (low, high) = node.args[0].bounds();
            let (least, most) = bounds.unwrap_or((low, high));
            bounds = Some((low.min(least), high.max(most)));
        }
    });
    bounds.unwrap_or(UNBOUNDED)
}

/// `series` with `body` in place of each yield, and `value` bound to what that yields.
fn in_place_of_yields(cx: &mut Lower, series: Code, value: Local, body: &Code) -> Code {
    if !cx.budget.allows_copies(body, series.count(&|op| *op == Op::Yield)) {
        return nothing();
    }
    series.rewrite(&mut |node| match &node.args[..] {
        [given] if node.op == Op::Yield && given.is_atom() => body.clone().substitute(value, given),
        [given] if node.op == Op::Yield => value.scope(given, body.clone()),
        _ => node,
    })
}

/// Whether any value of `series` passes `test`.
pub(crate) fn any(
    cx: &mut Lower,
    series: Code,
    test: impl FnOnce(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    cx.finds(|cx, found| each(cx, series, |cx, value| Ok(when(test(cx, value)?, found))))
}

pub(crate) fn has(cx: &mut Lower, series: Code, wanted: Code) -> Result<Code> {
    match fixed(&series) {
        Some(values) if values.iter().all(|&value| value >= 0) => {
            Region::Fixed(values.into_iter().collect()).contains(cx, wanted)
        }
        _ => match stored_list(cx, &series) {
            Some(list) => cx.bind(wanted, |_, wanted| Ok(list.has(&wanted))),
            None => {
                cx.bind(wanted, |cx, wanted| any(cx, series, |_, value| Ok(value.equals(wanted))))
            }
        },
    }
}

/// The list of the position whose items `series` gives, if it gives just those.
fn stored_list(cx: &mut Lower, series: &Code) -> Option<StoredList> {
    let Op::Length(list) = &series.args.get(1)?.args.first()?.args.get(1)?.op else { return None };
    (cx.optimise && series.canonical() == list.series(&mut cx.names).canonical())
        .then(|| list.clone())
}

/// The sum of `term` over `series`.
pub(crate) fn sum(
    cx: &mut Lower,
    series: Code,
    term: impl FnOnce(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    cx.accumulate(0, |cx, total| {
        each(cx, series, |cx, value| {
            let term = term(cx, value)?;
            Ok(if term.is_within(0, 1) {
                when(term, total.increase(1))
            } else {
                total.increase(term)
            })
        })
    })
}

/// The first value of `series`, or else `default`.
pub(crate) fn first(cx: &mut Lower, series: Code, default: impl Into<Code>) -> Result<Code> {
    cx.accumulate(default, |cx, first| {
        cx.finds(|cx, found| each(cx, series, |_, value| Ok(sequence([first.set(value), found]))))
    })
}

/// The values of `series` that pass `test`.
pub(crate) fn filter(
    cx: &mut Lower,
    series: Code,
    test: impl FnOnce(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    each(cx, series, |cx, value| Ok(when(test(cx, value.clone())?, give(value))))
}

/// The items of a list of sites.
pub(crate) fn of_list(cx: &mut Lower, list: Code) -> Code {
    let site = cx.names.bounded((0, cx.board.last_site_of_list(&list)));
    site.over_items(list, give(site))
}

/// The numbers from `first` up to but without `end`.
pub(crate) fn counting(cx: &mut Lower, first: impl Into<Code>, end: impl Into<Code>) -> Code {
    let first = first.into();
    cx.names.bind(end.into(), |names, end| {
        let bounds = (first.bounds().0, end.bounds().1);
        let number = names.bounded(bounds);
        number.over_range(first, end, give(number))
    })
}

/// The levels of the stack on `site` from the bottom, or the one level of a heap.
pub(crate) fn levels(cx: &mut Lower, site: &Code) -> Code {
    if cx.board.has_stacks { counting(cx, 0, cx.board.count_at(site)) } else { give(OFF) }
}

/// The levels of the stack on `site`, from either end.
pub(crate) fn levels_in_order(cx: &mut Lower, site: &Code, from_top: bool) -> Result<Code> {
    let levels = counting(cx, 0, cx.board.count_at(site));
    if from_top {
        each(cx, levels, |cx, depth| Ok(give(cx.board.count_at(site) - 1 - depth)))
    } else {
        Ok(levels)
    }
}

/// Runs `body` for each list of a list of lists.
pub(crate) fn each_ray(
    cx: &mut Lower,
    rays: Code,
    body: impl FnOnce(&mut Lower, Code) -> Result<Code>,
) -> Result<Code> {
    let ray = cx.names.local();
    Ok(ray.over_items(rays, body(cx, ray.get())?))
}

/// The sites of `ray`, as far as the `most`th.
pub(crate) fn along(cx: &mut Lower, ray: Code, most: &Code) -> Result<Code> {
    let (sites, end, steps) = (of_list(cx, ray), cx.names.label(), cx.names.local());
    let limited = each(cx, sites, |_, site| {
        Ok(sequence([when(steps.get().at_least(most), end.leave()), steps.increase(1), give(site)]))
    })?;
    Ok(steps.scope(0, end.block(limited)))
}

/// The seats, from the first.
pub(crate) fn seats(cx: &mut Lower) -> Code {
    counting(cx, 1, cx.equipment.shared())
}
