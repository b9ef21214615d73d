//! The window. This is the only module that knows iced.

pub mod app;
mod chair;
mod context;
mod diagrams;
mod dialog;
mod jobs;
mod keys;
mod lesson;
mod repaint;
mod screen;
mod widget;
mod workbench;
