//! What the Palace never knew: failures that it heard of late or not at all, and the figures that it had most wrong.

use std::cmp::Reverse;

use super::summary::in_term;
use super::{Evidence, Finding, Ranking, is_never_heard, rank};
use crate::model::words::{capitalised, counted, figure};
use crate::model::{Hour, Kind, SEASON, Span, VariableId, WEEK, length_in_words};
use crate::sim::{Occurrence, Term};

const MOST_FIGURES: usize = 4;

/// Each list has the worst first.
#[derive(Debug, Clone, PartialEq)]
pub struct Unheard {
    pub in_all: Finding,
    pub never: Vec<Finding>,
    pub late: Vec<Finding>,
    pub wrong: Vec<Finding>,
}

impl Unheard {
    /// Whether word of it took a week or more, or has taken that so far.
    pub fn is_late(term: &Term, each: &Occurrence) -> bool {
        !is_never_heard(each) && each.noticed.unwrap_or(term.hour()) - each.began >= WEEK
    }
}

pub fn unheard(term: &Term) -> Unheard {
    let unknown_for = |each: &Occurrence| each.noticed.or(each.mended).unwrap_or(term.hour()) - each.began;
    let mut failures: Vec<&Occurrence> = in_term(term).collect();
    failures.sort_by_key(|each| Reverse(unknown_for(each)));
    let told = |each: &&Occurrence| {
        let (title, length) = (capitalised(&term.city().title(each.variable)), length_in_words(unknown_for(each)));
        let how = match each.noticed {
            Some(_) => format!("heard of after {length}"),
            None if is_never_heard(each) => format!("lasted {length}"),
            None => format!("unheard of for {length} so far"),
        };
        Evidence::Roll(each.variable, each.began).shows(format!("{title}, {}: {how}.", each.began.week_name()))
    };
    let never: Vec<Finding> = failures.iter().filter(|each| is_never_heard(each)).map(told).collect();
    let late: Vec<Finding> = failures.iter().filter(|each| Unheard::is_late(term, each)).map(told).collect();
    let all = counted(failures.len(), "failure");
    let in_all = match (never.len(), late.len()) {
        _ if failures.is_empty() => "Nothing failed, so there was nothing to hear of.".to_owned(),
        (0, 0) => format!("Of {all}, none went unheard of for as long as a week."),
        (0, late) => format!("Of {all}, {late} went a week or more before the Palace heard."),
        (never, 0) => format!("Of {all}, the Palace never heard of {never}."),
        (never, late) => format!("Of {all}, the Palace never heard of {never}, and {late} more took a week or longer."),
    };
    Unheard { in_all: Evidence::Unheard.shows(in_all), never, late, wrong: most_wrong(term) }
}

/// One variable for each of the boxes whose reports stood furthest from the truth on average, at its worst.
fn most_wrong(term: &Term) -> Vec<Finding> {
    let city = term.city();
    let mut chosen: Vec<VariableId> = Vec::new();
    for each in rank(term, term, term.span(), Ranking::MostMisreported) {
        let is_new = chosen.iter().all(|&other| city[other].of != city[each.variable].of);
        if is_new && each.figure.abs() > 1e-4 && city.box_of(each.variable).kind != Kind::Event {
            chosen.push(each.variable);
        }
    }
    let at_its_worst = |variable: VariableId| {
        let days = term.daily(variable, term.span());
        let readings = days.iter().filter_map(|each| Some((each.hour, each.actual, each.reported?.value)));
        let (hour, actual, reported) = readings.max_by(|a, b| (a.1 - a.2).abs().total_cmp(&(b.1 - b.2).abs()))?;
        let (title, hour) = (capitalised(&city.title(variable)), (hour - 1).max(Hour(0)));
        let words = format!(
            "{title} was {} when the Palace had {}, in {}.",
            figure(actual),
            figure(reported),
            hour.week_name()
        );
        Some(Evidence::Variable(variable, Some(Span::around(hour, SEASON))).shows(words))
    };
    chosen.into_iter().take(MOST_FIGURES).filter_map(at_its_worst).collect()
}
