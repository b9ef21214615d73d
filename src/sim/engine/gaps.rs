//! The array of signals that links read.
//!
//! A batch writes the next hour's gap of a slot as it writes the slot, while other links are still
//! reading this hour's. So the first slots are *doubled*: each has a second place, in an upper half
//! of the array, and the two are used by turns. The number by which such a slot is read points to
//! the upper half, and a mask turns it to the lower in every other hour.

use std::cell::Cell;

use super::cells::{BLOCK, Cells, LANES, cells, zeros};
use super::lane_math::Slots;

#[derive(Debug, Clone)]
pub struct Gaps {
    /// By signal and lane. A single lane has no upper half.
    cells: Cells,
    lanes: usize,
    /// How many signals each half has room for: a power of two.
    half: usize,
    doubled: usize,
    /// For the hour just lived.
    mask: usize,
}

/// The gaps of one hour, which can be written while they are read.
#[derive(Clone, Copy)]
pub struct View<'a, const LANES: usize> {
    signals: &'a [Cell<[f64; LANES]>],
    mask: usize,
}

/// The same for a batch as it writes its slots, with room for the next hour's.
#[derive(Clone, Copy)]
pub struct LaneView<'a> {
    cells: &'a [Cell<f64>],
    mask: usize,
    /// By doubled block.
    pub next: &'a [NextGaps],
}

pub type NextGaps = [Cell<f64>; BLOCK * LANES];

/// The number by which a signal is read.
pub fn source(signal: usize, signals: usize, doubled: usize) -> u32 {
    let upper = usize::from(signal < doubled) * signals.next_power_of_two();
    (upper + signal) as u32
}

impl Gaps {
    /// Of a single lane.
    pub fn new(signals: usize, doubled: usize) -> Gaps {
        let half = signals.next_power_of_two();
        Gaps {
            cells: zeros(half),
            lanes: 1,
            half,
            doubled,
            mask: half - 1,
        }
    }

    /// A single lane's gaps in each of several, with those that its `values` will have next.
    pub fn widened(&self, lanes: usize, values: &[f64]) -> Gaps {
        let next = values[..self.doubled].iter().map(|value| value - 1.0);
        let upper = next.chain(std::iter::repeat(0.0)).take(self.half);
        Gaps {
            cells: cells(self.cells.iter().copied().chain(upper), lanes),
            lanes,
            ..*self
        }
    }

    /// What was read in the hour just lived.
    pub fn of(&self, source: u32, lane: usize) -> f64 {
        self.cells[(source as usize & self.mask) * self.lanes + lane]
    }

    /// For a signal that is not a slot's.
    pub fn set(&mut self, signal: usize, lane: usize, gap: f64) {
        self.cells[signal * self.lanes + lane] = gap;
    }

    /// For a slot that was set between two turns of the loops.
    pub fn set_next(&mut self, slot: usize, lane: usize, gap: f64) {
        if slot < self.written_ahead() {
            self.set(self.first_next() + slot, lane, gap);
        }
    }

    /// How many slots have their gaps already as an hour begins.
    pub fn written_ahead(&self) -> usize {
        if self.lanes == 1 { 0 } else { self.doubled }
    }

    /// The next hour's gaps become this hour's.
    pub fn turn_over(&mut self) {
        self.mask ^= if self.lanes == 1 { 0 } else { self.half };
    }

    pub fn cells(&self) -> &[f64] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [f64] {
        &mut self.cells
    }

    #[inline(always)]
    pub fn view<const LANES: usize>(&mut self) -> View<'_, LANES> {
        let all = Cell::from_mut(self.cells.as_chunks_mut::<LANES>().0).as_slice_of_cells();
        View {
            signals: &all[..=self.mask],
            mask: self.mask,
        }
    }

    #[inline(always)]
    pub fn lane_view(&mut self) -> LaneView<'_> {
        // It is narrowed so that the compiler sees that nothing can overflow.
        let (first, mask) = (self.first_next(), self.mask as u32 as usize * LANES);
        let cells = Cell::from_mut(&mut self.cells[..]).as_slice_of_cells();
        LaneView {
            cells: &cells[..mask + LANES],
            mask,
            next: cells[first * LANES..].as_chunks().0,
        }
    }

    fn first_next(&self) -> usize {
        !self.mask & self.half
    }
}

impl<'a, const LANES: usize> View<'a, LANES> {
    /// The mask also keeps every read in bounds with no test.
    #[inline(always)]
    pub fn of(self, source: u32) -> [f64; LANES] {
        self.signals[source as usize & self.mask].get()
    }

    /// The places of the signals from one on, none of which is doubled.
    #[inline(always)]
    pub fn from(self, signal: usize) -> &'a [Cell<[f64; LANES]>] {
        &self.signals[signal..]
    }
}

impl LaneView<'_> {
    /// Each source is times `LANES`.
    #[inline(always)]
    pub fn of(self, sources: &[u32; BLOCK]) -> Slots {
        let mut gaps = [[0.0; LANES]; BLOCK];
        for slot in 0..BLOCK {
            let first = sources[slot] as usize & self.mask;
            let cells = &self.cells[first..first + LANES];
            for lane in 0..LANES {
                gaps[slot][lane] = cells[lane].get();
            }
        }
        gaps
    }
}
