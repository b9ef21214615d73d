//! An equation in its author's own words, where those mean the same in XMILE.

use super::functions::call;
use super::language::{all_parts, fill, mean, names_in, time};
use super::model::{Model, Moment};
use super::names::name_key;
use crate::model::equation::{Expr, Rule, is_a_function, running_parts};
use crate::model::{Hour, LinkId, VariableId};

/// They are written out as the engine runs them.
const NOT_KEPT: [&str; 10] = [
    "ACTIVE INITIAL",
    "EXPRND",
    "GAMMALN",
    "INTEG",
    "LOGNORMAL",
    "NORMAL",
    "POISSON",
    "RANDOM",
    "SELF",
    "SQUARE PULSE",
];

/// The functions that remember: how many arguments come before the initial value, and which of
/// those their result reads as well as their memory.
const MEMORIES: [(&str, usize, &[usize]); 11] = [
    ("DELAY", 2, &[]),
    ("DELAY FIXED", 2, &[]),
    ("DELAY1", 2, &[1]),
    ("DELAY3", 2, &[1]),
    ("DELAYN", 3, &[1]),
    ("FORCST", 3, &[0, 1, 2]),
    ("PREVIOUS", 1, &[]),
    ("SMTH1", 2, &[]),
    ("SMTH3", 2, &[]),
    ("SMTHN", 3, &[]),
    ("TREND", 2, &[0, 1]),
];

/// The equations of one variable.
#[derive(Clone, Copy)]
pub struct Authored(pub VariableId);

/// What a box's name means in an equation.
struct Reading {
    causes: Vec<(VariableId, f64)>,
    link: Option<LinkId>,
}

fn memory(function: &str) -> Option<(usize, &'static [usize])> {
    let found = MEMORIES.iter().find(|(name, ..)| *name == function);
    found.map(|&(_, count, read)| (count, read))
}

impl Authored {
    /// Whether XMILE would run it, as it stands, to the same numbers.
    pub fn can_keep(self, model: &Model, expr: &Expr) -> bool {
        all_parts(expr).all(|part| match part {
            Expr::Name(name) if model.boxes.contains_key(&name_key(&name.text)) => {
                self.reading(model, &name.text).is_some()
            }
            Expr::Call(name, _) if graph(model, &name.text, part.parts()).is_some() => true,
            Expr::Name(name) | Expr::Call(name, _) => {
                self.can_keep_call(model, &name.text.to_uppercase(), part.parts())
            }
            _ => true,
        })
    }

    fn can_keep_call(self, model: &Model, function: &str, arguments: &[Expr]) -> bool {
        let (history, system) = (model.history, model.city.system());
        let Some((count, read_by_the_result)) = memory(function) else {
            let is_a_wrong_start = function == "INIT" && model.has_other_starts;
            return is_a_function(function) && !NOT_KEPT.contains(&function) && !is_a_wrong_start;
        };
        let set_at = |at: usize| self.first_set(model, &arguments[at]);
        // The engine has no more stages than can each last a step, and a delay may have no length.
        let is_long_enough = match (function, arguments) {
            ("SMTHN" | "DELAYN", [_, Expr::Number(length), Expr::Number(order), ..]) => {
                order.fract() == 0.0 && (1.0..=length / model.time.clock.step).contains(order)
            }
            ("SMTHN" | "DELAYN", _) => false,
            ("DELAY", [_, length, ..]) => {
                let hidden = &system.nodes[system.hidden[self.0.index()].clone()];
                let waits = hidden
                    .iter()
                    .any(|it| matches!(it.rule, Rule::Delays { .. }));
                waits && *length != Expr::Number(0.0) && set_at(1).is_none()
            }
            _ => true,
        };
        let starts_wrongly = arguments.len() == count && set_at(0) == Some(history.span.start);
        let is_read_twice = read_by_the_result.iter().any(|&at| set_at(at).is_some());
        is_long_enough && !starts_wrongly && !is_read_twice && !model.has_other_starts
    }

    /// The first hour in which something that it names is set or cut.
    fn first_set(self, model: &Model, expr: &Expr) -> Option<Hour> {
        let readings = names_in(expr).filter_map(|it| self.reading(model, it));
        let hours = readings.flat_map(|Reading { causes, link }| {
            let cut = link.and_then(|link| model.history.cuts.get(&link).copied());
            let jumps = causes
                .into_iter()
                .map(|(it, _)| &model.history.track(it).jump);
            jumps
                .filter_map(|jump| Some(jump.changes.first()?.0))
                .chain(cut)
        });
        hours.min()
    }

    /// None for a mean that only a start reads, and for what is no box.
    fn reading(self, model: &Model, name: &str) -> Option<Reading> {
        let (city, &cause) = (model.city, model.boxes.get(&name_key(name))?);
        let mut incoming = city[self.0].incoming.iter().copied();
        let link =
            incoming.find(|&it| city.arrow_of(it).in_equation && city.arrow_of(it).cause == cause);
        let near = || Vec::from_iter(city.near(cause, city[self.0].place).map(|it| (it, 1.0)));
        let causes = link.map_or_else(near, |link| city[link].causes.clone());
        (link.is_some() || causes.len() == 1).then_some(Reading { causes, link })
    }

    /// It must be one that can be kept.
    pub fn expr(self, model: &mut Model, expr: &Expr, moment: Moment) -> Expr {
        let (Expr::Name(name) | Expr::Call(name, _)) = expr else {
            return expr.with_parts(|part| self.expr(model, part, moment));
        };
        if let (Expr::Name(_), Some(Reading { causes, link })) =
            (expr, self.reading(model, &name.text))
        {
            let read = |(cause, weight)| (model.input(cause, link, moment), weight);
            return mean(causes.into_iter().map(read).collect());
        }
        let graph = graph(model, &name.text, expr.parts());
        let function = graph.unwrap_or(name.text.to_uppercase());
        let running = running_parts(expr).len();
        let argument = |(at, part)| match memory(&function) {
            _ if at >= running || moment == Moment::Start => self.expr(model, part, Moment::Start),
            Some(_) => self.expr(model, part, Moment::Opening),
            None => self.expr(model, part, moment),
        };
        let arguments: Vec<Expr> = expr.parts().iter().enumerate().map(argument).collect();
        let (clock, span, step) = (
            model.time.clock.clone(),
            model.history.span,
            model.time.length(1.0),
        );
        match (function.as_str(), &arguments[..]) {
            ("TIME", []) => time(),
            ("DT", []) => model.clock_setting("TIME STEP", "DT", self.0),
            ("STARTTIME", []) if span.start == Hour(0) => {
                model.clock_setting("INITIAL TIME", "STARTTIME", self.0)
            }
            ("STOPTIME", []) if clock.exact(span.end) == clock.stop => {
                model.clock_setting("FINAL TIME", "STOPTIME", self.0)
            }
            ("STARTTIME", []) => Expr::Number(clock.start),
            ("STOPTIME", []) => Expr::Number(clock.stop),
            ("PREVIOUS", [input]) => fill("DELAY(a, b, 0)", [input, &step]),
            ("PREVIOUS", [input, first]) => fill("DELAY(a, b, c)", [input, &step, first]),
            ("DELAY FIXED", [input, Expr::Number(length), first]) => fill(
                "DELAY(a, b, c)",
                [input, &Expr::Number(length.max(clock.step)), first],
            ),
            ("DELAY FIXED", [input, length, first]) => fill(
                "DELAY(a, MAX(INIT(b), c), d)",
                [input, length, &step, first],
            ),
            _ => call(model, self.0, &function, arguments),
        }
    }
}

/// The name of the graph that is called, if it is one.
fn graph(model: &Model, name: &str, arguments: &[Expr]) -> Option<String> {
    let graph = model.graphs.get(&name_key(name));
    graph
        .filter(|_| arguments.len() == 1)
        .map(|(name, _)| name.clone())
}
