//! What the Palace never knew: failures that it heard of late or not at all, and the figures that
//! it had most wrong.

use std::cmp::Reverse;

use super::ranking::{Ranking, rank};
use crate::model::{Hour, Kind, VariableId, WEEK};
use crate::sim::engine::Occurrence;
use crate::sim::{Reading, Sample, Term};

const MOST_FIGURES: usize = 4;

/// Each list has the worst first.
#[derive(Debug, Clone, PartialEq)]
pub struct Unheard {
    /// How many there were in all.
    pub failures: usize,
    pub never: Vec<Occurrence>,
    pub late: Vec<Occurrence>,
    pub wrong: Vec<Misreport>,
}

/// A variable at one hour, and the figure that the Palace had for it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Misreport {
    pub variable: VariableId,
    pub hour: Hour,
    pub actual: f64,
    pub reported: Reading,
}

impl Misreport {
    /// None for a box that is never checked.
    pub fn of(variable: VariableId, sample: Sample) -> Option<Misreport> {
        Some(Misreport {
            variable,
            hour: sample.hour,
            actual: sample.actual,
            reported: sample.reported?,
        })
    }

    pub fn worst(all: impl Iterator<Item = Misreport>) -> Option<Misreport> {
        let error = |each: &Misreport| (each.actual - each.reported.value).abs();
        all.max_by(|a, b| error(a).total_cmp(&error(b)))
    }
}

/// Leaving out those of the run-in.
pub fn failures_in_term(term: &Term) -> impl Iterator<Item = &Occurrence> {
    term.failures().filter(|each| each.began >= Hour(0))
}

/// It came and went, and no word of it will now come.
pub fn is_never_heard(each: &Occurrence) -> bool {
    each.noticed.is_none() && each.mended.is_some()
}

/// Whether word of it took a week or more, or has taken that so far.
pub fn is_heard_late(term: &Term, each: &Occurrence) -> bool {
    !is_never_heard(each) && hours_unheard(term, each) >= WEEK
}

pub fn hours_unheard(term: &Term, each: &Occurrence) -> i32 {
    each.noticed.or(each.mended).unwrap_or(term.hour()) - each.began
}

pub fn unheard(term: &Term) -> Unheard {
    let mut failures: Vec<Occurrence> = failures_in_term(term).copied().collect();
    failures.sort_by_key(|each| Reverse(hours_unheard(term, each)));
    let never = failures.iter().copied().filter(is_never_heard).collect();
    let late = failures
        .iter()
        .copied()
        .filter(|each| is_heard_late(term, each))
        .collect();
    Unheard {
        failures: failures.len(),
        never,
        late,
        wrong: most_wrong(term),
    }
}

/// One variable for each of the boxes whose reports stood furthest from the truth on average, at
/// its worst.
fn most_wrong(term: &Term) -> Vec<Misreport> {
    let city = term.city();
    let mut chosen: Vec<VariableId> = Vec::new();
    for each in rank(term, term, term.span(), Ranking::MostMisreported) {
        let is_new = chosen
            .iter()
            .all(|&other| city[other].of != city[each.variable].of);
        if is_new && each.figure.abs() > 1e-4 && city.box_of(each.variable).kind != Kind::Event {
            chosen.push(each.variable);
        }
    }
    let at_its_worst = |variable: VariableId| {
        let days = term.daily(variable, term.span());
        Misreport::worst(
            days.into_iter()
                .filter_map(|sample| Misreport::of(variable, sample)),
        )
    };
    chosen
        .into_iter()
        .take(MOST_FIGURES)
        .filter_map(at_its_worst)
        .collect()
}
