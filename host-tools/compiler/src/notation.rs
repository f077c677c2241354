//! The names by which other programs know moves, sites and pieces.

use pocketlud_engine::{Game, Move, MoveKind, Piece, Placed, Position};

use crate::equipment::{Equipment, Hand};

impl Equipment {
    /// A move as `FROM-TO`, `pass`, `swap` or `other`. Different moves may share a key.
    ///
    /// In GDL it is the move's own term, such as `(mark 1 2)`.
    pub fn move_key(&self, game: &Game, action: Move) -> String {
        if let Some(term) = self.vocabulary.as_ref().and_then(|it| it.moves.get(action.number())) {
            return term.clone();
        }
        match (game.kind(action), action.from().or(action.to()), action.to().or(action.from())) {
            (MoveKind::Pass, ..) => "pass".to_owned(),
            (MoveKind::Swap, ..) => "swap".to_owned(),
            (_, Some(from), Some(to)) => format!("{}-{}", self.site_name(from), self.site_name(to)),
            _ => "other".to_owned(),
        }
    }

    /// Whether `site` is on the board or in a hand, and not a die's or in the gap before the hands.
    fn holds_pieces(&self, site: usize) -> bool {
        let has_site = |hand: &Hand| (hand.first_site..hand.first_site + hand.size).contains(&site);
        self.locate(site).is_some()
            || self.hands.iter().any(|hand| !hand.holds_dice && has_site(hand))
    }

    /// The site of the board or a hand whose [`site_name`](Self::site_name) is `name`.
    pub fn find_site(&self, name: &str) -> Option<usize> {
        (0..self.sites).find(|&site| self.holds_pieces(site) && self.site_name(site) == name)
    }

    /// The piece with this full name, such as `Pawn1`.
    pub fn find_piece(&self, name: &str) -> Option<Piece> {
        let numbered = self.pieces.iter().enumerate();
        numbered.filter(|(_, kind)| kind.name == name).find_map(|(number, _)| Piece::new(number))
    }

    /// All that is on the board and in the hands, by site and then from the bottom up.
    pub fn cells(&self, position: Position) -> impl Iterator<Item = (usize, Placed)> {
        let has_covers = self.has_large_tiles();
        let as_named = move |placed: Placed| match placed.piece {
            None if has_covers => self.counts_covers.then_some(Placed { state: 0, ..placed }),
            _ => Some(placed),
        };
        (0..self.sites).filter(|&site| self.holds_pieces(site)).flat_map(move |site| {
            position.contents(site).filter_map(as_named).map(move |placed| (site, placed))
        })
    }
}

/// The faces for [`Engine::roll`](pocketlud_engine::Engine::roll) that show one value on each die.
pub fn faces_showing(game: &Game, values: &[i16]) -> Option<Vec<u8>> {
    if values.len() != game.dice().count() {
        return None;
    }
    let face = |(die, value): (&[i16], &i16)| die.iter().position(|face| face == value);
    game.dice().zip(values).map(|pair| face(pair)?.try_into().ok()).collect()
}
