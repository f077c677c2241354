//! The three kinds of site.

/// Where on a board's graph a piece can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SiteType {
    /// Inside a face, as in chess.
    Cell,
    /// On a line, as in dots and boxes.
    Edge,
    /// Where lines meet, as in go.
    Vertex,
}

impl SiteType {
    pub(crate) const ALL: [Self; 3] = [Self::Cell, Self::Edge, Self::Vertex];

    /// The type that a keyword names.
    pub fn from_word(word: &str) -> Option<Self> {
        match word {
            "Cell" => Some(Self::Cell),
            "Edge" => Some(Self::Edge),
            "Vertex" => Some(Self::Vertex),
            _ => None,
        }
    }
}
