//! The dialogs that belong to no one mode.

pub mod export;
pub mod help;
pub mod open;
