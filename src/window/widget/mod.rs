//! The pieces that screens are made of. They draw what they are handed, and know nothing of open
//! terms or files.

mod chooser;
mod controls;
mod export;
mod focusable;
mod gesture;
mod rows;
mod sheet;
mod theme;

pub use chooser::chooser;
pub use controls::*;
pub use export::*;
pub use focusable::{FocusableControl, step_focus, step_focus_within, unfocus};
pub use gesture::{Gesture, Touch, gesture, touch};
pub use rows::{Rows, stepped};
pub use sheet::{Input, Painted};
pub use theme::{BOLD, SANS, iced_font, rgba, theme_of};
