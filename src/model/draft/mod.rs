//! A city as it is being drawn: its files, sound or not, read as boxes and arrows.
//!
//! Every change is an edit to the ordinary files, so the picture, the typed text and the disk cannot
//! disagree. Nothing here knows how large a box is drawn, or of a run.

mod arrows;
mod boxes;
mod change;
mod copying;
mod files;
mod history;
mod lines;
mod names;
mod page;
mod references;
mod removing;
mod runnable;
mod terms;
mod typing;

pub use change::Change;
pub use copying::Copied;
pub use files::{Draft, Position, WrittenRow};
pub use history::History;
pub use lines::{TypedLine, TypedWait, has_an_arrow, read_lines};
pub use names::{Completion, completions, free_name, unknown_names};
pub use page::{ArrowKey, DraftArrow, DraftBox, DraftPage};
pub use runnable::{Runnable, runnable};
pub use typing::page_as_text;
