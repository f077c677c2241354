//! Sites of a second type, such as the lines between a board's cells.

use pocketlud_firmware::scene::Form;
use pocketlud_geometry::SiteType;

use super::Subject;
use super::colours::WALNUT;
use super::plan::{Frame, Pad, Plan, Room, Xy, positions, spacings, xy};

/// The greatest radius of a piece on a line, which must leave the line in view.
const ON_A_LINE: f64 = 6.5;

pub fn add(subject: &Subject<'_>, plan: &mut Plan) {
    let Some(frame) = plan.frame else { return };
    let radius = plan.radius() * 0.55;
    for annex in &subject.equipment.annexes {
        let places = plan.pads.iter_mut().skip(annex.first_site);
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
    let pad = |(site, &centre): (usize, &Xy)| {
        let room = Room { centre: frame.place(centre), half: xy(radius, radius) };
        if kind != SiteType::Edge {
            return Pad::new(Form::Crossing, room, WALNUT);
        }
        let radius = radius.min(ON_A_LINE);
        let end = (vertices[board.edge_ends(site)[0]] - centre) * frame.scale;
        let half = xy(end.x.abs().max(radius), end.y.abs().max(radius));
        Pad { radius, corners: vec![end], ..Pad::new(Form::Link, Room { half, ..room }, WALNUT) }
    };
    centres.iter().enumerate().map(pad).collect()
}
