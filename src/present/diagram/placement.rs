//! Where the boxes go, by simulated annealing from fixed seeds, so that one page always comes out
//! the same.
//!
//! The cost keeps names apart, arrows off other boxes and each other, loops round and empty, and
//! boxes as far apart as the arrows between them are many.

use std::f32::consts::TAU;

use petgraph::algo::dijkstra;
use petgraph::graphmap::UnGraphMap;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use rayon::prelude::*;

use super::geometry::{centred, encloses, middle_of, polar, segment_meets, segments_cross};
use super::graph::{Graph, sheet_for};
use super::routing::Plan;
use crate::present::figure::{Point, Size, Vector, expanded};

const MARGIN: f32 = 24.0;
const BETWEEN_NAMES: Size = Size::new(34.0, 30.0);
const MOVES_FOR_EACH_BOX: usize = 1100;
const MOST_MOVES: usize = 240_000;
const MOST_TRIES: usize = 8;

const CROSSING: f32 = 9.0;
const THROUGH_A_BOX: f32 = 13.0;
const INSIDE_A_LOOP: f32 = 5.0;

/// The centre of each box.
pub fn place(graph: &Graph) -> Vec<Point> {
    let (sheet, count) = (sheet_for(graph), graph.nodes.len());
    if let Some(centres) = super::given::centres(graph, sheet) {
        return centres;
    }
    let centre = Point::new(sheet.width / 2.0, sheet.height / 2.0);
    if let [ring] = &graph.rings[..]
        && graph.edges.len() == count
        && ring.nodes.len() == count
        && count <= 12
    {
        let radius = (70.0 + 24.0 * count as f32).min(sheet.height / 2.0 - 46.0);
        let turn = |node| {
            ring.nodes
                .iter()
                .position(|&each| each == node)
                .unwrap_or(0) as f32
                / count as f32
        };
        return (0..count)
            .map(|node| centre + polar(radius, (turn(node) - 0.25) * TAU))
            .collect();
    }
    let moves = (count * MOVES_FOR_EACH_BOX).min(MOST_MOVES);
    let tries = (0..(MOST_MOVES / moves.max(1)).clamp(1, MOST_TRIES))
        .into_par_iter()
        .map(|seed| {
            let (cost, centres) = Annealing::new(graph, sheet, seed as u64).run(moves);
            (
                cost + 2.0 * Plan::new(graph.clone(), &centres).untidiness(),
                centres,
            )
        });
    tries
        .collect::<Vec<_>>()
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
        .unwrap_or_default()
}

struct Annealing<'a> {
    graph: &'a Graph,
    sheet: Size,
    at: Vec<Point>,
    /// Pairs of boxes that an arrow joins, each once.
    lines: Vec<[usize; 2]>,
    /// The fewest arrows between each two boxes.
    hops: Vec<Vec<f32>>,
    /// The room that each two boxes need between them, which is more where an arrow has marks to
    /// carry.
    between: Vec<Vec<Size>>,
    /// The length that an arrow should have.
    length: f32,
    /// The corners of a regular polygon, for each ring.
    corners: Vec<Vec<Vector>>,
    dice: ChaCha8Rng,
}

impl Annealing<'_> {
    fn new(graph: &Graph, sheet: Size, seed: u64) -> Annealing<'_> {
        let count = graph.nodes.len();
        let joining = graph.edges.iter().filter(|edge| edge.from != edge.to);
        let mut lines: Vec<[usize; 2]> = joining
            .map(|edge| [edge.from.min(edge.to), edge.from.max(edge.to)])
            .collect();
        lines.sort_unstable();
        lines.dedup();
        let polygon = |sides: usize| {
            (0..sides)
                .map(|corner| polar(1.0, corner as f32 / sides as f32 * TAU))
                .collect()
        };
        let mut between = vec![vec![BETWEEN_NAMES; count]; count];
        for edge in &graph.edges {
            let marked = 42.0 + 14.0 * (f32::from(edge.waits) + f32::from(edge.acts));
            let length = if graph.has_twin(edge) { 88.0 } else { marked };
            let room = between[edge.from][edge.to].max(Size::new(length + 6.0, length));
            (between[edge.from][edge.to], between[edge.to][edge.from]) = (room, room);
        }
        let mut annealing = Annealing {
            between,
            graph,
            sheet,
            at: vec![Point::origin(); count],
            hops: hops(count, &lines),
            lines,
            length: ((sheet.width * sheet.height / count.max(1) as f32).sqrt() * 0.9).min(165.0),
            corners: graph
                .rings
                .iter()
                .map(|ring| polygon(ring.nodes.len()))
                .collect(),
            dice: ChaCha8Rng::seed_from_u64(seed),
        };
        for node in 0..count {
            let anywhere = Point::new(
                annealing.share() * sheet.width,
                annealing.share() * sheet.height,
            );
            annealing.put(node, anywhere);
        }
        annealing
    }

    fn share(&mut self) -> f32 {
        (self.dice.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    fn any_node(&mut self) -> usize {
        self.dice.next_u32() as usize % self.at.len()
    }

    fn put(&mut self, node: usize, at: Point) {
        let within = |at: f32, size: f32, room: f32| {
            at.min(room - size / 2.0 - MARGIN).max(size / 2.0 + MARGIN)
        };
        let size = self.graph.nodes[node].size;
        self.at[node] = Point::new(
            within(at.x, size.width, self.sheet.width),
            within(at.y, size.height, self.sheet.height),
        );
    }

    fn run(mut self, moves: usize) -> (f32, Vec<Point>) {
        for step in 0..moves {
            let done = step as f32 / moves as f32;
            let heat = 5.0 * 0.06f32.powf(done);
            // Boxes may pass through each other at first, or a tangle could never come undone.
            let firmness = (0.02 + 1.4 * done * done).min(1.0);
            let (node, other, kind) = (self.any_node(), self.any_node(), self.share());
            let moved = if kind < 0.12 && node != other {
                &[node, other][..]
            } else {
                &[node][..]
            };
            let cost = |this: &Self| {
                moved
                    .iter()
                    .map(|&each| this.cost_of(each, firmness))
                    .sum::<f32>()
            };
            let (before, was) = (cost(&self), [self.at[node], self.at[other]]);
            if moved.len() == 2 {
                self.put(node, was[1]);
                self.put(other, was[0]);
            } else {
                let radius = if kind < 0.3 {
                    2.2 * self.length
                } else {
                    self.length * (0.08 + 0.7 * (1.0 - done))
                };
                let step = polar(radius * self.share(), self.share() * TAU);
                self.put(node, was[0] + step);
            }
            if cost(&self) - before > -heat * self.share().max(1e-9).ln() {
                (self.at[other], self.at[node]) = (was[1], was[0]);
            }
        }
        (
            (0..self.at.len()).map(|node| self.cost_of(node, 1.0)).sum(),
            self.at,
        )
    }

    /// All of the cost that moving this box can change.
    fn cost_of(&self, node: usize, firmness: f32) -> f32 {
        let (at, nodes) = (&self.at, &self.graph.nodes);
        let area = |node: usize| expanded(centred(at[node], nodes[node].size), 9.0);
        let mut cost = 0.0;
        for other in (0..at.len()).filter(|&other| other != node) {
            let (apart, hops) = (at[other] - at[node], self.hops[node][other]);
            let stretch = apart.length() / (self.length * hops) - 1.0;
            cost += stretch * stretch * if hops == 1.0 { 2.6 } else { 2.2 / hops };
            let room = nodes[node].size + nodes[other].size;
            let between = self.between[node][other];
            let overlap = (room.width / 2.0 + between.width - apart.x.abs())
                .min(room.height / 2.0 + between.height - apart.y.abs());
            cost += firmness * overlap.max(0.0) * 1.5;
        }
        for &[a, b] in &self.lines {
            let line = [at[a], at[b]];
            if a != node && b != node {
                cost += firmness * THROUGH_A_BOX * f32::from(segment_meets(line, area(node)));
                continue;
            }
            let crossed = self
                .lines
                .iter()
                .filter(|&&[c, d]| segments_cross(line, [at[c], at[d]]))
                .count();
            let met = (0..at.len())
                .filter(|&other| other != a && other != b && segment_meets(line, area(other)))
                .count();
            cost += CROSSING * crossed as f32 + firmness * THROUGH_A_BOX * met as f32;
        }
        for (ring, corners) in self
            .graph
            .rings
            .iter()
            .zip(&self.corners)
            .filter(|(ring, _)| ring.nodes.len() > 2)
        {
            let outline = ring.nodes.iter().map(|&each| at[each]);
            if ring.nodes.contains(&node) {
                let strangers = (0..at.len()).filter(|other| !ring.nodes.contains(other));
                cost += INSIDE_A_LOOP
                    * strangers
                        .filter(|&other| encloses(outline.clone(), at[other]))
                        .count() as f32;
                cost += 7.0 * ring.nodes.len() as f32 * out_of_round(outline, corners);
            } else {
                cost += INSIDE_A_LOOP * f32::from(encloses(outline, at[node]));
            }
        }
        cost
    }
}

/// From 0, for the corners of a regular polygon in order, either way round, up to 1.
fn out_of_round(outline: impl ExactSizeIterator<Item = Point> + Clone, corners: &[Vector]) -> f32 {
    let middle = middle_of(outline.clone());
    let (mut spread, mut fits) = (1e-3, [Vector::zero(); 2]);
    for (point, corner) in outline.map(|point| point - middle).zip(corners) {
        spread += point.square_length();
        for (fit, way) in fits.iter_mut().zip([1.0, -1.0]) {
            let along = point.x * corner.x + way * point.y * corner.y;
            *fit += Vector::new(along, point.y * corner.x - way * point.x * corner.y);
        }
    }
    1.0 - fits[0].square_length().max(fits[1].square_length()) / (spread * corners.len() as f32)
}

/// Boxes that nothing joins count as a few arrows apart.
fn hops(count: usize, lines: &[[usize; 2]]) -> Vec<Vec<f32>> {
    let joined = UnGraphMap::<usize, ()>::from_edges(lines.iter().map(|&[a, b]| (a, b)));
    let from = |start: usize| {
        let hops = dijkstra(&joined, start, None, |_| 1.0);
        (0..count)
            .map(|node| hops.get(&node).copied().unwrap_or(3.5))
            .collect()
    };
    (0..count).map(from).collect()
}

/// Drawn as tightly as it can be without getting more tangled, so that it can be shown large.
pub fn close_up(graph: Graph) -> Plan {
    const APART: f32 = 19.0;
    let centres = place(&graph);
    let (roomy, middle) = (
        Plan::new(graph.clone(), &centres),
        middle_of(centres.iter().copied()),
    );
    let tighter = [0.3, 0.4, 0.5, 0.6, 0.7, 0.85]
        .into_iter()
        .filter_map(|share| {
            let centres: Vec<Point> = centres
                .iter()
                .map(|&at| middle + (at - middle) * share)
                .collect();
            let areas: Vec<_> = graph
                .nodes
                .iter()
                .zip(&centres)
                .map(|(node, &at)| expanded(centred(at, node.size), APART))
                .collect();
            let are_apart = areas
                .iter()
                .enumerate()
                .all(|(at, area)| areas[..at].iter().all(|other| !other.intersects(area)));
            are_apart.then(|| Plan::new(graph.clone(), &centres))
        });
    { tighter }
        .find(|plan| plan.untidiness() <= roomy.untidiness() + 1.0)
        .unwrap_or(roomy)
}
