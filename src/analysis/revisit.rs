//! A term as it was played, beside its replay on a later version of its city.

use std::sync::Arc;

use crate::model::{City, DAY, Hour, Span, VariableId};
use crate::sim::{Term, means, save_to_relive};

pub struct Revisit {
    pub today: Term,
    /// What is different in the city.
    pub changes: Vec<String>,
    /// Each decision, cut or setting that the replay had to skip.
    pub skipped: Vec<String>,
    /// Each yardstick of the old city, with its average in the whole days that both lived: then, and if it is still there, now.
    pub averages: Vec<(VariableId, f64, Option<f64>)>,
}

pub fn revisit(then: &Term, city: Arc<City>) -> Revisit {
    let mut save = save_to_relive(then);
    save.hour = if then.is_finished() { city.whole_span().end } else { save.hour };
    save.fingerprint = None;
    let today = Term::open(city.clone(), &save);
    let span = Span::new(Hour(0), then.hour().min(today.hour()).floor_to(DAY));
    let (old, new) = (means(then, span), means(&today, span));
    let average = |variable| (variable, old[variable], city.counterpart(then.city(), variable).map(|each| new[each]));
    Revisit {
        changes: city.changes_since(then.city()),
        skipped: today.notes(),
        averages: then.city().yardsticks().iter().map(|each| average(each.variable)).collect(),
        today,
    }
}
