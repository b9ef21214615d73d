//! How a class of terms went, and where their paths parted. No sentence says who did best.

use std::collections::BTreeMap;

use super::decisions::decision_title;
use super::interventions::intervention_phrase;
use super::time::{ending_name, outcome_in_words};
use crate::analysis::{Class, Overview, Parting, Pupil};
use crate::model::words::{capitalised, counted, listed};
use crate::model::{City, Hour, SERVED, VariableId};
use crate::sim::Save;

/// Of a parting's ways, this many are told one by one.
const MOST_WAYS: usize = 4;

pub fn pupil_name(pupil: &Pupil, is_hidden: bool) -> String {
    match is_hidden {
        true => format!("Student {}", pupil.number),
        false => pupil.name.clone(),
    }
}

/// `overviews` is none until all have been replayed.
pub fn class_in_words(
    city: &City,
    variable: VariableId,
    class: &Class,
    overviews: Option<&[&Overview]>,
) -> String {
    let seed = class.pupils.first().map_or(0, |first| first.save.seed);
    let manner = city.manner();
    let terms = counted(class.pupils.len(), manner.term());
    let all = if manner.is_certain {
        format!("The class has {terms}")
    } else {
        format!("{terms} had the luck of seed {seed}")
    };
    let Some(overviews) = overviews else {
        return format!("{all}. Replaying them…");
    };
    let mut endings: BTreeMap<&str, usize> = BTreeMap::new();
    for each in overviews {
        *endings
            .entry(each.outcome.ending.as_deref().unwrap_or("unfinished"))
            .or_default() += 1;
    }
    let told = |(&ending, count): (&&str, &usize)| match ending {
        SERVED | "unfinished" => format!("{count} {}", ending_name(manner, Some(ending))),
        _ => format!("{count} ended in {ending}"),
    };
    let endings = listed(endings.iter().map(told), "and");
    let paths = match class.first_parting() {
        Some(hour) => format!("Their paths first parted {}.", city.calendar().at(hour)),
        None => format!("All made the same {}s.", manner.decision()),
    };
    let spread = spread_in_words(city, variable, overviews).unwrap_or_default();
    format!("{all}: {endings}. {paths}{spread}")
}

/// A term that stopped early missed the bad years with the good, so only the longest are compared.
fn spread_in_words(city: &City, variable: VariableId, overviews: &[&Overview]) -> Option<String> {
    let longest = overviews.iter().map(|each| each.outcome.hour).max()?;
    let lasted = overviews.iter().filter(|each| each.outcome.hour == longest);
    let mut means: Vec<f64> = lasted.map(|each| each.means[variable]).collect();
    means.sort_by(f64::total_cmp);
    let [lowest, .., highest] = means[..] else {
        return None;
    };
    let among = (means.len() < overviews.len())
        .then(|| format!(", among the {} that lasted longest", means.len()));
    let places = city.manner().places().telling_apart(lowest, highest);
    let range = match [lowest, highest].map(|mean| places.figure(mean)) {
        [lowest, highest] if lowest == highest => format!("{lowest} for all"),
        [lowest, highest] => format!("from {lowest} to {highest}"),
    };
    let title = city.label(variable);
    Some(format!(
        " {title} averaged {range}{}.",
        among.unwrap_or_default()
    ))
}

/// All that a save does in one hour: "Tap raised to 150% of normal". None if it does nothing.
pub fn done_in_hour(city: &City, save: &Save, hour: Hour) -> Option<String> {
    let decisions = save.decisions.iter().filter(|each| each.hour == hour);
    let cuts = save.cuts.iter().filter(|each| each.hour == hour);
    let others = save.interventions.iter().filter(|each| each.hour() == hour);
    let mut deeds: Vec<String> = (decisions.map(|each| decision_title(city, each)))
        .chain(cuts.map(|each| format!("The {} loop cut", each.loop_name)))
        .chain(others.map(|each| capitalised(&intervention_phrase(city, each))))
        .collect();
    if deeds.len() > 3 {
        let rest = deeds.split_off(2);
        deeds.push(format!("and {} more", rest.len()));
    }
    (!deeds.is_empty()).then(|| deeds.join("; "))
}

/// When it was and among how many, and then how many took each way and what that was.
pub fn parting_in_words(
    city: &City,
    class: &Class,
    parting: &Parting,
) -> (String, Vec<(usize, String)>) {
    let (hour, count) = (parting.hour, parting.count());
    let who = match count == class.pupils.len() {
        true => format!("all {count}"),
        false => format!("{count} who had gone alike"),
    };
    let way = |way: &Vec<usize>| {
        let mut saves = way.iter().map(|&at| &class.pupils[at].save);
        let words = match done_in_hour(city, &class.pupils[way[0]].save, hour) {
            Some(deeds) => deeds,
            None if saves.all(|save| save.hour <= hour) => "Had stopped by then".to_owned(),
            None => "Did nothing then".to_owned(),
        };
        (way.len(), words)
    };
    let is_long = parting.ways.len() > MOST_WAYS + 1;
    let (told, rest) = (parting.ways).split_at(if is_long {
        MOST_WAYS
    } else {
        parting.ways.len()
    });
    let rest = is_long.then(|| {
        let words = format!("Went {} other ways", rest.len());
        (rest.iter().map(Vec::len).sum(), words)
    });
    (
        format!("{}: {who}", city.calendar().date(hour)),
        told.iter().map(way).chain(rest).collect(),
    )
}

pub fn pupil_in_words(
    city: &City,
    class: &Class,
    at: usize,
    overview: &Overview,
    hides_names: bool,
) -> String {
    let Pupil {
        save,
        parted,
        parted_from,
        ..
    } = &class.pupils[at];
    let decision = city.manner().decision();
    let went = format!(
        "It {}, with {}.",
        outcome_in_words(city, &overview.outcome),
        counted(save.change_count(), decision)
    );
    let name = |&other: &usize| pupil_name(&class.pupils[other], hides_names);
    let others = match parted_from.len() {
        ..=3 => listed(parted_from.iter().map(name), "and"),
        many => counted(many, "other"),
    };
    let Some(hour) = *parted else {
        return format!("{went} Its {decision}s are just those of {others}.");
    };
    let how = match done_in_hour(city, save, hour) {
        Some(deeds) => format!("parted with: {deeds}"),
        None if save.hour <= hour => "had stopped by then".to_owned(),
        None => "parted by doing nothing then".to_owned(),
    };
    format!(
        "{went} It went as {others} did until {}, and {how}.",
        city.calendar().moment(hour)
    )
}
