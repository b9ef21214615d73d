//! The dialogs of the workbench.

pub mod add_step;
pub mod find;
pub mod new_game;
pub mod rename;
