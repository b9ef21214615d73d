//! The linear city: a node for each number that holds shares, and an edge for each way that they
//! pass between two.
//!
//! Each lap has a *shadow*: a copy of its boxes that is fed only from its gate, and pushes only on
//! its gate. What departs into it is the gate's whole gap, in the loop's name, less the gate's
//! shares. So what comes back is taken from whoever had it and given to the loop.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::equation::Rule;
use crate::model::{Kind, Lap, LinkId, LoopId, On, Sets, VariableId, Wait};
use crate::sim::Term;
use crate::sim::engine::{Vectors, settles};
use crate::sim::inputs::has_a_normal;

pub type Node = u32;

/// No share ever reaches it. It stands for every multiplier that nothing pushes.
const NOTHING: Node = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Value(VariableId),
    Resting(VariableId),
    Multiplier(VariableId, Sets),
    Reported(VariableId),
    /// Room to work out a reading that leaves some pushes out.
    Reading(VariableId),
    /// What arrows that act on a moment feel in one hour.
    Strike(VariableId, On),
    /// The multiplier of the odds as it stood when an occurrence began, by the occurrence's index.
    Odds(usize),
    /// A memory inside an equation, by its node in the city's system.
    Hidden(usize),
}

/// The real city, or the shadow of a lap by its index.
pub type Layer = Option<usize>;

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub from: Node,
    pub to: Node,
    pub gain: f64,
}

/// One of the edges that carry a link's push.
#[derive(Debug, Clone, Copy)]
pub struct Wire {
    pub edge: u32,
    /// What the link's gain is multiplied by.
    pub weight: f64,
}

/// Where a lap leaves its gate.
#[derive(Debug, Clone, Copy)]
pub struct Departure {
    pub from: Node,
    pub to: Node,
    pub of: LoopId,
    /// In `Network::gates`.
    pub gate: usize,
}

/// One copy of a variable or a hidden node that has a formula.
#[derive(Debug)]
pub struct Equation {
    pub value: Node,
    /// What a pile is about to gain, or what enters a delay.
    pub next: Node,
    /// What leaves a delay.
    pub arriving: Option<Node>,
    pub is_real: bool,
    pub reads: Vec<Read>,
}

#[derive(Debug)]
pub struct Read {
    /// By its place among the formula's inputs.
    pub input: usize,
    pub link: Option<LinkId>,
    pub from: Node,
}

#[derive(Debug)]
pub struct Network {
    pub vectors: Vectors,
    /// The first that was asked about.
    pub asked: Option<Quantity>,
    /// Departures are not among them.
    pub nodes: BTreeMap<(Quantity, Layer), Node>,
    /// By node: how much of itself it keeps from hour to hour. Those past its end keep all.
    pub keeps: Vec<f64>,
    pub node_count: usize,
    pub into_waits: Vec<Edge>,
    /// Each gradual wait, with its length.
    pub graduals: Vec<(Node, f64)>,
    /// By their hours.
    pub delays: BTreeMap<usize, Vec<Node>>,
    /// A link's edges have no gain until a tape gives them one.
    pub pushes: Vec<Edge>,
    /// By the link's position in the engine's layout.
    pub wires: Vec<Vec<Wire>>,
    /// What laps depart from.
    pub gates: Vec<Quantity>,
    pub departures: Vec<Departure>,
    /// By node in the city's system.
    pub equations: BTreeMap<usize, Vec<Equation>>,
    /// The length of an hour, in the equations' time.
    pub step: f64,
}

/// Links that read the same nodes in the same way share one wait. Numbers are kept as their bits,
/// to have an order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WaitKey {
    reads: Vec<(Node, u64)>,
    is_gradual: bool,
    hours: u64,
}

struct Builder<'a> {
    term: &'a Term,
    laps: &'a [Lap],
    network: Network,
    /// Those whose gap was ever other than 0, or might have been.
    moving: BTreeSet<VariableId>,
    departures: BTreeMap<(Quantity, usize), Node>,
    waits: BTreeMap<WaitKey, Node>,
    unwired: Vec<(Quantity, Layer, Node)>,
}

impl Network {
    pub fn upstream_of(term: &Term, asked: &[Quantity], laps: &[Lap]) -> Network {
        let layout = term.engine.layout();
        let network = Network {
            vectors: layout.vectors,
            asked: asked.first().copied(),
            nodes: BTreeMap::new(),
            keeps: vec![0.0],
            node_count: 0,
            into_waits: Vec::new(),
            graduals: Vec::new(),
            delays: BTreeMap::new(),
            pushes: Vec::new(),
            wires: vec![Vec::new(); layout.gain.len()],
            gates: Vec::new(),
            departures: Vec::new(),
            equations: BTreeMap::new(),
            step: layout.clock.step,
        };
        let (departures, waits, unwired) = Default::default();
        let mut builder = Builder {
            term,
            laps,
            network,
            moving: moving(term),
            departures,
            waits,
            unwired,
        };
        for &quantity in asked {
            builder.node(quantity, None);
        }
        while let Some((quantity, layer, node)) = builder.unwired.pop() {
            builder.wire(quantity, layer, node);
        }
        let mut network = builder.network;
        network.node_count = network.keeps.len();
        for (index, occurrence) in term.occurrences().iter().enumerate() {
            let odds = Quantity::Multiplier(occurrence.variable, Sets::Odds);
            for (layer, _) in network.copies(odds).collect::<Vec<_>>() {
                network
                    .nodes
                    .insert((Quantity::Odds(index), layer), network.node_count as Node);
                network.node_count += 1;
            }
        }
        network.interleave();
        network
    }

    pub fn find(&self, quantity: Quantity, layer: Layer) -> Option<Node> {
        self.nodes.get(&(quantity, layer)).copied()
    }

    pub fn real(&self, quantity: Quantity) -> Option<Node> {
        self.find(quantity, None)
    }

    /// Where a node of the city's system comes among the gates, if it is one.
    pub fn gate_of(&self, node: usize) -> Option<u32> {
        let is_it = |&gate: &Quantity| gate == Quantity::Value(VariableId::at(node));
        self.gates.iter().position(is_it).map(|at| at as u32)
    }

    /// The real node of a quantity, and those in shadows.
    pub fn copies(&self, quantity: Quantity) -> impl Iterator<Item = (Layer, Node)> {
        self.nodes
            .range((quantity, None)..=(quantity, Some(usize::MAX)))
            .map(|(key, &node)| (key.1, node))
    }

    /// Puts every node's first edge before any node's second. Another order would change the last
    /// bits of the shares.
    fn interleave(&mut self) {
        let mut counts = vec![0; self.keeps.len()];
        let mut order: Vec<(u32, usize)> = Vec::new();
        for (index, edge) in self.pushes.iter().enumerate() {
            counts[edge.to as usize] += 1;
            order.push((counts[edge.to as usize], index));
        }
        order.sort_unstable();
        let mut moved_to = vec![0; order.len()];
        (0..)
            .zip(&order)
            .for_each(|(new, &(_, old))| moved_to[old] = new);
        self.pushes = order.iter().map(|&(_, old)| self.pushes[old]).collect();
        self.wires
            .iter_mut()
            .flatten()
            .for_each(|wire| wire.edge = moved_to[wire.edge as usize]);
    }
}

fn moving(term: &Term) -> BTreeSet<VariableId> {
    let (city, layout) = (term.city(), term.engine.layout());
    let moves_by_itself = |&variable: &VariableId| {
        let is_pushed =
            city.box_of(variable).kind != Kind::Event && !city[variable].incoming.is_empty();
        let starts = [layout.start[layout.slot(variable)], city[variable].start];
        is_pushed
            || city.box_of(variable).equation.is_some()
            || starts != [city.normal(variable); 2]
    };
    let decided = term.engine.state().made.iter().map(|made| made.variable);
    let happened = term.occurrences().iter().map(|each| each.variable);
    let intervened = term
        .intervention_orders()
        .flat_map(|(_, it)| it.variables.iter().copied());
    city.variables()
        .filter(moves_by_itself)
        .chain(intervened)
        .chain(decided)
        .chain(happened)
        .collect()
}

impl Builder<'_> {
    fn add_node(&mut self, keeps: f64) -> Node {
        self.network.keeps.push(keeps);
        self.network.keeps.len() as Node - 1
    }

    fn node(&mut self, quantity: Quantity, layer: Layer) -> Node {
        if let Some(node) = self.network.find(quantity, layer) {
            return node;
        }
        if let Quantity::Multiplier(variable, sets) = quantity
            && !self.is_pushed(variable, sets, layer)
        {
            self.network.nodes.insert((quantity, layer), NOTHING);
            return NOTHING;
        }
        let node = self.add_node(match quantity {
            Quantity::Value(variable) if settles(self.term.city(), (variable, None)) => 0.0,
            Quantity::Multiplier(..) | Quantity::Strike(..) => 0.0,
            _ => 1.0,
        });
        self.network.nodes.insert((quantity, layer), node);
        self.unwired.push((quantity, layer, node));
        node
    }

    fn is_pushed(&self, event: VariableId, sets: Sets, layer: Layer) -> bool {
        let city = self.term.city();
        city[event].incoming.iter().any(|&link| {
            let is_on = |lap: usize| self.laps[lap].arrows.contains(&city[link].arrow);
            city.arrow_of(link).sets == Some(sets) && layer.is_none_or(is_on)
        })
    }

    /// Makes the nodes that one needs, and the edges into it.
    fn wire(&mut self, quantity: Quantity, layer: Layer, node: Node) {
        let (term, layout) = (self.term, self.term.engine.layout());
        match quantity {
            Quantity::Value(variable) if term.city().box_of(variable).kind == Kind::Event => {
                for sets in Sets::ALL {
                    self.node(Quantity::Multiplier(variable, sets), layer);
                }
            }
            Quantity::Value(variable) if term.city().box_of(variable).equation.is_some() => {
                self.wire_equation(variable.index(), layer, node)
            }
            Quantity::Hidden(hidden) => self.wire_equation(hidden, layer, node),
            Quantity::Value(variable) => {
                let starts = [
                    layout.start[layout.slot(variable)],
                    term.city()[variable].start,
                ];
                let rests_off_normal = starts != [term.city().normal(variable); 2]
                    || term.made_on(variable).next().is_some();
                if layer.is_none()
                    && term.city().box_of(variable).kind == Kind::Settles
                    && rests_off_normal
                {
                    let from = self.node(Quantity::Resting(variable), None);
                    self.network.pushes.push(Edge {
                        from,
                        to: node,
                        gain: 1.0,
                    });
                }
                self.wire_links(variable, None, layer, node);
            }
            Quantity::Multiplier(variable, sets) => {
                self.wire_links(variable, Some(sets), layer, node)
            }
            Quantity::Reported(variable) => {
                self.node(Quantity::Value(variable), layer);
                self.node(Quantity::Reading(variable), layer);
            }
            Quantity::Strike(variable, on) => {
                let strikes = term.engine.state().strikes.iter();
                for strike in
                    strikes.filter(|each| (each.slot, each.on) == (layout.slot(variable), on))
                {
                    let event = term.occurrences()[strike.occurrence].variable;
                    if layer.is_none() || event == variable {
                        self.node(Quantity::Multiplier(event, Sets::Odds), layer);
                    }
                }
            }
            Quantity::Resting(_) | Quantity::Reading(_) | Quantity::Odds(_) => {}
        }
    }

    fn wire_links(&mut self, variable: VariableId, sets: Option<Sets>, layer: Layer, node: Node) {
        let (city, laps) = (self.term.city(), self.laps);
        for &link in city[variable]
            .incoming
            .iter()
            .filter(|&&link| city.arrow_of(link).sets == sets)
        {
            if layer.is_none() {
                self.wire_link(link, None, node);
            }
            for (index, lap) in laps
                .iter()
                .enumerate()
                .filter(|(_, lap)| lap.arrows.contains(&city[link].arrow))
            {
                let comes_back = layer.is_none() && lap.gate == city[variable].of;
                if comes_back || layer == Some(index) {
                    self.wire_link(link, Some(index), node);
                }
            }
        }
    }

    /// `node` is of the city's system, and `value` is its copy in one layer.
    fn wire_equation(&mut self, node: usize, layer: Layer, value: Node) {
        let (city, laps) = (self.term.city(), self.laps);
        let (system, is_hidden) = (city.system(), |node| node > city.system().time());
        let owner = city[system.owner(node)].of;
        let comes_back =
            |lap: &usize| layer.is_none() && !is_hidden(node) && laps[*lap].gate == owner;
        let returning = (0..laps.len()).filter(comes_back).map(Some);
        let inputs = system.nodes[node]
            .formula()
            .map_or(&[][..], |it| &it.inputs);
        let mut reads = Vec::new();
        for from_layer in [layer].into_iter().chain(returning) {
            let lap = from_layer.map(|lap| (lap, &laps[lap]));
            for (at, input) in inputs
                .iter()
                .enumerate()
                .filter(|(_, it)| has_a_normal(city, it.node))
            {
                let (cause, link) = (VariableId::at(input.node), input.link);
                let from = match lap {
                    _ if is_hidden(input.node) => {
                        self.node(Quantity::Hidden(input.node), from_layer)
                    }
                    _ if !self.moving.contains(&cause) => continue,
                    None => self.node(Quantity::Value(cause), None),
                    Some((_, lap))
                        if link.is_some_and(|it| !lap.arrows.contains(&city[it].arrow)) =>
                    {
                        continue;
                    }
                    Some((_, lap)) if lap.gate != city[cause].of => {
                        self.node(Quantity::Value(cause), from_layer)
                    }
                    Some((lap, _)) if link.is_some() => self.departure(Quantity::Value(cause), lap),
                    Some(_) => continue,
                };
                reads.push(Read {
                    input: at,
                    link,
                    from,
                });
            }
        }
        let next = self.add_node(1.0);
        let arriving = match system.nodes[node].rule {
            Rule::Delays { steps: 1, .. } => Some(next),
            Rule::Delays { steps, .. } => {
                Some(self.wait(&[(next, 1.0)], Wait::Delay(steps as i32 - 1)))
            }
            _ => None,
        };
        let is_real = layer.is_none();
        let copy = Equation {
            value,
            next,
            arriving,
            is_real,
            reads,
        };
        self.network.equations.entry(node).or_default().push(copy);
    }

    /// From the link's causes in one layer.
    fn wire_link(&mut self, link: LinkId, layer: Layer, to: Node) {
        let (city, layout) = (self.term.city(), self.term.engine.layout());
        let (arrow, causes) = (city.arrow_of(link), &city[link].causes);
        let mut reads: Vec<(Node, f64)> = Vec::new();
        for &(cause, share) in causes {
            let quantity = match arrow.on {
                Some(on) => Quantity::Strike(cause, on),
                None if arrow.reads_reported => Quantity::Reported(cause),
                None => Quantity::Value(cause),
            };
            if self.moving.contains(&cause) {
                let node = match layer.filter(|&lap| self.laps[lap].gate == arrow.cause) {
                    Some(lap) => self.departure(quantity, lap),
                    None => self.node(quantity, layer),
                };
                // A single cause's share is in the engine's gain already.
                reads.push((node, if causes.len() == 1 { 1.0 } else { share }));
            }
        }
        if arrow.wait != Wait::None && !reads.is_empty() {
            reads = vec![(self.wait(&reads, arrow.wait), 1.0)];
        }
        let rate = layout.rate[layout.slot(city[link].effect)];
        for (from, weight) in reads {
            let wire = Wire {
                edge: self.network.pushes.len() as u32,
                weight: weight * rate,
            };
            self.network.wires[layout.position(link)].push(wire);
            self.network.pushes.push(Edge {
                from,
                to,
                gain: 0.0,
            });
        }
    }

    fn departure(&mut self, quantity: Quantity, lap: usize) -> Node {
        if let Some(&node) = self.departures.get(&(quantity, lap)) {
            return node;
        }
        let (from, to) = (self.node(quantity, None), self.add_node(0.0));
        let gates = &mut self.network.gates;
        let gate = gates
            .iter()
            .position(|&each| each == quantity)
            .unwrap_or_else(|| {
                gates.push(quantity);
                gates.len() - 1
            });
        self.network.departures.push(Departure {
            from,
            to,
            of: self.laps[lap].of,
            gate,
        });
        self.departures.insert((quantity, lap), to);
        to
    }

    fn wait(&mut self, reads: &[(Node, f64)], wait: Wait) -> Node {
        let (hours, is_gradual) = (wait.hours(), matches!(wait, Wait::Gradual(_)));
        let bits = reads.iter().map(|&(node, share)| (node, share.to_bits()));
        let key = WaitKey {
            reads: bits.collect(),
            is_gradual,
            hours: hours.to_bits(),
        };
        if let Some(&node) = self.waits.get(&key) {
            return node;
        }
        let taken = if is_gradual { 1.0 / hours } else { 1.0 };
        let to = self.add_node(1.0 - taken);
        let Network {
            into_waits,
            graduals,
            delays,
            ..
        } = &mut self.network;
        into_waits.extend(reads.iter().map(|&(from, share)| Edge {
            from,
            to,
            gain: share * taken,
        }));
        if is_gradual {
            graduals.push((to, hours));
        } else {
            delays.entry(hours as usize).or_default().push(to);
        }
        self.waits.insert(key, to);
        to
    }
}
