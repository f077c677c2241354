//! Dice. The engine sets their faces; rolling copies those to where the rules read them.

use std::ops::Range;

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::slot;
use pocketlud_ir::{
    Action, Array, Code, Entry, OFF, Op, Variable, Width, all, any, choose, nothing, pseudo_move,
    sequence,
};
use pocketlud_language::{Error, Result};

use super::chance::draw;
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
    }
    // A move cannot wait for the dice as a listing does, so it draws their faces.
    let throw = if cx.scope.is_after_choice {
        with_drawn_faces(cx, |show| show.inside(Op::Defer))
    } else {
        Code::act(Action::NeedRoll, [])
    };
    let equal = all(
        (1..cx.equipment.dice.len()).map(|die| Array::Faces.at(die).equals(Array::Faces.get()))
    );
    let rolled = sequence([
        Dice::show(cx, true, |die| Array::Faces.at(die)),
        Dice::of(cx).all_equal.set(equal),
    ]);
    let rolled = rolled.inside(Op::Outline { has_result: false }).inside(Op::Defer);
    Ok(pseudo_move(MoveKind::Choice, OFF, OFF, sequence([throw, rolled])))
}

/// Draws a face for each die, and then runs what `using` makes of the code that turns them up.
fn with_drawn_faces(cx: &mut Lower, using: impl FnOnce(Code) -> Code) -> Code {
    let draws: Vec<_> = cx.equipment.dice.iter().map(|die| draw(die.faces.len().into())).collect();
    let faces: Vec<_> = draws.iter().map(|face| cx.names.bounded(face.bounds())).collect();
    let show =
        sequence(faces.iter().enumerate().map(|(die, &face)| Array::Faces.set_at(die, face)));
    faces.into_iter().zip(draws).rfold(using(show), |body, (face, drawn)| face.scope(drawn, body))
}

/// Whether the mover would have no move with another roll, which leaves no trace.
pub(crate) fn is_blocked_after_another_roll(cx: &mut Lower) -> Code {
    with_drawn_faces(cx, |show| {
        let rolled = Array::Slot(slot::ROLLED).set(true);
        !sequence([show, rolled, Code::leaf(Op::CanMove)]).inside(Op::Fork)
    })
}
