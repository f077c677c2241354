//! A whole ply: which moves are legal, and all that follows one.

use pocketlud_engine::format::Verdict;
use pocketlud_engine::{Ending, MoveKind};
use pocketlud_ir::{
    Action, Array, Code, OFF, Op, Program, PseudoMove, nothing, pseudo_move, sequence, when,
};
use pocketlud_language::{Call, Error, Result, Term, ludemes};

use super::end::rules_of;
use super::phases::{Phases, play};
use crate::lower::Lower;
use crate::ludemes::moves::{self, Ballot};
use crate::ludemes::numbers::{Clock, Cycle, Repetition, stalemated};

ludemes! {
    pub(super) static LUDEMES: ();

    /// Rules about the other rules.
    meta "(meta rules=metaRule|{metaRule})" => ();
    /// In place of a first move, the last player may trade seats with the one before.
    metaRule "(swap)" [Swap] => ();
    /// No move may bring an earlier position back.
    metaRule "(no Repeat [repetition])" [Repetition] => ();
    /// Whether the game is drawn when all have passed.
    metaRule "(passEnd outcome=Draw|NoEnd)" => ();
}

fn meta_rule<'a>(rules: &'a Call, name: &str) -> Option<&'a Call> {
    rules
        .call("meta")?
        .items("rules")
        .iter()
        .filter_map(Term::call)
        .find(|rule| rule.name() == name)
}

pub(super) fn program(cx: &mut Lower, game: &Call, start: Code) -> Result<Program> {
    let (rules, repetition) = (cx.rules.clone(), Repetition::of(game)?);
    refuse_a_second_roll(game)?;
    let may_swap = meta_rule(&rules, "swap").is_some();
    if may_swap || cx.mentions(&["count Moves"]) {
        cx.on_record = Clock::plies().set(Clock::plies().get() + 1);
    }
    cx.note_position = repetition.map_or_else(nothing, |repetition| repetition.note(cx));
    let mut legal = play(cx)?;
    if let Some(repetition) = repetition.filter(|_| meta_rule(&rules, "no Repeat").is_some()) {
        legal = without_repeats(cx, legal, repetition);
    }
    if may_swap {
        let is_due = Clock::plies()
            .get()
            .equals(cx.equipment.players - 1)
            .and(cx.mover().differs(Array::PREVIOUS.get()));
        legal = sequence([
            legal,
            when(is_due, moves::swap_seats(cx, cx.mover(), Array::PREVIOUS.get())?),
        ]);
    }
    let legal = cx.limit_size(legal, rules.span)?;

    let start = super::start::with_last_move(cx, start, &legal);
    let before = sequence([
        repetition.map_or_else(nothing, |repetition| repetition.note(cx)),
        Ballot::of(cx).lapse(),
    ]);
    let after = after_move(cx, &rules)?;
    let after = Code::call(cx.add_function(Vec::new(), after, false));
    let mut is_forced = true;
    let whole_ply = |cx: &mut Lower, parts: &PseudoMove| {
        let notes = [
            stalemated(cx).set_at(cx.mover(), std::mem::take(&mut is_forced)),
            Clock::was_pass().set(parts.info.kind == MoveKind::Pass),
            Clock::was_swap().set(parts.info.kind == MoveKind::Swap),
        ];
        sequence([before.clone(), sequence(notes), cx.playing(parts), after.clone()])
    };
    cx.program(start, pseudo_move(MoveKind::Pass, OFF, OFF, nothing()), legal, whole_ply)
}

fn without_repeats(cx: &mut Lower, moves: Code, repetition: Repetition) -> Code {
    let is_new = repetition.occurrences(cx.next()).equals(0);
    moves.rewrite_moves(&mut |mut parts| {
        if parts.info.kind != MoveKind::Pass {
            let steps = [repetition.note(cx), cx.playing(&parts), is_new.clone()];
            parts.check = parts.check.and(sequence(steps).inside(Op::Fork));
        }
        parts.into()
    })
}

fn after_move(cx: &mut Lower, rules: &Call) -> Result<Code> {
    let phases = Phases::of(cx, rules)?;
    let goes_on = || Array::ENDING.get().equals(0);
    let end_rules = |cx: &mut Lower, owner: &Call| {
        let Some(end) = owner.call("end") else { return Ok(nothing()) };
        Ok(sequence([rules_of(cx, end)?, draw_if_all_passed(cx)]))
    };
    let of_phase = phases.for_seat(cx, cx.mover(), |cx, _, phase| end_rules(cx, phase))?;
    let of_game = if of_phase.is_nothing() {
        end_rules(cx, rules)?
    } else {
        when(goes_on(), end_rules(cx, rules)?)
    };
    Ok(sequence([
        moves::remove_doomed(cx)?,
        of_phase,
        of_game,
        phases.change(cx)?,
        Cycle::of(cx).note(cx),
        Clock::tick(cx)?,
        Code::act(Action::Advance, []),
    ]))
}

/// A game that has its own rule for passing, or dice, goes on when all have passed.
fn draw_if_all_passed(cx: &Lower) -> Code {
    let players = cx.equipment.players;
    let has_own_rule = cx.mentions(&["all Passed", "NoEnd"])
        || players == 1 && cx.mentions(&["move Pass", "pass"]);
    if has_own_rule || !cx.equipment.dice.is_empty() {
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

/// Where a check can rule out even the pass after a roll, Ludii rolls again to decide whether the
/// player was blocked. That is more chance than one roll a ply.
fn refuse_a_second_roll(game: &Call) -> Result<()> {
    let (mut checks_a_roll, mut asks_if_blocked) = (false, None);
    game.walk(&mut |call| match call.name() {
        "do" if call.arg("ifAfterwards").is_some() && call.arg("next").is_none() => {
            let mut note = |inner: &Call| checks_a_roll |= inner.name() == "roll";
            call.items("prior").iter().for_each(|prior| prior.walk(&mut note));
        }
        "no Moves" if call.word("role") != Some("Next") => asks_if_blocked = Some(call.span),
        _ => {}
    });
    match asks_if_blocked.filter(|_| checks_a_roll) {
        Some(span) => {
            Err(Error::unsupported(span, "asking for moves where that takes a second roll"))
        }
        None => Ok(()),
    }
}
