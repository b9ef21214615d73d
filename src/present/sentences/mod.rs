//! Answers in plain sentences, one file for each kind of question.
//!
//! Every figure is handed in by the analysis. A sentence is built from its parts, and never edited afterwards.

mod comparison;
mod cuts;
mod decisions;
mod finding;
mod news;
mod occurrence;
mod odds;
mod paper;
mod review;
mod summary;
mod time;
mod unheard;
mod variable;
mod why;

pub use comparison::*;
pub use cuts::*;
pub use decisions::*;
pub use finding::*;
pub use news::*;
pub use occurrence::*;
pub use odds::*;
pub use paper::*;
pub use review::*;
pub use summary::*;
pub use time::*;
pub use unheard::*;
pub use variable::*;
pub use why::*;
