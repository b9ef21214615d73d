//! Making expressions, and writing them in the part of XMILE's language that every tool reads alike.

use crate::model::equation::{Dialect, Expr, Operator, parse};

/// What XMILE writes with no brackets after it.
const BARE: [&str; 4] = ["DT", "STARTTIME", "STOPTIME", "TIME"];
const SUM: u8 = 5;

/// `form` with the parts in place of `a`, `b`, `c` and so on.
pub fn fill<const N: usize>(form: &str, parts: [&Expr; N]) -> Expr {
    fill_from(form, &parts)
}

pub fn fill_from(form: &str, parts: &[&Expr]) -> Expr {
    fn filled(form: &Expr, parts: &[&Expr]) -> Expr {
        match form {
            Expr::Name(letter) => parts[usize::from(letter.text.as_bytes()[0] - b'a')].clone(),
            _ => form.with_parts(|part| filled(part, parts)),
        }
    }
    let form = parse(form, Dialect::Xmile).expect("every form is well formed");
    filled(&form, parts)
}

pub fn time() -> Expr {
    Expr::call("TIME", [])
}

/// Without the last digits' noise, so that three steps of 0.1 are 0.3.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

pub fn times(factor: f64, expr: Expr) -> Expr {
    match factor == 1.0 {
        true => expr,
        false => Expr::binary(Operator::Multiply, Expr::Number(factor), expr),
    }
}

pub fn over(expr: Expr, divisor: f64) -> Expr {
    match divisor == 1.0 {
        true => expr,
        false => Expr::binary(Operator::Divide, expr, Expr::Number(divisor)),
    }
}

/// Each term with whether it is subtracted.
pub fn sum(terms: impl IntoIterator<Item = (Expr, bool)>) -> Expr {
    let join = |sum: Option<Expr>, (term, is_subtracted)| {
        Some(match (sum, is_subtracted) {
            (None, false) => term,
            (None, true) => Expr::Negate(Box::new(term)),
            (Some(sum), false) => Expr::binary(Operator::Add, sum, term),
            (Some(sum), true) => Expr::binary(Operator::Subtract, sum, term),
        })
    };
    let sum = terms.into_iter().fold(None, join);
    sum.unwrap_or(Expr::Number(0.0))
}

/// Each value with its weight.
pub fn mean(values: Vec<(Expr, f64)>) -> Expr {
    let (count, first) = (values.len() as f64, values.first().map(|&(_, it)| it));
    let is_plain = values.iter().all(|&(_, weight)| Some(weight) == first);
    let term = |(value, weight)| (times(if is_plain { 1.0 } else { weight }, value), false);
    let total = sum(values.into_iter().map(term));
    if is_plain { over(total, count) } else { total }
}

pub fn within_limits(mut expr: Expr, floor: f64, ceiling: f64) -> Expr {
    for (function, limit) in [("MAX", floor), ("MIN", ceiling)] {
        if limit.is_finite() {
            expr = Expr::call(function, [expr, Expr::Number(limit)]);
        }
    }
    expr
}

/// It and all its parts, however deep.
pub fn all_parts(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let mut unvisited = vec![expr];
    std::iter::from_fn(move || {
        let next = unvisited.pop()?;
        unvisited.extend(next.parts().iter().rev());
        Some(next)
    })
}

pub fn names_in(expr: &Expr) -> impl Iterator<Item = &str> {
    all_parts(expr).filter_map(|part| match part {
        Expr::Name(name) => Some(name.text.as_str()),
        _ => None,
    })
}

/// A name as the attribute that defines it. PySD strips every quotation mark from the end of a
/// name in an equation, so one that ends in a mark has a space after it.
pub fn attribute(name: &str) -> String {
    let end = if name.ends_with('"') { "_" } else { "" };
    name.replace('"', "\\\"") + end
}

/// A name as it is used. PySD would read `notice` as `NOT ice`.
pub fn identifier(name: &str) -> String {
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == ' ' || it == '_')
        && !name.to_ascii_lowercase().starts_with("not");
    let joined = attribute(name).replace(' ', "_");
    if is_plain {
        joined
    } else {
        format!("\"{joined}\"")
    }
}

pub fn number(value: f64) -> String {
    // PySD has no INF.
    Expr::Number(value.clamp(-1e308, 1e308) + 0.0).to_string()
}

pub fn written(expr: &Expr) -> String {
    match expr {
        _ if is_a_test(expr) => format!("IF {} THEN 1 ELSE 0", test(expr)),
        Expr::Number(value) => number(*value),
        Expr::Name(name) => identifier(&name.text),
        Expr::Negate(only) => format!("-{}", operand(only, u8::MAX)),
        Expr::If(parts) => {
            let [condition, yes, no] = &**parts;
            let [yes, no] = [yes, no].map(|outcome| operand(outcome, 1));
            format!("IF {} THEN {yes} ELSE {no}", test(condition))
        }
        Expr::Binary(operator, parts) => arithmetic(*operator, parts),
        Expr::Call(name, arguments) => call(&name.text, arguments),
        Expr::Not(_) | Expr::Points(_) => unreachable!("a city's equation has no points"),
    }
}

fn is_a_test(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(operator, _) => operator.spelling().1 < SUM,
        _ => matches!(expr, Expr::Not(_)),
    }
}

/// Tools differ on how tightly `NOT`, `AND` and `OR` bind, so nothing is left to that.
fn test(expr: &Expr) -> String {
    match expr {
        Expr::Not(only) => format!("NOT ({})", test(only)),
        Expr::Binary(operator, parts) if is_a_test(expr) => {
            let [left, right] = parts.each_ref().map(|part| match operator {
                Operator::And | Operator::Or => format!("({})", test(part)),
                _ => operand(part, SUM),
            });
            format!("{left} {} {right}", operator.spelling().0)
        }
        _ => operand(expr, 1),
    }
}

fn arithmetic(operator: Operator, [left, right]: &[Expr; 2]) -> String {
    let (symbol, binding) = operator.spelling();
    let [left, right] = match (operator, left) {
        // PySD drops the brackets round a negative number.
        (Operator::Power, Expr::Number(base)) if *base < 0.0 => {
            [format!("(0 - {})", number(-base)), operand(right, u8::MAX)]
        }
        (Operator::Power | Operator::Modulo, _) => [left, right].map(|it| operand(it, u8::MAX)),
        _ => [operand(left, binding), operand(right, binding + 1)],
    };
    format!("{left} {} {right}", symbol.to_lowercase())
}

/// In brackets, unless it binds at least so tightly.
fn operand(expr: &Expr, least: u8) -> String {
    let binding = match expr {
        _ if is_a_test(expr) => 0,
        Expr::If(_) => 0,
        Expr::Binary(Operator::Modulo, _) | Expr::Negate(_) => 1,
        Expr::Number(value) if *value < 0.0 => 1,
        Expr::Binary(operator, _) => operator.spelling().1,
        _ => u8::MAX,
    };
    match binding >= least {
        true => written(expr),
        false => format!("({})", written(expr)),
    }
}

fn call(function: &str, arguments: &[Expr]) -> String {
    if arguments.is_empty() && BARE.contains(&function) {
        return function.to_owned();
    }
    let mut texts: Vec<String> = arguments.iter().map(written).collect();
    // PySD cuts the first step of a smoothing to a whole number, if it starts from one.
    if let ("SMTH1" | "SMTH3", [_, _, initial]) | ("SMTHN", [_, _, _, initial]) =
        (function, arguments)
    {
        texts[arguments.len() - 1] = match initial {
            Expr::Number(value) => format!("{value:?}"),
            _ => format!("1.0 * {}", operand(initial, u8::MAX)),
        };
    }
    format!("{}({})", identifier(function), texts.join(", "))
}
