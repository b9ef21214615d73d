//! Data into words, figures, diagram layouts, SVG and HTML.
//!
//! The commands and the window only show what is made here. Nothing here knows of iced, or of the
//! disk.

// An axis may round differently on another machine: no term depends on it.
#![allow(clippy::disallowed_methods)]

pub mod balance;
pub mod chart;
pub mod class_table;
pub mod diagram;
pub mod drawing;
pub mod figure;
pub mod lesson;
pub mod map;
pub mod report;
pub mod results;
pub mod sentences;
pub mod share_list;
pub mod tables;
