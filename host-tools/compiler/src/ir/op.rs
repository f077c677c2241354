//! The operations of the IR. Each doc lists the arguments in brackets.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::{Combine, Field, Verdict};
use pocketlud_geometry::SiteType;

use super::{Array, Entry, FunctionId, Label, Local, Route, SetLocal, Shared, SiteSet, Table};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Constant(i32),
    /// Where a list is, for [`Op::ForItems`].
    List(Shared<Vec<Entry>>),
    Local(Local),
    /// The seat to move, of so many.
    Mover(i32),
    /// The start, the end or a bound value of the move that is played or checked, and its bounds.
    Bound(usize, (i32, i32)),
    /// `[a, b]`
    Arithmetic(Arithmetic),
    /// `[a, b]`
    Equal,
    /// `[a, b]`
    Less,
    /// `[truth]`
    Not,
    /// `[key, index]`
    Lookup(Shared<Table>),
    /// `[list, index]`: negative just past the list's end, and unspecified beyond.
    Item,
    /// `[index]`
    Load(Array),
    /// The number of items in a list of the position.
    Length(Array),
    /// `[value]`: the index of the first such item in a list of the position, or -1.
    Find(Array),
    /// `[site]`: the owner of the top piece, at most this.
    Owner(i32),
    /// `[site, level]`
    Level(Field),
    /// `[row, site]`
    Contains(SetSource),
    /// The number of sites in a set.
    Size(SetLocal),
    /// Whether a set has any site.
    Any(SetLocal),
    /// The number of pieces on the sites of a set.
    SumCounts(SetLocal),
    /// `[lines, piece]`: the most of it in a row.
    LongestLine,
    /// `[site, piece]`: whether it is on every site of any of that site's sets. Only for narrow sets.
    CoversAny(Shared<Vec<Vec<SiteSet>>>),
    /// `[length, count, place, skipped place]`: the place of the last seed that [`Action::Sow`] would drop.
    SowingEnd,
    /// `[value]`, which is known to have these bounds.
    Within(i32, i32),
    /// Whether the seat to move has a legal move.
    CanMove,
    /// `[seed]`
    Hash(Extent),
    /// `[seed]`: how often that hash is in the history.
    Repeats(Extent),

    /// `[condition, then, else]`
    If,
    /// `[index, case 0, case 1, ..., default]`
    Switch,
    /// `[steps...]`, with the value of the last.
    Sequence,
    /// `[value, body]`
    Let(Local),
    /// `[value]`
    Assign(Local),
    /// `[condition, body]`
    While,
    /// `[list, body]`
    ForItems(Local),
    /// `[body]`, in ascending order.
    ForMembers(Local, SetLocal),
    /// `[body]`. As a truth, it says whether the body left by a break.
    Block(Label),
    Break(Label),
    /// `[arguments...]`
    Call(FunctionId),
    /// `[body]`, on a position that is then put back.
    Fork,
    /// `[body]`, and then what it deferred.
    Batch,
    /// `[body]`, when the batch ends, with the values that its locals have now.
    Defer,
    /// `[body]`, with a journal of actions for the present batch, which is then thrown away.
    Journal(Label),
    /// `[body]`: a batch whose actions may write in the journal.
    Recording(Label),
    /// `[body]`: defers it to the journal.
    Record(Label),
    /// Moves what was recorded since the last seam forward, to follow only as many entries as were
    /// recorded between that seam and the one before.
    Seam(Label),
    /// Defers all that the journal holds.
    Replay(Label),

    /// `[body]`, with a set whose first content is unspecified.
    LetSet(SetLocal),
    /// `[row]`
    Combine(SetLocal, Combine, SetSource),
    Clear(SetLocal),
    /// Keeps the sites that hold one of these pieces, or those that do not.
    KeepPieces(SetLocal, Vec<usize>, bool),
    /// `[state]`: keeps the sites in that state, or those in any other.
    KeepState(SetLocal, bool),
    /// `[site]`: adds its neighbours, to nothing if the set is `fresh`.
    AddNeighbours {
        set: SetLocal,
        neighbours: Shared<Table>,
        fresh: bool,
    },
    /// `[rays]`: adds the first occupied site of each.
    AddSighted(SetLocal),
    /// `[site]`: puts it in, or takes it out.
    Include(SetLocal, bool),
    /// Moves to `set` the sites of `within` that chains of neighbours join to it.
    Flood {
        set: SetLocal,
        within: SetLocal,
        neighbours: Shared<Table>,
    },

    /// Changes the position.
    Act(Action),
    /// `[from, to, bound...]`: offers a move of this point.
    Emit(usize),
    /// `[from, bound]`: offers a move to each site of a set. As a truth, whether it offered any.
    EmitSet {
        point: usize,
        set: SetLocal,
        in_place: bool,
    },
    /// `[key]`: offers each of a row of routes that leads from one set into another, and over a
    /// third if there is one. As a truth, the same.
    EmitLeaps {
        point: usize,
        from: SetLocal,
        over: Option<SetLocal>,
        to: SetLocal,
        routes: Shared<Vec<Vec<Route>>>,
    },
    /// `[from, rays]`: offers the slides along them. As a truth, the same.
    EmitRays {
        point: usize,
        in_place: bool,
        captures: bool,
    },
    /// `[moves]`: keeps those that start the longest turn.
    Longest,

    /// `[value]`: one of a series of values. Whoever wants the series replaces it.
    Yield,
    /// `[from, to, prefix, actions, consequences, check]`: a move. Whoever wants it replaces it.
    Offer(Offer),
    /// `[actions, later]`: moves or more actions, evaluated as if the first actions were done.
    Suppose,
    /// Comes after each of the moves that make up the first part of a supposition.
    EndOfMove,
    /// `[body]`, which is likely to come again, and so to be worth a function.
    Outline {
        has_result: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Minimum,
    Maximum,
}

/// Where a row of sets is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SetSource {
    Fixed(Shared<Vec<SiteSet>>),
    Stored(Array),
    Local(SetLocal),
}

/// How much of a position a hash covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Extent {
    /// What is on the sites.
    Board,
    /// That, and the variables of [`Relevance::Situation`](super::Relevance::Situation).
    Situation,
}

/// What a player sees of a move beside its sites.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Offer {
    pub kind: MoveKind,
    pub label: Option<String>,
    /// The types of its two sites, in a game that has more than one.
    pub site_types: Option<[SiteType; 2]>,
    /// Whether Ludii lists it twice, so that each ludeme around it adds its consequence twice.
    pub is_listed_twice: bool,
}

/// The instructions that change a position. Their arguments are the instruction's registers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// `[index, value]`
    Store(Array),
    StoreSet(Array, SetLocal),
    /// `[value]`: puts it at the end of a list.
    Append(Array),
    /// `[index]`: takes that item out of a list, if it has one.
    RemoveItem(Array),
    /// `[site, piece, count]`
    Place,
    /// `[site, level]`
    Remove,
    /// `[from, to, from level, to level]`
    Carry,
    /// `[from, to, count]`
    CarryMany,
    /// `[track, start, count, place, skipped place]`
    Sow,
    /// `[site, piece, count]`
    SetCount,
    /// `[site, level, value]`
    SetField(Field),
    /// `[from, to]`
    RecordMove {
        pass: bool,
    },
    /// `[seat]`
    SetMover,
    Advance,
    /// `[seat]`
    Declare(Verdict, u8),
    /// `[hash]`
    PushHistory,
    CutHistory,
    NeedRoll,
}
