//! `is TreeCentre` judges a second centre by one walk, and not by the sizes of branches.
//!
//! A neighbour of the centroid counts too, if the walk that always goes on to the lowest vertex is as
//! long from it as from the centroid. Of the vertices without an edge, number 0 counts.

use pocketlud_ir::{Arithmetic, Code, OFF, choose, sequence};
use pocketlud_language::Result;

use crate::lower::{Lower, series};

/// Something about one vertex of a forest.
type OfVertex<'a> = &'a dyn Fn(&mut Lower, &Code) -> Result<Code>;

/// Whether Ludii takes `vertex`, an atom, for a centre. `neighbours` gives a series.
pub(crate) fn holds(
    cx: &mut Lower,
    vertex: &Code,
    neighbours: OfVertex,
    is_centroid: OfVertex,
) -> Result<Code> {
    let beside = neighbours(cx, vertex)?;
    let has_edges = series::any(cx, beside.clone(), |_, _| Ok(true.into()))?;
    let is_second = series::any(cx, beside, |cx, other| {
        let are_alike = walk(cx, vertex, neighbours)?.equals(walk(cx, &other, neighbours)?);
        Ok(are_alike.and(is_centroid(cx, &other)?))
    })?;
    Ok(choose(has_edges, is_centroid(cx, vertex)?.or(is_second), vertex.clone().equals(0)))
}

/// The number of vertices on that walk from `start`.
fn walk(cx: &mut Lower, start: &Code, neighbours: OfVertex) -> Result<Code> {
    let [before, here] = [(); 2].map(|()| cx.names.local());
    let onward = neighbours(cx, &here.get())?;
    let onward = series::filter(cx, onward, |_, next| Ok(next.differs(before)))?;
    let lowest = cx.accumulate(i32::MAX, |cx, lowest| {
        series::each(cx, onward, |_, next| {
            Ok(lowest.set(next.arithmetic(Arithmetic::Minimum, lowest)))
        })
    })?;
    let step = cx.bind(lowest, |_, next| Ok(sequence([before.set(here), here.set(next)])))?;
    cx.accumulate(0, |_, length| {
        let steps = here.get().less(i32::MAX).repeat(sequence([step, length.increase(1)]));
        Ok(before.scope(OFF, here.scope(start, steps)))
    })
}
