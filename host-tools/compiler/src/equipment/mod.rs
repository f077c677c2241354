//! What a game is played with.

mod annexes;
mod puzzle;
mod read;
pub(crate) mod stock;

use pocketlud_gdl::Vocabulary;
use pocketlud_geometry::{Board, Direction, SiteType, Sites};
use pocketlud_ir::{Dimensions, Planes};
use pocketlud_language::{Call, Term};

pub use annexes::Annex;
pub use puzzle::{Clue, Constraint, Demand, Puzzle};
pub(crate) use read::{LUDEMES, MapArgs, PairArgs, RegionsArgs, player_count};
pub use stock::{Card, Face, Stock};

/// The board, pieces, hands and dice of a game.
///
/// An owner is 0 for neutral, a seat's number, or one more than the players for shared.
#[non_exhaustive]
pub struct Equipment {
    /// The number of seats.
    pub players: usize,
    /// The way that each seat faces, if the description says.
    pub facings: Vec<Option<Direction>>,
    /// The board.
    pub board: Board,
    /// The kinds of piece by their numbers, so the first stands for none.
    pub pieces: Vec<PieceKind>,
    /// The places off the board, dice trays among them, in the order of their sites.
    pub hands: Vec<Hand>,
    /// The board's sites of other types than the default, if the game uses them.
    pub annexes: Vec<Annex>,
    /// The cards or dominoes that are yet to be dealt, which are one of the hands.
    pub stock: Option<Stock>,
    /// The dice.
    pub dice: Vec<Die>,
    /// The regions that the description names.
    pub regions: Vec<NamedRegion>,
    /// The maps that the description names.
    pub maps: Vec<Map>,
    /// What it has if it is a deduction puzzle.
    pub puzzle: Option<Puzzle>,
    /// Its roles, moves and facts, if its rules are GDL.
    pub vocabulary: Option<Vocabulary>,
    /// The number of sites, with the hands and the annexes.
    pub sites: usize,
    /// Whether Ludii has a count of 1, and not of 0, for a site that a large tile covers.
    pub(crate) counts_covers: bool,
}

/// A kind of piece.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PieceKind {
    /// Its name, which its owner's number ends unless it is shared or a lone player's, such as `Pawn1`.
    pub name: String,
    /// Its name without that number.
    pub base_name: String,
    /// Its owner.
    pub owner: usize,
    /// Whether it stands for a die.
    pub is_die: bool,
    /// The way that it faces, if the description says.
    pub facing: Option<Direction>,
    /// Where pieces turn, the way that it faces at each rotation, which a position has as its value.
    pub headings: Vec<Direction>,
    /// The two states that flipping it exchanges.
    pub flips: Option<[i32; 2]>,
    /// What a card or a domino shows.
    pub face: Option<Face>,
    /// If it is a tile with paths, the colour of the one at each side, clockwise from the top, or 0.
    pub side_colours: Option<[u8; 4]>,
    /// Its moves.
    pub(crate) moves: Option<Call>,
    /// The walks that give a large tile its shapes.
    pub(crate) walks: Vec<Term>,
}

impl PieceKind {
    /// Whether it is a tile that covers several sites.
    ///
    /// It stands on the first, with its orientation as its state. Each other site has a count of 1,
    /// no piece, and the tile's number as its state.
    pub fn is_large(&self) -> bool {
        !self.walks.is_empty()
    }
}

/// Sites off the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hand {
    /// Its name, such as `Hand1`.
    pub name: String,
    /// Its owner.
    pub owner: usize,
    /// The number of its first site.
    pub first_site: usize,
    /// The number of its sites.
    pub size: usize,
    /// Whether its sites stand for dice, and so hold no pieces.
    pub holds_dice: bool,
}

/// A die.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Die {
    /// The values on its faces.
    pub faces: Vec<i32>,
    /// The site that stands for it.
    pub site: usize,
    /// Its owner.
    pub owner: usize,
}

/// A region of the equipment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedRegion {
    /// Its name, or one made from its owner's.
    pub name: String,
    /// Its owner.
    pub owner: usize,
    /// The sites of each of its parts that does not change during a game.
    pub parts: Vec<Vec<usize>>,
    pub(crate) call: Call,
}

/// A map from numbers to numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Its name.
    pub name: String,
    /// Its keys and values.
    pub pairs: Vec<(i32, i32)>,
    pub(crate) call: Call,
}

impl Equipment {
    /// The board's sites of the type that pieces stand on.
    pub fn geometry(&self) -> &Sites {
        self.board.sites(self.board.default_type())
    }

    /// The number of those.
    pub fn board_sites(&self) -> usize {
        self.geometry().len()
    }

    /// How the line protocol writes `site`.
    pub fn site_name(&self, site: usize) -> String {
        match self.locate(site).filter(|(site_type, _)| *site_type != self.board.default_type()) {
            Some((SiteType::Cell, cell)) => format!("C{cell}"),
            Some((SiteType::Edge, edge)) => format!("E{edge}"),
            Some((SiteType::Vertex, vertex)) => format!("V{vertex}"),
            None => site.to_string(),
        }
    }

    /// Whether any kind of piece [is large](PieceKind::is_large).
    pub fn has_large_tiles(&self) -> bool {
        self.pieces.iter().any(PieceKind::is_large)
    }

    /// The owner of what is shared.
    pub fn shared(&self) -> usize {
        self.players + 1
    }

    /// What the IR needs to know of it.
    pub(crate) fn dimensions(&self, planes: Planes) -> Dimensions {
        Dimensions {
            players: self.players,
            sites: self.sites,
            board_sites: self.board_sites(),
            owners: self.pieces.iter().map(|piece| piece.owner).collect(),
            dice: self.dice.iter().map(|die| die.faces.clone()).collect(),
            planes,
        }
    }

    /// The numbers of the pieces that pass `test`.
    pub(crate) fn pieces_where(&self, test: impl Fn(&PieceKind) -> bool) -> Vec<usize> {
        (1..self.pieces.len()).filter(|&piece| test(&self.pieces[piece])).collect()
    }
}
