//! Living a city: luck, the hour, and the term that keeps its record.
//!
//! The same seed, settings and decisions give the same bits, so nothing here may know the real time.

pub mod engine;
mod knowledge;
mod luck;
mod save;
mod schedule;
mod settings;
mod term;

pub use engine::{Belief, Headline, Inquiry, LANES, Occurrence};
pub use knowledge::{Heard, Knowledge, News, Reading};
pub use luck::Dice;
pub use save::{About, Cut, Decision, Save, Settings};
pub use schedule::fork_hours;
pub use term::*;
