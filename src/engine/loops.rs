//! Step three of the hour: every link reads its cause, and then every slot is written at once.
//!
//! The same few lines serve one lane and many. The compiler makes a vector of a block's slots for the one, and of a
//! slot's lanes for the other, and neither changes the order in which anything is added.

use std::ops::Range;

use super::figures::Figures;
use super::layout::{BLOCK, Block, Layout, Make};
use super::vectors::{each, greater, lesser};
use crate::calendar::Hour;

/// How one slot's pushes towards a limit were shrunk.
#[derive(Debug, Clone)]
pub struct Shrunk {
    /// Its links are at every fourth of these.
    pub positions: Range<usize>,
    upward: bool,
    factor: f64,
}

impl Shrunk {
    pub fn applied_to(&self, push: f64) -> f64 {
        if is_towards(push, self.upward) { push * self.factor } else { push }
    }
}

pub fn turn<const LANES: usize>(layout: &Layout, hour: Hour, figures: &mut Figures) {
    let moved = |is_stirred: bool| if is_stirred { layout.start.len() } else { layout.pushed_slots() };
    let (read, written) = (moved(figures.stirred >= hour - 1), moved(figures.stirred == hour));
    layout.signals.read::<LANES>(layout.vectors, read, figures);
    layout.vectors.run(
        #[inline(always)]
        || write::<LANES>(layout, &layout.blocks[usize::from(hour >= Hour(0))][..written / BLOCK], figures),
    );
}

#[inline(always)]
fn write<const LANES: usize>(layout: &Layout, blocks: &[Block], figures: &mut Figures) {
    let Figures { value, rest, gaps, gain, summed, shrunk, .. } = figures;
    let gaps = gaps.as_chunks::<LANES>().0;
    let mask = gaps.len() as u32 - 1;
    let gaps = &gaps[..=mask as usize];
    let values = value.as_chunks_mut::<LANES>().0.as_chunks_mut::<BLOCK>().0;
    let rests = rest.as_chunks::<LANES>().0.as_chunks::<BLOCK>().0;
    let rows = layout.source.as_chunks::<BLOCK>().0;
    let gains = &gain.as_chunks::<BLOCK>().0[..rows.len()];
    let summed = &mut summed.as_chunks_mut::<BLOCK>().0[..if LANES == 1 { rows.len() } else { 0 }];
    let (mut first, makes) = (0, &layout.makes[..]);
    shrunk.clear();
    for ((block, value), rest) in blocks.iter().zip(values).zip(rests) {
        let own = first..(block.end as usize).min(rows.len());
        first = own.end;
        let mut sums = [[0.0; LANES]; BLOCK];
        for row in own.clone() {
            let (sources, gain) = (rows[row], gains[row]);
            let mut pushed = [0.0; BLOCK];
            for slot in 0..BLOCK {
                let seen = &gaps[(sources[slot] & mask) as usize];
                pushed[slot] = gain[slot] * seen[0];
                for lane in 0..LANES {
                    sums[slot][lane] += gain[slot] * seen[lane];
                }
            }
            if LANES == 1 {
                summed[row] = each(summed[row], pushed, |sum, push| sum + push);
            }
        }
        let (old, make @ Make { keeps, rate, floor, ceiling }) = (*value, &makes[block.make as usize]);
        let (mut new, mut is_past) = (old, false);
        for slot in 0..BLOCK {
            for lane in 0..LANES {
                let free = keeps[slot] * old[slot][lane] + rest[slot][lane] + sums[slot][lane] * rate[slot];
                new[slot][lane] = greater(lesser(free, ceiling[slot]), floor[slot]);
                is_past |= new[slot][lane] != free;
            }
        }
        *value = new;
        if LANES == 1 && is_past {
            let links = (&layout.source[..], &gain[..], gaps.as_flattened());
            let [old, rest, new] = [old, *rest, new].map(|each| each.map(|lanes| lanes[0]));
            shrink(make, [old, rest, new], own, links, summed.as_flattened_mut(), shrunk);
        }
    }
}

/// Where a slot of the block was stopped at a limit, shrinks its pushes towards it so that they come to its change.
#[inline(never)]
fn shrink(
    make: &Make,
    [old, rest, new]: [[f64; BLOCK]; 3],
    rows: Range<usize>,
    (source, gain, gaps): (&[u32], &[f64], &[f64]),
    summed: &mut [f64],
    all_shrunk: &mut Vec<Shrunk>,
) {
    for slot in (0..BLOCK).filter(|&slot| new[slot] == make.floor[slot] || new[slot] == make.ceiling[slot]) {
        let positions = rows.clone().map(|row| row * BLOCK + slot);
        let pushes = positions.clone().map(|position| gain[position] * gaps[source[position] as usize]);
        let (base, rate) = (make.keeps[slot] * old[slot] + rest[slot], make.rate[slot]);
        let free = base + pushes.clone().fold(0.0, |sum, push| sum + push) * rate;
        if free != new[slot] {
            let upward = free > new[slot];
            let factor = shrinking(pushes.clone(), upward, (new[slot] - base) / rate);
            let shrunk = Shrunk { positions: rows.start * BLOCK + slot..rows.end * BLOCK, upward, factor };
            positions.zip(pushes).for_each(|(position, push)| summed[position] += shrunk.applied_to(push) - push);
            all_shrunk.push(shrunk);
        }
    }
}

/// The one factor by which the pushes towards a limit must shrink, for all the pushes to come to `room`.
pub fn shrinking(pushes: impl Iterator<Item = f64>, upward: bool, room: f64) -> f64 {
    let (mut towards, mut away) = (0.0, 0.0);
    for push in pushes {
        *(if is_towards(push, upward) { &mut towards } else { &mut away }) += push;
    }
    (room - away) / towards
}

fn is_towards(push: f64, upward: bool) -> bool {
    if upward { push > 0.0 } else { push < 0.0 }
}
