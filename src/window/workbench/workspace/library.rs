//! Where saves come from and go to: the samples, the user's files, and the data folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use oblong::model::Error;
use oblong::sim::{Save, Term};
use oblong::store::disk::{make_folder, replace_file};
use oblong::store::paths::{self, MOST_ANCESTORS};
use serde::{Deserialize, Serialize};

use super::terms::{Home, OpenTerm};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/saves");
/// What a first launch opens. Its branch comes with it.
pub const FIRST_SAMPLE: &str = "finished.json";
/// The box and place that tell that sample's story best.
pub const FIRST_VARIABLE: (&str, &str) = ("trust", "the Shades");
const SAVES: &str = "saves";
/// Of a term's saved branches, this many are opened with it.
pub const MOST_BRANCHES: usize = 12;
/// Each is tens of megabytes.
pub const MOST_OPEN: usize = 100;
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
pub struct Found {
    pub name: String,
    pub save: Save,
    pub home: Home,
}

impl SaveSource {
    pub fn samples() -> impl Iterator<Item = SaveSource> {
        SAMPLES.files().map(|file| SaveSource::Sample(file.path().display().to_string()))
    }

    pub fn read(&self) -> Result<Found, Error> {
        let (save, home, file) = match self {
            SaveSource::File(path) => (
                Save::load(path)?,
                Home::File(std::path::absolute(path).unwrap_or_else(|_| path.clone())),
                path.as_path(),
            ),
            SaveSource::Sample(name) => {
                let text = SAMPLES.get_file(name).and_then(|file| file.contents_utf8());
                (
                    Save::from_json(
                        name,
                        text.ok_or_else(|| Error::new(format!("there is no sample called {name}.")))?,
                    )?,
                    Home::Sample(name.clone()),
                    Path::new(name),
                )
            }
        };
        let name = save.name.clone().unwrap_or_else(|| paths::title_of(file));
        Ok(Found { name, save, home })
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
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_json = |path: &PathBuf| {
            let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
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
        let with_parent = |source: SaveSource| Some((source.beside(&source.read().ok()?.save.parent?), source));
        let mut others: Vec<(SaveSource, SaveSource)> = beside.into_iter().filter_map(with_parent).collect();
        let mut family = vec![self.clone()];
        let mut next = 0;
        while let Some(parent) = family.get(next).cloned() {
            family.extend(
                others.extract_if(.., |other| other.0.is(&parent)).map(|other| other.1).filter(|each| !each.is(self)),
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

    /// The save after its ancestors, oldest first, and a note if the line could not be followed to its start.
    pub fn read_with_ancestors(&self) -> Result<(Vec<Found>, Option<String>), Error> {
        let mut line = vec![self.read()?];
        let mut source = self.clone();
        while let Some(parent) = line[0].save.parent.clone() {
            source = source.beside(&parent);
            let is_a_device = matches!(&source, SaveSource::File(path) if path.exists() && !path.is_file());
            let problem =
                match if is_a_device { Err(Error::new(format!("{parent} is not a save."))) } else { source.read() } {
                    Ok(found) if line.iter().any(|later| later.save == found.save) => {
                        "its parents go round in a circle.".to_owned()
                    }
                    Ok(_) if line.len() > MOST_ANCESTORS => {
                        format!("only {MOST_ANCESTORS} generations are opened at once.")
                    }
                    Ok(found) => {
                        line.insert(0, found);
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

pub fn saves_folder(data_folder: &Path) -> PathBuf {
    data_folder.join(SAVES)
}

/// Writes a branch beside its parent, and returns where.
pub fn keep(branch: &Term, parent: &OpenTerm, data_folder: Option<&Path>) -> Result<PathBuf, Error> {
    let (save, folder) = beside(branch.save(), parent, data_folder)?;
    write_new(&save, &folder, save.name.as_deref().unwrap_or("branch"), true)
}

/// Writes a game that is about to be played, under a name that no file has, since it will be written over as it goes.
pub fn keep_new(save: &Save, parent: Option<&OpenTerm>, data_folder: Option<&Path>) -> Result<PathBuf, Error> {
    let (mut save, folder) = match parent {
        Some(parent) => beside(save.clone(), parent, data_folder)?,
        None => (save.clone(), made_saves_folder(data_folder)?),
    };
    let is_free = |number: &usize| !folder.join(format!("your-term-{number}.json")).exists();
    let name = save.name.get_or_insert_with(|| format!("Your term {}", (1..).find(is_free).unwrap_or(1))).clone();
    write_new(&save, &folder, &name, false)
}

/// The save naming its parent, and the folder for it. A parent with no file gets one in the data folder first, so that
/// the branch still has it when the samples have changed.
fn beside(mut save: Save, parent: &OpenTerm, data_folder: Option<&Path>) -> Result<(Save, PathBuf), Error> {
    let parent_path = match &parent.home {
        Home::File(path) => path.clone(),
        _ => write_new(&parent.term.save(), &made_saves_folder(data_folder)?, &parent.name, true)?,
    };
    save.parent = parent_path.file_name().map(|name| name.to_string_lossy().into_owned());
    Ok((save, paths::folder_of(&parent_path).to_owned()))
}

fn made_saves_folder(data_folder: Option<&Path>) -> Result<PathBuf, Error> {
    data_part(SAVES, data_folder)
}

/// One part of the data folder, which is made if it is not there.
pub fn data_part(part: &str, data_folder: Option<&Path>) -> Result<PathBuf, Error> {
    let folder = data_folder.ok_or_else(|| Error::new("there is no home folder to keep it in."))?.join(part);
    make_folder(&folder).map(|()| folder)
}

/// Under the first name that is free, or if it `may_share`, that already holds this very save.
fn write_new(save: &Save, folder: &Path, name: &str, may_share: bool) -> Result<PathBuf, Error> {
    let is_fit = |path: &PathBuf| is_free(path) || (may_share && Save::load(path).is_ok_and(|held| held == *save));
    let path = paths::like(folder, name, "json").find(is_fit).unwrap_or_default();
    if is_free(&path) {
        save.write(&path)?;
    }
    Ok(path)
}

fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

pub fn free_path(folder: &Path, name: &str, ending: &str) -> PathBuf {
    paths::like(folder, name, ending).find(|path| is_free(path)).unwrap_or_default()
}

pub fn export(folder: &Path, name: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
    make_folder(folder)?;
    let path = free_path(folder, name, ending);
    replace_file(&path, bytes).map(|()| path)
}
