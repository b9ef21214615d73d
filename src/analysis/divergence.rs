//! How two terms of one city came to differ.

use super::{EventChanges, event_changes, event_changes_in_words, outcome_in_words, shared_days};
use crate::model::words::capitalised;
use crate::model::{Hour, Span};
use crate::sim::{Difference, Term};

#[derive(Debug, Clone, PartialEq)]
pub struct Divergence {
    pub shares_luck: bool,
    /// The hour of the first decision or cut that they do not share; none if they do not share their luck.
    pub fork: Option<Hour>,
    pub first: Option<Difference>,
    /// From the fork, or from day 1, for as long as both lasted.
    pub span: Span,
    pub failures: EventChanges,
    /// Each decision that the first term made and the second could not, by its number in the second, with the reason.
    pub skipped: Vec<(usize, String)>,
}

pub fn divergence(first: &Term, second: &Term) -> Divergence {
    let shares_luck = first.shares_luck_with(second.plan());
    let fork = first.fork_hour(second).filter(|_| shares_luck);
    let from = fork.unwrap_or(Hour(0));
    let span = shared_days(first, second, Span::new(from, first.hour().max(from)));
    // With the same luck and the same decisions there is nothing to look for.
    let parted =
        (fork.is_some() || !shares_luck).then(|| first.replay_from(from).first_difference(second.replay_from(from)));
    let skipped_anyway: Vec<_> = first.skipped().iter().map(|(number, _)| &first.decisions()[number - 1]).collect();
    let mut skipped = second.skipped();
    skipped.retain(|(number, _)| !skipped_anyway.contains(&&second.decisions()[number - 1]));
    let failures = event_changes(first, second, Span::new(from.min(span.end), span.end), |_| true);
    Divergence { shares_luck, fork, first: parted.flatten(), span, failures, skipped }
}

impl Divergence {
    /// `names` stand for the terms, as in "the branch".
    pub fn in_words(&self, terms: [&Term; 2], names: [&str; 2]) -> String {
        let parted = match &self.first {
            _ if !self.shares_luck => {
                "These terms do not share their luck, so chance is part of every difference.".into()
            }
            Some(first) => {
                let hour = first.hour - 1;
                let (date, title) =
                    (hour.date().replace("The year", "the year"), terms[0].city().title(first.variable));
                format!("The terms part on {date} at {}, in {title}.", hour.time_of_day())
            }
            None => "No variable differs between these terms.".to_owned(),
        };
        let [ours, theirs] = terms.map(outcome_in_words);
        let ended = (ours != theirs).then(|| format!("{} {theirs}, where {} {ours}.", capitalised(names[1]), names[0]));
        let failures =
            (self.shares_luck && self.first.is_some()).then(|| event_changes_in_words(&self.failures, " after that"));
        [Some(parted), ended, failures]
            .into_iter()
            .flatten()
            .filter(|words| !words.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
