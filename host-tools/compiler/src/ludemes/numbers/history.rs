//! How far the game has gone, and which positions came before.

use pocketlud_language::{Call, Error, Result, ludemes};

use crate::ir::{
    Action, Array, Code, Extent, OFF, Op, Variable, Width, any, choose, nothing, sequence, when,
};
use crate::lower::{Lower, Region, rewrite_offers};
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// A counter that starts at -1 and goes up after each ply.
    int "(counter)" => |_, _| Ok(Clock::counter().get());
    /// Sets the counter, by default to -1.
    moves "(set Counter [int] [then])" => |cx, call| {
        let value = cx.arg_or(call, "int", OFF)?;
        cx.deferred_effect(Clock::counter().set(value))
    };
    /// The number of plies so far.
    int "(count Moves)" => |_, _| Ok(Clock::plies().get());
    /// The number of this turn, from 1.
    int "(count Turns)" => |_, _| Ok(Clock::turns().get());
    /// The number of plies that this turn has had.
    int "(count MovesThisTurn)" => |_, _| Ok(Clock::plies_this_turn().get());
    /// The plies after which a competition calls a game off: 500 for each player.
    int "(value MoveLimit)" => |cx, _| Ok((500 * cx.equipment.players).into());
    /// The turns after which Ludii calls a game off.
    int "(value TurnLimit)" => |_, _| Ok(1250.into());
    /// Whether a move of this turn started or ended on a site.
    bool "(is Visited int)" => is_visited;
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

fn is_visited(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (site, counts_last_move) = (cx.arg(call, "int")?, Code::from(cx.scope.is_in_question));
    Ok(cx.names.bind(site, |_, site| {
        let is_an_end = any([Array::LastFrom, Array::LastTo].map(|end| end.get().equals(&site)));
        Clock::visited().contains(site).or(counts_last_move.and(is_an_end))
    }))
}

/// A move may remember the position that it makes, so what counts is the one stored before it.
fn avoid_stored(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (moves, stored) = (cx.arg(call, "moves")?, cx.names.local());
    Ok(rewrite_offers(moves, &mut |mut parts| {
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

/// The counters and notes that follow the plies. Only those that a rule reads are kept up.
pub(in crate::ludemes) struct Clock;

fn count(name: &str, first: i32) -> Array {
    Variable::new(name, Width::Word).starting_at(first).outside_situation().array()
}

impl Clock {
    pub fn counter() -> Array {
        count("counter", OFF)
    }

    pub fn plies() -> Array {
        count("plies", 0)
    }

    fn turns() -> Array {
        count("turns", 1)
    }

    fn plies_this_turn() -> Array {
        count("plies this turn", 0)
    }

    pub fn turn_origin() -> Array {
        count("turn origin", OFF)
    }

    pub fn last_turn_mover() -> Array {
        count("last turn's mover", OFF)
    }

    pub fn was_pass() -> Array {
        Variable::new("was pass", Width::Byte).outside_situation().array()
    }

    pub fn was_swap() -> Array {
        Variable::new("was swap", Width::Byte).outside_situation().array()
    }

    fn visited() -> Array {
        Variable::new("visited", Width::Set).outside_situation().array()
    }

    /// What the end of a ply does to them, before the move passes on.
    pub fn tick(cx: &mut Lower) -> Result<Code> {
        let goes_on = cx.mover().equals(cx.next());
        // After a swap the same seat moves, but another player starts a turn there.
        let has_swapped = Code::from(cx.mentions(&["swap", "move Swap Players"]))
            .and(Self::was_swap().get().differs(0));
        let is_same_turn = goes_on.clone().and(!has_swapped);
        let step = |array: Array| array.set(array.get() + 1);
        let ends = Region::one(Array::LastFrom.get()).union(Region::one(Array::LastTo.get()));
        let visited = Region::choose(
            goes_on.clone(),
            Region::stored(Self::visited()).union(ends),
            Region::EMPTY,
        );
        let origin = choose(
            Self::turn_origin().get().less(0),
            Array::LastFrom.get(),
            Self::turn_origin().get(),
        );
        let updates = [
            ("counter", step(Self::counter())),
            ("count Turns", when(!is_same_turn.clone(), step(Self::turns()))),
            (
                "count MovesThisTurn",
                Self::plies_this_turn().set(choose(
                    is_same_turn,
                    Self::plies_this_turn().get() + 1,
                    0,
                )),
            ),
            ("StartOfTurn", Self::turn_origin().set(choose(goes_on.clone(), origin, OFF))),
            ("prev MoverLastTurn", when(!goes_on, Self::last_turn_mover().set(cx.mover()))),
            (
                "is Visited",
                visited.with_set(cx, |_, set| {
                    Ok(Code::act(Action::StoreSet(Self::visited(), set), []))
                })?,
            ),
        ];
        Ok(sequence(
            updates
                .into_iter()
                .filter(|(reader, _)| cx.mentions(&[reader]))
                .map(|(_, update)| update),
        ))
    }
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
}

impl Repetition {
    pub fn named(call: &Call) -> Self {
        let default = if call.name() == "count Repeats" { "Situational" } else { "Positional" };
        let word = call.word("repetition").unwrap_or(default);
        let extent = if word.starts_with("Positional") { Extent::Board } else { Extent::Situation };
        Self { extent, within_turn: word.ends_with("InTurn") }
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

    fn hash(self, to_move: Code) -> Code {
        if self.extent == Extent::Board { 0.into() } else { to_move }.inside(Op::Hash(self.extent))
    }

    pub fn occurrences(self, to_move: Code) -> Code {
        self.hash(to_move).inside(Op::Repeats)
    }

    /// Notes the position that a move is about to leave.
    pub fn note(self, cx: &Lower) -> Code {
        let starts_turn =
            Code::from(self.within_turn).and(cx.mover().differs(Array::PREVIOUS.get()));
        sequence([
            when(starts_turn, Code::act(Action::CutHistory, [])),
            Code::act(Action::PushHistory, [self.hash(cx.mover())]),
        ])
    }
}
