//! What XMILE could not carry, in sentences.

use super::model::{Model, title};
use super::names::name_key;
use crate::model::words::{counted, listed};
use crate::model::{Hour, Kind, VariableId};

const MOST_NAMED: usize = 6;

pub fn of(model: &Model) -> Vec<String> {
    let mut notes = Vec::from_iter(model.city.notice().map(str::to_owned));
    notes.extend(of_time(model));
    notes.extend(of_luck(model));
    notes.extend(of_equations(model));
    notes.extend(of_names(model));
    notes
}

/// "“a”, “b” and 3 others"; none for no names.
fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut names: Vec<String> = names.into_iter().map(|it| format!("“{it}”")).collect();
    names.dedup();
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED - 1).len();
        names.push(counted(others, "other"));
    }
    (!names.is_empty()).then(|| listed(names, "and"))
}

fn boxes(model: &Model, variables: impl Iterator<Item = VariableId>) -> Option<String> {
    quoted(variables.map(|it| model.city.box_name(it)))
}

fn of_time(model: &Model) -> impl Iterator<Item = String> {
    let (city, history) = (model.city, model.history);
    let [start, end] = [history.span.start, history.span.end].map(|it| model.time.clock.exact(it));
    let term = city.manner().term();
    let run_in = (history.span.start < Hour(0)).then(|| {
        format!(
            "XMILE has no run-in, so time starts at {start}, and the {term} itself begins at 0."
        )
    });
    let early = (history.span.end < city.whole_span().end)
        .then(|| format!("Time stops at {end}, which is as far as this {term} went."));
    let moved = city
        .variables()
        .filter(|&it| city.box_of(it).kind == Kind::Pile && !history.track(it).jump.is_level());
    let jumps = boxes(model, moved).map(|piles| {
        format!("XMILE cannot set a stock, so a flow makes each jump in {piles}, by the amount that it was in this {term}.")
    });
    let rules = city.rules();
    let can_end = rules.endings.iter().any(|it| !it.ways.is_empty());
    let has_rules = can_end || !rules.remedies.is_empty() || !rules.headlines.is_empty();
    let game = has_rules.then(|| {
        "Attention, remedies' steps, headlines and endings are left out. What they did to a variable in this term is kept.".to_owned()
    });
    [run_in, early, jumps, game].into_iter().flatten()
}

fn of_luck(model: &Model) -> impl Iterator<Item = String> {
    let (city, history, term) = (model.city, model.history, model.city.manner().term());
    let events = city
        .variables()
        .filter(|&it| city.box_of(it).kind == Kind::Event);
    let events = boxes(model, events).map(|events| {
        format!("XMILE has no events, so the times of {events} are fixed as they were in this {term}. The arrows into events are left out.")
    });
    let reports = boxes(model, history.reports.keys().copied()).map(|reported| {
        format!("What is reported of {reported} depends on when events are noticed, so it is fixed as it was in this {term}.")
    });
    let struck = history.strikes.keys().map(|&(variable, _)| variable);
    let strikes = boxes(model, struck).map(|causes| {
        format!("The moments of blame, botched repair or contradiction that follow {causes} are fixed as they were in this {term}.")
    });
    let drawing = history.draws.keys().map(|&node| city.system().owner(node));
    let drawing = drawing.filter(|it| !model.recorded.contains_key(it));
    let draws = boxes(model, drawing).map(|drawing| {
        format!("Other tools draw other random numbers, so those in {drawing} are fixed as they fell in this {term}.")
    });
    [events, reports, strikes, draws].into_iter().flatten()
}

fn of_equations(model: &Model) -> Vec<String> {
    let term = model.city.manner().term();
    let mut notes = Vec::new();
    for function in ["GAMMALN", "POISSON"] {
        let recorded = model.recorded.iter().filter(|(_, it)| **it == function);
        notes.extend(boxes(model, recorded.map(|(&it, _)| it)).map(|names| {
            format!("XMILE cannot repeat our {function}, so the values of {names} are fixed as they were in this {term}.")
        }));
    }
    let jumping = model.graphs.values().filter(|(_, graph)| {
        let mut pairs = graph.points.windows(2);
        pairs.any(|pair| pair[0][0] == pair[1][0])
    });
    notes.extend(quoted(jumping.map(|(name, _)| &**name)).map(|graphs| {
        format!("XMILE's graphs cannot jump, so each jump in {graphs} is a very steep slope.")
    }));
    notes
}

fn of_names(model: &Model) -> Vec<String> {
    let (city, mut notes) = (model.city, Vec::new());
    for variable in city.variables() {
        let (ours, theirs) = (title(city, variable), model.name(variable));
        if name_key(&ours) != name_key(theirs) {
            notes.push(format!(
                "“{ours}” is called “{theirs}”, since other tools would misread its name."
            ));
        }
    }
    let loops = city.loop_ids().filter(|&id| !city[id].is_named_by_us);
    notes.extend(quoted(loops.map(|id| city.loop_name(id))).map(|loops| {
        format!("XMILE has no names or stories for loops, so those of {loops} are left out.")
    }));
    notes
}
