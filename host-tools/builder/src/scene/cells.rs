//! Boards whose pieces stand in cells.

use pocketlud_engine::Concept;
use pocketlud_formats::scene::Form;
use pocketlud_geometry::SiteType;

use super::Subject;
use super::colours::{DARK_WOOD, Rgb, WOOD, as_ground, distance, mix};
use super::layout::{Area, Frame, Layout, Pad, Stroke, Xy, median, positions, xy};
use super::looks::Cast;

/// Half of the gap between two cells that are not rectangles, in pixels.
const INSET: f64 = 0.5;
const GOAL_WIDTH: f64 = 3.0;

pub fn cells(subject: &Subject<'_>, cast: &Cast, room: Area) -> Layout {
    let upright = turned(subject, cast, room, 0.0);
    // Where pieces have no way to face, a board that lies aslant may be laid on its side.
    let concepts = subject.game.concepts();
    let may_turn = subject.equipment.annexes.is_empty()
        && concepts.contains(Concept::Connection)
        && concepts.contains(Concept::HexTiling);
    let aslant = may_turn.then(|| turned(subject, cast, room, 30.0));
    aslant.filter(|aslant| aslant.radius() > 1.05 * upright.radius()).unwrap_or(upright)
}

fn turned(subject: &Subject<'_>, cast: &Cast, room: Area, degrees: f64) -> Layout {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let positions = |sites| -> Vec<_> {
        let turn =
            |point: Xy| xy(point.x * cosine - point.y * sine, point.x * sine + point.y * cosine);
        positions(sites).into_iter().map(turn).collect()
    };
    let board = &subject.equipment.board;
    let (cells, vertices) = (board.sites(SiteType::Cell), positions(board.sites(SiteType::Vertex)));
    let outline =
        |cell| board.cell_corners(cell).into_iter().map(|corner| vertices[corner]).collect();
    let outlines: Vec<Vec<Xy>> = (0..cells.len()).map(outline).collect();
    let bounds = Area::around(outlines.iter().flatten().copied());
    let unit =
        median(outlines.iter().map(|corners| 2.0 * Area::around(corners.clone()).half.x).collect());
    let has_goals = subject.game.concepts().contains(Concept::Connection);
    let has_rim = has_goals || !subject.equipment.annexes.is_empty();
    let room = room.grown(if has_rim { -GOAL_WIDTH } else { 0.0 });
    let frame = Frame::fit(bounds, room, unit.max(1e-3), bounds.corners()[0], true);

    let grounds = grounds(subject, cast);
    let pad = |(cell, (corners, centre)): (usize, (&Vec<Xy>, Xy))| {
        let corners: Vec<_> = corners.iter().map(|&corner| frame.place(corner)).collect();
        let colour = grounds[cells.phase(cell) % grounds.len()];
        let bounds = Area::around(corners.iter().copied());
        if is_rectangle(&corners, bounds) {
            Pad::new(
                if grounds.len() > 1 { Form::Square } else { Form::RuledSquare },
                bounds,
                colour,
            )
        } else {
            polygon(&corners, frame.place(centre), colour)
        }
    };
    let pads = outlines.iter().zip(positions(cells)).enumerate().map(pad).collect();
    let strokes = if has_goals {
        goals(subject, cast, &positions(cells), &vertices, frame)
    } else {
        Vec::new()
    };
    Layout { pads, strokes, frame: (degrees == 0.0).then_some(frame), ..Layout::default() }
}

/// The colour of each phase of a chequering, or just one.
fn grounds(subject: &Subject<'_>, cast: &Cast) -> Vec<Rgb> {
    let wish = |phase: usize| subject.style.board_colour(&format!("Phase{phase}"));
    let ground =
        |phase, default| wish(phase).map_or(default, |colour| as_ground(colour, &cast.colours));
    let (dark, light) = (ground(0, DARK_WOOD), ground(1, WOOD));
    let is_chequered = subject.style.is_chequered() || wish(0).is_some() && wish(1).is_some();
    if is_chequered && distance(dark, light) >= 40 {
        vec![dark, light, ground(2, mix(dark, light, 0.5)), ground(3, mix(dark, light, 0.25))]
    } else {
        vec![ground(0, WOOD)]
    }
}

fn is_rectangle(corners: &[Xy], bounds: Area) -> bool {
    let is_corner = |&corner: &Xy| {
        let offset = corner - bounds.centre;
        (xy(offset.x.abs(), offset.y.abs()) - bounds.half).length() < 0.1
    };
    corners.len() == 4 && corners.iter().all(is_corner)
}

fn polygon(corners: &[Xy], centre: Xy, colour: Rgb) -> Pad {
    let offsets: Vec<_> = corners.iter().map(|&corner| corner - centre).collect();
    let to_side = |(&from, &to): (&Xy, &Xy)| {
        let side = to - from;
        let along = -(from.x * side.x + from.y * side.y) / side.length().powi(2).max(1e-9);
        (from + side * along.clamp(0.0, 1.0)).length()
    };
    let room =
        offsets.iter().zip(offsets.iter().cycle().skip(1)).map(to_side).fold(f64::MAX, f64::min);
    let reach =
        |axis: fn(&Xy) -> f64| offsets.iter().map(|offset| axis(offset).abs()).fold(0.0, f64::max);
    let half = xy(reach(|offset| offset.x), reach(|offset| offset.y));
    let corners = offsets.iter().map(|&offset| offset * (1.0 - INSET / room.max(2.0))).collect();
    // Pieces may spill a little from a thin cell, rather than vanish.
    let radius = (room * 0.9).max(half.x.min(half.y) * 0.5);
    Pad { radius, corners, ..Pad::new(Form::Polygon, Area { centre, half }, colour) }
}

/// The rim of the board, in the colour of whoever must join that part to another.
fn goals(
    subject: &Subject<'_>,
    cast: &Cast,
    centres: &[Xy],
    vertices: &[Xy],
    frame: Frame,
) -> Vec<Stroke> {
    let board = &subject.equipment.board;
    let parts = |seat: usize| {
        let regions = subject.equipment.regions.iter().filter(move |region| region.owner == seat);
        regions.flat_map(move |region| region.parts.iter().map(move |part| (seat, part)))
    };
    let parts: Vec<_> = (1..=subject.equipment.players).flat_map(parts).collect();
    let stroke = |edge: usize| {
        let [cell] = board.incident(SiteType::Edge, edge, SiteType::Cell)[..] else { return None };
        let ends = board.edge_ends(edge).map(|end| vertices[end]);
        let middle = (ends[0] + ends[1]) * 0.5;
        // A corner cell is in two parts, and each of its sides belongs to the nearer.
        let gap = |part: &[usize]| {
            let others =
                part.iter().filter(|&&other| other != cell).filter_map(|&other| centres.get(other));
            others.map(|&centre| (centre - middle).length()).fold(f64::MAX, f64::min)
        };
        let own = parts.iter().filter(|(_, part)| part.contains(&cell));
        let &(seat, _) = own.min_by(|one, other| gap(one.1).total_cmp(&gap(other.1)))?;
        let outwards = middle - centres[cell];
        let shift = outwards * (GOAL_WIDTH / 2.0 / outwards.length().max(1e-9));
        let ends = ends.map(|end| frame.place(end) + shift);
        Some(Stroke { ends, colour: cast.goal_colour(seat), width: GOAL_WIDTH })
    };
    (0..board.sites(SiteType::Edge).len()).filter_map(stroke).collect()
}
