//! Reading a file of a sane size, and writing one so that a crash or a full disk leaves the old one
//! whole.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::paths::{folder_of, free_path, named};
use crate::model::Error;
use crate::model::input::{Origin, decode, is_a_device};

pub const LARGEST_FILE: u64 = 16 << 20;
const CLOSE_IT: &str = "Close it in the spreadsheet or other program that has it, and try again.";

/// A file's bytes, or what to tell the person who named it.
pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length as u64 > LARGEST_FILE => Err(format!(
            "this file is over {} MB, the most that is read. Is it the right one?",
            LARGEST_FILE >> 20
        )),
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err("there is no such file. Check the path.".into())
        }
        Err(_) if path.is_dir() => Err("this is a folder. Name a file in it.".into()),
        Err(error) if is_held_open(&error) => Err(format!("this file is in use. {CLOSE_IT}")),
        Err(error) => Err(format!(
            "this file cannot be read: {error}. Check that you may open it."
        )),
    }
}

/// The same, for a file that another file names. A pipe or a device would be waited on for ever.
pub fn read_named_file(path: &Path) -> Result<Vec<u8>, String> {
    if path
        .metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
    {
        return Err("this is a device or a pipe. Name an ordinary file.".into());
    }
    read_file(path)
}

/// Writes beside `path` under a temporary name, flushes, then renames.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace_file_from(path, bytes)
}

/// The same, for what may be too large to hold in memory.
pub fn replace_file_from(path: &Path, mut source: impl Read) -> Result<(), Error> {
    check_name(path)?;
    let mut write = || -> io::Result<()> {
        // Renaming over a link or a device would replace it, where writing was meant to go through
        // it.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let permissions = match path.metadata() {
            Ok(existing) if !existing.is_file() => {
                return io::copy(&mut source, &mut std::fs::File::create(path)?).map(drop);
            }
            // Renaming asks only the folder's leave, and would get round that of a file that has
            // been protected.
            Ok(existing) if existing.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            existing => existing.ok().map(|existing| existing.permissions()),
        };
        let folder = folder_of(&path);
        let mut file = tempfile::Builder::new()
            .prefix(".oblong")
            .make_in(folder, |path| std::fs::File::create_new(path))?;
        // Some disks have no permissions to keep.
        permissions
            .into_iter()
            .for_each(|permissions| _ = file.as_file().set_permissions(permissions));
        io::copy(&mut source, file.as_file_mut())?;
        file.as_file().sync_all()?;
        file.persist(&path)
            .map_err(|failed| check_is_closed(&path).err().unwrap_or(failed.error))?;
        // So that the new name outlasts a power cut, on the systems that can open a folder.
        _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(|error| not_written(path, &error))
}

/// Refuses now what `replace_file` would refuse after long work, as far as that can be told. It
/// leaves nothing behind.
pub fn check_can_write(path: &Path) -> Result<(), Error> {
    check_name(path)?;
    let check = || -> io::Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        check_is_closed(&path)?;
        match path.metadata() {
            Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(existing) if !existing.is_file() => Ok(()),
            Ok(existing) if existing.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            _ => tempfile::Builder::new()
                .prefix(".oblong")
                .tempfile_in(folder_of(&path))?
                .write_all(b"\n"),
        }
    };
    check().map_err(|error| not_written(path, &error))
}

/// On Windows, what is written to `aux.csv` goes to a device. A bare `NUL` is meant to.
fn check_name(path: &Path) -> Result<(), Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if cfg!(windows) && name.contains('.') && is_a_device(&name) {
        let message = "Windows keeps this name for a device. Choose another.";
        return Err(Origin::file(path.display()).fault(message).into());
    }
    Ok(())
}

/// Renaming over a file that Windows has open only says that access is denied. Opening it says why.
fn check_is_closed(path: &Path) -> io::Result<()> {
    let opened = cfg!(windows).then(|| std::fs::File::options().append(true).open(path));
    opened
        .and_then(Result::err)
        .filter(is_held_open)
        .map_or(Ok(()), Err)
}

fn is_held_open(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    let is_violation = matches!(
        error.raw_os_error(),
        Some(SHARING_VIOLATION | LOCK_VIOLATION)
    );
    // The second is how other systems see such a file on a shared drive.
    (cfg!(windows) && is_violation) || error.kind() == io::ErrorKind::ResourceBusy
}

fn cause_and_remedy(error: &io::Error) -> (String, &'static str) {
    if is_held_open(error) {
        return ("it is in use".into(), CLOSE_IT);
    }
    let remedy = match error.kind() {
        io::ErrorKind::NotFound => "Make its folder first.",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "Free some space, and try again."
        }
        io::ErrorKind::PermissionDenied if cfg!(windows) => {
            "Close any program that has it open, or choose a place where you may write."
        }
        _ => "Choose a place where you may write.",
    };
    (error.kind().to_string(), remedy)
}

fn not_written(path: &Path, error: &io::Error) -> Error {
    let (cause, remedy) = cause_and_remedy(error);
    let message = format!(
        "this file could not be written: {cause}. Any that was there is as it was. {remedy}"
    );
    Origin::file(path.display()).fault(message).into()
}

pub fn remove_file(path: &Path) -> Result<(), Error> {
    std::fs::remove_file(path).map_err(|error| {
        let (cause, remedy) = match is_held_open(&error) {
            true => cause_and_remedy(&error),
            false => (error.kind().to_string(), "Check that you may."),
        };
        let message = format!("this file could not be removed: {cause}. {remedy}");
        Origin::file(path.display()).fault(message).into()
    })
}

/// Renames a file that cannot be read, so that it is not written over, and returns its new path.
pub fn set_aside(file: &Path) -> io::Result<PathBuf> {
    let aside = free_path(|number| file.with_extension(format!("unread-{number}.json")));
    std::fs::rename(file, &aside).map(|()| aside)
}

pub fn make_folder(folder: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|error| {
        let message = format!(
            "this folder could not be made: {}. Choose a place where you may write.",
            error.kind()
        );
        Origin::file(folder.display()).fault(message).into()
    })
}

/// Writes under a free name that is made from `name`, and returns where.
pub fn write_new(folder: &Path, name: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
    make_folder(folder)?;
    let path = free_path(named(folder, name, ending));
    replace_file(&path, bytes).map(|()| path)
}

/// A file's text, with the name by which faults call it.
pub fn read_text(path: &Path) -> Result<(String, String), Error> {
    let bytes = read_file(path).map_err(|message| Origin::file(path.display()).fault(message))?;
    Ok((path.display().to_string(), decode(&bytes)))
}

#[test]
fn a_file_that_is_in_use_has_a_remedy_of_its_own() {
    let said = not_written(Path::new("a.csv"), &io::ErrorKind::ResourceBusy.into()).to_string();
    assert!(said.contains("it is in use") && said.ends_with(CLOSE_IT));
}
