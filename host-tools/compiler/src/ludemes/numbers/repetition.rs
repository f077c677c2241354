//! Which positions came before.

use pocketlud_ir::{
    Action, Array, Code, Extent, Op, Variable, Width, choose, nothing, sequence, when,
};
use pocketlud_language::{Call, Error, Result, ludemes};

use super::history::count;
use crate::lower::Lower;
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Whether the last positions, as many as the square of the players, came three times running.
    bool "(is Cycle)" [Repetition] => |cx, _| Ok(Cycle::of(cx).has_closed());
    /// Whether this position came before.
    bool "(is Repeat [repetition])" [Repetition] => |cx, call| {
        Ok(Repetition::named(call).occurrences(cx.next()).differs(0))
    };
    /// In an end rule, how often this position came before with the same player to move. Not in Ludii.
    int "(count Repeats)" [Repetition] => |cx, call| Ok(Repetition::named(call).occurrences(cx.next()));
    /// Remembers what is on the sites.
    moves "(remember State [then])" [Repetition] => |cx, _| cx.effect(stored_position().set(board_hash()).inside(Op::Defer));
    /// The moves that do not bring back what was remembered.
    moves "(avoidStoredState moves [then])" [Repetition] => avoid_stored;
    /// Says that no earlier position can come again, which frees their room. Not in Ludii.
    moves "(forget Positions [then])" => |cx, _| cx.deferred_effect(Code::act(Action::CutHistory, []));
}

/// A move may remember the position that it makes, so what counts is the one stored before it.
fn avoid_stored(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (moves, stored) = (cx.arg(call, "moves")?, cx.names.local());
    Ok(moves.rewrite_moves(&mut |mut parts| {
        let is_new = sequence([cx.playing(&parts), board_hash().differs(stored)]).inside(Op::Fork);
        parts.check = parts.check.and(stored.scope(stored_position().get(), is_new));
        parts.into()
    }))
}

fn stored_position() -> Array {
    count("stored position", 0)
}

fn board_hash() -> Code {
    Code::from(0).inside(Op::Hash(Extent::Board))
}

/// Finds a cycle with no history: it keeps one round of hashes, and counts the matches in a row.
pub(in crate::ludemes) struct Cycle {
    round: usize,
}

impl Cycle {
    pub fn of(cx: &Lower) -> Self {
        Self { round: cx.equipment.players.pow(2) }
    }

    fn matches() -> Array {
        count("cycle matches", 0)
    }

    fn has_closed(&self) -> Code {
        Self::matches().get().at_least(2 * self.round)
    }

    /// Notes the position.
    pub fn note(&self, cx: &mut Lower) -> Code {
        if !cx.mentions(&["is Cycle"]) {
            return nothing();
        }
        let hashes =
            Variable::new("cycle", Width::Word).with_len(self.round).outside_situation().array();
        let cursor = count("cycle cursor", 0);
        cx.names.bind(board_hash(), |names, hash| {
            names.bind(cursor.get(), |_, at| {
                sequence([
                    Self::matches().set(choose(
                        hashes.at(&at).equals(&hash),
                        Self::matches().get() + 1,
                        0,
                    )),
                    hashes.set_at(&at, hash),
                    cursor.set(choose(at.clone().less(self.round - 1), at + 1, 0)),
                ])
            })
        })
    }
}

/// What a game's repetition rules compare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ludemes) struct Repetition {
    extent: Extent,
    within_turn: bool,
    /// Ludii's rules over a whole game recall only the position after the first ply of a turn.
    once_a_turn: bool,
}

impl Repetition {
    pub fn named(call: &Call) -> Self {
        let default = if call.name() == "count Repeats" { "Situational" } else { "Positional" };
        let word = call.word("repetition").unwrap_or(default);
        let extent = if word.starts_with("Positional") { Extent::Board } else { Extent::Situation };
        let within_turn = word.ends_with("InTurn");
        Self { extent, within_turn, once_a_turn: !within_turn && call.name() != "count Repeats" }
    }

    /// The one kind that `game` uses, if any.
    pub fn of(game: &Call) -> Result<Option<Self>> {
        let mut uses = Vec::new();
        game.walk(&mut |call| {
            uses.extend(
                matches!(call.name(), "no Repeat" | "is Repeat" | "count Repeats").then_some(call),
            )
        });
        match uses.iter().find(|call| Self::named(call) != Self::named(uses[0])) {
            Some(other) => {
                Err(Error::unsupported(other.span, "two kinds of repetition in one game"))
            }
            None => Ok(uses.first().map(|call| Self::named(call))),
        }
    }

    fn seed(self, to_move: Code) -> Code {
        if self.extent == Extent::Board { 0.into() } else { to_move }
    }

    pub fn occurrences(self, to_move: Code) -> Code {
        self.seed(to_move).inside(Op::Repeats(self.extent))
    }

    /// Notes the position that a move is about to leave.
    pub fn note(self, cx: &Lower) -> Code {
        let push =
            Code::act(Action::PushHistory, [self.seed(cx.mover()).inside(Op::Hash(self.extent))]);
        let began_turn = count("the last ply began its turn", 1);
        let was_first = began_turn.get().differs(0);
        let noted = match (self.within_turn, self.once_a_turn) {
            // A turn's positions are those after its plies, and they still bind the next ply.
            (true, _) => sequence([when(was_first, Code::act(Action::CutHistory, [])), push]),
            (_, true) => when(was_first, push),
            _ => return push,
        };
        sequence([noted, began_turn.set(cx.mover().differs(Array::PREVIOUS.get()))])
    }
}
