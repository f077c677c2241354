//! Finds the cells that a graph's edges enclose.

use std::collections::HashMap;
use std::ops::Range;

use pocketlud_language::Result;

use super::half_edges::HalfEdges;
use super::{Cell, Graph, SAME_PLACE};
use crate::limits::{MAX_DEGREE, MAX_SITES, Work, at_most};
use crate::plane::{Grid, NOISE, Point, Polygon, Segment, cyclic_pairs, sort_by_measure};

/// Vertices whose heights differ by less are on one layer.
const SAME_LEVEL: f64 = 1e-4;
/// A longer cycle is a hole in the board, not a cell.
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
        let height = |vertex: usize| self.vertices[vertex].at.z;
        let half_edges = HalfEdges::new(self, |a, b| (height(a) - height(b)).abs() < SAME_LEVEL);
        let mut cycles = Vec::new();
        for face in half_edges.faces() {
            let twice: Vec<_> =
                face.iter().chain(&face).map(|&on| half_edges.all[on].from).collect();
            for span in simple_cycles(&twice).filter(|span| span.start < face.len()) {
                let (corners, first) = (&twice[span.clone()], face[span.start]);
                let degrees = corners.iter().map(|&corner| self.vertices[corner].edges.len());
                work.spend(degrees.take(MAX_CORNERS).sum())?;
                if self.is_cell(corners, &barred) {
                    // The face that takes in the west comes last among those at a vertex.
                    let is_western = first == half_edges.leaving[corners[0]].start;
                    cycles.push(((corners[0], is_western, first), corners.to_vec()));
                }
            }
        }
        cycles.sort_unstable();
        cycles.into_iter().try_for_each(|(_, corners)| self.add_cell(corners))
    }

    /// Finishes a graph that was given as vertices and edges alone.
    pub fn with_cells(mut self, work: &Work) -> Result<Self> {
        self.find_cells(Crossings::Allowed, work)?;
        for vertex in &mut self.vertices {
            sort_by_measure(&mut vertex.cells, |cell| (self.cells[cell].at - vertex.at).angle());
        }
        Ok(self)
    }

    /// Whether a cycle on the boundary of a face is a cell. Only its last side may be `barred`.
    fn is_cell(&self, corners: &[usize], barred: &[bool]) -> bool {
        let is_single = |(a, b)| self.joined_to(a).filter(|&to| to == b).count() == 1;
        let is_barred =
            |side: &[usize]| self.edge_between(side[0], side[1]).is_some_and(|e| barred[e]);
        (3..=MAX_CORNERS).contains(&corners.len())
            && Polygon(corners.iter().map(|&v| self.vertices[v].at).collect()).is_clockwise()
            && cyclic_pairs(corners).all(is_single)
            && !corners.windows(2).any(is_barred)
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

/// The stretches of `walk` that lead from a vertex back to it and pass no vertex twice.
fn simple_cycles(walk: &[usize]) -> impl Iterator<Item = Range<usize>> {
    let (mut last_seen, mut distinct_from) = (HashMap::new(), 0);
    walk.iter().enumerate().filter_map(move |(end, vertex)| {
        let start = last_seen.insert(vertex, end).filter(|&start| start >= distinct_from)?;
        distinct_from = start + 1;
        Some(start..end)
    })
}
