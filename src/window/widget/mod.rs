//! The pieces that screens are made of. They draw what they are handed, and know nothing of open terms or files.

pub mod chooser;
pub mod controls;
pub mod export;
pub mod focusable;
pub mod gesture;
pub mod rows;
pub mod sheet;
pub mod theme;
