//! A game's trigger and stressors, resolved to figures. Neither adds a rule of its own.

use std::collections::BTreeMap;

use crate::model::{BoxId, City, VariableId};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Setup {
    pub per_year: BTreeMap<BoxId, f64>,
    /// Where a settling variable rests, or where a pile is held until day 1.
    pub starts: BTreeMap<VariableId, f64>,
}

impl Setup {
    /// Each is given by its place in the city's list. Where two stressors set one variable, the later by name holds.
    pub fn new(city: &City, trigger: Option<usize>, stressors: &[usize]) -> Setup {
        let per_year = trigger.iter().flat_map(|&at| city.rules().triggers[at].per_year.iter().copied()).collect();
        let values = stressors.iter().flat_map(|&at| &city.rules().stressors[at].values);
        let starts =
            values.flat_map(|start| city.variables_of(start.of, start.place).map(|variable| (variable, start.value)));
        Setup { per_year, starts: starts.collect() }
    }
}
