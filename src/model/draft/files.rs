//! A document with its rows read, and the few ways in which a row can be changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::equation::{Dialect, Expr, parse};
use crate::model::input::{Origin, Report, key, number};
use crate::model::tables::{ALL, BOXES, POSITIONS};
use crate::model::{Document, Edit, Error, Kind, SETTINGS, UNDRAWN};

/// Across and down, in the unit of `config/positions.csv`.
pub type Position = [f64; 2];
pub(super) type Cells = Vec<(&'static str, String)>;

/// A step of an hour makes a length on an arrow mean what it says.
const NEW_SETTINGS: &str = r#"name = "My model"

[time]
unit = "day"
stop = 50
step = "1/24"

[defaults]
pace = "10d"
"#;
const NEW_BOXES: &str = "box,kind,equation,start,decided by\n";
const NEW_PAGE: &str = "cause,effect,direction,wait,length,strength\n";

#[derive(Debug, Clone)]
pub struct Draft {
    document: Document,
    /// By path.
    tables: BTreeMap<String, Arc<[WrittenRow]>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct WrittenRow {
    pub origin: Origin,
    cells: BTreeMap<&'static str, String>,
}

impl WrittenRow {
    pub fn text(&self, column: &str) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn has(&self, column: &str) -> bool {
        self.cells.contains_key(column)
    }

    /// Whether a cell has this name.
    pub fn names(&self, column: &str, name: &str) -> bool {
        key(self.text(column)) == key(name)
    }

    pub(super) fn list(&self, column: &str) -> impl Iterator<Item = &str> {
        let parts = self.text(column).split('|').map(str::trim);
        parts.filter(|part| !part.is_empty())
    }

    pub(super) fn cells_but(&self, left_out: &[&str]) -> Cells {
        let kept = self.cells.iter().filter(|it| !left_out.contains(it.0));
        kept.map(|(&column, text)| (column, text.clone())).collect()
    }

    /// None for a cell that is blank or faulty.
    pub(super) fn expression(&self, column: &str) -> Option<Expr> {
        let plain = number(self.text(column), false).map(Expr::Number).ok();
        plain.or_else(|| parse(self.text(column), Dialect::Xmile).ok())
    }

    /// Of a box.
    pub fn kind(&self) -> Kind {
        match key(self.text("kind")).as_str() {
            "event" => Kind::Event,
            kind if kind.starts_with("pile") => Kind::Pile,
            _ => Kind::Settles,
        }
    }

    /// Whether it is a pile that has flows, and not pushes.
    pub fn is_a_stock(&self) -> bool {
        self.kind() == Kind::Pile && self.has("equation")
    }

    /// Of an arrow.
    pub(super) fn is_opposite(&self) -> bool {
        key(self.text("direction")).starts_with(['o', '-', '−', '–'])
    }
}

impl Draft {
    pub fn of(document: Document) -> Draft {
        let mut draft = Draft {
            document,
            tables: BTreeMap::new(),
        };
        let pages = Vec::from_iter(draft.document.pages().map(|(_, path)| path.to_owned()));
        let paths = ALL.iter().map(|table| table.path);
        (paths.chain(pages.iter().map(String::as_str))).for_each(|path| draft.read(path));
        draft
    }

    /// A model with no boxes, which counts in days.
    pub fn blank() -> Draft {
        let mut document = Document::default();
        document.insert(SETTINGS, NEW_SETTINGS.as_bytes());
        document.insert(BOXES.path, NEW_BOXES.as_bytes());
        document.insert("diagrams/model.csv", NEW_PAGE.as_bytes());
        Draft::of(document)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn rows(&self, path: &str) -> &[WrittenRow] {
        self.tables.get(path).map_or(&[], |rows| rows)
    }

    pub fn boxes(&self) -> &[WrittenRow] {
        self.rows(BOXES.path)
    }

    pub fn find_box(&self, name: &str) -> Option<&WrittenRow> {
        let wanted = key(name);
        (self.boxes().iter()).find(|row| key(row.text("box")) == wanted)
    }

    pub(super) fn box_called(&self, name: &str) -> Result<WrittenRow, Error> {
        let gone = || Error::new(format!("no box is called \"{name}\". Draw it first."));
        self.find_box(name).cloned().ok_or_else(gone)
    }

    /// A model with no page has the one on which its equations are drawn.
    pub fn pages(&self) -> Vec<&str> {
        let pages = Vec::from_iter(self.document.pages().map(|(name, _)| name));
        if pages.is_empty() {
            vec![UNDRAWN]
        } else {
            pages
        }
    }

    pub(super) fn path_of(&self, page: &str) -> String {
        let known = self.document.pages().find(|it| key(it.0) == key(page));
        known.map_or_else(|| format!("diagrams/{page}.csv"), |it| it.1.to_owned())
    }

    /// The rows of every page.
    pub(super) fn arrows(&self) -> impl Iterator<Item = &WrittenRow> {
        self.document.pages().flat_map(|(_, path)| self.rows(path))
    }

    /// Those that are applied, and not only borrowed.
    pub(super) fn arrows_into(&self, name: &str) -> impl Iterator<Item = &WrittenRow> {
        let wanted = key(name);
        self.arrows()
            .filter(move |row| key(row.text("effect")) == wanted && !row.has("borrowed"))
    }

    /// A value of `config/city.toml`, as text.
    pub fn setting(&self, section: Option<&str>, name: &str) -> Option<String> {
        let top: toml::Table = self.document.text(SETTINGS)?.parse().ok()?;
        let table = section.map_or(Some(&top), |it| top.get(it)?.as_table())?;
        let value = table.get(name)?;
        Some(value.as_str().map_or(value.to_string(), str::to_owned))
    }

    pub fn has_own_time(&self) -> bool {
        self.setting(Some("time"), "stop").is_some()
    }

    fn read(&mut self, path: &str) {
        let report = Report::default();
        let rows = self.document.rows(path, &report).into_iter();
        let rows = rows.map(|row| WrittenRow {
            origin: row.origin.clone(),
            cells: row.into_cells(),
        });
        self.tables.insert(path.to_owned(), rows.collect());
    }

    pub(super) fn edit(&mut self, path: &str, edits: &[Edit]) -> Result<(), Error> {
        self.document = self.document.edited(edits)?;
        if path != SETTINGS {
            self.read(path);
        }
        Ok(())
    }

    /// A cell that has that text already is left alone.
    pub(super) fn set(
        &mut self,
        row: &WrittenRow,
        cells: &[(&'static str, &str)],
    ) -> Result<(), Error> {
        let changed = cells.iter().filter(|it| row.text(it.0) != it.1.trim());
        let edits = Vec::from_iter(changed.map(|&(column, text)| Edit::SetCell {
            row: row.origin.clone(),
            column,
            text: text.trim().to_owned(),
        }));
        match edits.is_empty() {
            true => Ok(()),
            false => self.edit(&row.origin.file, &edits),
        }
    }

    pub(super) fn add(&mut self, path: &str, mut cells: Cells) -> Result<(), Error> {
        cells.retain(|(_, text)| !text.is_empty());
        let file = path.to_owned();
        self.edit(path, &[Edit::AddRow { file, cells }])
    }

    pub(super) fn remove(&mut self, rows: impl IntoIterator<Item = Origin>) -> Result<(), Error> {
        let mut rows = Vec::from_iter(rows);
        rows.sort_by(|a, b| b.cmp(a));
        rows.dedup();
        rows.chunk_by(|a, b| a.file == b.file).try_for_each(|rows| {
            let edits = Vec::from_iter(rows.iter().cloned().map(Edit::RemoveRow));
            self.edit(&rows[0].file, &edits)
        })
    }

    /// Gives a page its file, if it has none.
    pub(super) fn make_page(&mut self, page: &str) {
        let path = self.path_of(page);
        if self.document.text(&path).is_none() {
            self.document.insert(&path, NEW_PAGE.as_bytes());
        }
    }

    pub(super) fn positions_on(&self, page: &str) -> impl Iterator<Item = &WrittenRow> {
        let rows = self.rows(POSITIONS.path).iter();
        rows.filter(move |row| row.names("page", page))
    }

    pub(super) fn place(&mut self, page: &str, name: &str, at: Position) -> Result<(), Error> {
        let [across, down] = at.map(|it| ((it * 100.0).round() / 100.0 + 0.0).to_string());
        let known = self.positions_on(page).find(|row| row.names("box", name));
        if let Some(row) = known.cloned() {
            return self.set(&row, &[("across", &across), ("down", &down)]);
        }
        self.make_page(page);
        let cells = vec![
            ("page", page.to_owned()),
            ("box", name.to_owned()),
            ("across", across),
            ("down", down),
        ];
        self.add(POSITIONS.path, cells)
    }
}
