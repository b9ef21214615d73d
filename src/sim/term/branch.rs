//! Changing one thing in a term, to replay it with the same luck.

use super::Term;
use crate::model::words::{capitalised, counted, figure};
use crate::model::{Error, Hour};
use crate::sim::{Cut, Decision, Save, schedule};

/// The one thing in which a branch differs from its parent. Decisions count from 1.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// That decision is never made.
    Drop(usize),
    /// That decision has another value.
    Set(usize, f64),
    /// That decision is made at another hour.
    Move(usize, Hour),
    /// Another decision is made in its stead.
    Replace(usize, Decision),
    /// One more decision is made.
    Add(Decision),
    /// A loop is cut.
    Cut(Cut),
}

impl Term {
    /// The term with one thing changed. A finished term's branch runs to its own end; an unfinished one's stops at
    /// its parent's hour.
    pub fn branch(&self, change: &Change) -> Result<Term, Error> {
        Ok(self.lived_as(&self.changed_save(change)?))
    }

    /// The save of that branch, named for its change and not yet replayed.
    #[doc(hidden)]
    pub fn changed_save(&self, change: &Change) -> Result<Save, Error> {
        let mut save = self.save_to_change();
        save.parent = None;
        if self.is_finished() {
            save.hour = self.city.whole_span().end;
        }
        save.name = Some(capitalised(&match change {
            Change::Drop(number) => {
                format!("without {}", self.subject(&save.decisions.remove(self.decision_index(*number)?)))
            }
            Change::Set(number, value) => self.amend(&mut save, *number, |decision| decision.value = *value)?,
            Change::Move(number, hour) => self.amend(&mut save, *number, |decision| decision.hour = *hour)?,
            Change::Replace(number, other) => self.amend(&mut save, *number, |decision| *decision = other.clone())?,
            Change::Add(decision) => {
                self.insert(&mut save, decision.clone())?;
                format!("{} set to {}", self.subject(decision), figure(decision.value))
            }
            Change::Cut(cut) => {
                schedule::cut_order(&self.city, cut)?;
                self.check_reached(cut.hour)?;
                save.cuts.push(cut.clone());
                format!("without {}", self.city.loops_title(&[self.city.find_loop(&cut.loop_name)?]))
            }
        }));
        Ok(save)
    }

    /// "upkeep in Low Street": what a decision is about, in the city's own spelling.
    #[doc(hidden)]
    pub fn subject(&self, decision: &Decision) -> String {
        let Ok(variables) = decision.variables(&self.city) else {
            return decision.box_name.clone();
        };
        match (&variables[..], &decision.place) {
            ([only], _) => self.city.title(*only),
            (_, Some(place)) => format!("{} in {place}", self.city.box_name(variables[0])),
            (_, None) => format!("{} everywhere", self.city.box_name(variables[0])),
        }
    }

    /// "Upkeep in Low Street set to 1.50", or "called off" for a remedy that is put back to where it rests.
    #[doc(hidden)]
    pub fn decision_title(&self, decision: &Decision) -> String {
        let id = self.city.find_box(&decision.box_name).ok();
        let is_called_off =
            id.is_some_and(|id| self.city.rules().remedies.contains_key(&id) && self.city[id].start == decision.value);
        let how = match (is_called_off, id.is_some_and(|id| self.city[id].floor < self.city[id].start)) {
            (true, true) => "put back to normal".to_owned(),
            (true, false) => "called off".to_owned(),
            (false, _) => format!("set to {}", figure(decision.value)),
        };
        format!("{} {how}", capitalised(&self.subject(decision)))
    }

    /// Returns the change in words.
    fn amend(&self, save: &mut Save, number: usize, amend: impl FnOnce(&mut Decision)) -> Result<String, Error> {
        let index = self.decision_index(number)?;
        let old = save.decisions[index].clone();
        let mut new = old.clone();
        amend(&mut new);
        if (&new.box_name, &new.place) != (&old.box_name, &old.place) && new.about == old.about {
            new.about = None;
        }
        if new.hour == old.hour {
            schedule::decided(&self.city, &new, number)?;
            save.decisions[index] = new.clone();
        } else {
            save.decisions.remove(index);
            self.insert(save, new.clone())?;
        }
        let subject = self.subject(&new);
        let shift = match new.hour - old.hour {
            0 => String::new(),
            hours => {
                format!(" {} {}", crate::model::length_in_words(hours), if hours < 0 { "earlier" } else { "later" })
            }
        };
        Ok(if subject != self.subject(&old) {
            format!("{subject} instead{shift}")
        } else if new.value != old.value || shift.is_empty() {
            format!("{subject} set to {}{shift}", figure(new.value))
        } else {
            format!("{subject}{shift}")
        })
    }

    /// After every decision of its hour, so that it is the one that holds.
    fn insert(&self, save: &mut Save, decision: Decision) -> Result<(), Error> {
        schedule::decided(&self.city, &decision, 0)?;
        self.check_reached(decision.hour)?;
        save.decisions.insert(
            save.decisions.iter().rposition(|made| made.hour <= decision.hour).map_or(0, |at| at + 1),
            decision,
        );
        Ok(())
    }

    fn check_reached(&self, hour: Hour) -> Result<(), Error> {
        if hour >= self.hour() && self.is_finished() {
            return Err(Error::new(format!("this term was over by hour {}. Choose an earlier one.", self.hour())));
        }
        if hour > self.hour() {
            return Err(Error::new(format!(
                "this term has only reached hour {}. Choose that hour or an earlier one.",
                self.hour()
            )));
        }
        Ok(())
    }

    fn decision_index(&self, number: usize) -> Result<usize, Error> {
        match self.decisions().len() {
            count if (1..=count).contains(&number) => Ok(number - 1),
            0 => Err(Error::new("this term has no decisions to change. Add one instead.")),
            count => Err(Error::new(format!(
                "there is no decision {number}. This term has {}, counted from 1.",
                counted(count, "decision")
            ))),
        }
    }
}
