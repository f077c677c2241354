//! The half-edges of a graph, linked into the boundaries of its faces.

use std::collections::HashMap;
use std::iter::successors;
use std::ops::Range;

use super::Graph;

/// One way between two joined vertices.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub from: usize,
    pub to: usize,
    /// The half-edge that follows this one round the face on its right.
    next: usize,
}

/// Half-edges numbered by the vertex that they leave, and then by their order round it.
pub(super) struct HalfEdges {
    pub all: Vec<HalfEdge>,
    /// For each vertex, those that leave it.
    pub leaving: Vec<Range<usize>>,
}

impl HalfEdges {
    /// Two for each pair of joined vertices that passes `test`, which must be symmetric.
    pub fn new(graph: &Graph, test: impl Fn(usize, usize) -> bool) -> Self {
        let (mut all, mut leaving, mut by_ends) = (Vec::new(), Vec::new(), HashMap::new());
        for from in 0..graph.vertices.len() {
            let first = all.len();
            for to in graph.joined_to(from).filter(|&to| to != from && test(from, to)) {
                by_ends.entry([from, to]).or_insert_with(|| {
                    all.push(HalfEdge { from, to, next: 0 });
                    all.len() - 1
                });
            }
            leaving.push(first..all.len());
        }
        for half in &mut all {
            let (twin, around) = (by_ends[&[half.to, half.from]], &leaving[half.to]);
            half.next = if twin + 1 < around.end { twin + 1 } else { around.start };
        }
        Self { all, leaving }
    }

    /// The boundary of the face to the right of `first`, from that half-edge on.
    pub fn face(&self, first: usize) -> impl Iterator<Item = usize> {
        successors(Some(first), move |&half| Some(self.all[half].next).filter(|&to| to != first))
    }

    /// The boundary of every face.
    pub fn faces(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut used = vec![false; self.all.len()];
        (0..self.all.len()).filter_map(move |first| {
            let face: Vec<usize> = (!used[first]).then(|| self.face(first).collect())?;
            face.iter().for_each(|&half| used[half] = true);
            Some(face)
        })
    }
}
