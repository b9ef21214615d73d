//! Which occurrences two terms share. With the same luck, one event at one place and hour is one occurrence.

use std::collections::BTreeSet;

use crate::calendar::Span;
use crate::city::{City, VariableId};
use crate::engine::Occurrence;
use crate::term::Term;

/// How a second term's occurrences differ from a first's.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct EventChanges {
    pub stayed: Vec<Occurrence>,
    pub vanished: Vec<Occurrence>,
    pub appeared: Vec<Occurrence>,
    /// How many appeared on a roll that the first term lost, because its last failure was still unmended.
    pub on_lost_rolls: usize,
}

/// Compares the occurrences that began in `span`, of the events that `is_wanted`. Both terms are of one city.
pub fn event_changes(first: &Term, second: &Term, span: Span, is_wanted: impl Fn(VariableId) -> bool) -> EventChanges {
    let span = span.within(first.lived()).within(second.lived());
    let of = |term: &Term| -> Vec<Occurrence> {
        term.failures().copied().filter(|each| span.contains(each.began) && is_wanted(each.variable)).collect()
    };
    let identity = |each: &Occurrence| (each.began, each.variable);
    let (ours, mut appeared) = (of(first), of(second));
    let (our_set, their_set): (BTreeSet<_>, BTreeSet<_>) =
        (ours.iter().map(identity).collect(), appeared.iter().map(identity).collect());
    let (stayed, vanished) = ours.iter().partition(|each| their_set.contains(&identity(each)));
    appeared.retain(|each| !our_set.contains(&identity(each)));
    let was_lost =
        |each: &&Occurrence| first.lost_rolls().iter().any(|lost| (lost.hour, lost.variable) == identity(each));
    EventChanges { stayed, vanished, on_lost_rolls: appeared.iter().filter(was_lost).count(), appeared }
}

/// The failures nearest upstream of a variable: itself, if it is one.
pub fn events_behind(city: &City, variable: VariableId) -> BTreeSet<VariableId> {
    let mut seen = BTreeSet::from([variable]);
    let mut ring = seen.clone();
    loop {
        let events: BTreeSet<_> = ring.iter().copied().filter(|&each| city.is_failure(each)).collect();
        if !events.is_empty() || ring.is_empty() {
            return events;
        }
        let causes = ring.iter().flat_map(|&each| &city[each].incoming).flat_map(|&link| &city[link].causes);
        ring = causes.map(|cause| cause.0).filter(|&cause| seen.insert(cause)).collect();
    }
}
