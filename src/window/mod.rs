//! The window. This is the only module that knows iced.

pub mod app;

pub mod screen;
pub mod widget;
pub mod workspace;
