//! The pieces that screens are made of. They draw what they are handed, and know nothing of open
//! terms or files.

mod chooser;
mod controls;
mod export;
mod focusable;
mod gesture;
mod rows;
mod scrolled_window;
mod sheet;
mod theme;

pub use chooser::chooser;
pub use controls::*;
pub use export::*;
pub use focusable::{FocusableControl, select_text, step_focus, step_focus_within, unfocus};
pub use gesture::{Gesture, Touch, gesture, touch};
pub use rows::{Rows, stepped};
pub use scrolled_window::{
    scroll_window_by, scroll_window_to, scroll_window_to_end, scrolled_window,
};
pub use sheet::{Input, Painted};
pub use theme::{BOLD, SANS, iced_font, rgba, theme_of};
