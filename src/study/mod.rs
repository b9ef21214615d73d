//! Many terms at once, on all cores. The result never depends on how the seeds were shared out.

pub mod lucky;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rayon::prelude::*;

use crate::city::City;
use crate::reading::Error;
use crate::term::{Save, Settings, Term};

/// Terms of one city under one set of settings, with a policy or nobody in the chair.
#[derive(Debug, Clone)]
pub struct Study {
    city: Arc<City>,
    settings: Settings,
    policy: Option<String>,
}

impl Study {
    /// Refused if the city has no such policy.
    pub fn new(city: impl Into<Arc<City>>, settings: Settings, policy: Option<&str>) -> Result<Study, Error> {
        let city = city.into();
        let policy = policy.map(|name| city.policy(name).map(|policy| policy.name.to_string())).transpose()?;
        Ok(Study { city, settings, policy })
    }

    /// One seed's term, up to `hour` or its end.
    pub fn term_until(&self, seed: u64, hour: crate::Hour) -> Term {
        let mut save = Save::new(seed, crate::Hour(0));
        save.settings = self.settings.clone();
        let mut term = Term::open(self.city.clone(), &save);
        match &self.policy {
            Some(policy) => term.follow_policy(policy, hour).expect("the policy was found when the study was made"),
            None => term.advance_to(hour),
        }
        term
    }

    /// What `measure` makes of each seed's whole term, in order of seed.
    pub fn measure<T: Send>(&self, seeds: RangeInclusive<u64>, measure: impl Fn(&Term) -> T + Sync) -> Vec<T> {
        seeds.into_par_iter().map(|seed| measure(&self.term_until(seed, self.city.whole_span().end))).collect()
    }

    /// How many terms came to each of the city's endings. `each_done` is called as each term finishes.
    pub fn endings(&self, seeds: RangeInclusive<u64>, each_done: impl Fn() + Sync) -> BTreeMap<String, u64> {
        let none =
            || self.city.rules().endings.iter().map(|ending| (ending.name.to_string(), 0)).collect::<BTreeMap<_, _>>();
        let count = |mut counts: BTreeMap<String, u64>, seed| {
            if let Some(ending) = self.term_until(seed, self.city.whole_span().end).ending() {
                *counts.entry(ending.to_owned()).or_default() += 1;
            }
            each_done();
            counts
        };
        seeds.into_par_iter().fold(none, count).reduce(none, |mut counts, more| {
            more.into_iter().for_each(|(ending, count)| *counts.entry(ending).or_default() += count);
            counts
        })
    }
}
