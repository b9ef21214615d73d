//! A cell of the box list that holds an equation.

use crate::model::equation::{Dialect, Expr, Mistake, Word, constant, parse, running_parts};
use crate::model::input::{Name, Row, key, number};

#[derive(Debug, Clone)]
pub struct Equation {
    /// As it was written.
    pub text: String,
    pub expr: Expr,
    column: &'static str,
}

/// An equation has underscores for spaces, so the two match each other there.
pub fn name_key(name: &str) -> String {
    key(&name.replace('_', " "))
}

/// Like `Row::number`, but of any size, since a model counts in its own units.
pub fn real_number(row: &Row, column: &str) -> Option<f64> {
    let (text, is_finite) = (row.text(column), |value: &f64| value.is_finite());
    let vast = text
        .parse()
        .ok()
        .filter(is_finite)
        .filter(|_| number(text, false).is_err());
    vast.or_else(|| row.number(column))
}

impl Equation {
    /// A faulty one is reported, and stood in for.
    pub fn read(row: &Row, column: &'static str) -> Option<Equation> {
        let text = Some(row.text(column)).filter(|text| !text.is_empty())?;
        let mut equation = Equation {
            text: text.to_owned(),
            expr: Expr::Number(1.0),
            column,
        };
        // A spreadsheet writes a plain number its own way, such as 0,5 or 5%.
        let parsed = match number(text, false) {
            Ok(_) => Ok(Expr::Number(row.number(column).unwrap_or(1.0))),
            Err(_) => parse(text, Dialect::Xmile),
        };
        match parsed {
            Ok(expr) => equation.expr = expr,
            Err(mistake) => row.refuse(equation.fault(&row.name("box"), &mistake)),
        }
        Some(equation)
    }

    pub fn fault(&self, of: &Name, mistake: &Mistake) -> String {
        let (cell, column) = (self.column, mistake.column(&self.text));
        let message = &mistake.message;
        format!("in the {cell} of \"{of}\", at column {column}, {message}")
    }

    pub fn constant(&self) -> Option<f64> {
        constant(&self.expr)
    }

    /// The keys of the functions and graphs that it calls.
    pub fn calls(&self) -> Vec<String> {
        let (mut keys, mut unvisited) = (Vec::new(), vec![&self.expr]);
        while let Some(expr) = unvisited.pop() {
            if let Expr::Call(name, _) = expr {
                keys.push(name_key(&name.text));
            }
            unvisited.extend(expr.parts());
        }
        keys
    }

    /// The names that it reads at every step.
    pub fn inputs(&self) -> Vec<&Word> {
        self.expr.names(running_parts)
    }
}
