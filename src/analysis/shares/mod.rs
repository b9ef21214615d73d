//! Why a variable stood where it did: the share of each root cause in its distance from normal, and
//! of each loop.

mod bands;
mod leaders;
mod path;
mod question;
mod replayed;
mod spread;

use std::collections::BTreeMap;

pub use bands::*;
pub use leaders::*;
pub use path::*;
pub use question::*;
use replayed::replayed;
pub use spread::*;

use crate::model::{Checked, City, Error, Hour, Kind, LoopId, Span, VariableId, laps};
use crate::sim::engine;
use crate::sim::{Account, Cause, Occurrence, Term, Tracer, weight_in_mean};

/// Anything smaller is only rounding.
const ROUNDING: f64 = 1e-13;

pub fn runs_away(city: &City) -> String {
    let earlier = city
        .own_time()
        .map_or("earlier days", |_| "an earlier stretch");
    format!(
        "its causes cannot be told apart: a runaway loop magnifies them without end, and they cancel out. \
         Ask about {earlier}, or about the last step."
    )
}

/// Where a share first came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Root {
    /// A variable that does not start at normal, or whose equation is not normal when its inputs
    /// are.
    Start(VariableId),
    /// A stressor, whose name [`City::stressor_name`] gives.
    Stressor(usize),
    /// A decision, by its number in the save, with any works that it began.
    Decision(usize),
    /// In a difference between two terms, a decision that only the second made, by its number
    /// there.
    OtherDecision(usize),
    /// The part of an event's occurrences that nothing else accounts for.
    Luck(VariableId),
    /// A season, or another event that comes on a schedule.
    Season(VariableId),
    /// An intervention, by its number in the save, from 1.
    Intervention(usize),
    /// In a difference between two terms, an intervention that only the second has, by its number
    /// there.
    OtherIntervention(usize),
}

/// What one thing came to.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Share<T> {
    /// Whose share it is.
    pub of: T,
    /// Its part in the mean distance from normal, over the values after each hour of the span.
    pub mean: f64,
    /// Its part in the change from the span's start to its end.
    pub change: f64,
}

/// A variable's distance from normal over a span, parted in two ways.
///
/// In each list the largest mean comes first, the means add up to `mean` − `normal`, and the changes
/// to `end` − `start`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Shares {
    /// What was asked about.
    pub variable: VariableId,
    /// In which account.
    pub account: Account,
    /// What was asked for, narrowed to what the term has lived.
    pub span: Span,
    /// 1, or in a model with its own time the variable's first value.
    pub normal: f64,
    /// Over the values after each hour of the span.
    pub mean: f64,
    /// The value as the span opens.
    pub start: f64,
    /// The value as it closes.
    pub end: f64,
    /// Where it came from, in the end.
    pub roots: Vec<Share<Root>>,
    /// What came all the way round each loop, whose name [`City::loop_name`] gives. `None` has all
    /// that is direct.
    pub loops: Vec<Share<Option<LoopId>>>,
    /// The shares of luck and of seasons once more, by index in [`Term::occurrences`]. A difference
    /// has none.
    pub occurrences: Vec<Share<usize>>,
}

/// A thing whose share can be followed through the city.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Traced {
    Root(Root),
    /// One season, or the luck in one occurrence, by its index in the term.
    Occurrence(usize),
    Loop(LoopId),
}

impl Traced {
    /// The band that it is part of.
    pub fn band(self, term: &Term) -> Banded {
        match self {
            Traced::Root(root) => Banded::Root(root),
            Traced::Occurrence(index) => {
                Banded::Root(Root::of_occurrence(&term.occurrences()[index]))
            }
            Traced::Loop(id) => Banded::Loop(Some(id)),
        }
    }

    fn includes(self, term: &Term, cause: Cause) -> bool {
        match self {
            Traced::Root(root) => Root::of(term, cause) == Some(root),
            Traced::Occurrence(index) => {
                let struck_by = term.occurrences()[index].truth.struck_by;
                cause == struck_by.map_or(Cause::Occurrence(index), Cause::Intervention)
            }
            Traced::Loop(id) => cause == Cause::Loop(id),
        }
    }
}

impl Root {
    fn of_occurrence(occurrence: &Occurrence) -> Root {
        if let Some(number) = occurrence.truth.struck_by {
            Root::Intervention(number)
        } else if occurrence.came_by_luck() {
            Root::Luck(occurrence.variable)
        } else {
            Root::Season(occurrence.variable)
        }
    }

    /// None for a loop.
    pub(crate) fn of(term: &Term, cause: Cause) -> Option<Root> {
        Some(match cause {
            Cause::Start(variable) => Root::Start(variable),
            Cause::Stressor(index) => Root::Stressor(index),
            Cause::Decision(number) => Root::Decision(number),
            Cause::Occurrence(index) => Root::of_occurrence(&term.occurrences()[index]),
            Cause::Averted(event) if term.city().comes_by_luck(event) => Root::Luck(event),
            Cause::Averted(event) => Root::Season(event),
            Cause::Intervention(number) => Root::Intervention(number),
            Cause::OtherIntervention(number) => Root::OtherIntervention(number),
            Cause::Loop(_) => return None,
        })
    }
}

impl Shares {
    /// The named loops with their means, the largest first.
    pub fn named_loops(&self) -> impl Iterator<Item = (LoopId, f64)> {
        self.loops
            .iter()
            .filter_map(|each| Some((each.of?, each.mean)))
    }

    /// The mean distance from normal.
    pub fn gap(&self) -> f64 {
        self.mean - self.normal
    }

    /// The mean share of one root.
    pub fn root(&self, root: Root) -> f64 {
        self.roots
            .iter()
            .find(|each| each.of == root)
            .map_or(0.0, |each| each.mean)
    }

    /// The mean share of one loop.
    pub fn of_loop(&self, id: LoopId) -> f64 {
        self.loops
            .iter()
            .find(|each| each.of == Some(id))
            .map_or(0.0, |each| each.mean)
    }
}

/// Refuses a span in which the term lived no hour, the reported account of a box that is never
/// checked, and shares that have run away.
pub fn shares(
    term: &Term,
    variable: VariableId,
    span: Span,
    account: Account,
) -> Result<Shares, Error> {
    shares_beside(term, term, variable, span, account)
}

/// The same, to be set against those of `other`.
fn shares_beside(
    term: &Term,
    other: &Term,
    variable: VariableId,
    span: Span,
    account: Account,
) -> Result<Shares, Error> {
    let span = answerable(term, variable, span, account)?;
    let causes = causes(term, other, variable, span, account);
    let causes = causes.ok_or_else(|| Error::new(runs_away(term.city())))?;
    let by_root = || {
        causes
            .iter()
            .map(|&(cause, [mean, change, ..])| (cause, [mean, change]))
    };
    let by_loop = causes
        .iter()
        .map(|&(cause, [.., mean, change])| match cause {
            Cause::Loop(id) => (Some(id), [mean, change]),
            _ => (None, [mean, change]),
        });
    let by_occurrence = by_root().filter_map(|(cause, amounts)| match cause {
        Cause::Occurrence(index) => Some((index, amounts)),
        _ => None,
    });
    let [start, end] = [span.start, span.end].map(|hour| {
        let sample = term.sample(variable, hour);
        sample
            .reported
            .filter(|_| account == Account::Reported)
            .map_or(sample.actual, |reading| reading.value)
    });
    let normal = term.city().normal(variable);
    Ok(Shares {
        variable,
        account,
        span,
        normal,
        mean: normal + by_root().map(|(_, [mean, _])| mean).sum::<f64>(),
        start,
        end,
        roots: ranked(
            by_root().filter_map(|(cause, amounts)| Some((Root::of(term, cause)?, amounts))),
        ),
        loops: with_direct(ranked(by_loop)),
        occurrences: ranked(by_occurrence),
    })
}

/// Each cause's mean and change by root, and then by loop. None if they have run away.
fn causes(
    term: &Term,
    other: &Term,
    variable: VariableId,
    span: Span,
    account: Account,
) -> Option<Vec<(Cause, [f64; 4])>> {
    let weights = |hour: Hour, [by_root, by_loop]: [f64; 2]| {
        let mean = weight_in_mean(span, hour);
        let change = f64::from(i8::from(hour == span.end) - i8::from(hour == span.start));
        [
            mean * by_root,
            change * by_root,
            mean * by_loop,
            change * by_loop,
        ]
    };
    let trace = |term: &Term, wanted: [f64; 2]| {
        let tracer = Tracer::beside(
            term,
            other,
            &[variable],
            account,
            &laps(term.city(), variable),
        );
        tracer.backwards(span.end, [false, false, true, true], |hour| {
            weights(hour, wanted)
        })
    };
    let Some(replayed) = replayed(term, variable, account) else {
        return trace(term, [1.0, 1.0]);
    };
    let decisions = replayed.shares.iter().map(|(cause, shares)| {
        let mut sums = [0.0; 4];
        for (hour, share) in (term.lived().start.0..).zip(shares) {
            sums = engine::each(sums, weights(Hour(hour), [1.0, 0.0]), |sum, weight| {
                sum + weight * share
            });
        }
        (*cause, sums)
    });
    let others = [trace(&replayed.base, [1.0, 0.0])?, trace(term, [0.0, 1.0])?];
    Some(others.into_iter().flatten().chain(decisions).collect())
}

/// The hours of `span` that the term has lived.
fn answerable(
    term: &Term,
    variable: VariableId,
    span: Span,
    account: Account,
) -> Result<Span, Error> {
    let (city, span) = (term.city(), span.within(term.lived()));
    if span.hours() <= 0 {
        if city.manner().is_model {
            return Err(Error::new(
                "the run has no step in that span, so nothing has a share. Choose a longer one.",
            ));
        }
        let remedy = if term.hour() > Hour(0) {
            "Choose days that it has."
        } else {
            "Live some of it first."
        };
        return Err(Error::new(format!(
            "the term has lived no hour of that span, so nothing has a share. {remedy}"
        )));
    }
    if account == Account::Reported && !is_reported(city, variable) {
        let name = city.box_name(variable);
        if city.manner().is_model {
            return Err(Error::new(
                "this model has only one account. Ask about it as it was.",
            ));
        }
        return Err(Error::new(format!(
            "the Palace never reads \"{name}\". Ask about it as it was, and not as reported."
        )));
    }
    Ok(span)
}

pub fn is_reported(city: &City, variable: VariableId) -> bool {
    city.box_of(variable).kind == Kind::Event || city.box_of(variable).checked != Checked::Never
}

/// Each thing's means and changes added up, largest first.
fn ranked<T: Ord>(amounts: impl Iterator<Item = (T, [f64; 2])>) -> Vec<Share<T>> {
    let mut sums: BTreeMap<T, [f64; 2]> = BTreeMap::new();
    for (of, [mean, change]) in amounts {
        let sum = sums.entry(of).or_default();
        *sum = [sum[0] + mean, sum[1] + change];
    }
    let all = sums
        .into_iter()
        .map(|(of, [mean, change])| Share { of, mean, change });
    let mut all: Vec<Share<T>> = all
        .filter(|each| each.mean.abs().max(each.change.abs()) > ROUNDING)
        .collect();
    all.sort_by(|a, b| b.mean.abs().total_cmp(&a.mean.abs()));
    all
}

fn with_direct(mut loops: Vec<Share<Option<LoopId>>>) -> Vec<Share<Option<LoopId>>> {
    if loops.iter().all(|each| each.of.is_some()) {
        loops.push(Share {
            of: None,
            mean: 0.0,
            change: 0.0,
        });
    }
    loops
}
