//! Other people's formats. Exporting reads a term and never changes it.

mod folders;
mod import;
mod results;
mod tables;

pub use folders::{check_is_free, write_back, write_city};
pub use import::{Imported, NOTES, NUDGED, import, import_bytes};
pub use results::Results;
pub use tables::{Export, table_as_csv, write_events, write_news, write_record, write_values};
