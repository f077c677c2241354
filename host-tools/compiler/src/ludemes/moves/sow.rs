//! Sowing seeds along a track.

use std::collections::HashSet;

use pocketlud_geometry::{Track, TrackStep};
use pocketlud_ir::{
    Action, Arithmetic, Array, Code, Local, OFF, Op, PseudoMove, choose, nothing, sequence, when,
};
use pocketlud_language::{Error, Result};

use crate::declaration::{Feature, Match, Noun, ludemes};
use crate::effects::{actions_of, as_actions, effect_move, note_ends};
use crate::lower::{Lower, Meaning, Scope, Tracks, limit_size};

/// After this many skipped holes in a row, a seed is dropped anyway.
const MAX_SKIPS: i32 = 1000;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Sows the seeds of a hole, by default the last move's end. Then, if the condition holds for the last hole as `(to)`, applies the effect.
    /// `(sow if:(= (count at:(to)) 2) apply:(remove (to)))`
    moves "(sow [siteType] [start=int] [count:int] [numPerHole:int] [track=string] [owner:int] [if:bool] [sowEffect:moves] [apply:moves] [includeSelf:bool] [origin:bool] [skipIf:bool] [backtracking:bool] [forward:bool] [then])" [Sow]
        needs |track: Items, owner| [Sowing, Counts, Names(Noun::Track, Match::by(owner), track)]
        as SowArgs {
            span, start, count, num_per_hole, track, owner, r#if, sow_effect, apply, include_self,
            origin, skip_if, backtracking, forward,
        } => sow;
}

struct Sowing<'a> {
    args: SowArgs<'a>,
    tracks: Tracks,
    start: Code,
    /// Where the start is on the track.
    first: Code,
    /// The place on the track that the last seed fell in, and the hole that `(to)` stands for.
    index: Local,
    hole: Local,
}

fn sow(cx: &mut Lower, args: &SowArgs) -> Result<Code> {
    if cx.board.site_type() != cx.equipment.board.default_type() {
        return Err(Error::unsupported(args.span, "sowing on a second type of site"));
    }
    let (owner, name) = (cx.code_or(args.owner, 0)?, args.track);
    let matches = |track: &Track, owner: usize| match (name, args.owner) {
        (None, _) => true,
        (Some(name), None) => track.name == name,
        (Some(name), Some(_)) => track.owner == owner && track.name.contains(name),
    };
    let (tracks, start) =
        (Tracks::choose(cx, owner, &[&matches]), cx.code_or(args.start, Array::LastTo.get())?);
    cx.bind(start, |cx, start| {
        cx.bind(tracks.index_of(&start, OFF), |cx, first| {
            let [index, hole] = [(); 2].map(|()| cx.names.local());
            let sowing = Sowing { args: *args, tracks, start, first: first.clone(), index, hole };
            let seeds = sowing.drop_at_once(cx)?.map_or_else(|| sowing.drop_seeds(cx), Ok)?;
            let captures = sowing.captures(cx)?;
            let actions = if captures.is_nothing() {
                seeds
            } else {
                Code::new(Op::Suppose, [seeds, captures])
            };
            Ok(when(first.at_least(0), effect_move(index.scope(0, hole.scope(0, actions)))))
        })
    })
}

impl Sowing<'_> {
    fn next(&self, part: fn(&TrackStep) -> i32) -> Code {
        self.tracks.table(self.index, OFF, |track| track.steps.iter().map(part).collect())
    }

    fn advance(&self) -> Code {
        sequence([
            self.hole.set(self.next(|step| step.next)),
            self.index.set(self.next(|step| step.next_index)),
        ])
    }

    fn retreat(&self) -> Code {
        let previous = self.tracks.table(self.index, OFF, |track| {
            let first = if track.looped { track.steps.len() as i32 - 1 } else { OFF };
            std::iter::once(first).chain(0..track.steps.len() as i32 - 1).collect()
        });
        sequence([self.index.set(previous), self.hole.set(self.tracks.site_at(self.index))])
    }

    /// The one hole that is left out, if the sowing is otherwise one seed a hole round a loop.
    fn plain_skip(&self, cx: &mut Lower) -> Result<Option<Code>> {
        let SowArgs { count, num_per_hole, sow_effect, origin, .. } = self.args;
        let is_simple_loop = |track: &Track| {
            let sites: HashSet<_> = track.steps.iter().map(|step| step.site).collect();
            let goes_round = |(index, step): (usize, &TrackStep)| {
                step.next_index as usize == (index + 1) % track.steps.len()
            };
            track.looped
                && sites.len() == track.steps.len()
                && sites.len() > 2
                && sites.iter().all(|&site| site >= 0)
                && track.steps.iter().enumerate().all(goes_round)
        };
        if !cx.optimise
            || cx.board.has_stacks
            || cx.scope.may_be_replayed
            || has_several_kinds(cx)
            || has_fields(cx)
            || [count, num_per_hole, sow_effect, origin].iter().any(|given| given.is_some())
            || !self.tracks.candidates().all(is_simple_loop)
        {
            return Ok(None);
        }
        let (hole, value) = (self.hole.get(), cx.names.local());
        let bind = |scope: &mut Scope| (scope.to, scope.value) = (hole.clone(), value.get());
        let is_skipped = cx.with(bind, |cx| cx.code_or(self.args.skip_if, false))?;
        Ok(
            match (
                cx.fixed_or(self.args.include_self, 1)? != 0,
                &is_skipped.op,
                &is_skipped.args[..],
            ) {
                (includes_self, Op::Constant(0), _) => {
                    Some(if includes_self { OFF.into() } else { self.start.clone() })
                }
                (true, Op::Equal, [a, b]) => [(a, b), (b, a)]
                    .into_iter()
                    .find(|(one, other)| {
                        **one == hole && !other.names(self.hole.id) && !other.names(value.id)
                    })
                    .map(|(_, skip)| skip.clone()),
                _ => None,
            },
        )
    }

    /// A plain sowing, as one instruction.
    fn drop_at_once(&self, cx: &mut Lower) -> Result<Option<Code>> {
        let Some(skip) = self.plain_skip(cx)? else { return Ok(None) };
        let skip = match skip {
            _ if skip == self.start => self.first.clone(),
            _ => self.tracks.index_of(skip, OFF),
        };
        let (includes_self, outer) =
            (cx.fixed_or(self.args.include_self, 1)? != 0, cx.scope.to.clone());
        let sowing = cx.bind(self.tracks.sites(), |cx, track| {
            let noted = note_ends(cx, &self.start, &track.item(self.index));
            cx.bind(Array::Counts.at(&self.start), |cx, count| {
                cx.bind(skip, |_, skip| {
                    let end = Code::new(
                        Op::SowingEnd,
                        [&self.tracks.len(), &count, &self.first, &skip].map(Code::from),
                    );
                    // A deferred action keeps only four values, so with a fifth it looks two up again.
                    let (sown, first) = match skip.constant().is_some() || skip == self.first {
                        true => (track.clone(), self.first.clone()),
                        false => (self.tracks.sites(), self.tracks.index_of(&self.start, OFF)),
                    };
                    let sow = Code::act(
                        Action::Sow,
                        [&sown, &self.start, &count, &first, &skip].map(Code::from),
                    );
                    let stays_behind = Code::from(!includes_self)
                        .and(self.hole_before().equals(&self.start))
                        .and(count.clone().greater(1));
                    let hole = choose(stays_behind, &self.start, track.item(self.index));
                    let sown = sequence([
                        self.hole.set(hole),
                        sow.inside(Op::Defer),
                        noted.inside(Op::Defer),
                    ]);
                    Ok(sequence([
                        self.index.set(end),
                        choose(count.greater(0), sown, self.hole.set(outer)),
                    ]))
                })
            })
        });
        sowing.map(Some)
    }

    /// The hole before the one that the sowing has come to, on a loop.
    fn hole_before(&self) -> Code {
        self.tracks.table(self.index, OFF, |track| {
            let mut sites: Vec<_> = track.steps.iter().map(|step| step.site).collect();
            sites.rotate_right(1);
            sites
        })
    }

    /// Deals the seeds out in shares, as `docs/descriptions.md` states it.
    fn drop_seeds(&self, cx: &mut Lower) -> Result<Code> {
        let [left, value] = [(); 2].map(|()| cx.names.local());
        let count = cx.code_or(self.args.count, Array::Counts.at(&self.start))?;
        let own_share = cx.with_from(&self.start, |cx| {
            let fill = sequence([self.fill(cx, &self.start, left)?, self.hole.set(&self.start)]);
            Ok(when(cx.code_or(self.args.origin, false)?, fill))
        })?;
        let next_share = cx.with(
            |scope| (scope.to, scope.value) = (self.hole.get(), value.get()),
            |cx| Ok(sequence([self.find_hole(cx)?, self.fill_next(cx, left)?, value.increase(-1)])),
        )?;
        // With one seed a hole, the seeds run out no later than `(value)` does.
        let has_value = Code::from(self.args.num_per_hole.is_none()).or(value.get().greater(0));
        let shares = sequence([own_share, left.get().greater(0).and(has_value).repeat(next_share)]);
        let begin = sequence([self.index.set(&self.first), self.hole.set(&cx.scope.to)]);
        Ok(sequence([begin, left.scope(count, value.scope(left, shares))]))
    }

    /// Goes to the next hole that is not skipped.
    fn find_hole(&self, cx: &mut Lower) -> Result<Code> {
        let (is_skipped, skips) = (cx.code_or(self.args.skip_if, false)?, cx.names.local());
        if is_skipped.is(0) {
            return Ok(self.advance());
        }
        let goes_past = sequence([self.advance(), is_skipped.and(skips.get().less(MAX_SKIPS))]);
        Ok(skips.scope(0, goes_past.repeat(skips.increase(1))))
    }

    /// Fills the hole that the sowing has come to. Where the starting hole is left out, its share
    /// goes in the following one, but `(to)` stays behind.
    fn fill_next(&self, cx: &mut Lower, left: Local) -> Result<Code> {
        if cx.fixed_or(self.args.include_self, 1)? != 0 {
            return self.fill(cx, &self.hole.get(), left);
        }
        let target = cx.names.local();
        let pass_over = sequence([
            target.set(self.next(|step| step.next)),
            self.index.set(self.next(|step| step.next_index)),
        ]);
        let pass_over = when(self.hole.get().equals(&self.start), pass_over);
        Ok(target.scope(self.hole, sequence([pass_over, self.fill(cx, &target.get(), left)?])))
    }

    /// Drops one hole's share of the seeds that are `left`.
    fn fill(&self, cx: &mut Lower, hole: &Code, left: Local) -> Result<Code> {
        let effect = actions_of(cx, self.args.sow_effect)?;
        let share = cx.code_or(self.args.num_per_hole, 1)?;
        let share = if share.is(1) { share } else { share.arithmetic(Arithmetic::Minimum, left) };
        let may_run_out = self.args.count.is_some() || cx.scope.may_be_replayed;
        let has_seeds = Code::from(!may_run_out).or(cx.board.is_occupied(self.start.clone()));
        // A seed that falls back into its hole never empties it, so the hole keeps its state.
        let leaves = Code::from(!has_fields(cx)).or(hole.clone().differs(&self.start));
        let is_foreign = Code::from(has_several_kinds(cx) && !cx.board.has_stacks)
            .and(cx.board.is_occupied(hole.clone()))
            .and(cx.board.piece_at(hole).differs(cx.board.piece_at(&self.start)));
        // A seed takes the place of a heap of another kind.
        let oust = when(is_foreign, Code::act(Action::Remove, [hole.clone(), 0.into()]));
        let noted = note_ends(cx, &self.start, hole);
        let seeds = cx.names.bind(share, |_, share| {
            let carry = Code::act(Action::CarryMany, [&self.start, hole, &share].map(Code::from));
            let carry = sequence([when(has_seeds.and(leaves), sequence([oust, carry])), noted])
                .inside(Op::Defer);
            sequence([carry, left.set(left.get() - share)])
        });
        Ok(sequence([effect, seeds]))
    }

    fn captures(&self, cx: &mut Lower) -> Result<Code> {
        let Some(effect) = self.args.apply else { return Ok(nothing()) };
        cx.with(
            |scope| (scope.from, scope.to) = (self.start.clone(), self.hole.get()),
            |cx| {
                let (captures, effect) = (cx.code_or(self.args.r#if, true)?, cx.code(effect)?);
                let effect = effect.rewrite_moves(&mut |parts| as_last_move(cx, parts));
                let effect = as_actions(cx, effect);
                let effect = limit_size(effect, self.args.span)?;
                self.on_the_run(cx, captures, effect)
            },
        )
    }

    /// Does `effect` on each hole of the run that starts at the last, for as long as it `captures`.
    fn on_the_run(&self, cx: &mut Lower, captures: Code, effect: Code) -> Result<Code> {
        let (args, hole) = (self.args, self.hole.get());
        let (is_in_run, step, is_within) = match (args.backtracking, args.forward) {
            (Some(back), _) => (cx.code(back)?, self.retreat(), hole.differs(&self.start)),
            (_, Some(forward)) => (cx.code(forward)?, self.advance(), hole.at_least(0)),
            _ => return Ok(when(captures, effect)),
        };
        // The run has at most a lap of holes left, and none once a hole has no successor in it.
        let left = cx.names.local();
        let has_successor = is_in_run.clone().and(sequence([step, is_in_run.and(is_within)]));
        let take = sequence([effect, left.set(choose(has_successor, left.get() - 1, 0))]);
        Ok(left.scope(self.tracks.len(), left.get().greater(0).and(captures).repeat(take)))
    }
}

fn has_fields(cx: &Lower) -> bool {
    cx.survey.has(Feature::States) || cx.survey.has(Feature::ReadsValues)
}

fn has_several_kinds(cx: &Lower) -> bool {
    cx.equipment.pieces_where(|kind| !kind.is_die).len() > 1
}

/// Lets the consequences of a capture see that capture as the last move.
fn as_last_move(cx: &mut Lower, mut parts: PseudoMove) -> Code {
    if !parts.consequences.is_nothing() {
        for (last, site) in [(Array::LastFrom, &parts.from), (Array::LastTo, &parts.to)] {
            let before = cx.names.local();
            let steps = sequence([last.set(site), parts.consequences, last.set(before)]);
            parts.consequences = before.scope(last.get(), steps);
        }
    }
    parts.into()
}
