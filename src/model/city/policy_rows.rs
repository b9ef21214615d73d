//! A policy as rows of `config/policies.csv`, which read back as the same policy.

use super::rules::{Condition, Habit, Policy};
use super::{City, Side, check};
use crate::model::input::Report;
use crate::model::tables::POLICIES;
use crate::model::{DAY, Edit, Error, WEEK, YEAR};

impl Policy {
    pub const FILE: &str = POLICIES.path;
    pub const COLUMNS: [&str; 7] = [
        "policy",
        "box",
        "place",
        "value",
        "when",
        "again after",
        "about",
    ];

    /// One for each habit, under `COLUMNS`.
    pub fn rows(&self, city: &City) -> Vec<[String; 7]> {
        let row = |(at, habit): (usize, &Habit)| {
            let conditions: Vec<String> = habit.when.iter().map(|it| written(city, it)).collect();
            let place = habit.place.map(|place| city[place].name.to_string());
            let about = if at == 0 { &self.about[..] } else { "" };
            [
                self.name.to_string(),
                city[habit.lever].name.to_string(),
                place.unwrap_or_default(),
                habit.value.to_string(),
                conditions.join(" & "),
                written_length(habit.again_after),
                about.to_owned(),
            ]
        };
        self.habits.iter().enumerate().map(row).collect()
    }
}

#[doc(hidden)]
impl City {
    /// Refused if a name is taken, since the rows would join that policy's.
    pub fn with_policies(&self, policies: &[Policy]) -> Result<City, Error> {
        let mut edits = Vec::new();
        for policy in policies {
            let is_namesake = |other: &Policy| other.name.key() == policy.name.key();
            if self.rules.policies.iter().any(is_namesake) {
                return Err(Error::new(format!(
                    "this city has a policy called \"{}\" already. Rename it in {POLICIES}.",
                    policy.name
                )));
            }
            for row in policy.rows(self) {
                let cells = Policy::COLUMNS.into_iter().zip(row);
                edits.push(Edit::AddRow {
                    file: POLICIES.path.into(),
                    cells: cells.filter(|(_, text)| !text.is_empty()).collect(),
                });
            }
        }
        check(self.document.edited(&edits)?, Report::default())
    }
}

fn written(city: &City, condition: &Condition) -> String {
    let sign = match condition.side {
        Side::Above => '>',
        Side::Below => '<',
    };
    format!("{} {sign} {}", city[condition.of].name, condition.line)
}

/// In the largest unit that goes into it exactly.
fn written_length(hours: i32) -> String {
    let mut units = [(YEAR, 'y'), (WEEK, 'w'), (DAY, 'd')].into_iter();
    let (unit, letter) = units
        .find(|(unit, _)| hours % unit == 0)
        .unwrap_or((1, 'h'));
    format!("{}{letter}", hours / unit)
}
