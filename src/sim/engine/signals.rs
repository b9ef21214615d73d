//! What each link sees of its cause.
//!
//! One array holds every gap from normal that a link can read: first each slot's own, then reported
//! gaps, means, strikes, delayed gaps, gradual gaps and one-sided gaps. Each stage reads only those
//! before it.

use std::collections::BTreeMap;

use super::gaps::{self, Gaps, View};
use super::lane::Lane;
use super::values::Values;
use super::vectors::{Vectors, each};
use super::waits::{Waiting, Waits};
use crate::model::{City, LinkId, On, Side, Wait};

#[derive(Debug, Default)]
pub struct Signals {
    count: usize,
    slots: usize,
    doubled: usize,
    /// The slot behind each reported gap.
    reported: Vec<usize>,
    means: Vec<Vec<(u32, f64)>>,
    strikes: Vec<(usize, On)>,
    waits: Waits,
    /// Each has 1 if it lets through only what is above normal, and −1 if below.
    sides: Vec<(u32, f64)>,
}

impl Signals {
    /// The stages that `links` need, and the signal that each finally reads.
    pub fn plan(
        city: &City,
        links: &[LinkId],
        slot_of: &[usize],
        slots: usize,
        doubled: usize,
    ) -> (Signals, Vec<u32>) {
        let mut plan = Signals {
            count: slots,
            slots,
            doubled,
            ..Signals::default()
        };
        // Links that would work out the same signal share one. Each stage knows its own by what
        // they read, and how.
        let mut known: BTreeMap<(usize, u64), usize> = BTreeMap::new();
        let mut causes: Vec<Vec<(usize, f64)>> = Vec::new();
        for &link in links {
            let mut reads: Vec<_> = city[link]
                .causes
                .iter()
                .map(|&(id, share)| (slot_of[id.index()], share))
                .collect();
            for read in reads
                .iter_mut()
                .filter(|_| city.arrow_of(link).reads_reported)
            {
                read.0 = *known
                    .entry((read.0, 0))
                    .or_insert_with(|| add(&mut plan.count, &mut plan.reported, read.0));
            }
            causes.push(reads);
        }
        let mut means: BTreeMap<Vec<(usize, u64)>, usize> = BTreeMap::new();
        let mean = |reads: Vec<(usize, f64)>| match reads[..] {
            [(only, _)] => only,
            _ => {
                let parts = reads
                    .iter()
                    .map(|&(source, share)| (source, share.to_bits()))
                    .collect();
                let reads = Vec::from_iter(reads.iter().map(|&(at, share)| (at as u32, share)));
                *means
                    .entry(parts)
                    .or_insert_with(|| add(&mut plan.count, &mut plan.means, reads))
            }
        };
        let mut sources: Vec<usize> = causes.into_iter().map(mean).collect();
        let arrows = || links.iter().map(|&link| city.arrow_of(link));
        known.clear();
        for (source, on) in sources
            .iter_mut()
            .zip(arrows())
            .filter_map(|(source, arrow)| Some((source, arrow.on?)))
        {
            let strike = (*source, on);
            *source = *known
                .entry((*source, on as u64))
                .or_insert_with(|| add(&mut plan.count, &mut plan.strikes, strike));
        }
        let (first_wait, mut delays, mut graduals) = (plan.count, Vec::new(), Vec::new());
        known.clear();
        for (source, arrow) in sources.iter_mut().zip(arrows()) {
            if let Wait::Delay(hours) = arrow.wait {
                let delay = Waiting {
                    source: *source as u32,
                    hours: hours as u32,
                };
                *source = *known
                    .entry((*source, hours as u64))
                    .or_insert_with(|| add(&mut plan.count, &mut delays, delay));
            }
        }
        known.clear();
        for (source, arrow) in sources.iter_mut().zip(arrows()) {
            if let Wait::Gradual(hours) = arrow.wait {
                let gradual = Waiting {
                    source: *source as u32,
                    hours,
                };
                *source = *known
                    .entry((*source, hours.to_bits()))
                    .or_insert_with(|| add(&mut plan.count, &mut graduals, gradual));
            }
        }
        known.clear();
        for (source, side) in sources
            .iter_mut()
            .zip(arrows())
            .filter_map(|(source, arrow)| Some((source, arrow.when?)))
        {
            let sided = (*source as u32, if side == Side::Above { 1.0 } else { -1.0 });
            *source = *known
                .entry((*source, side as u64))
                .or_insert_with(|| add(&mut plan.count, &mut plan.sides, sided));
        }
        let (count, mut sources) = (
            plan.count,
            Vec::from_iter(sources.iter().map(|&it| it as u32)),
        );
        let all = (sources.iter_mut())
            .chain(plan.means.iter_mut().flatten().map(|(source, _)| source))
            .chain(delays.iter_mut().map(|delay| &mut delay.source))
            .chain(graduals.iter_mut().map(|gradual| &mut gradual.source))
            .chain(plan.sides.iter_mut().map(|(source, _)| source));
        all.for_each(|source| *source = gaps::source(*source as usize, count, doubled));
        plan.waits = Waits::new(first_wait, delays, &graduals);
        (plan, sources)
    }

    pub fn reads_reports(&self) -> bool {
        !self.reported.is_empty()
    }

    /// Of a single lane, and all 0.
    pub fn gaps(&self) -> Gaps {
        Gaps::new(self.count, self.doubled)
    }

    /// Fills every wait of a single lane with the gap of its cause's starting value.
    pub fn prime(&self, start: &[f64], values: &mut Values) {
        let mut gaps = self.gaps();
        take_gaps(start, gaps.cells_mut());
        self.read_present::<1>(start, gaps.view());
        self.waits.fill(&gaps, values);
    }

    /// Sets one lane's signals for the strikes of this hour.
    #[inline]
    pub fn feel_strikes(&self, lane: &mut Lane) {
        // They are all 0 already, unless this hour or the last had one.
        if lane
            .strikes
            .last()
            .is_none_or(|strike| strike.hour < lane.hour - 1)
        {
            return;
        }
        for (signal, felt) in (self.first_strike()..).zip(&self.strikes) {
            let present = lane
                .strikes
                .iter()
                .rev()
                .take_while(|strike| strike.hour == lane.hour);
            let size = present
                .filter(|strike| (strike.slot, strike.on) == *felt)
                .fold(0.0, |sum, each| sum + each.size);
            lane.values.gaps.set(signal, lane.number, size);
        }
    }

    /// Works out every other signal for this hour, moving the waits on by one. Only the first
    /// `moved` slots can have changed since the last.
    pub fn read<const LANES: usize>(&self, vectors: Vectors, moved: usize, values: &mut Values) {
        vectors.run(
            #[inline(always)]
            || {
                let Values {
                    value,
                    reported,
                    gaps,
                    delayed: ring,
                    ring_start,
                    ..
                } = values;
                gaps.turn_over();
                let cells = gaps.written_ahead() * LANES..moved * LANES;
                take_gaps(&value[cells.clone()], &mut gaps.cells_mut()[cells]);
                let gaps = gaps.view::<LANES>();
                self.read_present(reported, gaps);
                let ring = ring.as_chunks_mut().0;
                self.waits.advance(vectors, ring, ring_start, gaps);
                self.take_sides(gaps);
            },
        );
    }

    fn first_strike(&self) -> usize {
        self.slots + self.reported.len() + self.means.len()
    }

    /// The stages with no memory, after the slots' own gaps.
    #[inline(always)]
    fn read_present<const LANES: usize>(&self, reported: &[f64], gaps: View<LANES>) {
        let reported = reported.as_chunks::<LANES>().0;
        for (gap, &slot) in gaps.from(self.slots).iter().zip(&self.reported) {
            gap.set(each(reported[slot], reported[slot], |value, _| value - 1.0));
        }
        let means = gaps.from(self.slots + self.reported.len());
        for (gap, parts) in means.iter().zip(&self.means) {
            let mut mean = [0.0; LANES];
            for &(source, share) in parts {
                mean = each(mean, gaps.of(source), |sum, gap| sum + gap * share);
            }
            gap.set(mean);
        }
    }

    #[inline(always)]
    fn take_sides<const LANES: usize>(&self, gaps: View<LANES>) {
        let sided = gaps.from(self.count - self.sides.len());
        for (&(source, towards), gap) in self.sides.iter().zip(sided) {
            let seen = gaps.of(source);
            let if_past = |seen: f64, _| if seen * towards > 0.0 { seen } else { 0.0 };
            gap.set(each(seen, seen, if_past));
        }
    }
}

#[inline(always)]
fn take_gaps(values: &[f64], gaps: &mut [f64]) {
    for (gap, value) in gaps.iter_mut().zip(values) {
        *gap = value - 1.0;
    }
}

/// Adds one signal to a stage, and returns its number.
fn add<T>(count: &mut usize, stage: &mut Vec<T>, signal: T) -> usize {
    stage.push(signal);
    *count += 1;
    *count - 1
}
