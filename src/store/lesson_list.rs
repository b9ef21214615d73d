//! Where lessons are kept: inside the program, or in the data folder.

use std::path::PathBuf;

use super::data_folder::DataFolder;
use crate::model::Error;
use crate::present::lesson::{LESSON_FILE, Lesson};

const FOLDER: &str = "lessons";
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
pub fn own_lessons(data: &DataFolder) -> Vec<PathBuf> {
    let folders = data.part(FOLDER).into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let changed = |file: PathBuf| Some((file.metadata().ok()?.modified().ok()?, file));
    let mut files: Vec<_> = folders.filter_map(|folder| changed(folder.path().join(LESSON_FILE))).collect();
    files.sort();
    files.into_iter().rev().take(MOST_LISTED).map(|each| each.1).collect()
}

/// The file for a lesson of the teacher's own that is yet to be written.
pub fn new_lesson(data: &DataFolder, title: &str) -> Result<PathBuf, Error> {
    Ok(data.new_folder(FOLDER, title)?.join(LESSON_FILE))
}
