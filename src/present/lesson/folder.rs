//! The files beside a lesson, on disk, inside the program or in memory.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::model::input::{Origin, decode};
use crate::model::{City, Error};
use crate::sim::Save;
use crate::store::disk::read_named_file;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

pub enum Folder<'a> {
    OnDisk(&'a Path),
    Shipped(&'a str),
    /// Each file's path and its bytes.
    InMemory(&'a [(&'a str, &'a [u8])]),
}

impl Folder<'_> {
    pub fn shipped() -> Vec<&'static str> {
        let mut names: Vec<_> = SHIPPED.dirs().filter_map(|folder| folder.path().to_str()).collect();
        names.sort_unstable();
        names
    }

    /// What faults call one of its files.
    pub fn name_of(&self, file: &str) -> String {
        match self {
            Folder::OnDisk(folder) => folder.join(file).display().to_string(),
            Folder::Shipped(folder) => format!("{folder}/{file}"),
            Folder::InMemory(_) => file.to_owned(),
        }
    }

    pub fn bytes(&self, file: &str) -> Result<Vec<u8>, Error> {
        let bytes = match self {
            Folder::OnDisk(folder) => read_named_file(&folder.join(file)),
            Folder::InMemory(files) => files
                .iter()
                .find(|each| each.0 == file)
                .map(|each| each.1.to_owned())
                .ok_or("there is no such file.".to_owned()),
            Folder::Shipped(_) => {
                let found = SHIPPED.get_file(self.name_of(file));
                found.map(|found| found.contents().to_owned()).ok_or("no such file comes with Oblong.".to_owned())
            }
        };
        bytes.map_err(|message| Origin::file(self.name_of(file)).fault(message).into())
    }

    pub fn save(&self, file: &str) -> Result<Save, Error> {
        Save::from_json(&self.name_of(file), &decode(&self.bytes(file)?))
    }

    pub fn city(&self, folder: &str) -> Result<City, Error> {
        if let Folder::OnDisk(own) = self {
            return City::load(own.join(folder));
        }
        if let Folder::InMemory(files) = self {
            return City::from_files(
                files.iter().filter_map(|each| Some((each.0.strip_prefix(folder)?.strip_prefix('/')?, each.1))),
            );
        }
        let root = self.name_of(folder);
        let files = SHIPPED.get_dir(&root).into_iter().flat_map(Dir::dirs).flat_map(Dir::files);
        City::from_files(files.filter_map(|file| {
            Some((file.path().strip_prefix(&root).ok()?.to_str()?.replace('\\', "/"), file.contents()))
        }))
    }
}
