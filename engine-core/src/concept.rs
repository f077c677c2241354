//! Concepts: the features by which an agent recognises a kind of game.

use serde::{Deserialize, Serialize};

macro_rules! concepts {
    ($(#[doc = $doc:literal] $name:ident,)*) => {
        /// A feature that a game's rules have or lack.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Concept {
            $(#[doc = $doc] $name,)*
        }

        impl Concept {
            /// Every concept, in the order of the concept vector.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

concepts! {
    /// Exactly two players take part.
    TwoPlayers,
    /// Three or more players take part.
    ManyPlayers,
    /// Players win and lose in teams.
    Teams,
    /// The board is made of squares.
    SquareTiling,
    /// The board is made of hexagons.
    HexTiling,
    /// The board is made of triangles.
    TriangleTiling,
    /// The board is made of nested rings.
    ConcentricBoard,
    /// The board is rows of pits.
    MancalaBoard,
    /// Pieces or seeds follow a track.
    Track,
    /// Pieces wait off the board.
    Hand,
    /// Dice are rolled.
    Dice,
    /// Pieces pile up.
    Stacks,
    /// Pieces carry a state or a value.
    PieceState,
    /// The rules change as the game goes on.
    Phases,
    /// Players collect points.
    Scores,
    /// The rules keep values between moves.
    Memory,
    /// Pieces are put on the board.
    Place,
    /// Pieces move to a neighbouring site.
    Step,
    /// Pieces move along a line.
    Slide,
    /// Pieces jump over others.
    Hop,
    /// Pieces move to a site at a fixed offset.
    Leap,
    /// Pieces move between any two sites that the rules name.
    Transfer,
    /// Seeds are sown.
    Sow,
    /// Pieces are taken off the board.
    Remove,
    /// Pieces become other pieces.
    Promote,
    /// Pieces change sides.
    Flip,
    /// A player may choose to pass.
    Pass,
    /// Players or pieces trade places.
    Swap,
    /// Players vote.
    Vote,
    /// A turn can have several plies.
    MoveAgain,
    /// Some moves are compulsory.
    Priority,
    /// The longest sequence is compulsory.
    LongestCapture,
    /// A move's legality depends on the position after it.
    LookAhead,
    /// Pieces are captured between two others.
    Custodial,
    /// Pieces are captured by being surrounded.
    Enclose,
    /// The rules ask whether a piece is attacked.
    Threat,
    /// The rules look for pieces in a row.
    Line,
    /// The rules look for a chain between regions.
    Connection,
    /// The rules look at connected groups.
    Group,
    /// The rules count enclosed sites.
    Territory,
    /// The rules look for a shape.
    Pattern,
    /// The rules look at earlier positions.
    Repetition,
    /// The rules ask whether a player can move.
    Blocked,
    /// The rules ask whether a player has pieces left.
    NoPieces,
    /// The rules count pieces.
    PieceCount,
    /// The rules ask whether a site is in a region.
    InRegion,
    /// The rules ask whether the board is full.
    Full,
    /// The higher score wins.
    ScoreEnd,
    /// A row ends the game.
    LineEnd,
    /// A chain ends the game.
    ConnectionEnd,
    /// Having no move ends the game.
    BlockedEnd,
    /// The number of pieces ends the game.
    MaterialEnd,
    /// An attacked piece ends the game.
    ThreatEnd,
    /// Reaching a region ends the game.
    ReachEnd,
    /// An end rule can give a draw.
    DrawEnd,
    /// An end rule makes the player who moved lose.
    Misere,
    /// Several games are played, one after another, for a [score](crate::Position::match_score).
    Match,
    /// The players move at once: each seat in turn chooses, and the last ply does all the choices.
    Simultaneous,
    /// The rules are logic, as in GDL: each seat ends with a goal from 0 to 100 as its score.
    Logic,
}

/// The concept vector of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Concepts([u32; 4]);

impl Concepts {
    /// Whether the game has `concept`.
    pub fn contains(&self, concept: Concept) -> bool {
        self.0[concept as usize / 32] >> (concept as usize % 32) & 1 != 0
    }

    /// Records that the game has `concept`.
    pub fn insert(&mut self, concept: Concept) {
        self.0[concept as usize / 32] |= 1 << (concept as usize % 32);
    }

    /// The concepts that the game has.
    pub fn iter(&self) -> impl Iterator<Item = Concept> {
        Concept::ALL.iter().copied().filter(|&concept| self.contains(concept))
    }
}
