//! The two files of an assignment: the one that a teacher gives out, and the one that a student hands
//! in. Each is a save with its city inside.

use std::path::{Path, PathBuf};

use super::disk::make_folder;
use super::paths::{free_path, named};
use crate::model::{City, Error, Hour};
use crate::sim::{Assignment, Save};

#[doc(hidden)]
impl Save {
    /// An assignment with this save's seed and settings.
    pub fn as_assignment(&self, city: &City, title: &str, brief: &str) -> Result<Save, Error> {
        let mut save = Save::new(self.seed, Hour(0));
        save.settings = self.settings.clone();
        save.fingerprint = Some(city.fingerprint().to_owned());
        let assignment = Assignment {
            title: on_one_line(title),
            brief: brief.trim().to_owned(),
            student: None,
        };
        packed(&save, city, &assignment)
    }

    /// This work on an assignment, with the student's name.
    pub fn as_hand_in(&self, city: &City, student: &str) -> Result<Save, Error> {
        let mut assignment = self.assignment().ok_or_else(|| {
            Error::new("this is not work on an assignment. Open one, and begin it.")
        })?;
        assignment.student = Some(on_one_line(student));
        packed(self, city, &assignment)
    }

    /// Writes either under a free name, made from the student's and the title, and returns where.
    pub fn write_for_class(&self, folder: &Path) -> Result<PathBuf, Error> {
        let Assignment { title, student, .. } = self.assignment().unwrap_or_default();
        let name = format!("{} {title}", student.unwrap_or_default());
        make_folder(folder)?;
        let path = free_path(named(folder, &name, "json"));
        self.write(&path).map(|()| path)
    }
}

fn packed(save: &Save, city: &City, assignment: &Assignment) -> Result<Save, Error> {
    if let Some(problem) = assignment.problem() {
        return Err(Error::new(problem));
    }
    let mut save = save.with_city(city);
    save.set_assignment(assignment);
    let name = assignment.student.as_ref().unwrap_or(&assignment.title);
    (save.name, save.parent) = (Some(name.clone()), None);
    Ok(save)
}

pub(super) fn on_one_line(name: &str) -> String {
    let words = name.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
