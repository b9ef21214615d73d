//! Step three of the hour: every link reads its cause, and then every slot is written at once.

use super::layout::Layout;
use super::state::State;

/// Few slots are ever past a limit, so this many are tested at once, with no branch between them.
const BATCH: usize = 16;

/// Room for one hour's arithmetic. The next hour reads only the gaps of slots that have not moved.
#[derive(Debug, Clone)]
pub struct Workings {
    pub gaps: Vec<f64>,
    sums: Vec<f64>,
    is_new: bool,
}

impl Workings {
    pub fn new(layout: &Layout) -> Workings {
        Workings { gaps: vec![0.0; layout.signals.count], sums: vec![0.0; layout.start.len()], is_new: true }
    }
}

pub fn turn(layout: &Layout, state: &mut State, work: &mut Workings) {
    let (pushed, all) = (layout.pushed_slots(), work.sums.len());
    let is_lately_stirred = std::mem::take(&mut work.is_new) || state.stirred >= Some(state.hour - 1);
    layout.signals.read(state, if is_lately_stirred { all } else { pushed }, &mut work.gaps);
    push(&mut state.pushes, &state.gain, &layout.source, &work.gaps);
    let slots = if state.stirred == Some(state.hour) { all } else { pushed };
    let (value, sums, rate) = (&mut state.value[..slots], &mut work.sums[..slots], &layout.rate[..slots]);
    sums[pushed..].fill(0.0);
    add_up(&mut sums[..pushed], &state.pushes, &layout.ranks);
    write(value, sums, &state.rest, &layout.keeps, rate);

    hold_within_limits(layout, value, sums, [&state.floor[..slots], &state.ceiling[..slots]], &mut state.pushes);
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

#[inline(never)]
fn hold_within_limits(
    layout: &Layout,
    values: &mut [f64],
    bases: &[f64],
    [floor, ceiling]: [&[f64]; 2],
    pushes: &mut [f64],
) {
    let is_past = |value: f64, floor: f64, ceiling: f64| (value > ceiling) | (value < floor);
    let batches = values.chunks_mut(BATCH).zip(floor.chunks(BATCH)).zip(ceiling.chunks(BATCH));
    for (first, ((values, floor), ceiling)) in (0..).step_by(BATCH).zip(batches) {
        if let (Ok(values), Ok(floor), Ok(ceiling)) =
            (<&[f64; BATCH]>::try_from(&*values), <&[f64; BATCH]>::try_from(floor), <&[f64; BATCH]>::try_from(ceiling))
            && !(0..BATCH).fold(false, |any, at| any | is_past(values[at], floor[at], ceiling[at]))
        {
            continue;
        }
        for (slot, ((value, &floor), &ceiling)) in (first..).zip(values.iter_mut().zip(floor).zip(ceiling)) {
            if is_past(*value, floor, ceiling) {
                let upward = *value > ceiling;
                *value = if upward { ceiling } else { floor };
                shrink(layout, slot, upward, (*value - bases[slot]) / layout.rate[slot], pushes);
            }
        }
    }
}

/// Shrinks the pushes towards a limit by one factor, so that all the slot's pushes come to `room`.
fn shrink(layout: &Layout, slot: usize, upward: bool, room: f64, pushes: &mut [f64]) {
    let is_towards = |push: f64| if upward { push > 0.0 } else { push < 0.0 };
    // With one link, its position is the slot's own. This is the usual case: a lever held at its floor.
    if layout.ranks.get(1).is_none_or(|&count| slot >= count) && slot < layout.pushed_slots() {
        let push = &mut pushes[slot];
        if is_towards(*push) {
            *push *= room / *push;
        }
        return;
    }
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
