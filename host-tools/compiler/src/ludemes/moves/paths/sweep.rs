//! Follows any path with a set of the sites reached so far, so no end is found twice.

use pocketlud_engine::format::Combine::{Add, Drop, Keep, Replace};
use pocketlud_ir::{Code, Entry, OFF, Op, SetLocal, sequence, when};
use pocketlud_language::Result;

use super::{Content, Mover, Path, Step};
use crate::lower::{Lower, Owners, Region, limit_size};

pub(super) fn moves(cx: &mut Lower, mover: &Mover, path: &Path) -> Result<Code> {
    let ends = cx.names.set();
    let steps = follow(cx, mover, path, ends)?;
    let fill = sequence([ends.clear(), ends.insert(&mover.from), steps, ends.remove(&mover.from)]);
    Region::Computed(ends, fill).each(cx, |cx, to| Ok(mover.move_to(cx, &to, true.into())))
}

/// Replaces the sites of `set` with those that `path` leads to from them.
fn follow(cx: &mut Lower, mover: &Mover, path: &Path, set: SetLocal) -> Result<Code> {
    let has_any = |set| Code::leaf(Op::Any(set));
    let other = cx.names.set();
    let code = match path {
        Path::Step(step) => take(cx, mover, *step, set)?,
        Path::Chain(parts) => {
            let parts = parts.iter().map(|part| follow(cx, mover, part, set));
            sequence(parts.collect::<Result<Vec<_>>>()?)
        }
        Path::Either(parts) => {
            let starts = cx.names.set();
            let mut steps = vec![starts.combine(Replace, set), set.clear()];
            for part in parts {
                let onward = follow(cx, mover, part, other)?;
                steps.extend([other.combine(Replace, starts), onward, set.combine(Add, other)]);
            }
            starts.scope(other.scope(sequence(steps)))
        }
        Path::Times(times, part) => {
            let round = cx.names.local();
            let once = sequence([follow(cx, mover, part, set)?, round.increase(1)]);
            round.scope(0, round.get().less(*times).and(has_any(set)).repeat(once))
        }
        Path::Onwards(part) => {
            let onward = follow(cx, mover, part, other)?;
            let round = sequence([onward, other.combine(Drop, set), set.combine(Add, other)]);
            other.scope(sequence([other.combine(Replace, set), has_any(other).repeat(round)]))
        }
    };
    limit_size(code, mover.span)
}

fn take(cx: &mut Lower, mover: &Mover, (offset, content): Step, set: SetLocal) -> Result<Code> {
    let (starts, start) = (cx.names.set(), cx.site_local());
    let end = mover
        .table(cx, &start.get(), OFF.into(), |shift| shift(offset).map_or(OFF.into(), Entry::from));
    let land = cx.bind(end, |_, end| Ok(when(end.clone().at_least(0), set.insert(end))))?;
    let (sites, how) = match content {
        Content::Empty => (Region::occupied(cx), Drop),
        Content::Enemy => (Owners::Role("Enemy").sites(cx), Keep),
        Content::Friend => (Owners::One(cx.mover()).sites(cx), Keep),
    };
    Ok(starts.scope(sequence([
        starts.combine(Replace, set),
        set.clear(),
        start.over_members(starts, land),
        sites.combine_into(cx, set, how)?,
    ])))
}
