//! `config/headlines.csv`: what the Times prints when a reported quantity crosses a line.

use super::{Condition, find_place};
use crate::model::WEEK;
use crate::model::city::{City, LoopId, PlaceId, Reader};
use crate::model::input::{Name, Row, unknown};
use crate::model::tables::HEADLINES;

const BLANKS: [&str; 2] = ["district", "building"];

#[derive(Debug, Clone)]
pub struct HeadlineRule {
    pub name: Name,
    pub when: Condition,
    pub place: Option<PlaceId>,
    /// Hours for which the line must stay crossed.
    pub sustained: i32,
    /// The least hours between two about one variable.
    pub again_after: i32,
    /// Whose story is preferred, of several loops on one arrow, and whose building fills in a text.
    pub usual_loop: Option<LoopId>,
    /// Used in turn.
    pub texts: Vec<String>,
}

pub fn read(reader: &Reader, city: &City) -> Vec<HeadlineRule> {
    reader
        .grouped_rows(HEADLINES)
        .filter_map(|(name, rows)| rule(name, &rows, city))
        .collect()
}

fn rule(name: Name, rows: &[Row], city: &City) -> Option<HeadlineRule> {
    rows.iter().for_each(|row| check_blanks(row, "text"));
    let has_figures = |row: &&Row| {
        HEADLINES
            .columns
            .optional
            .iter()
            .any(|column| row.has(column))
    };
    let Some(row) = rows.iter().find(|row| row.has("when")) else {
        let remedy = "Write a line such as stock < 0.5 under \"when\".";
        rows[0].refuse(format!("nothing says when \"{name}\" is printed. {remedy}"));
        return None;
    };
    for other in rows
        .iter()
        .filter(has_figures)
        .filter(|other| other.origin != row.origin)
    {
        let remedy = "Give only another text here, or another name.";
        other.refuse(format!(
            "\"{name}\" has its figures at {}. {remedy}",
            row.origin
        ));
    }
    let when = match Condition::read_reported(row, city)[..] {
        [only] => only,
        [] => return None,
        _ => {
            row.refuse("a headline is about one quantity. Keep one line under \"when\".");
            return None;
        }
    };
    let mut texts: Vec<String> = rows.iter().map(|row| row.text("text").to_owned()).collect();
    texts.sort();
    let place = find_place(row, when.of, city);
    let sustained = row.whole_hours("for").unwrap_or(1);
    let again_after = row.whole_hours("again after").unwrap_or(4 * WEEK);
    let usual_loop = row.find("loop", &city.loop_index);
    Some(HeadlineRule {
        name,
        when,
        place,
        sustained,
        again_after,
        usual_loop,
        texts,
    })
}

/// Refuses any `{blank}` that could not be filled in.
pub fn check_blanks(row: &Row, column: &str) {
    for blank in row
        .text(column)
        .split('{')
        .skip(1)
        .map(|rest| rest.split('}').next().unwrap_or(rest))
    {
        if !BLANKS.contains(&blank) {
            row.refuse(unknown("blank", blank, BLANKS));
        }
    }
}
