//! What goes in the strip: both terms' decisions, and the left term's failures.

use oblong::internal::{capitalised, events_behind, figure, length_in_words};
use oblong::{City, Occurrence, Term};

use super::Question;
use crate::widget::sheet::Painted;
use crate::widget::strip::{Decided, Failure, Strip};

pub fn build(question: &Question) -> Painted<Strip> {
    let term = question.term(0);
    let behind = events_behind(term.city(), question.variable);
    let in_view = |each: &&Occurrence| {
        each.began <= question.zoom.end && each.noticed.unwrap_or(each.began) >= question.zoom.start
    };
    let failure = |each: &Occurrence| Failure {
        variable: each.variable,
        began: each.began,
        noticed: each.noticed,
        is_over: each.mended.is_some(),
        is_behind: behind.contains(&each.variable),
        words: [capitalised(&term.city().title(each.variable)), story(each), provenance(term.city(), each)],
    };
    let failures = term.failures().filter(in_view).map(failure).collect();
    Painted::new(Strip {
        span: question.zoom,
        decisions: [0, 1].into_iter().flat_map(|pane| decisions(question, pane)).collect(),
        failures,
        palette: question.palette,
    })
}

/// Those that both terms made are given once, for the left.
fn decisions(question: &Question, pane: usize) -> impl Iterator<Item = Decided> {
    let (term, other): (&Term, &Term) = (question.term(pane), question.term(1 - pane));
    term.decisions().iter().zip(1..).filter_map(move |(decision, number)| {
        let is_shared = other.decisions().contains(decision);
        let side = if is_shared { "" } else { [", only on the left", ", only on the right"][pane] };
        (pane == 0 || !is_shared).then(|| Decided {
            hour: decision.hour,
            number: (pane == 0).then_some(number),
            only_in: (!is_shared).then(|| question.color(pane)),
            words: [
                format!("{} set to {}", capitalised(&term.subject(decision)), figure(decision.value)),
                format!("{}{side}", decision.hour.date()),
                decision
                    .about
                    .as_ref()
                    .map(|about| format!("About “{}”, {}", about.event, about.began.week_name()))
                    .unwrap_or_default(),
            ],
        })
    })
}

fn story(each: &Occurrence) -> String {
    let heard = match (each.noticed, each.mended) {
        (Some(noticed), _) if noticed == each.began => "Heard of at once".to_owned(),
        (Some(noticed), _) => format!("Heard of after {}", length_in_words(noticed - each.began)),
        (None, Some(_)) => "Never heard of".to_owned(),
        (None, None) => "Not yet heard of".to_owned(),
    };
    let over = each.mended.map_or("and still going on".to_owned(), |mended| {
        format!("over after {}", length_in_words(mended - each.began))
    });
    format!("{}. {heard}, {over}.", each.began.date())
}

/// Who told the Palace and what it was blamed on, beside what was so.
fn provenance(city: &City, each: &Occurrence) -> String {
    let source = each.belief.source.map(|id| format!("Word came from {}. ", city[id].name));
    let cause = each.truth.cause.map(|id| format!(" ({})", city[id].name)).unwrap_or_default();
    let blame = each.truth.frame.map(|truth| match each.belief.frame {
        Some(frame) if frame == truth => format!("Rightly put down to {}{cause}.", city[truth].name),
        Some(frame) => format!("Put down to {}, but it was {}{cause}.", city[frame].name, city[truth].name),
        None => format!("It was {}{cause}.", city[truth].name),
    });
    source.into_iter().chain(blame).collect()
}
