//! Step one of the hour: carrying out decisions, cuts and interventions.

use super::lane::Lane;
use super::lever::set;
use super::orders::{Act, Decided, Order};
use super::state::Refusal;
use super::{World, interventions, remedies};

pub fn carry_out(order: &Order, world: &World, state: &mut Lane) {
    match &order.act {
        Act::Decide(decided) => {
            if let Err(refusal) = decide(decided, world, state) {
                state.refused.push((decided.number, refusal));
            }
        }
        Act::Cut(links) => {
            // An equation's cuts are compiled into its program.
            for &link in links
                .iter()
                .filter(|&&it| !world.city.arrow_of(it).in_equation)
            {
                state.values.gain[world.layout.position(link)] = 0.0;
            }
        }
        Act::Intervene(intervened) => interventions::carry_out(intervened, world, state),
        // It is in the rolls already.
        Act::FreshLuck(_) => {}
    }
}

/// All of it or none.
pub fn decide(decided: &Decided, world: &World, state: &mut Lane) -> Result<(), Refusal> {
    remedies::take_in_hand(decided, world, state)?;
    for &variable in &decided.variables {
        set(variable, decided.value, Some(decided.number), world, state);
    }
    Ok(())
}
