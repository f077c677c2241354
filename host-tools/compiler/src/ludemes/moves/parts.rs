//! The parts that describe a move: `(from ...)`, `(between ...)`, `(to ...)` and their like.

use pocketlud_language::{Call, Error, Result, Term, ludemes};

use super::stacked::carry_stacked;
use crate::Hand;
use crate::lower::{Lower, Region, Trace};
use pocketlud_ir::{Action, Code, Entry, OFF, Op, sequence, when};

ludemes! {
    pub(super) static LUDEMES: ();

    /// Where a move may start.
    from "(from [siteType] [sites=int|region] [level:int] [if:bool])" => ();
    /// Where a move may end, and what it does there.
    to "(to [siteType] [sites=int|region] [level:int] [if:bool] [apply])" => ();
    /// What a move may pass, how far before and after, and what it does there or leaves behind.
    between "(between [before:int] [range] [after:int] [if:bool] [trail:int] [apply])" => ();
    /// An effect, under a condition.
    apply "(apply [if:bool] [moves])" => ();
    /// What is done after a move.
    then "(then moves)" => ();
    /// A piece or several, by name or number.
    piece "(piece kinds=string|int|{string}|{int} [state:int])" => ();
    /// The numbers from one to another.
    range "(range least=int [most=int])" => ();
    /// Just this number.
    range "(exact least=int)" => ();
    /// This number or more.
    range "(min least=int)" => ();
    /// This number or less.
    range "(max most=int)" => ();
}

/// A `(from ...)`, `(between ...)` or `(to ...)`, which may be left out.
#[derive(Clone, Copy)]
pub(super) struct Part<'a>(Option<&'a Call>);

impl<'a> Part<'a> {
    pub fn of(call: &'a Call, name: &str) -> Self {
        Self(call.call(name))
    }

    pub fn is_given(self) -> bool {
        self.0.is_some()
    }

    pub fn arg(self, name: &str) -> Option<&'a Term> {
        self.0?.arg(name)
    }

    /// Whether it has a binding such as `(between)` in it.
    pub fn reads(self, binding: &str) -> bool {
        let mut reads = false;
        let mut note =
            |inner: &Call| reads |= inner.name() == binding && inner.declaration.yields == "int";
        self.0.iter().for_each(|part| part.walk(&mut note));
        reads
    }

    /// Its sites, or else `default`.
    pub fn sites(self, cx: &mut Lower, default: Code) -> Result<Region> {
        self.arg("sites").map_or(Ok(Region::one(default)), |sites| cx.region(sites))
    }

    pub fn condition(self, cx: &mut Lower, default: impl Into<Code>) -> Result<Code> {
        cx.code_or(self.arg("if"), default)
    }

    pub fn range(self, cx: &mut Lower, default: (i32, i32)) -> Result<(Code, Code)> {
        match self.arg("range").and_then(Term::call) {
            Some(range) => cx.range(range),
            None => Ok((default.0.into(), default.1.into())),
        }
    }

    fn applied(self, name: &str) -> Option<&'a Term> {
        self.arg("apply")?.call()?.arg(name)
    }

    pub fn has_effect_condition(self) -> bool {
        self.applied("if").is_some()
    }

    /// The condition of its `(apply ...)`.
    pub fn effect_condition(self, cx: &mut Lower) -> Result<Code> {
        cx.code_or(self.applied("if"), true)
    }

    /// The actions of its `(apply ...)`, whatever the condition.
    pub fn bare_effect(self, cx: &mut Lower) -> Result<Code> {
        cx.effects(self.applied("moves"))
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
        let Some(moves) = self.applied("moves") else { return Ok(None) };
        Ok(Some(when(self.effect_condition(cx)?, cx.code(moves)?)))
    }

    /// Runs `body` with `(from)` at each of its sites, by default the present `(from)`, that meets its condition.
    pub fn each_origin(
        self,
        cx: &mut Lower,
        body: impl FnOnce(&mut Lower, Code) -> Result<Code>,
    ) -> Result<Code> {
        self.sites(cx, cx.scope.from.clone())?.each(cx, |cx, from| {
            cx.with_from(&from.clone(), |cx| Ok(when(self.condition(cx, true)?, body(cx, from)?)))
        })
    }
}

/// Defers moving a piece from `from` to `to`, or with `stack:True`, all of a stack.
pub(super) fn carry(cx: &mut Lower, call: &Call, from: &Code, to: &Code) -> Result<Code> {
    if cx.has_stacks {
        return carry_stacked(cx, call, from, to);
    }
    Ok(cx.act(Action::Carry, [from.clone(), to.clone(), 0.into(), 0.into()]))
}

/// The numbers of the pieces that the `(piece ...)` of `call` names.
pub(in crate::ludemes) fn pieces(cx: &mut Lower, call: &Call) -> Result<Vec<Code>> {
    let kinds = call.call("piece").map_or(&[][..], |piece| piece.items("kinds"));
    kinds.iter().map(|kind| piece_number(cx, kind)).collect()
}

/// The number of a piece that is given by name or number, or [`OFF`] if there is none.
pub(super) fn piece_number(cx: &mut Lower, kind: &Term) -> Result<Code> {
    match kind.string() {
        Some(name) => Ok(cx.piece_named(name, kind.span).map_or(OFF.into(), Code::from)),
        None => cx.code(kind),
    }
}

/// The number of the board or the hand called `name`, which may lack the number of its `owner`.
pub(in crate::ludemes) fn container_named(
    cx: &mut Lower,
    name: &str,
    owner: Option<&Term>,
) -> Result<Code> {
    let equipment = cx.equipment.clone();
    let find = |wanted: &dyn Fn(&Hand) -> bool| {
        equipment.hands.iter().position(wanted).map(|hand| hand + 1)
    };
    if let Some(exact) = find(&|hand| hand.name == name).or((name == "Board").then_some(0)) {
        return Ok(exact.into());
    }
    let Some(owner) = owner else {
        return Err(Error::invalid(cx.rules.span, format!("there is no hand `{name}`")));
    };
    let of_owner = |owner| {
        find(&|hand| hand.name.contains(name) && hand.owner == owner)
            .map_or(OFF.into(), Entry::from)
    };
    Ok(cx.code(owner)?.look_up((0..=equipment.shared()).map(of_owner).collect(), OFF))
}
