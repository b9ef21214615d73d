//! The core and the commands, tested from outside. One program, so that it is linked once.

mod blame;
mod built_in;
mod chair;
mod commands;
mod events;
mod faults;
mod generated;
mod hour;
mod properties;
mod purposes;
mod remedies;
mod review;
mod saves;
mod sentences;
mod settings;
mod times;
mod tiny;
mod worked;
mod worth;
