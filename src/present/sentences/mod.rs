//! Answers in plain sentences, one file for each kind of question.
//!
//! Every figure is handed in by the analysis. A sentence is built from its parts, and never edited afterwards.

mod decisions;

pub use decisions::*;
