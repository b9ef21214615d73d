//! `config/city.toml`: the city's name, the length of its term and run-in, and the defaults for blank cells.

use toml::de::{DeTable, DeValue};

use super::files::Files;
use crate::calendar::{DAY, WEEK};
use crate::reading::{Origin, Report, an_hour_or_more, key, length_in_hours, line_at, number, unknown, whole_hours};

pub const FILE: &str = "config/city.toml";

/// How often the Palace reads a box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checked {
    Never,
    /// Every so many hours; `always` is every 1.
    Every(i32),
}

#[derive(Debug, Clone)]
pub struct Charter {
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

impl Charter {
    pub fn read(files: &Files, report: &Report) -> Charter {
        let mut charter = Charter {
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
        let Some(text) = files.text(FILE) else {
            report.refuse(&Origin::file(FILE), "this file is missing. Write one that gives name, term and run_in.");
            return charter;
        };
        match DeTable::parse(text) {
            Ok(table) => charter.read_table(table.get_ref(), text, &["name", "term", "run_in"], report),
            Err(error) => {
                let origin = Origin::line(FILE, line_at(text, error.span().map_or(0, |span| span.start)));
                report.refuse(&origin, format!("{}. A line should read like term = \"4y\"", error.message().trim()));
            }
        }
        charter
    }

    fn read_table(&mut self, table: &DeTable, text: &str, required: &[&str], report: &Report) {
        let is_top = !required.is_empty();
        let known: &[&str] = if is_top {
            &["name", "term", "run_in", "attention", "defaults"]
        } else {
            &["ceiling", "strength", "pace", "wait", "checked"]
        };
        let mut missing = required.to_vec();
        for (written, value) in table {
            let origin = Origin::line(FILE, line_at(text, written.span().start));
            let name = key(written.get_ref()).replace([' ', '-'], "_");
            missing.retain(|required| *required != name);
            let outcome = match value.get_ref() {
                _ if !known.contains(&name.as_str()) => Err(unknown("key", written.get_ref(), known.iter().copied())),
                DeValue::Table(defaults) if name == "defaults" => {
                    self.read_table(defaults, text, &[], report);
                    Ok(())
                }
                DeValue::String(string) => self.set(&name, string),
                _ => self.set(&name, &text[value.span()]),
            };
            if let Err(message) = outcome {
                report.refuse(&origin, message);
            }
        }
        for name in missing {
            let example = if name == "name" { "My city" } else { "4y" };
            report.refuse(
                &Origin::line(FILE, 1),
                format!("there is no {name}. Add a line such as {name} = \"{example}\""),
            );
        }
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
            "checked" => self.checked = Checked::parse(text)?,
            _ => {
                return Err("the defaults are a table. Put [defaults] on a line of its own, with them below it.".into());
            }
        }
        Ok(())
    }
}
