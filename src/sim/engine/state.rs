//! All that one hour hands to the next. A keyframe is a copy of this and nothing else.

use super::events::Ongoing;
use super::news::Refresh;
use super::occurrence::{Miss, Occurrence};
use super::orders::Made;
use super::remedies::{InHand, Refusal};
use super::values::{Lane, Values};
use super::watch::Headline;
use crate::model::{Hour, On, VariableId};

#[derive(Debug, Clone)]
pub struct State {
    pub run: RunState,
    pub values: Values,
}

/// All of one run but its `Values`: what is going on, and what has happened.
#[derive(Debug, Clone, Default)]
pub struct RunState {
    /// The hour that is lived next.
    pub hour: Hour,
    /// The last hour in which an occurrence was noticed or ended.
    pub last_word: Option<Hour>,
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
    pub(super) fn lane(&mut self) -> Lane<'_> {
        Lane { run: &mut self.run, values: &mut self.values, number: 0 }
    }
}

impl std::ops::Deref for State {
    type Target = RunState;

    fn deref(&self) -> &RunState {
        &self.run
    }
}

impl RunState {
    pub fn at_start(hour: Hour) -> RunState {
        RunState { hour, ..RunState::default() }
    }

    pub fn strike(&mut self, slot: usize, on: On, size: f64, occurrence: usize) {
        self.strikes.push(Strike { hour: self.hour, slot, on, size, occurrence });
    }
}
