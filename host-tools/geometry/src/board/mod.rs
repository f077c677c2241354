//! A finished board.

mod boardless;
mod mancala;
mod surakarta;
mod track;

use std::ops::RangeInclusive;
use std::sync::Arc;

use pocketlud_language::{Call, Error, Ludeme, Result, ludemes};

use crate::arguments::flag;
use crate::builder::{Builder, Draw};
use crate::calls::{ludeme, meaning, placed};
use crate::graph::Graph;
use crate::limits::{MAX_SITES, MAX_TRACK_STEPS, at_most};
use crate::number::dim;
use crate::{SiteType, Sites, operators, shapes};

pub use track::{Track, TrackStep};

ludemes! {
    pub(crate) static LUDEMES: fn(&Call) -> Result<Board>;

    /// A board with this graph, played on its cells unless `use` says otherwise.
    /// `(board (square 9) use:Vertex)`
    board "(board graph [tracks=track|{track}] [values=puzzleValues|{puzzleValues}] [use:siteType] [largeStack:True|False])"
        => plain;
    /// Rows of pits, by default with a store at each end.
    /// `(mancalaBoard 2 6 (track "Track" "1,E,N,W" loop:True))`
    board "(mancalaBoard rows=dim columns=dim [store:None|Outer|Inner] [numStores:dim] [largeStack:True|False] [tracks=track|{track}])"
        [MancalaBoard] => mancala::build;
    /// A grid of points whose lines loop round its corners as tracks.
    /// `(surakartaBoard (square 6))`
    board "(surakartaBoard graph [loops:dim] [from:dim] [largeStack:True|False])"
        [Track] => surakarta::build;
    /// A bare table to lay tiles on, with 41 squares or triangles, or 21 hexagons, along a side unless a size is given.
    /// `(boardless Hexagonal)`
    board "(boardless tiling=Square|Triangular|Hexagonal [size=dim] [largeStack:True|False])"
        => boardless::build;
}

ludemes! {
    pub(crate) static PARTS: ();

    /// A named path, as a list of sites or as text such as "0,E,N1,W2,End".
    /// `(track "Track" "1,E,N,W" loop:True)`
    track "(track name=string path={integer}|string [loop:True|False] [owner=integer|owner] [directed:True|False])"
        [Track] => ();
    /// The numbers that a deduction puzzle may write on one type of site.
    /// `(values Cell (range 1 9))`
    puzzleValues "(values siteType puzzleRange)" => ();
    /// The lowest and the highest of a puzzle's numbers.
    /// `(values Cell (range 1 9))`
    puzzleRange "(range min=dim [max=dim])" => ();
}

/// The sites of a game, how they touch, and its tracks.
#[derive(Debug)]
pub struct Board {
    graph: Arc<Graph>,
    sites: [Sites; 3],
    default_type: SiteType,
    tracks: Vec<Track>,
    is_mancala: bool,
    is_boardless: bool,
    large_stack: bool,
    values: Option<RangeInclusive<i32>>,
}

/// Every shape and every operator.
pub(crate) fn graph_ludemes() -> impl Iterator<Item = &'static Ludeme<Draw>> {
    shapes::FAMILIES.iter().chain(operators::FAMILIES).copied().flatten()
}

fn plain(call: &Call) -> Result<Board> {
    let played_on = call.word("use").and_then(SiteType::from_word).unwrap_or(SiteType::Cell);
    Board::new(call, Builder::new(played_on, graph_ludemes()).operand(call)?, played_on)
}

fn puzzle_values(board: &Call, played_on: SiteType) -> Result<Option<RangeInclusive<i32>>> {
    let mut lists = board.items("values").iter().filter_map(|values| values.call());
    let own = lists.find(|it| it.word("siteType").and_then(SiteType::from_word) == Some(played_on));
    let Some(range) = own.and_then(|values| values.call("puzzleRange")) else { return Ok(None) };
    let least = dim(range.required("min")?)?;
    Ok(Some(least..=range.arg("max").map_or(Ok(least), dim)?))
}

impl Board {
    /// Builds the board that a ludeme of type `board` describes.
    pub fn build(call: &Call) -> Result<Self> {
        meaning(LUDEMES, call)?(call).map_err(|error| placed(error, call))
    }

    fn new(call: &Call, mut graph: Graph, default_type: SiteType) -> Result<Self> {
        graph.compact();
        at_most(MAX_SITES, graph.count(default_type), "sites")?;
        if graph.count(default_type) == 0 {
            return Err(Error::unsupported(
                call.span,
                format!("this board has no {default_type:?} sites"),
            )
            .with_help("`use:` says which sites are played on; `makeFaces` finds cells"));
        }
        let graph = Arc::new(graph);
        let mut board = Self {
            sites: SiteType::ALL.map(|kind| Sites::new(Arc::clone(&graph), kind)),
            graph,
            default_type,
            tracks: Vec::new(),
            is_mancala: false,
            is_boardless: false,
            large_stack: flag(call, "largeStack", false),
            values: puzzle_values(call, default_type)?,
        };
        let mut steps = 0;
        for term in call.items("tracks") {
            let track = Track::build(ludeme(term)?, board.sites(default_type))?;
            steps += track.steps.len();
            at_most(MAX_TRACK_STEPS, steps, "steps on its tracks")?;
            board.tracks.push(track);
        }
        Ok(board)
    }

    /// This board as a game that uses `(layer ...)` sees it: only the sites of the
    /// lowest layer make rows and columns. Labels do not change.
    #[must_use]
    pub fn with_ground_rows(self) -> Self {
        Self { sites: self.sites.map(Sites::with_ground_rows), ..self }
    }

    /// The type of site that rules mean when they name none.
    pub fn default_type(&self) -> SiteType {
        self.default_type
    }

    /// The sites of one type.
    pub fn sites(&self, kind: SiteType) -> &Sites {
        &self.sites[kind as usize]
    }

    /// The tracks, in the order in which they were written.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// What a deduction puzzle may write on the sites that are played on.
    pub fn values(&self) -> Option<RangeInclusive<i32>> {
        self.values.clone()
    }

    /// Whether this is a `mancalaBoard`.
    pub fn is_mancala(&self) -> bool {
        self.is_mancala
    }

    /// Whether this is the table of a `boardless` game.
    pub fn is_boardless(&self) -> bool {
        self.is_boardless
    }

    /// Whether the description expects very high stacks.
    pub fn large_stack(&self) -> bool {
        self.large_stack
    }

    /// The vertices of a cell, in order round it.
    pub fn cell_corners(&self, cell: usize) -> Vec<usize> {
        self.incident(SiteType::Cell, cell, SiteType::Vertex)
    }

    /// The two vertices of an edge. Panics if there is no such edge.
    pub fn edge_ends(&self, edge: usize) -> [usize; 2] {
        self.graph.edges[edge].ends
    }

    /// The sites of type `kind` that touch `site` of type `of`. Cells touch
    /// each other along a side, edges at an end, and vertices by an edge.
    pub fn incident(&self, of: SiteType, site: usize, kind: SiteType) -> Vec<usize> {
        use SiteType::{Cell, Edge, Vertex};
        let graph = &*self.graph;
        if site >= graph.count(of) {
            return Vec::new();
        }
        let rising = |mut sites: Vec<usize>| {
            sites.sort_unstable();
            sites
        };
        let beyond = |via: SiteType| {
            let shared = self.incident(of, site, via).into_iter();
            shared.flat_map(|at| self.incident(via, at, kind)).filter(|&to| to != site).collect()
        };
        match (of, kind) {
            (Cell, Vertex) => graph.cells[site].corners.clone(),
            (Cell, Edge) => graph.cells[site].sides.clone(),
            (Edge, Vertex) => graph.edges[site].ends.to_vec(),
            (Edge, Cell) => rising(graph.cells_along(site)),
            (Vertex, Edge) => rising(graph.vertices[site].edges.clone()),
            (Vertex, Cell) => rising(graph.vertices[site].cells.clone()),
            (Cell, Cell) | (Vertex, Vertex) => beyond(Edge),
            (Edge, Edge) => beyond(Vertex),
        }
    }
}

#[cfg(test)]
mod tests;
