//! Step four of the hour: what reaches the Palace.
//!
//! This is the only code that copies from the actual account to the reported one.

use super::layout::Layout;
use super::occurrence::Occurrence;
use super::state::State;
use crate::calendar::Hour;

/// A reported value changed by word of an occurrence, and not by a routine check.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Refresh {
    pub hour: Hour,
    pub slot: usize,
    pub occurrence: usize,
    /// Whether the word was of its mending, or of its being noticed.
    pub is_mending: bool,
    pub change: f64,
}

/// `hidden` is room by slot, all false between hours. `gaps` are what the links read in this hour.
pub fn gather(layout: &Layout, state: &mut State, gaps: &[f64], hidden: &mut [bool]) {
    mark_unnoticed(layout, state, hidden, true);
    let hour = state.hour;
    for at in 0..state.ongoing.len() {
        let (slots, occurrence) = (&layout.events[state.ongoing[at].event], state.ongoing[at].occurrence);
        let Occurrence { noticed: Some(noticed), mended, .. } = state.occurrences[occurrence] else { continue };
        if noticed != hour && mended.is_none() {
            continue;
        }
        let refresh = |state: &mut State, slot: usize| {
            let reading =
                if hidden[slot] { without_the_unnoticed(layout, state, gaps, slot) } else { state.value[slot] };
            let change = reading - std::mem::replace(&mut state.reported[slot], reading);
            state.read_at[slot] = hour + 1;
            state.refreshes.push(Refresh { hour, slot, occurrence, is_mending: mended.is_some(), change });
        };
        refresh(state, slots.slot);
        for &(position, slot) in &slots.hides {
            if state.gain[position] != 0.0 {
                refresh(state, slot);
            }
        }
    }
    for (_, slots) in layout.checks.iter().filter(|(period, _)| (hour + 1).is_multiple_of(*period)) {
        check_all(slots, hour + 1, &state.value, hidden, &mut state.reported, &mut state.read_at);
    }
    mark_unnoticed(layout, state, hidden, false);
}

/// Word of one failure tells nothing of another. A settling slot is read as it would be without those that have not
/// come in. A pile keeps its last reading, since what they have added to it cannot be told from the rest.
fn without_the_unnoticed(layout: &Layout, state: &State, gaps: &[f64], slot: usize) -> f64 {
    if layout.keeps[slot] != 0.0 {
        return state.reported[slot];
    }
    let known = layout.positions_into(slot).filter(|&position| unnoticed(layout, state).all(|hide| hide.0 != position));
    let pushes = known.fold(0.0, |sum, position| sum + state.gain[position] * gaps[layout.source[position] as usize]);
    (state.rest[slot] + pushes).clamp(state.floor[slot], state.ceiling[slot])
}

/// Not inlined, for the same reason as the passes of `loops`.
#[inline(never)]
fn check_all(slots: &[usize], date: Hour, values: &[f64], hidden: &[bool], reported: &mut [f64], read_at: &mut [Hour]) {
    let count = values.len();
    let (hidden, reported, read_at) = (&hidden[..count], &mut reported[..count], &mut read_at[..count]);
    for &slot in slots {
        read_at[slot] = date;
        if !hidden[slot] {
            reported[slot] = values[slot];
        }
    }
}

/// A check does not find a failure, so whatever an unnoticed one pushes directly keeps its last reading.
fn mark_unnoticed(layout: &Layout, state: &State, hidden: &mut [bool], mark: bool) {
    unnoticed(layout, state).for_each(|(_, slot)| hidden[slot] = mark);
}

/// The position and the effect of each link by which an unnoticed failure is pushing a checked slot.
fn unnoticed(layout: &Layout, state: &State) -> impl Iterator<Item = (usize, usize)> {
    let unheard = state.ongoing.iter().filter(|ongoing| {
        let occurrence = &state.occurrences[ongoing.occurrence];
        occurrence.noticed.is_none() && occurrence.mended.is_none()
    });
    unheard.flat_map(|ongoing| &layout.events[ongoing.event].hides).copied().filter(|hide| state.gain[hide.0] != 0.0)
}
