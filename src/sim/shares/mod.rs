//! A variable's distance from normal, carried as a sum of shares: one for each root cause, or for
//! each loop.
//!
//! With each link's gain held as it was in each hour, the city is linear. `network` lays that
//! linear city out, `recorder` replays the term and writes down on a `tape` what is done to it hour
//! by hour, and `pass` runs a tape in either direction. Forwards it follows a few causes to every
//! variable, and backwards one variable to every cause. A tape covers only a few weeks, so
//! memory does not grow with the term.

mod averted;
mod by_loop;
mod delays;
mod entries;
mod equations;
mod holds;
mod matrix;
mod network;
mod pass;
mod recorder;
mod tape;

pub use by_loop::{Mean, weight_in_mean};
pub use entries::Cause;
use entries::Entries;
use matrix::Direction;
use network::{Network, Quantity};
use pass::Pass;
use tape::Tape;

use super::Term;
use super::engine::each;
use crate::model::{Hour, KEYFRAME_HOURS, Lap, LinkId, Span, VariableId};

/// How nearly shares must add up, so that those of a difference still do within 1e-9.
const TOLERANCE: f64 = 4e-10;
/// Shares that are this many times their sum cannot be added up again, in another order, as nearly
/// as that.
const RUNAWAY: f64 = 1e5;

/// A shorter tape takes less memory, but more hours are replayed to reach its start.
const TAPE_HOURS: i32 = KEYFRAME_HOURS / 2;

/// Which of the two accounts a value is taken from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Account {
    /// The city as it was.
    #[default]
    Actual,
    /// The city as the Palace heard it.
    Reported,
}

/// The part of a term that lies upstream of some variables, as a linear system.
///
/// Several sums are worked out at once, one in each of `N` lanes. In a lane that *counts laps*,
/// whatever comes round a loop belongs to that loop from then on. In any other, a share stays with
/// its root.
#[derive(Debug)]
pub struct Tracer<'a> {
    term: &'a Term,
    network: Network,
    entries: Entries,
    /// The node of each variable asked about.
    asked: Vec<usize>,
    /// Of the first.
    asked_normal: f64,
}

/// What some causes came to everywhere. All but `mean` is summed from the first hour to the end of
/// the span.
#[derive(Debug, Clone)]
pub struct Totals {
    means: Vec<f64>,
    values: Vec<f64>,
    pushes: Vec<f64>,
}

impl Totals {
    /// Over the span.
    pub fn mean(&self, variable: VariableId) -> f64 {
        self.means[variable.index()]
    }

    pub fn value(&self, variable: VariableId) -> f64 {
        self.values[variable.index()]
    }

    pub fn push(&self, link: LinkId) -> f64 {
        self.pushes[link.index()]
    }
}

impl<'a> Tracer<'a> {
    pub fn new(term: &'a Term, asked: &[VariableId], account: Account, laps: &[Lap]) -> Tracer<'a> {
        Tracer::beside(term, term, asked, account, laps)
    }

    /// For shares that are to be set against those of `other`.
    pub fn beside(
        term: &'a Term,
        other: &Term,
        asked: &[VariableId],
        account: Account,
        laps: &[Lap],
    ) -> Tracer<'a> {
        let quantity = |&variable: &VariableId| match account {
            Account::Actual => Quantity::Value(variable),
            Account::Reported => Quantity::Reported(variable),
        };
        let quantities: Vec<Quantity> = asked.iter().map(quantity).collect();
        let network = Network::upstream_of(term, &quantities, laps);
        let asked_normal = asked.first().map_or(1.0, |&it| term.city().normal(it));
        let asked = quantities
            .iter()
            .filter_map(|&each| network.real(each))
            .map(|node| node as usize)
            .collect();
        Tracer {
            term,
            entries: Entries::new(term, other, &network, laps),
            network,
            asked,
            asked_normal,
        }
    }

    /// Every cause's share of a weighted sum, over the hours up to `until`, of the first variable
    /// asked about.
    ///
    /// None if the shares do not add up to that sum. When a limit holds a runaway loop against a
    /// push the other way, the linear city still runs away: two shares grow without end and cancel,
    /// until rounding is all that is left.
    pub fn backwards<const N: usize>(
        &self,
        until: Hour,
        counts_laps: [bool; N],
        weights: impl Fn(Hour) -> [f64; N],
    ) -> Option<Vec<(Cause, [f64; N])>> {
        let mut pass = Pass::new(
            &self.network,
            Direction::Backwards,
            counts_laps,
            vec![[0.0; N]; self.entries.causes.len()],
        );
        let spans = self.spans(until).into_iter().rev();
        // An equation's values can be of any size, and its rounding goes with them.
        let (mut sums, mut largest) = ([0.0; N], self.asked_normal.abs().max(1.0));
        let has_equations = !self.network.equations.is_empty();
        self.with_tapes(spans, |tape| {
            pass.backwards(tape, &|hour, nodes| {
                let asked = &mut nodes[self.asked[0]];
                *asked = each(*asked, weights(hour), |worth, weight| worth + weight);
            });
            for &(hour, gap) in &tape.asked {
                sums = each(sums, weights(hour), |sum, weight| sum + weight * gap);
                largest = largest.max(if has_equations { gap.abs() } else { 0.0 });
            }
        });
        let adds_up = |lane: usize| {
            let shares = || pass.causes.iter().map(|shares| shares[lane]);
            let size = sums[lane].abs().max(largest);
            (shares().sum::<f64>() - sums[lane]).abs() <= TOLERANCE * size
                && shares().all(|share| share.abs() <= RUNAWAY * size)
        };
        (0..N).all(adds_up).then(|| {
            self.entries
                .causes
                .iter()
                .copied()
                .zip(pass.causes.iter().copied())
                .collect()
        })
    }

    /// Calls `read` at each hour up to `until`, with the shares of each variable asked about.
    /// `lanes` says how much of a cause goes into each lane.
    pub fn forwards<const N: usize>(
        &self,
        until: Hour,
        counts_laps: [bool; N],
        lanes: impl Fn(Cause) -> [f64; N],
        mut read: impl FnMut(Hour, &mut dyn Iterator<Item = [f64; N]>),
    ) {
        let mut pass = Pass::new(
            &self.network,
            Direction::Forwards,
            counts_laps,
            self.entries.causes.iter().copied().map(lanes).collect(),
        );
        let mut read =
            |hour, nodes: &[[f64; N]]| read(hour, &mut self.asked.iter().map(|&node| nodes[node]));
        self.with_tapes(self.spans(until).into_iter(), |tape| {
            pass.forwards(tape, &mut read)
        });
    }

    /// What some causes together came to at each variable upstream, and along each link.
    pub fn totals(
        &self,
        span: Span,
        counts_laps: bool,
        is_counted: impl Fn(Cause) -> bool,
    ) -> Totals {
        let lanes = self
            .entries
            .causes
            .iter()
            .map(|&cause| [f64::from(u8::from(is_counted(cause)))]);
        let mut pass = Pass::new(
            &self.network,
            Direction::Forwards,
            [counts_laps],
            lanes.collect(),
        )
        .summing_pushes(self.term.city().link_ids().len());
        // By node: up to the span, and within it.
        let mut sums = [(); 2].map(|()| vec![0.0; self.network.keeps.len()]);
        let mut add = |hour, nodes: &[[f64; 1]]| {
            sums[usize::from(hour > span.start)]
                .iter_mut()
                .zip(nodes)
                .for_each(|(sum, node)| *sum += node[0]);
        };
        self.with_tapes(self.spans(span.end).into_iter(), |tape| {
            pass.forwards(tape, &mut add)
        });
        let city = self.term.city();
        let sum = |variable, part: usize| {
            self.network
                .real(Quantity::Value(variable))
                .map_or(0.0, |node| sums[part][node as usize])
        };
        let push = |link: LinkId| {
            let wires = &self.network.wires[self.term.engine.layout().position(link)];
            wires
                .iter()
                .map(|wire| pass.summed_pushes[wire.edge as usize][0])
                .sum::<f64>()
                + pass.summed_reads[link.index()][0]
        };
        Totals {
            means: city
                .variables()
                .map(|each| sum(each, 1) / f64::from(span.hours().max(1)))
                .collect(),
            values: city
                .variables()
                .map(|each| sum(each, 0) + sum(each, 1))
                .collect(),
            pushes: city.link_ids().map(push).collect(),
        }
    }

    /// One for each tape. The first is there even if it has no hours, since it sets the start.
    fn spans(&self, until: Hour) -> Vec<Span> {
        let first = self.term.lived().start;
        let whole = Span::new(first, until.max(first));
        let mut spans = Vec::from_iter(whole.periods(TAPE_HOURS).map(|it| it.within(whole)));
        spans.extend(spans.is_empty().then_some(whole));
        spans
    }

    /// Writing a tape takes far longer than running it, so two are written at once.
    fn with_tapes(&self, spans: impl Iterator<Item = Span>, mut run: impl FnMut(&Tape)) {
        let record = |tape: &mut Tape, &span: &Span| {
            tape.record(self.term, &self.network, &self.entries, span)
        };
        let mut tapes: [Tape; 2] = Default::default();
        for spans in Vec::from_iter(spans).chunks(tapes.len()) {
            let [first, second] = &mut tapes;
            rayon::join(
                || record(first, &spans[0]),
                || spans.get(1).map(|span| record(second, span)),
            );
            tapes[..spans.len()].iter().for_each(&mut run);
        }
    }
}
