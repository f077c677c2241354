//! The wishes in a description's `(graphics ...)`.

use pocketlud_compiler::PieceKind;
use pocketlud_language::{Description, Node};

use super::colours::{self, Rgb};

pub struct Style<'a> {
    wishes: Vec<&'a Node>,
}

impl<'a> Style<'a> {
    pub fn read(description: &'a Description) -> Self {
        let graphics = description.metadata().and_then(|metadata| metadata.find("graphics"));
        let groups = graphics.into_iter().flat_map(Node::children).flat_map(Node::items);
        Self { wishes: groups.flat_map(Node::items).collect() }
    }

    /// Each `(head Word ...)`, the last first, since it overrules the others.
    pub fn all(&self, head: &'a str, word: &'a str) -> impl DoubleEndedIterator<Item = &'a Node> {
        let is_wanted = move |wish: &&Node| {
            wish.head() == Some(head) && wish.children().first().and_then(Node::word) == Some(word)
        };
        self.wishes.iter().rev().copied().filter(is_wanted)
    }

    /// Whether `(board Style ...)` names one of `styles`.
    pub fn is_one_of(&self, styles: &[&str]) -> bool {
        self.all("board", "Style")
            .next()
            .is_some_and(|wish| styles.iter().any(|style| has_word(wish, style)))
    }

    pub fn is_chequered(&self) -> bool {
        self.is_one_of(&["Chess"])
            || self.all("board", "Checkered").any(|wish| !has_word(wish, "False"))
    }

    /// The colour of `(board Colour PART ...)`.
    pub fn board_colour(&self, part: &str) -> Option<Rgb> {
        self.all("board", "Colour").find(|wish| has_word(wish, part)).and_then(colour_of)
    }

    /// Whether the `State` or the `Value` of a piece is to be seen, as a numeral or as artwork.
    pub fn shows(&self, attribute: &str) -> bool {
        let mut artwork =
            ["Foreground", "Background"].into_iter().flat_map(|word| self.all("piece", word));
        self.all("show", "Piece").any(|wish| has_word(wish, attribute))
            || artwork.any(|wish| wish.labelled(&attribute.to_lowercase()).is_some())
    }
}

pub fn has_word(wish: &Node, word: &str) -> bool {
    wish.children().iter().filter_map(Node::word).any(|own| own.eq_ignore_ascii_case(word))
}

/// The strings of a wish, in order.
pub fn strings(wish: &Node) -> impl Iterator<Item = &str> {
    wish.children().iter().filter_map(Node::string)
}

/// The colour that a wish fills something with.
pub fn colour_of(wish: &Node) -> Option<Rgb> {
    let mut fills =
        wish.children().iter().filter(|part| matches!(part.label(), None | Some("fillColour")));
    fills.find_map(colours::read)
}

/// The seat that a wish names, as in `P2`.
pub fn seat_of(wish: &Node) -> Option<usize> {
    wish.children().iter().find_map(|part| part.word()?.strip_prefix('P')?.parse().ok())
}

/// Whether a `(piece ...)` wish applies to `kind`.
pub fn is_about(wish: &Node, kind: &PieceKind) -> bool {
    let name = wish.labelled("piece").and_then(|name| name.string());
    let name = name.or_else(|| strings(wish).next().filter(|_| !has_word(wish, "Rename")));
    seat_of(wish).is_none_or(|seat| seat == kind.owner)
        && name.is_none_or(|name| name == kind.name || name == kind.base_name)
}
