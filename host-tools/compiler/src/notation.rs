//! The names by which other programs know moves, sites and pieces.

use pocketlud_engine::{Game, Move, MoveKind, Piece, Placed, Position};

use crate::Equipment;

impl Equipment {
    /// A move as `FROM-TO`, `pass`, `swap` or `other`. Different moves may share a key.
    pub fn move_key(&self, game: &Game, action: Move) -> String {
        match (game.kind(action), action.from().or(action.to()), action.to().or(action.from())) {
            (MoveKind::Pass, ..) => "pass".to_owned(),
            (MoveKind::Swap, ..) => "swap".to_owned(),
            (_, Some(from), Some(to)) => format!("{}-{}", self.site_name(from), self.site_name(to)),
            _ => "other".to_owned(),
        }
    }

    /// The site whose [`site_name`](Self::site_name) is `name`.
    pub fn find_site(&self, name: &str) -> Option<usize> {
        (0..self.sites).find(|&site| self.site_name(site) == name)
    }

    /// The piece with this full name, such as `Pawn1`.
    pub fn find_piece(&self, name: &str) -> Option<Piece> {
        let numbered = self.pieces.iter().enumerate();
        numbered.filter(|(_, kind)| kind.name == name).find_map(|(number, _)| Piece::new(number))
    }

    /// All that is on the board and in the hands, by site and then from the bottom up, but no dice.
    pub fn cells(&self, position: Position) -> impl Iterator<Item = (usize, Placed)> {
        let is_die = |piece: Piece| self.pieces[piece.number()].is_die;
        (0..self.sites)
            .flat_map(move |site| position.contents(site).map(move |placed| (site, placed)))
            .filter(move |(_, placed)| !placed.piece.is_some_and(is_die))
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
