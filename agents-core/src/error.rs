//! Why an agent cannot think.

/// Why an agent cannot be made, or cannot start a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arena is too small for this game.
    #[error("the agent needs an arena of at least {0} words for this game")]
    ArenaTooSmall(usize),
    /// The engine plays another game than the agent was made for.
    #[error("the agent was made for another game")]
    OtherGame,
    /// The game is over, or the dice are to be rolled.
    #[error("there is no move to choose: the game is over, or the dice are to be rolled")]
    NothingToChoose,
    /// The name is not that of an agent.
    #[error("the agents are random, alpha-beta, uct, mast, grave, pn-mcts, portfolio and solver")]
    UnknownAgent,
    /// The name is not that of a profile.
    #[error("the profiles are host and device")]
    UnknownProfile,
    /// The name is not that of a time strategy.
    #[error("the time strategies are uniform, increasing and decreasing")]
    UnknownTimeStrategy,
    /// The engine cannot list the moves to choose from.
    #[error(transparent)]
    Engine(#[from] pocketlud_engine::Error),
}
