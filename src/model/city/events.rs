//! `config/events.csv`: how often each event comes in a normal city, and how long it takes to
//! notice and to mend.

use super::boxes::{CityBox, Event, Kind, Role};
use super::{BoxId, Reader};
use crate::model::SEASONS;
use crate::model::input::{Index, Report, Row, key, unknown};
use crate::model::tables::{self, EVENTS};

/// Makes an event one that comes by no luck, and is known of at once.
pub fn schedule(of: &mut CityBox, role: Role, row: &Row) {
    if of
        .role()
        .is_some_and(|before| (before, role) != (Role::Works, Role::Works))
    {
        row.refuse(format!(
            "\"{}\" already comes by luck or by season. An event comes in only one way.",
            of.name
        ));
    }
    of.event = Some(Event {
        role,
        mended_after: f64::INFINITY,
        holds: 1.0,
        ..Event::default()
    });
}

/// Gives each event box its figures.
pub fn read(reader: &Reader, boxes: &mut [CityBox], index: &Index<BoxId>) {
    for row in reader.unique_rows(EVENTS) {
        let event = read_event(&row);
        let Some(id) = row.find("event", index) else {
            continue;
        };
        let found = &mut boxes[id.index()];
        if found.kind != Kind::Event {
            row.refuse(not_an_event(found));
            continue;
        }
        found.event = Some(event);
        if row.has("id") {
            found.luck_key = key(row.text("id"));
        }
    }
    for row in reader.unique_rows(tables::SEASONS) {
        let season = row.parse("season", |text| {
            SEASONS
                .iter()
                .position(|name| *name == key(text))
                .ok_or_else(|| unknown("season", text, SEASONS))
        });
        match row.find("event", index).map(|id| &mut boxes[id.index()]) {
            Some(of) if of.kind == Kind::Event => {
                schedule(of, Role::Season(season.unwrap_or(0)), &row)
            }
            Some(of) => row.refuse(not_an_event(of)),
            None => {}
        }
    }
}

pub fn not_an_event(of: &CityBox) -> String {
    format!(
        "\"{}\" is not an event. Make its kind \"event\" at {}.",
        of.name, of.origin
    )
}

/// Once the rules are read too: every event must have a way to come, and luck of its own.
pub fn check(boxes: &[CityBox], report: &Report) {
    let events: Vec<&CityBox> = boxes
        .iter()
        .filter(|each| each.kind == Kind::Event)
        .collect();
    for (at, each) in events.iter().enumerate() {
        let name = &each.name;
        if each.event.is_none() {
            report.refuse(
                &each.origin,
                format!("the event \"{name}\" has no odds. Give it a row in {EVENTS}."),
            );
        }
        if let Some(twin) = events[..at]
            .iter()
            .find(|other| other.luck_key == each.luck_key)
        {
            let message = format!(
                "\"{name}\" would share its luck with \"{}\". Give it another id.",
                twin.name
            );
            report.refuse(&each.origin, message);
        }
    }
}

fn read_event(row: &Row) -> Event {
    let time = |column: &str| {
        if key(row.text(column)) == "never" {
            Some(f64::INFINITY)
        } else {
            row.length(column)
        }
    };
    if !row.has("per year") {
        row.refuse("\"per year\" is blank. Say how often it comes at each place in a normal city.");
    }
    if !row.has("mended after") && !row.has("ends after") {
        row.refuse(
            "nothing would ever end this event. Give \"mended after\" or \"ends after\" a length.",
        );
    }
    Event {
        per_year: row.amount("per year").unwrap_or(0.0),
        noticed_after: time("noticed after").unwrap_or(0.0),
        mended_after: time("mended after").unwrap_or(f64::INFINITY),
        ends_after: row.whole_hours("ends after"),
        holds: row.chance("holds").unwrap_or(1.0),
        proved_after: row.whole_hours("proved after"),
        role: if row.has("failure") && !row.flag("failure") {
            Role::Incident
        } else {
            Role::Failure
        },
    }
}
