//! Step three of the hour: every link reads its cause, and then every slot is written at once.
//!
//! A single term makes a vector of a block's four slots, and several terms make one of a slot's
//! lanes. Both add each slot's pushes in the same order, and then go through `stepped`, so both
//! give the same bits.

use std::ops::Range;

use super::layout::{Block, Layout, Make};
use super::values::{BLOCK, Shrunk, Values, is_towards};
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
    layout.signals.read::<LANES>(layout.vectors, read, values);
    let blocks = &layout.blocks[usize::from(hour >= Hour(0))][..written / BLOCK];
    layout.vectors.run(
        #[inline(always)]
        || {
            if LANES == 1 {
                write_one(layout, blocks, values)
            } else {
                write_many::<LANES>(layout, blocks, values)
            }
        },
    );
}

/// A slot's value if it had no limits, and then within them.
#[inline(always)]
fn stepped(make: &Make, slot: usize, old: f64, rest: f64, pushes: f64) -> (f64, f64) {
    let free = make.keeps[slot] * old + rest + pushes * make.rate[slot];
    (
        free,
        greater(lesser(free, make.ceiling[slot]), make.floor[slot]),
    )
}

/// There is a power of two of them, so a mask keeps every read in bounds with no test.
#[inline(always)]
fn masked<T>(gaps: &[T]) -> (&[T], usize) {
    let mask = gaps.len() - 1;
    (&gaps[..=mask], mask)
}

/// It also sums each link's pushes, for the record.
#[inline(always)]
fn write_one(layout: &Layout, blocks: &[Block], values: &mut Values) {
    let Values {
        value,
        rest,
        gaps,
        gain,
        summed,
        shrunk,
        ..
    } = values;
    let ((gaps, mask), rows) = (masked(gaps), layout.source.as_chunks::<BLOCK>().0);
    let gains = &gain.as_chunks::<BLOCK>().0[..rows.len()];
    let summed = &mut summed.as_chunks_mut::<BLOCK>().0[..rows.len()];
    let (mut first, makes) = (0, &layout.makes[..]);
    shrunk.clear();
    for ((block, value), rest) in blocks
        .iter()
        .zip(value.as_chunks_mut::<BLOCK>().0)
        .zip(rest.as_chunks::<BLOCK>().0)
    {
        let own = first..(block.end as usize).min(rows.len());
        first = own.end;
        let mut sums = [0.0; BLOCK];
        for row in own.clone() {
            let mut pushes = gains[row];
            for slot in 0..BLOCK {
                pushes[slot] *= gaps[rows[row][slot] as usize & mask];
            }
            sums = each(sums, pushes, |sum, push| sum + push);
            summed[row] = each(summed[row], pushes, |sum, push| sum + push);
        }
        let (old, make) = (*value, &makes[block.make as usize]);
        let (mut new, mut is_past) = (old, false);
        for slot in 0..BLOCK {
            let (free, held) = stepped(make, slot, old[slot], rest[slot], sums[slot]);
            (new[slot], is_past) = (held, is_past | (held != free));
        }
        *value = new;
        if is_past {
            shrink(
                make,
                [old, *rest, new],
                own,
                (&layout.source, gain, gaps),
                summed.as_flattened_mut(),
                shrunk,
            );
        }
    }
}

#[inline(always)]
fn write_many<const LANES: usize>(layout: &Layout, blocks: &[Block], values: &mut Values) {
    let Values {
        value,
        rest,
        gaps,
        gain,
        ..
    } = values;
    let ((gaps, mask), rows) = (
        masked(gaps.as_chunks::<LANES>().0),
        layout.source.as_chunks::<BLOCK>().0,
    );
    let gains = &gain.as_chunks::<BLOCK>().0[..rows.len()];
    let values = value.as_chunks_mut::<LANES>().0.as_chunks_mut::<BLOCK>().0;
    let (mut first, makes) = (0, &layout.makes[..]);
    for ((block, values), rests) in blocks
        .iter()
        .zip(values)
        .zip(rest.as_chunks::<LANES>().0.as_chunks::<BLOCK>().0)
    {
        let (own, make) = (
            first..(block.end as usize).min(rows.len()),
            &makes[block.make as usize],
        );
        first = own.end;
        let links = gains[own.clone()].iter().zip(&rows[own]);
        // A slot at a time, or the compiler makes its vectors across the slots, and spends longer
        // shuffling than adding.
        for slot in 0..BLOCK {
            let mut sum = [0.0; LANES];
            for (gains, sources) in links.clone() {
                let seen = gaps[sources[slot] as usize & mask];
                sum = each(sum, seen, |sum, gap| sum + gains[slot] * gap);
            }
            let mut new = values[slot];
            for lane in 0..LANES {
                new[lane] = stepped(make, slot, new[lane], rests[slot][lane], sum[lane]).1;
            }
            values[slot] = new;
            std::hint::black_box(());
        }
    }
}

/// Where a slot of the block was stopped at a limit, shrinks its pushes towards it so that they
/// come to its change.
#[inline(never)]
fn shrink(
    make: &Make,
    [old, rest, new]: [[f64; BLOCK]; 3],
    rows: Range<usize>,
    (source, gain, gaps): (&[u32], &[f64], &[f64]),
    summed: &mut [f64],
    all_shrunk: &mut Vec<Shrunk>,
) {
    for slot in
        (0..BLOCK).filter(|&slot| new[slot] == make.floor[slot] || new[slot] == make.ceiling[slot])
    {
        let positions = rows.clone().map(|row| row * BLOCK + slot);
        let pushes = positions
            .clone()
            .map(|position| gain[position] * gaps[source[position] as usize]);
        let (base, rate) = (make.keeps[slot] * old[slot] + rest[slot], make.rate[slot]);
        let free = base + pushes.clone().fold(0.0, |sum, push| sum + push) * rate;
        if free != new[slot] {
            let upward = free > new[slot];
            let factor = shrinking(pushes.clone(), upward, (new[slot] - base) / rate);
            let shrunk = Shrunk {
                positions: rows.start * BLOCK + slot..rows.end * BLOCK,
                upward,
                factor,
            };
            positions
                .zip(pushes)
                .for_each(|(position, push)| summed[position] += shrunk.applied_to(push) - push);
            all_shrunk.push(shrunk);
        }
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
