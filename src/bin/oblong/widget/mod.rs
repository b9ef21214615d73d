//! The pieces that screens are made of. They draw what they are handed, and know nothing of open terms or files.

pub mod axis;
pub mod breakdown;
pub mod controls;
pub mod figure;
pub mod sheet;
pub mod sparkline;
pub mod strip;
pub mod theme;
pub mod timeline;
