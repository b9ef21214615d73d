//! Questions put to a term: what moved a variable, what a loop did to it, and how two terms differ.
//!
//! Every answer is read from the record or from a replay, and no question changes the term.

mod breakdown;
mod compare;
mod cutting;
mod news;
mod ranking;
mod sentences;

pub use breakdown::{Breakdown, By, Level, Part, Subject};
pub use compare::{EventChanges, event_changes, events_behind};
pub use cutting::{CutEffect, cut_effect, cut_to_ask};
pub use news::news_in_words;
pub use ranking::{Ranked, Ranking, first_to_show, rank};
pub use sentences::{
    comparison, course, event_changes_in_words, how_it_is_checked, loop_verdict, mover, span_in_words,
};
