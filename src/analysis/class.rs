//! Many terms on one luck: where each left the last of the others.

use crate::model::{City, Hour};
use crate::sim::{Save, fork_hours};

#[derive(Debug, Clone, PartialEq)]
pub struct Parting {
    /// Until when it decided just as some other did. None if some other never differs from it.
    pub hour: Option<Hour>,
    /// Those others, by place.
    pub from: Vec<usize>,
}

/// One for each save, which must all have the same luck.
pub fn partings(city: &City, saves: &[&Save]) -> Vec<Parting> {
    let parting = |(at, forks): (usize, Vec<Option<Hour>>)| {
        let others = || forks.iter().enumerate().filter(|other| other.0 != at);
        let hour = others().map(|other| *other.1).max_by_key(|fork| fork.unwrap_or(Hour(i32::MAX))).flatten();
        Parting { hour, from: others().filter(|other| *other.1 == hour).map(|other| other.0).collect() }
    };
    fork_hours(city, saves).into_iter().enumerate().map(parting).collect()
}
