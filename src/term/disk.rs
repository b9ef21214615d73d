//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;

use crate::reading::{Error, Origin};

/// Writes beside `path` under a temporary name, flushes, then renames.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        // Renaming over a link or a device would replace it, where writing was meant to go through it.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(path, bytes);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file =
            tempfile::Builder::new().prefix(".oblong").make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| {
        let remedy = match error.kind() {
            io::ErrorKind::NotFound => "Make its folder first.",
            io::ErrorKind::StorageFull => "Free some space, and try again.",
            _ => "Choose a place where you may write.",
        };
        Origin::file(path.display()).fault(format!("this file could not be written: {}. {remedy}", error.kind())).into()
    })
}
