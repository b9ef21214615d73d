//! Moving the window to another city: an imported diagram, a city's folder, an old term's, or the built-in one again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Task;
use oblong::model::{City, Error};
use oblong::sim::Save;
use oblong::store::archive::{Archive, CityStatus, PlayedIn};
use oblong::store::import::{NOTES, NUDGED, import};

use super::replays::Replayed;
use super::sitting::Sitting;
use super::{App, Launch, Message, Notice};
use crate::window::screen::Screen;
use crate::window::workbench::workspace::{library, state};

/// A city that is ready to be moved to.
#[derive(Debug, Clone)]
pub struct Destination {
    city: Arc<City>,
    status: CityStatus,
    /// What to open there.
    paths: Vec<PathBuf>,
    /// What to say, if it has just been imported.
    imported: Option<String>,
}

fn prepare(path: Option<PathBuf>, data_folder: Option<&Path>) -> Result<Destination, Error> {
    let Some(source) = path.as_ref().filter(|path| !path.is_dir()) else {
        let city = crate::cli::load_city(path.as_deref())?;
        return Ok(Destination {
            city,
            status: path.map_or(CityStatus::BuiltIn, CityStatus::InFolder),
            paths: vec![],
            imported: None,
        });
    };
    let imported = import(source)?;
    let folder = library::free_path(&library::data_part("cities", data_folder)?, imported.city.name(), "");
    imported.write(&folder)?;
    Archive::in_data_folder(data_folder).keep(&imported.city, Some(&folder))?;
    let said = format!("{} All that was assumed is listed in {}.", imported.summary(), folder.join(NOTES).display());
    Ok(Destination {
        city: Arc::new(imported.city),
        paths: vec![folder.join(NUDGED)],
        status: CityStatus::InFolder(folder),
        imported: Some(said),
    })
}

impl App {
    pub(super) fn city_folder(&self) -> Option<&PathBuf> {
        if let CityStatus::InFolder(folder) = &self.status { Some(folder) } else { None }
    }

    /// The city that a save was played in, if that is another than the window's and can be had.
    pub(super) fn other_city_of(&mut self, save: &Save) -> Option<PlayedIn> {
        if save.was_played_in(&self.city) {
            return None;
        }
        let found = Archive::in_data_folder(self.data_folder.as_deref()).city_of(save);
        let found =
            found.map_err(|error| self.say_problem("The city that this term was played in cannot be read:", &error));
        found.ok()?.filter(|found| found.city.fingerprint() != self.city.fingerprint())
    }

    /// Moves to that city, and opens `paths` there. A designer's folder is not left for an older version of itself, nor
    /// for any city while it is being opened by name: the term is replayed here, with its own city to set beside.
    pub(super) fn follow_to_its_city(&mut self, save: &Save, paths: Vec<PathBuf>) -> Option<Task<Message>> {
        let PlayedIn { city, status } = self.other_city_of(save)?;
        if self.city_folder().is_some() && (self.workspace.is_none() || city.name() == self.city.name()) {
            self.played_in = Some(Arc::new(city));
            return None;
        }
        Some(self.arrive_at(Ok(Destination { city: Arc::new(city), status, paths, imported: None })))
    }

    /// So that the term that has just been saved will open as it was played.
    pub(super) fn keep_a_copy_of(&mut self, city: &City) {
        let folder = self.city_folder().filter(|_| city.fingerprint() == self.city.fingerprint()).map(PathBuf::as_path);
        if let Err(error) = Archive::in_data_folder(self.data_folder.as_deref()).keep(city, folder) {
            self.say_problem(oblong::store::paths::CITY_NOT_KEPT, &error);
        }
    }

    /// None for the built-in city.
    pub(super) fn move_to(&mut self, path: Option<PathBuf>) -> Task<Message> {
        let data_folder = self.data_folder.clone();
        let work = move |worker: &crate::window::jobs::Worker<Replayed>| {
            worker.deliver(Replayed::Moving(prepare(path, data_folder.as_deref())))
        };
        self.replays.start("Reading the city", work).1
    }

    /// It is as if the program were closed, and started again there.
    pub(super) fn arrive_at(&mut self, destination: Result<Destination, Error>) -> Task<Message> {
        let Destination { city, status, paths, imported } = match destination {
            Ok(destination) => destination,
            Err(error) => {
                self.refuse_to_open(&error);
                return Task::none();
            }
        };
        if !self.with_sitting(Sitting::save) {
            return Task::none();
        }
        self.close_editor();
        self.write_session();
        let (mut app, task) = App::new(Launch {
            saves: paths,
            session_file: self.data_folder.as_deref().map(|data| state::file_in(data, &city, &status)),
            data_folder: self.data_folder.clone(),
            downloads: self.downloads.clone(),
            size: self.window,
            status,
            city,
        });
        app.set_palette(self.palette);
        app.first_screen = imported.as_ref().map(|_| Screen::Loops).or(app.first_screen);
        app.notices.extend(imported.map(Notice::Problem));
        *self = app;
        task
    }
}
