//! Where saves come from and go to: the samples, the user's files, and the data folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::data_folder::DataFolder;
use super::paths::{self, MOST_ANCESTORS};
use crate::model::Error;
use crate::sim::Save;

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/saves");
pub(super) const SAVES: &str = "saves";
const MOST_FILES_LOOKED_AT: usize = 500;

/// Something that can be opened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SaveSource {
    File(PathBuf),
    Sample(String),
}

/// A save that has been read but not yet replayed.
#[derive(Debug, Clone)]
pub struct LoadedSave {
    pub name: String,
    pub save: Save,
    /// What would open it again; none for a term that has never been saved.
    pub source: Option<SaveSource>,
}

impl SaveSource {
    pub fn samples() -> impl Iterator<Item = SaveSource> {
        SAMPLES
            .files()
            .map(|file| SaveSource::Sample(file.path().display().to_string()))
    }

    pub fn read(&self) -> Result<LoadedSave, Error> {
        let (save, source) = match self {
            SaveSource::File(path) => (
                Save::load(path)?,
                SaveSource::File(std::path::absolute(path).unwrap_or_else(|_| path.clone())),
            ),
            SaveSource::Sample(name) => {
                let text = SAMPLES.get_file(name).and_then(|file| file.contents_utf8());
                let text =
                    text.ok_or_else(|| Error::new(format!("there is no sample called {name}.")))?;
                (Save::from_json(name, text)?, self.clone())
            }
        };
        Ok(LoadedSave {
            name: save.name.clone().unwrap_or_else(|| self.stem()),
            save,
            source: Some(source),
        })
    }

    pub fn file(&self) -> Option<&Path> {
        if let SaveSource::File(path) = self {
            Some(path)
        } else {
            None
        }
    }

    /// Every save in the data folder.
    pub fn in_data_folder(data: &DataFolder) -> Vec<SaveSource> {
        data.part(SAVES)
            .map_or_else(|_| Vec::new(), |folder| SaveSource::in_folder(&folder))
    }

    /// Its file's name, less the ending.
    pub fn stem(&self) -> String {
        match self {
            SaveSource::File(path) => paths::title_of(path),
            SaveSource::Sample(name) => paths::title_of(Path::new(name)),
        }
    }

    /// Every save in a folder, by name.
    pub fn in_folder(folder: &Path) -> Vec<SaveSource> {
        let files = std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let is_json = |path: &PathBuf| {
            let is_hidden = path
                .file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
                && path.is_file()
                && !is_hidden
        };
        let mut files: Vec<PathBuf> = files.filter(is_json).take(MOST_FILES_LOOKED_AT).collect();
        files.sort();
        files.into_iter().map(SaveSource::File).collect()
    }

    /// The saves beside it that descend from it, nearest first.
    pub fn branches(&self) -> Vec<SaveSource> {
        let beside = match self {
            SaveSource::File(path) => SaveSource::in_folder(paths::folder_of(path)),
            SaveSource::Sample(_) => SaveSource::samples().collect(),
        };
        let with_parent =
            |source: SaveSource| Some((source.beside(&source.read().ok()?.save.parent?), source));
        let mut others: Vec<(SaveSource, SaveSource)> =
            beside.into_iter().filter_map(with_parent).collect();
        let mut family = vec![self.clone()];
        let mut next = 0;
        while let Some(parent) = family.get(next).cloned() {
            family.extend(
                others
                    .extract_if(.., |other| other.0.is(&parent))
                    .map(|other| other.1)
                    .filter(|each| !each.is(self)),
            );
            next += 1;
        }
        family.split_off(1)
    }

    fn is(&self, other: &SaveSource) -> bool {
        match (self, other) {
            (SaveSource::File(one), SaveSource::File(other)) => paths::same_file(one, other),
            _ => self == other,
        }
    }

    fn beside(&self, name: &str) -> SaveSource {
        match self {
            SaveSource::File(path) => SaveSource::File(paths::folder_of(path).join(name)),
            SaveSource::Sample(_) => SaveSource::Sample(name.to_owned()),
        }
    }

    /// The save after its ancestors, oldest first, and a note if the line could not be followed to
    /// its start.
    pub fn read_with_ancestors(&self) -> Result<(Vec<LoadedSave>, Option<String>), Error> {
        let mut line = vec![self.read()?];
        let mut source = self.clone();
        while let Some(parent) = line[0].save.parent.clone() {
            source = source.beside(&parent);
            let is_a_device = source
                .file()
                .is_some_and(|path| path.exists() && !path.is_file());
            let read = if is_a_device {
                Err(Error::new(format!("{parent} is not a save.")))
            } else {
                source.read()
            };
            let problem = match read {
                Ok(loaded) if line.iter().any(|later| later.save == loaded.save) => {
                    "its parents go round in a circle.".to_owned()
                }
                Ok(_) if line.len() > MOST_ANCESTORS => {
                    format!("only {MOST_ANCESTORS} generations are opened at once.")
                }
                Ok(loaded) => {
                    line.insert(0, loaded);
                    continue;
                }
                Err(error) => error.to_string(),
            };
            let note = format!("“{}” is open without its parent: {problem}", line[0].name);
            return Ok((line, Some(note)));
        }
        Ok((line, None))
    }
}

/// Writes a branch beside its parent's file, and returns where.
pub fn keep_branch(mut save: Save, parent: &Path) -> Result<PathBuf, Error> {
    save.parent = parent
        .file_name()
        .map(|name| name.to_string_lossy().into_owned());
    keep(
        &save,
        paths::folder_of(parent),
        save.name.as_deref().unwrap_or("branch"),
    )
}

pub fn keep_in_data_folder(save: &Save, name: &str, data: &DataFolder) -> Result<PathBuf, Error> {
    keep(save, &data.made(SAVES)?, name)
}

/// Under the first name that is free, or that already holds this very save.
fn keep(save: &Save, folder: &Path, name: &str) -> Result<PathBuf, Error> {
    let numbered = paths::named(folder, name, "json");
    let path = numbered(paths::free_number(&numbered, |path| {
        Save::load(path).is_ok_and(|held| held == *save)
    }));
    if !path.exists() {
        save.write(&path)?;
    }
    Ok(path)
}
