//! Boards from text, for tests.

use std::sync::LazyLock;

use pocketlud_language::{Description, Grammar, Library, Result, Source, Term, Variant};

use crate::{ALIASES, Board, SiteType, Sites, declarations};

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::new(declarations(), ALIASES));

pub fn bind(text: &str, kind: &'static str) -> Term {
    let source = Source::new("test.lud", format!("(game \"Test\" {text})"));
    let description =
        Description::expand(&source, &Library::default(), &Variant::default()).unwrap();
    GRAMMAR.bind(&description.game().children()[1], kind).expect(text)
}

pub fn try_board(text: &str) -> Result<Board> {
    Board::build(bind(text, "board").call().unwrap())
}

pub fn board(text: &str) -> Board {
    try_board(text).expect(text)
}

pub fn on_cells(graph: &str) -> Board {
    board(&format!("(board {graph})"))
}

pub fn on_vertices(graph: &str) -> Board {
    board(&format!("(board {graph} use:Vertex)"))
}

/// The sites that are played on.
pub fn played(board: &Board) -> &Sites {
    board.sites(board.default_type())
}

/// The numbers of vertices, edges and cells.
pub fn census(board: &Board) -> [usize; 3] {
    [SiteType::Vertex, SiteType::Edge, SiteType::Cell].map(|kind| board.sites(kind).len())
}

/// The labels of the played sites, in order of number.
pub fn labels(board: &Board) -> String {
    let sites = played(board);
    (0..sites.len()).map(|site| sites.label(site)).collect::<Vec<_>>().join(" ")
}

/// Asserts that the played sites are at these places, to two decimals.
pub fn assert_places(board: &Board, places: &[[f64; 2]]) {
    assert_eq!(played(board).len(), places.len());
    for (site, [x, y]) in places.iter().enumerate() {
        let at = played(board).position(site);
        assert!((at[0] - x).abs().max((at[1] - y).abs()) < 0.01, "site {site} is at {at:?}");
    }
}

#[test]
fn every_type_that_a_signature_takes_is_declared() {
    assert_eq!(GRAMMAR.undefined_types(), [""; 0]);
}
