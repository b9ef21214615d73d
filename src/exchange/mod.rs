//! Other people's formats. Exporting reads a term and never changes it.

mod tables;

pub use tables::{Export, write_events, write_news, write_record, write_values};
