//! A whole ply: which moves are legal, and all that follows one.

use pocketlud_engine::format::Verdict;
use pocketlud_engine::{Ending, MoveKind};
use pocketlud_ir::{
    Action, Array, Code, Function, OFF, Op, Program, PseudoMove, nothing, pseudo_move, sequence,
    when,
};
use pocketlud_language::{Call, Result};

use super::automove;
use super::end::rules_of;
use super::game::RulesArgs;
use super::joint;
use super::phases::{Phases, play};
use crate::declaration::{Feature, Need, Repeats, ludemes};
use crate::effects::{build_program, playing};
use crate::lower::{Lower, Meaning, limit_size};
use crate::ludemes::moves::choices::{Ballot, swap_seats};
use crate::ludemes::moves::removing::remove_marked;
use crate::ludemes::numbers::dice::is_blocked_after_another_roll;
use crate::ludemes::numbers::history::{Clock, stalemated};
use crate::ludemes::numbers::repetition::{Cycle, Repetition};
use crate::quirks::second_roll;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Rules about the other rules.
    /// `(meta (swap))`
    meta "(meta rules=metaRule|{metaRule})";
    /// In place of a first move, the last player may trade seats with the one before.
    /// `(meta (swap))`
    metaRule "(swap)" [Swap] needs [Swaps, SwapMoves, PieRule];
    /// No move may bring an earlier position back.
    /// `(meta (no Repeat Positional))`
    metaRule "(no Repeat [repetition])" [Repetition]
        needs |repetition| [NoRepeats, History(repetition, Repeats::Any)];
    /// Whether the game is drawn when all have passed.
    /// `(meta (passEnd NoEnd))`
    metaRule "(passEnd outcome=Draw|NoEnd)"
        needs |outcome| [OwnPassRule if outcome == "NoEnd"];
}

pub(super) fn program(cx: &mut Lower, needs: &[(&Call, Need)], start: Code) -> Result<Program> {
    let (rules, repetition) = (cx.rules.clone(), Repetition::of(needs)?);
    let rolls_again = second_roll::can_matter(cx, needs);
    let may_swap = cx.survey.has(Feature::PieRule);
    if may_swap || cx.survey.has(Feature::Plies) {
        cx.on_record = Clock::plies().set(Clock::plies().get() + 1);
    }
    cx.note_position = repetition.map_or_else(nothing, |repetition| repetition.note(cx));
    if cx.survey.has(Feature::Simultaneous) {
        let (before, after) = around_move(cx, &rules)?;
        return joint::program(cx, start, before, after);
    }
    let mut legal = play(cx)?;
    let forced = automove::after_each_move(cx, &legal)?;
    if let Some(repetition) = repetition.filter(|_| cx.survey.has(Feature::NoRepeats)) {
        legal = without_repeats(cx, legal, repetition);
    }
    if may_swap {
        let is_due = Clock::plies()
            .get()
            .equals(cx.equipment.players - 1)
            .and(cx.mover().differs(Array::PREVIOUS.get()));
        legal = sequence([legal, when(is_due, swap_seats(cx, cx.mover(), Array::PREVIOUS.get())?)]);
    }
    let legal = limit_size(legal, rules.span)?;

    let start = super::start::with_last_move(cx, start, &legal);
    let (before, after) = around_move(cx, &rules)?;
    let mut is_forced = true;
    let whole_ply = |cx: &mut Lower, parts: &PseudoMove| {
        let mut is_blocked = std::mem::take(&mut is_forced).into();
        if rolls_again && parts.info.kind == MoveKind::Pass {
            is_blocked = is_blocked_after_another_roll(cx);
        }
        let notes = [
            stalemated(cx).set_at(cx.mover(), is_blocked),
            Clock::was_pass().set(parts.info.kind == MoveKind::Pass),
            Clock::was_swap().set(parts.info.kind == MoveKind::Swap),
        ];
        sequence([
            before.clone(),
            sequence(notes),
            playing(cx, parts),
            forced.clone(),
            after.clone(),
        ])
    };
    build_program(cx, start, pseudo_move(MoveKind::Pass, OFF, OFF, nothing()), legal, whole_ply)
}

/// What a ply does before its move, and after it.
fn around_move(cx: &mut Lower, rules: &Call) -> Result<(Code, Code)> {
    let before = sequence([cx.note_position.clone(), Ballot::of(cx).lapse()]);
    let after = after_move(cx, &RulesArgs::read(rules))?;
    let after = Function { parameters: Vec::new(), body: after, has_result: false };
    Ok((before, Code::call(cx.functions.add(&mut cx.names, after))))
}

fn without_repeats(cx: &mut Lower, moves: Code, repetition: Repetition) -> Code {
    let is_new = repetition.occurrences(cx.seats().next()).equals(0);
    moves.rewrite_moves(&mut |mut parts| {
        if parts.info.kind != MoveKind::Pass {
            let steps = [repetition.note(cx), playing(cx, &parts), is_new.clone()];
            parts.check = parts.check.and(sequence(steps).inside(Op::Fork));
        }
        parts.into()
    })
}

fn after_move(cx: &mut Lower, rules: &RulesArgs) -> Result<Code> {
    let phases = Phases::of(cx, rules)?;
    let goes_on = || Array::ENDING.get().equals(0);
    let end_rules = |cx: &mut Lower, end: Option<&Call>| {
        let Some(end) = end else { return Ok(nothing()) };
        Ok(sequence([rules_of(cx, end)?, draw_if_all_passed(cx)]))
    };
    let of_phase = phases.for_seat(cx, cx.mover(), |cx, _, phase| end_rules(cx, phase.end))?;
    let of_game = if of_phase.is_nothing() {
        end_rules(cx, rules.end)?
    } else {
        when(goes_on(), end_rules(cx, rules.end)?)
    };
    Ok(sequence([
        remove_marked(cx)?,
        of_phase,
        of_game,
        phases.change(cx)?,
        Cycle::of(cx).note(cx),
        Clock::tick(cx)?,
        Code::act(Action::Advance, []),
    ]))
}

/// A game that has its own rule for passing, joint moves or dice, goes on when all have passed.
fn draw_if_all_passed(cx: &Lower) -> Code {
    let players = cx.equipment.players;
    let has_own_rule =
        cx.survey.has(Feature::OwnPassRule) || players == 1 && cx.survey.has(Feature::Pass);
    if has_own_rule || cx.survey.has(Feature::Simultaneous) || !cx.equipment.dice.is_empty() {
        return nothing();
    }
    let draw = Code::act(
        Action::Declare(Verdict::Draw, Ending::AllPassed as u8),
        [cx.equipment.shared().into()],
    );
    // A lone player's passes never start a new turn, so they are not counted.
    let passes = if players == 1 { Clock::was_pass() } else { Array::PASSES };
    when(passes.get().at_least(players), draw)
}
