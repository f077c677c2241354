//! Dice. The engine sets their faces; rolling copies those to where the rules read them.

use std::ops::Range;

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Action, Array, Code, Entry, OFF, Op, Variable, Width, all, any, choose, nothing, pseudo_move,
    sequence,
};
use pocketlud_language::{Error, Result};

use crate::declaration::ludemes;
use crate::lower::{Lower, Meaning};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Rolls all the dice.
    /// `(do (roll) next:(forEach Piece))`
    moves "(roll [then])" [Dice] needs [Roll] as RollArgs { span } => roll;
    /// The sum that a player's dice show, by default the shared ones.
    /// `(trackSite Move steps:(count Pips))`
    int "(count Pips [role] [of:int])" [Dice] => |cx, role, of| {
        let owner = cx.code_or(role.or(of), cx.equipment.shared())?;
        Ok(Dice::of(cx).sums.at(owner))
    };
    /// The value that the die on a site shows.
    /// `(= (face 30) 6)`
    int "(face int)" [Dice] as FaceArgs { int } => face;
    /// Whether every die has been used.
    /// `(if (not (all DiceUsed)) (moveAgain))`
    bool "(all DiceUsed)" [Dice] => |cx| {
        Ok(all((0..cx.equipment.dice.len()).map(|die| Dice::of(cx).unused.at(die).equals(0))))
    };
    /// Whether the dice all rolled the same face.
    /// `(if (all DiceEqual) (moveAgain))`
    bool "(all DiceEqual)" [Dice] => |cx| Ok(Dice::of(cx).all_equal.get().differs(0));
    /// Whether an unused die shows a value.
    /// `(is AnyDie 6)`
    bool "(is AnyDie int)" [Dice] => |cx, int| {
        let value = cx.code(int)?;
        cx.bind(value, |cx, value| {
            Ok(any(tray(cx, 0).map(|die| Dice::of(cx).unused.at(die).equals(&value))))
        })
    };
}

/// Where the dice's values are kept.
pub(crate) struct Dice {
    shown: Array,
    /// What each shows, or 0 once it is used.
    pub unused: Array,
    /// By owner.
    sums: Array,
    all_equal: Array,
}

impl Dice {
    pub fn of(cx: &Lower) -> Self {
        let halves = |name, len| Variable::new(name, Width::Half).with_len(len).public().array();
        Self {
            shown: halves("dice", cx.equipment.dice.len()),
            unused: halves(Variable::UNUSED_DICE, cx.equipment.dice.len()),
            sums: halves("sums of dice", cx.equipment.shared() + 1),
            all_equal: Variable::new("dice are equal", Width::Byte).public().array(),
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
pub(crate) fn tray(cx: &Lower, number: usize) -> Range<usize> {
    let mut sizes = cx.equipment.hands.iter().filter(|hand| hand.holds_dice).map(|tray| tray.size);
    let first = sizes.by_ref().take(number).sum();
    first..first + sizes.next().unwrap_or(0)
}

fn face(cx: &mut Lower, args: &FaceArgs) -> Result<Code> {
    let first = cx.equipment.dice.first().map_or(0, |die| die.site);
    let (die, shown) = (cx.code(args.int)? - first, Dice::of(cx).shown);
    let dice = cx.equipment.dice.len();
    Ok(cx.names.bind(die, |_, die| {
        choose(die.clone().at_least(0).and(die.clone().less(dice)), shown.at(die), OFF)
    }))
}

fn roll(cx: &mut Lower, args: &RollArgs) -> Result<Code> {
    if cx.equipment.dice.is_empty() {
        return Err(Error::invalid(args.span, "the equipment has no dice to roll"));
    } else if cx.scope.is_after_choice {
        return Err(Error::unsupported(args.span, "a roll after a move is chosen"));
    }
    let equal = all(
        (1..cx.equipment.dice.len()).map(|die| Array::Faces.at(die).equals(Array::Faces.get()))
    );
    let rolled = sequence([
        Dice::show(cx, true, |die| Array::Faces.at(die)),
        Dice::of(cx).all_equal.set(equal),
    ]);
    let rolled = rolled.inside(Op::Outline { has_result: false }).inside(Op::Defer);
    Ok(pseudo_move(MoveKind::Choice, OFF, OFF, sequence([Code::act(Action::NeedRoll, []), rolled])))
}
