//! A scripted Patrician in the chair. It is handed what the Palace knows, and so can go by nothing else.

use std::collections::BTreeMap;

use super::{Knowledge, Term};
use crate::calendar::{DAY, Hour};
use crate::city::{City, Policy, VariableId};
use crate::reading::{Error, Index};

/// The hour of each day at which a policy reads its reports.
const MORNING: i32 = 9;

pub(super) type Spared = BTreeMap<VariableId, Hour>;

impl Term {
    /// Lives on until `hour` or the term's end, with one of the city's policies deciding each morning. Its decisions
    /// go into the save like anybody's, so a replay needs no policy.
    pub fn follow_policy(&mut self, name: &str, hour: Hour) -> Result<(), Error> {
        self.follow_policy_sparing(name, hour, &BTreeMap::new())
    }

    /// The policy treats each of `spared` as if it had itself decided it at that hour.
    pub(super) fn follow_policy_sparing(&mut self, name: &str, hour: Hour, spared: &Spared) -> Result<(), Error> {
        let city = self.city.clone();
        let policy = city.policy(name)?;
        self.plan.policy = Some(policy.name.to_string());
        while self.hour() < hour && !self.is_finished() {
            if self.hour() >= Hour(0) && (self.hour() - MORNING).is_multiple_of(DAY) {
                let mut decided = Vec::new();
                for (variable, value) in wishes(&city, policy, &self.knowledge(), spared) {
                    let place = city.place_of(variable);
                    // A wish that the Palace has no attention for is simply wished again tomorrow.
                    if !decided.contains(&variable) && self.decide(city.box_name(variable), place, value).is_ok() {
                        decided.push(variable);
                    }
                }
            }
            self.advance_to(((self.hour() - MORNING).floor_to(DAY) + DAY + MORNING).min(hour));
        }
        Ok(())
    }
}

/// What the policy would set now, its most pressing habit first.
fn wishes(city: &City, policy: &Policy, known: &Knowledge, spared: &Spared) -> Vec<(VariableId, f64)> {
    let mut wishes = Vec::new();
    for habit in &policy.habits {
        for lever in city.variables_of(habit.lever, habit.place).filter_map(|variable| known.lever(variable)) {
            let is_due = lever.level != Some(habit.value)
                && lever.moved.is_none_or(|moved| known.hour() - moved >= habit.again_after)
                && spared.get(&lever.variable).is_none_or(|&moved| known.hour() - moved >= habit.again_after.max(1));
            let is_called_for = || {
                habit.when.iter().all(|when| {
                    let mut readings =
                        city.near(when.of, city[lever.variable].place).filter_map(|each| known.reading(each));
                    readings.any(|reading| when.holds_at(reading.value))
                })
            };
            if is_due && is_called_for() {
                wishes.push((lever.variable, habit.value));
            }
        }
    }
    wishes
}

#[doc(hidden)]
impl City {
    pub fn policy(&self, name: &str) -> Result<&Policy, Error> {
        Index::new("policy", self.rules().policies.iter().map(|each| (&each.name, each))).find(name).map_err(Error::new)
    }
}
