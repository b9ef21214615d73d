//! A short hash of how a term stands, which a save carries so that a replay that goes otherwise is found out.
//!
//! What is hashed is part of the save format, and must never change.

use sha2::{Digest, Sha256};

use super::Term;
use crate::sim::Save;

pub const UNTRUE: &str = "This replay does not come out as the saved term did, though the city is the same, so do not take it \
    for what happened. If the save was edited on purpose, delete its \"checksum\"; if not, look for another copy.";

impl Term {
    pub(super) fn checksum(&self) -> String {
        let mut hash = Sha256::new();
        let mut add = |number: i64| hash.update(number.to_le_bytes());
        add(self.hour().0.into());
        for sample in self.city.variables().map(|each| self.sample(each, self.hour())) {
            add(sample.actual.to_bits().cast_signed());
            add(sample.reported.map_or(i64::MIN, |reading| reading.value.to_bits().cast_signed()));
        }
        for each in self.occurrences() {
            add(each.variable.index() as i64);
            [Some(each.began), each.noticed, each.mended]
                .iter()
                .for_each(|hour| add(hour.map_or(i64::MIN, |hour| hour.0.into())));
        }
        format!("{:x}", hash.finalize())[..16].to_owned()
    }

    /// Once, on reaching the save's hour or an ending that the save did not have.
    pub(super) fn check_against_save(&mut self) {
        let is_due = self.hour() >= self.plan.hour || self.is_finished();
        if let Some(expected) = self.expected.take_if(|_| is_due).filter(|_| self.hour() <= self.plan.hour) {
            self.is_untrue = !self.has_checksum(&expected);
        }
    }

    fn has_checksum(&self, expected: &str) -> bool {
        expected.trim().eq_ignore_ascii_case(&self.checksum())
    }

    /// Whether this term can stand for a save with the same decisions, with no checksum of either against it.
    #[doc(hidden)]
    pub fn bears_out(&self, save: &Save) -> bool {
        let expected = save.checksum.as_ref().filter(|_| save.was_played_in(&self.city));
        !self.is_untrue && expected.is_none_or(|expected| self.has_checksum(expected))
    }

    /// Whether its replay came out otherwise than its save says, in the very city that it was played in.
    pub fn differs_from_its_save(&self) -> bool {
        self.is_untrue
    }
}
