//! What each link sees of its cause.
//!
//! One array holds every gap from normal that a link can read: first each slot's own, then reported
//! gaps, means, strikes, delayed gaps, gradual gaps and one-sided gaps. Each stage reads only those
//! before it.

use std::collections::BTreeMap;

use super::lane::Lane;
use super::values::{Values, cells};
use super::vectors::{Vectors, each, quotient};
use crate::model::{City, LinkId, On, Side, Wait};

#[derive(Debug, Default)]
pub struct Signals {
    pub count: usize,
    slots: usize,
    /// The slot behind each reported gap.
    reported: Vec<usize>,
    means: Vec<Vec<(usize, f64)>>,
    strikes: Vec<(usize, On)>,
    delays: Vec<Delay>,
    /// The signal that each gradual gap follows.
    graduals: Vec<u32>,
    gradual_hours: Vec<f64>,
    /// Of those hours, if all are fit for `quotient`.
    reciprocals: Option<Vec<f64>>,
    sides: Vec<(usize, Side)>,
}

#[derive(Debug)]
struct Delay {
    source: u32,
    /// Its stretch of `Values::delayed`.
    first: u32,
    end: u32,
}

impl Signals {
    /// The stages that `links` need, and the signal that each finally reads.
    pub fn plan(
        city: &City,
        links: &[LinkId],
        slot_of: &[usize],
        slots: usize,
    ) -> (Signals, Vec<u32>) {
        let mut plan = Signals {
            count: slots,
            slots,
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
        known.clear();
        for (source, arrow) in sources.iter_mut().zip(arrows()) {
            if let Wait::Delay(hours) = arrow.wait {
                let first = plan.delays.last().map_or(0, |delay| delay.end);
                let delay = Delay {
                    source: *source as u32,
                    first,
                    end: first + hours as u32,
                };
                *source = *known
                    .entry((*source, hours as u64))
                    .or_insert_with(|| add(&mut plan.count, &mut plan.delays, delay));
            }
        }
        known.clear();
        for (source, arrow) in sources.iter_mut().zip(arrows()) {
            if let Wait::Gradual(hours) = arrow.wait {
                let follows = *source as u32;
                *source = *known.entry((*source, hours.to_bits())).or_insert_with(|| {
                    plan.gradual_hours.push(hours);
                    add(&mut plan.count, &mut plan.graduals, follows)
                });
            }
        }
        let reciprocal = |&hours: &f64| (f64::from(hours as f32) == hours).then(|| 1.0 / hours);
        plan.reciprocals = plan.gradual_hours.iter().map(reciprocal).collect();
        known.clear();
        for (source, side) in sources
            .iter_mut()
            .zip(arrows())
            .filter_map(|(source, arrow)| Some((source, arrow.when?)))
        {
            let sided = (*source, side);
            *source = *known
                .entry((*source, side as u64))
                .or_insert_with(|| add(&mut plan.count, &mut plan.sides, sided));
        }
        (
            plan,
            sources.into_iter().map(|source| source as u32).collect(),
        )
    }

    /// Fills every wait with the gap of its cause's starting value.
    pub fn prime(&self, start: &[f64], values: &mut Values) {
        let mut gaps = vec![0.0; self.count];
        self.read_present::<1>(start, start, gaps.as_chunks_mut().0);
        let first_gradual = self.first_wait() + self.delays.len();
        for (signal, &source) in (first_gradual..).zip(&self.graduals) {
            values.gaps[signal * values.lanes..][..values.lanes].fill(gaps[source as usize]);
        }
        let rings = self
            .delays
            .iter()
            .flat_map(|delay| (delay.first..delay.end).map(|_| gaps[delay.source as usize]));
        values.delayed = cells(rings, values.lanes);
        values.delay_heads = self.delays.iter().map(|delay| delay.first).collect();
    }

    /// Sets one lane's signals for the strikes of this hour.
    pub fn feel_strikes(&self, lane: &mut Lane) {
        // They are all 0 already, unless this hour or the last had one.
        if lane
            .strikes
            .last()
            .is_none_or(|strike| strike.hour < lane.hour - 1)
        {
            return;
        }
        for (signal, felt) in (self.first_wait() - self.strikes.len()..).zip(&self.strikes) {
            let present = lane
                .strikes
                .iter()
                .rev()
                .take_while(|strike| strike.hour == lane.hour);
            let size = present
                .filter(|strike| (strike.slot, strike.on) == *felt)
                .fold(0.0, |sum, each| sum + each.size);
            let cell = lane.cell(signal);
            lane.values.gaps[cell] = size;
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
                    delayed: rings,
                    delay_heads,
                    ..
                } = values;
                let gaps = gaps.as_chunks_mut::<LANES>().0;
                self.read_present(&value[..moved * LANES], reported, gaps);
                let (present, waited) = gaps.split_at_mut(self.first_wait());
                let (delayed, gradual) = waited.split_at_mut(self.delays.len());
                pass_delays(
                    &self.delays,
                    delay_heads,
                    rings.as_chunks_mut().0,
                    present,
                    delayed,
                );
                let (sources, hours) = (&self.graduals, &self.gradual_hours);
                let seen = &mut gradual[..sources.len()];
                match &self.reciprocals {
                    Some(reciprocals) if LANES > 1 && vectors.can_fuse() => {
                        ease_without_dividing(sources, hours, reciprocals, present, seen)
                    }
                    _ => ease_graduals(sources, hours, present, seen),
                }
                let (whole, sided) = gaps.split_at_mut(self.count - self.sides.len());
                take_sides(&self.sides, whole, sided);
            },
        );
    }

    fn first_wait(&self) -> usize {
        self.slots + self.reported.len() + self.means.len() + self.strikes.len()
    }

    /// The stages with no memory.
    #[inline(always)]
    fn read_present<const LANES: usize>(
        &self,
        values: &[f64],
        reported: &[f64],
        gaps: &mut [[f64; LANES]],
    ) {
        for (gap, value) in gaps.as_flattened_mut().iter_mut().zip(values) {
            *gap = value - 1.0;
        }
        let reported = reported.as_chunks::<LANES>().0;
        for (gap, &slot) in gaps[self.slots..].iter_mut().zip(&self.reported) {
            *gap = each(reported[slot], reported[slot], |value, _| value - 1.0);
        }
        let (single, means) = gaps.split_at_mut(self.slots + self.reported.len());
        for (gap, parts) in means.iter_mut().zip(&self.means) {
            let mut mean = [0.0; LANES];
            for &(source, share) in parts {
                mean = each(mean, single[source], |sum, gap| sum + gap * share);
            }
            *gap = mean;
        }
    }
}

#[inline(always)]
fn pass_delays<T: Copy>(
    delays: &[Delay],
    heads: &mut [u32],
    rings: &mut [T],
    present: &[T],
    gaps: &mut [T],
) {
    for ((delay, head), gap) in delays.iter().zip(heads).zip(gaps) {
        *gap = std::mem::replace(&mut rings[*head as usize], present[delay.source as usize]);
        *head = if *head + 1 == delay.end {
            delay.first
        } else {
            *head + 1
        };
        // The rings are too many for the processor to foresee, and too large to stay in its cache.
        prefetch_index::prefetch_index(&*rings, *head as usize);
    }
}

#[inline(always)]
fn ease_graduals<const LANES: usize>(
    sources: &[u32],
    hours: &[f64],
    present: &[[f64; LANES]],
    seen: &mut [[f64; LANES]],
) {
    let ease = |seen: f64, gap: f64, hours: f64| unless_vanished(seen + (gap - seen) / hours);
    // A single lane takes four at a time, so that they share one division.
    let whole = if LANES == 1 { seen.len() / 4 * 4 } else { 0 };
    let fours = seen.as_flattened_mut()[..whole]
        .as_chunks_mut::<4>()
        .0
        .iter_mut();
    for ((seen, sources), hours) in fours
        .zip(sources.as_chunks::<4>().0)
        .zip(hours.as_chunks::<4>().0)
    {
        let (gaps, mut eased) = (sources.map(|source| present[source as usize][0]), *seen);
        for at in 0..4 {
            eased[at] = ease(eased[at], gaps[at], hours[at]);
        }
        *seen = eased;
    }
    for ((seen, &source), &hours) in seen[whole..]
        .iter_mut()
        .zip(&sources[whole..])
        .zip(&hours[whole..])
    {
        *seen = each(*seen, present[source as usize], |seen, gap| {
            ease(seen, gap, hours)
        });
    }
}

#[inline(always)]
fn ease_without_dividing<const LANES: usize>(
    sources: &[u32],
    hours: &[f64],
    reciprocals: &[f64],
    present: &[[f64; LANES]],
    seen: &mut [[f64; LANES]],
) {
    let waits = hours.iter().zip(reciprocals);
    for ((seen, &source), (&hours, &reciprocal)) in seen.iter_mut().zip(sources).zip(waits) {
        *seen = each(*seen, present[source as usize], |seen, gap| {
            unless_vanished(seen + quotient(gap - seen, hours, reciprocal))
        });
    }
}

/// A gap that dies away would end among the subnormal numbers, which are many times slower to work
/// with.
#[inline(always)]
fn unless_vanished(gap: f64) -> f64 {
    if gap.abs() < 1e-100 { 0.0 } else { gap }
}

#[inline(always)]
fn take_sides<const LANES: usize>(
    sides: &[(usize, Side)],
    whole: &[[f64; LANES]],
    gaps: &mut [[f64; LANES]],
) {
    for (&(source, side), gap) in sides.iter().zip(gaps) {
        let seen = whole[source];
        *gap = match side {
            Side::Above => each(seen, seen, |seen, _| if seen > 0.0 { seen } else { 0.0 }),
            Side::Below => each(seen, seen, |seen, _| if seen < 0.0 { seen } else { 0.0 }),
        };
    }
}

/// Adds one signal to a stage, and returns its number.
fn add<T>(count: &mut usize, stage: &mut Vec<T>, signal: T) -> usize {
    stage.push(signal);
    *count += 1;
    *count - 1
}
