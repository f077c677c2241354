//! Putting what depends on other things in order.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

/// The strongly connected components of so many `nodes`, each after all that it depends on.
///
/// An edge is a node and one that it depends on.
pub fn components(
    nodes: usize,
    edges: &mut dyn Iterator<Item = (usize, usize)>,
) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::with_capacity(nodes, 0);
    graph.extend_with_edges(edges.map(|(node, needed)| (node as u32, needed as u32)));
    while graph.node_count() < nodes {
        graph.add_node(());
    }
    let numbered =
        |component: Vec<_>| component.into_iter().map(petgraph::graph::NodeIndex::index).collect();
    kosaraju_scc(&graph).into_iter().map(numbered).collect()
}
