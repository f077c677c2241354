//! End rules, and their results.

use pocketlud_engine::Ending;
use pocketlud_engine::format::Verdict;
use pocketlud_language::{Call, Error, Result, Term, ludemes};

use crate::concepts;
use crate::ir::{Action, Array, Code, choose, nothing, sequence, when};
use crate::lower::Lower;
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// If a condition holds, the result of the first inner rule that applies, or else this one's.
    endRule "(if if=bool [inner=endRule|{endRule}] [result])" => |cx, call| cx.finds(|cx, decided| rule(cx, call, &decided, None));
    /// A result for each `(player)` who still plays and for whom a condition holds.
    endRule "(forEach [role] if:bool result)" => for_each;
}

ludemes! {
    pub(super) static PARTS: ();

    /// How the game ends for a player or a team.
    result "(result role verdict=Win|Loss|Draw)" => ();
    /// Ranks the players by their scores, highest first unless `misere`.
    result "(byScore [{finalScore}] [misere:bool])" [Scores, ScoreEnd] => ();
    /// A player's score at the end.
    finalScore "(score role int)" => ();
}

fn rule(cx: &mut Lower, call: &Call, decided: &Code, outer: Option<Ending>) -> Result<Code> {
    if call.name() != "if" {
        return cx.call(call);
    }
    let ending = outer
        .filter(|&outer| outer != Ending::Rule)
        .unwrap_or(concepts::ending(call.required("if")?));
    let inner = call.items("inner").iter().filter_map(Term::call);
    let mut steps =
        inner.map(|inner| rule(cx, inner, decided, Some(ending))).collect::<Result<Vec<_>>>()?;
    steps.extend([result(cx, call, ending)?, decided.clone()]);
    Ok(when(cx.arg(call, "if")?, sequence(steps)))
}

fn for_each(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (seats, ending) =
        (cx.counting(1, cx.equipment.shared()), concepts::ending(call.required("if")?));
    cx.each(seats, |cx, seat| {
        let is_skipped =
            Code::from(call.word("role") == Some("NonMover")).and(seat.clone().equals(cx.mover()));
        let applies = (!is_skipped).and(cx.is_active(&seat));
        cx.with(
            |scope| scope.player = seat,
            |cx| Ok(when(applies.and(cx.arg(call, "if")?), result(cx, call, ending)?)),
        )
    })
}

fn result(cx: &mut Lower, rule: &Call, ending: Ending) -> Result<Code> {
    let Some(result) = rule.call("result") else { return Ok(nothing()) };
    let verdict = match result.word("verdict") {
        Some("Win") => Verdict::Win,
        Some("Loss") => Verdict::Loss,
        Some(_) => Verdict::Draw,
        None => return by_score(cx, result),
    };
    let who = cx.arg(result, "role")?;
    match (result.word("role").is_some_and(|role| role.starts_with("Team")), verdict) {
        (false, _) => Ok(Code::act(Action::Declare(verdict, ending as u8), [who])),
        (true, Verdict::Win) => team_wins(cx, who, ending),
        (true, _) => Err(Error::unsupported(result.span, "a result for a team other than a win")),
    }
}

/// Ends the game, with twice the rank that `doubled_rank` gives for each seat.
fn rank_all(
    cx: &mut Lower,
    ending: Ending,
    doubled_rank: impl FnOnce(&mut Lower, &Code) -> Result<Code>,
) -> Result<Code> {
    let seats = cx.counting(1, cx.equipment.shared());
    let ranks = cx.each(seats, |cx, seat| {
        Ok(Array::Ranks.set_at(seat.clone() - 1, doubled_rank(cx, &seat)?))
    })?;
    Ok(sequence([ranks, Array::ENDING.set(ending as i32 + 1)]))
}

fn team_wins(cx: &mut Lower, team: Code, ending: Ending) -> Result<Code> {
    let ranks = cx.bind(team, |cx, team| {
        rank_all(cx, ending, |cx, seat| {
            let seats = cx.counting(1, cx.equipment.shared());
            let winners = cx.sum(seats, |_, other| Ok(Array::Teams.at(other).equals(&team)))?;
            Ok(choose(Array::Teams.at(seat).equals(&team), 2, winners * 2 + 2))
        })
    })?;
    Ok(when(Array::ENDING.get().equals(0), ranks))
}

fn by_score(cx: &mut Lower, result: &Call) -> Result<Code> {
    let mut steps = Vec::new();
    for score in result.items("finalScore").iter().filter_map(Term::call) {
        steps.push(Array::Scores.set_at(cx.arg(score, "role")?, cx.arg(score, "int")?));
    }
    let lowest_wins = cx.arg_or(result, "misere", false)?;
    steps.push(rank_all(cx, Ending::Score, |cx, seat| {
        // Each better score costs a whole rank, and each equal one half; the seat's own is equal.
        let seats = cx.counting(1, cx.equipment.shared());
        let halves = cx.sum(seats, |_, other| {
            let (own, other) = (Array::Scores.at(seat), Array::Scores.at(other));
            let is_better =
                choose(lowest_wins, other.clone().less(&own), other.clone().greater(&own));
            Ok(choose(own.equals(other), 1, choose(is_better, 2, 0)))
        })?;
        Ok(halves + 1)
    })?);
    Ok(sequence(steps))
}
