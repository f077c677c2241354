//! The operations of the IR.

use pocketlud_engine::format::{Combine, Field, Orders, Verdict};

use super::{
    Arithmetic, Array, AttackLine, Entry, FunctionId, Label, Local, LookupTable, MoveInfo, Route,
    RuleId, SetLocal, Shared, ShiftLine, SiteSet, SlideLine, StoredList, StoredSet,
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
    /// `[from, end]`: the first bit of an array of words that is set, or else `end`, a multiple of 32.
    NextBit(Array),
    /// `[index]`: that item of a list of the position.
    ListItem(StoredList),
    /// The number of items in a list of the position.
    Length(StoredList),
    /// `[value]`: the index of the first such item in a list of the position, or -1.
    Find(StoredList),
    /// `[outcomes]`: a number below that, by chance. Draws keep their outcomes in this list.
    Draw(StoredList),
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
    /// `[site]`: whether its piece is on every site of any of its sets. Only for narrow sets.
    CoversAny(Shared<Vec<Vec<SiteSet>>>),
    /// `[length, count, place, skipped place]`: the place of the last seed that [`Action::Sow`] would drop.
    SowingEnd,
    /// `[value]`, which is known to have these bounds.
    Within(i32, i32),
    /// Whether the seat to move has a legal move.
    CanMove,
    /// The most plies that it can make in a row.
    LongestTurn,
    /// Whether the next seat would have one, where the next ply will generate the same moves.
    Foresee,
    /// `[count, whether it is positive]`, of which the second is cheaper if no more is asked.
    Tally,
    /// `[key, site]`: whether any of a row of lines meets one of its pieces first.
    Attacked(Shared<Vec<Vec<AttackLine>>>),
    /// `[piece]`: the first site of the board that holds it, or -1.
    Locate,
    /// `[key, piece, from, to]`: whether that site would be [`Op::Attacked`] after a piece went from
    /// one site to another.
    Exposed {
        /// The lines for each key.
        lines: Shared<Vec<Vec<AttackLine>>>,
        /// Whether the move empties its end first.
        captures: bool,
    },
    /// `[site]`: whether it, or a site that chains of neighbours join to it, is next to a goal.
    Reaches {
        /// The sites that a chain may pass.
        within: SetLocal,
        /// The sites to come next to.
        goal: SetLocal,
        /// For each site, the list of its neighbours.
        neighbours: Shared<LookupTable>,
    },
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
    /// `[body]`, with a local whose first value is unspecified.
    Reserve(Local),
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
    /// `[rest of the ply]`: true, at the end of a check's fork. If the move is to be played, the
    /// fork is kept and the rest follows.
    Accept,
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
    /// `[value]`: keeps the sites at which a plane of bytes has that value, or those with any other.
    KeepEqual(SetLocal, Array, bool),
    /// `[value]`: keeps the sites at which a plane of halves compares with it in one of these ways.
    KeepCompared(SetLocal, Array, Orders),
    /// Puts each item of a list of the position in, or takes it out.
    IncludeItems(SetLocal, StoredList, bool),
    /// `[row]`: keeps the sites that, with an offset added, one of the position's sets has, or lacks.
    KeepOffset {
        /// The set that shrinks. No sum may be past the last site.
        set: SetLocal,
        /// The position's row of sets.
        sets: StoredSet,
        /// What is added to a site's number.
        offset: i16,
        /// Whether the sites that it has are kept.
        wanted: bool,
    },
    /// Keeps the sites that have so many neighbours in another set.
    KeepNear {
        /// The set that shrinks.
        set: SetLocal,
        /// The neighbours that count.
        among: SetLocal,
        /// The least and the greatest number of those.
        counts: (u8, u8),
        /// For each site, the list of its neighbours.
        neighbours: Shared<LookupTable>,
    },
    /// `[site]`: keeps the sites whose piece may cover the distance to it. For each distance, from
    /// as many sites back as there are, the table has a bit for each piece's number modulo 32.
    KeepAimed(SetLocal, Shared<Vec<u32>>),
    /// `[rays]`: makes the set the rows that start one of them and are flanked.
    Flanked(SetLocal, Flanks),
    /// Keeps the sites that have a flanked row in any of these directions. Only for narrow sets.
    KeepFlanking(SetLocal, Flanks, Shared<Vec<ShiftLine>>),
    /// `[rays, count]`: makes the set the sites that follow so many hurdles at the start of a ray.
    Landings {
        /// The set that is filled.
        set: SetLocal,
        /// The sites that may be passed.
        hurdles: SetLocal,
    },
    /// Adds the neighbours of each site of another set.
    AddAround {
        /// The set that grows.
        set: SetLocal,
        /// The other.
        of: SetLocal,
        /// For each site, the list of its neighbours.
        neighbours: Shared<LookupTable>,
    },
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
    /// Lists a move in place at an offset past each site of a set, which it carries too. As a
    /// truth, the same.
    EmitOffset {
        /// The rule of the moves.
        rule: RuleId,
        /// What the moves carry.
        set: SetLocal,
        /// What is added to a site's number.
        offset: i16,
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
    /// `[key, from]`: lists the slides along a row of lines. As a truth, the same.
    EmitSlides {
        /// The rule of the moves.
        rule: RuleId,
        /// The sites that a slide does not pass.
        stops: SetLocal,
        /// Where it may end.
        ends: SetLocal,
        /// Whether each move starts where it ends.
        in_place: bool,
        /// The lines for each key.
        lines: Shared<Vec<Vec<SlideLine>>>,
    },
    /// `[moves]`: keeps those that start the longest turn. With two halves, a ply weighs what it
    /// leaves in them: the first half if it starts the turn, and else the second.
    Longest(Option<Array>),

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

/// What makes a row flanked: it is all victims, and a guard follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flanks {
    /// The sites that may be in a row.
    pub victims: SetLocal,
    /// The sites that may end one.
    pub guards: SetLocal,
    /// The length at which a row ends even if more victims follow.
    pub most: u8,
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
    /// The sets of the owners from this one on, where those say all that is on the sites.
    Owners(usize),
}

/// The instructions that change a position. Their arguments are the instruction's registers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// `[index, value]`
    Store(Array),
    /// `[bit, from, end]`: between two multiples of 32, sets that bit of an array and clears the rest.
    KeepBit(Array),
    /// Runs a [network](pocketlud_engine::format::propnet) on an array of words.
    Derive(Array, Shared<Vec<u32>>),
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
    /// Says that the next ply may generate other moves than [`Op::Foresee`] did.
    ForgetForeseen,
}
