//! The window with no display, driven by clicks and keys, and read by the words on it.

mod branching;
mod designing;
mod driver;
mod importing;
mod keeping;
mod keyboard;
mod looking;
mod opening;
mod playing;
mod questions;
mod rummaging;
mod screens;
mod teaching;
mod tour;
