//! The operations of the IR.

use pocketlud_engine::format::{Combine, Field, Verdict};

use super::{
    Array, Entry, FunctionId, Label, Local, LookupTable, MoveInfo, Route, RuleId, SetLocal, Shared,
    SiteSet, Storage, StoredList, StoredSet,
};

/// What a node of [`Code`](super::Code) does. Each doc lists the arguments in brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A number.
    Constant(i32),
    /// Where a list is, for [`Op::ForItems`].
    List(Shared<Vec<Entry>>),
    /// The value of a local.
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
    Lookup(Shared<LookupTable>),
    /// `[list, index]`: negative just past the list's end, and unspecified beyond.
    Item,
    /// `[index]`
    Load(Array),
    /// `[index]`: that item of a list of the position.
    ListItem(StoredList),
    /// The number of items in a list of the position.
    Length(StoredList),
    /// `[value]`: the index of the first such item in a list of the position, or -1.
    Find(StoredList),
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
    /// Leaves a block.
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
    /// Empties a set.
    Clear(SetLocal),
    /// Keeps the sites that hold one of these pieces, or those that do not.
    KeepPieces(SetLocal, Vec<usize>, bool),
    /// `[state]`: keeps the sites in that state, or those in any other.
    KeepState(SetLocal, bool),
    /// `[site]`: adds its neighbours, to nothing if the set is `fresh`.
    AddNeighbours {
        /// The set that grows.
        set: SetLocal,
        /// For each site, the list of its neighbours.
        neighbours: Shared<LookupTable>,
        /// Whether the set is emptied first.
        fresh: bool,
    },
    /// `[rays]`: adds the first occupied site of each.
    AddSighted(SetLocal),
    /// `[site]`: puts it in, or takes it out.
    Include(SetLocal, bool),
    /// Moves to `set` the sites of `within` that chains of neighbours join to it.
    Flood {
        /// The seeds, and afterwards all that they reach.
        set: SetLocal,
        /// The sites that may be reached.
        within: SetLocal,
        /// For each site, the list of its neighbours.
        neighbours: Shared<LookupTable>,
    },

    /// Changes the position.
    Act(Action),
    /// `[from, to, bound...]`: lists a move of this rule.
    Emit(RuleId),
    /// `[from, bound]`: lists a move to each site of a set. As a truth, whether it listed any.
    EmitSet {
        /// The rule of the moves.
        rule: RuleId,
        /// Where the moves end.
        set: SetLocal,
        /// Whether each move starts where it ends.
        in_place: bool,
    },
    /// `[key]`: lists each of a row of routes that leads from one set into another, and over a
    /// third if there is one. As a truth, the same.
    EmitLeaps {
        /// The rule of the moves.
        rule: RuleId,
        /// Where a move may start.
        from: SetLocal,
        /// What it may hop over, unless it is a step.
        over: Option<SetLocal>,
        /// Where it may end.
        to: SetLocal,
        /// The routes for each key.
        routes: Shared<Vec<Vec<Route>>>,
    },
    /// `[from, rays]`: lists the slides along them. As a truth, the same.
    EmitRays {
        /// The rule of the moves.
        rule: RuleId,
        /// Whether each move starts where it ends.
        in_place: bool,
        /// Whether a slide may end on a piece that is not the mover's.
        captures: bool,
    },
    /// `[moves]`: keeps those that start the longest turn.
    Longest,

    /// `[value]`: one of a series of values. Whoever wants the series replaces it.
    Yield,
    /// `[from, to, prefix, actions, consequences, check]`: a [`PseudoMove`](super::PseudoMove).
    /// Whoever wants it replaces it.
    Move(MoveInfo),
    /// `[actions, later]`: moves or more actions, evaluated as if the first actions were done.
    Suppose,
    /// Comes after each of the moves that make up the first part of a supposition.
    EndOfMove,
    /// `[body]`, which is likely to come again, and so to be worth a function.
    Outline {
        /// Whether the body is an expression.
        has_result: bool,
    },
}

impl Op {
    /// The part of the position that this names and reads.
    pub fn loads(&self) -> Option<Storage> {
        Some(match self {
            Self::Load(array) => array.into(),
            Self::ListItem(list) | Self::Length(list) | Self::Find(list) => list.into(),
            Self::Contains(SetSource::Stored(sets))
            | Self::Combine(_, _, SetSource::Stored(sets)) => sets.into(),
            Self::KeepPieces(..) | Self::CoversAny(_) => Storage::Set(StoredSet::Kinds),
            Self::KeepState(..) => Storage::Array(Array::States),
            _ => return None,
        })
    }

    /// The part of the position that this names and writes.
    pub fn stores(&self) -> Option<Storage> {
        Some(match self {
            Self::Act(Action::Store(array)) => array.into(),
            Self::Act(Action::StoreSet(set, _)) => set.into(),
            Self::Act(Action::Append(list) | Action::RemoveItem(list)) => list.into(),
            _ => return None,
        })
    }

    /// Whether this stands for a pseudo-legal move.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move(_))
    }

    /// The local that this binds in its last argument.
    pub fn binds(&self) -> Option<Local> {
        match self {
            Self::Let(local) | Self::ForItems(local) | Self::ForMembers(local, _) => Some(*local),
            _ => None,
        }
    }

    /// Whether this names the local, set or label with this number.
    pub fn names(&self, id: u32) -> bool {
        self.clone().names_mut().into_iter().any(|name| *name == id)
    }

    /// The numbers of the locals, sets and labels that this names.
    pub(crate) fn names_mut(&mut self) -> Vec<&mut u32> {
        match self {
            Self::Local(local) | Self::Let(local) | Self::Assign(local) | Self::ForItems(local) => {
                vec![&mut local.id]
            }
            Self::ForMembers(local, set) => vec![&mut local.id, &mut set.0],
            Self::Block(label)
            | Self::Break(label)
            | Self::Journal(label)
            | Self::Recording(label)
            | Self::Record(label)
            | Self::Seam(label)
            | Self::Replay(label) => vec![&mut label.0],
            _ => self.sets_mut(),
        }
    }

    /// The numbers of the sets that this names.
    pub(crate) fn sets_mut(&mut self) -> Vec<&mut u32> {
        match self {
            Self::EmitLeaps { from, over, to, .. } => {
                [from, to].into_iter().chain(over).map(|set| &mut set.0).collect()
            }
            Self::Combine(set, _, SetSource::Local(other))
            | Self::Flood { set, within: other, .. } => vec![&mut set.0, &mut other.0],
            Self::LetSet(set)
            | Self::ForMembers(_, set)
            | Self::Size(set)
            | Self::Any(set)
            | Self::SumCounts(set)
            | Self::EmitSet { set, .. }
            | Self::Clear(set)
            | Self::KeepPieces(set, ..)
            | Self::KeepState(set, _)
            | Self::AddNeighbours { set, .. }
            | Self::AddSighted(set)
            | Self::Include(set, _)
            | Self::Combine(set, ..)
            | Self::Contains(SetSource::Local(set))
            | Self::Act(Action::StoreSet(_, set)) => vec![&mut set.0],
            _ => Vec::new(),
        }
    }
}

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// Wraps on overflow.
    Add,
    /// Wraps on overflow.
    Subtract,
    /// Wraps on overflow.
    Multiply,
    /// Rounds toward zero.
    Divide,
    /// Has the sign of the first number.
    Remainder,
    /// The lesser.
    Minimum,
    /// The greater.
    Maximum,
}

impl Arithmetic {
    /// What the engine computes, unless it fails.
    pub fn apply(self, a: i32, b: i32) -> Option<i32> {
        match self {
            Self::Add => Some(a.wrapping_add(b)),
            Self::Subtract => Some(a.wrapping_sub(b)),
            Self::Multiply => Some(a.wrapping_mul(b)),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Minimum => Some(a.min(b)),
            Self::Maximum => Some(a.max(b)),
        }
    }
}

/// Where a row of sets is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SetSource {
    /// In the image.
    Fixed(Shared<Vec<SiteSet>>),
    /// In the position.
    Stored(StoredSet),
    /// In the running code, as a row of one.
    Local(SetLocal),
}

/// How much of a position a hash covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    /// What is on the sites.
    Board,
    /// That, and the variables of [`Relevance::Situation`](super::Relevance::Situation).
    Situation,
}

/// The instructions that change a position. Their arguments are the instruction's registers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// `[index, value]`
    Store(Array),
    /// Copies a set into the position.
    StoreSet(StoredSet, SetLocal),
    /// `[value]`: puts it at the end of a list.
    Append(StoredList),
    /// `[index]`: takes that item out of a list, if it has one.
    RemoveItem(StoredList),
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
        /// Whether the move is a pass.
        pass: bool,
    },
    /// `[seat]`
    SetMover,
    /// Passes the move to the next seat.
    Advance,
    /// `[seat]`
    Declare(Verdict, u8),
    /// `[hash]`
    PushHistory,
    /// Forgets all earlier positions.
    CutHistory,
    /// Stops listing moves until the dice have been rolled.
    NeedRoll,
}
