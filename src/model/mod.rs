//! What a city is: the `Document` as it was written, edits to it, the checked `City` that it gives,
//! and its time.
//!
//! Nothing here knows of a term, or of the disk.

mod calendar;
mod city;
pub mod cycles;
mod document;
pub mod draft;
pub mod equation;
pub mod input;
mod own_time;
pub(crate) mod tables;
mod time;
pub mod words;

pub use calendar::{Calendar, Period, RoundTime};
pub use city::*;
pub use document::{Document, Edit, FOLDERS, SETTINGS};
pub use input::{Error, Fault};
pub use own_time::OwnTime;
pub use time::*;
