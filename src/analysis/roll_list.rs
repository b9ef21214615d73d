//! Occurrences and near misses as a list: which are in it, and in what order.

use super::odds::Roll;
use super::unheard::{is_heard_late, is_never_heard};
use crate::model::{BoxId, Span};
use crate::sim::Term;

/// Which events are listed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum EventFilter {
    #[default]
    All,
    Unheard,
    LongShots,
    NearMisses,
}

impl EventFilter {
    pub const ALL: [EventFilter; 4] = [
        EventFilter::All,
        EventFilter::Unheard,
        EventFilter::LongShots,
        EventFilter::NearMisses,
    ];
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum RollColumn {
    #[default]
    Began,
    Heard,
    Lasted,
    Blame,
    Odds,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct RollOrder {
    pub column: RollColumn,
    pub is_reversed: bool,
}

impl RollOrder {
    /// The same column again turns the order round.
    pub fn by(self, column: RollColumn) -> RollOrder {
        RollOrder {
            column,
            is_reversed: column == self.column && !self.is_reversed,
        }
    }
}

pub fn list_rolls(
    term: &Term,
    span: Span,
    kind: Option<BoxId>,
    filter: EventFilter,
    order: RollOrder,
) -> Vec<Roll> {
    let city = term.city();
    let is_wanted = |roll: &Roll| {
        span.contains(roll.hour)
            && kind.map_or(city.is_failure(roll.variable), |id| {
                city[roll.variable].of == id
            })
    };

    let passes = |each: &Roll| match filter {
        EventFilter::All => true,
        EventFilter::Unheard => each
            .occurrence
            .is_some_and(|each| is_never_heard(&each) || is_heard_late(term, &each)),
        EventFilter::LongShots => each.is_long_shot(),
        EventFilter::NearMisses => each.occurrence.is_none(),
    };
    let mut listed: Vec<Roll> = Roll::all(term)
        .into_iter()
        .filter(is_wanted)
        .filter(passes)
        .collect();
    // The most remarkable come first: the earliest, the latest heard, the longest, the wrongly
    // blamed, the least likely.
    let key = |each: &Roll| match (order.column, each.occurrence) {
        (RollColumn::Began, _) => f64::from(each.hour.0),
        (RollColumn::Odds, _) => each.odds,
        (_, None) => f64::INFINITY,
        (RollColumn::Heard, Some(each)) => -each
            .noticed
            .map_or(f64::MAX, |hour| f64::from(hour - each.began)),
        (RollColumn::Lasted, Some(each)) => {
            -f64::from(each.mended.unwrap_or(term.hour()) - each.began)
        }
        (RollColumn::Blame, Some(each)) => each.belief.frame.map_or(f64::MAX, |frame| {
            -city[frame].cost - 100.0 * f64::from(Some(frame) != each.truth.frame)
        }),
    };
    listed.sort_by(|a, b| key(a).total_cmp(&key(b)));
    if order.is_reversed {
        listed.reverse();
    }
    listed
}
