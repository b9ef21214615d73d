//! What the window shows, written as a lesson's step.

use super::FORMAT;
use super::step::{MOST_CHARTS, Step};
use crate::model::{City, Hour, Span, VariableId};
use crate::present::chart::Accounts;
use crate::present::diagram::Drawn;
use crate::sim::Term;

/// A step that is yet to be written.
pub struct View<'a> {
    pub title: &'a str,
    pub say: &'a str,
    /// One or two, each with its name.
    pub terms: Vec<(&'a Term, &'a str)>,
    pub variables: &'a [VariableId],
    pub span: Span,
    pub accounts: Accounts,
    pub drawn: Option<Drawn>,
    pub reveals: bool,
    pub sketch: Option<Hour>,
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}

fn time_value(city: &City, hour: Hour) -> toml::Value {
    city.own_time()
        .map_or(hour.day().0.into(), |time| time.exact(hour).into())
}

/// The day, or the model's time, as a step names it.
pub fn time_text(city: &City, hour: Hour) -> String {
    city.own_time()
        .map_or(f64::from(hour.day().0), |time| time.exact(hour))
        .to_string()
}

/// From when a class is best asked to draw: where two terms part, or else at a round time a little
/// way in.
pub fn sketch_start(terms: &[&Term], span: Span) -> Hour {
    let fork = terms.get(1).and_then(|other| terms[0].fork_hour(other));
    let period = terms[0].city().calendar().period_for(span.hours(), 40);
    let early = (span.start + span.hours() / 6).floor_to(period);
    fork.filter(|&fork| span.contains(fork))
        .unwrap_or(early.max(span.start))
}

/// Figures that a step's sentences might state: what goes between the braces, and its name in a
/// menu.
pub fn figure_offers(step: &Step) -> Vec<(String, String)> {
    let Some(&variable) = step.variables.last() else {
        return Vec::new();
    };
    let peak = step.city.own_time().map_or("peak day", |_| "peak time");
    let measures = [
        ("value", "Last value"),
        ("highest", "Highest"),
        ("lowest", "Lowest"),
        ("average", "Average"),
        (peak, "Time of the peak"),
    ];
    let second = match &step.slider {
        Some(_) => Some(", following the slider".to_owned()),
        None => (step.terms.len() > 1).then(|| format!(", in “{}”", step.names[1])),
    };
    let lines = [("", String::new())]
        .into_iter()
        .chain(second.map(|it| (", branch", it)));
    let title = step.city.title(variable);
    let offers = lines.flat_map(|(end, which)| {
        measures.map(|(measure, name)| {
            (
                format!("{measure} of {title}{end}"),
                format!("{name} of {title}{which}"),
            )
        })
    });
    offers.collect()
}

/// What a new lesson begins with. Its city is in a folder beside it.
pub fn opening_text(title: &str) -> String {
    format!(
        "format = {FORMAT}\ntitle = {}\ncity = \"city\"\n",
        quoted(title)
    )
}

/// `files` hold the view's terms, and `city_folder` their city, if that is not the lesson's own.
pub fn step_text(view: &View, city_folder: Option<&str>, files: &[String]) -> String {
    let city = view.terms[0].0.city();
    let titles: Vec<String> = view
        .variables
        .iter()
        .take(MOST_CHARTS)
        .map(|&each| city.title(each))
        .collect();
    let names: Vec<&str> = view.terms.iter().map(|term| term.1).collect();
    let drawn = view.drawn.map(|drawn| match drawn {
        Drawn::Page(id) => ("page", quoted(city[id].name.as_str())),
        Drawn::Loop(id) => ("loop", quoted(city[id].name.as_str())),
    });
    let Span { start, end } = view.span;
    let lines = [
        Some(("title", quoted(view.title))),
        Some(("say", quoted(view.say))),
        city_folder.map(|folder| ("city", quoted(folder))),
        Some(("save", quoted(&files[0]))),
        files.get(1).map(|file| ("against", quoted(file))),
        files.get(1).map(|_| ("names", names.into())),
        Some(("show", titles.into())),
        Some(match city.own_time() {
            Some(time) => (
                "time",
                quoted(&format!("{}..{}", time.exact(start), time.exact(end))),
            ),
            None => (
                "days",
                quoted(&format!("{}..{}", start.day().0, (end - 1).day().0)),
            ),
        }),
        Some(("accounts", quoted(view.accounts.key()))),
        drawn,
        view.drawn.map(|drawn| {
            (
                if view.reveals && matches!(drawn, Drawn::Loop(_)) {
                    "reveal"
                } else {
                    "play"
                },
                true.into(),
            )
        }),
        view.sketch.map(|hour| ("sketch", time_value(city, hour))),
    ];
    lines
        .into_iter()
        .flatten()
        .fold("\n[[step]]\n".to_owned(), |text, (key, value)| {
            format!("{text}{key} = {value}\n")
        })
}
