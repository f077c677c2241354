//! Boards whose pieces stand where lines meet, or on the lines.

use pocketlud_engine::Concept;
use pocketlud_formats::scene::Form;
use pocketlud_geometry::{Direction, SiteType};
use pocketlud_language::Node;

use super::colours::{WALNUT, WHITE, WOOD, as_ground, lightness, mix};
use super::layout::{Area, Frame, Layout, Pad, Stroke, Xy, positions, spacings, xy};
use super::looks::Cast;
use super::style::has_word;
use super::{Subject, annexes, loops};

/// The radius of a piece, as a share of the gap between sites.
const PACKED: f64 = 0.48;
/// The same where pieces move along the lines, which must then show between them.
const SPACED: f64 = 0.40;
/// The width of the mark that parts two lines that are sites, in pixels.
const JOINT: f64 = 5.0;

pub fn points(subject: &Subject<'_>, cast: &Cast, room: Area) -> Layout {
    let board = &subject.equipment.board;
    let (centres, vertices) =
        (positions(subject.equipment.geometry()), positions(board.sites(SiteType::Vertex)));
    let (gaps, usual) = spacings(&centres);
    let loops = loops::segments(subject);
    // A loop needs less margin than a piece.
    let reach = Area::around(loops.iter().flatten().copied()).grown(-0.3 * usual).corners();
    let reach = reach.iter().filter(|_| !loops.is_empty());
    let bounds = Area::around(centres.iter().chain(&vertices).chain(reach).copied());
    let frame = Frame::fit(bounds.grown(usual * 0.52), room, usual, bounds.corners()[0], true);
    let pitch = usual * frame.scale;
    let width = if pitch >= 24.0 { 2.0 } else { 1.0 };
    // A line of one pixel runs through the middles of pixels.
    let place = |point: Xy| frame.place(point) + xy(1.0, 1.0) * (width % 2.0 / 2.0);

    let ground = subject
        .style
        .board_colour("Phase0")
        .map_or(WOOD, |colour| as_ground(colour, &cast.colours));
    let ink = if lightness(ground) > 0.45 { WALNUT } else { mix(ground, WHITE, 0.6) };
    let concepts = subject.game.concepts();
    let pieces_move = [Concept::Step, Concept::Hop, Concept::Slide]
        .into_iter()
        .any(|concept| concepts.contains(concept));
    let share = if pieces_move && pitch >= 16.0 { SPACED } else { PACKED };
    let form = if subject.style.is_one_of(&["Go"]) || pitch < 14.0 && pieces_move {
        Form::Crossing
    } else {
        Form::Dot
    };
    let pad = |(&centre, &gap): (&Xy, &f64)| {
        let radius = (usual * share).min(gap * PACKED).max(usual * 0.25) * frame.scale;
        let half = frame.stretched(xy(1.0, 1.0) * (radius / share / 2.0).min(radius + 4.0));
        Pad { radius, ..Pad::new(form, Area { centre: place(centre), half }, ink) }
    };
    let mut pads: Vec<_> = centres.iter().zip(&gaps).map(pad).collect();
    if board.default_type() == SiteType::Edge {
        pads = annexes::pads(subject, SiteType::Edge, frame, pitch * 0.35);
    }
    if concepts.contains(Concept::Connection) {
        for seat in 1..=subject.equipment.players {
            for site in subject.owned_sites(seat) {
                (pads[site].form, pads[site].colour) = (Form::Dot, cast.goal_colour(seat));
            }
        }
    }

    let links = links(subject)
        .into_iter()
        .filter_map(|[from, to]| Some([*vertices.get(from)?, *vertices.get(to)?]));
    let stroke =
        |ends: [Xy; 2]| Stroke { ends: ends.map(place), colour: mix(ink, ground, 0.2), width };
    let mut strokes: Vec<_> =
        straightened(links.collect()).into_iter().chain(loops).map(stroke).collect();
    if board.default_type() == SiteType::Edge {
        let joint = |&vertex: &Xy| Stroke { width: JOINT, ..stroke([vertex; 2]) };
        strokes.extend(vertices.iter().map(joint));
    }
    let slab = Area::around(bounds.grown(usual * 0.6).corners().map(place));
    let slab =
        Area { half: xy(slab.half.x.min(room.half.x), slab.half.y.min(room.half.y)), ..slab };
    Layout { panels: vec![(slab, ground)], strokes, pads, frame: Some(frame) }
}

/// The pairs of vertices that have a line between them.
fn links(subject: &Subject<'_>) -> Vec<[usize; 2]> {
    let (board, style) = (&subject.equipment.board, &subject.style);
    let mut links: Vec<_> =
        (0..board.sites(SiteType::Edge).len()).map(|edge| board.edge_ends(edge)).collect();
    let is_hidden = |wish: &Node| {
        has_word(wish, "Hidden")
            || wish.find("colour").is_some_and(|colour| super::colours::read(colour).is_none())
    };
    let vertices = board.sites(SiteType::Vertex);
    let diagonals =
        |from| vertices.neighbours(from, Direction::Diagonal).into_iter().map(move |to| [from, to]);
    let diagonals = || (0..vertices.len()).flat_map(diagonals).filter(|[from, to]| from < to);
    let is_linked =
        |&[from, to]: &[usize; 2]| links.contains(&[from, to]) || links.contains(&[to, from]);
    // Where all pieces are alike and some step diagonally, the board would have those lines.
    let are_alike = subject.equipment.pieces.len() <= subject.equipment.players + 1;
    let are_used = || {
        let mut used = diagonals().filter(|ends| subject.survey.journeys.contains(ends));
        are_alike
            && subject.game.concepts().contains(Concept::Step)
            && used.any(|ends| !is_linked(&ends))
    };
    let wish = style.all("show", "Edges").find(|wish| has_word(wish, "Diagonal"));
    if wish.map_or_else(|| style.is_one_of(&["Graph"]) || are_used(), |wish| !is_hidden(wish)) {
        links.extend(diagonals());
    }
    let drawn =
        style.all("show", "Line").filter_map(|wish| wish.children().get(1)).flat_map(Node::items);
    links.extend(drawn.filter_map(|pair| {
        let end = |index: usize| usize::try_from(pair.children().get(index)?.integer()?).ok();
        Some([end(0)?, end(1)?])
    }));
    links
}

/// Joins the segments that carry straight on, so a grid needs only a line for each row and column.
pub fn straightened(mut segments: Vec<[Xy; 2]>) -> Vec<[Xy; 2]> {
    let key = |point: Xy| ((point.x * 256.0).round() as i64, (point.y * 256.0).round() as i64);
    segments.iter_mut().for_each(|ends| ends.sort_by_key(|&end| key(end)));
    segments.sort_by_key(|ends| ends.map(key));
    let mut lines: Vec<[Xy; 2]> = Vec::new();
    for [from, to] in segments {
        let leads_here = |[start, end]: &&mut [Xy; 2]| {
            let (before, after) = (*end - *start, to - from);
            key(*end) == key(from)
                && before.cross(after).abs() < 1e-3 * before.length() * after.length()
        };
        match lines.iter_mut().rev().find(leads_here) {
            Some(line) => line[1] = to,
            None => lines.push([from, to]),
        }
    }
    lines
}
