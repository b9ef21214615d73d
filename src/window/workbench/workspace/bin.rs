//! Deleting a branch's file so that it can be had back.

use std::path::{Path, PathBuf};

use oblong::model::Error;
use oblong::store::disk::replace_file;

/// A file that has been moved to `deleted` in the data folder.
#[derive(Debug, Clone, PartialEq)]
pub struct Deleted {
    was: PathBuf,
    is: PathBuf,
}

impl Deleted {
    pub fn new(file: &Path, data_folder: Option<&Path>) -> Result<Deleted, Error> {
        let folder = data_folder.ok_or_else(|| Error::new("there is no home folder to keep it in."))?.join("deleted");
        std::fs::create_dir_all(&folder)
            .map_err(|error| Error::new(format!("{} could not be made: {error}.", folder.display())))?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is =
            (1..).map(|number| folder.join(format!("{number}-{name}"))).find(|path| !path.exists()).unwrap_or_default();
        carry(file, &is)?;
        Ok(Deleted { was: file.to_owned(), is })
    }

    pub fn restore(&self) -> Result<(), Error> {
        if self.was.exists() {
            let (was, is) = (self.was.display(), self.is.display());
            return Err(Error::new(format!("another file is now called {was}. The deleted one is still {is}.")));
        }
        carry(&self.is, &self.was)
    }
}

/// By copying, since the two may be on different disks. The old one goes only once the new one is whole.
fn carry(from: &Path, to: &Path) -> Result<(), Error> {
    let fail = |error: std::io::Error| Error::new(format!("{} could not be moved: {error}.", from.display()));
    replace_file(to, &std::fs::read(from).map_err(fail)?)?;
    std::fs::remove_file(from).map_err(fail)
}
