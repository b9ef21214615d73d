//! The core and the commands, tested from outside. One program, so that it is linked once.

mod blame;
mod built_in;
mod chair;
mod commands;
mod events;
mod faults;
mod generated;
mod hour;
mod importing;
mod lanes;
mod numbers;
mod properties;
mod purposes;
mod remedies;
mod review;
mod saves;
mod sentences;
mod settings;
mod statistics;
mod studies;
mod times;
mod tiny;
mod tuning;
mod worked;
mod worth;
