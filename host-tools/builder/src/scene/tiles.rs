//! Pieces that cover several sites, that have paths, or that turn.

use std::f64::consts::TAU;

use pocketlud_compiler::{Equipment, PieceKind};
use pocketlud_formats::scene::{Figure, Look, Paint, ROTATIONS};
use pocketlud_geometry::Direction;

use super::colours::GREY;
use super::looks::Cast;

/// How far a pointer lies from the middle of its piece, in 64ths of the radius.
const REACH: f64 = 56.0;

/// `cast`, in which each site that a large tile covers looks like that tile.
pub fn with_covers(equipment: &Equipment, mut cast: Cast) -> Cast {
    let kind = |look: &Look| equipment.pieces.get(usize::from(look.piece));
    let large = cast.looks.iter().filter(|look| kind(look).is_some_and(PieceKind::is_large));
    let covers: Vec<_> = large.map(|&look| Look { piece: 0, state: look.piece, ..look }).collect();
    // The state of a tile is its orientation, which its shape shows.
    cast.shows_states &= covers.is_empty();
    cast.looks.extend(covers);
    cast
}

/// `cast`, in which each tile with paths shows those that have a seat's colour.
pub fn with_paths(equipment: &Equipment, mut cast: Cast) -> Cast {
    for look in &mut cast.looks {
        let kind = equipment.pieces.get(usize::from(look.piece));
        if let Some(colours) = kind.and_then(|kind| kind.side_colours) {
            let [top, right, bottom, left] = colours.map(|seat| if seat < 16 { seat } else { 0 });
            let letters = [top | right << 4, bottom | left << 4];
            *look = Look { figure: Figure::Paths, letters, paint: Paint::new(GREY), ..*look };
        }
    }
    cast
}

/// The bytes of a scene's pointers.
pub fn pointers(equipment: &Equipment) -> impl Iterator<Item = u8> {
    let headings = equipment.pieces.iter().flat_map(|kind| kind.headings.iter().take(ROTATIONS));
    headings.flat_map(|heading| {
        let point = Direction::COMPASS.iter().position(|point| point == heading).unwrap_or(0);
        let (east, north) = (TAU * point as f64 / Direction::COMPASS.len() as f64).sin_cos();
        [east, -north].map(|share| (share * REACH).round() as i8 as u8)
    })
}
