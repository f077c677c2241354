//! Why a game cannot be prepared.

/// Why a game cannot be prepared, or what was prepared cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game has more positions than this.
    #[error("it is too large to solve: it has more than {0} positions")]
    TooManyPositions(usize),
    /// The search passed this much work.
    #[error("it is too large to solve: it takes more than {0} units of work")]
    TooMuchWork(u64),
    /// No database of this game holds more seeds than this.
    #[error("its database can hold at most {0} seeds")]
    TooManySeeds(usize),
    /// The method does not apply, for this reason.
    #[error("it cannot be solved: {0}")]
    Unsuited(&'static str),
    /// It is no sowing game of the shape that is needed, for this reason.
    #[error("it is no game of two like rows of pits and two stores: {0}")]
    NotPits(&'static str),
    /// A sowing game has no database, and cannot be solved whole either.
    #[error("{0}; and {1}")]
    Neither(Box<Error>, Box<Error>),
    /// The forward search found another value than the table's.
    #[error(
        "it cannot be solved: a forward search contradicts the table, so results depend on more \
         than the pieces and the mover, such as a count of moves"
    )]
    Contradicted,
    /// No move is sure to win in a game of chance.
    #[error("it has dice or other chance, so no move can be proved to win")]
    HasDice,
    /// A class of positions or moves is all but empty.
    #[error("its training games gave too few good and bad positions to learn from")]
    TooFewExamples,
    /// A file is not what was written.
    #[error("it is damaged, or was not written for these rules")]
    Damaged,
    /// A file has this version of the format.
    #[error("it has version {0} of the format, which this pocketlud does not read")]
    OtherVersion(u32),
    /// The rules failed.
    #[error(transparent)]
    Engine(#[from] pocketlud_engine::Error),
    /// A match failed.
    #[error(transparent)]
    Match(#[from] pocketlud_arena::Error),
    /// An agent failed.
    #[error(transparent)]
    Agent(#[from] pocketlud_agents::Error),
}
