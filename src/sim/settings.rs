//! A save's trigger and stressors, resolved against a city.

use super::Settings;
use crate::model::input::{Index, key};
use crate::model::{City, Error};
use crate::sim::engine::Setup;

/// The settings in force, spelt out so that they outlast a change of the city's defaults.
pub struct Resolved {
    pub settings: Settings,
    pub setup: Setup,
    /// Names that the city does not have.
    pub faults: Vec<String>,
}

pub fn resolve(city: &City, asked: &Settings) -> Resolved {
    let rules = city.rules();
    let mut faults = Vec::new();
    let mut find = |index: &Index<usize>, name: &String| {
        index.find(name).map_err(|fault| faults.push(fault)).ok()
    };

    let triggers = Index::new(
        "trigger",
        rules
            .triggers
            .iter()
            .enumerate()
            .map(|(at, each)| (&each.name, at)),
    );
    let trigger = asked
        .trigger
        .as_ref()
        .and_then(|name| find(&triggers, name));
    let trigger = trigger.or(rules.triggers.iter().position(|each| each.is_default));

    let index = Index::new(
        "stressor",
        rules
            .stressors
            .iter()
            .enumerate()
            .map(|(at, each)| (&each.name, at)),
    );
    let mut stressors: Vec<usize> = match &asked.stressors {
        Some(names) => names
            .iter()
            .filter(|name| key(name) != "none")
            .filter_map(|name| find(&index, name))
            .collect(),
        None => (0..rules.stressors.len())
            .filter(|&at| rules.stressors[at].is_default)
            .collect(),
    };
    stressors.sort_unstable();
    stressors.dedup();

    let spelt_out = Settings {
        trigger: trigger.map(|at| rules.triggers[at].name.to_string()),
        stressors: (!rules.stressors.is_empty()).then(|| {
            stressors
                .iter()
                .map(|&at| rules.stressors[at].name.to_string())
                .collect()
        }),
    };
    // What could not be understood is kept as it was written, for a city that does understand it.
    let settings = if faults.is_empty() {
        spelt_out
    } else {
        asked.clone()
    };
    Resolved {
        settings,
        setup: Setup::new(city, trigger, &stressors),
        faults,
    }
}

impl Settings {
    /// A trigger and stressors by name, refused unless `city` has them. `None` takes the city's
    /// default.
    pub fn new(
        city: &City,
        trigger: Option<&str>,
        stressors: Option<&[&str]>,
    ) -> Result<Settings, Error> {
        let stressors = stressors.map(|names| names.iter().map(|&name| name.to_owned()).collect());
        let resolved = resolve(
            city,
            &Settings {
                trigger: trigger.map(Into::into),
                stressors,
            },
        );
        if resolved.faults.is_empty() {
            Ok(resolved.settings)
        } else {
            Err(Error::new(resolved.faults.join("\n")))
        }
    }
}
