//! A short hash of how a term stands, which a save carries so that a replay that goes otherwise is
//! found out.
//!
//! What is hashed is part of the save format, and must never change.

use sha2::{Digest, Sha256};

use super::Term;

pub const UNTRUE: &str = "This replay does not come out as the saved term did, though the city is the same, so do not take it \
    for what happened. If the save was edited on purpose, delete its \"checksum\"; if not, look for another copy.";

pub fn checksum(term: &Term) -> String {
    let mut hash = Sha256::new();
    let mut add = |number: i64| hash.update(number.to_le_bytes());
    add(term.hour().0.into());
    for sample in term
        .city
        .variables()
        .map(|each| term.sample(each, term.hour()))
    {
        add(sample.actual.to_bits().cast_signed());
        add(sample
            .reported
            .map_or(i64::MIN, |reading| reading.value.to_bits().cast_signed()));
    }
    for each in term.occurrences() {
        add(each.variable.index() as i64);
        [Some(each.began), each.noticed, each.mended]
            .iter()
            .for_each(|hour| add(hour.map_or(i64::MIN, |hour| hour.0.into())));
    }
    format!("{:x}", hash.finalize())[..16].to_owned()
}

pub fn is_of(term: &Term, written: &str) -> bool {
    written.trim().eq_ignore_ascii_case(&checksum(term))
}
