//! Step four of the hour: what reaches the Palace.
//!
//! This is the only code that copies from the actual account to the reported one.

use super::layout::Layout;
use super::state::State;

/// `hidden` is room by slot, all false between hours.
pub fn gather(layout: &Layout, state: &mut State, hidden: &mut [bool]) {
    mark_unnoticed(layout, state, hidden, true);
    let now = state.hour + 1;
    let check = |state: &mut State, slot: usize| {
        state.read_at[slot] = now;
        if !hidden[slot] {
            state.reported[slot] = state.value[slot];
        }
    };
    for (_, slots) in layout.checks.iter().filter(|(period, _)| now.is_multiple_of(*period)) {
        for &slot in slots {
            check(state, slot);
        }
    }
    for at in 0..state.ongoing.len() {
        let (slots, occurrence) =
            (&layout.events[state.ongoing[at].event], &state.occurrences[state.ongoing[at].occurrence]);
        let Some(noticed) = occurrence.noticed else { continue };
        if noticed == state.hour || occurrence.mended.is_some() {
            check(state, slots.slot);
            for &(position, slot) in &slots.hides {
                if state.gain[position] != 0.0 {
                    check(state, slot);
                }
            }
        }
    }
    mark_unnoticed(layout, state, hidden, false);
}

/// A check does not find a failure, so whatever an unnoticed one pushes directly keeps its last reading.
fn mark_unnoticed(layout: &Layout, state: &State, hidden: &mut [bool], mark: bool) {
    for ongoing in &state.ongoing {
        let occurrence = &state.occurrences[ongoing.occurrence];
        if occurrence.noticed.is_none() && occurrence.mended.is_none() {
            for &(_, slot) in layout.events[ongoing.event].hides.iter().filter(|hide| state.gain[hide.0] != 0.0) {
                hidden[slot] = mark;
            }
        }
    }
}
