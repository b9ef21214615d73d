//! Reading what people wrote: text in any common encoding, tables, names and numbers, and saying what is wrong.
//!
//! Nothing here knows what the files describe.

mod cell;
mod fault;
mod name;
mod rewrite;
mod table;
mod text;

pub use cell::{an_hour_or_more, length_in_hours, number, whole_hours};
pub use fault::{Error, Fault, Origin, Report};
pub use name::{Index, Name, key, nearest, unknown};
pub use table::{Row, Schema};
pub use text::{decode, line_at, read_file};
