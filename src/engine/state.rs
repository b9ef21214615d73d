//! All that one hour hands to the next. A keyframe is a copy of this and nothing else.

use super::events::{LostRoll, Occurrence, Ongoing};
use super::layout::Layout;
use super::news::Refresh;
use super::orders::Made;
use crate::calendar::Hour;

#[derive(Debug, Clone)]
pub struct State {
    /// The hour that is lived next.
    pub hour: Hour,
    /// By slot.
    pub value: Vec<f64>,
    /// By slot: a settling slot's resting level, and 0 for the rest.
    pub rest: Vec<f64>,
    /// By slot: the Palace's account.
    pub reported: Vec<f64>,
    /// By slot: the date on the Palace's account.
    pub read_at: Vec<Hour>,
    /// By position: the layout's gain, or 0 once cut.
    pub gain: Vec<f64>,
    /// A ring of past gaps for each delay, end to end.
    pub delayed: Vec<f64>,
    pub delay_heads: Vec<usize>,
    pub gradual: Vec<f64>,
    /// In order of event.
    pub ongoing: Vec<Ongoing>,
    pub occurrences: Vec<Occurrence>,
    pub lost_rolls: Vec<LostRoll>,
    pub made: Vec<Made>,
    pub refreshes: Vec<Refresh>,
}

impl State {
    /// Before the run-in.
    pub fn at_start(layout: &Layout, hour: Hour) -> State {
        let mut state = State {
            hour,
            value: layout.start.clone(),
            rest: layout.start.iter().zip(&layout.keeps).map(|(start, keeps)| start * (1.0 - keeps)).collect(),
            reported: layout.start.clone(),
            read_at: vec![hour; layout.start.len()],
            gain: layout.gain.clone(),
            delayed: Vec::new(),
            delay_heads: Vec::new(),
            gradual: Vec::new(),
            ongoing: Vec::new(),
            occurrences: Vec::new(),
            lost_rolls: Vec::new(),
            made: Vec::new(),
            refreshes: Vec::new(),
        };
        layout.signals.prime(&mut state);
        state
    }
}
