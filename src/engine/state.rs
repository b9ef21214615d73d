//! All that one hour hands to the next. A keyframe is a copy of this and nothing else.

use super::events::Ongoing;
use super::layout::Layout;
use super::news::Refresh;
use super::occurrence::{Miss, Occurrence};
use super::orders::Made;
use super::remedies::{InHand, Refusal};
use super::watch::Headline;
use crate::calendar::Hour;
use crate::city::{On, VariableId};

#[derive(Debug, Clone, Default)]
pub struct State {
    /// The hour that is lived next.
    pub hour: Hour,
    /// The last hour in which a decision or an event set a value.
    pub stirred: Option<Hour>,
    /// By slot.
    pub value: Vec<f64>,
    /// By slot: a settling slot's resting level, and 0 for the rest.
    pub rest: Vec<f64>,
    /// By slot. Both limits of a stressed pile are its start until day 1, which is how it is held.
    pub floor: Vec<f64>,
    pub ceiling: Vec<f64>,
    /// By slot: the Palace's account.
    pub reported: Vec<f64>,
    /// By slot: the date on the Palace's account.
    pub read_at: Vec<Hour>,
    /// By position: the layout's gain, or 0 once cut.
    pub gain: Vec<f64>,
    /// By position: each link's push in the hour just lived, after shrinking.
    pub pushes: Vec<f64>,
    /// A ring of past gaps for each delay, end to end.
    pub delayed: Vec<f64>,
    pub delay_heads: Vec<usize>,
    pub gradual: Vec<f64>,
    /// By watch: for how many hours its line has been crossed.
    pub headline_hours: Vec<i32>,
    pub ending_hours: Vec<i32>,
    /// In order of event.
    pub ongoing: Vec<Ongoing>,
    pub in_hand: Vec<InHand>,
    /// By place in the city's list, once the term has ended early.
    pub ending: Option<usize>,

    pub occurrences: Vec<Occurrence>,
    /// Rolls that would have begun an occurrence, had the last one been mended.
    pub lost_rolls: Vec<Miss>,
    pub near_misses: Vec<Miss>,
    pub strikes: Vec<Strike>,
    pub refreshes: Vec<Refresh>,
    pub made: Vec<Made>,
    /// By the decision's number.
    pub refused: Vec<(usize, Refusal)>,
    /// Remedies of several steps that have run their course.
    pub finished: Vec<(Hour, VariableId)>,
    pub headlines: Vec<Headline>,
}

/// A moment on which some arrows act, all at once.
#[derive(Debug, Clone, Copy)]
pub struct Strike {
    pub hour: Hour,
    pub slot: usize,
    pub on: On,
    pub size: f64,
    pub occurrence: usize,
}

impl State {
    /// Before the run-in.
    pub fn at_start(layout: &Layout, hour: Hour) -> State {
        let mut state = State {
            hour,
            stirred: Some(hour),
            value: layout.start.clone(),
            rest: layout.start.iter().zip(&layout.keeps).map(|(start, keeps)| start * (1.0 - keeps)).collect(),
            floor: layout.floor.clone(),
            ceiling: layout.ceiling.clone(),
            reported: layout.start.clone(),
            read_at: vec![hour; layout.start.len()],
            gain: layout.gain.clone(),
            pushes: vec![0.0; layout.gain.len()],
            headline_hours: vec![0; layout.headlines.len()],
            ending_hours: vec![0; layout.endings.len()],
            ..State::default()
        };
        for &slot in &layout.held {
            (state.floor[slot], state.ceiling[slot]) = (layout.start[slot], layout.start[slot]);
        }
        layout.signals.prime(&mut state);
        state
    }

    pub fn let_go_of_held_piles(&mut self, layout: &Layout) {
        self.floor.copy_from_slice(&layout.floor);
        self.ceiling.copy_from_slice(&layout.ceiling);
    }

    pub fn strike(&mut self, slot: usize, on: On, size: f64, occurrence: usize) {
        self.strikes.push(Strike { hour: self.hour, slot, on, size, occurrence });
    }
}
