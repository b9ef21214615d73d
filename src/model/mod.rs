//! What a city is: its files as they were written, the checked `City` that is read from them, and its time.
//!
//! Nothing here knows of a term, or of the disk.

mod city;
pub mod input;
mod time;
pub mod words;

pub use city::*;
pub use input::{Error, Fault};
pub use time::*;
