//! What a ludeme needs of the rest of a game, and what the ludemes around it must know of it.
//!
//! A declaration states these, so that no code has to recognise a ludeme by its name.

use pocketlud_geometry::{Direction, SiteType};
use pocketlud_language::Term;

/// A need that one use of a ludeme has.
#[derive(Clone, Copy)]
pub(crate) enum Need<'a> {
    Feature(Feature),
    /// Room for this type of site, which it names in a way of its own.
    Sites(SiteType),
    /// Its `stack:`. Giving one moves whole stacks, and `True` makes the game one of stacks.
    Stacking(Option<&'a Term>),
    /// A list of remembered values, by its name.
    List(Option<&'a str>),
    /// A count of the votes for each of these.
    Motions(&'a [Term]),
    /// A table of the distances in such steps.
    Distances(Direction),
    /// A history of positions, for the kind of repetition that it names if it does.
    History(Option<&'a str>, Repeats),
    /// That the strings among these terms name something.
    Names(Noun, Match, &'a [Term]),
    /// The moves that it checks afterwards, with no others between.
    CheckedMoves(&'a Term),
    /// The moves that it has for each level of a stack.
    LevelMoves(&'a Term),
    /// The player whose moves these are where all move at once, if that is not the mover.
    Chooser(Option<&'a Term>),
}

/// A need without values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Feature {
    // What sites hold.
    /// Pieces pile up, which changes what most ludemes mean.
    Stacks,
    /// A site can hold more than one of a piece.
    Counts,
    /// It has a state or a value of a piece in it.
    States,
    Values,
    /// It reads the value of a piece, or sets it.
    ReadsValues,
    SetsValues,
    /// Pieces turn.
    Rotations,
    /// It lists the rotations in which a piece may arrive, or it has a move for each of those.
    ListsRotations,
    UsesRotations,
    /// The pieces are the values of a deduction puzzle.
    Constraints,
    /// It asks for the layers of the board.
    Layers,
    /// The type of site that it names needs no room.
    SiteTypeIgnored,

    /// A seat does not see all of the position, or all that the others do.
    Secrets,
    /// It hides pieces, or something about them.
    HiddenPieces,

    // What is kept from ply to ply.
    /// `(counter)`, and the numbers of plies, of turns and of the plies of this turn.
    Counter,
    Plies,
    Turns,
    PliesThisTurn,
    /// Where the turn began, who had the one before, and the sites that it has visited.
    TurnOrigin,
    LastTurnMover,
    Visited,
    /// The hashes of the last round of positions.
    Cycles,
    /// Values that are left pending.
    Pending,
    /// It sets a variable, which may be the one that holds a double.
    Variables,
    /// It plays a double twice over.
    Doubles,
    /// How far pieces have come on tracks that cross themselves.
    PlacesOnTracks,
    /// It asks whether a player had no move when last it was theirs.
    BlockedPlayers,

    // What is noted of the last move.
    /// Its ends and their levels.
    LastFrom,
    LastTo,
    LastLevels,
    /// The types of site at those ends.
    LastSiteTypes,
    /// Those ends as its consequences left them.
    AfterConsequences,
    /// Where its actions took place, and what it passed over.
    TouchedSites,
    PassedSites,
    /// The values of the pieces that it took.
    TakenValues,

    // What happens around a ply.
    Teams,
    /// Players can trade seats, and they can choose to.
    Swaps,
    SwapMoves,
    /// The second player may trade seats in place of a first move.
    PieRule,
    /// A move that is the only one to its site makes itself.
    Automove,
    /// No move may bring a position back.
    NoRepeats,
    /// Pieces go at the end of the turn, and several of one stack do.
    LateRemovals,
    CountedLateRemovals,
    /// It is a pass.
    Pass,
    /// It decides what follows when all have passed.
    OwnPassRule,
    /// It makes a player lose.
    Losses,
    /// The game is one of a match.
    Match,
    /// The players move at once.
    Simultaneous,
    /// It is a consequence that waits until all of them have moved.
    AfterAllMoves,

    // What it is, for the ludemes around it.
    /// A move that a player chooses, and not an effect or a question.
    Choice,
    /// The moves of each piece.
    PieceMoves,
    /// A move to a neighbour, or between any two sites.
    Step,
    Transfer,
    Roll,
    /// It leaves something to chance without dice.
    Draws,
    Sowing,
    Promotion,
    /// It reads something that a ludeme around it has bound, and which of those.
    Binding,
    Between,
    Level,
    /// It asks whether a site is empty.
    Emptiness,
    /// It is about where one piece is, or whether that is safe.
    SeeksPiece,

    // What Ludii's faults depend on.
    /// It has the moves of the pieces under the top of a stack too.
    MovesOfAllLevels,
    /// A loop over the levels of a stack.
    LevelLoop,
    /// It moves a piece from a named level, or from the top without naming one.
    FromLevel,
    FromTop,
    /// It says whether it moves whole stacks.
    WholeStacks,
    /// It moves so many pieces at once.
    HeapMoves,
    /// It reads Ludii's lists of the sites of each owner.
    ListedSites,
    /// Ludii lists each of its moves twice.
    ListedTwice,
}

/// What a rule asks of earlier positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// Whether there was one like this.
    Any,
    /// How many there were.
    Count,
}

/// What a string in some place stands for.
#[derive(Clone, Copy)]
pub(crate) enum Noun {
    Track,
    /// A region of the equipment, or else a site's label.
    Region,
    Map,
    Piece,
    /// A piece without its owner's number.
    PieceKind,
    PieceOrHand,
    SiteOrPiece,
    Site,
    Hand,
}

/// How a name is compared with those that are defined.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Match {
    Whole,
    Part,
}

impl Match {
    /// With an owner, a name need only be part of the one that is meant.
    pub fn by(owner: Option<&Term>) -> Self {
        if owner.is_some() { Self::Part } else { Self::Whole }
    }
}
