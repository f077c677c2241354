//! The arcs by which a track leaves a board of points and comes back to it.

use std::f64::consts::{FRAC_PI_2, PI};

use pocketlud_geometry::{SiteType, Track};

use super::Subject;
use super::layout::{Xy, positions, xy};

/// The straight pieces of an arc.
const PIECES: u8 = 18;

/// The arcs of all tracks, each once, as straight pieces in the board's own coordinates.
pub fn segments(subject: &Subject<'_>) -> Vec<[Xy; 2]> {
    let tracks = subject.equipment.board.tracks();
    let mut arcs = Vec::from_iter(tracks.iter().flat_map(|track| arcs(subject, track)));
    arcs.sort_by_key(|arc| arc.0);
    arcs.dedup_by_key(|arc| arc.0);
    let pieces = |arc: &[Xy]| Vec::from_iter(arc.windows(2).map(|ends| [ends[0], ends[1]]));
    arcs.iter().flat_map(|arc| pieces(&arc.1)).collect()
}

/// Whether `track` is drawn with arcs.
pub fn has_arcs(subject: &Subject<'_>, track: &Track) -> bool {
    !arcs(subject, track).is_empty()
}

/// Each bump that leads round a corner, with its two sites in rising order.
fn arcs(subject: &Subject<'_>, track: &Track) -> Vec<([i32; 2], Vec<Xy>)> {
    if subject.equipment.board.default_type() != SiteType::Vertex {
        return Vec::new();
    }
    let points = positions(subject.equipment.geometry());
    let point = |site: i32| points.get(usize::try_from(site).ok()?).copied();
    let bumps = track.steps.windows(2).filter(|steps| steps[1].bump > 0);
    let arcs = bumps.filter_map(|steps| {
        let (site, next) = (steps[1].site, steps[1].next);
        let arc = arc(point(steps[0].site)?, point(site)?, point(next)?)?;
        Some(([site.min(next), site.max(next)], arc))
    });
    arcs.collect()
}

/// The circle that leaves `start` straight on from `before`, up to `end`, if that is over half of it.
fn arc(before: Xy, start: Xy, end: Xy) -> Option<Vec<Xy>> {
    let (ahead, chord) = ((start - before) * (start - before).length().recip(), end - start);
    let (along, aside) = (ahead.x * chord.x + ahead.y * chord.y, ahead.cross(chord));
    let half_turn = aside.atan2(along);
    // Nearly straight back would take a circle far larger than the board.
    (FRAC_PI_2..0.9 * PI).contains(&half_turn.abs()).then(|| {
        let radius = chord.length().powi(2) / (2.0 * aside);
        let point = |piece: u8| {
            let (sine, cosine) = (2.0 * half_turn * f64::from(piece) / f64::from(PIECES)).sin_cos();
            start + ahead * (radius * sine) + xy(-ahead.y, ahead.x) * (radius * (1.0 - cosine))
        };
        (0..=PIECES).map(point).collect()
    })
}
