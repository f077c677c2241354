//! How far the game and the turn have gone.

use pocketlud_ir::{
    Array, Code, OFF, Relevance, StoredSet, Variable, Width, any, choose, sequence, when,
};
use pocketlud_language::Result;

use crate::declaration::{Feature, ludemes};
use crate::effects::deferred_effect;
use crate::lower::{Lower, Meaning, Region};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// A counter that starts at -1 and goes up after each ply.
    /// `(if (= (counter) 99) (result Mover Draw))`
    int "(counter)" needs [Counter] => |_| Ok(Clock::counter().get());
    /// Sets the counter, by default to -1.
    /// `(apply (and (remove (to)) (set Counter)))`
    moves "(set Counter [int] [then])" => |cx, int| {
        let value = cx.code_or(int, OFF)?;
        deferred_effect(cx, Clock::counter().set(value))
    };
    /// The number of plies so far.
    /// `(>= (count Moves) 200)`
    int "(count Moves)" needs [Plies] => |_| Ok(Clock::plies().get());
    /// The number of this turn, from 1.
    /// `(> (count Turns) 2)`
    int "(count Turns)" needs [Turns] => |_| Ok(Clock::turns().get());
    /// The number of plies that this turn has had.
    /// `(if (< (count MovesThisTurn) 1) (moveAgain))`
    int "(count MovesThisTurn)" needs [PliesThisTurn] => |_| Ok(Clock::plies_this_turn().get());
    /// The plies after which a competition calls a game off: 500 for each player.
    /// `(>= (count Moves) (value MoveLimit))`
    int "(value MoveLimit)" => |cx| Ok((500 * cx.equipment.players).into());
    /// The turns after which Ludii calls a game off.
    /// `(>= (count Turns) (value TurnLimit))`
    int "(value TurnLimit)" => |_| Ok(1250.into());
    /// Whether a move of this turn started or ended on a site.
    /// `(to if:(not (is Visited (to))))`
    bool "(is Visited int)" needs [Visited] as IsVisitedArgs { int } => is_visited;
}

fn is_visited(cx: &mut Lower, args: &IsVisitedArgs) -> Result<Code> {
    let (site, counts_last_move) = (cx.code(args.int)?, Code::from(cx.scope.is_in_question));
    Ok(cx.names.bind(site, |_, site| {
        let is_an_end = any([Array::LastFrom, Array::LastTo].map(|end| end.get().equals(&site)));
        Clock::visited().contains(site).or(counts_last_move.and(is_an_end))
    }))
}

/// The counters and notes that follow the plies. Only those that a rule reads are kept up.
pub(crate) struct Clock;

pub(super) fn count(name: &str, first: i32) -> Array {
    counting(name, first).array()
}

fn counting(name: &str, first: i32) -> Variable {
    Variable::new(name, Width::Word).starting_at(first).outside_situation()
}

impl Clock {
    pub fn counter() -> Array {
        count("counter", OFF)
    }

    pub fn plies() -> Array {
        counting("plies", 0).public().array()
    }

    fn turns() -> Array {
        counting("turns", 1).public().array()
    }

    fn plies_this_turn() -> Array {
        counting("plies this turn", 0).public().array()
    }

    pub fn turn_origin() -> Array {
        count("turn origin", OFF)
    }

    pub fn last_turn_mover() -> Array {
        counting("last turn's mover", OFF).public().array()
    }

    pub fn was_pass() -> Array {
        Variable::new("was pass", Width::Byte).outside_situation().array()
    }

    pub fn was_swap() -> Array {
        Variable::new("was swap", Width::Byte).outside_situation().array()
    }

    fn visited() -> StoredSet {
        StoredSet::named("visited", Relevance::Search)
    }

    /// What the end of a ply does to them, before the move passes on.
    pub fn tick(cx: &mut Lower) -> Result<Code> {
        let goes_on = cx.mover().equals(cx.seats().next());
        // After a swap the same seat moves, but another player starts a turn there.
        let has_swapped =
            Code::from(cx.survey.has(Feature::SwapMoves)).and(Self::was_swap().get().differs(0));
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
            (Feature::Counter, step(Self::counter())),
            (Feature::Turns, when(!is_same_turn.clone(), step(Self::turns()))),
            (
                Feature::PliesThisTurn,
                Self::plies_this_turn().set(choose(
                    is_same_turn,
                    Self::plies_this_turn().get() + 1,
                    0,
                )),
            ),
            (Feature::TurnOrigin, Self::turn_origin().set(choose(goes_on.clone(), origin, OFF))),
            (Feature::LastTurnMover, when(!goes_on, Self::last_turn_mover().set(cx.mover()))),
            (Feature::Visited, visited.with_set(cx, |_, set| Ok(Self::visited().store(set)))?),
        ];
        Ok(sequence(
            updates
                .into_iter()
                .filter(|&(feature, _)| cx.survey.has(feature))
                .map(|(_, update)| update),
        ))
    }
}

/// For each player, whether their last move was a forced pass.
pub(crate) fn stalemated(cx: &Lower) -> Array {
    Variable::new("stalemated", Width::Byte)
        .with_len(cx.equipment.shared())
        .outside_situation()
        .array()
}
