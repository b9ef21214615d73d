//! What the Palace can do about a trouble, and on what terms. It is read from the city's pages, and is never handed a term.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::works_of;
use crate::model::words::{Places, figure, listed};
use crate::model::{City, Kind, LoopId, SEASON, Sets, Side, VariableId, length_in_words};

const FURTHEST: usize = 4;
const MOST_OFFERED: usize = 7;

/// A lever, and how it bears on some variable by its shortest path.
#[derive(Debug, Clone, PartialEq)]
pub struct Bearing {
    pub lever: VariableId,
    /// "Lowers wear, in about 14 days."
    pub words: String,
    pub speeds_the_repair: bool,
}

#[derive(Clone, Copy)]
struct Way {
    at: VariableId,
    to: VariableId,
    raises: bool,
    /// What it sets, if it ends at an event.
    sets: Option<Sets>,
    hours: f64,
    /// Whether it goes through a pile, and so builds up.
    builds: bool,
}

/// The levers nearest upstream of a variable, leaving out those that could only make it worse. For a failure, also
/// those that ease what it does, and those that look into it or speak of it.
pub fn bearing_on(city: &City, variable: VariableId) -> Vec<Bearing> {
    let district = city[city[variable].place].district;
    let is_near = |each: VariableId| {
        district.is_none() || city[city[each].place].district.is_none_or(|other| Some(other) == district)
    };
    let wanted = wanted_of(city, variable);
    let helps = |way: &Way| {
        let goes_both_ways = city.box_of(way.at).floor < city[way.at].start && way.to == variable;
        goes_both_ways || wanted[&way.to].is_none_or(|is_higher_better| is_higher_better == way.raises)
    };
    let mut found: Vec<Bearing> = Vec::new();
    let mut seen: BTreeSet<VariableId> = wanted.keys().copied().collect();
    let ends = [variable].into_iter().chain(wanted.keys().copied().filter(|&each| each != variable));
    let mut ring: Vec<Way> =
        ends.map(|to| Way { at: to, to, raises: true, sets: None, hours: 0.0, builds: false }).collect();
    for distance in 0..FURTHEST {
        let onward = ring.iter().filter(|way| distance == 0 || way.to == variable).flat_map(|&way| upstream(city, way));
        ring = onward.filter(|way| is_near(way.at) && seen.insert(way.at)).collect();
        for way in
            ring.iter().filter(|way| city.box_of(way.at).is_lever() && !city.is_about_a_failure(way.at) && helps(way))
        {
            // A matter for the whole city gets a remedy once, and not once for each district.
            if found.iter().all(|other| city[other.lever].of != city[way.at].of) {
                found.push(Bearing {
                    lever: way.at,
                    words: way.in_words(city),
                    speeds_the_repair: way.sets == Some(Sets::Mending),
                });
            }
        }
        ring.retain(|way| !city.box_of(way.at).is_lever() && (!city.is_a_cost(city[way.at].of) || distance == 0));
    }
    found.sort_by_key(|each| district.is_none() && city[city[each.lever].place].district.is_some());
    found.truncate(MOST_OFFERED);
    let about = city.variables().filter(|&lever| {
        city.is_failure(variable)
            && city.is_about_a_failure(lever)
            && city.joins(city[lever].place, city[variable].place)
    });
    let at = found.len().min(2);
    found.splice(at..at, about.map(|lever| Bearing { lever, words: String::new(), speeds_the_repair: false }));
    found
}

/// Whether higher would be better, where that can be told: for the variable, and for what a failure upsets within two arrows.
fn wanted_of(city: &City, variable: VariableId) -> BTreeMap<VariableId, Option<bool>> {
    let mut wanted = BTreeMap::from([(variable, city.yardstick(variable).is_higher_better)]);
    let district = city[city[variable].place].district;
    for _ in (0..2).filter(|_| city.is_failure(variable)) {
        let so_far = wanted.clone();
        for link in city.link_ids().filter(|&link| city.arrow_of(link).on.is_none()) {
            let (effect, of_cause) =
                (city[link].effect, city[link].causes.iter().find_map(|cause| *so_far.get(&cause.0)?));
            if let Some(is_higher_better) = of_cause
                .filter(|_| city[city[effect].place].district == district && city.box_of(effect).kind == Kind::Settles)
            {
                wanted.entry(effect).or_insert(Some(is_higher_better != city.arrow_of(link).opposite));
            }
        }
    }
    wanted
}

fn upstream(city: &City, way: Way) -> Vec<Way> {
    let by_arrow = city[way.at].incoming.iter().filter(|&&link| city.arrow_of(link).on.is_none()).flat_map(|&link| {
        let arrow = city.arrow_of(link);
        let sets = if way.at == way.to { arrow.sets } else { way.sets };
        let builds = way.builds || city[arrow.effect].kind == Kind::Pile;
        let onward =
            Way { raises: way.raises != arrow.opposite, sets, hours: way.hours + arrow.wait.hours(), builds, ..way };
        city[link].causes.iter().map(move |cause| Way { at: cause.0, ..onward })
    });
    let levers = city
        .variables()
        .filter(|&lever| city.box_of(way.at).kind == Kind::Event && works_of(city, lever).any(|works| works == way.at));
    let by_works = levers.map(|lever| {
        let before =
            city.remedy(lever).into_iter().flat_map(|remedy| &remedy.steps).take_while(|step| step.event.is_none());
        Way { at: lever, hours: way.hours + before.map(|step| f64::from(step.hours)).sum::<f64>(), ..way }
    });
    by_arrow.chain(by_works).collect()
}

impl Way {
    fn in_words(&self, city: &City) -> String {
        let what = match self.sets {
            Some(sets) => format!("its {}", sets.in_words()),
            None => city.box_name(self.to).to_owned(),
        };
        let when = match (self.hours < 1.0, self.builds) {
            (true, false) => "at once".to_owned(),
            (true, true) => "little by little".to_owned(),
            (false, false) => format!("in about {}", length_in_words(self.hours as i32)),
            (false, true) => format!("little by little, after about {}", length_in_words(self.hours as i32)),
        };
        let verb = if self.raises { "raises" } else { "lowers" };
        match city.box_of(self.at).floor < city[self.at].start {
            true => format!("More of it {verb} {what}, {when}."),
            false => format!("{} {what}, {when}.", crate::model::words::capitalised(verb)),
        }
    }
}

/// What a lever costs, how long it runs and whose decision it really is.
pub fn terms_of(city: &City, lever: VariableId) -> String {
    let (of, remedy) = (city.box_of(lever), city.remedy(lever));
    let pushed =
        || city.link_ids().filter_map(|link| Some((link, city[link].causes.iter().find(|cause| cause.0 == lever)?.1)));
    let hours = city.hours_in_hand(lever);
    let costs = pushed()
        .filter(|&(link, _)| city.is_a_cost(city.arrow_of(link).effect) && city.arrow_of(link).on.is_none())
        .map(|(link, share)| {
            let amount = city.arrow_of(link).gain() * share * (of.ceiling - city[lever].start);
            let cost = city.arrow_of(link).effect;
            let drained = city
                .arrows()
                .iter()
                .find(|arrow| arrow.cause == cost && arrow.opposite && city[arrow.effect].kind == Kind::Pile);
            // A player watches the pile, and not the rate at which it is being drained.
            let Some(drain) = drained else { return format!("{} of {}", figure(amount), city[cost].name) };
            let (span, per) = if hours > 0 { (hours, "") } else { (SEASON, " a season") };
            let taken = amount * drain.strength * f64::from(span) / city[drain.effect].pace;
            format!("about {} of {}{per}", Places::for_amounts([taken * 10.0]).figure(taken), city[drain.effect].name)
        });
    let attention =
        remedy.filter(|remedy| remedy.attention > 0.0).map(|remedy| format!("{} attention", remedy.attention));
    let costs = listed(costs.chain(attention), "and");
    let length = if hours > 0 { format!("for {}", length_in_words(hours)) } else { "until changed".to_owned() };
    let others = pushed()
        .filter(|&(link, _)| city.arrow_of(link).acts)
        .filter_map(|(link, _)| city.box_of(city[link].effect).decided_by.as_ref());
    let whose = match others.into_iter().find(|name| name.key() != "palace") {
        Some(name) => format!("It rests with {name}."),
        None => "It is yours to decide.".to_owned(),
    };
    if costs.is_empty() { format!("Runs {length}. {whose}") } else { format!("Takes {costs}, {length}. {whose}") }
}

/// The loop of several arrows that speaks for a variable.
pub fn loop_about(city: &City, variable: VariableId) -> Option<LoopId> {
    let incoming = city[variable].incoming.iter().map(|&link| city.arrow_of(link));
    let on_loops = incoming.filter(|arrow| {
        arrow.cause != arrow.effect && !arrow.loops.is_empty() && arrow.sets.is_none_or(|sets| sets == Sets::Odds)
    });
    on_loops.max_by_key(|arrow| arrow.loops.len())?.first_loop
}

/// How a variable would end the term: "Stock under 0.05 for 14 days brings ruin."
pub fn danger_in_words(city: &City, variable: VariableId) -> Option<String> {
    let mut ways = city.rules().endings.iter().flat_map(|ending| ending.ways.iter().map(move |way| (ending, way)));
    let (ending, (when, _, hours)) =
        ways.find(|(_, way)| city.variables_of(way.0.of, way.1).any(|each| each == variable))?;
    let side = if when.side == Side::Below { "under" } else { "over" };
    Some(format!(
        "{} {side} {} for {} brings {}.",
        crate::model::words::capitalised(&city.title(variable)),
        figure(when.line),
        length_in_words(*hours),
        ending.name
    ))
}
