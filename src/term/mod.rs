//! A term over time: advancing it, deciding in it, saving it, looking back at it and branching it.
//!
//! A term is always exactly the replay of its own save. It has no clock: it moves only when asked.

mod branch;
mod diary;
mod disk;
mod palace;
mod record;
mod replay;
mod save;
mod schedule;

use std::sync::Arc;

pub use branch::Change;
pub use palace::{Heard, Knowledge, Reading};
pub use record::{Line, Source};
pub use replay::{Difference, Replay, Sample};
pub use save::{Cut, Decision, Save, Settings};

use crate::calendar::{Hour, Span};
use crate::city::City;
use crate::engine::{Engine, LostRoll, Occurrence};
use crate::reading::Error;
use diary::Diary;

/// One term of one city on one seed, from the start of its run-in up to its present hour.
#[derive(Debug, Clone)]
pub struct Term {
    city: Arc<City>,
    /// Its hour is the one to catch up to.
    plan: Save,
    engine: Engine,
    diary: Diary,
    notes: Vec<String>,
}

impl Term {
    /// Lives the run-in, and stops as day 1 opens.
    pub fn new(city: impl Into<Arc<City>>, seed: u64) -> Term {
        Term::open(city, &Save::new(seed, Hour(0)))
    }

    /// Replays a save up to its hour. Whatever does not fit the city is skipped, and listed in [`Term::notes`].
    pub fn open(city: impl Into<Arc<City>>, save: &Save) -> Term {
        let mut term = Term::prepare(city.into(), save);
        term.catch_up();
        term
    }

    /// The city.
    pub fn city(&self) -> &Arc<City> {
        &self.city
    }

    /// How many hours of the term have been lived.
    pub fn hour(&self) -> Hour {
        self.engine.state().hour
    }

    /// Whether the term is over.
    pub fn is_finished(&self) -> bool {
        self.hour() == self.city.whole_span().end
    }

    /// What whoever opened the term should be told: that its city has changed, and what was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Lives on until `hour`, or until the term is over.
    pub fn advance_to(&mut self, hour: Hour) {
        self.diary.follow(&mut self.engine, hour.min(self.city.whole_span().end));
    }

    /// Sets a Palace box at the present hour. It first shows an hour later.
    pub fn decide(&mut self, box_name: &str, place: Option<&str>, value: f64) -> Result<(), Error> {
        if self.is_finished() {
            return Err(Error::new("this term is over. Branch it to decide otherwise."));
        }
        let decision = Decision::new(self.hour(), box_name, place, value);
        schedule::decided_variables(&self.city, &decision)?;
        self.plan.decisions.push(decision);
        self.engine.follow(schedule::resolve(&self.city, &self.plan).0);
        Ok(())
    }

    /// What the Palace knows now, and nothing that it does not.
    pub fn knowledge(&self) -> Knowledge {
        Knowledge::of(&self.city, &self.engine)
    }

    /// Every decision of the save, in its order.
    pub fn decisions(&self) -> &[Decision] {
        &self.plan.decisions
    }

    /// Every occurrence so far, the run-in's included, in the order in which they began.
    pub fn occurrences(&self) -> &[Occurrence] {
        &self.engine.state().occurrences
    }

    /// The save that replays to this very state.
    pub fn save(&self) -> Save {
        let mut save = self.plan.clone();
        save.hour = self.hour();
        save.fingerprint = Some(self.city.fingerprint().to_owned());
        save
    }

    /// From the start of the run-in to the present hour.
    pub fn lived(&self) -> Span {
        Span::new(self.city.whole_span().start, self.hour())
    }

    /// From day 1 to the present hour.
    pub fn span(&self) -> Span {
        Span::new(Hour(0), self.hour().max(Hour(0)))
    }
}

/// Opening in steps, for a caller that shows progress or may give up.
#[doc(hidden)]
impl Term {
    /// At the start of the run-in, with the save's hour still to be reached.
    pub fn prepare(city: Arc<City>, save: &Save) -> Term {
        let (orders, skipped) = schedule::resolve(&city, save);
        let engine = Engine::new(&city, save.seed, orders);
        let diary = Diary::new(&city, &engine);
        Term { notes: notes(&city, save, skipped), plan: save.clone(), city, engine, diary }
    }

    /// Like `prepare`, but starting from this term's last keyframe that holds for `save` too.
    pub fn fork(&self, save: &Save) -> Term {
        if !self.shares_luck_with(save) {
            return Term::prepare(self.city.clone(), save);
        }
        let (orders, skipped) = schedule::resolve(&self.city, save);
        let fork = schedule::fork_hour(self.engine.orders(), &orders).unwrap_or(save.hour).min(save.hour);
        Term {
            city: self.city.clone(),
            plan: save.clone(),
            engine: self.engine.resumed(self.diary.keyframe(fork).clone(), orders),
            diary: self.diary.rewound(fork),
            notes: notes(&self.city, save, skipped),
        }
    }

    /// The hour that its save had reached.
    pub fn goal(&self) -> Hour {
        self.plan.hour.min(self.city.whole_span().end)
    }

    pub fn catch_up(&mut self) {
        self.advance_to(self.goal());
    }

    pub fn plan(&self) -> &Save {
        &self.plan
    }

    pub fn shares_luck_with(&self, save: &Save) -> bool {
        self.plan.seed == save.seed && self.plan.settings == save.settings
    }

    /// The hour of the first decision or cut in which two terms of one city differ.
    pub fn fork_hour(&self, other: &Term) -> Option<Hour> {
        schedule::fork_hour(self.engine.orders(), other.engine.orders())
    }

    pub fn lost_rolls(&self) -> &[LostRoll] {
        &self.engine.state().lost_rolls
    }
}

fn notes(city: &City, save: &Save, skipped: Vec<String>) -> Vec<String> {
    let mut notes = Vec::new();
    if save.fingerprint.as_ref().is_some_and(|played_in| played_in != city.fingerprint()) {
        notes.push("The city has changed since this term was saved, so this replay may not go as the term did.".into());
    }
    let end = city.whole_span().end;
    if save.hour > end {
        notes.push(format!(
            "The save is at hour {}, but this city's term ends at hour {end}, so it stops there.",
            save.hour
        ));
    }
    for setting in save.settings.trigger.iter().chain(save.settings.stressors.iter().flatten()) {
        notes.push(format!("The setting \"{setting}\" is skipped: this city has no triggers or stressors."));
    }
    notes.extend(skipped);
    notes
}
