//! The run that is shown while a city is being drawn: some term, with one box nudged.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Decision, Hold, Intervention, Save, Term};
use crate::model::input::key;
use crate::model::{BoxId, City, Hour, Kind, VariableId};

/// Of the box's own value, or of 1 if it has none.
const SIZE: f64 = 0.25;
/// A nudge comes this part of the way through a term, and one that is held lasts as long.
const PART: i32 = 10;

/// The key under which a save says which of its changes is the nudge.
const KEY: &str = "nudge";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Nudge {
    #[serde(rename = "box")]
    pub box_name: String,
    /// A district, for a box that is in several.
    pub place: Option<String>,
    pub is_up: bool,
}

/// A save, ready to be replayed in a city that is not quite its own.
pub struct Trial {
    pub term: Term,
    /// The one that was made, which may not be the one that was asked for.
    pub nudge: Option<Nudge>,
}

impl Nudge {
    pub fn hour(city: &City) -> Hour {
        Hour(city.whole_span().end.0 / PART)
    }

    fn variable(&self, city: &City) -> Option<VariableId> {
        let at = |place| {
            city.select(Some(&self.box_name), place)
                .ok()?
                .first()
                .copied()
        };
        at(self.place.as_deref()).or_else(|| at(None))
    }

    /// A lever is set for good, so that its loops can answer. Any other box is held for a while.
    fn add_to(&self, save: &mut Save, city: &Arc<City>) -> Option<()> {
        let (variable, hour) = (self.variable(city)?, Nudge::hour(city));
        let (of, place) = (city.box_of(variable), city.place_of(variable));
        let mut so_far = Term::prepare(city.clone(), save);
        so_far.advance_to(hour);
        let rests = of.is_lever() && of.kind == Kind::Settles && city.remedy(variable).is_none();
        let level = match rests {
            true => super::Moment::actual(&so_far, hour).level(variable),
            false => so_far.sample(variable, hour).actual,
        };
        let by = SIZE * if level == 0.0 { 1.0 } else { level.abs() };
        let value = match of.kind {
            Kind::Event => 1.0 + f64::from(self.is_up),
            _ => (level + if self.is_up { by } else { -by }).clamp(of.floor, of.ceiling),
        };
        if rests {
            let at = save.decisions.partition_point(|it| it.hour <= hour);
            let decision = Decision::new(hour, of.name.as_str(), place, value);
            save.decisions.insert(at, decision);
        } else {
            let mut hold = Hold::new(hour, of.name.as_str(), place, value);
            hold.until = Some(
                hour + if of.kind == Kind::Pile {
                    1
                } else {
                    hour.0.max(1)
                },
            );
            save.interventions.push(Intervention::Hold(hold));
        }
        let made = serde_json::json!([self, hour, value]);
        save.extra.insert(KEY.to_owned(), made);
        Some(())
    }

    /// Takes out of a save the nudge that was added to it, unless that has been changed since, so
    /// that another can take its place.
    pub fn take_from(save: &mut Save) -> Option<Nudge> {
        let made = save.extra.remove(KEY)?;
        let (nudge, hour, value): (Nudge, Hour, f64) = serde_json::from_value(made).ok()?;
        let is_it = |name: &str, at, to| (key(name), at, to) == (key(&nudge.box_name), hour, value);
        let is_held = |it: &Intervention| matches!(it, Intervention::Hold(it) if is_it(&it.box_name, it.hour, it.value));
        let decided = (save.decisions.iter()).position(|it| is_it(&it.box_name, it.hour, it.value));
        match decided {
            Some(at) => _ = save.decisions.remove(at),
            None => _ = (save.interventions).remove(save.interventions.iter().position(is_held)?),
        }
        Some(nudge)
    }

    /// A model of pushes that all start at normal would stand still, and so show nothing.
    fn to_set_it_going(city: &City, save: &Save, first: &[String]) -> Option<Nudge> {
        let is_at_rest = |id: BoxId| !city[id].has_an_equation() && city[id].start == 1.0;
        let is_plain = save.decisions.is_empty() && save.interventions.is_empty();
        (is_plain && !city.has_luck() && city.box_ids().all(is_at_rest)).then_some(())?;
        let pushes = |name: &&String| {
            let id = city.find_box(name).ok();
            city.arrows().iter().any(|arrow| Some(arrow.cause) == id)
        };
        Some(Nudge {
            box_name: first.iter().find(pushes)?.clone(),
            place: None,
            is_up: true,
        })
    }
}

impl Trial {
    /// `boxes` are in the order in which one is chosen to be nudged, if that is needed.
    pub fn prepare(city: Arc<City>, save: &Save, nudge: Option<Nudge>, boxes: &[String]) -> Trial {
        let mut save = save.clone();
        (save.fingerprint, save.checksum) = (None, None);
        save.hour = city.whole_span().end;
        let nudge = nudge.filter(|it| it.variable(&city).is_some());
        let nudge = nudge.or_else(|| Nudge::to_set_it_going(&city, &save, boxes));
        Trial {
            nudge: nudge.filter(|it| it.add_to(&mut save, &city).is_some()),
            term: Term::prepare(city, &save),
        }
    }
}

pub fn with_box_renamed(save: &Save, old: &str, new: &str) -> Save {
    let (mut save, old) = (save.clone(), key(old));
    let mut names: Vec<&mut String> = Vec::new();
    for decision in &mut save.decisions {
        names.push(&mut decision.box_name);
        names.extend(decision.about.as_mut().map(|about| &mut about.event));
    }
    names.extend(save.cuts.iter_mut().map(|cut| &mut cut.box_name));
    names.extend(save.interventions.iter_mut().map(|each| match each {
        Intervention::Hold(hold) => &mut hold.box_name,
        Intervention::Spare(it) | Intervention::Hear(it) | Intervention::Strike(it) => {
            &mut it.event
        }
    }));
    for name in names.into_iter().filter(|name| key(name) == old) {
        *name = new.to_owned();
    }
    save
}
