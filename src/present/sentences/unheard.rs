//! What the Palace never knew.

use super::finding::{Evidence, Finding};
use crate::analysis::{Misreport, hours_unheard, is_never_heard, unheard};
use crate::model::words::{counted, figure};
use crate::model::{Hour, SEASON, Span, length_in_words};
use crate::sim::Term;
use crate::sim::engine::Occurrence;

pub struct UnheardText {
    pub in_all: Finding,
    pub never: Vec<Finding>,
    pub late: Vec<Finding>,
    pub wrong: Vec<Finding>,
}

pub fn unheard_in_words(term: &Term) -> UnheardText {
    let (city, found) = (term.city(), unheard(term));
    let failure = |each: &Occurrence| {
        let (title, length) = (
            city.label(each.variable),
            length_in_words(hours_unheard(term, each)),
        );
        let how = match each.noticed {
            Some(_) => format!("heard of after {length}"),
            None if is_never_heard(each) => format!("lasted {length}"),
            None => format!("unheard of for {length} so far"),
        };
        Evidence::Roll(each.variable, each.began)
            .shows(format!("{title}, {}: {how}.", each.began.week_name()))
    };
    let misreport = |each: &Misreport| {
        let (title, hour) = (city.label(each.variable), (each.hour - 1).max(Hour(0)));
        let [actual, reported] = [each.actual, each.reported.value].map(figure);
        let words = format!(
            "{title} was {actual} when the Palace had {reported}, in {}.",
            hour.week_name()
        );
        Evidence::Variable(each.variable, Some(Span::around(hour, SEASON))).shows(words)
    };
    let all = counted(found.failures, "failure");
    let in_all = match (found.never.len(), found.late.len()) {
        _ if found.failures == 0 => "Nothing failed, so there was nothing to hear of.".to_owned(),
        (0, 0) => format!("Of {all}, none went unheard of for as long as a week."),
        (0, late) => format!("Of {all}, {late} went a week or more before the Palace heard."),
        (never, 0) => format!("Of {all}, the Palace never heard of {never}."),
        (never, late) => format!(
            "Of {all}, the Palace never heard of {never}, and {late} more took a week or longer."
        ),
    };
    let [never, late] = [&found.never, &found.late].map(|all| all.iter().map(failure).collect());
    let wrong = found.wrong.iter().map(misreport).collect();
    UnheardText {
        in_all: Evidence::Unheard.shows(in_all),
        never,
        late,
        wrong,
    }
}
