//! The files beside a lesson, on disk or inside the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::city::City;
use crate::reading::{Error, Origin, decode, read_named_file};
use crate::term::Save;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

pub enum Folder<'a> {
    OnDisk(&'a Path),
    Shipped(&'a str),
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
        }
    }

    pub fn bytes(&self, file: &str) -> Result<Vec<u8>, Error> {
        let bytes = match self {
            Folder::OnDisk(folder) => read_named_file(&folder.join(file)),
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
        let root = self.name_of(folder);
        let files = SHIPPED.get_dir(&root).into_iter().flat_map(Dir::dirs).flat_map(Dir::files);
        City::from_files(files.filter_map(|file| {
            Some((file.path().strip_prefix(&root).ok()?.to_str()?.replace('\\', "/"), file.contents()))
        }))
    }
}
