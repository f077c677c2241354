//! Takes sites out of a graph, with whatever rests on them.

use super::Graph;

impl Graph {
    /// Removes a cell and, if `trim`, those of its sides that border no other cell.
    pub fn remove_cell(&mut self, cell: usize, trim: bool) {
        self.cells[cell].removed = true;
        for corner in std::mem::take(&mut self.cells[cell].corners) {
            self.vertices[corner].cells.retain(|&other| other != cell);
        }
        for side in std::mem::take(&mut self.cells[cell].sides) {
            let before = self.edges[side].cells;
            self.edges[side].cells = before.map(|own| own.filter(|&own| own != cell));
            if trim && before.contains(&Some(cell)) && self.edges[side].cells == [None; 2] {
                self.remove_edge(side);
            }
        }
    }

    pub fn remove_edge(&mut self, edge: usize) {
        for cell in self.cells_along(edge) {
            self.remove_cell(cell, false);
        }
        self.edges[edge].removed = true;
        for end in self.edges[edge].ends {
            self.vertices[end].edges.retain(|&other| other != edge);
        }
    }

    pub fn remove_vertex(&mut self, vertex: usize) {
        while let Some(&edge) = self.vertices[vertex].edges.last() {
            self.remove_edge(edge);
        }
        self.vertices[vertex].removed = true;
    }

    /// The cells that have `edge` for a side: more than two where cells overlap.
    pub fn cells_along(&self, edge: usize) -> Vec<usize> {
        let around = self.vertices[self.edges[edge].ends[0]].cells.iter().copied();
        around.filter(|&cell| self.cells[cell].sides.contains(&edge)).collect()
    }
}
