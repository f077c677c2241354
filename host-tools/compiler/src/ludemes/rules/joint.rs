//! Moves that are made at once.
//!
//! Each seat in turn has a ply that only notes which of its moves it chose. The last of those plies
//! generates all the moves again, and does the chosen ones as one move. The rules have a mover of
//! their own all the while, who changes after each such joint move.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Action, Array, Code, Function, Local, OFF, Op, Program, PseudoMove, Variable, Width, choose,
    nothing, pseudo_move, sequence, when,
};
use pocketlud_language::{Call, Error, Result, Term};

use super::phases::play_in_phase_of;
use crate::declaration::{Feature, Need};
use crate::effects::{build_program, chooser_of, consequences_that, playing, visit_moves};
use crate::lower::{Lower, limit_size};
use crate::ludemes::numbers::history::Clock;

/// Refuses what has no meaning, or another one, where all move at once.
pub(super) fn check_mode(cx: &Lower, mode: Option<&Term>, needs: &[(&Call, Need)]) -> Result<()> {
    let is_joint = mode.is_some_and(|mode| cx.needs.any(mode, &[Feature::Simultaneous]));
    for (call, need) in needs {
        let what = match (is_joint, need) {
            (false, Need::Feature(Feature::Simultaneous)) => "moves made at once in one phase only",
            (true, Need::Feature(Feature::Roll)) => "a roll where the players move at once",
            (true, Need::Feature(Feature::Swaps)) => "trading seats where the players move at once",
            (true, Need::Feature(Feature::Automove)) => "`automove` where the players move at once",
            (true, Need::Feature(Feature::NoRepeats)) => {
                "`no Repeat` where the players move at once"
            }
            _ => continue,
        };
        return Err(Error::unsupported(call.span, what));
    }
    Ok(())
}

/// By seat, the place of its choice among its moves, from 1, or 0 for none.
fn choices(cx: &Lower) -> Array {
    Variable::new("choices", Width::Half)
        .with_len(cx.equipment.shared())
        .outside_situation()
        .array()
}

/// Whether any of those choices is not a pass.
fn has_moved() -> Array {
    Variable::new("has moved", Width::Byte).outside_situation().array()
}

/// The mover of the rules, and the one before.
fn own_movers() -> [Array; 2] {
    let kept = |name, first| {
        Variable::new(name, Width::Byte).starting_at(first).outside_situation().public()
    };
    [kept("mover of the rules", 1).array(), kept("previous mover of the rules", 0).array()]
}

/// Gives the move to `seat`, and so makes the one after it the next.
fn hand_to(seat: impl Into<Code>) -> Code {
    sequence([Array::NEXT.set(seat), Code::act(Action::Advance, [])])
}

fn as_the_rules_see_it() -> Code {
    let [mover, previous] = own_movers();
    sequence([hand_to(mover.get()), Array::PREVIOUS.set(previous.get())])
}

/// The program of a game whose joint moves are done between `before` and `after`.
pub(super) fn program(cx: &mut Lower, start: Code, before: Code, after: Code) -> Result<Program> {
    let (span, seat) = (cx.rules.span, cx.names.bounded((1, cx.equipment.players as i32)));
    let refuse =
        |what| Err(Error::unsupported(span, format!("{what} where the players move at once")));
    let moves = limit_size(play_in_phase_of(cx, seat.get())?, span)?;
    let mut has_prior_moves = false;
    moves.visit(&mut |node| has_prior_moves |= node.op == Op::Suppose && node.has_moves());
    if has_prior_moves {
        return refuse("a choice after `next:`");
    } else if moves.has(&|op| matches!(op, Op::Longest(_))) {
        return refuse("`max Moves`");
    }

    let choice = choices(cx);
    let noting = each_of(cx, seat, &moves, |parts, place| {
        let actions = choice.set_at(seat, place);
        let (prefix, consequences, check) = (nothing(), nothing(), true.into());
        PseudoMove { actions, prefix, consequences, check, ..parts.clone() }.into()
    });
    let listing =
        seat.scope(cx.mover(), sequence([as_the_rules_see_it(), noting]).inside(Op::Fork));

    let joint = sequence([as_the_rules_see_it(), before, joint_move(cx, seat, &moves), after]);
    let is_last = Array::NEXT.get().at_most(cx.mover());
    let body = choose(is_last, sequence([joint, next_round(cx)]), Code::act(Action::Advance, []));
    let go_on = Function { parameters: Vec::new(), body, has_result: false };
    let go_on = Code::call(cx.functions.add(&mut cx.names, go_on));
    let forced_pass = pseudo_move(MoveKind::Pass, OFF, OFF, nothing());
    let program = build_program(cx, start, forced_pass, listing, |_, parts| {
        let is_move = Code::from(parts.info.kind != MoveKind::Pass);
        sequence([parts.actions.clone(), when(is_move, has_moved().set(true)), go_on.clone()])
    })?;
    if program.has(|op| matches!(op, Op::CanMove | Op::LongestTurn)) {
        return refuse("asking for the moves of a turn to come");
    } else if program.has(|op| matches!(op, Op::Load(Array::LastFrom | Array::LastTo))) {
        // Ludii takes site 0 for both.
        return refuse("`(last From)` or `(last To)`, which is the default site of `is Line` too,");
    } else if program.has(|op| *op == Op::Load(Array::PASSES)) {
        // In Ludii it never holds.
        return refuse("`(all Passed)`");
    }
    Ok(program)
}

/// Runs what `visit` gives for each of `moves` that `seat` may choose, and its place among those.
fn each_of(
    cx: &mut Lower,
    seat: Local,
    moves: &Code,
    mut visit: impl FnMut(&PseudoMove, Code) -> Code,
) -> Code {
    let (place, mover) = (cx.names.bounded((0, i16::MAX.into())), cx.mover());
    let visits = visit_moves(cx, moves.clone(), |parts| {
        let is_own = chooser_of(parts).unwrap_or(mover.clone()).equals(seat);
        when(is_own, sequence([place.increase(1), visit(parts, place.get())]))
    });
    place.scope(0, visits)
}

/// All the choices are evaluated before any is done. They are done in the order of the seats, each
/// with its consequences, and the consequences that wait for all come last.
fn joint_move(cx: &mut Lower, seat: Local, moves: &Code) -> Code {
    let of_chosen = |cx: &mut Lower, part: &dyn Fn(&PseudoMove) -> Code| {
        let (choice, each) = (choices(cx).at(seat), cx.names.local());
        let chosen =
            each_of(cx, seat, moves, |parts, place| when(place.equals(&choice), part(parts)));
        each.over_range(1, cx.equipment.shared(), seat.scope(each, chosen))
    };
    let later = |wait, parts: &PseudoMove| consequences_that(wait, parts).inside(Op::Defer);
    let on_record = std::mem::replace(&mut cx.on_record, nothing());
    let mut steps = vec![
        of_chosen(cx, &|parts| sequence([parts.actions.clone(), later(false, parts)])),
        on_record.clone().inside(Op::Defer),
    ];
    if cx.survey.has(Feature::AfterAllMoves) {
        steps.push(of_chosen(cx, &|parts| later(true, parts)));
    }
    let whole = pseudo_move(MoveKind::Choice, OFF, OFF, sequence(steps));
    let whole = whole.rewrite_moves(&mut |parts| playing(cx, &parts));
    cx.on_record = on_record;
    sequence([Clock::was_pass().set(has_moved().get().equals(0)), whole])
}

/// Forgets the choices, and gives the move to the first seat that still plays.
fn next_round(cx: &mut Lower) -> Code {
    let ([mover, previous], seat) = (own_movers(), cx.names.local());
    let first_seat = sequence([hand_to(cx.equipment.players), Code::act(Action::Advance, [])]);
    sequence([
        seat.over_range(1, cx.equipment.shared(), choices(cx).set_at(seat, 0)),
        has_moved().set(false),
        mover.set(cx.mover()),
        previous.set(Array::PREVIOUS.get()),
        when(Array::ENDING.get().equals(0), first_seat),
    ])
}
