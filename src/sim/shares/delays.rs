//! The shares that are on their way through delays.

use aligned_vec::{AVec, CACHELINE_ALIGN, ConstAlign};

use super::network::Node;
use crate::sim::engine::each;

/// Aligned, so that no node's lanes straddle two cache lines.
pub type Shares<const N: usize> = AVec<[f64; N], ConstAlign<CACHELINE_ALIGN>>;

pub fn zeros<const N: usize>(count: usize) -> Shares<N> {
    AVec::from_iter(CACHELINE_ALIGN, std::iter::repeat_n([0.0; N], count))
}

/// All the delays of one length. They lie side by side, so that an hour reads them in one sweep.
#[derive(Debug)]
pub struct Delays<'a, const N: usize> {
    nodes: &'a [Node],
    /// By hour and node.
    ring: Shares<N>,
    /// Where the hour that is used next begins. It goes round, and it is all one which way.
    head: usize,
}

impl<'a, const N: usize> Delays<'a, N> {
    pub fn new(hours: usize, nodes: &'a [Node]) -> Self {
        let ring = zeros(hours * nodes.len());
        Delays {
            nodes,
            ring,
            head: 0,
        }
    }

    /// Moves each node's shares into every hour of its delay.
    pub fn fill(&mut self, nodes: &mut [[f64; N]]) {
        for (at, &node) in self.nodes.iter().enumerate() {
            let shares = std::mem::replace(&mut nodes[node as usize], [0.0; N]);
            let own = self.ring[at..].iter_mut().step_by(self.nodes.len());
            own.for_each(|it| *it = shares);
        }
    }

    /// The transpose of `fill`.
    pub fn empty(&self, nodes: &mut [[f64; N]]) {
        for (at, &node) in self.nodes.iter().enumerate() {
            let own = self.ring[at..].iter().step_by(self.nodes.len());
            nodes[node as usize] = own.fold([0.0; N], |sum, &it| each(sum, it, |a, b| a + b));
        }
    }

    /// By one hour. It is its own transpose.
    #[inline(always)]
    pub fn advance(&mut self, nodes: &mut [[f64; N]]) {
        let next = self.head + self.nodes.len();
        for (&node, oldest) in self.nodes.iter().zip(&mut self.ring[self.head..next]) {
            // With `mem::swap` the lanes would be copied one by one.
            let (node, arriving) = (
                &mut nodes[node as usize],
                each(*oldest, *oldest, |it, _| it + 0.0),
            );
            *oldest = *node;
            *node = arriving;
        }
        self.head = if next == self.ring.len() { 0 } else { next };
        prefetch_index::prefetch_index(&self.ring, self.head);
    }
}
