//! The window with no display, driven by clicks and keys, and read by the words on it.

mod branching;
mod designing;
mod driver;
mod importing;
mod keeping;
mod keyboard;
mod looking;
mod old_terms;
mod opening;
mod playing;
mod questions;
mod rummaging;
mod safekeeping;
mod screens;
#[path = "../../../../tests/core/small_disk.rs"]
mod small_disk;
mod teaching;
mod tour;
