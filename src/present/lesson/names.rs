//! How a lesson names a variable, a day or a run of days.

use crate::model::input::{key, unknown, whole_number};
use crate::model::{City, Day, Span, VariableId};

/// A variable by the title that the window gives it.
pub fn titled(city: &City, title: &str) -> Result<VariableId, String> {
    let (titles, sought): (Vec<String>, _) = (city.variables().map(|each| city.title(each)).collect(), key(title));
    let found = city.variables().zip(&titles).find(|each| key(each.1) == sought);
    found.map(|each| each.0).ok_or_else(|| unknown("variable", title, titles.iter().map(String::as_str)))
}

pub fn day(text: &str) -> Result<Day, String> {
    whole_number(text).map(|day| Day(day as i32))
}

pub fn days(text: &str) -> Result<Span, String> {
    match text.split_once("..").map(|(first, last)| (day(first), day(last))) {
        Some((Ok(first), Ok(last))) if first <= last => Ok(Span::of_days(first, last)),
        _ => Err(format!("\"{text}\" is no run of days. Write the first and the last, like 1..91.")),
    }
}
