//! `config/events.csv`: how often each event comes in a normal city, and how long it takes to notice and to mend.

use super::boxes::{CityBox, Kind};
use super::charter::{an_hour_or_more, whole_hours};
use super::files::Files;
use super::{BoxId, sorted_by_name};
use crate::calendar::YEAR;
use crate::reading::{Index, Report, Row, Schema, key};

pub const FILE: &str = "config/events.csv";

const COLUMNS: Schema =
    Schema { required: &["event"], optional: &["per year", "noticed after", "mended after", "ends after", "id"] };

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub per_year: f64,
    /// Hours: 0 for at once, infinite for never.
    pub noticed_after: f64,
    /// Hours from noticing: infinite for never.
    pub mended_after: f64,
    pub ends_after: Option<i32>,
}

impl Event {
    pub fn hourly_odds(&self) -> f64 {
        self.per_year / f64::from(YEAR)
    }
}

/// Gives each event box its figures.
pub fn read(files: &Files, boxes: &mut [CityBox], index: &Index<BoxId>, report: &Report) {
    for row in sorted_by_name(files.rows(FILE, &COLUMNS, report), "event") {
        let event = read_event(&row);
        let Some(id) = row.find("event", index) else { continue };
        let found = &mut boxes[id.index()];
        if found.kind != Kind::Event {
            row.refuse(format!("\"{}\" is not an event. Make its kind \"event\" at {}.", found.name, found.origin));
            continue;
        }
        found.event = Some(event);
        if row.has("id") {
            found.luck_key = key(row.text("id"));
        }
    }
    let events: Vec<&CityBox> = boxes.iter().filter(|each| each.kind == Kind::Event).collect();
    for (at, each) in events.iter().enumerate() {
        let name = &each.name;
        if each.event.is_none() {
            report.refuse(&each.origin, format!("the event \"{name}\" has no odds. Give it a row in {FILE}."));
        }
        if let Some(twin) = events[..at].iter().find(|other| other.luck_key == each.luck_key) {
            report.refuse(
                &each.origin,
                format!("\"{name}\" would share its luck with \"{}\". Give it another id.", twin.name),
            );
        }
    }
}

fn read_event(row: &Row) -> Event {
    let time = |column: &str| if key(row.text(column)) == "never" { Some(f64::INFINITY) } else { row.length(column) };
    if !row.has("per year") {
        row.refuse("\"per year\" is blank. Say how often it comes at each place in a normal city.");
    }
    if !row.has("mended after") && !row.has("ends after") {
        row.refuse("nothing would ever end this event. Give \"mended after\" or \"ends after\" a length.");
    }
    Event {
        per_year: row.amount("per year").unwrap_or(0.0),
        noticed_after: time("noticed after").unwrap_or(0.0),
        mended_after: time("mended after").unwrap_or(f64::INFINITY),
        ends_after: row.parse("ends after", |text| whole_hours(an_hour_or_more(text)?)),
    }
}
