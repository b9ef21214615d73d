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
    let gaps = &work.gaps[..];
    for ((push, gain), &source) in state.pushes.iter_mut().zip(&state.gain).zip(&layout.source) {
        *push = gain * gaps[source as usize];
    }

    work.sums.fill(0.0);
    let mut pushes = &state.pushes[..];
    for &count in &layout.ranks {
        let (rank, later) = pushes.split_at(count);
        for (sum, push) in work.sums.iter_mut().zip(rank) {
            *sum += push;
        }
        pushes = later;
    }

    let slots = work.sums.len();
    let (value, rest, sums) = (&mut state.value[..slots], &state.rest[..slots], &mut work.sums[..]);
    let (keeps, rate) = (&layout.keeps[..slots], &layout.rate[..slots]);
    for slot in 0..slots {
        let base = keeps[slot] * value[slot] + rest[slot];
        value[slot] = base + sums[slot] * rate[slot];
        // The sum is spent, and its room keeps the base for any slot that has to be held at a limit.
        sums[slot] = base;
    }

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
