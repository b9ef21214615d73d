//! Answers in plain sentences. Every number in them is handed in from the record.

use super::breakdown::explain;
use super::{Breakdown, CutEffect, EventChanges, Group, Part};
use crate::model::words::{capitalised, counted, figure};
use crate::model::{DAY, Hour, Kind, LoopId, Span, VariableId};
use crate::sim::Term;

/// Where the strongest loop moves an average by less, the sentence also says what else did.
const WEAK: f64 = 0.02;

/// "over the term", "from Year 2, winter, week 1 to Year 2, spring, week 3".
pub fn span_in_words(term: &Term, span: Span) -> String {
    let (first, last) = (span.start, (span.end - 1).max(span.start));
    if span == term.span() {
        if term.is_finished() { "over the term" } else { "over the term so far" }.to_owned()
    } else if span == Span::new(term.lived().start, Hour(0)) {
        "over the years before the term".to_owned()
    } else if span == term.lived() {
        "over the term and the years before it".to_owned()
    } else if let Some(name) = span.name().filter(|_| span.hours() > DAY) {
        format!("in {name}").replace("The year", "the year")
    } else if first.day() == last.day() {
        format!("on {}", first.date()).replace("The year", "the year")
    } else if span.hours() <= 4 * crate::model::WEEK {
        format!("from {} to {}", first.date(), last.date()).replace("The year", "the year")
    } else {
        format!("from {} to {}", first.week_name(), last.week_name()).replace("The year", "the year")
    }
}

/// What the variable did, with `subject` standing for it.
pub fn course(term: &Term, variable: VariableId, breakdown: &Breakdown, subject: &str) -> String {
    let (subject, when) = (capitalised(subject), span_in_words(term, breakdown.span));
    let (start, end) = (breakdown.places().figure(breakdown.start), breakdown.places().figure(breakdown.end));
    match (term.city().box_of(variable).kind, breakdown.leading_level()) {
        (Kind::Event, Some(odds)) => {
            let began =
                breakdown.parts.iter().find(|part| part.group == Group::Began).map_or(0, |part| part.amount as usize);
            let how_often = if began == 0 { "never happened".into() } else { format!("happened {}", times(began)) };
            format!("{subject} {how_often} {when}, at odds that averaged {} times the normal.", figure(odds.mean))
        }
        (_, Some(level)) => format!("{subject} averaged {} {when}, where 1 is normal.", figure(level.mean)),
        _ if start == end => format!("{subject} began and ended at {end} {when}."),
        _ => format!(
            "{subject} {} from {start} to {end} {when}.",
            if breakdown.end < breakdown.start { "fell" } else { "rose" }
        ),
    }
}

pub(super) fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted(count, "time"),
    }
}

/// What carried the most. It says "came through" and lays no blame, which only a cut can do.
pub fn mover(breakdown: &Breakdown) -> String {
    let Some(part) = breakdown.largest() else {
        return "Nothing pushed it.".to_owned();
    };
    let way = if part.amount < 0.0 { "down" } else { "up" };
    let preposition = if matches!(part.group, Group::Loops(_) | Group::Page(_)) { "through" } else { "from" };
    format!(
        "The largest push {way}, {}, came {preposition} {}.",
        breakdown.places().signed(part.amount),
        in_a_sentence(part)
    )
}

fn in_a_sentence(part: &Part) -> String {
    match part.group {
        Group::Cause(_) => part.name.clone(),
        Group::Decisions => "decisions".to_owned(),
        _ => part.label.replacen("The ", "the ", 1),
    }
}

/// Whether cutting a loop bears out the `amount` that came through it.
pub fn loop_verdict(term: &Term, variable: VariableId, id: LoopId, amount: f64, effect: CutEffect) -> String {
    let city = term.city();
    let (title, [with, without]) = (city.loops_title(&[id]), effect.means_in_words());
    let it = if city.box_of(variable).kind == Kind::Event { "its odds" } else { "it" };
    // A settling box's line and its mean are in the same units, so a cut can show a loop to be a small part of its line.
    let is_slight = city.box_of(variable).kind != Kind::Pile
        && (effect.mean_with - effect.mean_without).abs() < amount.abs() / 10.0;
    let verdict = if effect.agrees_with(amount) && is_slight {
        format!(
            "But {title} mostly carried the push: with that loop cut and the same luck, {it} would have averaged {without}, not {with}."
        )
    } else if effect.agrees_with(amount) {
        let way = if amount < 0.0 { "down" } else { "up" };
        format!(
            "{} held {it} {way}: with that loop cut and the same luck, {it} would have averaged {without}, not {with}.",
            capitalised(&title)
        )
    } else if effect.is_visible() {
        format!(
            "Yet {title} is not the reason: with that loop cut and the same luck, {it} would have averaged {without}, not {with}."
        )
    } else {
        format!(
            "But {title} only carried the push: with that loop cut and the same luck, {it} would still have averaged {without}."
        )
    };
    let verdict = match effect.cut_short {
        Some(hour) => {
            format!("{verdict} Both figures stop at {}, when the term would have ended.", (hour - 1).week_name())
        }
        None => verdict,
    };
    match city.cut_point(id, city[variable].of) {
        Ok(point) if !point.shared_with.is_empty() => {
            format!("{verdict} That cut breaks {} too.", city.loops_title(&point.shared_with))
        }
        _ => verdict,
    }
}

/// Which of the loops that were cut moves a variable most over a span.
pub fn strongest_in_words(
    term: &Term,
    variable: VariableId,
    span: Span,
    loops: &[LoopId],
    effect: CutEffect,
) -> String {
    let (city, when) = (term.city(), span_in_words(term, term.recorded(span)));
    let title = city.title(variable);
    if !effect.is_visible() {
        return format!("No loop ruled {title} {when}: cutting any one leaves its average as it was.");
    }
    let stops =
        effect.cut_short.map(|hour| format!(", up to {}, when the term would have ended", (hour - 1).week_name()));
    let ([with, without], is_weak) = (effect.means_in_words(), effect.strength() < WEAK);
    let ruled = format!(
        "{} ruled {title} {when}{}, and held it {}: it averaged {with}, against {without} without{}.",
        capitalised(&city.loops_title(loops)),
        if is_weak { ", though weakly" } else { "" },
        if effect.mean_with < effect.mean_without { "down" } else { "up" },
        stops.unwrap_or_default()
    );
    if is_weak { format!("{ruled} {}", mover(&explain(term, variable, span, super::By::Cause))) } else { ruled }
}

/// How a variable fared in two terms, each with the words that stand for it.
pub fn comparison(terms: [(&Term, &str); 2], variable: VariableId, span: Span) -> String {
    let asked = span.whole_days();
    let span = asked.within(terms[0].0.lived()).within(terms[1].0.lived());
    let [first, second] = terms.map(|(term, _)| match term.city().box_of(variable).kind {
        Kind::Pile => (
            if span == term.span() && term.hour() >= asked.end { "ended at" } else { "came to" },
            figure(term.sample(variable, span.end).actual),
        ),
        Kind::Settles => {
            let breakdown = explain(term, variable, span, super::By::Cause);
            ("averaged", figure(breakdown.level.map_or(breakdown.end, |level| level.mean)))
        }
        Kind::Event => {
            let own = term.occurrences().iter().filter(|each| each.variable == variable && span.contains(each.began));
            ("happened", times(own.count()))
        }
    });
    let stops_first = terms.iter().find(|(term, _)| {
        term.hour() == span.end && terms.iter().any(|other| other.0.hour().min(asked.end) > span.end)
    });
    let when = match stops_first {
        Some((term, name)) => {
            let why = term.ending().map_or("is as far as it goes".to_owned(), |ending| format!("brought {ending}"));
            format!("{} {why} {name}. Up to then, it", (span.end - 1).max(Hour(0)).week_name())
        }
        None if span == terms[0].0.span() => "It".to_owned(),
        None => format!("{}, it", capitalised(&span_in_words(terms[0].0, span))),
    };
    if first.1 == second.1 {
        format!("{when} {} {} in both terms.", first.0, first.1)
    } else {
        format!("{when} {} {} {} and {} {}.", first.0, first.1, terms[0].1, second.1, terms[1].1)
    }
}

/// What became of the first term's occurrences in the second. `which` says which they are, as in " behind it".
pub fn event_changes_in_words(changes: &EventChanges, which: &str) -> String {
    let (before, vanished, appeared) =
        (changes.stayed.len() + changes.vanished.len(), changes.vanished.len(), changes.appeared.len());
    let failures = if before == 1 { "failure".to_owned() } else { counted(before, "failure") };
    let lost = match changes.on_lost_rolls {
        0 => String::new(),
        count if count == appeared => " because an earlier one was mended sooner".to_owned(),
        count => format!(", {count} of them because an earlier one was mended sooner"),
    };
    let new = format!("{appeared} new {} came", if appeared == 1 { "one" } else { "ones" });
    match (vanished, appeared) {
        (0, 0) if before == 0 => String::new(),
        (0, 0) => format!("With the same luck, both had the same {failures}{which}."),
        (0, _) if before == 0 => {
            format!("With the same luck, {}{which} came where there had been none.", counted(appeared, "failure"))
        }
        (0, _) => format!("With the same luck, the {failures}{which} still happened, and {new}{lost}."),
        (_, 0) if vanished == before => format!("With the same luck, the {failures}{which} never happened."),
        _ if vanished == before => {
            format!("With the same luck, the {failures}{which} never happened, and {new}{lost}.")
        }
        (_, 0) => format!("With the same luck, {vanished} of the {failures}{which} never happened."),
        _ => format!("With the same luck, {vanished} of the {failures}{which} never happened, and {new}{lost}."),
    }
}

/// How the Palace comes by its figure for a variable.
pub fn how_it_is_checked(city: &crate::model::City, variable: VariableId) -> String {
    use crate::model::Checked;
    match (city.box_of(variable).kind, city.box_of(variable).checked) {
        (Kind::Event, _) => "The Palace knows of it only once somebody has noticed.".to_owned(),
        (_, Checked::Never) => "The Palace has no way to read this.".to_owned(),
        (_, Checked::Every(1)) => "The Palace reads this every hour.".to_owned(),
        (_, Checked::Every(hours)) => {
            format!(
                "The Palace reads this every {}, and goes by the old figure in between.",
                crate::model::length_in_words(hours)
            )
        }
    }
}
