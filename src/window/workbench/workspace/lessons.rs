//! Where lessons are kept: inside the program, or in the data folder.

use std::path::{Path, PathBuf};

use oblong::model::Error;
use oblong::present::lesson::{LESSON_FILE, Lesson};

pub const FOLDER: &str = "lessons";
const MOST_LISTED: usize = 24;

#[derive(Debug, Clone, PartialEq)]
pub enum LessonSource {
    Shipped(&'static str),
    File(PathBuf),
}

impl LessonSource {
    pub fn read(&self) -> Result<Lesson, Error> {
        match self {
            LessonSource::Shipped(name) => Lesson::built_in(name),
            LessonSource::File(path) => Lesson::load(path),
        }
    }
}

/// The files of the teacher's own, the last changed first.
pub fn own(data_folder: Option<&Path>) -> Vec<PathBuf> {
    let folders =
        data_folder.and_then(|data| std::fs::read_dir(data.join(FOLDER)).ok()).into_iter().flatten().flatten();
    let changed = |file: PathBuf| Some((file.metadata().ok()?.modified().ok()?, file));
    let mut files: Vec<_> = folders.filter_map(|folder| changed(folder.path().join(LESSON_FILE))).collect();
    files.sort();
    files.into_iter().rev().take(MOST_LISTED).map(|each| each.1).collect()
}
