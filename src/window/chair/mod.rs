//! The game.

pub mod desk;
