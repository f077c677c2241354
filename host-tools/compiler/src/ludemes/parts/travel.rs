//! The parts that describe a move: `(from ...)`, `(between ...)`, `(to ...)` and their like.

use pocketlud_ir::{Code, Op, sequence, when};
use pocketlud_language::{Call, Result, Term};

use super::ranges::range;
use crate::declaration::arguments::{Argument, HasType, Kind, PART};
use crate::declaration::{Feature, ludemes};
use crate::effects::{Trace, actions_of};
use crate::lower::{Lower, Meaning, Region};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Where a move may start.
    /// `(from (sites Occupied by:Mover) if:(> (count at:(from)) 1))`
    from "(from [siteType] [sites=int|region] [level:int] [if:bool])"
        needs |call| [Binding if Part::is_bare(call)]
    /// Where a move may end, and what it does there.
    /// `(to if:(is Enemy (who at:(to))) (apply (remove (to))))`
    to "(to [siteType] [sites=int|region] [level:int] [rotations] [if:bool] [apply])"
        needs |call| [Binding if Part::is_bare(call)]
    /// What a move may pass, how far before and after, and what it does there or leaves behind.
    /// `(between if:(is Enemy (who at:(between))) (apply (remove (between))))`
    between "(between [before:int] [range] [after:int] [if:bool] [trail:int] [apply])"
        needs |call| [Binding if Part::is_bare(call)]
        as Part { given, site_type, sites, level, rotations, before, range, after, r#if, trail, apply };
    /// An effect, under a condition.
    /// `(to if:(is Enemy (who at:(to))) (apply (remove (to))))`
    apply "(apply [if:bool] [moves])" as ApplyArgs { r#if, moves };
    /// What is done after a move.
    /// `(move Add (to (sites Empty)) (then (addScore Mover 1)))`
    then "(then moves [applyAfterAllMoves:True|False])"
        needs |apply_after_all_moves| [AfterAllMoves if apply_after_all_moves == Some("True")];
}

impl<'a> HasType<'a> for Kind<PART> {
    type Type = Part<'a>;
}

impl<'a> Argument<'a> for Part<'a> {
    fn read(call: Option<&'a Call>, name: &str) -> Self {
        Self::read_optional(Argument::read(call, name))
    }
}

/// A `(from ...)`, `(between ...)` or `(to ...)`. One that is left out has no arguments.
impl<'a> Part<'a> {
    fn applied(self) -> ApplyArgs<'a> {
        ApplyArgs::read_optional(self.apply)
    }

    /// Whether `call` has no arguments, and so is written like the binding of its name.
    fn is_bare(call: &Call) -> bool {
        call.args.is_empty()
    }

    /// Whether its sites are given as a region, and not as one site.
    pub fn has_region(self) -> bool {
        self.sites.and_then(Term::call).is_some_and(|sites| sites.declaration.yields == "region")
    }

    pub fn has_effect(self) -> bool {
        self.applied().moves.is_some()
    }

    pub fn is_given(self) -> bool {
        self.given.is_some()
    }

    /// Whether it has a `(between)` in it.
    pub fn reads_between(self, cx: &Lower) -> bool {
        self.given.is_some_and(|part| cx.needs.count(part, Feature::Between) > 0)
    }

    /// Its sites, or else `default`.
    pub fn region(self, cx: &mut Lower, default: Code) -> Result<Region> {
        self.sites.map_or(Ok(Region::one(default)), |sites| cx.region(sites))
    }

    pub fn condition(self, cx: &mut Lower, default: impl Into<Code>) -> Result<Code> {
        cx.code_or(self.r#if, default)
    }

    pub fn range(self, cx: &mut Lower, default: (i32, i32)) -> Result<(Code, Code)> {
        match self.range {
            Some(call) => range(cx, call),
            None => Ok((default.0.into(), default.1.into())),
        }
    }

    pub fn has_effect_condition(self) -> bool {
        self.applied().r#if.is_some()
    }

    /// The condition of its `(apply ...)`.
    pub fn effect_condition(self, cx: &mut Lower) -> Result<Code> {
        cx.code_or(self.applied().r#if, true)
    }

    /// The actions of its `(apply ...)`, whatever the condition.
    pub fn bare_effect(self, cx: &mut Lower) -> Result<Code> {
        actions_of(cx, self.applied().moves)
    }

    /// The actions of its `(apply ...)`, under the condition.
    pub fn effect(self, cx: &mut Lower) -> Result<Code> {
        Ok(when(self.effect_condition(cx)?, self.bare_effect(cx)?))
    }

    /// The actions of passing `site`, which it sees as `(between)`.
    pub fn pass(self, cx: &mut Lower, site: &Code) -> Result<Code> {
        let effect = cx.with_between(site, |cx| self.effect(cx))?;
        Ok(sequence([effect, Trace::Passed.add(cx, site).inside(Op::Defer)]))
    }

    /// The moves of its `(apply ...)` under the condition, or `None` if it has none.
    pub fn effect_moves(self, cx: &mut Lower) -> Result<Option<Code>> {
        let Some(moves) = self.applied().moves else { return Ok(None) };
        Ok(Some(when(self.effect_condition(cx)?, cx.code(moves)?)))
    }

    /// Runs `body` with `(from)` at each of its sites, by default the present `(from)`, that meets its condition.
    pub fn each_origin(
        self,
        cx: &mut Lower,
        body: impl FnOnce(&mut Lower, Code) -> Result<Code>,
    ) -> Result<Code> {
        self.region(cx, cx.scope.from.clone())?.each(cx, |cx, from| {
            cx.with_from(&from.clone(), |cx| Ok(when(self.condition(cx, true)?, body(cx, from)?)))
        })
    }
}
