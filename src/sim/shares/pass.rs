//! Running a tape: forwards as it is written, or backwards with each operation transposed (the
//! adjoint).
//!
//! Forwards, a node holds the shares that have reached it. Backwards, it holds how much a share
//! there would come to in the end.

use super::delays::{Delays, Shares, zeros};
use super::matrix::{Direction, Matrix};
use super::network::{Departure, Network, Node};
use super::tape::{Op, Tape};
use crate::model::{DAY, Hour};

/// A share that dies away would end among the subnormal numbers, which are many times slower to
/// work with.
const VANISHED: f64 = 1e-60;

#[derive(Debug)]
pub struct Pass<'a, const N: usize> {
    network: &'a Network,
    /// 1 in each lane that counts laps.
    laps: [f64; N],
    /// By cause. Forwards, how much of it each lane takes; backwards, its share so far.
    pub causes: Vec<[f64; N]>,
    nodes: Shares<N>,
    pushes: Matrix,
    /// By edge, if they are asked for.
    pub summed_pushes: Vec<[f64; N]>,
    /// Likewise by link, for equations.
    pub summed_reads: Vec<[f64; N]>,
    delays: Vec<Delays<'a, N>>,
}

#[inline(always)]
fn times<const N: usize>(lanes: [f64; N], gain: f64) -> [f64; N] {
    add_times([0.0; N], lanes, gain)
}

#[inline(always)]
fn add_times<const N: usize>(sum: [f64; N], lanes: [f64; N], gain: f64) -> [f64; N] {
    crate::sim::engine::each(sum, lanes, |sum, share| sum + share * gain)
}

#[inline(always)]
fn masked<const N: usize>(lanes: [f64; N], mask: [f64; N]) -> [f64; N] {
    crate::sim::engine::each(lanes, mask, |share, mask| share * mask)
}

/// `nodes[to] += lanes × gain`.
#[inline(always)]
fn add<const N: usize>(nodes: &mut [[f64; N]], to: Node, lanes: [f64; N], gain: f64) {
    nodes[to as usize] = add_times(nodes[to as usize], lanes, gain);
}

/// `nodes[to] += nodes[from] × gain`.
#[inline(always)]
fn carry<const N: usize>(nodes: &mut [[f64; N]], from: Node, to: Node, gain: f64) {
    add(nodes, to, nodes[from as usize], gain);
}

/// Those from one gate, or from all, each with the index of its loop among the causes.
#[inline(always)]
fn departures(
    network: &Network,
    tape: &Tape,
    gate: Option<u32>,
) -> impl Iterator<Item = (Departure, u32)> {
    let all = network
        .departures
        .iter()
        .copied()
        .zip(tape.loops.iter().copied());
    all.filter(move |(each, _)| gate.is_none_or(|gate| each.gate == gate as usize))
}

impl<'a, const N: usize> Pass<'a, N> {
    pub fn new(
        network: &'a Network,
        direction: Direction,
        counts_laps: [bool; N],
        causes: Vec<[f64; N]>,
    ) -> Self {
        let pushes = Matrix::new(network, direction);
        Pass {
            network,
            laps: counts_laps.map(|counts| f64::from(u8::from(counts))),
            causes,
            nodes: zeros(network.node_count + pushes.copies()),
            pushes,
            summed_pushes: Vec::new(),
            summed_reads: Vec::new(),
            delays: (network.delays.iter())
                .map(|(&hours, nodes)| Delays::new(hours, nodes))
                .collect(),
        }
    }

    pub fn summing_pushes(self, links: usize) -> Self {
        Pass {
            summed_pushes: vec![[0.0; N]; self.network.pushes.len()],
            summed_reads: vec![[0.0; N]; links],
            ..self
        }
    }

    pub fn forwards(&mut self, tape: &Tape, read: &mut impl FnMut(Hour, &[[f64; N]])) {
        for (at, edge) in self.network.pushes.iter().enumerate() {
            self.pushes.set_gain(at, edge.gain);
        }
        self.network.vectors.for_lanes(N).run(
            #[inline(always)]
            || {
                for &op in &tape.ops {
                    self.run(op, tape);
                    if let Op::Reached(hour) = op {
                        read(hour, &self.nodes);
                    }
                }
            },
        );
    }

    /// At each hour, `weigh` adds what a share is worth then to the nodes that are asked about.
    pub fn backwards(&mut self, tape: &Tape, weigh: &impl Fn(Hour, &mut [[f64; N]])) {
        for (edge, &gain) in tape.gains.iter().enumerate() {
            self.pushes.set_gain(edge, gain);
        }
        self.network.vectors.for_lanes(N).run(
            #[inline(always)]
            || {
                for &op in tape.ops.iter().rev() {
                    self.run_transposed(op, tape);
                    if let Op::Reached(hour) = op {
                        weigh(hour, &mut self.nodes);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn run(&mut self, op: Op, tape: &Tape) {
        let (network, nodes) = (self.network, &mut self.nodes[..]);
        match op {
            Op::Set { to, from, gain } => nodes[to as usize] = times(nodes[from as usize], gain),
            Op::Add { to, from, gain } => carry(nodes, from, to, gain),
            Op::Read {
                to,
                from,
                gain,
                link,
            } => {
                carry(nodes, from, to, gain);
                if let Some(sum) = link.and_then(|it| self.summed_reads.get_mut(it.index())) {
                    *sum = add_times(*sum, nodes[from as usize], gain);
                }
            }
            Op::Clear(node) => nodes[node as usize] = [0.0; N],
            Op::Enter {
                node,
                cause,
                amount,
            } => add(nodes, node, self.causes[cause as usize], amount),
            Op::Hold {
                node,
                cause,
                gap,
                added,
            } => {
                let amounts = self.laps.map(|lap| if lap == 0.0 { added } else { gap });
                nodes[node as usize] = masked(nodes[node as usize], self.laps.map(|lap| 1.0 - lap));
                add(
                    nodes,
                    node,
                    masked(self.causes[cause as usize], amounts),
                    1.0,
                );
            }
            Op::Gain { edge, after, .. } => self.pushes.set_gain(edge as usize, after),
            Op::Depart { gaps, gate } => {
                for (each, cause) in departures(network, tape, gate) {
                    let shares = times(nodes[each.from as usize], -1.0);
                    let net = add_times(
                        shares,
                        self.causes[cause as usize],
                        tape.gaps[gaps as usize + each.gate],
                    );
                    nodes[each.to as usize] = masked(net, self.laps);
                }
            }
            Op::FillWaits => {
                network
                    .into_waits
                    .iter()
                    .for_each(|edge| carry(nodes, edge.from, edge.to, edge.gain));
                self.scale_graduals();
                for delays in &mut self.delays {
                    delays.fill(&mut self.nodes);
                }
            }
            Op::MoveWaits => {
                for edge in &network.into_waits {
                    carry(nodes, edge.from, edge.to, edge.gain);
                }
                self.pass_delays();
            }
            Op::Push => {
                let edges = network.pushes.iter().enumerate();
                for (sum, (at, edge)) in self.summed_pushes.iter_mut().zip(edges) {
                    *sum = add_times(*sum, nodes[edge.from as usize], self.pushes.gain(at));
                }
                self.pushes.apply(nodes);
            }
            Op::Reached(hour) => self.forget_the_vanished(hour),
        }
    }

    #[inline(always)]
    fn run_transposed(&mut self, op: Op, tape: &Tape) {
        let (network, nodes) = (self.network, &mut self.nodes[..]);
        let take = |nodes: &mut [[f64; N]], node: Node| {
            std::mem::replace(&mut nodes[node as usize], [0.0; N])
        };
        match op {
            Op::Set { to, from, gain } => {
                let worth = take(nodes, to);
                add(nodes, from, worth, gain);
            }
            Op::Add { to, from, gain } | Op::Read { to, from, gain, .. } => {
                carry(nodes, to, from, gain)
            }
            Op::Clear(node) => nodes[node as usize] = [0.0; N],
            Op::Enter {
                node,
                cause,
                amount,
            } => add(&mut self.causes, cause, nodes[node as usize], amount),
            Op::Hold {
                node,
                cause,
                gap,
                added,
            } => {
                let amounts = self.laps.map(|lap| if lap == 0.0 { added } else { gap });
                add(
                    &mut self.causes,
                    cause,
                    masked(nodes[node as usize], amounts),
                    1.0,
                );
                nodes[node as usize] = masked(nodes[node as usize], self.laps.map(|lap| 1.0 - lap));
            }
            Op::Gain { edge, before, .. } => self.pushes.set_gain(edge as usize, before),
            Op::Depart { gaps, gate } => {
                for (each, cause) in departures(network, tape, gate) {
                    let worth = masked(take(nodes, each.to), self.laps);
                    add(nodes, each.from, worth, -1.0);
                    add(
                        &mut self.causes,
                        cause,
                        worth,
                        tape.gaps[gaps as usize + each.gate],
                    );
                }
            }
            Op::FillWaits => {
                self.delays.iter().for_each(|delays| delays.empty(nodes));
                self.scale_graduals();
                network
                    .into_waits
                    .iter()
                    .for_each(|edge| carry(&mut self.nodes, edge.to, edge.from, edge.gain));
            }
            Op::MoveWaits => {
                self.pass_delays();
                let nodes = &mut self.nodes[..];
                for edge in &network.into_waits {
                    carry(nodes, edge.to, edge.from, edge.gain);
                }
            }
            Op::Push => self.pushes.apply(nodes),
            Op::Reached(hour) => self.forget_the_vanished(hour),
        }
    }

    /// A gradual wait has taken one hour's part of its cause, and is to hold all the rest.
    fn scale_graduals(&mut self) {
        for &(node, hours) in &self.network.graduals {
            self.nodes[node as usize] = times(self.nodes[node as usize], hours - 1.0);
        }
    }

    #[inline(always)]
    fn pass_delays(&mut self) {
        for delays in &mut self.delays {
            delays.advance(&mut self.nodes);
        }
    }

    #[inline(always)]
    fn forget_the_vanished(&mut self, hour: Hour) {
        if hour.is_multiple_of(DAY) {
            for share in self.nodes[..self.network.keeps.len()].as_flattened_mut() {
                *share = if share.abs() < VANISHED { 0.0 } else { *share };
            }
        }
    }
}
