//! A city laid out in flat arrays for the hour.
//!
//! Every variable has a *slot*, and so has each multiplier of each event. Slots are ordered by how many links come
//! into them, most first, and links by rank: every slot's first link, then every second link, and so on. A rank is
//! then added to the sums in one straight run, while each slot still adds its own links in order of name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::setup::Setup;
use super::signals::Signals;
use super::watch::{self, Watch};
use crate::city::{Checked, City, Event, Kind, LinkId, Sets, VariableId};

/// The least multiplier of a time to notice or to mend.
const QUICKEST: f64 = 0.01;

/// A variable, or one multiplier of an event.
pub type Target = (VariableId, Option<Sets>);

#[derive(Debug)]
pub struct Layout {
    /// By variable: its slot.
    slot_of: Vec<usize>,
    /// By link: its position in `source`, `gain` and the pushes.
    position_of: Vec<usize>,
    pub start: Vec<f64>,
    pub floor: Vec<f64>,
    pub ceiling: Vec<f64>,
    /// 1 where a slot keeps last hour's value, 0 where it settles afresh.
    pub keeps: Vec<f64>,
    /// What a push of 1 adds in an hour.
    pub rate: Vec<f64>,
    /// How many slots have a link of each rank.
    pub ranks: Vec<usize>,
    /// By position: the signal that the link reads.
    pub source: Vec<u32>,
    /// By position: strength, sign and share.
    pub gain: Vec<f64>,
    pub signals: Signals,
    pub events: Vec<EventSlots>,
    /// Slots by how often they are checked.
    pub checks: Vec<(i32, Vec<usize>)>,
    /// The slots of piles that a stressor holds until day 1.
    pub held: Vec<usize>,
    /// The hours after being heard of at which an unmended failure may be blamed on something worse.
    pub overdue_after: Vec<i32>,
    pub headlines: Vec<Watch>,
    pub endings: Vec<Watch>,
}

/// One event at one place.
#[derive(Debug)]
pub struct EventSlots {
    pub variable: VariableId,
    pub figures: Event,
    pub slot: usize,
    /// In the order of `Sets`.
    pub multipliers: [usize; 3],
    /// The checked variables that it pushes directly: each link's position, and its effect's slot.
    pub hides: Vec<(usize, usize)>,
}

impl Layout {
    pub fn new(city: &City, setup: &Setup) -> Layout {
        let targets = targets(city);
        let slots: BTreeMap<Target, usize> = targets.iter().enumerate().map(|(slot, each)| (each.0, slot)).collect();
        let slot_of: Vec<usize> = city.variables().map(|variable| slots[&(variable, None)]).collect();
        let most_links = targets.first().map_or(0, |(_, links)| links.len());
        let ranks: Vec<usize> =
            (0..most_links).map(|rank| targets.partition_point(|(_, links)| links.len() > rank)).collect();
        let in_rank = |(rank, &count): (usize, &usize)| targets[..count].iter().map(move |(_, links)| links[rank]);
        let links: Vec<LinkId> = ranks.iter().enumerate().flat_map(in_rank).collect();
        let mut position_of = vec![0; links.len()];
        for (position, link) in links.iter().enumerate() {
            position_of[link.index()] = position;
        }
        let (signals, source) = Signals::plan(city, &links, &slot_of, targets.len());
        let gain = |&link: &LinkId| {
            let arrow = city.arrow_of(link);
            let share = if let [(_, share)] = city[link].causes[..] { share } else { 1.0 };
            // What is added all at once is the push of one hour that would otherwise take the pile's whole pace.
            arrow.gain() * share * if arrow.on.is_some() { city[arrow.effect].pace } else { 1.0 }
        };
        let [headlines, endings] = watch::plan(city, &slot_of);
        let stressed_piles = setup.starts.keys().filter(|&&variable| city.box_of(variable).kind == Kind::Pile);
        let per_slot = |of: &dyn Fn(Target) -> f64| targets.iter().map(|each| of(each.0)).collect::<Vec<f64>>();
        let mut layout = Layout {
            start: per_slot(&|(variable, _)| setup.starts.get(&variable).copied().unwrap_or(city[variable].start)),
            held: stressed_piles.map(|variable| slot_of[variable.index()]).collect(),
            overdue_after: city
                .rules()
                .assumptions
                .iter()
                .map(|each| each.unmended_after)
                .filter(|&hours| hours > 0)
                .collect(),
            headlines,
            endings,
            floor: per_slot(&|target| limits(city, target).0),
            ceiling: per_slot(&|target| limits(city, target).1),
            keeps: per_slot(&|target| if settles(city, target) { 0.0 } else { 1.0 }),
            rate: per_slot(&|(variable, _)| 1.0 / city.box_of(variable).pace),
            gain: links.iter().map(gain).collect(),
            checks: checks(city, &slot_of),
            events: Vec::new(),
            slot_of,
            position_of,
            ranks,
            source,
            signals,
        };
        layout.events = city.variables().filter_map(|variable| layout.event(city, setup, variable, &slots)).collect();
        layout
    }

    pub fn slot(&self, variable: VariableId) -> usize {
        self.slot_of[variable.index()]
    }

    /// How many slots a link pushes. They come first, and the rest move only in an hour that is stirred.
    pub fn pushed_slots(&self) -> usize {
        self.ranks.first().copied().unwrap_or(0)
    }

    pub fn position(&self, link: LinkId) -> usize {
        self.position_of[link.index()]
    }

    /// Where an event's variable comes in `events`.
    pub fn event_index(&self, variable: VariableId) -> usize {
        self.events.partition_point(|event| event.variable < variable)
    }

    /// The positions of the links into `slot`.
    pub fn positions_into(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        self.ranks.iter().take_while(move |&&count| slot < count).scan(0, move |first, &count| {
            *first += count;
            Some(*first - count + slot)
        })
    }

    fn event(
        &self,
        city: &City,
        setup: &Setup,
        variable: VariableId,
        slots: &BTreeMap<Target, usize>,
    ) -> Option<EventSlots> {
        let mut figures = city.box_of(variable).event.clone()?;
        figures.per_year = setup.per_year.get(&city[variable].of).copied().unwrap_or(figures.per_year);
        let hides = city.link_ids().filter(|&link| {
            let (arrow, effect) = (city.arrow_of(link), city.box_of(city[link].effect));
            let feels_it = !arrow.reads_reported && arrow.on.is_none() && arrow.when != Some(crate::city::Side::Below);
            city[link].causes[0].0 == variable
                && feels_it
                && effect.kind != Kind::Event
                && effect.checked != Checked::Never
        });
        Some(EventSlots {
            variable,
            figures,
            slot: self.slot(variable),
            multipliers: Sets::ALL.map(|sets| slots[&(variable, Some(sets))]),
            hides: hides.map(|link| (self.position(link), self.slot(city[link].effect))).collect(),
        })
    }
}

/// Every target with the links into it, in the order of slots.
fn targets(city: &City) -> Vec<(Target, Vec<LinkId>)> {
    let mut targets = Vec::new();
    for variable in city.variables() {
        let multipliers = Sets::ALL.into_iter().filter(|_| city.box_of(variable).kind == Kind::Event);
        for sets in std::iter::once(None).chain(multipliers.map(Some)) {
            let links = city[variable].incoming.iter().copied().filter(|&link| city.arrow_of(link).sets == sets);
            targets.push(((variable, sets), links.collect::<Vec<_>>()));
        }
    }
    targets.sort_by_key(|(_, links)| Reverse(links.len()));
    targets
}

pub fn settles(city: &City, (variable, sets): Target) -> bool {
    sets.is_some() || city.box_of(variable).kind == Kind::Settles
}

fn limits(city: &City, (variable, sets): Target) -> (f64, f64) {
    let of = city.box_of(variable);
    match sets {
        Some(Sets::Odds) => (0.0, of.ceiling),
        Some(Sets::Noticing | Sets::Mending) => (QUICKEST, of.ceiling),
        None if of.kind == Kind::Event => (1.0, 2.0),
        None => (of.floor, of.ceiling),
    }
}

fn checks(city: &City, slot_of: &[usize]) -> Vec<(i32, Vec<usize>)> {
    let mut checks: BTreeMap<i32, Vec<usize>> = BTreeMap::new();
    for variable in city.variables().filter(|&variable| city.box_of(variable).kind != Kind::Event) {
        if let Checked::Every(period) = city.box_of(variable).checked {
            checks.entry(period).or_default().push(slot_of[variable.index()]);
        }
    }
    checks.into_iter().collect()
}
