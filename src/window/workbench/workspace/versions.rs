//! The other versions of the city that a designer has in play: the one before the last edit, and
//! the one on the sliders.

use std::path::PathBuf;
use std::sync::Arc;

use oblong::model::{City, Error, Number};

#[derive(Debug, Clone, Default)]
pub struct Versions {
    /// Where the city is read from; none for the built-in one.
    pub folder: Option<PathBuf>,
    pub previous: Option<Arc<City>>,
    /// What the city has become, where the one in use is that of an old term.
    pub later: Option<Arc<City>>,
    /// Numbers that have been moved, and not written back.
    pub tried: Vec<(Number, f64)>,
    /// What is wrong with the folder as it now stands. The last good city is still the one in use.
    pub faults: Option<Error>,
}

/// A city with some numbers changed, as part of a query.
#[derive(Debug, Clone)]
pub struct Version {
    pub base: Arc<City>,
    pub tried: Vec<(Number, f64)>,
}

impl PartialEq for Version {
    fn eq(&self, other: &Version) -> bool {
        Arc::ptr_eq(&self.base, &other.base) && self.tried == other.tried
    }
}

impl Version {
    pub fn of(city: &Arc<City>) -> Version {
        Version {
            base: city.clone(),
            tried: Vec::new(),
        }
    }

    pub fn city(&self) -> Result<Arc<City>, Error> {
        match &self.tried[..] {
            [] => Ok(self.base.clone()),
            tried => self
                .base
                .with_numbers(tried.iter().map(|(number, value)| (number, *value)))
                .map(Arc::new),
        }
    }
}

impl Versions {
    /// Before and after the latest change, which is the sliders' if they have been moved. None if
    /// there has been none.
    pub fn latest_change(&self, city: &Arc<City>) -> Option<[Version; 2]> {
        match (&self.tried[..], &self.previous) {
            ([], None) => Some([city, self.later.as_ref()?].map(Version::of)),
            ([], previous) => Some([previous.as_ref()?, city].map(Version::of)),
            (tried, _) => Some([
                Version::of(city),
                Version {
                    base: city.clone(),
                    tried: tried.to_vec(),
                },
            ]),
        }
    }

    pub fn value_of(&self, number: &Number) -> f64 {
        self.tried
            .iter()
            .find(|each| each.0 == *number)
            .map_or(number.value, |each| each.1)
    }

    pub fn try_value(&mut self, number: Number, value: f64) {
        self.tried.retain(|each| each.0 != number);
        self.tried
            .extend((number.value != value).then_some((number, value)));
    }

    /// Sliders that still differ from the new city stay where they are.
    pub fn move_on(&mut self, old: Arc<City>, new: &City) {
        for (number, value) in std::mem::take(&mut self.tried) {
            new.number(&number.name)
                .into_iter()
                .for_each(|number| self.try_value(number, value));
        }
        (self.previous, self.faults) = (Some(old), None);
    }
}
