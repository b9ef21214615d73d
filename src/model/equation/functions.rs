//! The built-in functions: how each is called, and what it comes to in plain arithmetic and piles.

use std::f64::consts::{PI, TAU};

use super::builder::Value;
use super::operations::{Binary, Unary};
use super::syntax::Expr;
use crate::model::OwnTime;

const MOST_STAGES: f64 = 1_000.0;

const UNARY: [(&str, Unary); 17] = [
    ("ABS", Unary::Abs),
    ("ARCCOS", Unary::ArcCos),
    ("ARCSIN", Unary::ArcSin),
    ("ARCTAN", Unary::ArcTan),
    ("COS", Unary::Cos),
    ("COSH", Unary::Cosh),
    ("EXP", Unary::Exp),
    ("GAMMALN", Unary::LnGamma),
    ("INT", Unary::Floor),
    ("LN", Unary::Ln),
    ("LOG10", Unary::Log10),
    ("SIN", Unary::Sin),
    ("SINH", Unary::Sinh),
    ("SQRT", Unary::Sqrt),
    ("TAN", Unary::Tan),
    ("TANH", Unary::Tanh),
    ("TRUNC", Unary::Truncate),
];

/// The rest, with their parameters. One in square brackets may be left out.
const OTHERS: [(&str, &str); 38] = [
    ("ACTIVE INITIAL", "input, initial"),
    ("DELAY", "input, fixed time, [initial]"),
    ("DELAY FIXED", "input, fixed time, initial"),
    ("DELAY1", "input, time, [initial]"),
    ("DELAY3", "input, time, [initial]"),
    ("DELAYN", "input, time, order, [initial]"),
    ("DT", ""),
    ("EXPRND", "mean, [seed]"),
    ("FORCST", "input, time, horizon, [initial]"),
    ("IF THEN ELSE", "condition, yes, no"),
    ("INF", ""),
    ("INIT", "initial"),
    ("INTEG", "flow, initial"),
    ("LOGNORMAL", "mean, deviation, [seed]"),
    ("MAX", "a, b"),
    ("MIN", "a, b"),
    ("MOD", "a, b"),
    ("NORMAL", "mean, deviation, [seed]"),
    ("PI", ""),
    ("POISSON", "mean, [seed]"),
    ("PREVIOUS", "input, [initial]"),
    ("PULSE", "volume, first, [interval]"),
    ("RAMP", "slope, start, [end]"),
    ("RANDOM", "least, most, [seed]"),
    ("REM", "a, b"),
    ("SAFEDIV", "a, b, [otherwise]"),
    ("SELF", ""),
    ("SMTH1", "input, time, [initial]"),
    ("SMTH3", "input, time, [initial]"),
    ("SMTHN", "input, time, order, [initial]"),
    ("SQUARE PULSE", "start, width, [interval], [end]"),
    ("STARTTIME", ""),
    ("STEP", "height, start"),
    ("STOPTIME", ""),
    ("TIME", ""),
    ("TREND", "input, time, [initial]"),
    ("XIDZ", "a, b, otherwise"),
    ("ZIDZ", "a, b"),
];

/// Parameters that are read only as the run starts, and so are not arrows.
const READ_ONCE: [&str; 4] = ["initial", "fixed time", "order", "seed"];

#[derive(Debug, Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    parameters: &'static str,
}

/// What a function needs of the equation that it is in.
pub trait Context<'a> {
    fn own_time(&self) -> &OwnTime;
    fn number(&self, value: f64) -> Value<'a>;
    fn time(&self) -> Value<'a>;
    fn own_value(&self) -> Value<'a>;
    fn draw(&mut self) -> Value<'a>;
    fn first_value_of(&mut self, value: Value<'a>) -> Value<'a>;
    fn starting_as(&mut self, value: Value<'a>, initial: Value<'a>) -> Value<'a>;
    /// `net` is given the pile's own value.
    fn pile(&mut self, initial: Value<'a>, net: impl FnOnce(Value<'a>) -> Value<'a>) -> Value<'a>;
    fn delayed(&mut self, input: Value<'a>, steps: usize, initial: Value<'a>) -> Value<'a>;
    /// A first value on which the number or the size of the memories depends.
    fn known_at_the_start(&mut self, value: Value<'a>) -> f64;
    fn is_steady(&self, value: Value<'a>) -> bool;
}

pub fn all() -> impl Iterator<Item = Function> {
    let unary = UNARY.into_iter().map(|(name, _)| (name, "x"));
    let all = unary.chain(OTHERS);
    all.map(|(name, parameters)| Function { name, parameters })
}

pub fn function_names() -> impl Iterator<Item = &'static str> {
    all().map(|function| function.name)
}

pub fn find(name: &str) -> Option<Function> {
    all().find(|function| function.name.eq_ignore_ascii_case(name))
}

/// Whether a function can give another value at each step, though its arguments stand still.
pub fn moves_with_time(name: &str) -> bool {
    const BY_THE_CLOCK: [&str; 5] = ["PULSE", "RAMP", "SQUARE PULSE", "STEP", "TIME"];
    find(name).is_some_and(|Function { name, parameters }| {
        let remembers = parameters.contains("initial") && name != "INIT";
        BY_THE_CLOCK.contains(&name) || remembers || parameters.contains("seed")
    })
}

pub fn is_a_function(name: &str) -> bool {
    find(name).is_some()
}

/// Refuses a call of one of them with too few or too many arguments.
pub fn check_call(name: &str, count: usize) -> Result<(), String> {
    find(name).map_or(Ok(()), |function| function.check_count(count))
}

/// Whether a bare name means something when no box has it, as `TIME` does.
pub fn is_built_in(name: &str) -> bool {
    find(name).is_some_and(|function| function.parameters.is_empty())
}

/// The parts of an expression that are read at every step.
pub fn running_parts(expr: &Expr) -> &[Expr] {
    let function = match expr {
        Expr::Call(name, _) => find(&name.text),
        _ => None,
    };
    let is_read_once = |parameter: &str| READ_ONCE.contains(&parameter.trim_matches(['[', ']']));
    let count = function.and_then(|function| function.parameters().position(is_read_once));
    let parts = expr.parts();
    &parts[..count.unwrap_or(usize::MAX).min(parts.len())]
}

impl Unary {
    /// The function that it is, or else its sign.
    pub fn name(self) -> &'static str {
        let listed = UNARY.iter().find(|&&(_, unary)| unary == self);
        listed.map_or("-", |&(name, _)| name)
    }
}

impl Function {
    fn parameters(self) -> impl Iterator<Item = &'static str> {
        self.parameters.split(", ").filter(|name| !name.is_empty())
    }

    pub fn check_count(self, count: usize) -> Result<(), String> {
        let required = self.parameters().filter(|name| !name.starts_with('['));
        if (required.count()..=self.parameters().count()).contains(&count) {
            return Ok(());
        }
        let (name, parameters) = (self.name.replace(' ', "_"), self.parameters);
        let given = crate::model::words::counted(count, "value");
        Err(format!(
            "{name} is given {given}. Write it as {name}({parameters})."
        ))
    }

    /// The count of arguments must have been checked.
    pub fn apply<'a>(
        self,
        arguments: &[Value<'a>],
        on: &mut impl Context<'a>,
    ) -> Result<Value<'a>, String> {
        if let Some(&(_, unary)) = UNARY.iter().find(|(name, _)| *name == self.name) {
            return Ok(arguments[0].unary(unary));
        }
        let (zero, time, clock) = (on.number(0.0), on.time(), on.own_time().clone());
        let given = |at: usize| arguments.get(at).copied();
        let [a, b, c] = [0, 1, 2].map(|at| given(at).unwrap_or(zero));
        let (step, never) = (on.number(clock.step), on.number(f64::INFINITY));
        // Half a step on, so that rounding in the time cannot put a moment a whole step late.
        let soon = time + clock.step / 2.0;
        let is_within = |start: Value<'a>, width: Value<'a>, interval: Value<'a>| {
            let since = soon - start;
            let repeated = since.binary(Binary::Modulo, interval);
            let into_this_one = zero.below(interval).select(repeated, since);
            zero.below(since).then(into_this_one.below(width))
        };
        Ok(match self.name {
            "DT" => step,
            "INF" => never,
            "PI" => on.number(PI),
            "SELF" => on.own_value(),
            "STARTTIME" => on.number(clock.start),
            "STOPTIME" => on.number(clock.stop),
            "TIME" => time,

            "IF THEN ELSE" => a.select(b, c),
            "MAX" => a.binary(Binary::Max, b),
            "MIN" => a.binary(Binary::Min, b),
            "MOD" => a.binary(Binary::Modulo, b),
            "REM" => a.binary(Binary::Remainder, b),
            "SAFEDIV" => b.is_zero().select(c, a / b),
            "XIDZ" | "ZIDZ" => b.unary(Unary::Abs).below(on.number(1e-6)).select(c, a / b),

            "STEP" => b.below(soon).then(a),
            "RAMP" => {
                let risen_for = time.binary(Binary::Min, given(2).unwrap_or(never)) - b;
                a * risen_for.binary(Binary::Max, zero)
            }
            "PULSE" => is_within(b, step, c).then(a / step),
            "SQUARE PULSE" => {
                let is_over = given(3).unwrap_or(never).below(time - clock.step / 2.0);
                is_over.select(zero, is_within(a, b.binary(Binary::Max, step), c))
            }

            "INIT" => on.first_value_of(a),
            "ACTIVE INITIAL" => on.starting_as(a, b),
            "INTEG" => on.pile(b, |_| a),
            "PREVIOUS" => on.delayed(a, 1, b),
            "DELAY" if !on.is_steady(b) => {
                let remedy =
                    "Use DELAY_FIXED to keep its first time, or DELAY3 for one that varies.";
                return Err(format!("the time of a DELAY cannot change yet. {remedy}"));
            }
            "DELAY" | "DELAY FIXED" => {
                let length = on.known_at_the_start(b);
                match (length / clock.step + 0.5 + 1e-9) as usize {
                    0 if self.name == "DELAY" && length <= 0.0 => a,
                    steps => on.delayed(a, steps.max(1), given(2).unwrap_or(a)),
                }
            }
            "SMTH1" => smoothed(a, b, 1, given(2).unwrap_or(a), on),
            "SMTH3" => smoothed(a, b, 3, given(2).unwrap_or(a), on),
            "SMTHN" => smoothed(a, b, stages(c, b, on)?, given(3).unwrap_or(a), on),
            "DELAY1" => in_transit(a, &[b], b, given(2).unwrap_or(a), on),
            "DELAY3" => in_transit(a, &[b; 3], b, given(2).unwrap_or(a), on),
            "DELAYN" => {
                // As in Vensim, a change in the time reaches each stage a step after the last.
                let mut times = vec![b];
                for _ in 1..stages(c, b, on)? {
                    times.push(on.delayed(times[times.len() - 1], 1, b));
                }
                let last_time = on.delayed(b, 1, b);
                in_transit(a, &times, last_time, given(3).unwrap_or(a), on)
            }
            "TREND" => trend(a, b, c, on),
            "FORCST" => a * (trend(a, b, given(3).unwrap_or(zero), on) * c + 1.0),

            "RANDOM" => a + (b - a) * on.draw(),
            "EXPRND" => zero - a * on.draw().unary(Unary::Ln),
            "POISSON" => a.binary(Binary::Poisson, on.draw()),
            "NORMAL" => a + b * standard_normal(on),
            "LOGNORMAL" => {
                let variance = ((b / a) * (b / a) + 1.0).unary(Unary::Ln);
                let spread = variance.unary(Unary::Sqrt) * standard_normal(on);
                a * (spread - variance / 2.0).unary(Unary::Exp)
            }
            name => unreachable!("{name} is listed, but has no meaning"),
        })
    }
}

/// As in Vensim, there are no more than can each last a step.
fn stages<'a>(
    order: Value<'a>,
    time: Value<'a>,
    on: &mut impl Context<'a>,
) -> Result<usize, String> {
    let (order, time) = (on.known_at_the_start(order), on.known_at_the_start(time));
    match order.min(time / on.own_time().step + 1e-9) {
        stages if stages > MOST_STAGES => Err(format!(
            "the order is over {MOST_STAGES}. Use a lower one, or DELAY."
        )),
        stages => Ok((stages as usize).max(1)),
    }
}

fn smoothed<'a>(
    input: Value<'a>,
    time: Value<'a>,
    stages: usize,
    initial: Value<'a>,
    on: &mut impl Context<'a>,
) -> Value<'a> {
    let each = time / stages as f64;
    (0..stages).fold(input, |input, _| {
        on.pile(initial, |own| (input - own) / each)
    })
}

/// What leaves a chain of piles, with one for each of `times`.
fn in_transit<'a>(
    input: Value<'a>,
    times: &[Value<'a>],
    last_time: Value<'a>,
    initial: Value<'a>,
    on: &mut impl Context<'a>,
) -> Value<'a> {
    let stages = times.len() as f64;
    let (mut inflow, mut held) = (input, input);
    for &time in times {
        let each = time / stages;
        held = on.pile(initial * each, |own| inflow - own / each);
        inflow = held / each;
    }
    held / (last_time / stages)
}

/// The fraction by which the input grows in a unit of time.
fn trend<'a>(
    input: Value<'a>,
    time: Value<'a>,
    initial: Value<'a>,
    on: &mut impl Context<'a>,
) -> Value<'a> {
    let average = smoothed(input, time, 1, input / (initial * time + 1.0), on);
    let scale = time * average.unary(Unary::Abs);
    let trend = (input - average) / scale;
    scale.is_zero().select(on.number(0.0), trend)
}

/// Box and Muller's method, with the sine so that draws of one half give the mean.
fn standard_normal<'a>(on: &mut impl Context<'a>) -> Value<'a> {
    let radius = (on.draw().unary(Unary::Ln) * -2.0).unary(Unary::Sqrt);
    radius * ((on.draw() - 0.5) * TAU).unary(Unary::Sin)
}
