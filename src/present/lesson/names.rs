//! How a lesson names a variable, a day or a run of days.

use crate::analysis::{Root, Traced};
use crate::model::input::{key, unknown, whole_number};
use crate::model::{City, Day, Kind, Span, VariableId};

/// A variable by the title that the window gives it.
pub fn titled(city: &City, title: &str) -> Result<VariableId, String> {
    let (titles, sought): (Vec<String>, _) = (
        city.variables().map(|each| city.title(each)).collect(),
        key(title),
    );
    let found = city
        .variables()
        .zip(&titles)
        .find(|&(each, title)| key(title) == sought || key(&city.full_title(each)) == sought);
    found
        .map(|each| each.0)
        .ok_or_else(|| unknown("variable", title, titles.iter().map(String::as_str)))
}

pub fn day(text: &str) -> Result<Day, String> {
    whole_number(text).map(|day| Day(day as i32))
}

pub fn days(text: &str) -> Result<Span, String> {
    match text
        .split_once("..")
        .map(|(first, last)| (day(first), day(last)))
    {
        Some((Ok(first), Ok(last))) if first <= last => Ok(Span::of_days(first, last)),
        _ => Err(format!(
            "\"{text}\" is no run of days. Write the first and the last, like 1..91."
        )),
    }
}

/// A root or a loop: "the drain loop", "decision 2", a stressor, or the title of an event or of a
/// variable that does not start at 1.
pub fn traced(city: &City, name: &str) -> Result<Traced, String> {
    if let Some(name) = name.strip_suffix(" loop") {
        let found = city
            .find_loop(name)
            .or_else(|_| city.find_loop(name.trim_start_matches("the ")));
        return found.map(Traced::Loop).map_err(|error| error.to_string());
    }
    let number = name
        .strip_prefix("decision ")
        .and_then(|number| number.parse().ok());
    let stressor = city
        .rules()
        .stressors
        .iter()
        .position(|each| each.name.key() == name);
    if let Some(root) = number.map(Root::Decision).or(stressor.map(Root::Stressor)) {
        return Ok(Traced::Root(root));
    }
    let variable = titled(city, name)?;
    Ok(Traced::Root(match city.box_of(variable).kind {
        Kind::Event if city.comes_by_luck(variable) => Root::Luck(variable),
        Kind::Event => Root::Season(variable),
        _ if city[variable].start != 1.0 => Root::Start(variable),
        _ => {
            return Err(format!(
                "\"{name}\" starts at normal, so it is no root. Name an event, a decision or a loop."
            ));
        }
    }))
}
