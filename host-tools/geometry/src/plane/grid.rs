//! A spatial hash.

use std::collections::HashMap;

use super::{Bounds, Point};

/// Numbered things, filed under each square of the plane that they cover.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pitch: f64,
    squares: HashMap<[i32; 2], Vec<usize>>,
}

impl Grid {
    /// An empty grid of squares `pitch` wide. Nothing filed or sought should span many of them.
    pub fn new(pitch: f64) -> Self {
        Self { pitch: pitch.max(1e-3), squares: HashMap::new() }
    }

    pub fn of_points(pitch: f64, points: impl IntoIterator<Item = Point>) -> Self {
        let mut grid = Self::new(pitch);
        for (id, point) in points.into_iter().enumerate() {
            grid.insert(id, Bounds::of([point]));
        }
        grid
    }

    pub fn insert(&mut self, id: usize, bounds: Bounds) {
        for square in self.covered(bounds) {
            self.squares.entry(square).or_default().push(id);
        }
    }

    /// Everything that may overlap `bounds`, in rising order.
    pub fn near(&self, bounds: Bounds) -> Vec<usize> {
        let filed = self.covered(bounds).filter_map(|square| self.squares.get(&square));
        let mut ids: Vec<usize> = filed.flatten().copied().collect();
        ids.sort();
        ids.dedup();
        ids
    }

    /// The lowest number within `reach` of `point` that passes `test`.
    pub fn first(&self, point: Point, reach: f64, test: impl Fn(usize) -> bool) -> Option<usize> {
        let squares = self.covered(Bounds::of([point]).widened(reach));
        squares.filter_map(|at| self.squares.get(&at)?.iter().copied().find(|&id| test(id))).min()
    }

    /// How many squares `bounds` covers.
    pub fn cost(&self, bounds: Bounds) -> usize {
        self.covered(bounds).count()
    }

    fn covered(&self, bounds: Bounds) -> impl Iterator<Item = [i32; 2]> + use<> {
        let square = |ordinate: f64| (ordinate / self.pitch).round() as i32;
        let rows = square(bounds.min.y)..=square(bounds.max.y);
        let columns = square(bounds.min.x)..=square(bounds.max.x);
        columns.flat_map(move |x| rows.clone().map(move |y| [x, y]))
    }
}
