//! The numbers that a designer tunes, each by name, and a city with some of them changed.
//!
//! A number is changed by rewriting its cell and reading the city again, so what is tried is just what would be saved.

use super::rules::{TRIGGER_COLUMNS, TRIGGERS};
use super::{ArrowId, City, Files, Wait, arrows, events};
use crate::model::input::{Origin, Report, Row, Schema, key, length_in_hours, number, unknown};
use crate::model::{DAY, Error, WEEK, length_in_words};

#[derive(Debug, Clone, PartialEq)]
pub struct Number {
    /// "strength of tap → tub", "wait of tap → tub", "odds of leak".
    pub name: String,
    pub sort: Sort,
    /// A wait is in hours, and 0 for none. Odds are times a year.
    pub value: f64,
    pub arrow: Option<ArrowId>,
    origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Strength,
    Wait,
    Odds,
}

impl Number {
    /// Its file's path within the city.
    pub fn file(&self) -> &str {
        &self.origin.file
    }

    /// Its arrow or its event.
    pub fn subject(&self) -> &str {
        self.name.split_once(" of ").map_or("", |(_, subject)| subject)
    }

    /// Whether a number has every one of `words` in its name or its file's.
    pub fn sieve(words: &str) -> impl Fn(&Number) -> bool + use<> {
        let words = key(&words.replace("->", " → "));
        move |number| {
            let known_by = key(&format!("{} {}", number.name, number.file()));
            words.split(' ').all(|word| known_by.contains(word))
        }
    }

    /// As it would be written, to four digits or a whole hour.
    pub fn rounded(&self, value: f64) -> f64 {
        if self.sort == Sort::Wait { value.round() } else { format!("{value:.3e}").parse().unwrap_or(value) }
    }

    pub fn written(&self, value: f64) -> String {
        match (self.sort, value.round() as i32) {
            (Sort::Strength | Sort::Odds, _) => value.to_string(),
            (Sort::Wait, hours) if hours > 0 && hours % WEEK == 0 => format!("{}w", hours / WEEK),
            (Sort::Wait, hours) if hours > 0 && hours % DAY == 0 => format!("{}d", hours / DAY),
            (Sort::Wait, hours) => format!("{hours}h"),
        }
    }

    /// As it would be said.
    pub fn in_words(&self, value: f64) -> String {
        match self.sort {
            Sort::Wait if value == 0.0 => "none".to_owned(),
            Sort::Wait => length_in_words(value as i32),
            Sort::Strength | Sort::Odds => self.written(value),
        }
    }

    /// A value for it, as somebody typed it.
    pub fn read(&self, text: &str) -> Result<f64, Error> {
        match if self.sort == Sort::Wait { length_in_hours(text, false) } else { number(text, false) } {
            Ok(value) if value >= 0.0 => Ok(value),
            Ok(_) => Err(Error::new(format!("the {} cannot be below zero. Write 0 or more.", self.name))),
            Err(message) => Err(Error::new(format!("for the {}, {message}", self.name))),
        }
    }
}

#[doc(hidden)]
impl City {
    /// Every arrow's strength and wait, and every event's odds, by themselves and under each trigger.
    pub fn numbers(&self) -> Vec<Number> {
        let mut numbers = Vec::new();
        for (at, arrow) in self.arrows.iter().enumerate() {
            // Arrows are in order of cause and effect, so those that share a name are neighbours.
            let mut neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|other| self.arrows.get(other));
            let name = match neighbours.any(|other| (other.cause, other.effect) == (arrow.cause, arrow.effect)) {
                true => format!("{} ({})", self.arrow_name(arrow), arrow.origin.to_string().replace("diagrams/", "")),
                false => self.arrow_name(arrow),
            };
            let number = |word: &str, sort, value| Number {
                name: format!("{word} of {name}"),
                sort,
                value,
                arrow: Some(ArrowId::at(at)),
                origin: arrow.origin.clone(),
            };
            numbers.push(number("strength", Sort::Strength, arrow.strength));
            numbers.extend(arrow.on.is_none().then(|| number("wait", Sort::Wait, arrow.wait.hours())));
        }
        let odds = |row: Row| {
            let under = if row.has("trigger") { format!(" under {}", row.name("trigger")) } else { String::new() };
            let (name, value) = (format!("odds of {}{under}", row.name("event")), row.amount("per year")?);
            Some(Number { name, sort: Sort::Odds, value, arrow: None, origin: row.origin })
        };
        let report = Report::default();
        for (file, schema) in [(events::FILE, &events::COLUMNS), (TRIGGERS, &TRIGGER_COLUMNS)] {
            numbers.extend(self.files.rows(file, schema, &report).into_iter().filter_map(odds));
        }
        numbers
    }

    pub fn numbers_with(&self, words: &str) -> Vec<Number> {
        self.numbers().into_iter().filter(Number::sieve(words)).collect()
    }

    /// The arrow may be typed as `->`.
    pub fn number(&self, name: &str) -> Result<Number, Error> {
        let (numbers, name) = (self.numbers(), name.replace("->", " → ").replace('→', " → "));
        let found = numbers.iter().find(|number| key(&number.name) == key(&name));
        found.cloned().ok_or_else(|| {
            let message = unknown("number", &key(&name), numbers.iter().map(|number| number.name.as_str()));
            let remedy = "Write \"strength of A -> B\", \"wait of A -> B\" or \"odds of E\"; `oblong check --numbers` lists them.";
            Error::new(message.replace("Use one from the city's number list, or add it there.", remedy))
        })
    }

    /// The numbers must be this city's own.
    pub fn with_numbers<'a>(&self, changes: impl IntoIterator<Item = (&'a Number, f64)>) -> Result<City, Error> {
        let mut files = Files::clone(&self.files);
        for (number, value) in changes {
            let schema: &Schema = match number.sort {
                Sort::Odds if number.origin.file == TRIGGERS => &TRIGGER_COLUMNS,
                Sort::Odds => &events::COLUMNS,
                Sort::Strength | Sort::Wait => &arrows::COLUMNS,
            };
            for (column, cell) in self.cells_for(number, value, &files) {
                let path = files.bytes.keys().find(|path| path.eq_ignore_ascii_case(number.file())).cloned();
                let rewritten = path
                    .zip(number.origin.line)
                    .and_then(|(path, line)| Some((schema.rewritten(&files.bytes[&path], line, column, &cell)?, path)));
                let (bytes, path) =
                    rewritten.ok_or_else(|| number.origin.fault("this row is gone. Read the city again."))?;
                files.add(&path, &bytes);
            }
        }
        City::read(files, Report::default())
    }

    /// Each file's path within the city, and its bytes as they were read.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.bytes.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    fn cells_for(&self, number: &Number, value: f64, files: &Files) -> Vec<(&'static str, String)> {
        let (cell, report) = (number.written(value), Report::default());
        let Some(arrow) = number.arrow.map(|id| &self[id]) else { return vec![("per year", cell)] };
        let rows = files.rows(number.file(), &arrows::COLUMNS, &report);
        let has = |column| rows.iter().any(|row| row.origin == number.origin && row.has(column));
        match (number.sort, arrow.wait) {
            // With a strength, a wait may no longer leave its length to the default.
            (Sort::Strength, wait) if has("wait") && !has("length") => {
                vec![("strength", cell), ("length", format!("{}h", wait.hours()))]
            }
            (Sort::Strength, _) => vec![("strength", cell)],
            (_, Wait::None) if value < 0.5 => vec![],
            (_, _) if value < 0.5 => vec![("wait", String::new()), ("length", String::new())],
            (_, Wait::None) => vec![("wait", "gradual".to_owned()), ("length", cell)],
            (_, _) => vec![("length", cell)],
        }
    }
}
