//! `config/triggers.csv` and `config/stressors.csv`: what is chosen when a game opens.

use super::{find_event, find_place, find_value, first_text};
use crate::model::city::{BoxId, City, Kind, PlaceId, Reader, Role};
use crate::model::input::{Name, Origin, Row};
use crate::model::tables::{STRESSORS, TRIGGERS};

/// The yearly rates of some outside events.
#[derive(Debug, Clone)]
pub struct Trigger {
    pub name: Name,
    pub about: String,
    pub is_default: bool,
    pub per_year: Vec<(BoxId, f64)>,
}

/// Boxes that start away from normal.
#[derive(Debug, Clone)]
pub struct Stressor {
    pub name: Name,
    pub about: String,
    pub is_default: bool,
    /// Those for every place come before those for one, which then have the last word.
    pub values: Vec<(BoxId, Option<PlaceId>, f64)>,
}

pub fn read(reader: &Reader, city: &mut City) {
    let is_default = |rows: &[Row]| rows.iter().filter(|row| row.flag("default")).count() > 0;
    for (name, rows) in reader.grouped_rows(TRIGGERS) {
        let rates = rows.iter().filter_map(|row| Some((find_event(row, "event", city)?, row.amount("per year")?, row)));
        let rates: Vec<_> = rates.collect();
        for (id, _, row) in &rates {
            if city[*id].event.as_ref().is_some_and(|event| matches!(event.role, Role::Season(_) | Role::Works)) {
                row.refuse(format!(
                    "\"{}\" comes on a schedule, so no trigger can send it. Name another event.",
                    city[*id].name
                ));
            }
        }
        let rates = once_each(rates);
        for &(id, _) in &rates {
            city.boxes[id.index()].event.iter_mut().for_each(|event| event.role = Role::Outside);
        }
        city.rules.triggers.push(Trigger {
            name,
            about: first_text(&rows, "about"),
            is_default: is_default(&rows),
            per_year: rates,
        });
    }
    let defaults = city.rules.triggers.iter().filter(|trigger| trigger.is_default).count();
    if defaults != 1 && !city.rules.triggers.is_empty() {
        reader.report.refuse(
            &Origin::line(TRIGGERS, 1),
            format!("{defaults} triggers are the default. Write \"yes\" under \"default\" for just one."),
        );
    }
    for (name, rows) in reader.grouped_rows(STRESSORS) {
        let value = |row| {
            let id = stressed_box(row, city)?;
            Some(((id, find_place(row, id, city)), find_value(row, id, city)?, row))
        };
        let values = once_each(rows.iter().filter_map(value).collect())
            .into_iter()
            .map(|((id, place), value)| (id, place, value));
        if name.key() == "none" {
            rows[0].refuse("\"none\" is how one asks for no stressor. Give this one another name.");
        }
        let stressor = Stressor {
            name,
            about: first_text(&rows, "about"),
            is_default: is_default(&rows),
            values: values.collect(),
        };
        city.rules.stressors.push(stressor);
    }
}

fn stressed_box(row: &Row, city: &City) -> Option<BoxId> {
    let id = row.find("box", &city.box_index)?;
    if city[id].kind == Kind::Event {
        row.refuse(format!(
            "\"{}\" is an event, which has no level to set. Stress a box that pushes its odds.",
            city[id].name
        ));
    }
    Some(id)
}

/// In order, refusing a row that sets what an earlier one of its group has set.
fn once_each<K: Ord + Copy>(mut rows: Vec<(K, f64, &Row)>) -> Vec<(K, f64)> {
    rows.sort_by_key(|row| row.0);
    for pair in rows.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        pair[1].2.refuse(format!("this sets the same thing as {}. Keep one.", pair[0].2.origin));
    }
    rows.into_iter().map(|row| (row.0, row.1)).collect()
}
