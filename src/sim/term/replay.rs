//! Looking back at a term: by day from its history, or by hour from a keyframe. Neither changes it.

use std::fmt;

use super::Term;
use crate::model::{City, DAY, Hour, Span, VariableId};
use crate::sim::engine::Engine;
use crate::sim::knowledge;
use crate::sim::knowledge::{Knowledge, Reading};

/// A term lived again, hour by hour.
#[derive(Debug)]
pub struct Replay<'a> {
    city: &'a City,
    engine: Engine,
    end: Hour,
}

/// One variable at one hour, in both accounts.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The value is the one after this many hours of the term.
    pub hour: Hour,
    /// The city as it was.
    pub actual: f64,
    /// The city as the Palace heard it; `None` for a box that is never checked.
    pub reported: Option<Reading>,
    /// The lowest and highest actual values since the sample before, to two digits.
    pub range: [f64; 2],
}

/// The first thing in which two replays differ.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The first hour at which it shows.
    pub hour: Hour,
    /// The first variable, in order of name, that shows it.
    pub variable: VariableId,
    description: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at hour {}, {}", self.hour, self.description)
    }
}

impl Replay<'_> {
    /// The hour that it has reached.
    pub fn hour(&self) -> Hour {
        self.engine.state().hour
    }

    /// Goes on to `hour`, or to the term's own hour if that is sooner.
    pub fn advance_to(&mut self, hour: Hour) {
        while self.hour() < hour.min(self.end) {
            self.engine.live_an_hour();
        }
    }

    /// A variable at the hour reached.
    pub fn sample(&self, variable: VariableId) -> Sample {
        present(self.city, &self.engine, variable)
    }

    /// A link's push in the hour just lived.
    pub(crate) fn push(&self, link: crate::model::LinkId) -> f64 {
        let (layout, mut pushes) = (self.engine.layout(), Vec::new());
        layout.pushes(&self.engine.state().values, &[layout.position(link)], &mut pushes);
        pushes[0]
    }

    /// What the Palace knew at the hour reached.
    pub fn knowledge(&self) -> Knowledge {
        Knowledge::of(self.city, &self.engine)
    }

    /// Runs both side by side, from the later of their hours, and compares the bits of both accounts of every
    /// variable that their cities share.
    pub fn first_difference(mut self, mut other: Replay<'_>) -> Option<Difference> {
        let pairs: Vec<_> =
            self.city.variables().filter_map(|ours| Some((ours, other.city.counterpart(self.city, ours)?))).collect();
        let bits = |sample: Sample| (sample.actual.to_bits(), sample.reported.map(|reading| reading.value.to_bits()));
        for hour in (self.hour().max(other.hour()).0..=self.end.min(other.end).0).map(Hour) {
            self.advance_to(hour);
            other.advance_to(hour);
            if let Some(&(variable, theirs)) =
                pairs.iter().find(|pair| bits(self.sample(pair.0)) != bits(other.sample(pair.1)))
            {
                let (ours, theirs, title) = (self.sample(variable), other.sample(theirs), self.city.title(variable));
                let description = match (ours.reported, theirs.reported) {
                    (Some(a), Some(b)) if ours.actual == theirs.actual => {
                        format!("{title} is reported as {} in one and {} in the other", a.value, b.value)
                    }
                    _ => format!("{title} is {} in one and {} in the other", ours.actual, theirs.actual),
                };
                return Some(Difference { hour, variable, description });
            }
        }
        None
    }
}

fn present(city: &City, engine: &Engine, variable: VariableId) -> Sample {
    let actual = engine.state().values.value[engine.layout().slot(variable)];
    Sample {
        hour: engine.state().hour,
        actual,
        reported: knowledge::reading(city, engine, variable),
        range: [actual; 2],
    }
}

impl Term {
    /// The term as it stood at `hour`, rebuilt from the keyframe before it.
    pub fn replay_from(&self, hour: Hour) -> Replay<'_> {
        let engine = self.engine.resumed(self.history.keyframe(hour).clone(), self.engine.orders().clone());
        let mut replay = Replay { city: &self.city, engine, end: self.hour() };
        replay.advance_to(hour);
        replay
    }

    /// A variable at one hour, which is kept within what the term has lived. It is quickest at a day's end.
    pub fn sample(&self, variable: VariableId, hour: Hour) -> Sample {
        let hour = hour.clamp(self.lived().start, self.hour());
        let row = self.history.day((hour - 1).day());
        match row {
            _ if hour == self.hour() => {
                let now = present(&self.city, &self.engine, variable);
                Sample { range: row.map_or(now.range, |row| row.range(variable)), ..now }
            }
            Some(row) if hour.is_multiple_of(DAY) => {
                let actual = row.value(variable);
                let (value, refreshed) = row.lagging_reading(variable).unwrap_or((actual, hour));
                let reported = knowledge::reading_of(&self.city, variable, value, refreshed, hour);
                Sample { hour, actual, reported, range: row.range(variable) }
            }
            _ => self.replay_from(hour).sample(variable),
        }
    }

    /// A variable at the start of `span`, at the end of each day in it, and at its last hour.
    pub fn daily(&self, variable: VariableId, span: Span) -> Vec<Sample> {
        self.day_ends(span).map(|hour| self.sample(variable, hour)).collect()
    }

    /// A variable at every hour of `span`, both ends included.
    pub fn hourly(&self, variable: VariableId, span: Span) -> Vec<Sample> {
        let span = span.within(self.lived());
        let mut replay = self.replay_from(span.start);
        let at = |hour| {
            replay.advance_to(Hour(hour));
            replay.sample(variable)
        };
        (span.start.0..=span.end.0).map(at).collect()
    }

    #[doc(hidden)]
    pub fn day_ends(&self, span: Span) -> impl Iterator<Item = Hour> + use<> {
        let span = span.within(self.lived());
        std::iter::once(span.start).chain(span.days().map(move |day| day.end().min(span.end)))
    }

    #[doc(hidden)]
    pub fn keyframe_hours(&self) -> impl Iterator<Item = Hour> {
        self.history.keyframe_hours()
    }
}
