//! A game's trigger and stressors, resolved to figures. Neither adds a rule of its own.

use std::collections::BTreeMap;

use crate::model::{BoxId, City, VariableId};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Setup {
    pub per_year: BTreeMap<BoxId, f64>,
    /// Where a settling variable rests, or where a pile is held until day 1.
    pub starts: BTreeMap<VariableId, Stress>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stress {
    /// By its place in the city's list.
    pub stressor: usize,
    pub value: f64,
}

impl Setup {
    /// Each is given by its place in the city's list. Where two stressors set one variable, the
    /// later by name holds.
    pub fn new(city: &City, trigger: Option<usize>, stressors: &[usize]) -> Setup {
        let per_year = trigger
            .iter()
            .flat_map(|&at| city.rules().triggers[at].per_year.iter().copied())
            .collect();
        let mut starts = BTreeMap::new();
        for &stressor in stressors {
            for start in &city.rules().stressors[stressor].values {
                let stress = Stress {
                    stressor,
                    value: start.value,
                };
                starts.extend(
                    city.variables_of(start.of, start.place)
                        .map(|variable| (variable, stress)),
                );
            }
        }
        Setup { per_year, starts }
    }
}
