//! Cards, dominoes, and the backs of pieces that lie face down.

use pocketlud_compiler::Face;
use pocketlud_formats::scene::{Figure, Look, Paint};

use super::Subject;
use super::colours::{BLUE, GREY, Rgb, hex};

const IVORY: Rgb = hex(0xF8_F4_E8);
/// By a card's index. The handheld writes a `0` as 10.
const INDICES: &[u8; 14] = b"*A234567890JQK";

/// The looks of a piece with `face`. A domino stands upright, or in the states from 1 to 4 has its
/// lower half to the left, the top, the right or the bottom.
pub fn looks(piece: u8, face: Face) -> Vec<Look> {
    let look = |state, figure, letters| Look {
        piece,
        state,
        figure,
        letters,
        paint: Paint::new(IVORY),
        ..Look::SEED
    };
    match face {
        Face::Card(card) => {
            vec![look(Look::ANY_STATE, Figure::Card, [INDICES[usize::from(card.index)], card.suit])]
        }
        Face::Domino([low, high]) => vec![
            look(1, Figure::LyingDomino, [low, high]),
            look(3, Figure::LyingDomino, [high, low]),
            look(4, Figure::Domino, [high, low]),
            look(Look::ANY_STATE, Figure::Domino, [low, high]),
        ],
    }
}

/// For each owner, what stands for its pieces while they are hidden. `token` is a seat's plain piece.
pub fn backs(subject: &Subject<'_>, token: impl Fn(usize) -> Look) -> Vec<Look> {
    let (equipment, has_secrets) = (subject.equipment, subject.game.has_secrets());
    let back = |owner: usize| {
        let plain = match equipment.stock {
            _ if (1..=equipment.players).contains(&owner) => {
                Look { letters: *b"?\0", ..token(owner) }
            }
            Some(_) => Look { figure: Figure::Card, paint: Paint::new(BLUE), ..Look::SEED },
            None => Look {
                figure: Figure::Token,
                letters: *b"?\0",
                paint: Paint::new(GREY),
                ..Look::SEED
            },
        };
        Look { piece: !(owner as u8), ..plain }
    };
    (0..=equipment.shared()).filter(|_| has_secrets).map(back).collect()
}
