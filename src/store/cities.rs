//! A city written out as a folder, whole or one changed file at a time.

use std::path::Path;

use super::disk::{make_folder, replace_file};
use crate::model::input::Origin;
use crate::model::{City, Error};

/// Refuses a folder that has anything in it, so that no city is ever written over.
pub fn check_is_free(folder: &Path) -> Result<(), Error> {
    if folder.exists() && !std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Origin::file(folder.display())
            .fault("something is here already. Name a new or an empty folder.")
            .into());
    }
    Ok(())
}

pub fn write_city(city: &City, folder: &Path) -> Result<(), Error> {
    check_is_free(folder)?;
    city.files().try_for_each(|(path, bytes)| {
        make_folder(folder.join(path).parent().unwrap_or(folder))?;
        replace_file(&folder.join(path), bytes)
    })
}

/// Writes the files in which `changed` differs from `read`, and returns their paths. Nothing is written if one of them
/// has been edited since `read` was read from the folder.
pub fn write_back(read: &City, changed: &City, folder: &Path) -> Result<Vec<String>, Error> {
    let differing: Vec<_> = read.files().zip(changed.files()).filter(|(old, new)| old != new).collect();
    for ((path, old), _) in &differing {
        if std::fs::read(folder.join(path)).ok().as_deref() != Some(old) {
            let message = "this file has changed since it was last read whole. Mend or save it, and then try again.";
            return Err(Origin::file(path).fault(message).into());
        }
    }
    differing
        .into_iter()
        .map(|(_, (path, bytes))| replace_file(&folder.join(path), bytes).map(|()| path.to_owned()))
        .collect()
}
