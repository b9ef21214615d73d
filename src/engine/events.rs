//! Step two of the hour: events begin, are noticed, or are mended.

use super::layout::{EventSlots, Layout};
use super::rolls::Roll;
use super::state::State;
use crate::calendar::Hour;
use crate::city::{Sets, VariableId};
use crate::luck::{Dice, Question};

/// One time that an event happened at one place.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Occurrence {
    /// The event and its place.
    pub variable: VariableId,
    /// The hour in which it began.
    pub began: Hour,
    /// The hour in which it reached the Palace, if it has.
    pub noticed: Option<Hour>,
    /// The hour in which it was mended or ended by itself, if it has.
    pub mended: Option<Hour>,
    /// The odds of the hour in which it began.
    pub odds: f64,
    /// The roll that came in under those odds.
    pub roll: f64,
}

/// A roll that would have begun an occurrence, had the last one been mended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LostRoll {
    pub variable: VariableId,
    pub hour: Hour,
}

/// An occurrence that is not yet over.
#[derive(Debug, Clone, Copy)]
pub struct Ongoing {
    pub event: usize,
    pub occurrence: usize,
    /// Towards being noticed and, after that, towards being mended.
    progress: f64,
    effort_to_notice: f64,
    effort_to_mend: f64,
}

/// Rolls come first, so one that falls in the very hour of a mending is lost.
pub fn begin(roll: Roll, dice: &Dice, layout: &Layout, state: &mut State) {
    let slots = &layout.events[roll.event];
    let odds = slots.figures.hourly_odds() * multiplier(slots, Sets::Odds, state);
    if roll.roll >= odds {
        return;
    }
    let (variable, began) = (slots.variable, roll.hour);
    let Err(place) = state.ongoing.binary_search_by_key(&roll.event, |ongoing| ongoing.event) else {
        return state.lost_rolls.push(LostRoll { variable, hour: began });
    };
    let ongoing = Ongoing {
        event: roll.event,
        occurrence: state.occurrences.len(),
        progress: 0.0,
        effort_to_notice: 2.0 * dice.answer(began, Question::EffortToNotice),
        effort_to_mend: 2.0 * dice.answer(began, Question::EffortToMend),
    };
    state.ongoing.insert(place, ongoing);
    let noticed = (slots.figures.noticed_after == 0.0).then_some(began);
    state.occurrences.push(Occurrence { variable, began, noticed, mended: None, odds, roll: roll.roll });
    state.value[slots.slot] = 2.0;
}

/// Moves on every occurrence that began before this hour. Those that end stay listed until the news has seen them.
pub fn carry_on(layout: &Layout, state: &mut State) {
    let hour = state.hour;
    for at in 0..state.ongoing.len() {
        let slots = &layout.events[state.ongoing[at].event];
        let to_notice = slots.figures.noticed_after * multiplier(slots, Sets::Noticing, state);
        let to_mend = slots.figures.mended_after * multiplier(slots, Sets::Mending, state);
        let ongoing = &mut state.ongoing[at];
        let occurrence = &mut state.occurrences[ongoing.occurrence];
        if occurrence.began == hour {
            continue;
        }
        if slots.figures.ends_after == Some(hour - occurrence.began) {
            occurrence.mended = Some(hour);
        } else if occurrence.noticed.is_none() {
            ongoing.progress += 1.0 / to_notice;
            if ongoing.progress >= ongoing.effort_to_notice {
                ongoing.progress = 0.0;
                occurrence.noticed = Some(hour);
            }
        } else {
            ongoing.progress += 1.0 / to_mend;
            if ongoing.progress >= ongoing.effort_to_mend {
                occurrence.mended = Some(hour);
            }
        }
        if occurrence.mended.is_some() {
            state.value[slots.slot] = 1.0;
        }
    }
}

pub fn forget_ended(state: &mut State) {
    state.ongoing.retain(|ongoing| state.occurrences[ongoing.occurrence].mended.is_none());
}

fn multiplier(slots: &EventSlots, sets: Sets, state: &State) -> f64 {
    state.value[slots.multipliers[sets as usize]]
}
