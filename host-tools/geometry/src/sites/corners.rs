//! Where an outline has corners.

use crate::plane::{NOISE, Point};

/// A shorter outline is all convex corners.
const MIN_MEASURED: usize = 6;
/// The least bulge of a convex corner, and the least dent of a concave one.
const MIN_BULGE: f64 = 0.32;
const MIN_DENT: f64 = 0.25;
/// Bulges that differ by less are equal.
const TIE: f64 = 0.001;
/// A convex corner takes in a vertex beside it that has this share of its bulge.
const BLUNT: f64 = 0.95;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Corner {
    Convex,
    Concave,
}

/// For each point of an anticlockwise outline, the corner that it is, if any.
pub(super) fn of_outline(outline: &[Point]) -> Vec<Option<Corner>> {
    if outline.len() < MIN_MEASURED {
        return vec![Some(Corner::Convex); outline.len()];
    }
    // A point's verdict rests on the six to either side, so the outline is unrolled by that much.
    let lead = outline.len() - 6;
    let unrolled: Vec<Point> =
        outline.iter().copied().cycle().skip(lead).take(outline.len() + 12).collect();
    let bulges: Vec<f64> = unrolled.windows(9).map(bulge).collect();
    let verdicts = bulges.windows(5).scan(None, |before, bulges| {
        *before = corner(bulges, *before);
        Some(*before)
    });
    verdicts.collect()
}

/// The bulge at the middle of nine points: a weighted sum of heights above nine chords.
fn bulge(points: &[Point]) -> f64 {
    let term = |(at, weight): (usize, f64), reach: usize| {
        weight / reach as f64 * height(points[at - reach], points[at], points[at + reach])
    };
    let weights = [(3, 1.0 / 6.0), (4, 2.0 / 3.0), (5, 1.0 / 6.0)];
    (1..=3).flat_map(|reach| weights.map(|apex| term(apex, reach))).sum()
}

/// How far `apex` is to the right of a chord. The tip of a loose edge counts as a dent.
fn height(from: Point, apex: Point, to: Point) -> f64 {
    let (out, chord) = (apex - from, to - from);
    if chord.length() < NOISE { -out.length() } else { out.cross(chord) / chord.length() }
}

/// The corner at the middle of five bulges, given the one just `before` it.
fn corner(bulges: &[f64], before: Option<Corner>) -> Option<Corner> {
    let is_peak = |three: &[f64], sign: f64, least: f64| {
        sign * three[1] >= least && three.iter().all(|other| sign * (other - three[1]) <= TIE)
    };
    let takes_it_in =
        |three: &[f64]| is_peak(three, 1.0, MIN_BULGE) && bulges[2] >= BLUNT * three[1];
    let carries_on = before == Some(Corner::Convex) && bulges[2] >= BLUNT * bulges[1];
    match carries_on || bulges.windows(3).any(takes_it_in) {
        true => Some(Corner::Convex),
        false => is_peak(&bulges[1..4], -1.0, MIN_DENT).then_some(Corner::Concave),
    }
}
