//! The city that a term was played in, found again by its fingerprint: inside the save, among those
//! that have been released, or among the copies in the user's data folder.
//!
//! All three are one format: a save with its city's files inside.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::disk::make_folder;
use crate::model::input::decode;
use crate::model::{City, Error, Hour};
use crate::sim::Save;

static RELEASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/releases");
const KEPT: &str = "played-in";
/// In a kept copy: where the city was read from.
const FOLDER: &str = "folder";
/// In a kept copy: that it was the built-in city of the Oblong that kept it.
const WAS_BUILT_IN: &str = "was_built_in";

/// The copies in one data folder.
#[derive(Debug, Clone, Default)]
pub struct Archive(Option<PathBuf>);

/// The city of a save, and how it stands to the one that is in use today.
#[derive(Debug, Clone)]
pub struct PlayedIn {
    pub city: City,
    pub status: CityStatus,
}

#[derive(Debug, Clone)]
pub enum CityStatus {
    BuiltIn,
    /// This folder still holds it.
    InFolder(PathBuf),
    /// It has changed since, into this.
    Superseded(Arc<City>),
    /// Only the copy is known.
    Copy,
}

impl Save {
    /// The same save with a city's files inside, so that it opens anywhere.
    pub fn with_city(&self, city: &City) -> Save {
        let mut save = self.clone();
        save.city_files = city
            .files()
            .map(|(path, bytes)| (path.to_owned(), decode(bytes)))
            .collect();
        save
    }

    /// The city that it carries, or else the released one that it was played in, if it was.
    pub fn city(&self) -> Result<Option<City>, Error> {
        if self.city_files.is_empty() {
            let is_it = |release: &Save| {
                self.fingerprint.is_some() && release.fingerprint == self.fingerprint
            };
            return releases()
                .find(is_it)
                .map(|release| City::from_files(&release.city_files))
                .transpose();
        }
        let is_plain = |path: &&String| matches!(path.split_once('/'), Some(("config" | "diagrams", name)) if !name.contains(['/', '\\', ':']));
        if let Some(path) = self.city_files.keys().find(|path| !is_plain(path)) {
            return Err(Error::new(format!(
                "the city in this save has a file called \"{path}\", outside config and diagrams. Pack it again."
            )));
        }
        let inside = |error: Error| {
            Error::new(format!(
                "the city in this save has faults. Pack it again.\n{error}"
            ))
        };
        City::from_files(&self.city_files).map(Some).map_err(inside)
    }
}

/// Each is a term of that release, so that a test can tell whether it still replays as it did.
pub fn releases() -> impl Iterator<Item = Save> {
    let files = RELEASES.files().filter(|file| {
        file.path()
            .extension()
            .is_some_and(|ending| ending == "json")
    });
    files.filter_map(|file| Save::from_json("", file.contents_utf8()?).ok())
}

impl Archive {
    pub fn in_data_folder(data_folder: Option<&Path>) -> Archive {
        Archive(data_folder.map(|folder| folder.join(KEPT)))
    }

    /// A fingerprint comes from a save, so it is trusted with a path only if it is all hexadecimal.
    fn file_of(&self, fingerprint: &str) -> Option<PathBuf> {
        let is_sound =
            fingerprint.len() == 64 && fingerprint.bytes().all(|byte| byte.is_ascii_hexdigit());
        self.0
            .as_ref()
            .filter(|_| is_sound)
            .map(|folder| folder.join(format!("{fingerprint}.json")))
    }

    /// Keeps a copy of a city, unless it has been released or there is a sound one already. The
    /// copy names the last folder that it was read from.
    pub fn keep(&self, city: &City, folder: Option<&Path>) -> Result<(), Error> {
        if releases().any(|release| release.was_played_in(city)) {
            return Ok(());
        }
        let file = self
            .file_of(city.fingerprint())
            .ok_or_else(|| Error::new("there is no home folder to keep it in."))?;
        let kept = Save::load(&file)
            .ok()
            .filter(|kept| kept.was_played_in(city) && !kept.city_files.is_empty());
        let mut copy = kept
            .clone()
            .unwrap_or_else(|| Save::new(1, Hour(0)).with_city(city));
        copy.fingerprint = Some(city.fingerprint().to_owned());
        if kept.is_none() && folder.is_none() && copy.was_played_in(&City::built_in()?) {
            copy.extra.insert(WAS_BUILT_IN.to_owned(), true.into());
        }
        let folder = folder.and_then(|folder| {
            folder
                .canonicalize()
                .ok()?
                .into_os_string()
                .into_string()
                .ok()
        });
        copy.extra
            .extend(folder.map(|folder| (FOLDER.to_owned(), folder.into())));
        if kept.as_ref() == Some(&copy) {
            return Ok(());
        }
        make_folder(file.parent().unwrap_or(&file))?;
        copy.write(file)
    }

    /// None if the save does not say, or that city is nowhere to be had.
    pub fn city_of(&self, save: &Save) -> Result<Option<PlayedIn>, Error> {
        let built_in = City::built_in()?;
        if save.was_played_in(&built_in) {
            return Ok(Some(PlayedIn {
                city: built_in,
                status: CityStatus::BuiltIn,
            }));
        }
        let kept = save
            .fingerprint
            .as_ref()
            .and_then(|fingerprint| self.file_of(fingerprint))
            .filter(|file| file.exists());
        let kept = kept.map(Save::load).transpose();
        let (city, kept) = match (save.city()?, kept) {
            (Some(city), kept) => (city, kept.unwrap_or(None)),
            (None, kept) => match kept? {
                Some(kept) => (City::from_files(&kept.city_files)?, Some(kept)),
                None => return Ok(None),
            },
        };
        if city.fingerprint() == built_in.fingerprint() {
            return Ok(Some(PlayedIn {
                city: built_in,
                status: CityStatus::BuiltIn,
            }));
        }
        // Its name does not tell: somebody's own version of the built-in city has the same one.
        let was_built_in = releases().any(|release| release.was_played_in(&city))
            || (kept.as_ref()).is_some_and(|kept| kept.extra.contains_key(WAS_BUILT_IN));
        let folder = kept.and_then(|kept| Some(PathBuf::from(kept.extra.get(FOLDER)?.as_str()?)));
        let today = folder.and_then(|folder| Some((City::load(&folder).ok()?, folder)));
        Ok(Some(match today {
            Some((today, folder)) if today.fingerprint() == city.fingerprint() => PlayedIn {
                city: today,
                status: CityStatus::InFolder(folder),
            },
            Some((today, _)) => PlayedIn {
                city,
                status: CityStatus::Superseded(Arc::new(today)),
            },
            None if was_built_in => PlayedIn {
                city,
                status: CityStatus::Superseded(Arc::new(built_in)),
            },
            None => PlayedIn {
                city,
                status: CityStatus::Copy,
            },
        }))
    }
}
