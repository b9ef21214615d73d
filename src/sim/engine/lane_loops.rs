//! Writing every slot in all the lanes of a batch at once.
//!
//! Of each slot it writes only what is needed in every hour. The other values fall behind, and are
//! worked out again from the hour's gaps when a check is due or the batch stops.

use std::mem::replace;
use std::ops::Range;

use super::blocks::{Block, Stretch, Work};
use super::cells::{BLOCK, LANES};
use super::gaps::{LaneView, NextGaps};
use super::lane_math::{Math, Slots, WithMath};
use super::layout::Layout;
use super::values::Values;

/// Only the first `moved` slots can move in this hour.
pub fn write(layout: &Layout, era: usize, moved: usize, values: &mut Values) {
    values.is_behind = true;
    layout.vectors.run_with_math(Turn {
        layout,
        era,
        moved,
        values,
    });
}

/// Writes the values that the last turn left out. No gain may have changed since.
pub fn catch_up(layout: &Layout, values: &mut Values) {
    if std::mem::take(&mut values.is_behind) {
        layout.vectors.run_with_math(CatchUp { layout, values });
    }
}

struct Turn<'a> {
    layout: &'a Layout,
    era: usize,
    moved: usize,
    values: &'a mut Values,
}

impl WithMath for Turn<'_> {
    #[inline(always)]
    fn with_math(self, math: impl Math) {
        let mut writer = Writer::new(self.layout, self.era, self.values, math);
        for stretch in &self.layout.stretches[self.era] {
            // Each arm is compiled for its own case.
            match stretch.work {
                Work::Nothing => {}
                Work::Gap => writer.write_alike(stretch, Work::Gap),
                Work::Settling => writer.write_alike(stretch, Work::Settling),
                Work::Pile => writer.write_alike(stretch, Work::Pile),
                Work::Value if stretch.blocks.start * BLOCK >= self.moved => break,
                Work::Mixed | Work::Value => writer.write_any(stretch, self.moved),
            }
        }
    }
}

struct CatchUp<'a> {
    layout: &'a Layout,
    values: &'a mut Values,
}

impl WithMath for CatchUp<'_> {
    #[inline(always)]
    fn with_math(self, math: impl Math) {
        // Only a pile's limits change with the era.
        let mut writer = Writer::new(self.layout, 0, self.values, math);
        for stretch in &self.layout.stretches[0] {
            if matches!(stretch.work, Work::Nothing | Work::Gap) {
                writer.write_alike(stretch, Work::Nothing);
            }
        }
    }
}

struct Writer<'a, M> {
    layout: &'a Layout,
    blocks: &'a [Block],
    links: Links<'a, M>,
    values: &'a mut [Slots],
    rests: &'a [Slots],
}

#[derive(Clone, Copy)]
struct Links<'a, M> {
    math: M,
    sources: &'a [[u32; BLOCK]],
    gains: &'a [[f64; BLOCK]],
    gaps: LaneView<'a>,
}

impl<'a, M: Math> Writer<'a, M> {
    #[inline(always)]
    fn new(layout: &'a Layout, era: usize, values: &'a mut Values, math: M) -> Self {
        let sources = layout.lane_source.as_chunks().0;
        Writer {
            layout,
            blocks: &layout.blocks[era],
            links: Links {
                math,
                sources,
                gains: &values.gain.as_chunks().0[..sources.len()],
                gaps: values.gaps.lane_view(),
            },
            values: values.value.as_chunks_mut().0.as_chunks_mut().0,
            rests: values.rest.as_chunks().0.as_chunks().0,
        }
    }

    /// With `Work::Nothing` it writes only the values, which is what catching up needs.
    #[inline(always)]
    fn write_alike(&mut self, stretch: &Stretch, work: Work) {
        let (links, math, own) = (self.links, self.links.math, &stretch.blocks);
        let [floor, ceiling] = stretch.limits;
        let (floor, ceiling) = ([[floor; LANES]; BLOCK], [[ceiling; LANES]; BLOCK]);
        let constants = match work {
            Work::Pile => &self.layout.rate,
            _ => &self.layout.rest,
        };
        let constants = &constants.as_chunks::<BLOCK>().0[own.clone()];
        let values = (self.values[own.clone()].iter_mut()).zip(&links.gaps.next[own.clone()]);
        let mut first = stretch.first_row;
        for ((value, next), (constants, block)) in
            values.zip(constants.iter().zip(&self.blocks[own.clone()]))
        {
            let sums = links.sum(replace(&mut first, block.end as usize)..block.end as usize);
            let free = match work {
                Work::Pile => math.add(*value, math.times(sums, math.splat(constants))),
                _ => math.add(math.splat(constants), sums),
            };
            let new = math.clamp(free, floor, ceiling);
            if work != Work::Gap {
                *value = new;
            }
            if work != Work::Nothing {
                set_gaps(math, next, new);
            }
        }
    }

    #[inline(always)]
    fn write_any(&mut self, stretch: &Stretch, moved: usize) {
        const ZEROS: Slots = [[0.0; LANES]; BLOCK];
        let (links, math, mut first) = (self.links, self.links.math, stretch.first_row);
        for at in stretch.blocks.start..stretch.blocks.end.min(moved / BLOCK) {
            let Block { end, make } = self.blocks[at];
            let (make, rows) = (
                &self.layout.makes[make as usize],
                replace(&mut first, end as usize)..end as usize,
            );
            let sums = match rows.is_empty() {
                true => ZEROS,
                false => math.add(ZEROS, links.sum(rows)),
            };
            let kept = math.times(math.splat(&make.keeps), self.values[at]);
            let added = math.times(sums, math.splat(&make.rate));
            let free = math.add(math.add(kept, self.rests[at]), added);
            let new = math.clamp(free, math.splat(&make.floor), math.splat(&make.ceiling));
            self.values[at] = new;
            if stretch.work == Work::Mixed {
                set_gaps(math, &links.gaps.next[at], new);
            }
        }
    }
}

impl<M: Math> Links<'_, M> {
    /// There must be some rows. Not starting from 0 can change only the sign of a zero, which is
    /// lost in the next addition.
    #[inline(always)]
    fn sum(self, rows: Range<usize>) -> Slots {
        let mut sums = self.pushes(rows.start);
        for row in rows.start + 1..rows.end.min(self.sources.len()) {
            sums = self.math.add(sums, self.pushes(row));
        }
        sums
    }

    #[inline(always)]
    fn pushes(self, row: usize) -> Slots {
        let gaps = self.gaps.of(&self.sources[row]);
        self.math.times(self.math.splat(&self.gains[row]), gaps)
    }
}

#[inline(always)]
fn set_gaps(math: impl Math, next: &NextGaps, values: Slots) {
    let gaps = math.add(values, [[-1.0; LANES]; BLOCK]);
    for (cell, &gap) in next.iter().zip(gaps.as_flattened()) {
        cell.set(gap);
    }
}
