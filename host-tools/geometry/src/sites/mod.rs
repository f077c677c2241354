//! What rules ask about the sites of one type.

mod area;
mod bands;
mod coordinates;
mod corners;
mod perimeter;
mod phases;
mod radials;
mod regions;
mod relations;
mod steps;

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use crate::graph::Graph;
use crate::plane::Point;
use crate::{Direction, SiteType};
use area::Areas;
use coordinates::Coordinates;
use steps::Step;

pub use area::Area;
pub use radials::Line;

/// The cells, the edges or the vertices of a board, numbered from 0.
///
/// Given a number that is not a site, the methods that return a list return an
/// empty one, and those that return a single value panic.
#[derive(Debug)]
pub struct Sites {
    graph: Arc<Graph>,
    kind: SiteType,
    positions: Vec<Point>,
    rows_on_ground: bool,
    steps: OnceLock<Vec<Vec<Step>>>,
    coordinates: OnceLock<Coordinates>,
    phases: OnceLock<Vec<usize>>,
    areas: OnceLock<Vec<Areas>>,
    /// For each direction that has been asked about, by its number.
    supported: [OnceLock<Vec<Direction>>; Direction::COUNT],
}

impl Sites {
    pub(crate) fn new(graph: Arc<Graph>, kind: SiteType) -> Self {
        Self {
            positions: graph.positions(kind).collect(),
            graph,
            kind,
            rows_on_ground: false,
            steps: OnceLock::new(),
            coordinates: OnceLock::new(),
            phases: OnceLock::new(),
            areas: OnceLock::new(),
            supported: std::array::from_fn(|_| OnceLock::new()),
        }
    }

    pub(crate) fn with_ground_rows(self) -> Self {
        Self { rows_on_ground: true, coordinates: OnceLock::new(), ..self }
    }

    /// The number of sites.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether the board has no site of this type.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// How far east, north and up a site is. A tile's side is 1 unless the board is scaled.
    pub fn position(&self, site: usize) -> [f64; 3] {
        let Point { x, y, z } = self.positions[site];
        [x, y, z]
    }

    /// The site's column letter and row number, such as `C4`. An edge's label is its number.
    pub fn label(&self, site: usize) -> &str {
        &self.coordinates().labels[site]
    }

    /// The first site with this label.
    pub fn find(&self, label: &str) -> Option<usize> {
        self.coordinates().by_label.get(label).copied()
    }

    /// The site's row, from 0 at the bottom.
    pub fn row(&self, site: usize) -> usize {
        self.coordinates().rows.of_site[site]
    }

    /// The site's column, from 0 on the left.
    pub fn column(&self, site: usize) -> usize {
        self.coordinates().columns.of_site[site]
    }

    /// The site's layer, from 0 on the ground.
    pub fn layer(&self, site: usize) -> usize {
        self.coordinates().layers.of_site[site]
    }

    /// The sites of each row.
    pub fn rows(&self) -> &[Vec<usize>] {
        &self.coordinates().rows.members
    }

    /// The sites of each column.
    pub fn columns(&self) -> &[Vec<usize>] {
        &self.coordinates().columns.members
    }

    /// The site's colour in a chequering of the board; site 0 has phase 0.
    pub fn phase(&self, site: usize) -> usize {
        self.phases.get_or_init(|| phases::colour(&self.graph, self.kind))[site]
    }

    /// The sites in a part of the board, in rising order.
    pub fn region(&self, area: Area) -> Vec<usize> {
        let areas = self.areas.get_or_init(|| regions::of_all(&self.graph, self.kind));
        (0..self.len()).filter(|&site| areas[site].contains(area)).collect()
    }

    /// The sites one step away in a direction, clockwise from north.
    pub fn steps(&self, site: usize, direction: Direction) -> Vec<usize> {
        self.steps_along(site, direction).map(|step| step.to).collect()
    }

    /// The neighbours by a relation: `All`, `Adjacent`, `Orthogonal`, `Diagonal` or `OffDiagonal`.
    pub fn neighbours(&self, site: usize, relation: Direction) -> Vec<usize> {
        self.steps(site, relation)
    }

    /// The single directions in which some site has a neighbour by `relation`.
    pub fn supported(&self, relation: Direction) -> Vec<Direction> {
        let find = || {
            let mut directions = self.directions_from(0..self.len(), relation);
            directions.sort_by_key(|direction| direction.rank());
            directions
        };
        self.supported[relation as usize].get_or_init(find).clone()
    }

    /// The single directions in which `site` has a neighbour by `relation`, clockwise from north.
    pub fn supported_at(&self, site: usize, relation: Direction) -> Vec<Direction> {
        self.directions_from([site], relation)
    }

    /// For every site, the fewest steps by `relation` that reach it from `site`.
    pub fn distances(&self, site: usize, relation: Direction) -> Vec<Option<usize>> {
        if site >= self.len() {
            return Vec::new();
        }
        let mut distances = vec![None; self.len()];
        distances[site] = Some(0);
        let mut frontier = VecDeque::from([(site, 0)]);
        while let Some((from, distance)) = frontier.pop_front() {
            for step in self.steps_along(from, relation) {
                if distances[step.to].is_none() {
                    distances[step.to] = Some(distance + 1);
                    frontier.push_back((step.to, distance + 1));
                }
            }
        }
        distances
    }

    fn coordinates(&self) -> &Coordinates {
        self.coordinates
            .get_or_init(|| Coordinates::new(&self.graph, self.kind, self.rows_on_ground))
    }

    fn steps_along(&self, site: usize, direction: Direction) -> impl Iterator<Item = &Step> {
        let steps = self.steps.get_or_init(|| steps::of_all(&self.graph, self.kind));
        steps
            .get(site)
            .into_iter()
            .flatten()
            .filter(move |step| step.directions.contains(direction))
    }

    fn directions_from(
        &self,
        sites: impl IntoIterator<Item = usize>,
        relation: Direction,
    ) -> Vec<Direction> {
        let steps = sites.into_iter().flat_map(|site| self.steps_along(site, relation));
        let mut found = Vec::new();
        for direction in steps.flat_map(|step| step.directions.singles()) {
            if !found.contains(&direction) {
                found.push(direction);
            }
        }
        found
    }
}

#[cfg(test)]
mod tests;
