//! End rules, and their results.

use pocketlud_engine::Ending;
use pocketlud_engine::format::Verdict;
use pocketlud_ir::{Action, Array, Code, Op, Variable, Width, choose, nothing, sequence, when};
use pocketlud_language::{Call, Error, Result, Term};

use super::endings::{ending, ending_within};
use super::game::EndArgs;
use super::linking::Progress;
use crate::declaration::{Feature, ludemes};
use crate::lower::{Lower, Meaning, give, series};
use crate::ludemes::numbers::logic::alternatives;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// If a condition holds, the result of the first inner rule that applies, or else this one's.
    /// `(if (no Moves Next) (result Mover Win))`
    endRule "(if if=bool [inner=endRule|{endRule}] [result])"
        as EndIfArgs { r#if, inner, result } => end_if;
    /// A result for each `(player)` who still plays and for whom a condition holds.
    /// `(forEach Player if:(no Pieces Player) (result Player Loss))`
    endRule "(forEach [role] if:bool result)"
        as EndForEachArgs { role, r#if, result } => end_for_each;

    /// How the game ends for a player or a team.
    /// `(result Mover Win)`
    result "(result role verdict=Win|Loss|Draw)"
        needs |verdict| [Losses if verdict == "Loss"]
        as ResultArgs { span, role, verdict };
    /// Ranks the players by their scores, highest first unless `misere`.
    /// `(if (all Passed) (byScore))`
    result "(byScore [{finalScore}] [misere:bool])" [Scores, ScoreEnd]
        as ByScoreArgs { final_score, misere };
    /// A player's score at the end.
    /// `(byScore {(score P1 (count Pieces P1)) (score P2 (count Pieces P2))})`
    finalScore "(score role int)" as FinalScoreArgs { role, int };
}

fn end_if(cx: &mut Lower, args: &EndIfArgs) -> Result<Code> {
    let mut reasons = alternatives(args.r#if);
    let first = ending(cx.needs, reasons[0]);
    let is_by_score = args.result.and_then(ResultArgs::of).is_none();
    if is_by_score
        || !args.inner.is_empty()
        || reasons.iter().all(|reason| ending(cx.needs, reason) == first)
    {
        reasons = vec![args.r#if];
    }
    // Each alternative is a rule of its own, so that the game ends for the reason that held.
    cx.finds(|cx, decided| {
        let rules =
            reasons.into_iter().map(|r#if| rule(cx, &EndIfArgs { r#if, ..*args }, &decided, None));
        Ok(sequence(rules.collect::<Result<Vec<_>>>()?))
    })
}

fn rule(cx: &mut Lower, args: &EndIfArgs, decided: &Code, outer: Option<Ending>) -> Result<Code> {
    let ending = ending_within(cx.needs, outer, args.r#if);
    let inner = args.inner.iter().filter_map(Term::call);
    let mut steps = inner
        .map(|inner| match EndIfArgs::of(inner) {
            Some(inner) => rule(cx, &inner, decided, Some(ending)),
            None => cx.call(inner),
        })
        .collect::<Result<Vec<_>>>()?;
    steps.extend([result(cx, args.result, ending)?, decided.clone()]);
    Ok(when(cx.code(args.r#if)?, sequence(steps)))
}

fn end_for_each(cx: &mut Lower, args: &EndForEachArgs) -> Result<Code> {
    let (seats, ending) = (series::seats(cx), ending(cx.needs, args.r#if));
    series::each(cx, seats, |cx, seat| {
        let is_skipped = Code::from(args.role.and_then(Term::word) == Some("NonMover"))
            .and(seat.clone().equals(cx.mover()));
        let applies = (!is_skipped).and(cx.seats().is_active(&seat));
        cx.with(
            |scope| scope.player = seat,
            |cx| Ok(when(applies.and(cx.code(args.r#if)?), result(cx, Some(args.result), ending)?)),
        )
    })
}

fn result(cx: &mut Lower, result: Option<&Call>, ending: Ending) -> Result<Code> {
    let Some(given) = result else { return Ok(nothing()) };
    let Some(result) = ResultArgs::of(given) else {
        return by_score(cx, &ByScoreArgs::read(given));
    };
    let verdict = match result.verdict {
        "Win" => Verdict::Win,
        "Loss" => Verdict::Loss,
        _ => Verdict::Draw,
    };
    let who = cx.code(result.role)?;
    match (result.role.word().is_some_and(|role| role.starts_with("Team")), verdict) {
        (false, Verdict::Loss) if cx.equipment.players > 2 => shared_loss(cx, who, ending),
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
    let seats = series::seats(cx);
    let ranks = series::each(cx, seats, |cx, seat| {
        Ok(Array::Ranks.set_at(seat.clone() - 1, doubled_rank(cx, &seat)?))
    })?;
    Ok(sequence([ranks, Array::ENDING.set(ending as i32 + 1)]))
}

/// The number of seats that pass `test`.
fn count_seats(cx: &mut Lower, test: impl FnOnce(&mut Lower, Code) -> Code) -> Result<Code> {
    let seats = series::seats(cx);
    series::sum(cx, seats, |cx, seat| Ok(test(cx, seat)))
}

/// Gives `doubled_rank` to the seats that pass `test`.
fn rank_seats(
    cx: &mut Lower,
    doubled_rank: Code,
    test: impl FnOnce(&mut Lower, &Code) -> Code,
) -> Result<Code> {
    let seats = series::seats(cx);
    series::each(cx, seats, |cx, seat| {
        Ok(when(test(cx, &seat), Array::Ranks.set_at(seat - 1, doubled_rank)))
    })
}

/// The team takes the best rank that is free, and the game ends once no two teams are left.
/// Members who were out already get their team's rank too.
fn team_wins(cx: &mut Lower, team: Code, ending: Ending) -> Result<Code> {
    let [winner, rank, rival] = [(); 3].map(|()| cx.names.local());
    let is_winner = |seat: &Code| Array::Teams.at(seat).equals(winner);
    let holders = count_seats(cx, |_, seat| Array::Ranks.at(seat - 1).equals(rank))?;
    let winners = count_seats(cx, |_, seat| is_winner(&seat))?;
    let still_play = count_seats(cx, |cx, seat| is_winner(&seat).and(cx.seats().is_active(&seat)))?;
    let seats = series::seats(cx);
    let teams_left = series::each(cx, seats, |cx, seat| {
        Ok(when(cx.seats().is_active(&seat), give(Array::Teams.at(seat))))
    })?;
    let has_rivals = series::any(cx, teams_left.clone(), |_, team| Ok(team.differs(rival)))?;
    let first_left = series::first(cx, teams_left, 0)?;
    let finish = sequence([
        rank_seats(cx, winners * 2 + rank, |_, seat| Array::Teams.at(seat).equals(rival))?,
        Array::ENDING.set(ending as i32 + 1),
        when(cx.survey.has(Feature::Match).into(), Progress::team_has_won().set(true)),
    ]);
    let steps = sequence([
        holders.greater(0).repeat(rank.increase(2)),
        rank_seats(cx, rank.get(), |_, seat| is_winner(seat))?,
        rival.scope(first_left, when(!has_rivals, finish)),
    ]);
    let steps =
        when(still_play.greater(0), rank.scope(2, steps)).inside(Op::Outline { has_result: false });
    Ok(when(Array::ENDING.get().equals(0), winner.scope(team, steps)))
}

/// Twice the rank of those who have lost in this round of end rules, or 0.
fn losers_rank() -> Array {
    Variable::new("losers' rank", Width::Byte).outside_situation().public().array()
}

/// Losses that come together share the mean of their ranks.
fn shared_loss(cx: &mut Lower, who: Code, ending: Ending) -> Result<Code> {
    let (loser, shared) = (cx.names.local(), losers_rank().get());
    let is_tied = |_: &mut Lower, seat: &Code| {
        seat.clone().equals(loser).or(Array::Ranks.at(seat.clone() - 1).equals(&shared))
    };
    let was_playing = cx.seats().is_active(&loser.get());
    let share = sequence([
        when(shared.clone().differs(0), rank_seats(cx, shared.clone() - 1, is_tied)?),
        losers_rank().set(Array::Ranks.at(loser.get() - 1)),
    ]);
    let declare = Code::act(Action::Declare(Verdict::Loss, ending as u8), [loser.get()]);
    let lose = choose(was_playing, sequence([declare.clone(), share]), declare);
    Ok(loser.scope(who, lose.inside(Op::Outline { has_result: false })))
}

/// One round of the rules of an `(end ...)`.
pub(super) fn rules_of(cx: &mut Lower, end: &Call) -> Result<Code> {
    let rules =
        cx.with(|scope| scope.is_in_end_rule = true, |cx| cx.codes(EndArgs::read(end).rules))?;
    let may_tie = cx.equipment.players > 2 && cx.survey.has(Feature::Losses);
    Ok(sequence(rules.into_iter().chain(may_tie.then(|| losers_rank().set(0)))))
}

fn by_score(cx: &mut Lower, result: &ByScoreArgs) -> Result<Code> {
    let mut steps = Vec::new();
    for score in result.final_score.iter().filter_map(Term::call).map(FinalScoreArgs::read) {
        steps.push(Array::Scores.set_at(cx.code(score.role)?, cx.code(score.int)?));
    }
    let lowest_wins = cx.code_or(result.misere, false)?;
    steps.push(rank_all(cx, Ending::Score, |cx, seat| {
        // Each better score costs a whole rank, and each equal one half; the seat's own is equal.
        let seats = series::seats(cx);
        let halves = series::sum(cx, seats, |_, other| {
            let (own, other) = (Array::Scores.at(seat), Array::Scores.at(other));
            let is_better =
                choose(lowest_wins, other.clone().less(&own), other.clone().greater(&own));
            Ok(choose(own.equals(other), 1, choose(is_better, 2, 0)))
        })?;
        Ok(halves + 1)
    })?);
    Ok(sequence(steps))
}
