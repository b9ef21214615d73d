//! A document's rows, in the orders in which the rest of `city` takes them.

use std::collections::BTreeMap;

use crate::model::Document;
use crate::model::input::{Name, Report, Row, key};
use crate::model::tables::TableFile;

pub struct Reader<'a> {
    pub document: &'a Document,
    pub report: &'a Report,
}

impl<'a> Reader<'a> {
    /// In the order written.
    pub fn rows(&self, table: TableFile) -> Vec<Row<'a>> {
        self.document.rows(table.path, self.report)
    }

    /// In order of name, refusing any row that repeats an earlier one's.
    pub fn unique_rows(&self, table: TableFile) -> Vec<Row<'a>> {
        let column = table.columns.required[0];
        let mut rows = self.rows(table);
        rows.sort_by_cached_key(|row| key(row.text(column)));
        rows.dedup_by(|later, first| {
            let repeats = key(later.text(column)) == key(first.text(column));
            if repeats {
                later.refuse(format!("\"{}\" already has a row, at {}. Keep one.", later.text(column), first.origin));
            }
            repeats
        });
        rows
    }

    /// The rows that share each name, in order of name, and each group in the order written.
    pub fn grouped_rows(&self, table: TableFile) -> impl Iterator<Item = (Name, Vec<Row<'a>>)> + use<'a> {
        let column = table.columns.required[0];
        let mut groups: BTreeMap<String, (Name, Vec<Row>)> = BTreeMap::new();
        for row in self.rows(table) {
            let name = row.name(column);
            groups.entry(name.key().to_owned()).or_insert((name, Vec::new())).1.push(row);
        }
        groups.into_values()
    }
}
