//! Spans of time, counts and outcomes, as they stand in a sentence.

use crate::analysis::{Danger, Outcome};
use crate::model::words::{Case, counted, figure};
use crate::model::{DAY, Hour, Side, Span, WEEK, length_in_words};
use crate::sim::Term;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tense {
    Present,
    Past,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wording {
    Full,
    Short,
}

impl Tense {
    pub fn pick<'a>(self, present: &'a str, past: &'a str) -> &'a str {
        if self == Tense::Present {
            present
        } else {
            past
        }
    }
}

/// "over the term", "from Year 2, winter, week 1 to Year 2, spring, week 3".
pub fn span_in_words(term: &Term, span: Span) -> String {
    let (first, last) = (span.start, (span.end - 1).max(span.start));
    if span == term.span() {
        if term.is_finished() {
            "over the term"
        } else {
            "over the term so far"
        }
        .to_owned()
    } else if span == Span::new(term.lived().start, Hour(0)) {
        "over the years before the term".to_owned()
    } else if span == term.lived() {
        "over the term and the years before it".to_owned()
    } else if let Some(name) = span.name(Case::Lower).filter(|_| span.hours() > DAY) {
        format!("in {name}")
    } else if first.day() == last.day() {
        format!("on {}", first.name(DAY, Case::Lower))
    } else {
        let period = if span.hours() <= 4 * WEEK { DAY } else { WEEK };
        format!(
            "from {} to {}",
            first.name(period, Case::Lower),
            last.name(period, Case::Lower)
        )
    }
}

pub fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted(count, "time"),
    }
}

/// "is served in full", "ends in Year 3, winter, week 2 (ruin)", "has reached Year 1, spring, week
/// 9".
pub fn outcome_in_words(outcome: &Outcome) -> String {
    let week = (outcome.hour - 1).max(Hour(0)).week_name();
    match &outcome.ending {
        None => format!("has reached {week}"),
        Some(_) if outcome.is_served() => "is served in full".to_owned(),
        Some(ending) => format!("ends in {week} ({ending})"),
    }
}

/// "under 0.05 for 14 days".
pub fn past_the_line(danger: Danger) -> String {
    let side = if danger.when.side == Side::Below {
        "under"
    } else {
        "over"
    };
    format!(
        "{side} {} for {}",
        figure(danger.when.line),
        length_in_words(danger.hours)
    )
}
