//! The board as each seat sees it, so that what one learns of a place holds for the others too.

use std::collections::BTreeSet;

use pocketlud_compiler::Compiled;
use pocketlud_engine::{Position, Seat};

/// From the middle of the board, in twentieths of a unit.
pub(super) type Point = [i32; 2];

/// The symmetries of a square, the likeliest between two sides first.
const TURNS: [fn(Point) -> Point; 8] = [
    |[x, y]| [x, y],
    |[x, y]| [-x, -y],
    |[x, y]| [x, -y],
    |[x, y]| [-x, y],
    |[x, y]| [y, x],
    |[x, y]| [-y, -x],
    |[x, y]| [y, -x],
    |[x, y]| [-y, x],
];

pub(super) struct View {
    /// Seats that start alike are in one camp.
    pub camp: usize,
    /// Each site of the board, with the seat's own pieces at the bottom.
    pub points: Vec<Point>,
}

/// The view of each seat, from the `start` of the game.
pub(super) fn views(compiled: &Compiled, start: &Position<'_>) -> Vec<View> {
    let (game, pieces) = (compiled.game(), &compiled.equipment().pieces);
    let army = |seat: Seat, points: &[Point]| {
        let placed =
            |site| Some((*points.get(site)?, &pieces[start.piece(site)?.number()].base_name));
        BTreeSet::from_iter(start.owned(seat).filter_map(placed))
    };
    let mut points = points(compiled);
    let [x, y] =
        [0, 1].map(|axis| army(Seat::FIRST, &points).iter().map(|it| it.0[axis]).sum::<i32>());
    if x.abs() > y.abs() {
        points.iter_mut().for_each(|point| point.reverse());
    }
    let has_owners = game.pieces().any(|piece| game.owner(piece).is_some());
    let view = |seat: Seat| {
        // Those who share their seeds sit face to face.
        let turns = TURNS.iter().skip(usize::from(!has_owners && seat.index() % 2 == 1));
        let mut turned = turns.map(|turn| Vec::from_iter(points.iter().copied().map(turn)));
        match turned.find(|turned| army(seat, turned) == army(Seat::FIRST, &points)) {
            Some(points) => View { camp: 0, points },
            None => View { camp: seat.index(), points: points.clone() },
        }
    };
    game.seats().map(view).collect()
}

fn points(compiled: &Compiled) -> Vec<Point> {
    let sites = compiled.equipment().geometry();
    let positions = Vec::from_iter((0..sites.len()).map(|site| sites.position(site)));
    let middle = [0, 1].map(|axis| {
        let along = || positions.iter().map(|position| position[axis]);
        along().fold(f64::MAX, f64::min).midpoint(along().fold(f64::MIN, f64::max))
    });
    let point =
        |at: &[f64; 3]| [0, 1].map(|axis| (20.0 * (at[axis] - middle[axis])).round() as i32);
    positions.iter().map(point).collect()
}
