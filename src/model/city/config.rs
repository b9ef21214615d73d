//! `config/city.toml`: the city's name, the length of its term and run-in or else a time of its
//! own, and the defaults for blank cells.

use super::Reader;
use crate::model::input::{
    Origin, Section, an_hour_or_more, key, length_in_hours, number, whole_hours,
};
use crate::model::{DAY, OwnTime, SETTINGS, WEEK};

const MOST_STEPS: i32 = 1_000_000;

/// How often the Palace reads a box.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Checked {
    #[default]
    Never,
    /// Every so many hours; `always` is every 1.
    Every(i32),
}

#[derive(Debug, Clone, Default)]
pub struct Config {
    pub name: String,
    /// What is said whenever one of its terms is opened.
    pub notice: Option<String>,
    pub term: i32,
    pub run_in: i32,
    pub own_time: Option<OwnTime>,
    /// How much the Palace can have in hand at once.
    pub attention: Option<f64>,
    pub ceiling: f64,
    pub strength: f64,
    pub pace: f64,
    pub wait: f64,
    pub checked: Checked,
}

impl Checked {
    pub fn parse(text: &str) -> Result<Checked, String> {
        match key(text).as_str() {
            "always" => Ok(Checked::Every(1)),
            "never" => Ok(Checked::Never),
            _ => an_hour_or_more(text)
                .and_then(whole_hours)
                .map(Checked::Every)
                .map_err(|message| format!("{message} Or write \"always\" or \"never\".")),
        }
    }
}

pub fn read(Reader { document, report }: &Reader) -> Config {
    const KEYS: [&str; 7] = [
        "name",
        "notice",
        "term",
        "run_in",
        "time",
        "attention",
        "defaults",
    ];
    let (pace, wait, checked) = (f64::from(30 * DAY), f64::from(WEEK), Checked::Every(DAY));
    let mut config = Config {
        ceiling: 4.0,
        strength: 0.5,
        pace,
        wait,
        checked,
        ..Config::default()
    };
    let Some(text) = document.text(SETTINGS) else {
        report.refuse(
            &Origin::file(SETTINGS),
            "this file is missing. Write one that gives name, term and run_in.",
        );
        return config;
    };
    let Some(top) = Section::of_file(SETTINGS, text, &KEYS, "term = \"4y\"", report) else {
        return config;
    };
    top.require("name", "My city");
    config.name = top.text("name").unwrap_or_default().to_owned();
    config.notice = top.text("notice").map(str::to_owned);
    let hours = |text: &str| whole_hours(an_hour_or_more(text)?);
    if let Some(time) = top
        .sections("time", &["unit", "start", "stop", "step"])
        .first()
    {
        for name in ["term", "run_in"].into_iter().filter(|name| top.has(name)) {
            let message = format!("\"{name}\" is not used, since there is a [time]. Delete it.");
            report.warn(&top.origin_of(name), message);
        }
        config.own_time = own_time(time);
        config.term = config.own_time.as_ref().map_or(0, OwnTime::steps);
        config.checked = Checked::Never;
    } else {
        top.require("term", "4y");
        top.require("run_in", "4y");
        config.term = top.parse("term", hours).unwrap_or(0);
        config.run_in = top
            .parse("run_in", |text| whole_hours(length_in_hours(text, false)?))
            .unwrap_or(0);
    }
    config.attention = at_least(&top, "attention", 0.0);
    for defaults in top.sections(
        "defaults",
        &["ceiling", "strength", "pace", "wait", "checked"],
    ) {
        config.ceiling = at_least(&defaults, "ceiling", 1.0).unwrap_or(config.ceiling);
        config.strength = at_least(&defaults, "strength", 0.0).unwrap_or(config.strength);
        config.pace = defaults
            .parse("pace", an_hour_or_more)
            .unwrap_or(config.pace);
        config.wait = defaults.parse("wait", hours).map_or(config.wait, f64::from);
        config.checked = defaults
            .parse("checked", Checked::parse)
            .unwrap_or(config.checked);
    }
    config
}

fn own_time(section: &Section) -> Option<OwnTime> {
    section.require("stop", "100");
    section.require("step", "0.125");
    let read = |name| section.parse(name, |text| number(text, false));
    let (start, stop, step) = (read("start"), read("stop"), section.parse("step", fraction));
    let time = OwnTime {
        unit: section.text("unit").unwrap_or_default().to_owned(),
        start: start.unwrap_or(0.0),
        stop: stop?,
        step: step?,
    };
    let (name, problem) = match time.steps() {
        _ if time.step <= 0.0 || !time.step.is_finite() => (
            "step",
            "a step must be above zero. Write one such as 0.125.",
        ),
        ..1 => (
            "stop",
            "the stop is not a step after the start. Make it later.",
        ),
        1..=MOST_STEPS => return Some(time),
        _ => (
            "step",
            "this is over a million steps, the most that Oblong takes. Take longer ones, or stop sooner.",
        ),
    };
    section.refuse(name, problem);
    None
}

/// A number, or one over another.
fn fraction(text: &str) -> Result<f64, String> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    Ok(number(above, false)? / number(below, false)?)
}

fn at_least(section: &Section, name: &str, least: f64) -> Option<f64> {
    section.parse(name, |text| match number(text, false)? {
        value if value < least => Err(format!("the {name} is too low. Write {least} or more.")),
        value => Ok(value),
    })
}
