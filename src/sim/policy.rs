//! A scripted Patrician in the chair. It is handed what the Palace knows, and so can go by nothing
//! else.

use std::collections::BTreeMap;

use super::Term;
use crate::model::input::Index;
use crate::model::{City, Condition, DAY, Error, Hour, Policy, VariableId};
use crate::sim::Knowledge;

/// The hour of each day at which a policy reads its reports.
const MORNING: i32 = 9;

pub type Spared = BTreeMap<VariableId, Hour>;

/// All that a policy may go by, which is all known to the Palace.
pub trait Reports {
    fn hour(&self) -> Hour;
    fn reported(&self, variable: VariableId) -> Option<f64>;
    /// Where a lever rests; none for a pile.
    fn level(&self, lever: VariableId) -> Option<f64>;
    /// When it was last decided, or ran out.
    fn moved(&self, lever: VariableId) -> Option<Hour>;
}

/// A policy's habits, one for each place, the most pressing first.
#[derive(Debug, Clone, Default)]
pub struct Habits(Vec<Habit>);

#[derive(Debug, Clone)]
struct Habit {
    lever: VariableId,
    value: f64,
    again_after: i32,
    /// Each must hold for one of its variables.
    when: Vec<(Condition, Vec<VariableId>)>,
}

/// The first morning that is not before `hour`.
pub fn next_morning(hour: Hour) -> Hour {
    (hour.max(Hour(0)) + (DAY - 1 - MORNING)).floor_to(DAY) + MORNING
}

/// Lives on until `hour`, with a policy deciding each morning. It treats each of `spared` as if it
/// had itself decided it at that hour.
pub fn follow_policy(
    term: &mut Term,
    name: &str,
    hour: Hour,
    spared: &Spared,
) -> Result<(), Error> {
    let city = term.city.clone();
    let policy = city.policy(name)?;
    term.plan.policy = Some(policy.name.to_string());
    let habits = Habits::new(&city, policy);
    while term.hour() < hour && !term.is_finished() {
        if term.hour() == next_morning(term.hour()) {
            let wishes = habits.wishes(&term.knowledge(), spared);
            grant(wishes, |lever, value| {
                term.decide(city.box_name(lever), city.place_of(lever), value)
                    .is_ok()
            });
        }
        term.advance_to(next_morning(term.hour() + 1).min(hour));
    }
    Ok(())
}

/// Tries each wish, unless an earlier one has set its lever, and returns how many were granted. One
/// that the Palace has no attention for is simply wished again tomorrow.
pub fn grant(
    wishes: Vec<(VariableId, f64)>,
    mut decide: impl FnMut(VariableId, f64) -> bool,
) -> usize {
    let mut decided = Vec::new();
    for (lever, value) in wishes {
        if !decided.contains(&lever) && decide(lever, value) {
            decided.push(lever);
        }
    }
    decided.len()
}

impl Habits {
    pub fn new(city: &City, policy: &Policy) -> Habits {
        let placed = policy.habits.iter().flat_map(|habit| {
            city.variables_of(habit.lever, habit.place)
                .map(|lever| Habit {
                    lever,
                    value: habit.value,
                    again_after: habit.again_after,
                    when: habit
                        .when
                        .iter()
                        .map(|&when| (when, city.near(when.of, city[lever].place).collect()))
                        .collect(),
                })
        });
        Habits(placed.collect())
    }

    /// What the policy would set now.
    pub fn wishes(&self, known: &impl Reports, spared: &Spared) -> Vec<(VariableId, f64)> {
        let holds = |(when, variables): &(Condition, Vec<VariableId>)| {
            variables
                .iter()
                .filter_map(|&each| known.reported(each))
                .any(|value| when.holds_at(value))
        };
        let is_wished = |habit: &&Habit| {
            known.level(habit.lever) != Some(habit.value)
                && habit.when.iter().all(holds)
                && known
                    .moved(habit.lever)
                    .is_none_or(|moved| known.hour() - moved >= habit.again_after)
                && spared
                    .get(&habit.lever)
                    .is_none_or(|&moved| known.hour() - moved >= habit.again_after.max(1))
        };
        self.0
            .iter()
            .filter(is_wished)
            .map(|habit| (habit.lever, habit.value))
            .collect()
    }
}

impl Reports for Knowledge {
    fn hour(&self) -> Hour {
        Knowledge::hour(self)
    }

    fn reported(&self, variable: VariableId) -> Option<f64> {
        self.reading(variable).map(|reading| reading.value)
    }

    fn level(&self, lever: VariableId) -> Option<f64> {
        self.lever(lever)?.level
    }

    fn moved(&self, lever: VariableId) -> Option<Hour> {
        self.lever(lever)?.moved
    }
}

#[doc(hidden)]
impl City {
    pub fn policy(&self, name: &str) -> Result<&Policy, Error> {
        Index::new(
            "policy",
            self.rules().policies.iter().map(|each| (&each.name, each)),
        )
        .find(name)
        .map_err(Error::new)
    }
}
