//! Questions put to a term: what happened, what moved a variable, what a loop or a decision did, and how two terms differ.
//!
//! Every answer is read from the record or from a replay, and no question changes the term.

mod breakdown;
mod class;
mod compare;
mod cutting;
mod divergence;
mod finding;
mod news;
mod occurrences;
mod odds;
mod paper;
mod path;
mod ranking;
mod reports;
mod review;
mod revisit;
mod sentences;
mod summary;
mod unheard;
mod why;

pub use breakdown::*;
pub use class::{Parting, partings};
pub use compare::{Effect, EventChanges, difference, effects, event_changes, events_behind, shared_days};
pub use cutting::{CutEffect, cut_effect, cut_to_ask, loops_reaching, try_cut};
pub use divergence::{Divergence, divergence};
pub use finding::{Evidence, Finding};
pub use news::news_in_words;
pub use occurrences::{aftermath_in_words, blame_in_words, hearing_in_words, history_in_words, is_never_heard};
pub use odds::{Roll, Tally, tally};
pub use paper::{Issue, Item, issue, weeks_with_news};
pub use path::*;
pub use ranking::{Ranked, Ranking, first_to_show, rank};
pub use reports::{Report, reports};
pub use review::{Review, rank_reviews, review};
pub use revisit::revisit;
pub use sentences::{
    comparison, course, event_changes_in_words, how_it_is_checked, loop_verdict, mover, span_in_words,
    strongest_in_words,
};
pub use summary::{outcome_in_words, summary};
pub use unheard::{Unheard, unheard};
pub use why::{cause_behind, trail_end};
