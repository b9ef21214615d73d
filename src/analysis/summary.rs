//! What happened in a term, in five to eight sentences.

use std::collections::BTreeMap;

use super::breakdown::explain;
use super::sentences::times;
use super::{By, Evidence, Finding, Ranking, course, hearing_in_words, mover, rank};
use crate::model::words::{capitalised, counted, figure};
use crate::model::{Hour, Kind, Level, SEASON, SERVED, Side, Span, VariableId, length_in_words};
use crate::sim::{Occurrence, Term, means};

const FEWEST: usize = 5;

pub fn summary(term: &Term) -> Vec<Finding> {
    let told = [closest_call, districts, worst_season, failures, longest_failure, blame, headlines];
    let mut findings: Vec<Finding> = told.iter().filter_map(|tell| tell(term)).collect();
    // A city with no endings, districts or events still has variables that moved.
    for variable in rank(term, term, term.span(), Ranking::ChangedMost).into_iter().map(|each| each.variable) {
        if findings.len() < FEWEST && findings.iter().all(|each| each.evidence != Evidence::Variable(variable, None)) {
            let words =
                course(term, variable, &explain(term, variable, term.span(), By::Loop), &term.city().title(variable));
            findings.push(Evidence::Variable(variable, None).shows(words));
        }
    }
    findings
}

/// "is served in full", "ends in ruin in Year 3, winter, week 2", "has reached Year 1, spring, week 9".
pub fn outcome_in_words(term: &Term) -> String {
    let week = (term.hour() - 1).max(Hour(0)).week_name();
    match term.ending() {
        None => format!("has reached {week}"),
        Some(ending) if crate::model::input::key(ending) == SERVED => "is served in full".to_owned(),
        Some(ending) => format!("ends in {week} ({ending})"),
    }
}

/// Of the lines that end a term, the one that was crossed, or else the one that it came nearest.
fn closest_call(term: &Term) -> Option<Finding> {
    let city = term.city();
    let ways = city.rules().endings.iter().flat_map(|ending| ending.ways.iter().map(move |way| (ending, way)));
    let watched =
        ways.flat_map(|(ending, way)| city.variables_of(way.0.of, way.1).map(move |each| (ending, way, each)));
    let calls = watched.filter(|each| !city.box_of(each.2).is_lever()).filter_map(|(ending, way, variable)| {
        let (when, _, hours) = way;
        let room = |value: f64| if when.side == Side::Below { value - when.line } else { when.line - value };
        let nearest =
            term.daily(variable, term.span()).into_iter().min_by(|a, b| room(a.actual).total_cmp(&room(b.actual)))?;
        let (title, line) = (capitalised(&city.title(variable)), figure(when.line));
        let past = format!(
            "{} {line} for {}",
            if when.side == Side::Below { "under" } else { "over" },
            length_in_words(*hours)
        );
        let last = term.sample(variable, term.hour()).actual;
        if term.ending() == Some(ending.name.as_str()) && when.holds_at(last) {
            let words = format!("{title} stayed {past}, and that ended the term.");
            return Some((f64::MIN, Evidence::Variable(variable, None).shows(words)));
        }
        let hour = (nearest.hour - 1).max(Hour(0));
        let words = format!(
            "{title} came nearest to ending the term, at {} in {}; {} comes if it stays {past}.",
            figure(nearest.actual),
            hour.week_name(),
            ending.name
        );
        let share_left = room(nearest.actual) / room(1.0).abs().max(f64::EPSILON);
        Some((share_left, Evidence::Variable(variable, Some(Span::around(hour, SEASON))).shows(words)))
    });
    calls.min_by(|a, b| a.0.total_cmp(&b.0)).map(|call| call.1)
}

fn districts(term: &Term) -> Option<Finding> {
    let city = term.city();
    let first = city.yardsticks().into_iter().find(|each| city.box_of(each.variable).level == Level::District)?;
    let means = means(term, term.span());
    let mut all: Vec<VariableId> = city.variables_of(city[first.variable].of, None).collect();
    all.sort_by(|&a, &b| means[a].total_cmp(&means[b]));
    let [lowest, .., highest] = all[..] else { return None };
    let at = |variable| format!("{} in {}", figure(means[variable]), city.place_name(variable));
    let words = format!(
        "{} averaged {} and {}, where 1 is normal.",
        capitalised(city.box_name(lowest)),
        at(highest),
        at(lowest)
    );
    Some(Evidence::Variable(if first.is_higher_better == Some(false) { highest } else { lowest }, None).shows(words))
}

/// The season in which a yardstick went furthest the wrong way, for the city as a whole and failing that anywhere.
fn worst_season(term: &Term) -> Option<Finding> {
    let yardsticks = term.city().yardsticks();
    let piles = yardsticks.iter().filter(|each| term.city().box_of(each.variable).kind == Kind::Pile);
    let losses = piles.flat_map(|each| term.span().periods(SEASON).map(move |season| (each, term.recorded(season))));
    let loss = |(each, span): (&crate::model::Yardstick, Span)| {
        let change = term.sample(each.variable, span.end).actual - term.sample(each.variable, span.start).actual;
        Some((if each.is_higher_better? { -change } else { change }, each.variable, span))
    };
    let (_, variable, span) =
        losses.filter_map(loss).filter(|each| each.0 >= 0.01).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let breakdown = explain(term, variable, span, By::Loop);
    let went = course(term, variable, &breakdown, &term.city().title(variable));
    let words = format!("{}, the worst season for any yardstick. {}", went.trim_end_matches('.'), mover(&breakdown));
    Some(Evidence::Variable(variable, Some(span)).shows(words))
}

/// Its failures, leaving out those of the run-in.
pub(super) fn in_term(term: &Term) -> impl Iterator<Item = &Occurrence> {
    term.failures().filter(|each| each.began >= Hour(0))
}

fn commonest(variables: impl Iterator<Item = VariableId>) -> Option<(VariableId, usize)> {
    let mut counts: BTreeMap<VariableId, usize> = BTreeMap::new();
    variables.for_each(|variable| *counts.entry(variable).or_default() += 1);
    counts.into_iter().max_by_key(|each| each.1)
}

fn failures(term: &Term) -> Option<Finding> {
    let (variable, count) = commonest(in_term(term).map(|each| each.variable))?;
    let (all, title) = (counted(in_term(term).count(), "failure"), term.city().title(variable));
    Some(Evidence::Failures.shows(format!("The city had {all}; the commonest was “{title}”, {}.", times(count))))
}

fn longest_failure(term: &Term) -> Option<Finding> {
    let length = |each: &Occurrence| each.mended.unwrap_or(term.hour()) - each.began;
    let longest = in_term(term).max_by_key(|each| length(each))?;
    let words = format!(
        "The longest was “{}” in {}, which lasted {} and was {}.",
        term.city().title(longest.variable),
        longest.began.week_name(),
        length_in_words(length(longest)),
        hearing_in_words(longest).to_lowercase()
    );
    Some(Evidence::Roll(longest.variable, longest.began).shows(words))
}

fn blame(term: &Term) -> Option<Finding> {
    let blamed = || in_term(term).filter(|each| each.belief.frame.is_some());
    let wrongly = blamed().filter(|each| each.belief.frame != each.truth.frame).count();
    let words = format!(
        "Of the {} that reached the Palace, the blame was wrong for {wrongly}.",
        counted(blamed().count(), "failure")
    );
    (wrongly > 0).then(|| Evidence::Failures.shows(words))
}

fn headlines(term: &Term) -> Option<Finding> {
    let printed = term.headlines();
    let (variable, count) = commonest(printed.iter().map(|each| each.variable))?;
    let first = printed.iter().find(|each| each.variable == variable)?;
    let (all, title) = (counted(printed.len(), "headline"), term.city().title(variable));
    Some(Evidence::Paper(first.hour).shows(format!("The Times printed {all}, {count} of them about “{title}”.")))
}
