//! The outer boundaries of a graph.

use super::Graph;
use super::half_edges::HalfEdges;
use crate::plane::{Bounds, Point, Polygon, min_by_measure, sort_by_measure};

impl Graph {
    /// The vertices round each part that is not inside another, anticlockwise from the west.
    ///
    /// A line sweeps eastwards, and a vertex that it meets in the open starts an outline.
    pub fn outlines(&self) -> Vec<Vec<usize>> {
        let half_edges = HalfEdges::new(self, |_, _| true);
        let mut sweep: Vec<usize> = (0..self.vertices.len()).collect();
        sort_by_measure(&mut sweep, |vertex| self.vertices[vertex].at.x);
        let mut is_outlined = vec![false; sweep.len()];
        let mut on_the_line: Vec<(Bounds, Polygon)> = Vec::new();
        let start_outline = |vertex: usize| {
            let at = self.vertices[vertex].at;
            on_the_line.retain(|(bounds, _)| bounds.max.x >= at.x);
            let holds =
                |(bounds, area): &(Bounds, Polygon)| bounds.contains(at) && area.contains(at);
            if is_outlined[vertex] || on_the_line.iter().any(holds) {
                return None;
            }
            let outline = self.outer_face(&half_edges, vertex);
            outline.iter().for_each(|&on| is_outlined[on] = true);
            let area = Polygon(outline.iter().map(|&on| self.vertices[on].at).collect());
            on_the_line.extend((outline.len() > 2).then(|| (area.bounds(), area)));
            Some(outline)
        };
        sweep.into_iter().filter_map(start_outline).collect()
    }

    /// The boundary of the face west of `start`, as far as its first return there.
    fn outer_face(&self, half_edges: &HalfEdges, start: usize) -> Vec<usize> {
        let from_south = |&half: &usize| {
            let way = self.vertices[half_edges.all[half].to].at - self.vertices[start].at;
            Point::new(-way.y, way.x).angle()
        };
        let first = min_by_measure(half_edges.leaving[start].clone(), from_south);
        let onward = first.into_iter().flat_map(|first| half_edges.face(first));
        let onward = onward.map(|half| half_edges.all[half].to).take_while(|&to| to != start);
        [start].into_iter().chain(onward).collect()
    }
}
