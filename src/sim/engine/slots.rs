//! What has a slot, and in which order. The order is for speed alone, and never shows in a result.

use std::cmp::Reverse;

use crate::model::{BoxId, Checked, City, Kind, LinkId, Purpose, Sets, VariableId};

/// The least multiplier of a time to notice or to mend.
const QUICKEST: f64 = 0.01;

/// Of the slots with no more links than this, the piles stand together. Above it, that would leave too
/// many empty places in the rows.
const FEW_LINKS: usize = 5;

/// A variable, or one multiplier of an event.
pub type Target = (VariableId, Option<Sets>);

#[derive(Debug)]
pub struct Slot {
    pub target: Target,
    /// Those that push it, in order of name.
    pub links: Vec<LinkId>,
    pub need: Need,
}

/// What a batch must write of a slot in every hour. Eight lanes do not fit in the nearest cache, so
/// each store that is spared counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// It settles afresh, and nothing reads it.
    Nothing,
    /// It settles afresh, and only links read it.
    Gap,
    GapAndValue,
    /// More than links can move it, so its gap is worked out as the next hour begins.
    Value,
}

/// By need, and then by how many links come in, most first.
pub fn slots(city: &City) -> Vec<Slot> {
    let needs = needs_of_readers(city);
    let mut slots = Vec::new();
    for variable in city.variables() {
        let of = city.box_of(variable);
        let multipliers = Sets::ALL.into_iter().filter(|_| of.kind == Kind::Event);
        for sets in std::iter::once(None).chain(multipliers.map(Some)) {
            let pushes = |&link: &LinkId| {
                city.arrow_of(link).sets == sets && !city.arrow_of(link).in_equation
            };
            let incoming = city[variable].incoming.iter().copied();
            let (target, links) = ((variable, sets), Vec::from_iter(incoming.filter(pushes)));
            // Without limits it could overflow, and from then on would not settle afresh.
            let is_unbounded = settles(city, target) && (of.ceiling - of.floor).is_infinite();
            let is_set = of.is_lever() || has_a_rule(city, target);
            let need = if links.is_empty() || is_set || is_unbounded {
                Need::Value
            } else if of.kind == Kind::Settles {
                needs[variable.index()]
            } else {
                Need::GapAndValue
            };
            slots.push(Slot {
                target,
                links,
                need,
            });
        }
    }
    let likeness = |target: Target| {
        (
            !has_a_rule(city, target),
            has_a_rule(city, target) && city.box_of(target.0).kind == Kind::Pile,
            settles(city, target),
            <[f64; 2]>::from(limits(city, target)).map(f64::to_bits),
        )
    };
    let key = |it: &Slot| {
        let is_pile = it.need < Need::Value && !settles(city, it.target);
        let (many, links) = (it.links.len().max(FEW_LINKS), it.links.len());
        (
            it.need,
            Reverse(many),
            is_pile,
            Reverse(links),
            likeness(it.target),
        )
    };
    slots.sort_by_cached_key(key);
    slots
}

/// By variable. Whatever reads a value within the hour, other than a routine check, must be counted
/// here.
fn needs_of_readers(city: &City) -> Vec<Need> {
    let rules = city.rules();
    let ways = rules.endings.iter().flat_map(|ending| &ending.ways);
    let helps = rules.remedies.values().filter_map(|it| match it.purpose {
        Purpose::Inquiry { helped_by, .. } => helped_by,
        _ => None,
    });
    let consulted: Vec<BoxId> = ways.map(|way| way.when.of).chain(helps).collect();
    let by_rules = |variable: VariableId| {
        let is_hourly = city.box_of(variable).checked == Checked::Every(1);
        match is_hourly || consulted.contains(&city[variable].of) {
            true => Need::GapAndValue,
            false => Need::Nothing,
        }
    };
    let mut needs: Vec<Need> = city.variables().map(by_rules).collect();
    for link in city.link_ids() {
        let arrow = city.arrow_of(link);
        let need = match arrow.in_equation {
            true => Need::GapAndValue,
            false => Need::Gap,
        };
        for &(cause, _) in &city[link].causes {
            needs[cause.index()] = needs[cause.index()].max(need);
        }
        // Word of the event brings a reading of it.
        if city[arrow.cause].kind == Kind::Event {
            needs[city[link].effect.index()] = Need::GapAndValue;
        }
    }
    needs
}

pub fn has_a_rule(city: &City, (variable, _): Target) -> bool {
    city.box_of(variable).equation.is_some()
}

/// Whether the pushes work it out afresh. They leave one with an equation as it is.
pub fn settles(city: &City, target @ (variable, sets): Target) -> bool {
    let is_settling = city.box_of(variable).kind == Kind::Settles;
    sets.is_some() || (is_settling && !has_a_rule(city, target))
}

pub fn limits(city: &City, (variable, sets): Target) -> (f64, f64) {
    let of = city.box_of(variable);
    match sets {
        Some(Sets::Odds) => (0.0, of.ceiling),
        Some(Sets::Noticing | Sets::Mending) => (QUICKEST, of.ceiling),
        None if of.kind == Kind::Event => (1.0, 2.0),
        None => (of.floor, of.ceiling),
    }
}
