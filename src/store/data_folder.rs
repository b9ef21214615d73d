//! The user's data folder, where the window keeps whatever has no other place.

use std::path::PathBuf;

use super::archive::Archive;
use super::disk::make_folder;
use super::paths::{free_path, named};
use crate::model::Error;

/// None where the user has no home folder.
#[derive(Debug, Clone)]
pub struct DataFolder(pub Option<PathBuf>);

impl DataFolder {
    /// One of the folders in it, which need not be there yet.
    pub fn part(&self, part: &str) -> Result<PathBuf, Error> {
        let path = self.0.as_ref().map(|folder| folder.join(part));
        path.ok_or_else(|| Error::new("there is no home folder to keep it in."))
    }

    /// The same, made if it is not there.
    pub fn made(&self, part: &str) -> Result<PathBuf, Error> {
        self.part(part)
            .and_then(|folder| make_folder(&folder).map(|()| folder))
    }

    /// A free place in one of its parts, for a folder that is called after `name`.
    pub fn new_folder(&self, part: &str, name: &str) -> Result<PathBuf, Error> {
        Ok(free_path(named(&self.made(part)?, name, "")))
    }

    pub fn archive(&self) -> Archive {
        Archive::in_data_folder(self.0.as_deref())
    }
}
