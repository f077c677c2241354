//! Sites of a second type, such as the lines between a board's cells.

use pocketlud_formats::scene::Form;
use pocketlud_geometry::SiteType;

use super::Subject;
use super::colours::WALNUT;
use super::layout::{Area, Frame, Layout, Pad, Xy, positions, spacings, xy};

/// The greatest radius of a piece on a line, which must leave the line in view.
const ON_A_LINE: f64 = 6.5;
/// Where that piece may lie, the best place first.
const ALONG_A_LINE: [f64; 5] = [0.5, 0.35, 0.65, 0.25, 0.75];

pub fn add(subject: &Subject<'_>, layout: &mut Layout) {
    let Some(frame) = layout.frame else { return };
    let radius = layout.radius() * 0.55;
    for annex in &subject.equipment.annexes {
        let places = layout.pads.iter_mut().skip(annex.first_site);
        for (place, pad) in places.zip(pads(subject, annex.site_type, frame, radius)) {
            let is_point = annex.holds_pieces && annex.site_type == SiteType::Vertex;
            *place = if is_point { Pad { form: Form::Dot, ..pad } } else { pad };
        }
    }
}

/// A site with no mark of its own for each of a type, whose pieces have at most `radius`.
pub fn pads(subject: &Subject<'_>, kind: SiteType, frame: Frame, radius: f64) -> Vec<Pad> {
    let board = &subject.equipment.board;
    let (centres, vertices) =
        (positions(board.sites(kind)), positions(board.sites(SiteType::Vertex)));
    let radius = radius.min(spacings(&centres).1 * frame.scale * 0.4);
    if kind != SiteType::Edge {
        let room = |&centre: &Xy| Area { centre: frame.place(centre), half: xy(radius, radius) };
        return centres
            .iter()
            .map(|centre| Pad::new(Form::Crossing, room(centre), WALNUT))
            .collect();
    }
    let mut links = Vec::new();
    for edge in 0..centres.len() {
        let ends = board.edge_ends(edge).map(|end| frame.place(vertices[end]));
        links.push(link(ends, radius.min(ON_A_LINE), &links));
    }
    links
}

/// A line, whose piece and cursor move off its middle where one of `others` has that place.
fn link([from, to]: [Xy; 2], radius: f64, others: &[Pad]) -> Pad {
    let clearance = |place: &Xy| {
        others.iter().map(|other| (other.centre - *place).length()).fold(2.0 * radius, f64::min)
    };
    let places = ALONG_A_LINE.iter().rev().map(|&share| from + (to - from) * share);
    let centre =
        places.max_by(|one, other| clearance(one).total_cmp(&clearance(other))).unwrap_or(from);
    let corners = vec![from - centre, to - centre];
    let reach =
        |axis: fn(&Xy) -> f64| corners.iter().map(|end| axis(end).abs()).fold(radius, f64::max);
    let half = xy(reach(|end| end.x), reach(|end| end.y));
    Pad { radius, corners, ..Pad::new(Form::Link, Area { centre, half }, WALNUT) }
}
