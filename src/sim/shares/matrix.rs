//! One hour's pushes as a sparse matrix, which is applied in place.
//!
//! Each node has a *row* of terms. The rows are ordered so that most nodes are read before they are
//! written, and the rest are copied aside first. That halves the memory that an hour goes through.

use petgraph::Graph;
use petgraph::visit::DfsPostOrder;

use super::network::{Network, Node};
use crate::sim::engine::each;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    Forwards,
    Backwards,
}

#[derive(Debug)]
pub struct Matrix {
    /// Those that are copied to the places after the network's own.
    copied: Vec<Node>,
    rows: Vec<Row>,
    /// By term.
    sources: Vec<Node>,
    gains: Vec<f64>,
    /// By edge: its term.
    term_of: Vec<u32>,
}

#[derive(Debug)]
struct Row {
    node: Node,
    /// The term after its last.
    end: u32,
}

#[derive(Clone, Copy)]
struct Term {
    source: Node,
    gain: f64,
    /// None for what the node keeps of itself.
    edge: Option<usize>,
}

impl Matrix {
    /// Backwards it is the transpose.
    pub fn new(network: &Network, direction: Direction) -> Matrix {
        let terms = terms(network, direction);
        let mut matrix = Matrix {
            copied: Vec::new(),
            rows: Vec::new(),
            sources: Vec::new(),
            gains: Vec::new(),
            term_of: vec![0; network.pushes.len()],
        };
        let mut is_written = vec![false; terms.len()];
        let mut copy_of = vec![None; terms.len()];
        for node in readers_first(&terms) {
            if matches!(terms[node][..], [only] if only.edge.is_none() && only.gain == 1.0) {
                continue;
            }
            for &Term { source, gain, edge } in &terms[node] {
                let copy = || {
                    matrix.copied.push(source);
                    (network.node_count + matrix.copied.len() - 1) as Node
                };
                let source = match is_written[source as usize] {
                    true => *copy_of[source as usize].get_or_insert_with(copy),
                    false => source,
                };
                if let Some(edge) = edge {
                    matrix.term_of[edge] = matrix.sources.len() as u32;
                }
                matrix.sources.push(source);
                matrix.gains.push(gain);
            }
            is_written[node] = true;
            let (node, end) = (node as Node, matrix.sources.len() as u32);
            matrix.rows.push(Row { node, end });
        }
        matrix
    }

    /// How many places it needs after the network's nodes.
    pub fn copies(&self) -> usize {
        self.copied.len()
    }

    pub fn gain(&self, edge: usize) -> f64 {
        self.gains[self.term_of[edge] as usize]
    }

    #[inline(always)]
    pub fn set_gain(&mut self, edge: usize, gain: f64) {
        self.gains[self.term_of[edge] as usize] = gain;
    }

    #[inline(always)]
    pub fn apply<const N: usize>(&self, nodes: &mut [[f64; N]]) {
        let (own, copies) = nodes.split_at_mut(nodes.len() - self.copied.len());
        for (copy, &node) in copies.iter_mut().zip(&self.copied) {
            *copy = own[node as usize];
        }
        let (sources, gains) = (&self.sources[..], &self.gains[..self.sources.len()]);
        let mut term = 0;
        for row in &self.rows {
            let mut sum = [0.0; N];
            while term < (row.end as usize).min(sources.len()) {
                let (shares, gain) = (nodes[sources[term] as usize], gains[term]);
                sum = each(sum, shares, |sum, share| sum + share * gain);
                term += 1;
            }
            nodes[row.node as usize] = sum;
        }
    }
}

/// By node, in the order in which they are added. That shows in the last bits of a share.
fn terms(network: &Network, direction: Direction) -> Vec<Vec<Term>> {
    let mut terms = vec![Vec::new(); network.keeps.len()];
    for (at, edge) in network.pushes.iter().enumerate() {
        let (source, node) = match direction {
            Direction::Forwards => (edge.from, edge.to),
            Direction::Backwards => (edge.to, edge.from),
        };
        let (gain, edge) = (edge.gain, Some(at));
        terms[node as usize].push(Term { source, gain, edge });
    }
    for ((source, terms), &gain) in (0..).zip(&mut terms).zip(&network.keeps) {
        let (edge, first) = (None, direction == Direction::Backwards);
        if gain != 0.0 {
            terms.insert(
                if first { 0 } else { terms.len() },
                Term { source, gain, edge },
            );
        }
    }
    terms
}

/// Every node, each before those that it reads as far as loops allow.
fn readers_first(terms: &[Vec<Term>]) -> Vec<usize> {
    let mut graph = Graph::<(), ()>::new();
    for _ in terms {
        graph.add_node(());
    }
    for (node, terms) in (0..).zip(terms) {
        graph.extend_with_edges(terms.iter().map(|term| (node, term.source)));
    }
    let (mut search, mut order) = (DfsPostOrder::empty(&graph), Vec::new());
    for start in graph.node_indices() {
        search.move_to(start);
        order.extend(std::iter::from_fn(|| search.next(&graph)).map(|it| it.index()));
    }
    order.reverse();
    order
}
