//! Gives sites new numbers.

use super::Graph;
use crate::SiteType;
use crate::plane::sort_by_measure;

impl Graph {
    /// Closes the gaps that removals left, and puts new edges in their order round each vertex.
    pub fn compact(&mut self) {
        self.sort_edges_round_vertices();
        for kind in SiteType::ALL {
            let present = |&site: &usize| match kind {
                SiteType::Cell => !self.cells[site].removed,
                SiteType::Edge => !self.edges[site].removed,
                SiteType::Vertex => !self.vertices[site].removed,
            };
            let order: Vec<usize> = (0..self.count(kind)).filter(present).collect();
            if order.len() < self.count(kind) {
                self.arrange(kind, &order);
            }
        }
    }

    /// Numbers the sites of one type from the bottom up and from left to right.
    pub fn renumber(&mut self, kind: SiteType) {
        self.compact();
        let mut order: Vec<usize> = (0..self.count(kind)).collect();
        // The language's rule, which interleaves the rows of a board over a hundred wide.
        sort_by_measure(&mut order, |site| {
            let at = self.position(kind, site);
            at.y * 100.0 + at.x
        });
        self.arrange(kind, &order);
    }

    /// This graph with the sites of every type renumbered.
    pub fn renumbered(mut self) -> Self {
        SiteType::ALL.into_iter().for_each(|kind| self.renumber(kind));
        self
    }

    /// Keeps the sites listed in `order`, numbered by their place in it.
    fn arrange(&mut self, kind: SiteType, order: &[usize]) {
        fn pick<T>(items: &mut Vec<T>, order: &[usize]) {
            let mut old: Vec<Option<T>> = items.drain(..).map(Some).collect();
            items.extend(order.iter().filter_map(|&index| old[index].take()));
        }
        let mut new = vec![None; self.count(kind)];
        for (place, &old) in order.iter().enumerate() {
            new[old] = Some(place);
        }
        match kind {
            SiteType::Cell => pick(&mut self.cells, order),
            SiteType::Edge => pick(&mut self.edges, order),
            SiteType::Vertex => {
                self.note_removed_hubs();
                self.places.take();
                pick(&mut self.vertices, order);
            }
        }
        self.rewrite_references(kind, |old| new[old]);
    }

    /// Notes the places of hubs that are about to go.
    fn note_removed_hubs(&mut self) {
        for vertex in 0..self.vertices.len() {
            let Some(mut hub) = self.vertices[vertex].hub else { continue };
            if hub.removed_from.is_none() && self.vertices[hub.vertex].removed {
                hub.removed_from = Some(self.vertices[hub.vertex].at);
                self.vertices[vertex].hub = Some(hub);
            }
        }
    }

    /// Changes every mention of a site of this type.
    pub(super) fn rewrite_references(
        &mut self,
        kind: SiteType,
        new: impl Fn(usize) -> Option<usize>,
    ) {
        let rewrite = |site: &mut usize| *site = new(*site).unwrap_or(*site);
        let Self { vertices, edges, cells, .. } = self;
        match kind {
            SiteType::Cell => {
                vertices.iter_mut().flat_map(|vertex| &mut vertex.cells).for_each(rewrite);
                edges.iter_mut().flat_map(|edge| &mut edge.cells).flatten().for_each(rewrite);
            }
            SiteType::Edge => {
                vertices.iter_mut().flat_map(|vertex| &mut vertex.edges).for_each(rewrite);
                cells.iter_mut().flat_map(|cell| &mut cell.sides).for_each(rewrite);
            }
            SiteType::Vertex => {
                let hubs = vertices.iter_mut().flat_map(|vertex| &mut vertex.hub);
                let present = hubs.filter(|hub| hub.removed_from.is_none());
                present.map(|hub| &mut hub.vertex).for_each(rewrite);
                edges.iter_mut().flat_map(|edge| &mut edge.ends).for_each(rewrite);
                cells.iter_mut().flat_map(|cell| &mut cell.corners).for_each(rewrite);
            }
        }
    }
}
