//! `config/triggers.csv` and `config/stressors.csv`: what is chosen when a game opens.

use super::{find_event, find_place, find_value, first_text};
use crate::model::city::{BoxId, City, CityBox, Kind, PlaceId, Reader, Role};
use crate::model::input::{Name, Row};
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
    pub values: Vec<StartValue>,
}

#[derive(Debug, Clone, Copy)]
pub struct StartValue {
    pub of: BoxId,
    pub place: Option<PlaceId>,
    pub value: f64,
}

pub fn read(reader: &Reader, city: &mut City) {
    for (name, rows) in reader.grouped_rows(TRIGGERS) {
        let per_year = once_each(rows.iter().filter_map(|row| read_rate(row, city)).collect());
        for &(id, _) in &per_year {
            city.boxes[id.index()]
                .event
                .iter_mut()
                .for_each(|event| event.role = Role::Outside);
        }
        let (about, is_default) = (first_text(&rows, "about"), is_default(&rows));
        city.rules.triggers.push(Trigger {
            name,
            about,
            is_default,
            per_year,
        });
    }
    reader.check_one_default(
        TRIGGERS,
        "triggers",
        city.rules.triggers.iter().map(|trigger| trigger.is_default),
    );
    for (name, rows) in reader.grouped_rows(STRESSORS) {
        let values = once_each(
            rows.iter()
                .filter_map(|row| read_value(row, city))
                .collect(),
        );
        let values = values
            .into_iter()
            .map(|((of, place), value)| StartValue { of, place, value })
            .collect();
        if name.key() == "none" {
            rows[0].refuse("\"none\" is how one asks for no stressor. Give this one another name.");
        }
        let (about, is_default) = (first_text(&rows, "about"), is_default(&rows));
        city.rules.stressors.push(Stressor {
            name,
            about,
            is_default,
            values,
        });
    }
}

/// Every row's flag is read, so that a faulty one is refused.
fn is_default(rows: &[Row]) -> bool {
    rows.iter().filter(|row| row.flag("default")).count() > 0
}

/// A number that one row gives to something.
struct Given<'a, K> {
    to: K,
    value: f64,
    row: &'a Row<'a>,
}

fn read_rate<'a>(row: &'a Row, city: &City) -> Option<Given<'a, BoxId>> {
    let (id, value) = (find_event(row, "event", city)?, row.amount("per year")?);
    if matches!(city[id].role(), Some(Role::Season(_) | Role::Works)) {
        let name = &city[id].name;
        row.refuse(format!(
            "\"{name}\" comes on a schedule, so no trigger can send it. Name another event."
        ));
    }
    Some(Given { to: id, value, row })
}

fn read_value<'a>(row: &'a Row, city: &City) -> Option<Given<'a, (BoxId, Option<PlaceId>)>> {
    let id = row.find("box", &city.box_index)?;
    if let CityBox {
        name,
        kind: Kind::Event,
        ..
    } = &city[id]
    {
        row.refuse(format!(
            "\"{name}\" is an event, which has no level to set. Stress a box that pushes its odds."
        ));
    }
    Some(Given {
        to: (id, find_place(row, id, city)),
        value: find_value(row, id, city)?,
        row,
    })
}

/// In order, refusing a row that sets what an earlier one of its group has set.
fn once_each<K: Ord + Copy>(mut rows: Vec<Given<K>>) -> Vec<(K, f64)> {
    rows.sort_by_key(|given| given.to);
    for pair in rows.windows(2).filter(|pair| pair[0].to == pair[1].to) {
        pair[1].row.refuse(format!(
            "this sets the same thing as {}. Keep one.",
            pair[0].row.origin
        ));
    }
    rows.into_iter()
        .map(|given| (given.to, given.value))
        .collect()
}
