//! Points, polygons, and an index that finds things by where they are.

mod grid;
mod point;
mod polygon;
mod segment;

pub(crate) use grid::Grid;
pub(crate) use point::{Bounds, Point};
pub(crate) use polygon::Polygon;
pub(crate) use segment::Segment;

/// Lengths and areas below this are rounding noise.
pub(crate) const NOISE: f64 = 1e-7;

/// Each item of a closed chain with the one after it.
pub(crate) fn cyclic_pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().copied().zip(items.iter().copied().cycle().skip(1))
}

/// Sorts by a key that is computed once, keeping the order of equals.
pub(crate) fn sort_by_measure<T: Copy>(items: &mut [T], measure: impl Fn(T) -> f64) {
    // Adding zero turns -0 into 0, which `total_cmp` would tell apart.
    let mut keyed: Vec<_> = items.iter().map(|&item| (measure(item) + 0.0, item)).collect();
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (slot, (_, item)) in items.iter_mut().zip(keyed) {
        *slot = item;
    }
}

/// The first of `candidates` with the least `measure`.
pub(crate) fn min_by_measure<T>(
    candidates: impl Iterator<Item = T>,
    measure: impl Fn(&T) -> f64,
) -> Option<T> {
    candidates
        .map(|item| (measure(&item), item))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}
