//! Finds the cells that a graph's edges enclose.

use pocketlud_language::Result;

use super::{Cell, Graph, SAME_PLACE};
use crate::limits::{MAX_DEGREE, MAX_SITES, Work, at_most};
use crate::plane::{
    Grid, NOISE, Point, Polygon, Segment, cyclic_pairs, min_by_measure, sort_by_measure,
};

/// A longer circuit is a hole in the board, not a cell.
const MAX_CORNERS: usize = 32;

/// Whether a cell may be bounded by an edge that crosses an earlier edge.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Crossings {
    Allowed,
    Barred,
}

impl Graph {
    /// The cell with these corners, from any of them and in either sense.
    pub fn cell_with(&self, corners: &[usize]) -> Option<usize> {
        let has_them = |cell: &usize| {
            let own = &self.cells[*cell].corners;
            let start = own.iter().position(|&corner| corner == corners[0]).unwrap_or(0);
            let onwards = || own[start + 1..].iter().chain(&own[..start]);
            onwards().eq(&corners[1..]) || onwards().rev().eq(&corners[1..])
        };
        self.vertices.get(*corners.first()?)?.cells.iter().copied().find(has_them)
    }

    /// Adds a cell, unless it is there already or one of its sides is not.
    pub fn add_cell(&mut self, corners: Vec<usize>) -> Result<()> {
        let sides: Option<Vec<_>> =
            cyclic_pairs(&corners).map(|(a, b)| self.edge_between(a, b)).collect();
        let (Some(sides), None) = (sides, self.cell_with(&corners)) else { return Ok(()) };
        let id = self.cells.len();
        at_most(MAX_SITES, id + 1, "cells")?;
        for (&corner, &side) in corners.iter().zip(&sides) {
            let edge = &mut self.edges[side];
            edge.cells[usize::from(edge.ends[0] == corner)] = Some(id);
            self.vertices[corner].cells.push(id);
            at_most(MAX_DEGREE, self.vertices[corner].cells.len(), "cells at one vertex")?;
        }
        let at = Point::mean(corners.iter().map(|&corner| self.vertices[corner].at));
        self.cells.push(Cell { at, corners, sides, removed: false });
        Ok(())
    }

    pub fn clear_cells(&mut self) {
        self.cells.clear();
        self.edges.iter_mut().for_each(|edge| edge.cells = [None; 2]);
        self.vertices.iter_mut().for_each(|vertex| vertex.cells.clear());
    }

    /// Replaces the cells with those that the edges enclose, numbered by their first vertex.
    pub fn find_cells(&mut self, crossings: Crossings, work: &Work) -> Result<()> {
        self.clear_cells();
        self.compact();
        let barred = match crossings {
            Crossings::Allowed => vec![false; self.edges.len()],
            Crossings::Barred => self.crossing_edges(work)?,
        };
        for start in 0..self.vertices.len() {
            for behind in self.joined_to(start).collect::<Vec<_>>() {
                if let Some(corners) = self.circuit(start, behind, &barred, work)? {
                    self.add_cell(corners)?;
                }
            }
        }
        Ok(())
    }

    /// Finishes a graph that was given as vertices and edges alone.
    pub fn with_cells(mut self, work: &Work) -> Result<Self> {
        self.find_cells(Crossings::Allowed, work)?;
        for vertex in &mut self.vertices {
            sort_by_measure(&mut vertex.cells, |cell| (self.cells[cell].at - vertex.at).angle());
        }
        Ok(self)
    }

    /// The clockwise circuit made by always turning right, having come to `start` from `behind`.
    fn circuit(
        &self,
        start: usize,
        mut behind: usize,
        barred: &[bool],
        work: &Work,
    ) -> Result<Option<Vec<usize>>> {
        let height = self.vertices[start].at.z;
        let level = |vertex: usize| (self.vertices[vertex].at.z - height).abs() < 1e-4;
        let (mut corners, mut here) = (vec![start], start);
        while corners.len() <= MAX_CORNERS {
            work.spend(self.vertices[here].edges.len())?;
            let Some(next) = self.exits(here, behind).find(|&next| level(next)) else { break };
            if next == start {
                let outline = Polygon(corners.iter().map(|&v| self.vertices[v].at).collect());
                return Ok((corners.len() >= 3 && outline.is_clockwise()).then_some(corners));
            }
            if corners.contains(&next) || self.edge_between(here, next).is_some_and(|e| barred[e]) {
                break;
            }
            corners.push(next);
            (behind, here) = (here, next);
        }
        Ok(None)
    }

    /// The vertices met on an anticlockwise walk from the westernmost, `start`, until it is met again.
    pub fn walk_round(&self, start: usize) -> Vec<usize> {
        let from_south = |&to: &usize| {
            let way = self.vertices[to].at - self.vertices[start].at;
            Point::new(-way.y, way.x).angle()
        };
        let mut outline = vec![start];
        let (mut behind, mut here) =
            (start, min_by_measure(self.joined_to(start), from_south).unwrap_or(start));
        // No walk uses an edge more than twice, unless doubled edges trap it.
        while here != start && outline.len() <= 2 * self.edges.len() {
            outline.push(here);
            (behind, here) =
                (here, self.exits(here, behind).find(|&to| to != behind).unwrap_or(behind));
        }
        outline
    }

    /// Where the other edges of `vertex` lead, anticlockwise from the one to `behind`.
    fn exits(&self, vertex: usize, behind: usize) -> impl Iterator<Item = usize> {
        let entry = self.joined_to(vertex).position(|end| end == behind).unwrap_or(0);
        self.joined_to(vertex).skip(entry + 1).chain(self.joined_to(vertex).take(entry))
    }

    /// A grid whose squares suit this graph's edges: the longest spans a few dozen.
    pub fn grid_for_edges(&self) -> Grid {
        Grid::new(self.mean_edge_length().max(self.edge_lengths().fold(0.0, f64::max) / 32.0))
    }

    /// For each edge, whether it crosses or touches a lower-numbered one away from a shared end.
    fn crossing_edges(&self, work: &Work) -> Result<Vec<bool>> {
        let meet = |a: Segment, b: Segment| {
            let apart = |end: Point| [b.0, b.1].iter().all(|&to| (end - to).length() >= SAME_PLACE);
            a.crossing(b, -NOISE).is_some() && apart(a.0) && apart(a.1)
        };
        let mut earlier = self.grid_for_edges();
        let crosses = |edge: usize| {
            let segment = self.segment(edge);
            let bounds = segment.bounds().widened(SAME_PLACE);
            let rivals = earlier.near(bounds);
            work.spend(earlier.cost(bounds) * 8 + rivals.len())?;
            earlier.insert(edge, bounds);
            Ok(rivals.into_iter().any(|rival| meet(segment, self.segment(rival))))
        };
        (0..self.edges.len()).map(crosses).collect()
    }
}
