//! Which positions came before.

use pocketlud_ir::{
    Action, Array, Code, Extent, Op, Variable, Width, choose, nothing, sequence, when,
};
use pocketlud_language::{Call, Error, Result};

use super::history::count;
use crate::declaration::{Feature, Need, Repeats, ludemes};
use crate::effects::{deferred_effect, effect_move, playing};
use crate::lower::{Lower, Meaning};
use crate::quirks::first_plies;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether the last positions, as many as the square of the players, came three times running.
    /// `(if (is Cycle) (result Mover Draw))`
    bool "(is Cycle)" [Repetition] needs [Cycles] => |cx| Ok(Cycle::of(cx).has_closed());
    /// Whether this position came before.
    /// `(if (is Repeat Situational) (result Mover Draw))`
    bool "(is Repeat [repetition])" [Repetition]
        needs |repetition| [History(repetition, Repeats::Any)]
        => |cx, repetition| {
            Ok(Repetition::new(repetition, Repeats::Any).occurrences(cx.seats().next()).differs(0))
        };
    /// In an end rule, how often this position came before with the same player to move. Not in Ludii.
    /// `(if (>= (count Repeats) 2) (result Mover Draw))`
    int "(count Repeats)" [Repetition] needs [History(None, Repeats::Count)]
        => |cx| Ok(Repetition::new(None, Repeats::Count).occurrences(cx.seats().next()));
    /// Remembers what is on the sites.
    /// `(forEach Piece (then (remember State)))`
    moves "(remember State [then])" [Repetition]
        => |_| Ok(effect_move(stored_position().set(board_hash()).inside(Op::Defer)));
    /// The moves that do not bring back what was remembered.
    /// `(avoidStoredState (forEach Piece (then (remember State))))`
    moves "(avoidStoredState moves [then])" [Repetition]
        as AvoidStoredArgs { moves } => avoid_stored;
    /// Says that no earlier position can come again, which frees their room. Not in Ludii.
    /// `(apply (and (remove (to)) (forget Positions)))`
    moves "(forget Positions [then])" => |cx| {
        // With secrets, the history holds the journal too.
        let may_forget = !cx.survey.has(Feature::Secrets);
        deferred_effect(cx, Code::act(Action::CutHistory, []))
            .map(|forget| if may_forget { forget } else { effect_move(nothing()) })
    };
}

/// A move may remember the position that it makes, so what counts is the one stored before it.
fn avoid_stored(cx: &mut Lower, args: &AvoidStoredArgs) -> Result<Code> {
    let (moves, stored) = (cx.code(args.moves)?, cx.names.local());
    Ok(moves.rewrite_moves(&mut |mut parts| {
        let is_new = sequence([playing(cx, &parts), board_hash().differs(stored)]).inside(Op::Fork);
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
pub(crate) struct Cycle {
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
        if !cx.survey.has(Feature::Cycles) {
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
pub(crate) struct Repetition {
    extent: Extent,
    within_turn: bool,
    /// Whether only the position after the first ply of a turn is recalled.
    once_a_turn: bool,
}

impl Repetition {
    fn new(word: Option<&str>, asked: Repeats) -> Self {
        let default = if asked == Repeats::Count { "Situational" } else { "Positional" };
        let word = word.unwrap_or(default);
        let extent = if word.starts_with("Positional") { Extent::Board } else { Extent::Situation };
        let within_turn = word.ends_with("InTurn");
        let once_a_turn = first_plies::are_all_that_is_recalled(asked, within_turn);
        Self { extent, within_turn, once_a_turn }
    }

    /// The one kind that a game with these `needs` uses, if any.
    pub fn of(needs: &[(&Call, Need)]) -> Result<Option<Self>> {
        let mut uses = needs.iter().filter_map(|&(ludeme, need)| match need {
            Need::History(word, asked) => Some((ludeme.span, Self::new(word, asked))),
            _ => None,
        });
        let has_secrets =
            needs.iter().any(|need| matches!(need.1, Need::Feature(Feature::Secrets)));
        if let Some((span, _)) = uses.clone().find(|(_, kind)| has_secrets && kind.within_turn) {
            return Err(Error::unsupported(
                span,
                "repetition within a turn, in a game with secrets",
            ));
        }
        let first = uses.next().map(|(_, kind)| kind);
        match uses.find(|&(_, kind)| Some(kind) != first) {
            Some((span, _)) => Err(Error::unsupported(span, "two kinds of repetition in one game")),
            None => Ok(first),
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
