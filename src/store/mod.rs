//! The disk: saves, cities' folders, the data folder, and other people's formats.

pub mod archive;
pub mod cities;
pub mod disk;
pub mod import;
pub mod paths;
