//! The numbers of one run, or of eight that are simulated at once, one in each SIMD lane.
//!
//! Each slot or signal has one cell for each *lane*, next to one another, so that a vector instruction works on
//! several terms at once. A single term is the case of one lane.

use std::ops::{Deref, DerefMut};

use aligned_vec::{AVec, CACHELINE_ALIGN, ConstAlign};

use super::layout::{BLOCK, Layout};
use super::loops::Shrunk;
use super::state::RunState;
use crate::model::Hour;

/// Aligned, so that no slot's lanes straddle two cache lines.
pub type Cells = AVec<f64, ConstAlign<CACHELINE_ALIGN>>;

#[derive(Debug, Clone)]
pub struct Values {
    pub lanes: usize,
    /// The last hour in which a decision or an event set a value, in any lane.
    pub stirred: Hour,
    /// By slot and lane.
    pub value: Cells,
    /// By slot and lane: a settling slot's resting level, and 0 for the rest.
    pub rest: Cells,
    /// By slot and lane: the Palace's account.
    pub reported: Cells,
    /// By slot and lane: the last time that word of a failure changed the Palace's account.
    pub refreshed: Vec<Hour>,
    /// By signal and lane: what the links read in the hour just lived. There is room for a power of two of signals.
    pub gaps: Cells,
    /// A ring of past gaps for each delay, end to end, by lane.
    pub delayed: Cells,
    pub delay_heads: Vec<u32>,
    /// By watch and lane: for how many hours its line has been crossed.
    pub headline_hours: Cells,
    pub ending_hours: Cells,
    /// By position: the layout's gain, or 0 once cut.
    pub gain: Cells,
    /// By position: each link's pushes, after shrinking, since whoever keeps the record last cleared them. Only a
    /// single lane has this and the next.
    pub summed: Cells,
    /// The slots that were stopped at a limit in the hour just lived, in order.
    pub shrunk: Vec<Shrunk>,
}

/// One run's lane of the values, with the rest of its state.
pub struct Lane<'a> {
    pub run: &'a mut RunState,
    pub values: &'a mut Values,
    pub number: usize,
}

/// Each value once for every lane.
pub fn cells(values: impl IntoIterator<Item = f64>, lanes: usize) -> Cells {
    let spread: Vec<f64> = values.into_iter().flat_map(|value| std::iter::repeat_n(value, lanes)).collect();
    AVec::from_slice(CACHELINE_ALIGN, &spread)
}

pub fn zeros(count: usize) -> Cells {
    cells([0.0], count)
}

impl Values {
    /// Before the run-in.
    pub fn at_start(layout: &Layout, hour: Hour, lanes: usize) -> Values {
        let start = || layout.start.iter().copied();
        let mut values = Values {
            lanes,
            stirred: hour,
            value: cells(start(), lanes),
            rest: cells(start().zip(&layout.keeps).map(|(start, keeps)| start * (1.0 - keeps)), lanes),
            reported: cells(start(), lanes),
            refreshed: vec![hour; layout.start.len() * lanes],
            gaps: zeros(layout.signals.count.next_power_of_two() * lanes),
            delayed: zeros(0),
            delay_heads: Vec::new(),
            headline_hours: zeros(layout.headlines.len() * lanes),
            ending_hours: zeros(layout.endings.len() * lanes),
            gain: cells(layout.gain.iter().copied(), 1),
            summed: zeros(if lanes == 1 { layout.gain.len() } else { 0 }),
            shrunk: Vec::new(),
        };
        layout.signals.prime(&layout.start, &mut values);
        values
    }

    /// Adds some links' pushes in the hour just lived, after shrinking. There must be a single lane, and the
    /// positions must be in order.
    pub fn pushes(&self, layout: &Layout, positions: &[usize], pushes: &mut Vec<f64>) {
        let first = pushes.len();
        pushes.extend(positions.iter().map(|&at| self.gain[at] * self.gaps[layout.source[at] as usize]));
        for shrunk in &self.shrunk {
            for at in shrunk.positions.clone().step_by(BLOCK).filter_map(|each| positions.binary_search(&each).ok()) {
                pushes[first + at] = shrunk.applied_to(pushes[first + at]);
            }
        }
    }
}

impl Lane<'_> {
    /// Where this lane's figure for a slot or a signal is.
    pub fn cell(&self, index: usize) -> usize {
        index * self.values.lanes + self.number
    }

    pub fn value(&self, slot: usize) -> f64 {
        self.values.value[self.cell(slot)]
    }

    pub fn reported(&self, slot: usize) -> f64 {
        self.values.reported[self.cell(slot)]
    }

    pub fn rest(&self, slot: usize) -> f64 {
        self.values.rest[self.cell(slot)]
    }

    pub fn set_value(&mut self, slot: usize, value: f64) {
        let cell = self.cell(slot);
        (self.values.value[cell], self.values.stirred) = (value, self.run.hour);
    }

    /// A link's push as the loops last turned, before any shrinking.
    pub fn full_push(&self, layout: &Layout, position: usize) -> f64 {
        self.values.gain[position] * self.values.gaps[self.cell(layout.source[position] as usize)]
    }
}

impl Deref for Lane<'_> {
    type Target = RunState;

    fn deref(&self) -> &RunState {
        self.run
    }
}

impl DerefMut for Lane<'_> {
    fn deref_mut(&mut self) -> &mut RunState {
        self.run
    }
}
