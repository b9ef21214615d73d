//! The names of one XMILE model, each of which must be unlike every other and every built-in word.

use std::collections::BTreeSet;

use crate::model::equation::is_a_function;
use crate::model::input::{Name, key};

/// Besides our own functions: XMILE's keywords, other tools' clocks, and their commonest functions.
const RESERVED: [&str; 21] = [
    "and",
    "else",
    "final time",
    "if",
    "initial time",
    "integer",
    "isee",
    "lookup",
    "mean",
    "modulo",
    "nan",
    "not",
    "or",
    "round",
    "saveper",
    "std",
    "sum",
    "then",
    "time step",
    "xpulse",
    "xramp",
];

/// PySD takes a call of one of these for a part of its own grammar.
const CALLED_IN_PYSD: [&str; 6] = [
    "arithmetic",
    "call",
    "logic",
    "negative",
    "reference",
    "stock",
];

#[derive(Debug, Default)]
pub struct Names {
    taken: BTreeSet<String>,
}

/// XMILE reads an underscore as a space.
pub fn name_key(name: &str) -> String {
    key(&name.replace('_', " "))
}

impl Names {
    /// A name for each. Those that need no change have first choice.
    pub fn claim_all(&mut self, wanted: &[String]) -> Vec<String> {
        let mut order = Vec::from_iter(0..wanted.len());
        order.sort_by_cached_key(|&at| usable(&wanted[at]) != wanted[at]);
        let mut names = vec![String::new(); wanted.len()];
        for at in order {
            names[at] = self.claim(&wanted[at]);
        }
        names
    }

    /// The name that is nearest to this one, of those that can be used.
    pub fn claim(&mut self, wanted: &str) -> String {
        let name = usable(wanted);
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut tries = [name.clone()].into_iter().chain(numbered);
        let free = tries.find(|name| self.taken.insert(name_key(name)));
        free.unwrap_or(name)
    }

    /// A graph can have the name of a box in a city, but not here.
    pub fn claim_for_a_graph(&mut self, own_key: &str) -> String {
        match self.taken.contains(own_key) || CALLED_IN_PYSD.contains(&own_key) {
            true => self.claim(&format!("{own_key} graph")),
            false => self.claim(own_key),
        }
    }
}

fn usable(wanted: &str) -> String {
    // Tools do not agree on how to write a backslash.
    let plain = wanted.replace('\\', "/").replace(is_unwritable, " ");
    let mut name = Name::new(plain.trim_matches(['_', ' '])).to_string();
    let own_key = name_key(&name);
    if own_key.is_empty() || is_a_function(&own_key) || RESERVED.contains(&&*own_key) {
        name = format!("{name} value").trim().to_owned();
    }
    name
}

/// What XML cannot hold, or would not hold on one line.
pub fn is_unwritable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}
