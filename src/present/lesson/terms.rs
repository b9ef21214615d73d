//! The terms that a lesson's steps refer to, by place. Each is lived once, when it is first wanted.

use std::sync::{Arc, OnceLock};

use crate::model::{City, Error, Number};
use crate::sim::{Change, Save, Term, branch};

#[derive(Default)]
pub struct Terms(Vec<Entry>);

struct Entry {
    city: Arc<City>,
    spec: TermSpec,
    lived: OnceLock<Lived>,
}

type Lived = Result<Arc<Term>, Error>;

#[derive(Clone, PartialEq)]
pub enum TermSpec {
    Saved(Box<Save>),
    /// From the term at that place.
    Branched(usize, Change),
    /// In a city with one number changed.
    Tuned(Box<Save>, Box<Number>, f64),
}

impl Terms {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn find(&self, city: &Arc<City>, spec: &TermSpec) -> Option<usize> {
        let is_it = |known: &Entry| Arc::ptr_eq(&known.city, city) && known.spec == *spec;
        self.0.iter().position(is_it)
    }

    pub fn place_of(&mut self, city: &Arc<City>, spec: TermSpec) -> usize {
        self.find(city, &spec).unwrap_or_else(|| {
            let (city, lived) = (city.clone(), OnceLock::new());
            self.0.push(Entry { city, spec, lived });
            self.0.len() - 1
        })
    }

    pub fn lived(&self, at: usize) -> Lived {
        let Entry { city, spec, lived } = &self.0[at];
        let live = || match spec {
            TermSpec::Saved(save) => Ok(Term::open(city.clone(), save)),
            TermSpec::Branched(parent, change) => branch(&*self.lived(*parent)?, change),
            TermSpec::Tuned(save, number, value) => {
                Ok(Term::open(city.with_numbers([(&**number, *value)])?, save))
            }
        };
        lived.get_or_init(|| live().map(Arc::new)).clone()
    }

    /// Takes over whichever of its own `earlier` has lived.
    pub fn inherit(&mut self, earlier: &Terms) {
        // By place there, the place here. A parent always comes before its branches.
        let mut places: Vec<Option<usize>> = Vec::new();
        for Entry { city, spec, lived } in &earlier.0 {
            let place = match spec {
                TermSpec::Branched(parent, change) => places[*parent].and_then(|parent| {
                    self.find(city, &TermSpec::Branched(parent, change.clone()))
                }),
                _ => self.find(city, spec),
            };
            if let Some(place) = place {
                self.0[place].lived = lived.clone();
            }
            places.push(place);
        }
    }
}
