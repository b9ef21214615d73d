//! A lesson's text as the window edits it. An edit leaves comments and all other keys as they were.

use toml_edit::{Array, DocumentMut, Item, Table, Value};

use crate::model::Error;
use crate::model::input::{Origin, flag, key};

#[derive(Clone)]
pub struct Script {
    /// All but the steps.
    top: DocumentMut,
    steps: Vec<Table>,
}

/// The keys of a step that the window can change, as they are written. Blank is none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wording {
    pub title: String,
    pub say: String,
    pub then: String,
    pub sketch: String,
    /// A sentence for each arrow, of which any may be blank or missing. None shows the loop whole.
    pub reveal: Option<Vec<String>>,
    pub plays: bool,
    pub why: String,
    pub slider: String,
    pub positions: Vec<String>,
    pub on: String,
    /// Whether it already sets two terms side by side, or shows bands, and so can have no slider.
    pub bars_a_slider: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum StepEdit {
    /// Words, under `title`, `say`, `then` or `why`.
    Words(&'static str, String),
    /// A day or a time, under `sketch` or `on`.
    Time(&'static str, String),
    Reveal(Option<Vec<String>>),
    Play(bool),
    /// What it moves and its positions, or none.
    Slider(Option<(String, Vec<String>)>),
    Positions(Vec<String>),
}

/// Keys match as names do, so a key may be spelt otherwise in the file.
fn spelling(table: &Table, name: &str) -> Option<String> {
    let found = table.iter().find(|(written, _)| key(written) == name);
    found.map(|(written, _)| written.to_owned())
}

fn list(table: &Table, name: &str) -> Vec<String> {
    let text = |value: &Value| match value.as_str() {
        Some(text) => text.to_owned(),
        None => value.clone().decorated("", "").to_string(),
    };
    let found = spelling(table, name).and_then(|name| table.get(&name)?.as_value());
    match found {
        Some(Value::Array(values)) => values.iter().map(text).collect(),
        value => Vec::from_iter(value.map(text)),
    }
}

fn text(table: &Table, name: &str) -> String {
    list(table, name).into_iter().next().unwrap_or_default()
}

fn set(table: &mut Table, name: &str, value: Option<Value>) {
    let name = spelling(table, name).unwrap_or(name.to_owned());
    let Some(mut value) = value else {
        table.remove(&name);
        return;
    };
    if let Some(old) = table.get(&name).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    table[&name] = Item::Value(value);
}

fn words(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| text.into())
}

/// With no quotation marks, if it is a number and reads back just as it was typed.
fn figure(text: &str) -> Value {
    let number = text.parse().ok().filter(|value: &Value| {
        (value.is_float() || value.is_integer()) && !text.contains([' ', '#'])
    });
    number.unwrap_or_else(|| text.into())
}

fn figures(texts: &[String]) -> Value {
    Array::from_iter(texts.iter().map(|text| figure(text))).into()
}

impl Script {
    pub fn parse(file: &str, text: &str) -> Result<Script, Error> {
        let mut top: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            Origin::line(file, line).fault(
                "this line has curly quotation marks or other marks of a word processor, so the lesson cannot be edited here. Retype them in a text editor.",
            )
        })?;
        let steps = spelling(&top, "step").and_then(|name| top.remove(&name));
        let steps = match steps.map(Item::into_array_of_tables) {
            Some(Ok(steps)) => steps.into_iter().collect(),
            Some(Err(one)) => Vec::from_iter(one.into_table().ok()),
            None => Vec::new(),
        };
        Ok(Script { top, steps })
    }

    pub fn text(&self) -> String {
        let mut steps = self.steps.clone();
        for (step, position) in steps.iter_mut().zip(1..) {
            step.set_position(Some(position));
        }
        let mut whole = self.top.clone();
        whole.insert("step", Item::ArrayOfTables(steps.into_iter().collect()));
        whole.to_string()
    }

    /// The lesson's `title` or `about`.
    pub fn heading(&self, name: &str) -> String {
        text(&self.top, name)
    }

    pub fn set_heading(&mut self, name: &str, text: &str) {
        set(&mut self.top, name, words(text));
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    pub fn wording(&self, at: usize) -> Wording {
        let step = &self.steps[at];
        let reveal = list(step, "reveal");
        let is_plain = reveal
            .first()
            .and_then(|only| flag(only))
            .filter(|_| reveal.len() == 1);
        let rivals = ["against", "cut", "drop", "change", "add", "why"];
        Wording {
            title: text(step, "title"),
            say: text(step, "say"),
            then: text(step, "then"),
            sketch: text(step, "sketch"),
            reveal: match is_plain {
                Some(reveals) => reveals.then(Vec::new),
                None => Some(reveal).filter(|sentences| !sentences.is_empty()),
            },
            plays: flag(&text(step, "play")) == Some(true),
            why: key(&text(step, "why")),
            slider: text(step, "slider"),
            positions: list(step, "positions"),
            on: text(step, "on"),
            bars_a_slider: rivals.iter().any(|name| spelling(step, name).is_some()),
        }
    }

    pub fn edit(&mut self, at: usize, edit: &StepEdit) {
        let step = &mut self.steps[at];
        match edit {
            StepEdit::Words(name, text) => set(step, name, words(text)),
            StepEdit::Time(name, text) => set(step, name, words(text).map(|_| figure(text))),
            StepEdit::Reveal(sentences) => {
                let value = |all: &Vec<String>| match all.iter().all(String::is_empty) {
                    true => Value::from(true),
                    false => Array::from_iter(all).into(),
                };
                set(step, "reveal", sentences.as_ref().map(value));
            }
            StepEdit::Play(plays) => set(step, "play", plays.then(|| true.into())),
            StepEdit::Slider(slider) => {
                for name in ["slider", "positions", "to", "on", "names"] {
                    set(step, name, None);
                }
                if let Some((name, positions)) = slider {
                    set(step, "slider", words(name));
                    set(step, "positions", Some(figures(positions)));
                }
            }
            StepEdit::Positions(positions) => {
                if !positions.contains(&text(step, "to")) {
                    set(step, "to", None);
                }
                set(step, "positions", Some(figures(positions)));
            }
        }
    }

    pub fn swap_steps(&mut self, one: usize, other: usize) {
        self.steps.swap(one, other);
    }

    pub fn delete_step(&mut self, at: usize) {
        self.steps.remove(at);
    }
}
