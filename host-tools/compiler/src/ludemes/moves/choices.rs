//! Moves without a site: passing, choosing who moves, trading seats and voting.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Array, Code, OFF, Op, Variable, Width, choose, nothing, pseudo_move, sequence, when,
};
use pocketlud_language::{Call, Result, Term, ludemes};

use crate::lower::Lower;
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Does nothing.
    moves "(move Pass [then])" [Pass] => |_, _| Ok(pseudo_move(MoveKind::Pass, OFF, OFF, nothing()));
    /// Does nothing, as an effect.
    moves "(pass [then])" => |_, _| Ok(pseudo_move(MoveKind::Pass, OFF, OFF, nothing()));
    /// Tells the players something in Ludii, and does nothing here.
    moves "(note [player:int|role] message=string|int|array|bool|region [to:who|role])" => |cx, _| cx.effect(nothing());
    /// Gives the mover another move.
    moves "(moveAgain [then])" [MoveAgain] => |cx, _| cx.deferred_effect(Array::NEXT.set(cx.mover()));
    /// Chooses who moves next.
    moves "(move Set NextPlayer of=who|array [then])" [MoveAgain] => set_next;
    /// Says who moves next.
    moves "(set NextPlayer of=who|array [then])" [MoveAgain] => set_next;
    /// Lets two players trade seats.
    moves "(move Swap Players a=int|role b=int|role [then])" [Swap] => swap;
    /// Makes two players trade seats.
    moves "(swap Players a=int|role b=int|role [then])" [Swap] => swap;
    /// Puts players on a team.
    moves "(set Team team=int {role} [then])" [Teams] => |cx, call| {
        let (team, members) = (cx.arg(call, "team")?, cx.each_arg(call, "role")?);
        let actions = sequence(members.into_iter().map(|member| cx.defer(Array::Teams.set_at(member, &team))));
        cx.effect(actions)
    };
    /// Proposes one of some motions.
    moves "(move Propose motions=string|{string} [then])" [Vote] => |cx, call| each_motion(cx, call, "Propose", Ballot::propose);
    /// Proposes a motion.
    moves "(propose motions=string|{string} [then])" [Vote] => |cx, call| each_motion(cx, call, "Propose", Ballot::propose);
    /// Votes for one of some motions.
    moves "(move Vote motions=string|{string} [then])" [Vote] => |cx, call| each_motion(cx, call, "Vote", Ballot::vote);
    /// Votes for a motion.
    moves "(vote motions=string|{string} [then])" [Vote] => |cx, call| each_motion(cx, call, "Vote", Ballot::vote);
    /// Whether a motion is proposed and not yet voted on.
    bool "(is Proposed motion=string)" [Vote] => |cx, call| {
        let ballot = Ballot::of(cx);
        Ok(ballot.proposed.at(ballot.number(call.string("motion"))).differs(0))
    };
    /// Whether the last move completed a vote in which most were for a motion.
    bool "(is Decided motion=string)" [Vote] => |cx, call| {
        let ballot = Ballot::of(cx);
        Ok(ballot.decided.get().equals(ballot.number(call.string("motion"))))
    };
}

fn set_next(cx: &mut Lower, call: &Call) -> Result<Code> {
    let players = cx.series(call.required("of")?)?;
    cx.each(players, |cx, player| {
        Ok(when(cx.is_seat(&player), cx.deferred_effect(Array::NEXT.set(player))?))
    })
}

fn swap(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (a, b) = (cx.arg(call, "a")?, cx.arg(call, "b")?);
    swap_seats(cx, a, b)
}

/// Offers to exchange the agents in two seats. The same seat then moves again.
pub(in crate::ludemes) fn swap_seats(cx: &mut Lower, a: Code, b: Code) -> Result<Code> {
    cx.bind(a, |cx, a| {
        cx.bind(b, |cx, b| {
            let stores = [
                Array::Agents.set_at(&a, Array::Agents.at(&b)),
                Array::Agents.set_at(b, Array::Agents.at(a)),
                Array::NEXT.set(cx.mover()),
            ];
            Ok(pseudo_move(MoveKind::Swap, OFF, OFF, sequence(stores.map(|store| cx.defer(store)))))
        })
    })
}

fn each_motion(
    cx: &mut Lower,
    call: &Call,
    verb: &str,
    act: fn(&Ballot, &mut Lower, usize) -> Code,
) -> Result<Code> {
    let ballot = Ballot::of(cx);
    let moves = call.items("motions").iter().filter_map(Term::string).map(|motion| {
        let actions = act(&ballot, cx, ballot.number(Some(motion))).inside(Op::Defer);
        pseudo_move(MoveKind::Choice, OFF, OFF, actions).rewrite_moves(&mut |mut parts| {
            parts.info.label = Some(format!("{verb}: {motion}"));
            parts.into()
        })
    });
    Ok(sequence(moves))
}

/// The state of a vote. Motions are numbered from 1.
pub(in crate::ludemes) struct Ballot {
    motions: Vec<String>,
    proposed: Array,
    /// Element 0 counts all the votes.
    votes: Array,
    decided: Array,
}

impl Ballot {
    pub fn of(cx: &Lower) -> Self {
        let mut motions = Vec::new();
        let pieces = cx.equipment.pieces.iter().filter_map(|piece| piece.moves.as_ref());
        for rules in pieces.chain([&*cx.rules]) {
            rules.walk(&mut |call| {
                motions
                    .extend(call.items("motions").iter().filter_map(Term::string).map(String::from))
            });
        }
        motions.sort();
        motions.dedup();
        let bytes = |name, len| Variable::new(name, Width::Byte).with_len(len).array();
        let len = motions.len() + 1;
        Self {
            motions,
            proposed: bytes("proposed", len),
            votes: bytes("votes", len),
            decided: bytes("decided", 1),
        }
    }

    fn number(&self, motion: Option<&str>) -> usize {
        1 + self.motions.iter().take_while(|known| Some(&known[..]) != motion).count()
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
