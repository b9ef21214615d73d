//! `config/city.toml`: the city's name, the length of its term and run-in, and the defaults for blank cells.

use super::Reader;
use crate::model::input::{Origin, Section, an_hour_or_more, key, length_in_hours, number, whole_hours};
use crate::model::{DAY, WEEK};

pub const FILE: &str = "config/city.toml";

/// How often the Palace reads a box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checked {
    Never,
    /// Every so many hours; `always` is every 1.
    Every(i32),
}

#[derive(Debug, Clone)]
pub struct Config {
    pub name: String,
    pub term: i32,
    pub run_in: i32,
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

impl Config {
    pub fn read(Reader { document, report }: &Reader) -> Config {
        let mut config = Config {
            name: String::new(),
            term: 0,
            run_in: 0,
            attention: None,
            ceiling: 4.0,
            strength: 0.5,
            pace: f64::from(30 * DAY),
            wait: f64::from(WEEK),
            checked: Checked::Every(DAY),
        };
        let Some(text) = document.text(FILE) else {
            report.refuse(&Origin::file(FILE), "this file is missing. Write one that gives name, term and run_in.");
            return config;
        };
        const DEFAULTS: [&str; 5] = ["ceiling", "strength", "pace", "wait", "checked"];
        const KEYS: [&str; 5] = ["name", "term", "run_in", "attention", "defaults"];
        let Some(top) = Section::of_file(FILE, text, &KEYS, "term = \"4y\"", report) else { return config };
        for (name, example) in [("name", "My city"), ("term", "4y"), ("run_in", "4y")] {
            top.require(name, example);
        }
        KEYS[..4].iter().for_each(|name| _ = top.parse(name, |text| config.set(name, text)));
        for defaults in top.sections("defaults", &DEFAULTS) {
            DEFAULTS.iter().for_each(|name| _ = defaults.parse(name, |text| config.set(name, text)));
        }
        config
    }

    fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let at_least = |least: f64| match number(text, false)? {
            value if value < least => Err(format!("the {name} is too low. Write {least} or more.")),
            value => Ok(value),
        };
        match name {
            "name" => self.name = text.trim().to_owned(),
            "term" => self.term = whole_hours(an_hour_or_more(text)?)?,
            "run_in" => self.run_in = whole_hours(length_in_hours(text, false)?)?,
            "attention" => self.attention = Some(at_least(0.0)?),
            "ceiling" => self.ceiling = at_least(1.0)?,
            "strength" => self.strength = at_least(0.0)?,
            "pace" => self.pace = an_hour_or_more(text)?,
            "wait" => self.wait = f64::from(whole_hours(an_hour_or_more(text)?)?),
            _ => self.checked = Checked::parse(text)?,
        }
        Ok(())
    }
}
