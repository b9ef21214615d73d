//! The core and the commands, tested from outside. One program, so that it is linked once.

mod built_in;
mod commands;
mod events;
mod faults;
mod generated;
mod hour;
mod properties;
mod saves;
mod tiny;
mod worked;
