//! The models that have been drawn, each a city's folder in the data folder.

use std::path::{Path, PathBuf};

use super::cities::read_document;
use super::data_folder::DataFolder;
use super::paths::title_of;
use crate::model::draft::{Change, Draft};

pub const MODELS: &str = "models";
/// In a city's folder: the run that Draw last handed to the other screens.
pub const DRAWN_RUN: &str = "drawn.json";
const MOST_LISTED: usize = 24;

#[derive(Debug, Clone)]
pub struct OwnModel {
    pub folder: PathBuf,
    pub name: String,
    pub boxes: Vec<String>,
}

/// The latest first, whether or not they are finished.
pub fn own_models(data: &DataFolder) -> Vec<OwnModel> {
    let entries = data.part(MODELS).into_iter().flat_map(std::fs::read_dir);
    let mut folders = Vec::from_iter(entries.flatten().flatten().map(|entry| entry.path()));
    let edited = |folder: &Path, part| folder.join(part).metadata().ok()?.modified().ok();
    folders.sort_by_cached_key(|it| {
        std::cmp::Reverse(edited(it, "config").max(edited(it, "diagrams")))
    });
    let model = |folder: PathBuf| {
        let draft = Draft::of(read_document(&folder).ok()?);
        Some(OwnModel {
            name: draft.setting(None, "name").unwrap_or(title_of(&folder)),
            boxes: Vec::from_iter(draft.boxes().iter().map(|row| row.text("box").to_owned())),
            folder,
        })
    };
    folders
        .into_iter()
        .filter_map(model)
        .take(MOST_LISTED)
        .collect()
}

/// A blank one, with a name that no other has.
pub fn new_model(data: &DataFolder) -> Draft {
    let (blank, others) = (Draft::blank(), own_models(data));
    let usual = blank.setting(None, "name").unwrap_or_default();
    let numbered = (2..).map(|number| format!("{usual} {number}"));
    let mut names = [usual.clone()].into_iter().chain(numbered);
    let name = names.find(|name| others.iter().all(|it| it.name != *name));
    let naming = [Change::SetSetting(None, "name", name.unwrap_or_default())];
    blank.changed("", &naming).map_or(blank, |(named, _)| named)
}
