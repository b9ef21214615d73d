//! A branch in which the policy decides afresh after the change, instead of repeating its later decisions.

use super::Term;
use super::policy::Spared;
use crate::model::{Error, Hour};
use crate::sim::{Decision, Save};

#[doc(hidden)]
impl Term {
    /// The decisions of this term that `other` does not have.
    pub fn decisions_not_in<'a>(&'a self, other: &'a Save) -> impl Iterator<Item = &'a Decision> {
        self.decisions().iter().filter(|decision| !other.decisions.contains(decision))
    }

    /// Lives `changed`, one of this term's branches, with the term's policy in the chair from the fork on. The policy
    /// leaves the changed lever alone for as long as it would after deciding it, or it would undo the change next morning.
    pub fn branch_afresh(&self, changed: &Save) -> Result<Term, Error> {
        let policy = self.plan.policy.as_deref();
        let policy = policy.ok_or_else(|| Error::new("no policy played this term, so none can decide afresh."))?;
        let Some(fork) = self.fork(changed).fork_hour(self) else { return Ok(self.lived_as(changed)) };
        let is_new = |decision: &Decision| !self.decisions().contains(decision);
        let mut spared = Spared::new();
        for decision in self.decisions_not_in(changed).chain(changed.decisions.iter().filter(|each| is_new(each))) {
            for variable in decision.variables(&self.city)? {
                let hour = spared.entry(variable).or_insert(decision.hour);
                *hour = decision.hour.max(*hour);
            }
        }
        let mut save = changed.clone();
        save.decisions.retain(|decision| decision.hour <= fork || is_new(decision));
        save.name = save.name.map(|name| format!("{name}, then decided afresh"));
        let mut branch = self.fork(&save);
        branch.advance_to((fork + 1).max(Hour(0)).min(save.hour));
        branch.follow_policy_sparing(policy, save.hour, &spared)?;
        if branch.decisions().is_sorted_by_key(|decision| decision.hour) {
            return Ok(branch);
        }
        // A decision that was put off is ahead of the policy's in the list, which is numbered by place.
        let mut save = branch.plan.clone();
        save.decisions.sort_by_key(|decision| decision.hour);
        Ok(branch.lived_as(&save))
    }

    /// Its save, to be replayed in another version of the city. If it has ended here, it may last longer there.
    pub fn save_for_another_city(&self) -> Save {
        let mut save = self.save_to_change();
        save.hour = if self.is_finished() { self.city.whole_span().end } else { save.hour };
        save
    }

    /// `save` replayed, sharing what it can with this term.
    pub fn lived_as(&self, save: &Save) -> Term {
        let mut term = self.fork(save);
        term.catch_up();
        term
    }
}
