//! Saves, parts of studies and observed series as files.

use std::path::Path;

use super::disk::{LARGEST_FILE, read_text, replace_file};
use crate::model::City;
use crate::model::input::{Error, Origin};
use crate::sim::Save;
use crate::study::{Observed, Survey};

impl Save {
    /// Reads a save from a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Save, Error> {
        let (file, text) = read_text(path.as_ref())?;
        Save::from_json(&file, &text)
    }

    /// Writes the save whole or not at all, replacing any file at `path`.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let text = self.to_json();
        if text.len() as u64 > LARGEST_FILE {
            let remedy = "Leave out its city, or some decisions.";
            let message = format!(
                "this save would be over {} MB, and could not be read back. {remedy}",
                LARGEST_FILE >> 20
            );
            return Err(Origin::file(path.as_ref().display()).fault(message).into());
        }
        replace_file(path.as_ref(), text.as_bytes())
    }
}

impl Observed {
    pub fn load(path: &Path, city: &City) -> Result<Observed, Error> {
        let (file, text) = read_text(path)?;
        Observed::from_text(&file, &text, city)
    }
}

impl Survey {
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let text = serde_json::to_string(self).map_err(|error| Error::new(error.to_string()))?;
        replace_file(path, (text + "\n").as_bytes())
    }

    pub fn load(path: &Path) -> Result<Survey, Error> {
        let (file, text) = read_text(path)?;
        Survey::from_json(&file, &text)
    }
}
