//! The functions that XMILE lacks, or that PySD cannot read, each defined by those that both have.

use super::language::{all_parts, fill_from};
use super::model::{Element, Model};
use crate::model::VariableId;
use crate::model::equation::Expr;

/// An argument that a definition repeats is a helper of its own if it has more parts.
const MOST_REPEATED: usize = 40;

/// By name and by the number of arguments.
const DEFINITIONS: [(&str, usize, &str); 14] = [
    ("COSH", 1, "(EXP(a) + EXP(-a)) / 2"),
    ("IF THEN ELSE", 3, "IF a THEN b ELSE c"),
    ("INF", 0, "1e308"),
    ("LOG10", 1, "LN(a) / LN(10)"),
    ("MOD", 2, "a MOD b"),
    ("RAMP", 3, "a * MAX(MIN(TIME(), c) - b, 0)"),
    ("REM", 2, "IF a < 0 THEN -(-a MOD ABS(b)) ELSE a MOD ABS(b)"),
    ("SAFEDIV", 2, "IF b = 0 THEN 0 ELSE a / b"),
    ("SAFEDIV", 3, "IF b = 0 THEN c ELSE a / b"),
    ("SINH", 1, "(EXP(a) - EXP(-a)) / 2"),
    ("TANH", 1, "1 - 2 / (EXP(MIN(2 * a, 700)) + 1)"),
    ("TRUNC", 1, "IF a < 0 THEN -INT(-a) ELSE INT(a)"),
    ("XIDZ", 3, "IF ABS(b) < 1e-6 THEN c ELSE a / b"),
    ("ZIDZ", 2, "IF ABS(b) < 1e-6 THEN 0 ELSE a / b"),
];

/// A function with no memory, as it stands or by its definition.
pub fn call(model: &mut Model, owner: VariableId, name: &str, arguments: Vec<Expr>) -> Expr {
    let is_it =
        |&&(each, count, _): &&(&str, usize, &str)| each == name && count == arguments.len();
    let Some((_, _, form)) = DEFINITIONS.iter().find(is_it) else {
        return Expr::call(name, arguments);
    };
    let short = |(argument, letter): (Expr, char)| match form.matches(letter).count() {
        1 => argument,
        _ => repeatable(model, owner, argument),
    };
    let arguments: Vec<Expr> = arguments.into_iter().zip('a'..).map(short).collect();
    fill_from(form, &Vec::from_iter(&arguments))
}

/// What can stand in several places, without the equation doubling at every level.
pub fn repeatable(model: &mut Model, owner: VariableId, expr: Expr) -> Expr {
    if all_parts(&expr).count() <= MOST_REPEATED {
        return expr;
    }
    let name = format!("{} part", model.name(owner));
    model.helper(Element::aux(&name, expr, owner))
}
