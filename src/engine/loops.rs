//! Step three of the hour: every link reads its cause, and then every slot is written at once.

use super::layout::Layout;
use super::state::State;

/// Few slots are ever past a limit, so this many are tested at once, with no branch between them.
const BATCH: usize = 16;

/// Room for one hour's arithmetic. Nothing in it is read by the next hour.
#[derive(Debug, Clone)]
pub struct Workings {
    gaps: Vec<f64>,
    sums: Vec<f64>,
}

impl Workings {
    pub fn new(layout: &Layout) -> Workings {
        Workings { gaps: vec![0.0; layout.signals.count], sums: vec![0.0; layout.start.len()] }
    }
}

pub fn turn(layout: &Layout, state: &mut State, work: &mut Workings) {
    layout.signals.read(state, &mut work.gaps);
    push(&mut state.pushes, &state.gain, &layout.source, &work.gaps);
    let pushed = layout.pushed_slots();
    let slots = if state.stirred == Some(state.hour) { work.sums.len() } else { pushed };
    let (value, sums, rate) = (&mut state.value[..slots], &mut work.sums[..slots], &layout.rate[..slots]);
    sums[pushed..].fill(0.0);
    add_up(&mut sums[..pushed], &state.pushes, &layout.ranks);
    write(value, sums, &state.rest, &layout.keeps, rate);

    let (floor, ceiling) = (&state.floor[..slots], &state.ceiling[..slots]);
    for first in (0..slots).step_by(BATCH) {
        let batch = first..slots.min(first + BATCH);
        let limits = floor[batch.clone()].iter().zip(&ceiling[batch.clone()]);
        let is_past = |(value, (floor, ceiling)): (&f64, (&f64, &f64))| (value > ceiling) | (value < floor);
        if !value[batch.clone()].iter().zip(limits).fold(false, |any, each| any | is_past(each)) {
            continue;
        }
        for slot in batch {
            if is_past((&value[slot], (&floor[slot], &ceiling[slot]))) {
                let upward = value[slot] > ceiling[slot];
                value[slot] = if upward { ceiling[slot] } else { floor[slot] };
                shrink(layout, slot, upward, (value[slot] - sums[slot]) / rate[slot], &mut state.pushes);
            }
        }
    }
}

// Each pass is a function of its own so that its slices stay in registers. Inlined, they spill, and the hour takes
// half as long again.
#[inline(never)]
fn push(pushes: &mut [f64], gain: &[f64], source: &[u32], gaps: &[f64]) {
    // Eight are read before any is written, so that no load waits on a store.
    let ((pushes, last_pushes), (gain, last_gain), (source, last_source)) =
        (pushes.as_chunks_mut::<8>(), gain.as_chunks::<8>(), source.as_chunks::<8>());
    for ((pushes, gain), source) in pushes.iter_mut().zip(gain).zip(source) {
        *pushes = std::array::from_fn(|at| gain[at] * gaps[source[at] as usize]);
    }
    for ((push, gain), &source) in last_pushes.iter_mut().zip(last_gain).zip(last_source) {
        *push = gain * gaps[source as usize];
    }
}

#[inline(never)]
fn add_up(sums: &mut [f64], pushes: &[f64], ranks: &[usize]) {
    let (first, mut pushes) = pushes.split_at(sums.len());
    sums.copy_from_slice(first);
    for &count in ranks.iter().skip(1) {
        let (rank, later) = pushes.split_at(count);
        for (sum, push) in sums.iter_mut().zip(rank) {
            *sum += push;
        }
        pushes = later;
    }
}

/// Each sum is then spent, and its room keeps the slot's base, in case it has to be held at a limit.
#[inline(never)]
fn write(values: &mut [f64], sums: &mut [f64], rest: &[f64], keeps: &[f64], rate: &[f64]) {
    for ((((value, sum), rest), keeps), rate) in values.iter_mut().zip(sums).zip(rest).zip(keeps).zip(rate) {
        let base = keeps * *value + rest;
        (*value, *sum) = (base + *sum * rate, base);
    }
}

/// Shrinks the pushes towards a limit by one factor, so that all the slot's pushes come to `room`.
#[inline(never)]
fn shrink(layout: &Layout, slot: usize, upward: bool, room: f64, pushes: &mut [f64]) {
    let is_towards = |push: f64| if upward { push > 0.0 } else { push < 0.0 };
    let (mut towards, mut away) = (0.0, 0.0);
    for push in layout.positions_into(slot).map(|position| pushes[position]) {
        *(if is_towards(push) { &mut towards } else { &mut away }) += push;
    }
    let factor = (room - away) / towards;
    for position in layout.positions_into(slot) {
        if is_towards(pushes[position]) {
            pushes[position] *= factor;
        }
    }
}
