//! Moving the window to another city: an imported diagram, a city's folder, or the built-in one again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Task;
use oblong::internal::{NOTES, NUDGED, import};
use oblong::{City, Error};

use super::replays::Replayed;
use super::sitting::Sitting;
use super::{App, Launch, Message, Notice};
use crate::workspace::spot::Screen;
use crate::workspace::{library, session};

/// A city that is ready to be moved to.
#[derive(Debug, Clone)]
pub struct Destination {
    city: Arc<City>,
    folder: Option<PathBuf>,
    /// What to say, if it has just been imported.
    imported: Option<String>,
}

fn prepare(path: Option<PathBuf>, data_folder: Option<&Path>) -> Result<Destination, Error> {
    let Some(source) = path.as_ref().filter(|path| !path.is_dir()) else {
        return Ok(Destination { city: crate::cli::load_city(path.as_deref())?, folder: path, imported: None });
    };
    let imported = import(source)?;
    let folder = library::free_path(&library::data_part("cities", data_folder)?, imported.city.name(), "");
    imported.write(&folder)?;
    let said = format!("{} All that was assumed is listed in {}.", imported.summary(), folder.join(NOTES).display());
    Ok(Destination { city: Arc::new(imported.city), folder: Some(folder), imported: Some(said) })
}

impl App {
    /// None for the built-in city.
    pub(super) fn move_to(&mut self, path: Option<PathBuf>) -> Task<Message> {
        let data_folder = self.data_folder.clone();
        let work = move |worker: &crate::workspace::background::Worker<Replayed>| {
            worker.deliver(Replayed::Moving(prepare(path, data_folder.as_deref())))
        };
        self.replays.start("Reading the city", work).1
    }

    /// It is as if the program were closed, and started again there.
    pub(super) fn arrive_at(&mut self, destination: Result<Destination, Error>) -> Task<Message> {
        let Destination { city, folder, imported } = match destination {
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
            saves: Vec::from_iter(folder.as_ref().filter(|_| imported.is_some()).map(|folder| folder.join(NUDGED))),
            session_file: self.data_folder.as_deref().map(|data| session::file_in(data, folder.as_deref())),
            data_folder: self.data_folder.clone(),
            downloads: self.downloads.clone(),
            size: self.window,
            city_folder: folder,
            city,
        });
        app.set_palette(self.palette);
        app.first_screen = imported.as_ref().map(|_| Screen::Loops);
        app.notices.extend(imported.map(Notice::Problem));
        *self = app;
        task
    }
}
