//! Step one of the hour: decisions and cuts, already resolved to variables and links.

use super::World;
use super::remedies::{self, Refusal};
use super::values::Lane;
use crate::model::{Hour, LinkId, VariableId};

#[derive(Debug, Clone, PartialEq)]
pub struct Order {
    pub hour: Hour,
    pub act: Act,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Act {
    Decide(Decided),
    Cut(Vec<LinkId>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Decided {
    /// In its save, from 1.
    pub number: usize,
    /// All of one box, and at least one.
    pub variables: Vec<VariableId>,
    /// Within the box's limits.
    pub value: f64,
    /// For an inquiry or a statement: the event and the hour at which it began.
    pub about: Option<(VariableId, Hour)>,
}

/// A decision's line in the record. A remedy that runs out has one too.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Made {
    pub hour: Hour,
    pub variable: VariableId,
    /// To the resting level or the pile.
    pub change: f64,
}

pub fn carry_out(order: &Order, world: &World, state: &mut Lane) {
    match &order.act {
        Act::Decide(decided) => {
            if let Err(refusal) = decide(decided, world, state) {
                state.refused.push((decided.number, refusal));
            }
        }
        Act::Cut(links) => {
            for &link in links {
                state.values.gain[world.layout.position(link)] = 0.0;
            }
        }
    }
}

/// All of it or none.
pub fn decide(decided: &Decided, world: &World, state: &mut Lane) -> Result<(), Refusal> {
    remedies::take_in_hand(decided, world, state)?;
    for &variable in &decided.variables {
        set(variable, decided.value, world, state);
    }
    Ok(())
}

pub fn set(variable: VariableId, level: f64, world: &World, state: &mut Lane) {
    let slot = world.layout.slot(variable);
    let (cell, hour) = (state.cell(slot), state.hour);
    let (change, value) = if world.layout.keeps[slot] == 0.0 {
        let change = level - std::mem::replace(&mut state.values.rest[cell], level);
        (change, world.layout.within_limits(slot, state.value(slot) + change))
    } else {
        (level - state.value(slot), level)
    };
    state.set_value(slot, value);
    state.made.push(Made { hour, variable, change });
}
