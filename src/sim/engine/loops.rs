//! Step three of the hour: every link reads its cause, and then every slot is written at once.
//!
//! A single term makes a vector of a block's four slots, and `lane_loops` makes one of a slot's
//! lanes. Both add each slot's pushes in the same order, so both give the same bits.

use super::blocks::{Block, Series, Shape};
use super::cells::BLOCK;
use super::gaps::View;
use super::lane_loops;
use super::layout::Layout;
use super::values::{Shrunk, Values, is_towards};
use super::vectors::{each, greater, lesser};
use crate::model::Hour;

pub fn turn<const LANES: usize>(layout: &Layout, hour: Hour, values: &mut Values) {
    let moved = |is_stirred: bool, otherwise: usize| {
        if is_stirred {
            layout.start.len()
        } else {
            otherwise
        }
    };
    let (read, written) = (
        moved(values.stirred >= hour - 1, layout.moving_slots()),
        moved(values.stirred == hour, layout.pushed_slots()),
    );
    let vectors = layout.vectors.for_lanes(LANES);
    layout.signals.read::<LANES>(vectors, read, values);
    let era = usize::from(hour >= Hour(0));
    if LANES > 1 {
        return lane_loops::write(layout, era, written, values);
    }
    let (blocks, series) = (&layout.blocks[era][..written / BLOCK], &layout.series[era]);
    vectors.run(
        #[inline(always)]
        || match values.summed.is_empty() {
            true => Writer::<false>::new(layout, values).write(blocks, series),
            false => Writer::<true>::new(layout, values).write(blocks, series),
        },
    );
}

type Figures = [f64; BLOCK];

/// With `SUMS` it also sums each link's pushes, for the record.
struct Writer<'a, const SUMS: bool> {
    layout: &'a Layout,
    gaps: View<'a, 1>,
    /// By row.
    sources: &'a [[u32; BLOCK]],
    gains: &'a [Figures],
    summed: &'a mut [Figures],
    /// By block.
    values: &'a mut [Figures],
    rests: &'a [Figures],
    shrunk: &'a mut Vec<Shrunk>,
}

impl<'a, const SUMS: bool> Writer<'a, SUMS> {
    #[inline(always)]
    fn new(layout: &'a Layout, values: &'a mut Values) -> Self {
        let sources = layout.source.as_chunks().0;
        values.shrunk.clear();
        Writer {
            layout,
            gaps: values.gaps.view(),
            sources,
            gains: &values.gain.as_chunks().0[..sources.len()],
            summed: &mut values.summed.as_chunks_mut().0[..if SUMS { sources.len() } else { 0 }],
            values: values.value.as_chunks_mut().0,
            rests: values.rest.as_chunks().0,
            shrunk: &mut values.shrunk,
        }
    }

    /// `blocks` are those that can move.
    #[inline(always)]
    fn write(mut self, blocks: &[Block], all: &[Series]) {
        for series in all {
            // Each arm is compiled for its own case.
            match series.shape.map(|it| (it, it.is_pile, it.rows)) {
                Some((shape, false, 1)) => self.write_alike::<false, 1>(series, shape),
                Some((shape, false, 2)) => self.write_alike::<false, 2>(series, shape),
                Some((shape, false, 3)) => self.write_alike::<false, 3>(series, shape),
                Some((shape, false, 4)) => self.write_alike::<false, 4>(series, shape),
                Some((shape, true, 2)) => self.write_alike::<true, 2>(series, shape),
                Some((shape, true, 3)) => self.write_alike::<true, 3>(series, shape),
                Some((shape, true, 4)) => self.write_alike::<true, 4>(series, shape),
                _ => self.write_any(series, blocks),
            }
        }
    }

    /// Not starting a sum from 0 can change only the sign of a zero, which is lost in the next
    /// addition.
    #[inline(always)]
    fn write_alike<const IS_PILE: bool, const ROWS: usize>(
        &mut self,
        series: &Series,
        shape: Shape,
    ) {
        let (own, first, gaps) = (series.blocks.clone(), series.first_row, self.gaps);
        let [floor, ceiling] = shape.limits;
        let constants = if IS_PILE {
            self.layout.rate.as_chunks().0
        } else {
            self.rests
        };
        let count = own.len();
        let (values, constants) = (
            &mut self.values[own.clone()][..count],
            &constants[own][..count],
        );
        let sources = &self.sources[first..].as_chunks::<ROWS>().0[..count];
        let gains = &self.gains[first..].as_chunks::<ROWS>().0[..count];
        let summed = match SUMS {
            true => &mut self.summed[first..].as_chunks_mut::<ROWS>().0[..count],
            false => &mut [],
        };
        for at in 0..count {
            let mut sums = [-0.0; BLOCK];
            for row in 0..ROWS {
                let pushes = pushes(gaps, &sources[at][row], gains[at][row]);
                sums = add(sums, pushes);
                if SUMS {
                    summed[at][row] = add(summed[at][row], pushes);
                }
            }
            let (base, rate) = match IS_PILE {
                true => (values[at], constants[at]),
                false => (constants[at], [1.0; BLOCK]),
            };
            let limits = [[floor; BLOCK], [ceiling; BLOCK]];
            if let Some(stopped) = settle(&mut values[at], base, sums, rate, limits) {
                let summed = summed.get_mut(at).map_or(&mut [][..], |it| &mut it[..]);
                let links = (&sources[at][..], &gains[at][..], gaps);
                shrink(stopped, first + at * ROWS, links, summed, self.shrunk);
            }
        }
    }

    #[inline(always)]
    fn write_any(&mut self, series: &Series, blocks: &[Block]) {
        let (sources, gains, gaps, makes) =
            (self.sources, self.gains, self.gaps, &self.layout.makes[..]);
        let own = series.blocks.start.min(blocks.len())..series.blocks.end.min(blocks.len());
        let mut first = series.first_row;
        let values = self.values[own.clone()]
            .iter_mut()
            .zip(&self.rests[own.clone()]);
        for (block, (value, &rest)) in blocks[own].iter().zip(values) {
            let rows = first..(block.end as usize).min(sources.len());
            first = rows.end;
            let mut sums = [0.0; BLOCK];
            for row in rows.clone() {
                let pushes = pushes(gaps, &sources[row], gains[row]);
                sums = add(sums, pushes);
                if SUMS {
                    self.summed[row] = add(self.summed[row], pushes);
                }
            }
            let make = &makes[block.make as usize];
            let base = add(each(make.keeps, *value, |keeps, old| keeps * old), rest);
            if let Some(stopped) = settle(value, base, sums, make.rate, [make.floor, make.ceiling])
            {
                let summed = self.summed.get_mut(rows.clone()).unwrap_or_default();
                let links = (&sources[rows.clone()], &gains[rows.clone()], gaps);
                shrink(stopped, rows.start, links, summed, self.shrunk);
            }
        }
    }
}

#[inline(always)]
fn add(ours: Figures, theirs: Figures) -> Figures {
    each(ours, theirs, |ours, theirs| ours + theirs)
}

#[inline(always)]
fn pushes(gaps: View<1>, sources: &[u32; BLOCK], mut gains: Figures) -> Figures {
    for slot in 0..BLOCK {
        gains[slot] *= gaps.of(sources[slot])[0];
    }
    gains
}

/// Writes a block. If a limit stopped some slot, it gives what `shrink` needs.
#[inline(always)]
fn settle(
    value: &mut Figures,
    base: Figures,
    sums: Figures,
    rate: Figures,
    [floor, ceiling]: [Figures; 2],
) -> Option<[Figures; 4]> {
    let (mut free, mut new, mut is_past) = (base, base, false);
    for slot in 0..BLOCK {
        free[slot] = base[slot] + sums[slot] * rate[slot];
        new[slot] = greater(lesser(free[slot], ceiling[slot]), floor[slot]);
        is_past |= new[slot] != free[slot];
    }
    *value = new;
    is_past.then_some([base, rate, free, new])
}

/// Where a slot of the block was stopped at a limit, shrinks its pushes towards it so that they
/// come to its change.
#[cold]
#[inline(never)]
fn shrink(
    [base, rate, free, new]: [Figures; 4],
    first_row: usize,
    (sources, gains, gaps): (&[[u32; BLOCK]], &[Figures], View<1>),
    summed: &mut [Figures],
    all_shrunk: &mut Vec<Shrunk>,
) {
    for slot in (0..BLOCK).filter(|&slot| free[slot] != new[slot] && !new[slot].is_nan()) {
        let links = sources.iter().zip(gains);
        let pushes = links.map(|(sources, gains)| gains[slot] * gaps.of(sources[slot])[0]);
        let (upward, room) = (
            free[slot] > new[slot],
            (new[slot] - base[slot]) / rate[slot],
        );
        let shrunk = Shrunk {
            positions: first_row * BLOCK + slot..(first_row + sources.len()) * BLOCK,
            upward,
            factor: shrinking(pushes.clone(), upward, room),
        };
        for (summed, push) in summed.iter_mut().zip(pushes) {
            summed[slot] += shrunk.applied_to(push) - push;
        }
        all_shrunk.push(shrunk);
    }
}

/// The one factor by which the pushes towards a limit must shrink, for all the pushes to come to
/// `room`.
pub fn shrinking(pushes: impl Iterator<Item = f64>, upward: bool, room: f64) -> f64 {
    let (mut towards, mut away) = (0.0, 0.0);
    for push in pushes {
        *(if is_towards(push, upward) {
            &mut towards
        } else {
            &mut away
        }) += push;
    }
    (room - away) / towards
}
