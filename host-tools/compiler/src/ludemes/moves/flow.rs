//! Joining moves, choosing among them and filtering them.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{Code, OFF, Op, choose, nothing, pseudo_move, sequence, when};
use pocketlud_language::{Error, Result};

use crate::declaration::{Feature, Match, Noun, ludemes};
use crate::effects::{
    actions_of, checked_afterwards, effect_move, first_with_moves, noting_moves, prior_actions_of,
    taken_values,
};
use crate::lower::{Lower, Meaning};
use crate::ludemes::parts::operands::operands;
use crate::quirks::idle_max_distance;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The moves of either.
    /// `(or (move Add (to (sites Empty))) (move Pass))`
    moves "(or a=moves b=moves [then])"
    /// The moves of any.
    /// `(or {(forEach Piece) (move Add (to (sites Empty))) (move Pass)})`
    moves "(or {moves} [then])"
    /// The effects of both.
    /// `(and (remove (to)) (addScore Mover 1))`
    moves "(and a=moves b=moves [then])"
    /// The effects of all.
    /// `(and {(remove (to)) (addScore Mover 1) (moveAgain)})`
    moves "(and {moves} [then])"
        as UnionArgs { a, b, moves } => all;
    /// Some moves or others, which are none unless given.
    /// `(then (if (is Line 3) (moveAgain)))`
    moves "(if bool yes=moves [no=moves] [then])" => |cx, bool, yes, no| {
        Ok(choose(cx.code(bool)?, cx.code(yes)?, cx.code_or(no, nothing())?))
    };
    /// The first moves, or the second if there are none.
    /// `(priority (forEach Piece) (move Add (to (sites Empty))))`
    moves "(priority a=moves b=moves [then])" [Priority]
    /// The first of these that has any moves.
    /// `(priority {(forEach Piece "King") (forEach Piece) (move Pass)})`
    moves "(priority {moves} [then])" [Priority]
        as PriorityArgs { a, b, moves } => priority;
    /// The `next` moves as they are after some effects, and only those after which a condition holds.
    /// `(do (forEach Piece) ifAfterwards:(not (is Threatened (id "King" Mover))))`
    moves "(do prior=moves [next:moves] [ifAfterwards:bool] [then])" [LookAhead]
        needs |prior, next, if_afterwards| [
            CheckedMoves(prior) if if_afterwards.is_some() && next.is_none(),
        ]
        as DoArgs { span, prior, next, if_afterwards } => do_first;
    /// Effects, each of which sees what those before it did.
    /// `(seq {(remove (last From)) (set Score Mover (count Pieces Mover))})`
    moves "(seq {moves})" => |cx, moves| {
        let steps =
            moves.iter().map(|step| actions_of(cx, Some(step))).collect::<Result<Vec<_>>>()?;
        let actions =
            steps.into_iter().rev().reduce(|later, first| Code::new(Op::Suppose, [first, later]));
        Ok(effect_move(actions.unwrap_or_else(nothing)))
    };
    /// The moves that start the longest turn, or the one that takes pieces of the greatest value.
    /// `(max Moves (forEach Piece))`
    moves "(max Moves [withValue:bool] moves [then])" [LongestCapture]
        needs |with_value| [TakenValues if with_value.is_some(), ReadsValues if with_value.is_some()]
        => |cx, with_value, moves| {
            let (weights, moves) = (cx.flag(with_value)?.then(taken_values), cx.code(moves)?);
            Ok(noting_moves(moves, None).inside(Op::Longest(weights)))
        };
    /// All the moves: Ludii means to keep those that go farthest, but filters nothing.
    /// `(max Distance (forEach Piece))`
    moves "(max Distance [track=string] [role] moves [then])"
        needs |track: Items| [Names(Noun::Track, Match::Part, track)]
        => |cx, span, moves| idle_max_distance::filter(cx, moves, span);
}

fn all(cx: &mut Lower, args: &UnionArgs) -> Result<Code> {
    Ok(sequence(operands(cx, args.a, args.b, args.moves)?))
}

fn priority(cx: &mut Lower, args: &PriorityArgs) -> Result<Code> {
    let choices = operands(cx, args.a, args.b, args.moves)?;
    Ok(first_with_moves(cx, choices))
}

fn do_first(cx: &mut Lower, args: &DoArgs) -> Result<Code> {
    let needs = cx.needs;
    let has_choices = |term| needs.any(term, &[Feature::Choice, Feature::PieceMoves]);
    let moves = match args.next {
        Some(next) => {
            if !cx.scope.is_after_choice && has_choices(args.prior) && !has_choices(next) {
                let message =
                    "a `do` whose choices come before `next:`, which Ludii plays all at once";
                return Err(Error::unsupported(args.span, message)
                    .with_help("to follow a chosen move with an effect, use `then`"));
            }
            let mut later = cx.code(next)?;
            let has_several = later.times(&|node| node.op.is_move()) > 1;
            let actions = cx.with(
                |scope| scope.may_be_replayed |= has_several,
                |cx| prior_actions_of(cx, args.prior),
            )?;
            if !cx.equipment.dice.is_empty() {
                // A roll stands even if it cannot be used.
                later = first_with_moves(
                    cx,
                    vec![later, pseudo_move(MoveKind::Pass, OFF, OFF, nothing())],
                );
            }
            // With no move to follow them, the actions are never done.
            let has_moves = later.has_moves();
            if has_moves { Code::new(Op::Suppose, [actions, later]) } else { nothing() }
        }
        None => when(args.if_afterwards.is_some().into(), cx.code(args.prior)?),
    };
    let condition = cx.code_or(args.if_afterwards, true)?;
    checked_afterwards(cx, moves, condition, args.span)
}
