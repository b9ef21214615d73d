//! The workbench.

pub mod dialog;
pub mod screen;
pub mod screens;
pub mod workspace;
