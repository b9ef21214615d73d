//! Telling what a path holds, so that *Open*, a drop and the command line all take anything.

use std::path::{Path, PathBuf};

use iced::Task;
use oblong::present::lesson::LESSON_FILE;
use oblong::sim::Save;

use super::{App, Dialog, Message};
use crate::window::screen::Screen;
use crate::window::workbench::screen::class::Class;
use crate::window::workbench::screen::class::pupils::ClassList;
use crate::window::workbench::workspace::lessons::LessonSource;
use crate::window::workbench::workspace::library::SaveSource;

#[derive(PartialEq)]
pub enum Holds {
    Term,
    CityOrDiagram,
    Lesson,
    Class,
}

/// A file that is damaged but speaks of a seed is still a save, and is refused as one.
pub fn holds(path: &Path) -> Holds {
    let ends_in = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let is_a_diagram = || {
        let bytes = std::fs::read(path).unwrap_or_default();
        let has = |key: &str| bytes.windows(key.len()).any(|word| word == key.as_bytes());
        // Reading it as a save comes last, and is only for one whose encoding hides its keys.
        !has("\"seed\"") && (!ends_in("json") || has("\"connections\"")) && Save::load(path).is_err()
    };
    match path.metadata() {
        Ok(_) if path.join(LESSON_FILE).is_file() || ends_in("toml") => Holds::Lesson,
        Ok(_) if path.join("config").is_dir() => Holds::CityOrDiagram,
        Ok(found) if found.is_dir() => Holds::Class,
        Ok(found) if found.is_file() && found.len() < 16 << 20 && is_a_diagram() => Holds::CityOrDiagram,
        Err(_) if path.to_str().is_some_and(|text| text.contains("data=")) => Holds::CityOrDiagram,
        _ => Holds::Term,
    }
}

impl App {
    pub(super) fn open_path(&mut self, path: PathBuf) -> Task<Message> {
        let leaving = self.leave_lesson();
        leaving.chain(match holds(&path) {
            Holds::Term => self.open_unless_veiled(SaveSource::File(path)),
            Holds::CityOrDiagram => self.move_to(Some(path)),
            Holds::Class => self.open_class(&path),
            Holds::Lesson => {
                self.teach(&LessonSource::File(path), 0);
                Task::none()
            }
        })
    }

    fn open_class(&mut self, folder: &Path) -> Task<Message> {
        match ClassList::read(folder, &self.city) {
            Ok(list) => {
                if let Some(moving) = self.follow_to_its_city(&list.pupils[0].save, vec![folder.to_owned()]) {
                    return moving;
                }
                self.screens.class = Class::of(list);
                self.session.class = std::path::absolute(folder).ok().filter(|folder| folder.to_str().is_some());
                self.dialog.take_if(|dialog| matches!(dialog, Dialog::Open(_)));
                match &mut self.workspace {
                    Some(workspace) => workspace.selection.jump(|selection| selection.location.screen = Screen::Class),
                    None => self.first_screen = Some(Screen::Class),
                }
            }
            Err(error) => self.refuse_to_open(&error),
        }
        Task::none()
    }

    /// For a window that reopens on its class.
    pub(super) fn recall_class(&mut self) {
        match self
            .session
            .class
            .as_ref()
            .filter(|_| self.screens.class.list.is_none())
            .map(|folder| ClassList::read(folder, &self.city))
        {
            Some(Ok(list)) => self.screens.class = Class::of(list),
            Some(Err(error)) => self.say_problem("The class cannot be opened again.", &error),
            None => {}
        }
    }
}
