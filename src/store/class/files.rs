//! Reading every file of a class's folder, and saying which cannot be.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::model::input::decode;
use crate::sim::{Assignment, Save};
use crate::store::assignment::on_one_line;
use crate::store::disk::read_named_file;
use crate::store::paths::title_of;

const MOST_FILES: usize = 1000;
/// What Windows leaves in folders.
const CLUTTER: [&str; 2] = ["thumbs.db", "desktop.ini"];

/// A save, without the city that it may have carried: two hundred of them carry the same one.
pub struct Work {
    pub path: PathBuf,
    /// Its path from the class's folder.
    pub file: String,
    pub save: Save,
    pub assignment: Option<Assignment>,
}

impl Work {
    pub fn student(&self) -> Option<&str> {
        self.assignment.as_ref()?.student.as_deref()
    }

    /// The student's, or else the file's.
    pub fn name(&self) -> String {
        self.student()
            .map_or_else(|| title_of(&self.path), on_one_line)
    }
}

/// Each file's save, or a line that names the file and says why it has none. A school's site gives
/// each student a folder, so those are looked in for hand-ins too.
pub fn read_all(folder: &Path) -> Vec<Result<Work, String>> {
    let read = |(at, (path, is_nested)): (usize, (PathBuf, bool))| {
        let file = path
            .strip_prefix(folder)
            .unwrap_or(&path)
            .display()
            .to_string();
        if at >= MOST_FILES {
            return Err(format!(
                "{file} is past the first {MOST_FILES} files. Divide the class."
            ));
        }
        let work = read_one(path, file)?;
        if is_nested && work.student().is_none() {
            return Err(format!(
                "{} is in a folder of its own, and is not a hand-in.",
                work.file
            ));
        }
        Ok(work)
    };
    let within = |path: PathBuf| match path.is_dir() {
        true => listed(&path).into_iter().map(|path| (path, true)).collect(),
        false => vec![(path, false)],
    };
    let paths: Vec<_> = listed(folder).into_iter().flat_map(within).collect();
    paths.into_par_iter().enumerate().map(read).collect()
}

fn listed(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let is_meant = |name: &str| {
        !name.starts_with(['.', '~']) && !name.starts_with("__macosx") && !CLUTTER.contains(&name)
    };
    let meant =
        entries.filter(|entry| is_meant(&entry.file_name().to_string_lossy().to_lowercase()));
    let mut paths: Vec<PathBuf> = meant.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn read_one(path: PathBuf, file: String) -> Result<Work, String> {
    if path.is_dir() {
        return Err(format!("{file} is a folder, too deep to be looked in."));
    }
    // Mail and editors add an ending of their own.
    let name = file.to_lowercase();
    if !name.ends_with(".json") && !name.ends_with(".json.txt") {
        return Err(format!(
            "{file} is not a save, since its name does not end in .json."
        ));
    }
    let bytes = read_named_file(&path).map_err(|problem| format!("{file}: {problem}"))?;
    let mut save = Save::from_json(&file, &decode(&bytes)).map_err(|error| error.to_string())?;
    save.city_files.clear();
    Ok(Work {
        assignment: save.assignment(),
        path,
        file,
        save,
    })
}
