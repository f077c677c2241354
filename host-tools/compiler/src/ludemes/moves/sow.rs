//! Sowing seeds along a track.

use pocketlud_geometry::Track;
use pocketlud_language::{Call, Result, ludemes};

use crate::ir::{Action, Array, Code, Local, OFF, Op, choose, nothing, sequence, when};
use crate::lower::{Lower, Tracks};
use crate::ludemes::ToCode;

/// After this many skipped holes in a row, a seed is dropped anyway.
const MOST_SKIPS: i32 = 1000;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Sows the seeds of a hole, by default the last move's end. Then, if the condition holds for the last hole as `(to)`, applies the effect.
    moves "(sow [siteType] [start=int] [count:int] [numPerHole:int] [track=string] [owner:int] [if:bool] [sowEffect:moves] [apply:moves] [includeSelf:bool] [origin:bool] [skipIf:bool] [backtracking:bool] [forward:bool] [then])" [Sow] => sow;
}

struct Sowing<'a> {
    call: &'a Call,
    tracks: Tracks,
    start: Code,
    /// The place on the track, and the hole, that the last seed fell in.
    index: Local,
    hole: Local,
}

fn sow(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (owner, name) = (cx.arg_or(call, "owner", 0)?, call.string("track"));
    let matches = |track: &Track, owner: usize| match (name, call.arg("owner")) {
        (None, _) => true,
        (Some(name), None) => track.name == name,
        (Some(name), Some(_)) => track.owner == owner && track.name.contains(name),
    };
    let (tracks, start) =
        (Tracks::choose(cx, owner, &[&matches]), cx.arg_or(call, "start", Array::LastTo.get())?);
    cx.bind(start, |cx, start| {
        let sowing =
            Sowing { call, tracks, start, index: cx.names.local(), hole: cx.names.local() };
        let (seeds, captures) = (sowing.drop_seeds(cx)?, sowing.captures(cx)?);
        let actions =
            if captures.is_nothing() { seeds } else { Code::new(Op::Suppose, [seeds, captures]) };
        let actions = sowing.index.scope(0, sowing.hole.scope(0, actions));
        let is_on_track = sowing.tracks.index_of(&sowing.start, OFF).at_least(0);
        Ok(when(is_on_track, cx.effect(actions)?))
    })
}

impl Sowing<'_> {
    fn advance(&self) -> Code {
        let next = |part: fn(&pocketlud_geometry::TrackStep) -> i32| {
            self.tracks.table(self.index, OFF, |track| track.steps.iter().map(part).collect())
        };
        sequence([
            self.hole.set(next(|step| step.next)),
            self.index.set(next(|step| step.next_index)),
        ])
    }

    fn retreat(&self) -> Code {
        let previous = self.tracks.table(self.index, OFF, |track| {
            let first = if track.looped { track.steps.len() as i32 - 1 } else { OFF };
            std::iter::once(first).chain(0..track.steps.len() as i32 - 1).collect()
        });
        sequence([self.index.set(previous), self.hole.set(self.tracks.site_at(self.index))])
    }

    fn drop_seeds(&self, cx: &mut Lower) -> Result<Code> {
        let (call, left, skips) = (self.call, cx.names.local(), cx.names.local());
        let count = cx.arg_or(call, "count", Array::Counts.at(&self.start))?;
        let first = sequence([
            self.index.set(self.tracks.index_of(&self.start, OFF)),
            self.hole.set(&cx.scope.to),
        ]);
        let at_origin = cx.with_from(&self.start, |cx| self.fill(cx, &self.start, left))?;
        let at_origin = when(
            cx.arg_or(call, "origin", false)?,
            sequence([at_origin, self.hole.set(&self.start)]),
        );
        // The seeds that are left, as `(value)` sees them, fall by one for each hole.
        let value = cx.names.local();
        let round = cx.with(
            |scope| (scope.to, scope.value) = (self.hole.get(), value.get()),
            |cx| {
                let is_skipped =
                    cx.arg_or(call, "skipIf", false)?.and(skips.get().less(MOST_SKIPS));
                let passes_start = (!cx.arg_or(call, "includeSelf", true)?)
                    .and(self.hole.get().equals(&self.start));
                let fill = sequence([
                    skips.set(0),
                    when(passes_start, self.advance()),
                    self.fill(cx, &self.hole.get(), left)?,
                    value.increase(-1),
                ]);
                Ok(sequence([self.advance(), choose(is_skipped, skips.increase(1), fill)]))
            },
        )?;
        let goes_on = left.get().greater(0).and(if call.arg("numPerHole").is_some() {
            value.get().greater(0)
        } else {
            true.into()
        });
        let rounds =
            value.scope(left, sequence([at_origin, skips.scope(0, goes_on.repeat(round))]));
        Ok(sequence([first, left.scope(count, rounds)]))
    }

    /// Drops one hole's share of the seeds that are `left`.
    fn fill(&self, cx: &mut Lower, hole: &Code, left: Local) -> Result<Code> {
        let effect = cx.effects(self.call.arg("sowEffect"))?;
        let share = cx.arg_or(self.call, "numPerHole", 1)?;
        let share = if share.is(1) {
            share
        } else {
            share.arithmetic(crate::ir::Arithmetic::Minimum, left)
        };
        let seeds = cx.bind(share, |cx, share| {
            let carry =
                Code::act(Action::CarryMany, [self.start.clone(), hole.clone(), share.clone()]);
            let carry = if self.call.arg("count").is_some() {
                when(cx.is_occupied(self.start.clone()), carry)
            } else {
                carry
            };
            Ok(sequence([
                sequence([carry, cx.note_site(hole)]).inside(Op::Defer),
                left.set(left.get() - share),
            ]))
        })?;
        Ok(sequence([effect, seeds]))
    }

    fn captures(&self, cx: &mut Lower) -> Result<Code> {
        let call = self.call;
        if call.arg("apply").is_none() {
            return Ok(nothing());
        }
        cx.with(
            |scope| (scope.from, scope.to) = (self.start.clone(), self.hole.get()),
            |cx| {
                let (captures, effect) =
                    (cx.arg_or(call, "if", true)?, cx.effects(call.arg("apply"))?);
                let (goes_on, step, is_last) = match (call.arg("backtracking"), call.arg("forward"))
                {
                    (Some(back), _) => {
                        (cx.code(back)?, self.retreat(), self.hole.get().equals(&self.start))
                    }
                    (_, Some(forward)) => {
                        (cx.code(forward)?, self.advance(), self.hole.get().less(0))
                    }
                    _ => return Ok(when(captures, effect)),
                };
                let round = cx.names.local();
                cx.finds(|_, stop| {
                    let steps = [
                        when(!captures, stop.clone()),
                        effect,
                        when(!goes_on.clone(), stop.clone()),
                        step,
                        when((!goes_on).or(is_last), stop),
                    ];
                    Ok(round.over_range(0, self.tracks.len(), sequence(steps)))
                })
            },
        )
    }
}
