//! A city's files as text.

use std::collections::BTreeMap;

use super::limits::{MOST_FILES, MOST_MEGABYTES};
use crate::model::input::{Origin, Report, Row, Schema, decode};

pub const FOLDERS: [&str; 2] = ["config", "diagrams"];

/// Text by its path within the city, such as `config/boxes.csv`.
#[derive(Debug, Clone, Default)]
pub struct Files {
    texts: BTreeMap<String, String>,
    /// As they were read, for copying and for changing one cell.
    pub bytes: BTreeMap<String, Vec<u8>>,
}

impl Files {
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        if is_read(path) {
            self.texts.insert(path.to_owned(), decode(bytes));
            self.bytes.insert(path.to_owned(), bytes.to_owned());
        }
    }

    pub fn fit(&self, report: &Report) -> bool {
        let (origin, megabytes) =
            (Origin::file("diagrams"), self.bytes.values().map(Vec::len).sum::<usize>().div_ceil(1 << 20));
        report.allows(&origin, self.bytes.len(), MOST_FILES, "files in this city")
            && report.allows(&origin, megabytes, MOST_MEGABYTES, "megabytes in this city's files")
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.texts.iter().find(|(known, _)| known.eq_ignore_ascii_case(path)).map(|(_, text)| text.as_str())
    }

    /// The rows of a table that a city may do without.
    pub fn rows<'a>(&self, path: &str, schema: &Schema, report: &'a Report) -> Vec<Row<'a>> {
        self.text(path).map_or_else(Vec::new, |text| schema.rows(path, text, report))
    }

    /// Each page's name and path.
    pub fn pages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.texts.keys().filter_map(|path| {
            let (name, ending) = path.strip_prefix("diagrams/")?.rsplit_once('.')?;
            ending.eq_ignore_ascii_case("csv").then_some((name, path.as_str()))
        })
    }

    pub fn config_paths(&self) -> impl Iterator<Item = &str> {
        self.texts.keys().map(String::as_str).filter(|path| path.starts_with("config/"))
    }
}

/// Hidden files and spreadsheets' lock files are not the city's. Nor is anything outside its two folders.
pub fn is_read(path: &str) -> bool {
    let name = path
        .split_once('/')
        .filter(|parts| FOLDERS.iter().any(|folder| folder.eq_ignore_ascii_case(parts.0)))
        .map_or("", |parts| parts.1)
        .to_lowercase();
    !name.starts_with(['.', '~']) && !name.contains('/') && (name.ends_with(".csv") || name.ends_with(".toml"))
}
