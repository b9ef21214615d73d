//! A step's slider: a lever or one of the city's numbers, with a few positions.

use std::sync::Arc;

use super::names::{day, titled};
use super::terms::{TermSpec, Terms};
use crate::model::input::{Section, key, number};
use crate::model::words::{Places, capitalised};
use crate::model::{City, DAY, Hour, Number, Sort, VariableId, WEEK};
use crate::sim::{Change, Decision, Save, schedule};

const MOST_POSITIONS: usize = 9;

pub struct Slider {
    /// "Contacts, from day 10".
    pub name: String,
    /// In order of value.
    pub positions: Vec<Position>,
    /// The position at which it starts.
    pub start: usize,
    /// What a legend calls it.
    pub(super) noun: String,
}

pub struct Position {
    /// "3 weeks", "0.3 per day".
    pub words: String,
    pub(super) term: usize,
}

/// What a slider moves.
enum Target {
    /// By a decision at that hour.
    Lever(VariableId, Hour),
    Number(Box<Number>),
}

impl Target {
    fn find(city: &City, save: &Save, name: &str, on: Option<Hour>) -> Result<Target, String> {
        let as_number = |name: &str| {
            let found = city.number(name).map_err(|error| error.to_string());
            found.map(|number| Target::Number(Box::new(number)))
        };
        let sorts = ["strength", "wait", "odds", "value", "start"];
        let variable = match (titled(city, name), key(name).split_once(" of ")) {
            (Ok(variable), _) => variable,
            (Err(_), Some((sort, _))) if sorts.contains(&sort) => {
                return match on {
                    None => as_number(name),
                    Some(_) => Err(format!(
                        "the {name} cannot change part of the way through. Take out \"on\", or name a lever."
                    )),
                };
            }
            (Err(message), _) => return Err(message),
        };
        let of = city.box_of(variable);
        let first = decisions_on(city, save, variable).next();
        // Changed in the city itself, a constant also reaches the starts that depend on it.
        if of.is_constant() && on.is_none() && first.is_none() {
            return as_number(&format!("value of {}", of.name));
        }
        // Set any earlier, it would only be overruled.
        let hour = on.or(first.map(|made| made.hour)).unwrap_or_default();
        let lever = Target::Lever(variable, hour);
        match of.is_lever() {
            true => Ok(lever),
            false => Err(format!(
                "\"{name}\" cannot be set. Name a lever, a constant, or a number such as \"strength of A -> B\"."
            )),
        }
    }

    fn read(&self, city: &City, text: &str) -> Result<f64, String> {
        match *self {
            Target::Number(ref number) => number.read(text).map_err(|error| error.to_string()),
            Target::Lever(lever, hour) => {
                let value = number(text, false)?;
                let checked = schedule::decided(city, &decision(city, lever, hour, value), 0);
                checked.map(|_| value).map_err(|error| error.to_string())
            }
        }
    }

    /// As it is in the step's own term.
    fn own_value(&self, city: &City, save: &Save) -> f64 {
        match self {
            Target::Lever(lever, hour) => {
                let made = decisions_on(city, save, *lever).filter(|made| made.hour <= *hour);
                made.last().map_or(city[*lever].start, |made| made.value)
            }
            Target::Number(number) => number.value,
        }
    }

    /// Its variable, if it is the value of one.
    fn variable(&self, city: &City) -> Option<VariableId> {
        match self {
            Target::Lever(lever, _) => Some(*lever),
            Target::Number(number) => city.variables_of(number.of?, None).next(),
        }
    }

    /// In full, and for a legend.
    fn names(&self, city: &City) -> [String; 2] {
        match self {
            Target::Lever(lever, Hour(0)) => [city.label(*lever), city.label(*lever)],
            Target::Lever(lever, hour) => {
                let (label, when) = (city.label(*lever), city.calendar().moment(*hour));
                [format!("{label}, from {when}"), label]
            }
            Target::Number(number) if number.sort == Sort::Value => {
                [number.subject(); 2].map(capitalised)
            }
            Target::Number(number) => {
                let sort = number.name.split(' ').next().unwrap_or_default();
                [&number.name, sort].map(capitalised)
            }
        }
    }

    fn in_words(&self, city: &City, value: f64) -> String {
        let figure = |value| Places::Digits(6).figure(value);
        match (self, self.variable(city)) {
            (Target::Number(number), _) if number.sort == Sort::Odds => {
                format!("{} a year", figure(value))
            }
            (Target::Number(number), None) => number.in_words(value),
            (Target::Lever(lever, _), _)
                if !city.manner().is_any_size && !city.box_of(*lever).is_constant() =>
            {
                format!("{}% of normal", figure(100.0 * value))
            }
            (_, variable) => {
                figure(value) + &variable.map_or(String::new(), |it| city.units_after(it))
            }
        }
    }
}

fn decisions_on<'a>(
    city: &'a City,
    save: &'a Save,
    lever: VariableId,
) -> impl Iterator<Item = &'a Decision> {
    let sets_it =
        move |made: &&Decision| made.variables(city).is_ok_and(|set| set.contains(&lever));
    save.decisions.iter().filter(sets_it)
}

fn decision(city: &City, lever: VariableId, hour: Hour, value: f64) -> Decision {
    Decision::new(hour, city.box_name(lever), city.place_of(lever), value)
}

impl Slider {
    /// `save` is the step's own term, which each position is set against.
    pub(super) fn read(
        section: &Section,
        city: &Arc<City>,
        save: &Save,
        terms: &mut Terms,
    ) -> Option<Slider> {
        section.has("slider").then_some(())?;
        let on = section.parse("on", |text| day(city, text));
        let target = section.parse("slider", |name| {
            Target::find(city, save, name, on.map(|day| day.start))
        })?;
        let values = section
            .list("positions")
            .into_iter()
            .map(|text| target.read(city, text));
        let mut values = values
            .collect::<Result<Vec<f64>, _>>()
            .map_err(|message| section.refuse("positions", message))
            .ok()?;
        values.sort_by(f64::total_cmp);
        values.dedup();
        if !(2..=MOST_POSITIONS).contains(&values.len()) {
            let message = format!(
                "a slider has from 2 to {MOST_POSITIONS} different positions. List them, like [0.5, 1, 2]"
            );
            section
                .has("positions")
                .then(|| section.refuse("positions", message));
            return None;
        }
        let place = |value: f64| values.iter().position(|&each| each == value);
        let asked = section.parse("to", |text| {
            place(target.read(city, text)?).ok_or(format!(
                "the slider has no position {text}. Choose one of its positions."
            ))
        });
        // At its own value the two lines are one, which leaves nothing to predict.
        let own = place(target.own_value(city, save));
        let usual = match section.has("sketch") {
            true if own == Some(values.len() - 1) => 0,
            true => values.len() - 1,
            false => own.unwrap_or(0),
        };
        let parent = terms.place_of(city, TermSpec::Saved(Box::new(save.clone())));
        let position = |&value: &f64| Position {
            words: target.in_words(city, value),
            term: terms.place_of(
                city,
                match &target {
                    Target::Lever(lever, hour) => TermSpec::Branched(
                        parent,
                        Change::Add(decision(city, *lever, *hour, value)),
                    ),
                    Target::Number(number) => {
                        TermSpec::Tuned(Box::new(save.clone()), number.clone(), value)
                    }
                },
            ),
        };
        let [name, noun] = target.names(city);
        Some(Slider {
            positions: values.iter().map(position).collect(),
            start: asked.unwrap_or(usual),
            name,
            noun,
        })
    }
}

/// Something that a slider could move, as a step would write it.
#[derive(Debug, Clone, PartialEq)]
pub struct SliderOffer {
    pub name: String,
    /// A few, round its own value.
    pub positions: Vec<String>,
    /// Whether it can be moved part of the way through.
    pub is_lever: bool,
}

/// Levers and constants, and then the city's other numbers. Where every box can be set, none is
/// much of a lever, so the numbers come first.
pub fn slider_offers(city: &City) -> Vec<SliderOffer> {
    let round_about = |own: f64| match own {
        0.0 => [0.0, 0.25, 0.5, 0.75, 1.0],
        _ => [0.5, 0.75, 1.0, 1.5, 2.0].map(|times| times * own),
    };
    let levers = city.variables().filter(|&it| city.box_of(it).is_lever());
    let levers = levers.map(|lever| {
        let (target, own) = (Target::Lever(lever, Hour(0)), city[lever].start);
        let rounded = |value: f64| match value == own {
            true => own,
            false => format!("{value:.3e}").parse().unwrap_or(value),
        };
        let texts = round_about(own).map(|value| rounded(value).to_string());
        SliderOffer {
            name: city.title(lever),
            positions: Vec::from_iter(texts.into_iter().filter(|it| target.read(city, it).is_ok())),
            is_lever: true,
        }
    });
    let numbers = city
        .numbers()
        .into_iter()
        .filter(|it| it.sort != Sort::Value);
    let numbers = numbers.map(|number| {
        let values = match (number.sort, number.value, city.own_time()) {
            (Sort::Wait, 0.0, None) => [0, DAY, 3 * DAY, WEEK, 2 * WEEK].map(f64::from),
            (Sort::Wait, 0.0, Some(time)) => {
                round_about(0.0).map(|it| it * f64::from(time.steps()) / 5.0)
            }
            _ => round_about(number.value),
        };
        let kept = |value: f64| {
            if value == number.value {
                value
            } else {
                number.rounded(value)
            }
        };
        let mut positions = Vec::from(values.map(|value| number.written(kept(value))));
        positions.dedup();
        SliderOffer {
            name: number.name,
            positions,
            is_lever: false,
        }
    });
    let mut offers: Vec<SliderOffer> = levers.chain(numbers).collect();
    offers.retain(|offer| offer.positions.len() > 1);
    if !city.box_ids().any(|id| city.is_marked_as_a_lever(id)) {
        offers.sort_by_key(|offer| offer.is_lever);
    }
    offers
}
