//! Every loop's mean share in many spans at once.
//!
//! A pass forwards follows eight loops to every span, and a pass backwards eight spans to every loop.
//! Whichever is less work is used, and the passes share their tapes.
//!
//! In a city of very many loops, nearly all are too far off to matter. So the nearest are followed
//! first, beside a few *sketches*: sums of all the others, each with a weight drawn evenly between −1
//! and 1. A sketch comes to under a hundredth of its largest share at most one time in a hundred. So
//! four small sketches rule out every loop in them, and are wrong one time in a hundred million.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::matrix::Direction;
use super::pass::Pass;
use super::{Cause, Tracer};
use crate::model::{Hour, LoopId, Span};
use crate::sim::Dice;
use crate::sim::engine::each;

const LANES: usize = 8;
/// Each has its own copy of every node.
const MOST_PASSES: usize = 8;
const MANY_LOOPS: usize = 64;
const SKETCHES: usize = 4;
const NEAREST: usize = 2 * LANES - SKETCHES;
const SKETCH_MARGIN: f64 = 100.0;

/// What goes into one lane forwards: some loops, each with its weight.
type Column = BTreeMap<LoopId, f64>;

/// The values of one variable after each hour of a span.
#[derive(Debug, Clone, Copy)]
pub struct Mean {
    /// By its place among those that the tracer was asked about.
    pub variable: usize,
    pub span: Span,
    /// A share that is smaller than this may be given as 0.
    pub least: f64,
}

impl Tracer<'_> {
    /// By mean, and then by loop. The loops nearest to the variables should come first.
    pub fn loop_shares(&self, loops: &[LoopId], means: &[Mean]) -> Vec<Vec<f64>> {
        if loops.len() <= MANY_LOOPS || means.len() <= 2 * LANES {
            return self.follow_all(loops, means);
        }
        let (nearest, others) = loops.split_at(NEAREST);
        let mut weights = Dice::new(0, "sketch", "").rolls().map(|it| 2.0 * it - 1.0);
        let sketches = (0..SKETCHES).map(|_| others.iter().copied().zip(&mut weights).collect());
        let columns = Vec::from_iter(nearest.iter().map(alone).chain(sketches));
        let mut shares = self.follow_loops(&columns, means);
        let mut in_doubt = Vec::new();
        for (at, (shares, mean)) in shares.iter_mut().zip(means).enumerate() {
            let is_small = |sketch: f64| sketch.abs() * SKETCH_MARGIN < mean.least;
            if !shares.drain(NEAREST..).all(is_small) {
                in_doubt.push(at);
            }
            shares.resize(loops.len(), 0.0);
        }
        let again = Vec::from_iter(in_doubt.iter().map(|&at| means[at]));
        for (at, own) in in_doubt.into_iter().zip(self.follow_all(loops, &again)) {
            shares[at] = own;
        }
        shares
    }

    fn follow_all(&self, loops: &[LoopId], means: &[Mean]) -> Vec<Vec<f64>> {
        let mut latest_first = Vec::from_iter(0..means.len());
        latest_first.sort_by_key(|&at| std::cmp::Reverse(means[at].span.end));
        let hours = |own: &[usize]| (means[own[0]].span.end - self.term.lived().start) as usize;
        let backwards: usize = latest_first.chunks(LANES).map(hours).sum();
        let longest = latest_first.chunks(LANES).map(hours).next();
        let mut shares = vec![Vec::new(); means.len()];
        if longest.is_some_and(|hours| loops.len().div_ceil(LANES) * hours <= backwards) {
            for own in loops.chunks(MOST_PASSES * LANES) {
                let more = self.follow_loops(&Vec::from_iter(own.iter().map(alone)), means);
                shares
                    .iter_mut()
                    .zip(more)
                    .for_each(|(all, more)| all.extend(more));
            }
        } else {
            for own in latest_first.chunks(MOST_PASSES * LANES) {
                let means = Vec::from_iter(own.iter().map(|&at| means[at]));
                for (&at, found) in own.iter().zip(self.follow_means(loops, &means)) {
                    shares[at] = found;
                }
            }
        }
        shares
    }

    /// By mean and column.
    fn follow_loops(&self, columns: &[Column], means: &[Mean]) -> Vec<Vec<f64>> {
        // A span's sum is the running sum at its end, less that at its start.
        let mut ends: BTreeMap<Hour, Vec<(usize, f64)>> = BTreeMap::new();
        for (at, Mean { span, .. }) in means.iter().enumerate() {
            let weight = weight_in_mean(*span, span.end);
            ends.entry(span.start).or_default().push((at, -weight));
            ends.entry(span.end).or_default().push((at, weight));
        }
        let begin = |columns: &[Column]| {
            let weight = |cause: Cause, lane: usize| match cause {
                Cause::Loop(id) => columns.get(lane)?.get(&id).copied(),
                _ => None,
            };
            let lanes = |&cause| std::array::from_fn(|lane| weight(cause, lane).unwrap_or(0.0));
            let causes = self.entries.causes.iter().map(lanes).collect();
            let pass = Pass::new(&self.network, Direction::Forwards, [true; LANES], causes);
            let zeros = |count| vec![[0.0; LANES]; count];
            (pass, zeros(self.asked.len()), zeros(means.len()))
        };
        let mut passes = Vec::from_iter(columns.chunks(LANES).map(begin));
        let until = ends.keys().next_back().copied().unwrap_or_default();
        self.with_tapes(self.spans(until).into_iter(), |tape| {
            passes.par_iter_mut().for_each(|(pass, sums, shares)| {
                pass.forwards(tape, &mut |hour, nodes| {
                    for (sum, &node) in sums.iter_mut().zip(&self.asked) {
                        *sum = each(*sum, nodes[node], |sum, share| sum + share);
                    }
                    for &(at, weight) in ends.get(&hour).into_iter().flatten() {
                        let sum = sums[means[at].variable];
                        shares[at] = each(shares[at], sum, |mean, sum| mean + weight * sum);
                    }
                })
            })
        });
        let of_mean = |mean: usize| {
            let lanes = passes.iter().flat_map(|(.., shares)| shares[mean]);
            lanes.take(columns.len()).collect()
        };
        (0..means.len()).map(of_mean).collect()
    }

    /// By mean and loop. The means must be in order of their ends, the latest first.
    fn follow_means(&self, loops: &[LoopId], means: &[Mean]) -> Vec<Vec<f64>> {
        let begin = |own| {
            let causes = vec![[0.0; LANES]; self.entries.causes.len()];
            (
                Pass::new(&self.network, Direction::Backwards, [true; LANES], causes),
                own,
            )
        };
        let mut passes: Vec<(_, &[Mean])> = means.chunks(LANES).map(begin).collect();
        self.with_tapes(self.spans(means[0].span.end).into_iter().rev(), |tape| {
            let has_begun = |own: &[Mean]| tape.start <= own[0].span.end;
            let begun = passes.par_iter_mut().filter(|(_, own)| has_begun(own));
            begun.for_each(|(pass, own)| {
                pass.backwards(tape, &|hour, nodes| {
                    for (lane, mean) in own.iter().enumerate() {
                        nodes[self.asked[mean.variable]][lane] += weight_in_mean(mean.span, hour);
                    }
                })
            })
        });
        let of_mean = |mean: usize| {
            let (pass, _) = &passes[mean / LANES];
            let share =
                |&id| pass.causes[self.entries.index(Cause::Loop(id)) as usize][mean % LANES];
            loops.iter().map(share).collect()
        };
        (0..means.len()).map(of_mean).collect()
    }
}

fn alone(&id: &LoopId) -> Column {
    Column::from([(id, 1.0)])
}

/// A mean is over the values after each hour of its span.
pub fn weight_in_mean(span: Span, hour: Hour) -> f64 {
    if span.contains(hour - 1) {
        1.0 / f64::from(span.hours())
    } else {
        0.0
    }
}
