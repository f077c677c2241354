//! Moves without a site: passing, choosing who moves, trading seats and voting.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Array, Code, OFF, Op, Variable, Width, choose, nothing, pseudo_move, sequence, when,
};
use pocketlud_language::{Result, Term};

use crate::declaration::ludemes;
use crate::effects::{defer, deferred_effect, effect_move};
use crate::lower::{Lower, Meaning, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Does nothing.
    /// `(or (move Add (to (sites Empty))) (move Pass))`
    moves "(move Pass [then])" [Pass] needs [Choice, Pass]
    /// Does nothing, as an effect.
    /// `(if (is Line 3) (addScore Mover 1) (pass))`
    moves "(pass [then])" needs [Pass]
        => |_| Ok(pseudo_move(MoveKind::Pass, OFF, OFF, nothing()));
    /// Tells the players something in Ludii, and does nothing here.
    /// `(note "A mill")`
    moves "(note [player:int|role] message=string|int|array|bool|region [to:who|role])"
        => |_| Ok(effect_move(nothing()));
    /// Gives the mover another move.
    /// `(then (if (is Line 3) (moveAgain)))`
    moves "(moveAgain [then])" [MoveAgain] => |cx| deferred_effect(cx, Array::NEXT.set(cx.mover()));
    /// Chooses who moves next.
    /// `(move Set NextPlayer (players Enemy))`
    moves "(move Set NextPlayer of=who|array [then])" [MoveAgain] needs [Choice]
    /// Says who moves next.
    /// `(then (set NextPlayer (player 1)))`
    moves "(set NextPlayer of=who|array [then])" [MoveAgain]
        as SetNextArgs { of } => set_next;
    /// Lets two players trade seats.
    /// `(move Swap Players P1 P2)`
    moves "(move Swap Players a=int|role b=int|role [then])" [Swap]
        needs [Choice, Swaps, SwapMoves]
    /// Makes two players trade seats.
    /// `(then (swap Players P1 P2))`
    moves "(swap Players a=int|role b=int|role [then])" [Swap] needs [Swaps]
        as SwapPlayersArgs { a, b } => swap;
    /// Puts players on a team.
    /// `(then (set Team 1 {P1 P3}))`
    moves "(set Team team=int {role} [then])" [Teams] needs [Teams] => |cx, team, role| {
        let (team, members) = (cx.code(team)?, cx.codes(role)?);
        let actions = sequence(
            members.into_iter().map(|member| defer(cx, Array::Teams.set_at(member, &team))),
        );
        Ok(effect_move(actions))
    };
    /// Proposes one of some motions.
    /// `(move Propose "End")`
    moves "(move Propose motions=string|{string} [then])" [Vote]
        needs |motions| [Choice, Motions(motions)]
    /// Proposes a motion.
    /// `(then (propose "End"))`
    moves "(propose motions=string|{string} [then])" [Vote]
        needs |motions| [Motions(motions)]
        => |cx, motions| each_motion(cx, motions, "Propose", Ballot::propose);
    /// Votes for one of some motions.
    /// `(move Vote {"End" "No"})`
    moves "(move Vote motions=string|{string} [then])" [Vote]
        needs |motions| [Choice, Motions(motions)]
    /// Votes for a motion.
    /// `(then (vote "End"))`
    moves "(vote motions=string|{string} [then])" [Vote]
        needs |motions| [Motions(motions)]
        => |cx, motions| each_motion(cx, motions, "Vote", Ballot::vote);
    /// Whether a motion is proposed and not yet voted on.
    /// `(if (is Proposed "End") (move Vote {"End" "No"}))`
    bool "(is Proposed motion=string)" [Vote] => |cx, motion| {
        let ballot = Ballot::of(cx);
        Ok(ballot.proposed.at(ballot.number(motion)).differs(0))
    };
    /// Whether the last move completed a vote in which most were for a motion.
    /// `(if (is Decided "End") (byScore))`
    bool "(is Decided motion=string)" [Vote] => |cx, motion| {
        let ballot = Ballot::of(cx);
        Ok(ballot.decided.get().equals(ballot.number(motion)))
    };
}

fn set_next(cx: &mut Lower, args: &SetNextArgs) -> Result<Code> {
    let players = cx.series(args.of)?;
    series::each(cx, players, |cx, player| {
        Ok(when(cx.seats().is_seat(&player), deferred_effect(cx, Array::NEXT.set(player))?))
    })
}

fn swap(cx: &mut Lower, args: &SwapPlayersArgs) -> Result<Code> {
    let (a, b) = (cx.code(args.a)?, cx.code(args.b)?);
    swap_seats(cx, a, b)
}

/// The move that exchanges the agents in two seats. The same seat then moves again.
pub(crate) fn swap_seats(cx: &mut Lower, a: Code, b: Code) -> Result<Code> {
    cx.bind(a, |cx, a| {
        cx.bind(b, |cx, b| {
            let stores = [
                Array::Agents.set_at(&a, Array::Agents.at(&b)),
                Array::Agents.set_at(b, Array::Agents.at(a)),
                Array::NEXT.set(cx.mover()),
            ];
            Ok(pseudo_move(
                MoveKind::Swap,
                OFF,
                OFF,
                sequence(stores.map(|store| defer(cx, store))),
            ))
        })
    })
}

fn each_motion(
    cx: &mut Lower,
    motions: &[Term],
    verb: &str,
    act: fn(&Ballot, &mut Lower, usize) -> Code,
) -> Result<Code> {
    let ballot = Ballot::of(cx);
    let moves = motions.iter().filter_map(Term::string).map(|motion| {
        let actions = act(&ballot, cx, ballot.number(motion)).inside(Op::Defer);
        pseudo_move(MoveKind::Choice, OFF, OFF, actions).rewrite_moves(&mut |mut parts| {
            parts.info.label = Some(format!("{verb}: {motion}"));
            parts.into()
        })
    });
    Ok(sequence(moves))
}

/// The state of a vote. Motions are numbered from 1.
pub(crate) struct Ballot {
    motions: Vec<String>,
    proposed: Array,
    /// Element 0 counts all the votes.
    votes: Array,
    decided: Array,
}

impl Ballot {
    pub fn of(cx: &Lower) -> Self {
        let motions = cx.survey.motions.clone();
        let bytes = |name, len| Variable::new(name, Width::Byte).with_len(len).array();
        let len = motions.len() + 1;
        Self {
            motions,
            proposed: bytes("proposed", len),
            votes: bytes("votes", len),
            decided: bytes("decided", 1),
        }
    }

    fn number(&self, motion: &str) -> usize {
        1 + self.motions.iter().take_while(|known| *known != motion).count()
    }

    /// A decision holds only for the move that made it.
    pub fn lapse(&self) -> Code {
        if self.motions.is_empty() { nothing() } else { self.decided.set(0) }
    }

    fn propose(&self, _: &mut Lower, motion: usize) -> Code {
        self.proposed.set_at(motion, true)
    }

    fn vote(&self, cx: &mut Lower, motion: usize) -> Code {
        let (players, each) = (cx.equipment.players, cx.names.local());
        let count = |index: usize| self.votes.set_at(index, self.votes.at(index) + 1);
        let close = sequence([
            self.decided.set(choose(
                self.votes.at(each).greater(players / 2),
                each,
                self.decided.get(),
            )),
            self.votes.set_at(each, 0),
            self.proposed.set_at(each, false),
        ]);
        let close = each
            .over_range(0, self.motions.len() + 1, close)
            .inside(Op::Outline { has_result: false });
        sequence([count(0), count(motion), when(self.votes.get().equals(players), close)])
    }
}
