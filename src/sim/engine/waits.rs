//! The signals with a memory: delayed gaps, and gradual ones after them.
//!
//! All the delays lie end to end in one ring, with a *tap* where each ends and the next begins. The
//! taps go round together, so what is written at one is read at the one before, as many hours later
//! as they are apart.

use std::cell::Cell;

use prefetch_index::prefetch_index;

use super::cells::{BLOCK, cells};
use super::gaps::{Gaps, View};
use super::values::Values;
use super::vectors::{Vectors, each, quotient};

/// How many delayed gaps before it is written each is fetched.
const WRITTEN_AHEAD: usize = 10;
/// In hours. A single lane of it would crowd the second cache.
const LARGE_RING: usize = 64_000;
const CELLS_IN_A_LINE: usize = 8;

/// A link's cause, and the hours that it waits.
#[derive(Debug, Clone, Copy)]
pub struct Waiting<T> {
    pub source: u32,
    pub hours: T,
}

#[derive(Debug, Default)]
pub struct Waits {
    first_signal: usize,
    delays: Vec<Waiting<u32>>,
    /// By delay.
    taps: Vec<Tap>,
    /// By gradual wait, in arrays of their own for a single lane to make vectors of.
    sources: Vec<u32>,
    hours: Vec<f64>,
    /// The same for a batch, if all are fit for `quotient`.
    graduals: Option<Vec<Gradual>>,
}

#[derive(Debug)]
struct Tap {
    /// From the ring's start.
    offset: u32,
    /// That of the delay before.
    source: u32,
}

#[derive(Debug)]
struct Gradual {
    source: u32,
    hours: f64,
    reciprocal: f64,
}

impl Waits {
    pub fn new(first_signal: usize, delays: Vec<Waiting<u32>>, graduals: &[Waiting<f64>]) -> Waits {
        let (mut taps, mut offset) = (Vec::new(), 0);
        for (delay, before) in delays.iter().zip(delays.last().into_iter().chain(&delays)) {
            let source = before.source;
            taps.push(Tap { offset, source });
            offset += delay.hours;
        }
        let gradual = |&Waiting { source, hours }| {
            (f64::from(hours as f32) == hours).then(|| Gradual {
                source,
                hours,
                reciprocal: 1.0 / hours,
            })
        };
        Waits {
            first_signal,
            delays,
            taps,
            sources: graduals.iter().map(|it| it.source).collect(),
            hours: graduals.iter().map(|it| it.hours).collect(),
            graduals: graduals.iter().map(gradual).collect(),
        }
    }

    /// Fills every wait of a single lane with its cause's gap.
    pub fn fill(&self, gaps: &Gaps, values: &mut Values) {
        for (signal, &source) in (self.first_signal + self.delays.len()..).zip(&self.sources) {
            values.gaps.set(signal, 0, gaps.of(source, 0));
        }
        let filled =
            |it: &Waiting<u32>| std::iter::repeat_n(gaps.of(it.source, 0), it.hours as usize);
        values.delayed = cells(self.delays.iter().flat_map(filled), 1);
    }

    /// By one hour.
    #[inline(always)]
    pub fn advance<const LANES: usize>(
        &self,
        vectors: Vectors,
        ring: &mut [[f64; LANES]],
        ring_start: &mut usize,
        gaps: View<LANES>,
    ) {
        let (delayed, eased) = gaps.from(self.first_signal).split_at(self.taps.len());
        let (mut done, is_large) = (0, ring.len() > LARGE_RING);
        // The taps up to the ring's end, and then those that have gone round.
        for shift in [*ring_start, ring_start.wrapping_sub(ring.len())] {
            for (tap, gap) in self.taps[done..].iter().zip(&delayed[done..]) {
                let place = shift.wrapping_add(tap.offset as usize);
                let Some(oldest) = ring.get_mut(place) else {
                    break;
                };
                // Not `mem::replace`, which would copy eight lanes by way of the stack.
                gap.set(*oldest);
                *oldest = gaps.of(tap.source);
                // The processor cannot foresee so many taps, and does not fetch ahead what is only
                // written.
                if LANES > 1 || is_large {
                    vectors.prefetch_for_later(ring, place + CELLS_IN_A_LINE / LANES);
                }
                if LANES > 1 {
                    prefetch_index(delayed, done + WRITTEN_AHEAD);
                }
                done += 1;
            }
        }
        *ring_start = if *ring_start + 1 < ring.len() {
            *ring_start + 1
        } else {
            0
        };
        match &self.graduals {
            Some(graduals) if LANES > 1 && vectors.can_fuse() => {
                for (seen, gradual) in eased.iter().zip(graduals) {
                    gradual.ease(seen, gaps);
                }
            }
            _ => self.ease(&eased[..self.sources.len()], gaps),
        }
    }

    #[inline(always)]
    fn ease<const LANES: usize>(&self, seen: &[Cell<[f64; LANES]>], gaps: View<LANES>) {
        let (sources, hours) = (&self.sources, &self.hours);
        let ease = |seen: f64, gap: f64, hours: f64| unless_vanished(seen + (gap - seen) / hours);
        // A single lane takes four at a time, so that they share one division.
        let whole = if LANES == 1 {
            seen.len() / BLOCK * BLOCK
        } else {
            0
        };
        for ((seen, sources), hours) in (seen[..whole].as_chunks::<BLOCK>().0.iter())
            .zip(sources.as_chunks::<BLOCK>().0)
            .zip(hours.as_chunks::<BLOCK>().0)
        {
            let mut eased = [0.0; BLOCK];
            for at in 0..BLOCK {
                eased[at] = ease(seen[at].get()[0], gaps.of(sources[at])[0], hours[at]);
            }
            for at in 0..BLOCK {
                seen[at].set([eased[at]; LANES]);
            }
        }
        for ((seen, &source), &hours) in seen[whole..]
            .iter()
            .zip(&sources[whole..])
            .zip(&hours[whole..])
        {
            seen.set(each(seen.get(), gaps.of(source), |seen, gap| {
                ease(seen, gap, hours)
            }));
        }
    }
}

impl Gradual {
    #[inline(always)]
    fn ease<const LANES: usize>(&self, seen: &Cell<[f64; LANES]>, gaps: View<LANES>) {
        seen.set(each(seen.get(), gaps.of(self.source), |seen, gap| {
            unless_vanished(seen + quotient(gap - seen, self.hours, self.reciprocal))
        }));
    }
}

/// A gap that dies away would end among the subnormal numbers, which are many times slower to work
/// with.
#[inline(always)]
fn unless_vanished(gap: f64) -> f64 {
    if gap.abs() < 1e-100 { 0.0 } else { gap }
}
