//! Moving a piece from one site to another, alike for heaps and stacks.

use pocketlud_ir::{Action, Code, OFF, Op, sequence, when};
use pocketlud_language::{Call, Result, Term};

use crate::declaration::Feature;
use crate::effects::{End, act, note_ends, note_level};
use crate::lower::{Lower, series};
use crate::ludemes::parts::travel::Part;
use crate::quirks::{former_pieces, leftovers};

/// What a move says of the pieces that it takes along.
#[derive(Clone, Copy)]
pub(super) struct Carrier<'a> {
    call: &'a Call,
    /// The levels that it starts from and ends at.
    levels: [Option<&'a Term>; 2],
    stack: Option<&'a Term>,
}

impl<'a> Carrier<'a> {
    pub fn new(call: &'a Call, from: Part<'a>, to: Part<'a>, stack: Option<&'a Term>) -> Self {
        Self { call, levels: [from.level, to.level], stack }
    }

    /// Defers moving a piece from `from` to `to`, or with `stack:True`, all of a stack.
    pub fn carry(self, cx: &mut Lower, from: &Code, to: &Code) -> Result<Code> {
        if cx.board.has_stacks {
            return self.carry_stacked(cx, from, to);
        }
        Ok(act(cx, Action::Carry, [from.clone(), to.clone(), 0.into(), 0.into()]))
    }

    /// Defers moving the level that it names, or the top piece, or with `stack:True` them all.
    fn carry_stacked(self, cx: &mut Lower, from: &Code, to: &Code) -> Result<Code> {
        let [origin, target] = self.levels;
        // Between any two sites, a level to start from overrules `stack:True`.
        let is_transfer = cx.needs.has(self.call, Feature::Transfer);
        if cx.flag(self.stack)? && !(is_transfer && origin.is_some() && target.is_none()) {
            let all = [cx.board.stored(from), cx.board.stored_arrival(to), cx.board.count_at(from)];
            let levels = series::levels(cx, from);
            let delisted =
                series::each(cx, levels, |cx, level| Ok(former_pieces::forget(cx, from, &level)))?;
            let delisted = when(former_pieces::can_arise(cx).into(), delisted);
            let carried = [delisted, Code::act(Action::CarryMany, all), note_ends(cx, from, to)];
            return Ok(sequence(carried).inside(Op::Defer));
        }
        let level = cx.scope.first_level.clone().unwrap_or(cx.scope.level.clone());
        let from_level = cx.with(|scope| scope.level = level, |cx| cx.code_or(origin, OFF))?;
        let to_level = cx.code_or(target, OFF)?;
        let mut actions = Vec::new();
        if cx.needs.has(self.call, Feature::Choice) {
            actions.push(note_level(cx, End::From, from_level.clone()));
            actions.push(note_level(cx, End::To, to_level.clone()));
        }
        let is_step = cx.needs.has(self.call, Feature::Step);
        let is_from_level = is_step || origin.is_some();
        let mut carried = vec![
            leftovers::vacate(cx, from, &is_from_level.into()),
            act(cx, Action::Carry, [from.clone(), to.clone(), from_level, to_level.clone()]),
        ];
        if !is_step && (origin.is_none() || target.is_some()) {
            carried.push(strip(cx, to, to_level));
        }
        carried.push(leftovers::occupy(cx, to, !is_from_level && target.is_none()));
        actions.push(when(from.clone().differs(to), sequence(carried)));
        Ok(sequence(actions))
    }
}

/// A piece keeps its state and value only if it steps, or goes from a named level to the top.
fn strip(cx: &mut Lower, site: &Code, level: Code) -> Code {
    let fields = leftovers::written_fields(cx).into_iter();
    sequence(
        fields
            .map(|field| act(cx, Action::SetField(field), [site.clone(), level.clone(), 0.into()])),
    )
}
