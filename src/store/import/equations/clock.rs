//! A model's start, stop and step, and the variables that only hold them.

use std::collections::BTreeMap;

use super::source::{Obstacle, Source, Variable, Written};
use super::translate::{Translator, name_key};
use crate::model::OwnTime;
use crate::model::equation::{Dialect, Expr, constant, parse};
use crate::model::input::key;
use crate::sim::Term;

/// Through how many variables a time may be reached.
const DEEPEST: usize = 100;

struct Control {
    variable: &'static str,
    built_in: &'static str,
    word: &'static str,
}

const CONTROLS: [Control; 3] = [
    Control {
        variable: "initial time",
        built_in: "STARTTIME",
        word: "start",
    },
    Control {
        variable: "time step",
        built_in: "DT",
        word: "step",
    },
    Control {
        variable: FINAL_TIME,
        built_in: "STOPTIME",
        word: "stop",
    },
];
pub const FINAL_TIME: &str = "final time";
const SAVEPER: &str = "saveper";

pub struct Times {
    pub time: OwnTime,
    /// The byte of the file at which the stop is given.
    pub at: usize,
    /// Whether `FINAL TIME` is a box that moves, so that only a run can find the stop.
    pub has_a_moving_stop: bool,
    pub notes: Vec<String>,
}

struct Constants<'a> {
    source: &'a Source<'a>,
    variables: BTreeMap<String, &'a Variable>,
    known: BTreeMap<String, Option<f64>>,
    /// For the functions alone. Its mistakes are thrown away.
    translator: Translator,
}

impl Constants<'_> {
    fn of_name(&mut self, key: &str, depth: usize) -> Option<f64> {
        if let Some(&known) = self.known.get(key) {
            return known;
        }
        let variable = *self.variables.get(key).filter(|_| depth < DEEPEST)?;
        self.known.insert(key.to_owned(), None);
        let written = variable.equations.first();
        let written = written.filter(|_| !variable.is_stock && variable.graph.is_none())?;
        let value = self.of(written, depth + 1);
        self.known.insert(key.to_owned(), value);
        value
    }

    fn of(&mut self, written: &Written, depth: usize) -> Option<f64> {
        let expr = parse(&written.text, self.source.dialect).ok()?;
        let mut unvisited = vec![&expr];
        while let Some(part) = unvisited.pop() {
            match part {
                Expr::Name(name) => _ = self.of_name(&name_key(&name.text), depth),
                _ => unvisited.extend(part.parts()),
            }
        }
        let numbers = self.with_numbers(&expr);
        constant(&self.translator.expr(&numbers, &Variable::default()))
    }

    fn with_numbers(&self, expr: &Expr) -> Expr {
        let Expr::Name(name) = expr else {
            return expr.with_parts(|part| self.with_numbers(part));
        };
        let known = self.known.get(&name_key(&name.text)).copied().flatten();
        known.map_or(expr.clone(), Expr::Number)
    }
}

/// Also tells the translator what stands for each control variable, which is then no box.
pub fn read(source: &Source, translator: &mut Translator, obstacles: &mut Vec<Obstacle>) -> Times {
    let variables = source.variables.iter().map(|it| (name_key(&it.name), it));
    let mut constants = Constants {
        source,
        variables: variables.collect(),
        known: BTreeMap::new(),
        translator: Translator::new(source.dialect, &source.macros),
    };
    let (clock, mut notes) = (&source.clock, Vec::new());
    let (mut values, mut at, mut unit) = ([0.0, 1.0, 0.0], 0, clock.unit.clone());
    let mut has_a_moving_stop = false;
    let given = [&clock.start, &clock.step, &clock.stop];
    for (place, (control, given)) in CONTROLS.iter().zip(given).enumerate() {
        let variable = constants.variables.get(control.variable).copied();
        let written = given
            .as_ref()
            .or(variable.and_then(|it| it.equations.first()));
        let usual = [0.0, 1.0, values[0] + 100.0][place];
        let found = written.and_then(|written| constants.of(written, 0));
        values[place] = found.unwrap_or(usual);
        at = written.map_or(at, |written| written.at);
        if let Some(variable) = variable.filter(|_| unit.trim().is_empty()) {
            unit.clone_from(&variable.units);
        }
        let word = control.word;
        match written {
            None => notes.push(format!(
                "The file gives no {word} for its time, so that is assumed to be {usual}."
            )),
            Some(_) if found.is_none() && given.is_none() && control.variable == FINAL_TIME => {
                has_a_moving_stop = true;
                continue;
            }
            Some(written) if found.is_none() => obstacles.push(Obstacle::new(
                written.at,
                format!("the {word} of the run is not a constant. Make it a number."),
            )),
            Some(_) => {}
        }
        let own = constants.of_name(control.variable, 0);
        if variable.is_none() || given.is_none() || own == Some(values[place]) {
            translator.boxes.remove(control.variable);
            let built_in = translator.built_in(control.built_in);
            translator
                .stand_ins
                .insert(control.variable.into(), built_in);
            constants.known.insert(control.variable.into(), found);
        }
    }
    let [start, step, stop] = values;
    let saved_every = match constants.variables.contains_key(SAVEPER) {
        true => constants.of_name(SAVEPER, 0),
        false => Some(step),
    };
    if let Some(every) = saved_every {
        translator.boxes.remove(SAVEPER);
        let expr = if every == step {
            translator.built_in("DT")
        } else {
            Expr::Number(every)
        };
        translator.stand_ins.insert(SAVEPER.into(), expr);
    }
    if source.dialect == Dialect::Vensim {
        translator
            .stand_ins
            .insert("time".into(), Expr::name("TIME"));
    }
    notes.extend(clock.method.iter().map(|method| {
        format!("The file asks for {method}, and is run by Euler's method. A shorter step brings the two closer.")
    }));
    Times {
        time: OwnTime {
            unit: singular(&unit),
            start,
            stop,
            step,
        },
        at,
        has_a_moving_stop,
        notes,
    }
}

/// The first time in a run that is not before its `FINAL TIME`, or at which it could go no further.
pub fn stop_reached(term: &Term) -> Option<f64> {
    let (city, time) = (term.city(), term.city().clock());
    let samples = term.hourly(city.variable(FINAL_TIME, None).ok()?, term.span());
    let mut stops = samples.iter().skip(1);
    let reached = stops.find(|stop| time.at(stop.hour) + time.step / 2.0 > stop.actual);
    let has_failed = term.hour().0 < time.steps();
    reached
        .map(|stop| time.at(stop.hour))
        .or(has_failed.then_some(time.stop))
}

fn singular(unit: &str) -> String {
    let unit = key(unit);
    match unit.strip_suffix('s') {
        _ if ["time", "dmnl", "dimensionless", "unspecified", "1"].contains(&unit.as_str()) => {
            String::new()
        }
        Some("centurie") => "century".into(),
        Some(one) if one.chars().count() > 1 && !["moi", "me"].contains(&one) => one.into(),
        _ => unit,
    }
}
