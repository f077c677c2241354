//! Why an analysis cannot be made.

use pocketlud_language::Report;

/// Why an analysis cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A description is at fault.
    #[error(transparent)]
    Description(#[from] Report),
    /// A game cannot be built.
    #[error(transparent)]
    Catalog(#[from] pocketlud_catalog::Error),
    /// A family tree was asked of fewer than two games.
    #[error("a family tree needs at least two games")]
    TooFewGames,
    /// An atlas was asked of a family or a rule that no game has.
    #[error("no game {0}")]
    NoGame(String),
    /// No playable game lies between two.
    #[error("no link was found between {}: {cause}", games.join(" and "))]
    NoLink {
        /// Their names.
        games: [String; 2],
        /// Why not.
        cause: &'static str,
    },
    /// No completion of a partial description can be played.
    #[error("{}{file}: none of the {tried} completions that were tried can be played", lead(cause))]
    NoCandidate {
        /// The partial description.
        file: String,
        /// How many were tried.
        tried: usize,
        /// The fault that most of them have.
        cause: Option<Box<Error>>,
    },
    /// A game cannot be bred from.
    #[error("{0}: a match of several games cannot be a parent\nhelp: name one of its games")]
    MatchAsParent(String),
    /// Every completion that compiles breaks a constraint of `(recon ...)`.
    #[error(
        "{file}: no completion meets the constraints; the nearest fails on {}\nhelp: correct \
         (recon ...), or name a game that has what it asks for with --like",
        constraints.join(" and ")
    )]
    Unmet {
        /// The partial description.
        file: String,
        /// Those that the completion with the fewest breaks.
        constraints: Vec<String>,
    },
    /// The rules failed during a game.
    #[error("{game}: a game broke off: {cause}")]
    Play {
        /// The game's name.
        game: String,
        /// What went wrong.
        cause: pocketlud_arena::Error,
    },
}

impl Error {
    pub(crate) fn in_game(game: &str) -> impl Fn(pocketlud_arena::Error) -> Self {
        move |cause| Self::Play { game: game.to_owned(), cause }
    }
}

fn lead(cause: &Option<Box<Error>>) -> String {
    cause.iter().map(|cause| format!("{cause}\n")).collect()
}
