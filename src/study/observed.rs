//! A series that somebody has observed, for a city to be fitted to.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Distribution, Progress, in_batches};
use crate::model::input::{Origin, Report, Row, Schema};
use crate::model::{City, DAY, Error, Fault, Hour, Span, VariableId};
use crate::sim::{Save, Scenario, Watch};

/// `reported` is there so that an export can be read as it is.
const COLUMNS: Schema = Schema {
    required: &["box"],
    optional: &["hour", "day", "place", "value", "actual", "reported"],
};

#[derive(Debug, Clone)]
pub struct Observed {
    points: Vec<(VariableId, Hour, f64)>,
    /// What is doubtful in the file.
    pub warnings: Vec<Fault>,
}

impl Observed {
    pub fn from_text(file: &str, text: &str, city: &City) -> Result<Observed, Error> {
        let (origin, report) = (Origin::file(file), Report::default());
        let rows = COLUMNS.rows(file, text, &report);
        let points: Vec<_> = rows
            .iter()
            .take_while(|_| !report.is_full())
            .filter_map(|row| point(row, city))
            .collect();
        if points.is_empty() && report.is_clean() {
            report.refuse(
                &origin,
                "there is no observation. Add rows under hour, box, place and value.",
            );
        }
        Ok(Observed {
            points,
            warnings: report.finish()?,
        })
    }

    /// The root mean square gap between the observations and the mean of the seeds' terms, each of
    /// which has the save's settings and decisions. A term that has ended stays as it ended. None
    /// if it was stopped.
    pub fn gap(
        &self,
        city: &Arc<City>,
        save: &Save,
        seeds: RangeInclusive<u64>,
        progress: Progress,
    ) -> Option<f64> {
        let watch = Watch::new(
            self.points.iter().map(|each| each.0),
            self.points.iter().map(|each| each.1),
        );
        let mut save = save.clone();
        save.hour = self.points.iter().map(|each| each.1).max()?;
        let policy = save.policy.as_deref().filter(|_| save.decisions.is_empty());
        let (mut tallies, last) = (
            vec![Distribution::default(); self.points.len()],
            *seeds.end(),
        );
        let reached = in_batches(
            &[(Scenario::new(city.clone(), &save, policy), watch)],
            seeds,
            progress,
            |terms| {
                for (tally, &(variable, hour, observed)) in tallies.iter_mut().zip(&self.points) {
                    tally.add(terms[0].value(variable, hour) - observed);
                }
            },
        );
        let squares: f64 = tallies
            .iter()
            .map(|tally| tally.mean().value)
            .map(|gap| gap * gap)
            .sum();
        (reached == Some(last)).then(|| (squares / tallies.len() as f64).sqrt())
    }
}

fn point(row: &Row, city: &City) -> Option<(VariableId, Hour, f64)> {
    for [one, other] in [["hour", "day"], ["value", "actual"]] {
        if row.has(one) == row.has(other) {
            row.refuse(format!(
                "a row has either \"{one}\" or \"{other}\". Fill in just one."
            ));
            return None;
        }
    }
    let variable = city
        .variable(row.text("box"), Some(row.text("place")))
        .map_err(|error| row.refuse(error.to_string()))
        .ok();
    let (value, whole) = (
        row.number("value").or(row.number("actual")),
        city.whole_span(),
    );
    let hour = row
        .number("hour")
        .or(row.number("day").map(|day| day * f64::from(DAY)))?;
    if hour.fract() != 0.0 || !(f64::from(whole.start.0)..=f64::from(whole.end.0)).contains(&hour) {
        let Span { start, end } = whole;
        row.refuse(format!(
            "hour {hour} is not one of this city's. Give a whole hour from {start} to {end}."
        ));
    }
    Some((variable?, Hour(hour as i32), value?))
}
