//! Gives each step between neighbours its directions.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::relations::{Neighbour, neighbours};
use crate::Direction::{self, CCW, CW, D, Downward, In, Out, Rotational, SameLayer, U, Upward};
use crate::SiteType;
use crate::direction::Directions;
use crate::graph::{Graph, Hub};
use crate::plane::{Point, Segment, sort_by_measure};

/// One step from a site.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub to: usize,
    pub directions: Directions,
}

/// The angle of `way` clockwise from a hair west of north, so that rounding keeps north first.
pub(super) fn bearing(way: Point) -> f64 {
    (FRAC_PI_2 - way.angle() + 1e-4).rem_euclid(TAU)
}

/// The steps from each site, clockwise from north.
pub(super) fn of_all(graph: &Graph, kind: SiteType) -> Vec<Vec<Step>> {
    let stepper =
        Stepper { graph, kind, slack: 0.1 * graph.mean_edge_length(), hubs: graph.hubs() };
    (0..graph.count(kind)).map(|site| stepper.steps_from(site)).collect()
}

struct Stepper<'a> {
    graph: &'a Graph,
    kind: SiteType,
    /// A smaller rise is level, and a smaller run is vertical.
    slack: f64,
    hubs: Vec<bool>,
}

impl Stepper<'_> {
    fn steps_from(&self, site: usize) -> Vec<Step> {
        let here = self.graph.position(self.kind, site);
        let way_to = |site: usize| self.graph.position(self.kind, site) - here;
        let neighbours = neighbours(self.graph, self.kind, site);
        let others =
            self.touching(site).into_iter().map(|(kind, to)| self.graph.position(kind, to) - here);
        let points = self.compass_size(neighbours.iter().map(|to| way_to(to.site)).chain(others));
        let step = |to: &Neighbour| {
            let mut directions = to.relations.with(&self.heading(way_to(to.site), points));
            if let Some(turn) = self.rotation(site, to) {
                directions = directions.with(&[turn, Rotational]);
            }
            Step { to: to.site, directions }
        };
        let mut steps: Vec<Step> = neighbours.iter().map(step).collect();
        sort_by_measure(&mut steps, |step| bearing(way_to(step.to)));
        steps
    }

    /// The sites of the other two types that touch `site`.
    fn touching(&self, site: usize) -> Vec<(SiteType, usize)> {
        use SiteType::{Cell, Edge, Vertex};
        let Graph { vertices, edges, cells, .. } = self.graph;
        let lists = match self.kind {
            Vertex => vec![(Edge, &vertices[site].edges[..]), (Cell, &vertices[site].cells)],
            Cell => vec![(Vertex, &cells[site].corners[..]), (Edge, &cells[site].sides)],
            Edge => {
                let ends = &edges[site].ends;
                let [a, b] = ends.map(|end| &vertices[end].cells[..]);
                vec![(Vertex, &ends[..]), (Cell, a), (Cell, b)]
            }
        };
        let mut touching: Vec<_> = lists
            .into_iter()
            .flat_map(|(kind, list)| list.iter().map(move |&to| (kind, to)))
            .collect();
        touching.sort_unstable();
        touching.dedup();
        touching
    }

    /// Eight points of the compass if they tell all these ways apart, and otherwise sixteen.
    fn compass_size(&self, ways: impl Iterator<Item = Point>) -> usize {
        let mut used = Directions::default();
        for way in ways {
            let [direction, _] = self.heading(way, 8);
            if used.contains(direction) {
                return 16;
            }
            used = used.with(&[direction]);
        }
        8
    }

    /// The single direction of `way`, and whether it is level, upward or downward.
    fn heading(&self, way: Point, points: usize) -> [Direction; 2] {
        let point = way.compass_point(points) * (16 / points);
        if way.z.abs() <= self.slack {
            return [Direction::COMPASS[point], SameLayer];
        }
        let (straight, slanting, class) = match way.z > 0.0 {
            true => (U, Direction::RISING, Upward),
            false => (D, Direction::FALLING, Downward),
        };
        // Slanting steps have only eight points, and those in between count as diagonal.
        let octant = point / 4 * 2 + usize::from(!point.is_multiple_of(4));
        [if way.length() < self.slack { straight } else { slanting[octant] }, class]
    }

    fn hub(&self, site: usize) -> Option<Hub> {
        let vertices = match self.kind {
            SiteType::Vertex => &[site][..],
            SiteType::Edge => &self.graph.edges[site].ends,
            SiteType::Cell => &self.graph.cells[site].corners,
        };
        vertices.iter().find_map(|&vertex| self.graph.vertices[vertex].hub)
    }

    /// Whether a step goes towards the site's hub, away from it, or round it.
    fn rotation(&self, site: usize, to: &Neighbour) -> Option<Direction> {
        /// The cosine of the widest angle from a spoke that still counts as along it.
        const ALONG: f64 = 0.9;
        if self.kind == SiteType::Vertex && self.hubs[site] {
            return Some(Out);
        }
        let hub = self.graph.hub_position(self.hub(site).filter(|_| !to.diagonal)?);
        let [here, there] = [site, to.site].map(|site| self.graph.position(self.kind, site));
        let (step, inwards) = ((there - here).unit(), (hub - here).unit());
        let cosine = step.dot(inwards) + step.z * inwards.z;
        if cosine.abs() > ALONG {
            return Some(if cosine > 0.0 { In } else { Out });
        }
        // The language looks for an arc between the vertices of these numbers, whatever the type of site.
        let mut edges =
            self.graph.vertices.get(site)?.edges.iter().map(|&edge| &self.graph.edges[edge]);
        let is_arc = edges.any(|edge| edge.curved && edge.other_end(site) == to.site);
        is_arc.then(|| if Segment(hub, there).turns_left(here) { CW } else { CCW })
    }
}
