//! What can go wrong in opening an image or playing it.

/// Why some bytes are not a playable image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The bytes do not start as an image does.
    #[error("this is not a game image")]
    NotAnImage,
    /// The image is for another instruction set.
    #[error("the image has version {0}, which this engine does not run: compile the game again")]
    OtherVersion(u32),
    /// The image does not start at a multiple of four bytes.
    #[error("the image is not aligned to four bytes")]
    Misaligned,
    /// The image is cut short, or was changed.
    #[error("the image is damaged: compile the game again")]
    Damaged,
    /// The game needs this Cargo feature, and the engine was built without it.
    #[error("this game needs the feature \"{0}\", which this build leaves out")]
    LeftOut(&'static str),
}

/// Why a request to an [`Engine`](crate::Engine) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The memory is less than [`Game::engine_words`](crate::Game::engine_words).
    #[error("the engine needs more memory for this game")]
    MemoryTooSmall,
    /// The move is not among the legal ones.
    #[error("that move is not legal here")]
    IllegalMove,
    /// No roll is due, or the faces are not those of the game's dice.
    #[error("that roll is not possible here")]
    IllegalRoll,
    /// The position, site, piece or seat does not belong to this game.
    #[error("that does not belong to this game")]
    Foreign,
    /// Something of fixed size is full. See [`Room`](crate::Room) for how to go on.
    #[error("the game has run out of room for {0}")]
    Full(Capacity),
    /// The rules ran for too long on one move.
    #[error("the rules did not finish in 2^26 units of work: they may loop for ever")]
    OutOfFuel,
    /// The rules divided by zero, or jumped out of their code.
    #[error("the rules asked for something impossible, such as a division by zero")]
    Impossible,
}

/// The things of fixed size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Capacity {
    /// The list of legal moves.
    #[error("legal moves")]
    Moves,
    /// The actions of one move.
    #[error("the actions of one move")]
    Actions,
    /// The scratch positions of look-ahead.
    #[error("looking ahead")]
    LookAhead,
    /// The positions that a repetition rule compares with.
    #[error("earlier positions")]
    History,
    /// The pieces in stacks.
    #[error("stacked pieces")]
    Stacks,
    /// A list of remembered values.
    #[error("remembered values")]
    Remembered,
    /// The count, state or value of a piece.
    #[error("a piece's count, state or value")]
    Attribute,
}
