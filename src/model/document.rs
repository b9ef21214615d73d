//! A city as it was written, sound or not, and the edits that can be made to it.
//!
//! A document and some edits give another document, which is checked to give a `City`. So what is
//! tried is just what would be saved. Nothing here knows what the cells mean.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::input::{
    Error, Origin, Report, Row, decode, with_blank_row, with_cell, with_setting, without_row,
};
use super::tables::columns_of;

pub const FOLDERS: [&str; 2] = ["config", "diagrams"];
pub const SETTINGS: &str = "config/city.toml";
const MOST_FILES: usize = 500;
const MOST_MEGABYTES: usize = 64;

/// A city's tables and settings, each by its path within the city, such as `config/boxes.csv`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// Shared, so that a history of edits holds each version of a file once.
    files: BTreeMap<String, Arc<File>>,
}

#[derive(Debug, PartialEq, Eq)]
struct File {
    bytes: Vec<u8>,
    text: String,
}

/// One change to a document. It leaves every other byte of its file as it was.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// A column that the table lacks is added.
    SetCell {
        row: Origin,
        column: &'static str,
        text: String,
    },
    /// After the last row. A table that the city lacks is begun.
    AddRow {
        file: String,
        cells: Vec<(&'static str, String)>,
    },
    /// Later rows move up.
    RemoveRow(Origin),
    /// In `config/city.toml`.
    SetSetting {
        section: Option<&'static str>,
        name: &'static str,
        text: String,
    },
}

impl Document {
    /// Hidden files and spreadsheets' lock files are not a city's. Nor is anything outside its two
    /// folders.
    pub fn accepts(path: &str) -> bool {
        let Some((folder, name)) = path.split_once('/') else {
            return false;
        };
        let name = name.to_lowercase();
        FOLDERS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(folder))
            && !name.starts_with(['.', '~'])
            && !name.contains('/')
            && (name.ends_with(".csv") || name.ends_with(".toml"))
    }

    pub fn insert(&mut self, path: &str, bytes: &[u8]) {
        if Document::accepts(path) {
            self.files.insert(
                path.to_owned(),
                Arc::new(File {
                    bytes: bytes.to_owned(),
                    text: decode(bytes),
                }),
            );
        }
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
    }

    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|file| &file.bytes[..])
    }

    /// The paths of the files that differ in `other`, or that only one of the two has.
    pub fn differences<'a>(&'a self, other: &'a Document) -> Vec<&'a str> {
        let theirs = other
            .files
            .keys()
            .filter(|it| !self.files.contains_key(*it));
        let paths = self.files.keys().chain(theirs);
        let differing = paths.filter(|&path| self.files.get(path) != other.files.get(path));
        differing.map(String::as_str).collect()
    }

    /// A copy with the edits made, in order.
    pub fn edited(&self, edits: &[Edit]) -> Result<Document, Error> {
        let mut edited = self.clone();
        for edit in edits {
            match edit {
                Edit::SetCell { row, column, text } => edited.set_cell(row, column, text)?,
                Edit::AddRow { file, cells } => edited.add_row(file, cells)?,
                Edit::RemoveRow(row) => edited.rewrite(row, |bytes, line| {
                    without_row(bytes, columns_of(&row.file), line)
                })?,
                Edit::SetSetting {
                    section,
                    name,
                    text,
                } => edited.set_setting(*section, name, text)?,
            }
        }
        Ok(edited)
    }

    fn set_cell(&mut self, row: &Origin, column: &str, text: &str) -> Result<(), Error> {
        self.rewrite(row, |bytes, line| {
            with_cell(bytes, columns_of(&row.file), line, column, text)
        })
    }

    fn rewrite(
        &mut self,
        row: &Origin,
        rewrite: impl Fn(&[u8], usize) -> Option<Vec<u8>>,
    ) -> Result<(), Error> {
        let gone = || row.fault("this row is gone. Read the city again.");
        let ((path, file), line) = self.find(&row.file).zip(row.line).ok_or_else(gone)?;
        let bytes = rewrite(&file.bytes, line).ok_or_else(gone)?;
        self.insert(&path.clone(), &bytes);
        Ok(())
    }

    fn set_setting(&mut self, section: Option<&str>, name: &str, text: &str) -> Result<(), Error> {
        let unread = || Origin::file(SETTINGS).fault("this file cannot be read. Mend it first.");
        let (path, file) = self.find(SETTINGS).ok_or_else(unread)?;
        let bytes = with_setting(&file.bytes, section, name, text).ok_or_else(unread)?;
        self.insert(&path.clone(), &bytes);
        Ok(())
    }

    fn add_row(&mut self, table: &str, cells: &[(&str, String)]) -> Result<(), Error> {
        if self.find(table).is_none() {
            let header = columns_of(table).required.join(",") + "\n";
            self.insert(table, header.as_bytes());
        }
        let Some((path, file)) = self.find(table) else {
            return Ok(());
        };
        let (bytes, line) = with_blank_row(&file.bytes);
        self.insert(&path.clone(), &bytes);
        let row = Origin::line(table, line);
        cells
            .iter()
            .try_for_each(|(column, text)| self.set_cell(&row, column, text))
    }

    /// Each file's path, and its bytes.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files
            .iter()
            .map(|(path, file)| (path.as_str(), file.bytes.as_slice()))
    }

    /// Each page's name and path.
    pub fn pages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files().filter_map(|(path, _)| {
            let (name, ending) = path.strip_prefix("diagrams/")?.rsplit_once('.')?;
            ending.eq_ignore_ascii_case("csv").then_some((name, path))
        })
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.find(path).map(|(_, file)| file.text.as_str())
    }

    /// The rows of a table, each with its position. A table that is missing has none.
    pub fn rows<'a>(&self, path: &str, report: &'a Report) -> Vec<Row<'a>> {
        self.text(path)
            .map_or_else(Vec::new, |text| columns_of(path).rows(path, text, report))
    }

    /// Refuses too many files, or too many bytes.
    pub fn is_within_limits(&self, report: &Report) -> bool {
        let origin = Origin::file("diagrams");
        let bytes: usize = self.files.values().map(|file| file.bytes.len()).sum();
        report.allows(&origin, self.files.len(), MOST_FILES, "files in this city")
            && report.allows(
                &origin,
                bytes.div_ceil(1 << 20),
                MOST_MEGABYTES,
                "megabytes in this city's files",
            )
    }

    fn find(&self, path: &str) -> Option<(&String, &Arc<File>)> {
        self.files
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(path))
    }
}
