//! What a variable's charts depend on, so that a screen can tell when to paint them again. The
//! cursor is no part of it, which is why the cursor moves freely.

use std::ops::Deref;
use std::sync::Arc;

use crate::model::{City, DAY, Span, VariableId};
use crate::present::figure::{Color, Palette};
use crate::sim::Term;

/// A term, equal only to itself.
#[derive(Debug, Clone)]
pub struct TermRef(pub Arc<Term>);

impl PartialEq for TermRef {
    fn eq(&self, other: &TermRef) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for TermRef {
    type Target = Term;

    fn deref(&self) -> &Term {
        &self.0
    }
}

#[derive(Clone, PartialEq)]
pub struct ChartInputs {
    pub terms: [TermRef; 2],
    pub accounts: [Accounts; 2],
    pub variable: VariableId,
    pub zoom: Span,

    pub palette: &'static Palette,
}

impl ChartInputs {
    pub fn of(
        terms: [&Arc<Term>; 2],
        accounts: Accounts,
        variable: VariableId,
        zoom: Span,
        palette: &'static Palette,
    ) -> ChartInputs {
        ChartInputs {
            terms: terms.map(|term| TermRef(term.clone())),
            accounts: [accounts; 2],
            variable,
            zoom,
            palette,
        }
    }

    pub fn term(&self, pane: usize) -> &Term {
        &self.terms[pane]
    }

    pub fn city(&self) -> &City {
        self.terms[0].city()
    }

    pub fn is_comparing(&self) -> bool {
        self.terms[0] != self.terms[1]
    }

    pub fn color(&self, pane: usize) -> Color {
        self.palette.terms[if self.is_comparing() { pane } else { 0 }]
    }
}

/// Up to this many hours in view, charts and the cursor go by the hour, and beyond it by the day.
pub const HOURLY_UP_TO: i32 = 45 * DAY;

/// Which account of the city is shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Accounts {
    Both,
    Actual,
    Reported,
}

impl Accounts {
    pub const ALL: [Accounts; 3] = [Accounts::Both, Accounts::Actual, Accounts::Reported];

    pub fn key(self) -> &'static str {
        ["both", "actual", "reported"][self as usize]
    }
}

impl std::fmt::Display for Accounts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["Both accounts", "As it was", "As reported"][*self as usize])
    }
}
