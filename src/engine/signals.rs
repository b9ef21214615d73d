//! What each link sees of its cause.
//!
//! One array holds every gap from normal that a link can read: first each slot's own, then reported gaps, means,
//! strikes, delayed gaps, gradual gaps and one-sided gaps. Each stage reads only those before it.

use std::collections::BTreeMap;

use super::state::State;
use crate::city::{City, LinkId, On, Side, Wait};

#[derive(Debug, Default)]
pub struct Signals {
    pub count: usize,
    /// The slot behind each reported gap.
    reported: Vec<usize>,
    means: Vec<Vec<(usize, f64)>>,
    strikes: Vec<(usize, On)>,
    delays: Vec<Delay>,
    /// The signal that each gradual gap follows, and its length.
    graduals: Vec<(usize, f64)>,
    sides: Vec<(usize, Side)>,
}

#[derive(Debug)]
struct Delay {
    source: usize,
    /// Its stretch of `State::delayed`.
    first: usize,
    end: usize,
}

impl Signals {
    /// The stages that `links` need, and the signal that each finally reads.
    pub fn plan(city: &City, links: &[LinkId], slot_of: &[usize], slots: usize) -> (Signals, Vec<u32>) {
        let mut plan = Signals { count: slots, ..Signals::default() };
        // Links that would work out the same signal share one. Each stage knows its own by what they read, and how.
        let mut known: BTreeMap<(usize, u64), usize> = BTreeMap::new();
        let mut causes: Vec<Vec<(usize, f64)>> = Vec::new();
        for &link in links {
            let mut reads: Vec<_> = city[link].causes.iter().map(|&(id, share)| (slot_of[id.index()], share)).collect();
            for read in reads.iter_mut().filter(|_| city.arrow_of(link).reads_reported) {
                read.0 = *known.entry((read.0, 0)).or_insert_with(|| add(&mut plan.count, &mut plan.reported, read.0));
            }
            causes.push(reads);
        }
        let mut means: BTreeMap<Vec<(usize, u64)>, usize> = BTreeMap::new();
        let mean = |reads: Vec<(usize, f64)>| match reads[..] {
            [(only, _)] => only,
            _ => {
                let parts = reads.iter().map(|&(source, share)| (source, share.to_bits())).collect();
                *means.entry(parts).or_insert_with(|| add(&mut plan.count, &mut plan.means, reads))
            }
        };
        let mut sources: Vec<usize> = causes.into_iter().map(mean).collect();
        let arrows = || links.iter().map(|&link| city.arrow_of(link));
        known.clear();
        for (source, on) in sources.iter_mut().zip(arrows()).filter_map(|(source, arrow)| Some((source, arrow.on?))) {
            let strike = (*source, on);
            *source =
                *known.entry((*source, on as u64)).or_insert_with(|| add(&mut plan.count, &mut plan.strikes, strike));
        }
        known.clear();
        for (source, arrow) in sources.iter_mut().zip(arrows()) {
            if let Wait::Delay(hours) = arrow.wait {
                let first = plan.delays.last().map_or(0, |delay| delay.end);
                let delay = Delay { source: *source, first, end: first + hours as usize };
                *source = *known
                    .entry((*source, hours as u64))
                    .or_insert_with(|| add(&mut plan.count, &mut plan.delays, delay));
            }
        }
        known.clear();
        for (source, arrow) in sources.iter_mut().zip(arrows()) {
            if let Wait::Gradual(hours) = arrow.wait {
                let gradual = (*source, hours);
                *source = *known
                    .entry((*source, hours.to_bits()))
                    .or_insert_with(|| add(&mut plan.count, &mut plan.graduals, gradual));
            }
        }
        known.clear();
        for (source, side) in sources.iter_mut().zip(arrows()).filter_map(|(source, arrow)| Some((source, arrow.when?)))
        {
            let sided = (*source, side);
            *source =
                *known.entry((*source, side as u64)).or_insert_with(|| add(&mut plan.count, &mut plan.sides, sided));
        }
        (plan, sources.into_iter().map(|source| source as u32).collect())
    }

    /// Fills every wait with the gap of its cause's starting value.
    pub fn prime(&self, state: &mut State) {
        let mut gaps = vec![0.0; self.count];
        self.read_present(state, state.value.len(), &mut gaps);
        state.delayed =
            self.delays.iter().flat_map(|delay| (delay.first..delay.end).map(|_| gaps[delay.source])).collect();
        state.delay_heads = self.delays.iter().map(|delay| delay.first).collect();
        state.gradual = self.graduals.iter().map(|&(source, _)| gaps[source]).collect();
    }

    /// Works out every signal for this hour, moving the waits on by one. Only the first `moved` slots can have
    /// changed since `gaps` was last filled.
    pub fn read(&self, state: &mut State, moved: usize, gaps: &mut [f64]) {
        let known = self.read_present(state, moved, gaps);
        let (present, waited) = gaps.split_at_mut(known);
        let (delayed, gradual) = waited.split_at_mut(self.delays.len());
        pass_delays(&self.delays, &mut state.delay_heads, &mut state.delayed, present, delayed);
        ease_graduals(&self.graduals, &mut state.gradual, present, gradual);
        let (whole, sided) = gaps.split_at_mut(self.count - self.sides.len());
        take_sides(&self.sides, whole, sided);
    }

    /// The stages with no memory. Returns how many signals they fill.
    fn read_present(&self, state: &State, moved: usize, gaps: &mut [f64]) -> usize {
        for (gap, value) in gaps.iter_mut().zip(&state.value[..moved]) {
            *gap = value - 1.0;
        }
        for (gap, &slot) in gaps[state.value.len()..].iter_mut().zip(&self.reported) {
            *gap = state.reported[slot] - 1.0;
        }
        let (single, means) = gaps.split_at_mut(state.value.len() + self.reported.len());
        take_means(&self.means, single, means);
        let struck = &mut means[self.means.len()..][..self.strikes.len()];
        struck.fill(0.0);
        for strike in state.strikes.iter().rev().take_while(|strike| strike.hour == state.hour) {
            for (size, _) in struck.iter_mut().zip(&self.strikes).filter(|(_, felt)| **felt == (strike.slot, strike.on))
            {
                *size += strike.size;
            }
        }
        single.len() + self.means.len() + self.strikes.len()
    }
}

// Not inlined, for the same reason as the passes of `loops`.
#[inline(never)]
fn pass_delays(delays: &[Delay], heads: &mut [usize], rings: &mut [f64], present: &[f64], gaps: &mut [f64]) {
    for ((delay, head), gap) in delays.iter().zip(heads).zip(gaps) {
        *gap = std::mem::replace(&mut rings[*head], present[delay.source]);
        *head = if *head + 1 == delay.end { delay.first } else { *head + 1 };
    }
}

#[inline(never)]
fn ease_graduals(graduals: &[(usize, f64)], seen: &mut [f64], present: &[f64], gaps: &mut [f64]) {
    for ((&(source, hours), seen), gap) in graduals.iter().zip(seen).zip(gaps) {
        let eased = *seen + (present[source] - *seen) / hours;
        // A gap that dies away would end among the subnormal numbers, which are many times slower to work with.
        *seen = if eased.abs() < VANISHED { 0.0 } else { eased };
        *gap = *seen;
    }
}

#[inline(never)]
fn take_means(means: &[Vec<(usize, f64)>], single: &[f64], gaps: &mut [f64]) {
    for (gap, parts) in gaps.iter_mut().zip(means) {
        *gap = parts.iter().fold(0.0, |sum, &(source, share)| sum + single[source] * share);
    }
}

#[inline(never)]
fn take_sides(sides: &[(usize, Side)], whole: &[f64], gaps: &mut [f64]) {
    for (&(source, side), gap) in sides.iter().zip(gaps) {
        let seen = whole[source];
        *gap = if (seen > 0.0) == (side == Side::Above) { seen } else { 0.0 };
    }
}

const VANISHED: f64 = 1e-100;

/// Adds one signal to a stage, and returns its number.
fn add<T>(count: &mut usize, stage: &mut Vec<T>, signal: T) -> usize {
    stage.push(signal);
    *count += 1;
    *count - 1
}
