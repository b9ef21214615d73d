//! Step one of the hour: decisions and cuts, already resolved to variables and links.

use super::layout::Layout;
use super::state::State;
use crate::calendar::Hour;
use crate::city::{LinkId, VariableId};

#[derive(Debug, Clone, PartialEq)]
pub struct Order {
    pub hour: Hour,
    pub act: Act,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Act {
    /// The value lies within the variable's limits.
    Set(VariableId, f64),
    Cut(Vec<LinkId>),
}

/// A decision's line in the record.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Made {
    pub hour: Hour,
    pub variable: VariableId,
    /// To the resting level or the pile.
    pub change: f64,
}

pub fn carry_out(order: &Order, layout: &Layout, state: &mut State) {
    match order.act {
        Act::Set(variable, level) => {
            let slot = layout.slot(variable);
            let change = if layout.keeps[slot] == 0.0 {
                let change = level - std::mem::replace(&mut state.rest[slot], level);
                state.value[slot] = (state.value[slot] + change).clamp(layout.floor[slot], layout.ceiling[slot]);
                change
            } else {
                level - std::mem::replace(&mut state.value[slot], level)
            };
            state.made.push(Made { hour: order.hour, variable, change });
        }
        Act::Cut(ref links) => {
            for &link in links {
                state.gain[layout.position(link)] = 0.0;
            }
        }
    }
}
