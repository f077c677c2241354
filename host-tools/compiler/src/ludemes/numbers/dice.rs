//! Dice. The engine sets their faces; rolling copies those to where the rules read them.

use pocketlud_engine::MoveKind;
use pocketlud_language::{Call, Error, Result, ludemes};

use super::variable;
use crate::ir::{
    Action, Array, Code, Entry, OFF, Op, Variable, Width, all, any, choose, nothing, sequence, when,
};
use crate::lower::{Lower, give, offer, rewrite_offers};
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Rolls all the dice.
    moves "(roll [then])" [Dice] => roll;
    /// The sum that a player's dice show, by default the shared ones.
    int "(count Pips [role] [of:int])" [Dice] => |cx, call| {
        let owner = cx.code_or(call.arg("role").or(call.arg("of")), cx.equipment.shared())?;
        Ok(Dice::of(cx).sums.at(owner))
    };
    /// The value that the die on a site shows.
    int "(face int)" [Dice] => |cx, call| {
        let first = cx.equipment.dice.first().map_or(0, |die| die.site);
        let index = cx.arg(call, "int")? - first;
        let count = cx.equipment.dice.len();
        cx.bind(index, |cx, index| Ok(choose(index.clone().at_least(0).and(index.clone().less(count)), Dice::of(cx).shown.at(index), OFF)))
    };
    /// Whether every die has been used.
    bool "(all DiceUsed)" [Dice] => |cx, _| {
        Ok(all((0..cx.equipment.dice.len()).map(|die| Dice::of(cx).unused.at(die).equals(0))))
    };
    /// Whether the dice all rolled the same face.
    bool "(all DiceEqual)" [Dice] => |cx, _| Ok(Dice::of(cx).all_equal.get().differs(0));
    /// Whether an unused die shows a value.
    bool "(is AnyDie int)" [Dice] => |cx, call| {
        let value = cx.arg(call, "int")?;
        cx.bind(value, |cx, value| Ok(any(tray(cx, 0).map(|die| Dice::of(cx).unused.at(die).equals(&value)))))
    };
    /// The moves for the `(pips)` of each die, which use that die up.
    moves "(forEach Die [tray=int] [combined:bool] [replayDouble:bool] [if:bool] moves [then])" [Dice] => for_each_die;
}

/// Where the dice's values are kept.
pub(in crate::ludemes) struct Dice {
    shown: Array,
    /// What each shows, or 0 once it is used.
    unused: Array,
    /// By owner.
    sums: Array,
    all_equal: Array,
}

impl Dice {
    pub fn of(cx: &Lower) -> Self {
        let halves = |name, len| Variable::new(name, Width::Half).with_len(len).array();
        Self {
            shown: halves("dice", cx.equipment.dice.len()),
            unused: halves(Variable::UNUSED_DICE, cx.equipment.dice.len()),
            sums: halves("sums of dice", cx.equipment.shared() + 1),
            all_equal: Variable::new("dice are equal", Width::Byte).array(),
        }
    }

    /// Makes each die show the face that `face` gives for it, and if `usable`, ready to use.
    pub fn show(cx: &mut Lower, usable: bool, face: impl Fn(usize) -> Code) -> Code {
        let (dice, equipment) = (Self::of(cx), cx.equipment.clone());
        let mut steps: Vec<_> = (equipment.hands.iter().filter(|hand| hand.holds_dice))
            .map(|tray| dice.sums.set_at(tray.owner, 0))
            .collect();
        for (index, die) in equipment.dice.iter().enumerate() {
            let value =
                face(index).look_up(die.faces.iter().copied().map(Entry::from).collect(), 0);
            steps.push(cx.names.bind(value, |_, value| {
                let unused = if usable { dice.unused.set_at(index, &value) } else { nothing() };
                sequence([
                    dice.shown.set_at(index, &value),
                    unused,
                    dice.sums.set_at(die.owner, dice.sums.at(die.owner) + value),
                ])
            }));
        }
        sequence(steps)
    }
}

/// The dice in the tray of this number.
fn tray(cx: &Lower, number: usize) -> std::ops::Range<usize> {
    let mut sizes = cx.equipment.hands.iter().filter(|hand| hand.holds_dice).map(|tray| tray.size);
    let first = sizes.by_ref().take(number).sum();
    first..first + sizes.next().unwrap_or(0)
}

fn roll(cx: &mut Lower, call: &Call) -> Result<Code> {
    if cx.equipment.dice.is_empty() {
        return Err(Error::invalid(call.span, "the equipment has no dice to roll"));
    } else if cx.scope.is_after_choice {
        return Err(Error::unsupported(call.span, "a roll after a move is chosen"));
    }
    let equal = all(
        (1..cx.equipment.dice.len()).map(|die| Array::Faces.at(die).equals(Array::Faces.get()))
    );
    let rolled = sequence([
        Dice::show(cx, true, |die| Array::Faces.at(die)),
        Dice::of(cx).all_equal.set(equal),
    ]);
    let rolled = rolled.inside(Op::Outline { has_result: false }).inside(Op::Defer);
    Ok(offer(MoveKind::Choice, OFF, OFF, sequence([Code::act(Action::NeedRoll, []), rolled])))
}

fn for_each_die(cx: &mut Lower, call: &Call) -> Result<Code> {
    let number = cx.fixed_or(call, "tray", 0)?;
    let (dice, unused) = (tray(cx, number as usize), Dice::of(cx).unused);
    let combined = cx.arg_or(call, "combined", false)?;
    // Each choice is a mask of the dice that it uses.
    let singles =
        cx.series_of(dice.clone().map(|die| Code::from(1 << (die - dice.start))).collect());
    let combinations: &[i32] = match dice.len() {
        2 => &[0b11],
        3 => &[0b111, 0b011, 0b101, 0b110],
        _ => &[],
    };
    let uses = |mask: &Code, die: usize| {
        mask.clone()
            .look_up((0..8).map(|mask| Entry::from(mask >> (die - dice.start) & 1)).collect(), 0)
            .differs(0)
    };
    let doubles = replay_double(cx, call, dice.clone())?;
    let with_pips = |cx: &mut Lower, pips: Code, spent: Code| {
        let moves = cx.bind(pips, |cx, pips| {
            cx.with(
                |scope| scope.pips = pips,
                |cx| Ok(when(cx.arg_or(call, "if", true)?, cx.arg(call, "moves")?)),
            )
        })?;
        Ok(rewrite_offers(moves, &mut |mut parts| {
            parts.actions = sequence([parts.actions, spent.clone()]);
            parts.into()
        }))
    };
    if combined.is(0) || combinations.is_empty() {
        let each = cx.counting(dice.start, dice.end);
        return cx.each(each, |cx, die| {
            with_pips(
                cx,
                unused.at(&die),
                sequence([unused.set_at(die, 0).inside(Op::Defer), doubles]),
            )
        });
    }
    let combinations = cx.series_of(combinations.iter().map(|&mask| mask.into()).collect());
    let usable = cx.filter(combinations, |_, mask| {
        Ok(all(dice.clone().map(|die| (!uses(&mask, die)).or(unused.at(die).differs(0)))))
    })?;
    let masks = Lower::fixed_series(&singles).unwrap_or_default().into_iter().map(give);
    let all_masks = crate::lower::Region::gathered(sequence(masks.chain([when(combined, usable)])))
        .series(cx)?;
    cx.each(all_masks, |cx, mask| {
        let pips = dice
            .clone()
            .fold(Code::from(0), |pips, die| pips + choose(uses(&mask, die), unused.at(die), 0));
        let spend = sequence(dice.clone().map(|die| when(uses(&mask, die), unused.set_at(die, 0))));
        let is_single = any([1, 2, 4].map(|single| mask.clone().equals(single)));
        with_pips(cx, pips, sequence([spend.inside(Op::Defer), when(is_single, doubles)]))
    })
}

/// A double is played twice over. The unnamed variable holds it while the first pair is used.
fn replay_double(cx: &mut Lower, call: &Call, dice: std::ops::Range<usize>) -> Result<Code> {
    let (held, unused) = (variable(None), Dice::of(cx).unused);
    let are_equal =
        all(dice.clone().skip(1).map(|die| unused.at(die).equals(unused.at(dice.start))));
    let is_double = cx.arg_or(call, "replayDouble", false)?.and(are_equal);
    let hold = cx.defer(held.set(choose(held.get().equals(OFF), unused.at(dice.start), OFF)));
    let faces = cx.equipment.dice.first().map_or(0, |die| die.faces.len());
    let restore = cx.bind(held.get() - 1, |cx, face| {
        let show = Dice::show(cx, true, |_| face.clone()).inside(Op::Outline { has_result: false });
        Ok(when(face.clone().at_least(0).and(face.less(faces)), show.inside(Op::Defer)))
    })?;
    let may_hold = cx.mentions(&["replayDouble", "set Var"]);
    Ok(if may_hold { choose(is_double, hold, restore) } else { nothing() })
}
