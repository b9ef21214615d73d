//! What whoever sits in the chair is handed.
//!
//! Policies and the wording of news see only these types. An actual value must never be put in one,
//! nor a way to one.

use super::engine::Occurrence;
use crate::model::{Checked, City, Hour, Kind, Role, VariableId};
use crate::sim::engine::{Belief, Engine, Headline, RunState, dated};

/// A figure as the Palace has it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What was reported, which may be stale or wrong.
    pub value: f64,
    /// The date on the report.
    pub dated: Hour,
}

/// An event that has come in. When it really began is not known.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// The event and its place.
    pub variable: VariableId,
    /// The hour in which it reached the Palace.
    pub noticed: Hour,
    /// The hour in which it was over, if it is.
    pub mended: Option<Hour>,
    /// Whether the repair seems to have worked: no if it has been heard of again soon, yes if not,
    /// and none until one or the other is so. It can be wrong both ways.
    pub seems_to_have_held: Option<bool>,
    #[doc(hidden)]
    pub belief: Belief,
}

/// A Palace box at one place, as the Palace has set it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lever {
    pub variable: VariableId,
    /// Where it rests; none for a pile.
    pub level: Option<f64>,
    /// When it was last decided, or ran out.
    pub moved: Option<Hour>,
    /// Since when, and how many of its steps have begun.
    pub in_hand: Option<(Hour, usize)>,
}

/// One piece of news. A routine check is none, and nor is a season.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum News {
    Report(Heard),
    /// An inquiry has reported.
    Finding(Heard),
    /// A remedy of several steps has run its course.
    Finished(VariableId),
    Headline(Headline),
}

/// All that the Palace knows at one hour.
#[derive(Debug, Clone, PartialEq)]
pub struct Knowledge {
    hour: Hour,
    readings: Vec<Option<Reading>>,
    heard: Vec<Heard>,
    levers: Vec<Lever>,
    free_attention: f64,
    finished: Vec<(Hour, VariableId)>,
    headlines: Vec<Headline>,
}

impl News {
    pub fn variable(&self) -> VariableId {
        match self {
            News::Report(Heard { variable, .. })
            | News::Finding(Heard { variable, .. })
            | News::Finished(variable)
            | News::Headline(Headline { variable, .. }) => *variable,
        }
    }

    pub fn is_headline(&self) -> bool {
        matches!(self, News::Headline(_))
    }
}

impl Reading {
    /// To the two places that are shown. A check that repeats its last reading over a hidden
    /// failure would otherwise give it away, by being the only one that has not drifted in its last
    /// digits.
    pub(crate) fn rounded(self) -> Reading {
        Reading {
            value: (self.value * 100.0).round() / 100.0,
            ..self
        }
    }
}

impl Knowledge {
    pub(crate) fn of(city: &City, engine: &Engine) -> Knowledge {
        let state = engine.state_as_decided();
        let mut moved = vec![None; city.variables().len()];
        state
            .made
            .iter()
            .for_each(|made| moved[made.variable.index()] = Some(made.hour));
        let lever = |variable: VariableId| Lever {
            variable,
            level: (city.box_of(variable).kind == Kind::Settles)
                .then(|| state.values.rest[engine.layout().slot(variable)]),
            moved: moved[variable.index()],
            in_hand: state
                .in_hand
                .iter()
                .find(|each| each.variable == variable)
                .map(|each| (each.since, each.steps_begun)),
        };
        Knowledge {
            readings: city
                .variables()
                .map(|variable| reading(city, engine, variable))
                .collect(),
            levers: city
                .variables()
                .filter(|&variable| city.box_of(variable).is_lever())
                .map(lever)
                .collect(),
            free_attention: engine.free_attention(&state),
            ..Knowledge::of_news(city, &state)
        }
    }

    /// With no figures and no levers.
    fn of_news(city: &City, state: &RunState) -> Knowledge {
        let is_word = |variable| {
            city.role(variable)
                .is_some_and(|role| !matches!(role, Role::Season(_) | Role::Works))
        };
        let heard = state
            .occurrences
            .iter()
            .filter(|each| is_word(each.variable))
            .filter_map(|each| {
                let &Occurrence {
                    variable,
                    noticed,
                    mended,
                    belief,
                    ..
                } = each;
                Some(Heard {
                    variable,
                    noticed: noticed?,
                    mended,
                    seems_to_have_held: None,
                    belief,
                })
            });
        let mut heard: Vec<Heard> = heard.collect();
        // The order in which they began is itself something that the Palace does not know.
        heard.sort_by_key(|each| (each.noticed, each.variable));
        judge_repairs(city, &mut heard, state.hour);
        let (finished, headlines) = (state.finished.clone(), state.headlines.clone());
        Knowledge {
            hour: state.hour,
            readings: vec![],
            levers: vec![],
            free_attention: 0.0,
            finished,
            headlines,
            heard,
        }
    }

    pub(crate) fn rounded(mut self) -> Knowledge {
        self.readings
            .iter_mut()
            .flatten()
            .for_each(|reading| *reading = reading.rounded());
        self
    }

    /// The present hour.
    pub fn hour(&self) -> Hour {
        self.hour
    }

    /// The latest figure, or `None` for a box that is never checked.
    pub fn reading(&self, variable: VariableId) -> Option<Reading> {
        self.readings[variable.index()]
    }

    /// Every event that has come in, in the order in which it did.
    pub fn heard(&self) -> &[Heard] {
        &self.heard
    }

    /// How much more can be taken in hand; infinite in a city that sets no limit.
    pub fn free_attention(&self) -> f64 {
        self.free_attention
    }

    #[doc(hidden)]
    pub fn lever(&self, variable: VariableId) -> Option<&Lever> {
        self.levers
            .binary_search_by_key(&variable, |lever| lever.variable)
            .ok()
            .map(|at| &self.levers[at])
    }

    /// Since day 1, with the hour in which each came.
    #[doc(hidden)]
    pub fn news(&self) -> Vec<(Hour, News)> {
        let reports = self
            .heard
            .iter()
            .map(|&each| (each.noticed, News::Report(each)));
        let findings = self
            .heard
            .iter()
            .filter_map(|&each| Some((each.belief.inquiry?.reported()?, News::Finding(each))));
        let finished = self
            .finished
            .iter()
            .map(|&(hour, variable)| (hour, News::Finished(variable)));
        let headlines = self
            .headlines
            .iter()
            .map(|&each| (each.hour, News::Headline(each)));
        let mut news: Vec<_> = reports
            .chain(findings)
            .chain(finished)
            .chain(headlines)
            .filter(|each| each.0 >= Hour(0))
            .collect();
        news.sort_by_key(|each| each.0);
        news
    }
}

pub fn count_news(city: &City, run: &RunState) -> usize {
    Knowledge::of_news(city, run).news().len()
}

/// The Palace cannot see inside a repair. All it has to go on is whether the same failure comes in
/// again soon.
fn judge_repairs(city: &City, heard: &mut [Heard], now: Hour) {
    let mut next_heard: Vec<Option<Hour>> = vec![None; city.variables().len()];
    for each in heard.iter_mut().rev() {
        let again = next_heard[each.variable.index()].replace(each.noticed);
        let proved_after = city
            .box_of(each.variable)
            .event
            .as_ref()
            .and_then(|event| event.proved_after);
        each.seems_to_have_held =
            each.mended
                .zip(proved_after)
                .and_then(|(mended, hours)| match again {
                    Some(again) if again - mended < hours => Some(false),
                    _ => (now - mended >= hours).then_some(true),
                });
    }
}

pub(crate) fn reading(city: &City, engine: &Engine, variable: VariableId) -> Option<Reading> {
    let (state, slot) = (engine.state(), engine.layout().slot(variable));
    reading_of(
        city,
        variable,
        state.values.reported[slot],
        state.values.refreshed[slot],
        state.hour,
    )
}

pub(crate) fn reading_of(
    city: &City,
    variable: VariableId,
    value: f64,
    refreshed: Hour,
    hour: Hour,
) -> Option<Reading> {
    let of = city.box_of(variable);
    let Checked::Every(period) = of.checked else {
        return None;
    };
    // No news of an event is as fresh as news of one.
    Some(Reading {
        value,
        dated: if of.kind == Kind::Event {
            hour
        } else {
            dated(period, refreshed, hour)
        },
    })
}
