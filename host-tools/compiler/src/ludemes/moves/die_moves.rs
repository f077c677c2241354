//! Moves that use dice up.

use std::ops::Range;

use pocketlud_ir::{Array, Code, Entry, OFF, Op, all, choose, nothing, sequence, when};
use pocketlud_language::Result;

use crate::declaration::{Feature, ludemes};
use crate::effects::defer;
use crate::lower::{Lower, Meaning, series};
use crate::ludemes::numbers::dice::{Dice, tray};
use crate::ludemes::numbers::memory::variable;

/// The sets of dice in a tray as bit masks, the single dice first.
const SETS_OF_TWO: &[i32] = &[0b01, 0b10, 0b11];
const SETS_OF_THREE: &[i32] = &[0b001, 0b010, 0b100, 0b111, 0b011, 0b101, 0b110];

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The moves for the `(pips)` of each die, and if `combined` of each sum of two or three, which use those dice up.
    /// `(forEach Die (move (from (from)) (to (trackSite Move steps:(pips)))))`
    moves "(forEach Die [tray=int] [combined:bool] [replayDouble:bool] [if:bool] moves [then])" [Dice]
        needs |replay_double| [Doubles if replay_double.is_some()]
        as ForEachDieArgs { tray, combined, replay_double, r#if, moves } => for_each_die;
}

struct Tray<'a> {
    args: ForEachDieArgs<'a>,
    dice: Range<usize>,
    unused: Array,
}

fn for_each_die(cx: &mut Lower, args: &ForEachDieArgs) -> Result<Code> {
    let number = cx.fixed_or(args.tray, 0)?;
    let tray = Tray { args: *args, dice: tray(cx, number as usize), unused: Dice::of(cx).unused };
    let combined = cx.code_or(args.combined, false)?;
    match tray.dice.len() {
        2 if !combined.is(0) => tray.each_set(cx, SETS_OF_TWO, combined),
        3 if !combined.is(0) => tray.each_set(cx, SETS_OF_THREE, combined),
        _ => tray.each_die(cx),
    }
}

impl Tray<'_> {
    fn each_die(&self, cx: &mut Lower) -> Result<Code> {
        let dice = series::counting(cx, self.dice.start, self.dice.end);
        series::each(cx, dice, |cx, die| {
            let spend = self.unused.set_at(&die, 0).inside(Op::Defer);
            let spend = sequence([spend, self.replay_double(cx)?]);
            self.moves(cx, self.unused.at(die), spend)
        })
    }

    fn each_set(&self, cx: &mut Lower, sets: &[i32], combined: Code) -> Result<Code> {
        let numbers = series::counting(cx, 0, sets.len());
        series::each(cx, numbers, |cx, number| {
            let has = |die: usize| {
                let bit = |set: &i32| Entry::from(set >> (die - self.dice.start) & 1);
                number.clone().look_up(sets.iter().map(bit).collect(), 0).differs(0)
            };
            let (dice, unused) = (self.dice.clone(), &self.unused);
            let is_single = number.clone().less(dice.len());
            let are_unused = all(dice.clone().map(|die| (!has(die)).or(unused.at(die).differs(0))));
            let pips = dice.clone().map(|die| choose(has(die), unused.at(die), 0));
            let pips = pips.fold(Code::from(0), |sum, pips| sum + pips);
            let spend = sequence(dice.map(|die| when(has(die), unused.set_at(die, 0))));
            let replay = when(is_single.clone(), self.replay_double(cx)?);
            let moves = self.moves(cx, pips, sequence([spend.inside(Op::Defer), replay]))?;
            Ok(when(is_single.or(combined.and(are_unused)), moves))
        })
    }

    /// The moves for so many `pips`, each of which also does `spend`.
    fn moves(&self, cx: &mut Lower, pips: Code, spend: Code) -> Result<Code> {
        let moves = cx.bind(pips, |cx, pips| {
            cx.with(
                |scope| scope.pips = pips,
                |cx| Ok(when(cx.code_or(self.args.r#if, true)?, cx.code(self.args.moves)?)),
            )
        })?;
        Ok(moves.rewrite_moves(&mut |mut parts| {
            parts.actions = sequence([parts.actions, spend.clone()]);
            parts.into()
        }))
    }

    /// A double is played twice over. The unnamed variable holds it while the first pair is used.
    fn replay_double(&self, cx: &mut Lower) -> Result<Code> {
        if !cx.survey.has(Feature::Doubles) && !cx.survey.has(Feature::Variables) {
            return Ok(nothing());
        }
        let (held, first) = (variable(None), self.unused.at(self.dice.start));
        let others = self.dice.clone().skip(1);
        let are_equal = all(others.map(|die| self.unused.at(die).equals(&first)));
        let is_double = cx.code_or(self.args.replay_double, false)?.and(are_equal);
        let hold = defer(cx, held.set(choose(held.get().equals(OFF), first, OFF)));
        let faces = cx.equipment.dice.first().map_or(0, |die| die.faces.len());
        let restore = cx.bind(held.get() - 1, |cx, face| {
            let show = Dice::show(cx, true, |_| face.clone());
            let show = show.inside(Op::Outline { has_result: false }).inside(Op::Defer);
            Ok(when(face.clone().at_least(0).and(face.less(faces)), show))
        })?;
        Ok(choose(is_double, hold, restore))
    }
}
