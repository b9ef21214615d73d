//! The sheet of Draw: a draft's page as cards, each with its timeline, and the arrows between them.
//!
//! Unlike a `Diagram`, it needs no city that runs, and is laid out quickly enough to follow a drag.

mod arrange;
mod camera;
mod layout;
mod loops;
mod paint;
mod pulses;
mod timelines;

pub use arrange::{APART, arranged, free_spot, spreading};
pub use camera::Camera;
pub use layout::{Card, Hit, Layout};
pub use loops::FoundLoop;
pub use paint::{Drawing, Marked, Part, nudge_buttons, rubber_band};
pub use pulses::Pulses;
pub use timelines::{BoxTimeline, box_chart, timelines};
