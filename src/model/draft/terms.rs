//! An equation's part in the picture: which way each input moves it, and the same equation with an
//! input added, turned round, taken out or renamed.

use crate::model::equation::{Dialect, Expr, Operator, Word, parse, running_parts};
use crate::model::name_key;

const SUM: [Operator; 2] = [Operator::Add, Operator::Subtract];
const PRODUCT: [Operator; 2] = [Operator::Multiply, Operator::Divide];

/// A term of a sum, or a factor of a product.
#[derive(Clone)]
struct Operand {
    /// Whether it is subtracted, or divided by.
    is_inverted: bool,
    expr: Expr,
}

fn is_named(expr: &Expr, name: &str) -> bool {
    matches!(expr, Expr::Name(word) if name_key(&word.text) == name_key(name))
}

pub fn reads(expr: &Expr, name: &str) -> bool {
    let is_it = |word: &&Word| name_key(&word.text) == name_key(name);
    expr.names(running_parts).iter().any(is_it)
}

fn operands(expr: &Expr, joins: [Operator; 2]) -> Vec<Operand> {
    let only = |is_inverted, expr: &Expr| Operand {
        is_inverted,
        expr: expr.clone(),
    };
    match expr {
        Expr::Binary(join, parts) if joins.contains(join) => {
            let mut all = operands(&parts[0], joins);
            all.push(only(*join == joins[1], &parts[1]));
            all
        }
        Expr::Negate(inner) if joins == SUM => vec![only(true, inner)],
        _ if *expr == nothing(joins) => Vec::new(),
        _ => vec![only(false, expr)],
    }
}

fn nothing(joins: [Operator; 2]) -> Expr {
    Expr::Number(f64::from(joins == PRODUCT))
}

fn joined(operands: Vec<Operand>, joins: [Operator; 2]) -> String {
    let join = |so_far: Option<Expr>, Operand { is_inverted, expr }| {
        Some(match (so_far, is_inverted) {
            (None, false) => expr,
            (None, true) if joins == SUM => Expr::Negate(expr.into()),
            (so_far, _) => {
                let left = so_far.unwrap_or(nothing(joins));
                Expr::binary(joins[usize::from(is_inverted)], left, expr)
            }
        })
    };
    let whole = operands.into_iter().fold(None, join);
    whole.unwrap_or(nothing(joins)).to_string()
}

/// A pile's net flow gains a term, and any other equation a factor.
pub fn with_input(expr: &Expr, name: &str, is_a_pile: bool, is_inverted: bool) -> String {
    let joins = if is_a_pile { SUM } else { PRODUCT };
    let (mut all, expr) = (operands(expr, joins), Expr::name(name));
    all.push(Operand { is_inverted, expr });
    joined(all, joins)
}

/// The operands among which the name stands by itself, with its place, unless it is used twice.
fn standing_alone(
    expr: &Expr,
    name: &str,
    is_a_pile: bool,
) -> Option<([Operator; 2], Vec<Operand>, usize)> {
    let order = if is_a_pile {
        [SUM, PRODUCT]
    } else {
        [PRODUCT, SUM]
    };
    order.into_iter().find_map(|joins| {
        let all = operands(expr, joins);
        let at = all.iter().position(|it| is_named(&it.expr, name))?;
        let uses = all.iter().filter(|it| reads(&it.expr, name)).count();
        (uses == 1).then_some((joins, all, at))
    })
}

/// None where only the equation's author could say how.
pub fn without_input(expr: &Expr, name: &str, is_a_pile: bool) -> Option<String> {
    let (joins, mut all, at) = standing_alone(expr, name, is_a_pile)?;
    all.remove(at);
    Some(joined(all, joins))
}

/// Likewise.
pub fn with_input_inverted(expr: &Expr, name: &str, is_a_pile: bool) -> Option<String> {
    let (joins, mut all, at) = standing_alone(expr, name, is_a_pile)?;
    all[at].is_inverted ^= true;
    Some(joined(all, joins))
}

pub fn is_a_whole_term(expr: &Expr, name: &str) -> bool {
    standing_alone(expr, name, true).is_some_and(|(joins, ..)| joins == SUM)
}

/// Whether more of the input gives less, were every quantity positive. None if it works both ways.
/// A draft that does not run has no better way to tell.
pub fn is_opposite(expr: &Expr, name: &str) -> Option<bool> {
    let (mut ways, mut unvisited) = ([false; 2], vec![(expr, false)]);
    while let Some((expr, is_turned)) = unvisited.pop() {
        ways[usize::from(is_turned)] |= is_named(expr, name);
        match expr {
            Expr::Negate(inner) | Expr::Not(inner) => unvisited.push((inner, !is_turned)),
            Expr::Binary(Operator::Subtract | Operator::Divide, parts) => {
                unvisited.extend([(&parts[0], is_turned), (&parts[1], !is_turned)])
            }
            _ => unvisited.extend(running_parts(expr).iter().map(|it| (it, is_turned))),
        }
    }
    (ways[0] != ways[1]).then_some(ways[1])
}

/// Every other character stays as it was typed. None if the name is not in it.
pub fn renamed(text: &str, old: &str, new: &str) -> Option<String> {
    let expr = parse(text, Dialect::Xmile).ok()?;
    let mut uses = expr.names(Expr::parts);
    uses.retain(|word| name_key(&word.text) == name_key(old));
    uses.sort_by_key(|word| std::cmp::Reverse(word.at));
    let mut renamed = text.to_owned();
    for word in &uses {
        let is_the_name = |&end: &usize| {
            let read = text.get(word.at..end).map(|it| parse(it, Dialect::Xmile));
            read.is_some_and(|read| read.is_ok_and(|it| is_named(&it, old)))
        };
        let end = (word.at + 1..=text.len()).find(is_the_name)?;
        renamed.replace_range(word.at..end, &Word::new(new).to_string());
    }
    (!uses.is_empty()).then_some(renamed)
}
