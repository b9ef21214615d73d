//! The rules that arrows cannot say, one table in `config/` each. A city may leave out any of them.

mod blame;
mod condition;
mod desk;
mod endings;
mod goals;
mod headlines;
mod policies;
mod remedies;
mod settings;
mod sources;
mod yardsticks;

use std::collections::BTreeMap;

pub use blame::{Assumption, Frame};
pub use condition::Condition;
pub use endings::{Ending, SERVED};
pub use goals::{Goal, Measure, Moment, Statistic, read as read_goals};
pub use headlines::{HeadlineRule, check_blanks};
pub use policies::Policy;
pub use remedies::{Purpose, Remedy};
pub use settings::{Stressor, TRIGGER_COLUMNS, TRIGGERS, Trigger};
pub use sources::Source;
pub use yardsticks::Yardstick;

use super::files::Files;
use super::{BoxId, City, FrameId, Kind, On, PlaceId, Role, Side};
use crate::model::input::{Name, Report, Row};

pub const FILES: [&str; 16] = [
    settings::TRIGGERS,
    settings::STRESSORS,
    super::events::SEASONS_FILE,
    remedies::FILE,
    remedies::STEPS,
    blame::FRAMES,
    blame::CAUSES,
    blame::ASSUMPTIONS,
    sources::FILE,
    headlines::FILE,
    endings::FILE,
    policies::FILE,
    yardsticks::FILE,
    desk::FILE,
    desk::MAP,
    goals::FILE,
];

/// Each list is in order of name.
#[derive(Debug, Clone, Default)]
pub struct Rules {
    pub triggers: Vec<Trigger>,
    pub stressors: Vec<Stressor>,
    pub remedies: BTreeMap<BoxId, Remedy>,
    pub frames: Vec<Frame>,
    /// The frame that an inquiry finds when this box is what raised the odds.
    pub causes: BTreeMap<BoxId, FrameId>,
    pub assumptions: Vec<Assumption>,
    pub sources: Vec<Source>,
    pub headlines: Vec<HeadlineRule>,
    pub endings: Vec<Ending>,
    pub policies: Vec<Policy>,
    /// These last change no replay, and so are no part of the fingerprint.
    pub yardsticks: BTreeMap<BoxId, Side>,
    pub desk: desk::Desk,
    /// In the order written.
    pub goals: Vec<Goal>,
}

pub fn read(files: &Files, city: &mut City, report: &Report) {
    blame::read(files, city, report);
    remedies::read(files, city, report);
    settings::read(files, city, report);
    city.rules.sources = sources::read(files, city, report);
    city.rules.headlines = headlines::read(files, city, report);
    city.rules.endings = endings::read(files, city, report);
    city.rules.policies = policies::read(files, city, report);
    city.rules.yardsticks = yardsticks::read(files, city, report);
    city.rules.desk = desk::read(files, city, report);
    for arrow in &city.arrows {
        let cause = &city[arrow.cause];
        let is_failure = cause.event.as_ref().is_some_and(|event| event.role == Role::Failure);
        let is_statement = city
            .rules
            .remedies
            .get(&arrow.cause)
            .is_some_and(|remedy| matches!(remedy.purpose, Purpose::Statement { .. }));
        match arrow.on {
            Some(On::Blame) if !is_failure || city.rules.frames.is_empty() => {
                let message = format!(
                    "only a failure is blamed, on one of the frames in {}. Clear \"on\", or add them.",
                    blame::FRAMES
                );
                report.refuse(&arrow.origin, message);
            }
            Some(On::Botch) if cause.event.as_ref().is_none_or(|event| event.holds == 1.0) => {
                report.refuse(
                    &arrow.origin,
                    format!(
                        "no repair of \"{}\" is ever botched. Give the event a chance that one \"holds\".",
                        cause.name
                    ),
                );
            }
            Some(On::Contradiction) if !is_statement => {
                report.refuse(
                    &arrow.origin,
                    format!("\"{}\" is no statement. Say what it \"claims\" in {}.", cause.name, remedies::FILE),
                );
            }
            _ => {}
        }
    }
}

/// The rows that share each name in `column`, in order of name, and each group in the order written.
fn grouped<'a>(rows: Vec<Row<'a>>, column: &str) -> Vec<(Name, Vec<Row<'a>>)> {
    let mut groups: BTreeMap<String, (Name, Vec<Row<'a>>)> = BTreeMap::new();
    for row in rows {
        let name = row.name(column);
        groups.entry(name.key().to_owned()).or_insert((name, Vec::new())).1.push(row);
    }
    groups.into_values().collect()
}

/// Prose need be written on only one row of a group.
fn first_text(rows: &[Row], column: &str) -> String {
    rows.iter().map(|row| row.text(column)).find(|text| !text.is_empty()).unwrap_or_default().to_owned()
}

fn find_event(row: &Row, column: &str, city: &City) -> Option<BoxId> {
    let id = row.find(column, &city.box_index)?;
    if city[id].kind != Kind::Event {
        row.refuse(super::events::not_an_event(&city[id]));
        return None;
    }
    Some(id)
}

/// The row's `place`, which must hold a variable of the box.
fn find_place(row: &Row, of: BoxId, city: &City) -> Option<PlaceId> {
    let place = row.find("place", &city.place_index)?;
    if city.places_of(of, Some(place)).next().is_none() {
        let (name, place) = (&city[of].name, &city[place].name);
        row.refuse(format!("\"{name}\" has no variable in {place}. Name a place of its level, or clear \"place\"."));
    }
    Some(place)
}

/// The row's `value`, which must lie within the box's limits.
fn find_value(row: &Row, of: BoxId, city: &City) -> Option<f64> {
    let (value, of) = (row.number("value")?, &city[of]);
    if !(of.floor..=of.ceiling).contains(&value) {
        row.refuse(format!("\"{}\" cannot be {value}. Choose from {} to {}.", of.name, of.floor, of.ceiling));
    }
    Some(value)
}
