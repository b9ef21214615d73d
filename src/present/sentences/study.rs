//! A study's results in words, for the commands and the window alike.

use std::collections::BTreeSet;

use super::finding::paragraph;
use super::time::ending_name;
use crate::model::words::{Places, capitalised, counted, listed, plural};
use crate::model::{Calendar, City, Goal, Manner, Measure, Moment, VariableId};
use crate::study::{Estimate, Found, Of, Played, Response, Study, Survey, Topic, What};

/// How an estimate is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unit {
    pub is_share: bool,
    pub is_change: bool,
    pub manner: Manner,
}

impl Unit {
    pub fn of_goal(city: &City, goal: &Goal) -> Unit {
        Unit {
            manner: city.manner(),
            is_share: goal.is_a_share(),
            is_change: goal.less_policy.is_some(),
        }
    }

    pub fn changed(self) -> Unit {
        Unit {
            is_change: true,
            ..self
        }
    }

    /// The best guess, and its interval: "62%" and "55% to 68%". A change in a share is in points.
    pub fn written(self, estimate: Estimate) -> [String; 2] {
        let Estimate { value, low, high } = estimate;
        let finite = [value, low, high]
            .into_iter()
            .filter(|each| each.is_finite());
        let size = finite.fold(0.0, |size: f64, each| size.max(each.abs()));
        let (scale, places, mark) = match (self.is_share, size) {
            (true, _) => (100.0, Places::new(1), if self.is_change { "" } else { "%" }),
            (false, _) if self.manner.is_any_size => (1.0, Places::ANY_SIZE.suiting([size]), ""),
            (false, 100.0..) => (1.0, Places::new(0), ""),
            (false, 10.0..) => (1.0, Places::new(1), ""),
            (false, _) => (
                1.0,
                Places::for_amounts([if size == 0.0 { 0.0 } else { size.max(0.001) }]),
                "",
            ),
        };
        let say = |figure: f64| {
            (if self.is_change {
                Places::signed
            } else {
                Places::figure
            })(places, figure * scale)
                + mark
        };
        let interval = match (low.is_finite(), high.is_finite()) {
            _ if self.manner.is_certain => String::new(),
            (true, true) => format!("{} to {}", say(low), say(high)),
            (true, false) => format!("{} or more", say(low)),
            (false, true) => format!("{} or less", say(high)),
            (false, false) => "too few to say".to_owned(),
        };
        let points = if self.is_share && self.is_change {
            " points"
        } else {
            ""
        };
        [
            if value.is_nan() {
                "none".to_owned()
            } else {
                say(value) + points
            },
            interval,
        ]
    }

    /// "62% (55% to 68%)".
    pub fn in_words(self, estimate: Estimate) -> String {
        let [value, interval] = self.written(estimate);
        if interval.is_empty() {
            value
        } else {
            format!("{value} ({interval})")
        }
    }
}

pub fn unit_of(found: &Found) -> Unit {
    /// A city's usual decimal places would show nothing of a smaller percentile.
    const SMALL: f64 = 0.001;
    let (mut manner, is_change) = (found.manner, found.of == Of::Difference);
    let is_a_percentile = found.topic.what == What::Band && !is_change;
    let size = found.estimate.value.abs();
    manner.is_any_size |= is_a_percentile && size > 0.0 && size < SMALL;
    Unit {
        is_share: found.statistic == "share",
        is_change,
        manner,
    }
}

/// Why some of the percentiles among `findings` have no interval, or are coarse.
pub fn percentile_notes<'a>(
    survey: &Survey,
    findings: impl IntoIterator<Item = &'a Found>,
) -> Vec<String> {
    let lacking = findings.into_iter();
    let lacking = lacking.filter_map(|it| Some((it.terms_needed()?, it.statistic)));
    let (lacking, terms) = (BTreeSet::from_iter(lacking), plural(survey.manner().term()));
    let lacking = Vec::from_iter(lacking);
    let needs = lacking.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let numbers = alike
            .iter()
            .filter_map(|it| it.1.strip_prefix("percentile "));
        let numbers = numbers.map(|number| format!("{number}th"));
        match listed(numbers, "or") {
            none if none.is_empty() => format!("{} for a median", alike[0].0),
            numbers => format!("{} for the {numbers} percentile", alike[0].0),
        }
    });
    let needs = Some(listed(needs, "and")).filter(|needs| !needs.is_empty());
    let few = needs.map(|needs| {
        format!("Some percentiles come from too few {terms} to have an interval. It takes {needs}.")
    });
    let coarse = survey.is_coarse.then(|| {
        "Some of this is from a part that an earlier Oblong wrote, so percentiles under 1 are good only to about 0.001.".to_owned()
    });
    few.into_iter().chain(coarse).collect()
}

pub fn found_in_words(found: &Found) -> String {
    unit_of(found).in_words(found.estimate)
}

/// Its name and place, or its day.
pub fn topic_title(topic: &Topic) -> String {
    match (topic.name.as_str(), topic.place.as_str(), topic.day) {
        ("", _, Some(day)) => format!("day {day}"),
        ("", _, None) if topic.what == What::Days => "days".to_owned(),
        ("", ..) if topic.what == What::Refused => "could not be made".to_owned(),
        ("", ..) => "all events".to_owned(),
        (name, "", _) => name.to_owned(),
        (name, place, _) => format!("{name}, {place}"),
    }
}

/// What stands at the head of its row: when it was read, or else its title.
pub fn found_title(survey: &Survey, found: &Found) -> String {
    let (topic, time) = (&found.topic, survey.games[0].time.clone());
    match (topic.step.zip(time), topic.day) {
        (Some((step, time)), _) => Calendar::Own(time).moment(step),
        (_, Some(day)) => format!("day {day}"),
        _ if topic.what == What::Ending => ending_name(found.manner, Some(&topic.name)).to_owned(),
        _ => topic_title(topic),
    }
}

/// "nobody in the chair; trigger frost; thin walls".
pub fn game_in_words(game: &Played) -> String {
    let chair = format!(
        "{} in the chair",
        game.policy.as_deref().unwrap_or("nobody")
    );
    let scripted = game.decisions.as_ref().map(|script| {
        let decisions = counted(script.count, game.manner.decision());
        format!("the {decisions} of “{}”", script.name)
    });
    let trigger = game
        .settings
        .trigger
        .as_ref()
        .map(|name| format!("trigger {name}"));
    let stressors = game
        .settings
        .stressors
        .as_ref()
        .filter(|names| !names.is_empty())
        .map(|names| listed(names, "and"));
    [
        scripted.or((!game.manner.is_model).then_some(chair)),
        trigger,
        stressors,
    ]
    .into_iter()
    .flatten()
    .collect::<Vec<_>>()
    .join("; ")
}

/// The answer that comes first: how the terms ended, or the clearest ways in which two games
/// differ.
pub fn survey_in_words(survey: &Survey) -> String {
    let manner = survey.manner();
    let (findings, terms) = (
        survey.findings(),
        counted(survey.terms() as usize, manner.term()),
    );
    let of = |of: Of, what: What| {
        findings
            .iter()
            .filter(move |each| (each.of, each.topic.what) == (of, what))
    };
    if survey.games.len() == 1 && manner.is_certain {
        return "Nothing in this model is left to chance, so every run is the same.".to_owned();
    }
    if survey.games.len() == 1 {
        let mut endings: Vec<&Found> = of(Of::First, What::Ending)
            .filter(|each| each.estimate.value > 0.0)
            .collect();
        endings.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
        let verbs = std::iter::once("ended as").chain(std::iter::repeat("as"));
        let pairs = endings.iter().zip(verbs);
        let shares = pairs.map(|(each, verb)| {
            format!(
                "{} {verb} “{}”",
                found_in_words(each),
                found_title(survey, each)
            )
        });
        return format!("Of {terms}, {}.", listed(shares, "and"));
    }
    let clear = |what| of(Of::Difference, what).filter(|each| each.estimate.is_clear_of_zero());
    let clearest = |what| {
        let weight = |found: &Found| {
            let rest = findings[findings.partition_point(|it| it.topic < found.topic)..].iter();
            let own = rest.take_while(|each| each.topic == found.topic);
            let both = own.filter(|each| each.of != Of::Difference);
            let size = both.fold(0.0, |size: f64, each| size.max(each.estimate.value.abs()));
            found.estimate.value.abs()
                / if manner.is_any_size && what == What::Average {
                    size
                } else {
                    1.0
                }
        };
        clear(what).max_by(|a, b| weight(a).total_cmp(&weight(b)))
    };
    // One ending's loss is another's gain, and either alone could pass for good news.
    let first = clearest(What::Ending);
    let opposite = first.and_then(|first| {
        let against = |each: &&Found| -each.estimate.value * first.estimate.value;
        let opposite = clear(What::Ending).filter(|each| against(each) > 0.0);
        opposite.max_by(|a, b| against(a).total_cmp(&against(b)))
    });
    let endings = first.into_iter().chain(opposite).map(|each| {
        format!(
            "the ending “{}” by {}",
            each.topic.name,
            found_in_words(each)
        )
    });
    let level = clearest(What::Average).map(|each| {
        format!(
            "the average of “{}” by {}",
            topic_title(&each.topic),
            found_in_words(each)
        )
    });
    match listed(endings.chain(level), "and") {
        ways if manner.is_certain && ways.is_empty() => {
            "No level differs between A and B.".to_owned()
        }
        ways if manner.is_certain => format!("B differs from A most in {ways}."),
        ways if ways.is_empty() => {
            format!(
                "Over {terms} each, on the same seeds, no ending or level differs beyond chance."
            )
        }
        ways => format!("Over {terms} each, on the same seeds, B differs from A most in {ways}."),
    }
}

/// What cannot be compared, since only one of two cities has it. It is empty if there is nothing.
pub fn unshared_in_words(survey: &Survey) -> String {
    const MOST_NAMED: usize = 8;
    let only_in = |(game, letter): (usize, &str)| {
        let name = |topic: &Topic| match topic.what {
            What::Ending => format!("the ending “{}”", topic.name),
            _ => format!("“{}”", topic_title(topic)),
        };
        let mut names: Vec<String> = Vec::new();
        for name in survey.only_in(game).map(name) {
            names.extend(Some(name).filter(|name| !names.contains(name)));
        }
        let more = names.drain(names.len().min(MOST_NAMED)..).count();
        names.extend((more > 0).then(|| format!("{more} more")));
        match listed(names, "and") {
            names if names.is_empty() => names,
            names => format!("Of what is measured, only {letter} has {names}."),
        }
    };
    paragraph(["A", "B"].into_iter().enumerate().map(only_in))
}

pub fn goals_in_words(goals: &[Goal], estimates: &[Estimate]) -> String {
    let all = goals.iter().zip(estimates);
    let missed = Vec::from_iter(all.filter(|(goal, found)| !goal.is_met_by(**found)));
    let verdict = match (goals.len(), &missed[..]) {
        (1, []) => "The goal holds.".to_owned(),
        (count, []) => format!("All {count} goals hold."),
        (count, [(only, _)]) => format!(
            "1 of {} does not hold: “{}”.",
            counted(count, "goal"),
            only.name
        ),
        (count, _) => format!("{} of {count} goals do not hold.", missed.len()),
    };
    let is_in_doubt = |(goal, found): &&(&Goal, &Estimate)| {
        found.low <= goal.range[1] && found.high >= goal.range[0]
    };
    match missed.iter().filter(is_in_doubt).count() {
        0 => verdict,
        _ if missed.len() == 1 => verdict + " That may be chance, so try more seeds.",
        count => format!("{verdict} For {count} of them that may be chance, so try more seeds."),
    }
}

/// Of a ranking, the largest first.
pub fn ranking_in_words(city: &City, outcome: &Goal, ranked: &[Response]) -> String {
    let Some(first) = ranked.iter().find(|each| each.change.is_clear_of_zero()) else {
        let all = counted(ranked.len(), "number");
        if city.manner().is_certain {
            return format!("A quarter more of any of these {all} does not move it.");
        }
        return format!(
            "A quarter more of any of these {all} moves it no more than chance would. Try more seeds."
        );
    };
    let change = Unit::of_goal(city, outcome)
        .changed()
        .in_words(first.change);
    format!(
        "{} depends most on the {}: a quarter more moves it by {change}.",
        capitalised(&outcome.name),
        first.number.name
    )
}

/// Of a sweep, in order of value.
pub fn sweep_in_words(city: &City, outcome: &Goal, swept: &[Response]) -> String {
    let mut measured = swept
        .iter()
        .filter(|each| !city.manner().is_model || !each.outcome.value.is_nan());
    let (Some(first), Some(last)) = (measured.clone().next(), measured.next_back()) else {
        return String::new();
    };
    let [from, to] = [first, last].map(|each| Unit::of_goal(city, outcome).in_words(each.outcome));
    let [low, high] = [first, last].map(|each| each.number.in_words(each.value));
    let (outcome, number) = (capitalised(&outcome.name), &first.number.name);
    let went =
        format!("{outcome} goes from {from} to {to} as the {number} goes from {low} to {high}.");
    let is_broken = city.manner().is_model && swept.iter().any(|each| each.outcome.value.is_nan());
    let broken = is_broken
        .then(|| "Where it has none, an equation had no value, and the run stopped.".to_owned());
    paragraph([went].into_iter().chain(broken))
}

/// "72 to 168", "at least 5%".
pub fn range_in_words(goal: &Goal) -> String {
    let end = |figure: f64| {
        if goal.is_a_share() {
            format!("{}%", (figure * 1e4).round() / 100.0)
        } else {
            figure.to_string()
        }
    };
    match goal
        .range
        .map(|figure| figure.is_finite().then(|| end(figure)))
    {
        [Some(low), Some(high)] => format!("{low} to {high}"),
        [Some(low), None] => format!("at least {low}"),
        [None, Some(high)] => format!("at most {high}"),
        [None, None] => "anything".to_owned(),
    }
}

/// The share of each ending, the average of each of `variables`, and then the city's goals, in
/// their own games.
pub fn outcomes(study: &Study, variables: &[VariableId]) -> Vec<Goal> {
    let city = study.city();
    let endings = city.rules().endings.iter().enumerate();
    let endings = endings.filter(|_| !city.manner().is_model);
    let endings = endings.map(|(at, ending)| {
        study.outcome(
            format!("The share of terms that end as “{}”", ending.name),
            Measure::Ending(at),
        )
    });
    let average = |&each| {
        study.outcome(
            format!("Average {}", city.title(each)),
            Measure::Level(Moment::Average, vec![each], vec![]),
        )
    };
    endings
        .chain(variables.iter().map(average))
        .chain(city.rules().goals.iter().cloned())
        .collect()
}

/// Short enough for a menu.
pub fn short_outcome_name(city: &City, outcome: &Goal) -> String {
    match outcome.measure {
        Measure::Ending(at) if !city.rules().goals.contains(outcome) => {
            format!("Terms ending as “{}”", city.rules().endings[at].name)
        }
        _ => outcome.name.clone(),
    }
}
