//! Which boxes of a drawing lead to which.

use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::NodeFiltered;

use super::drawing::Drawing;

pub struct Graph {
    backwards: DiGraph<(), (), usize>,
    /// By box: the edges that leave it, in the order drawn.
    pub leaving: Vec<Vec<usize>>,
}

impl Graph {
    pub fn of(drawing: &Drawing) -> Graph {
        let mut leaving = vec![Vec::new(); drawing.nodes.len()];
        drawing
            .edges
            .iter()
            .enumerate()
            .for_each(|(at, edge)| leaving[edge.cause].push(at));
        let mut backwards = DiGraph::default();
        drawing
            .nodes
            .iter()
            .for_each(|_| _ = backwards.add_node(()));
        backwards.extend_with_edges(drawing.edges.iter().map(|edge| (edge.effect, edge.cause)));
        Graph { backwards, leaving }
    }

    pub fn count_causes(&self, node: usize) -> usize {
        self.backwards.neighbors(NodeIndex::new(node)).count()
    }

    /// By box: the fewest arrows from it to `goal`, through only the boxes that `is_open`;
    /// `usize::MAX` for no way.
    pub fn distances_to(&self, goal: usize, is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        let open = NodeFiltered::from_fn(&self.backwards, |node| {
            node.index() == goal || is_open(node.index())
        });
        let mut distances = vec![usize::MAX; self.leaving.len()];
        for (node, distance) in dijkstra(&open, NodeIndex::new(goal), None, |_| 1) {
            distances[node.index()] = distance;
        }
        distances
    }
}
