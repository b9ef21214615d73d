//! Where saves come from and go to: the samples, the user's files, and the data folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use oblong::{Error, Save, Term};

use super::shelf::{Entry, Home};
use crate::paths;

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/saves");
/// What a first launch opens. Its parent comes with it.
pub const FIRST_SAMPLE: &str = "branch.json";
/// The box and place that tell that sample's story best.
pub const FIRST_VARIABLE: (&str, &str) = ("trust", "the Shades");
const MOST_ANCESTORS: usize = 32;

/// Something that can be opened.
#[derive(Debug, Clone, PartialEq)]
pub enum Source {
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

impl Source {
    pub fn samples() -> impl Iterator<Item = Source> {
        SAMPLES.files().map(|file| Source::Sample(file.path().display().to_string()))
    }

    pub fn read(&self) -> Result<Found, Error> {
        let (save, home, file) = match self {
            Source::File(path) => (
                Save::load(path)?,
                Home::File(std::path::absolute(path).unwrap_or_else(|_| path.clone())),
                path.as_path(),
            ),
            Source::Sample(name) => {
                let text = SAMPLES.get_file(name).and_then(|file| file.contents_utf8());
                (
                    Save::from_json(
                        name,
                        text.ok_or_else(|| Error::new(format!("there is no sample called {name}.")))?,
                    )?,
                    Home::BuiltIn,
                    Path::new(name),
                )
            }
        };
        let name = save
            .name
            .clone()
            .unwrap_or_else(|| oblong::internal::capitalised(&file.file_stem().unwrap_or_default().to_string_lossy()));
        Ok(Found { name, save, home })
    }

    /// The save after its ancestors, oldest first, and a note if the line could not be followed to its start.
    pub fn read_with_ancestors(&self) -> Result<(Vec<Found>, Option<String>), Error> {
        let mut line = vec![self.read()?];
        let mut source = self.clone();
        while let Some(parent) = line[0].save.parent.clone() {
            source = match source {
                Source::File(path) => Source::File(paths::folder_of(&path).join(&parent)),
                Source::Sample(_) => Source::Sample(parent.clone()),
            };
            let problem = match source.read() {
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

/// Where the platform keeps a program's data.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Oblong").map(|folders| folders.data_dir().to_owned())
}

pub fn saves_folder(data_folder: &Path) -> PathBuf {
    data_folder.join("saves")
}

/// Writes a branch beside its parent, and returns where. A parent with no file gets one in the data folder first,
/// so that the branch still has it when the samples have changed.
pub fn keep(branch: &Term, parent: &Entry, data_folder: Option<&Path>) -> Result<PathBuf, Error> {
    let parent_path = match &parent.home {
        Home::File(path) => path.clone(),
        Home::BuiltIn | Home::Draft => {
            let folder = saves_folder(data_folder.ok_or_else(|| Error::new("there is no home folder to keep it in."))?);
            std::fs::create_dir_all(&folder)
                .map_err(|error| Error::new(format!("{} could not be made: {error}.", folder.display())))?;
            write_new(&parent.term.save(), &folder, &parent.name)?
        }
    };
    let mut save = branch.save();
    save.parent = parent_path.file_name().map(|name| name.to_string_lossy().into_owned());
    write_new(&save, paths::folder_of(&parent_path), save.name.as_deref().unwrap_or("branch"))
}

/// Under the first name that is free, or that already holds this very save.
fn write_new(save: &Save, folder: &Path, name: &str) -> Result<PathBuf, Error> {
    const LONGEST_STEM: usize = 60;
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = if words.is_empty() {
        "term".into()
    } else {
        words.join("-").to_lowercase().chars().take(LONGEST_STEM).collect()
    };
    let mut number = 1;
    loop {
        let path = folder.join(if number == 1 { format!("{stem}.json") } else { format!("{stem}-{number}.json") });
        if path.symlink_metadata().is_err() {
            return save.write(&path).map(|()| path);
        } else if Save::load(&path).is_ok_and(|existing| existing == *save) {
            return Ok(path);
        }
        number += 1;
    }
}
