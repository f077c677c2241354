//! One move made of several, and moves that are compared with each other.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Arithmetic, Array, Code, OFF, Op, PseudoMove, StoredSet, pseudo_move, sequence, when,
};
use pocketlud_language::Result;

use crate::declaration::ludemes;
use crate::effects::{
    actions_of, as_actions, effect_move, has_move, noting_moves, playing, visit_moves,
};
use crate::lower::{Lower, Meaning, Region, limit_copies, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// One move that does all that some moves do, and has the sites of the first.
    /// `(append (remove (sites Top)))`
    moves "(append moves [then])" as AppendArgs { moves } => append;
    /// Each of some moves joined with each of some others.
    /// `(allCombinations (move Add (to (sites Top))) (move Add (to (sites Bottom))))`
    moves "(allCombinations a=moves b=moves [then])"
        as AllCombinationsArgs { span, a, b } => all_combinations;
    /// Effects, again and again while a condition holds.
    /// `(while (is Occupied 0) (remove 0))`
    moves "(while bool moves [then])" => |cx, bool, moves| {
        let (goes_on, round) = (cx.code(bool)?, actions_of(cx, Some(moves))?);
        let rounds = goes_on.clone().repeat(round.inside(Op::Batch));
        Ok(when(goes_on, effect_move(rounds.inside(Op::Defer))))
    };
    /// A condition on some moves.
    /// `(play (apply if:(is Mover P1) (move Pass)))`
    moves "(apply [if:bool] moves)"
        => |cx, r#if, moves| Ok(when(cx.code_or(r#if, true)?, cx.code(moves)?));
    /// The moves that take the most pieces off, with their consequences.
    /// `(max Captures (forEach Piece))`
    moves "(max Captures moves [then])" [LongestCapture]
        as MostCapturesArgs { moves } => most_captures;
}

fn append(cx: &mut Lower, args: &AppendArgs) -> Result<Code> {
    let moves = cx.code(args.moves)?;
    let (mut kind, mut ends) = (None, Vec::new());
    let [from, to] = [(); 2].map(|()| cx.names.local());
    let first = cx.finds(|cx, found| {
        Ok(visit_moves(cx, moves.clone(), |parts| {
            kind.get_or_insert(parts.info.kind);
            ends.push([parts.from.clone(), parts.to.clone()]);
            sequence([from.set(&parts.from), to.set(&parts.to), found.clone()])
        }))
    })?;
    let (kind, actions) = (kind.unwrap_or(MoveKind::Choice), as_actions(cx, moves.clone()));
    // Where all the moves have the same ends, finding the first is a plain condition.
    let outer = moves.free_locals();
    let is_outer = |end: &Code| {
        end.constant().is_some()
            || matches!(end.op, Op::Local(local) if outer.contains(&local) && !moves.has(&|op| *op == Op::Assign(local)))
    };
    ends.dedup();
    Ok(match &ends[..] {
        [[from, to]] if is_outer(from) && is_outer(to) => {
            when(has_move(cx, moves.clone()), pseudo_move(kind, from, to, actions))
        }
        _ => from.scope(OFF, to.scope(OFF, when(first, pseudo_move(kind, from, to, actions)))),
    })
}

fn all_combinations(cx: &mut Lower, args: &AllCombinationsArgs) -> Result<Code> {
    let (firsts, seconds) = (cx.code(args.a)?, cx.code(args.b)?);
    let whole = |parts: &PseudoMove| {
        sequence([parts.actions.clone(), parts.consequences.clone().inside(Op::Defer)])
    };
    limit_copies(&seconds, firsts.count(&Op::is_move), args.span)?;
    Ok(firsts.rewrite_moves(&mut |first| {
        visit_moves(cx, seconds.clone(), |second| {
            let actions = sequence([whole(&first), whole(second)]);
            PseudoMove { actions, consequences: sequence([]), ..first.clone() }.into()
        })
    }))
}

fn most_captures(cx: &mut Lower, args: &MostCapturesArgs) -> Result<Code> {
    let moves = cx.code(args.moves)?;
    let occupied = Region::stored(StoredSet::Occupied).series(cx)?;
    let pieces = series::sum(cx, occupied, |_, site| Ok(Array::Counts.at(site)))?;
    let left_after = |cx: &Lower, parts: &PseudoMove| {
        sequence([playing(cx, parts), pieces.clone()]).inside(Op::Fork)
    };
    let fewest = cx.names.local();
    let moves = noting_moves(moves, None);
    let lessen = moves.clone().rewrite_moves(&mut |parts| {
        fewest.set(left_after(cx, &parts).arithmetic(Arithmetic::Minimum, fewest))
    });
    let best =
        moves.rewrite_moves(&mut |parts| when(left_after(cx, &parts).equals(fewest), parts.into()));
    Ok(fewest.scope(i32::MAX, sequence([lessen, best])))
}
