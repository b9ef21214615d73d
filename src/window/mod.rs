//! The window. This is the only module that knows iced.

pub mod app;
mod chair;
mod diagrams;
mod dialog;
mod jobs;
mod keys;
mod lesson;
mod screen;
mod widget;
mod workbench;
