//! The pieces that screens are made of. They draw what they are handed, and know nothing of open terms or files.

pub mod axis;
pub mod board;
pub mod breakdown;
pub mod career;
pub mod chooser;
pub mod controls;
pub mod diagram;
pub mod figure;
pub mod focusable;
pub mod keepsake;
pub mod pairs;
pub mod rows;
pub mod sheet;
pub mod sparkline;
pub mod spread;
pub mod strip;
pub mod svg;
pub mod theme;
pub mod timeline;
