//! The numbers that a drawing lacks, chosen so that it moves as much as it can without reaching a
//! limit.
//!
//! No arrow is added. A reinforcing loop must then grow for ever, so it is the pace that keeps it
//! in bounds for a term.

use super::drawing::{Delay, Drawing};
use super::graph::Graph;
use crate::model::{DAY, YEAR};

pub const NUDGE: f64 = 0.25;
/// For an arrow with a delay mark.
pub const DELAY_DAYS: f64 = 14.0;
/// How far from normal a nudge may take any box. The floor is at 1.
const FURTHEST: f64 = 0.85;
/// In days, the quickest first.
const PACES: [i32; 16] = [
    21, 28, 42, 56, 77, 105, 140, 182, 252, 364, 546, 728, 1092, 1820, 3640, 18_200,
];
/// Of a large drawing, only so many boxes are tried, evenly spaced.
const MOST_NUDGED: usize = 300;

pub struct Calibration {
    /// By box.
    pub piles: Vec<bool>,
    /// By edge.
    pub strengths: Vec<f64>,
    pub pace_in_days: i32,
}

pub fn choose(drawing: &mut Drawing) -> Calibration {
    let graph = Graph::of(drawing);
    let has_stocks = drawing.nodes.iter().any(|node| node.is_stock);
    let mut piles: Vec<bool> = drawing
        .nodes
        .iter()
        .map(|node| node.is_stock || !has_stocks)
        .collect();
    // A loop needs a pile, or it would go round every few hours.
    for node in 0..piles.len() {
        if !piles[node] {
            let back = graph.distances_to(node, |other| !piles[other]);
            piles[node] = graph.leaving[node]
                .iter()
                .any(|&edge| back[drawing.edges[edge].effect] != usize::MAX);
        }
    }
    let share =
        |effect: usize| (100.0 / graph.count_causes(effect) as f64).floor().max(1.0) / 100.0;
    let strengths = drawing
        .edges
        .iter()
        .map(|edge| {
            if piles[edge.effect] {
                1.0
            } else {
                share(edge.effect)
            }
        })
        .collect();
    let mut calibration = Calibration {
        piles,
        strengths,
        pace_in_days: 0,
    };
    let nudged = || (0..drawing.nodes.len()).step_by(drawing.nodes.len().div_ceil(MOST_NUDGED));
    let too_quick = PACES.partition_point(|&pace| {
        nudged().any(|node| calibration.goes_too_far(drawing, node, pace))
    });
    calibration.pace_in_days = PACES[too_quick.min(PACES.len() - 1)];
    if too_quick == PACES.len() {
        drawing
            .notes
            .push("Even at the slowest pace, a nudge may take some box to a limit.".into());
    }
    calibration
}

impl Calibration {
    /// Whether one nudge takes some box too far within a term. It goes by days, which is near
    /// enough, and far quicker.
    fn goes_too_far(&self, drawing: &Drawing, nudged: usize, pace: i32) -> bool {
        let (mut gaps, mut seen) = (vec![0.0; self.piles.len()], vec![0.0; drawing.edges.len()]);
        let mut pushes = gaps.clone();
        gaps[nudged] = NUDGE;
        (0..YEAR / DAY).any(|_| {
            pushes.fill(0.0);
            for ((edge, seen), strength) in drawing.edges.iter().zip(&mut seen).zip(&self.strengths)
            {
                let gap = gaps[edge.cause];
                *seen = match edge.delay {
                    Delay::None => gap,
                    Delay::Marked => *seen + (gap - *seen) / DELAY_DAYS,
                    Delay::Hours(hours) | Delay::Fixed(hours) => {
                        *seen + (gap - *seen) / (hours / f64::from(DAY)).max(1.0)
                    }
                };
                pushes[edge.effect] += *seen
                    * if edge.is_opposite == Some(true) {
                        -strength
                    } else {
                        *strength
                    };
            }
            for (node, (gap, push)) in gaps.iter_mut().zip(&pushes).enumerate() {
                *gap = if self.piles[node] {
                    *gap + push / f64::from(pace)
                } else {
                    push + if node == nudged { NUDGE } else { 0.0 }
                };
            }
            gaps.iter().any(|gap| gap.abs() > FURTHEST)
        })
    }
}
