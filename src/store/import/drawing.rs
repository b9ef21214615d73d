//! A diagram as any of the other tools has it: names, arrows, places on a page, and what could not
//! be carried over.

use std::collections::BTreeMap;

use crate::model::Fault;
use crate::model::input::{Name, Origin, key};

pub const MOST_BOXES: usize = 2_000;
const MOST_ARROWS: usize = 10_000;

#[derive(Debug, Default)]
pub struct Drawing {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Its views, by name. With none, it has one.
    pub pages: Vec<String>,
    /// Loops that it names, each with its edges.
    pub loops: Vec<(String, Vec<usize>)>,
    /// Loop names that are only written somewhere on a page.
    pub loop_marks: Vec<LoopMark>,
    /// Words that are on the diagram, but name nothing.
    pub remarks: Vec<String>,
    pub notes: Vec<String>,
    by_name: BTreeMap<String, usize>,
    by_ends: BTreeMap<[usize; 2], usize>,
}

#[derive(Debug, Clone)]
pub struct LoopMark {
    pub name: String,
    pub page: usize,
    pub at: [f64; 2],
}

#[derive(Debug, Clone, Default)]
pub struct Node {
    pub name: String,
    pub about: String,
    pub is_stock: bool,
    /// The byte of the file at which it is drawn, where the format has equations.
    pub at: usize,
    /// By page.
    pub places: BTreeMap<usize, [f64; 2]>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Edge {
    pub cause: usize,
    pub effect: usize,
    /// None if it is unsigned.
    pub is_opposite: Option<bool>,
    pub delay: Delay,
    pub role: Role,
    pub page: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Delay {
    #[default]
    None,
    /// With no length.
    Marked,
    Hours(f64),
    /// Of so many hours, after which it arrives all at once.
    Fixed(f64),
}

impl Delay {
    pub fn marked_if(is_marked: bool) -> Delay {
        if is_marked {
            Delay::Marked
        } else {
            Delay::None
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Arrow,
    /// From a flow to its stock, which these tools draw as a pipe.
    Flow,
    /// It only gives a first value, and so is no cause.
    Initial,
    /// Only an equation has it.
    Undrawn,
}

/// On one line, and with nothing that a table would take for a comment.
pub fn tidy(written: &str) -> String {
    let line = written.replace(char::is_control, " ");
    let is_a_mark = |letter: char| letter.is_whitespace() || "#`".contains(letter);
    Name::new(line.trim_start_matches(is_a_mark)).to_string()
}

pub fn tidy_name(written: &str) -> String {
    Some(tidy(written))
        .filter(|name| !name.is_empty())
        .unwrap_or("unnamed".to_owned())
}

/// `name`, or else the first of "name 2", "name 3" and so on that `is_free`.
pub fn free_name(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| is_free(name))
        .unwrap_or_default()
}

impl Drawing {
    /// The box of this name, which is added if it is new.
    pub fn node(&mut self, written: &str) -> usize {
        let name = tidy_name(written);
        let at = *self.by_name.entry(key(&name)).or_insert(self.nodes.len());
        if at == self.nodes.len() {
            if key(&name) != key(written) {
                self.notes
                    .push(format!("The name {written:?} is changed to “{name}”."));
            }
            self.nodes.push(Node {
                name,
                ..Node::default()
            });
        }
        at
    }

    pub fn find(&self, written: &str) -> Option<usize> {
        self.by_name.get(&key(&tidy(written))).copied()
    }

    /// Where it was first drawn is where it stays.
    pub fn place(&mut self, node: usize, page: usize, at: [Option<f64>; 2]) {
        if let [Some(x), Some(y)] = at.map(|each| each.filter(|each| each.abs() < 1e9)) {
            self.nodes[node].places.entry(page).or_insert([x, y]);
        }
    }

    /// A city has one arrow from one box to another, so a second is folded into the first. Returns
    /// which it is.
    pub fn add_edge(&mut self, edge: Edge) -> usize {
        let at = *self
            .by_ends
            .entry([edge.cause, edge.effect])
            .or_insert(self.edges.len());
        let name = self.name_of(edge);
        let Some(first) = self.edges.get_mut(at) else {
            self.edges.push(edge);
            return at;
        };
        let clash = first
            .is_opposite
            .zip(edge.is_opposite)
            .is_some_and(|(ours, theirs)| ours != theirs);
        first.is_opposite = first.is_opposite.or(edge.is_opposite);
        if first.delay == Delay::None {
            first.delay = edge.delay;
        }
        if first.role == Role::Initial {
            first.role = edge.role;
        }
        let outcome = if clash {
            "with both signs. The first is kept"
        } else {
            "and is kept once"
        };
        self.notes
            .push(format!("{name} is drawn twice, {outcome}."));
        at
    }

    /// For an arrow that no view draws: the first page with both its ends, or else with one.
    pub fn page_for(&self, cause: usize, effect: usize) -> Option<usize> {
        let [causes, effects] = [cause, effect].map(|node| &self.nodes[node].places);
        let shared = effects.keys().filter(|page| causes.contains_key(page));
        let mut pages = shared.chain(effects.keys()).chain(causes.keys());
        pages.next().copied()
    }

    /// The same, with no boxes or arrows yet.
    pub fn emptied(&self) -> Drawing {
        Drawing {
            pages: self.pages.clone(),
            loop_marks: self.loop_marks.clone(),
            remarks: self.remarks.clone(),
            notes: self.notes.clone(),
            ..Drawing::default()
        }
    }

    pub fn name_of(&self, edge: Edge) -> String {
        format!(
            "{} → {}",
            self.nodes[edge.cause].name, self.nodes[edge.effect].name
        )
    }
}

pub fn check_size(boxes: usize, arrows: usize, origin: &Origin) -> Result<(), Fault> {
    let fault = || {
        origin.fault(format!(
            "this has over {MOST_BOXES} boxes or {MOST_ARROWS} arrows. Import a part of it."
        ))
    };
    if boxes > MOST_BOXES || arrows > MOST_ARROWS {
        Err(fault())
    } else {
        Ok(())
    }
}
