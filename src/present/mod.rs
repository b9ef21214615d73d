//! Data into words, figures, diagram layouts, SVG and HTML.
//!
//! The commands and the window only show what is made here. Nothing here knows of iced, or of the disk.

pub mod lesson;
pub mod results;
pub mod tables;
