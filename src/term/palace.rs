//! The Palace's account of the city.
//!
//! The chair and the Times are built from this alone, so nothing here may hold an actual value, or a way to one.

use crate::calendar::Hour;
use crate::city::{Checked, City, Kind, VariableId};
use crate::engine::Engine;

/// A figure as the Palace has it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What was reported, which may be stale or wrong.
    pub value: f64,
    /// The date on the report.
    pub dated: Hour,
}

/// A failure that has come in. When it really began is not known.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// The event and its place.
    pub variable: VariableId,
    /// The hour in which it reached the Palace.
    pub noticed: Hour,
    /// The hour in which it was over, if it is.
    pub mended: Option<Hour>,
}

/// All that the Palace knows at one hour.
#[derive(Debug, Clone, PartialEq)]
pub struct Knowledge {
    hour: Hour,
    readings: Vec<Option<Reading>>,
    heard: Vec<Heard>,
}

impl Knowledge {
    pub(super) fn of(city: &City, engine: &Engine) -> Knowledge {
        let occurrences = engine.state().occurrences.iter();
        let mut heard: Vec<Heard> = occurrences
            .filter_map(|each| Some(Heard { variable: each.variable, noticed: each.noticed?, mended: each.mended }))
            .collect();
        // The order in which they began is itself something that the Palace does not know.
        heard.sort_by_key(|each| (each.noticed, each.variable));
        let readings = city.variables().map(|variable| reading(city, engine, variable)).collect();
        Knowledge { hour: engine.state().hour, readings, heard }
    }

    /// The present hour.
    pub fn hour(&self) -> Hour {
        self.hour
    }

    /// The latest figure, or `None` for a box that is never checked.
    pub fn reading(&self, variable: VariableId) -> Option<Reading> {
        self.readings[variable.index()]
    }

    /// Every failure that has come in, in the order in which it did.
    pub fn heard(&self) -> &[Heard] {
        &self.heard
    }
}

pub(super) fn reading(city: &City, engine: &Engine, variable: VariableId) -> Option<Reading> {
    let (state, slot, of) = (engine.state(), engine.layout().slot(variable), city.box_of(variable));
    // No news of an event is as fresh as news of one.
    let dated = if of.kind == Kind::Event { state.hour } else { state.read_at[slot] };
    (of.checked != Checked::Never).then_some(Reading { value: state.reported[slot], dated })
}
