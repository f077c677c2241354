//! The equipment and the concepts of a GDL game.
//!
//! Its players and its board are written as ludemes, so that all that draws a game or learns one
//! finds them where it always does.

use std::path::Path;

use pocketlud_engine::{Concept, Concepts};
use pocketlud_gdl::{Grid, Lowered};
use pocketlud_language::Source;

use crate::equipment::{Equipment, PieceKind};

/// A `(game ...)` with the players and the board, whose rules are never played, and its metadata.
pub(crate) fn setting(source: &Source, sheet: &Lowered) -> String {
    let plain = |text: &str| {
        text.replace(|letter: char| letter.is_control() || "\"\\".contains(letter), "'")
    };
    let name = plain(&Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy());
    let (rows, columns) =
        sheet.grid.as_ref().map_or((1, 1), |grid| (grid.rows.len(), grid.columns.len()));
    let players = sheet.vocabulary.roles.len();
    let side = |(role, seat): (&String, usize)| {
        let (first, rest) = role.split_at(role.chars().next().map_or(0, char::len_utf8));
        let name = plain(&(first.to_uppercase() + rest));
        let colour =
            Some(&name).filter(|name| name.chars().all(|letter| letter.is_ascii_alphabetic()));
        let colour = colour.map(|colour| format!("(player Colour P{seat} (colour {colour}))"));
        format!("(player Name P{seat} \"{name}\") {}", colour.unwrap_or_default())
    };
    let sides = String::from_iter(sheet.vocabulary.roles.iter().zip(1..).map(side));
    let has_travel = |grid: &Grid| grid.moves.iter().flatten().any(|[from, to]| from != to);
    let style =
        if sheet.grid.as_ref().is_some_and(has_travel) { "(board Style Chess)" } else { "" };
    format!(
        r#"(game "{name}" (players {players}) (equipment {{(board (rectangle {rows} {columns}))}})
            (rules (play (move Pass)) (end (if True (result Mover Draw)))))
        (metadata
            (info {{(goal "Each role ends with a goal from 0 to 100. Reach the highest that you can.")}})
            (graphics {{{sides} {style}}}))"#
    )
}

/// Gives the equipment of the [`setting`] its pieces and its names.
pub(crate) fn furnish(equipment: &mut Equipment, sheet: &Lowered) {
    let pieces = sheet.grid.iter().flat_map(|grid| &grid.pieces).map(|piece| {
        let owner = piece.owner.map_or(0, |role| role + 1);
        PieceKind {
            name: format!("{}{owner}", piece.name),
            base_name: piece.name.clone(),
            owner,
            ..PieceKind::default()
        }
    });
    equipment.pieces.splice(1.., pieces);
    equipment.vocabulary = Some(sheet.vocabulary.clone());
}

pub(crate) fn concepts(sheet: &Lowered) -> Concepts {
    let (mut concepts, players) = (Concepts::default(), sheet.vocabulary.roles.len());
    for (concept, holds) in [
        (Concept::Logic, true),
        (Concept::TwoPlayers, players == 2),
        (Concept::ManyPlayers, players > 2),
        (Concept::Simultaneous, sheet.is_simultaneous),
        (Concept::SquareTiling, sheet.grid.is_some()),
    ] {
        if holds {
            concepts.insert(concept);
        }
    }
    concepts
}
