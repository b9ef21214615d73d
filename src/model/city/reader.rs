//! A document's rows, in the orders in which the rest of `city` takes them, and the checks that
//! tables share.

use std::collections::BTreeMap;

use super::{BoxId, City, PlaceId};
use crate::model::Document;
use crate::model::input::{Name, Origin, Report, Row, key};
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
                later.refuse(format!(
                    "\"{}\" already has a row, at {}. Keep one.",
                    later.text(column),
                    first.origin
                ));
            }
            repeats
        });
        rows
    }

    /// The rows that share each name, in order of name, and each group in the order written.
    pub fn grouped_rows(
        &self,
        table: TableFile,
    ) -> impl Iterator<Item = (Name, Vec<Row<'a>>)> + use<'a> {
        let column = table.columns.required[0];
        let mut groups: BTreeMap<String, (Name, Vec<Row>)> = BTreeMap::new();
        for row in self.rows(table) {
            let name = row.name(column);
            groups
                .entry(name.key().to_owned())
                .or_insert((name, Vec::new()))
                .1
                .push(row);
        }
        groups.into_values()
    }

    /// Refuses a table that lists some `things`, unless just one of them is the default.
    pub fn check_one_default(
        &self,
        table: TableFile,
        things: &str,
        is_default: impl ExactSizeIterator<Item = bool>,
    ) {
        let (count, defaults) = (is_default.len(), is_default.filter(|&it_is| it_is).count());
        if count > 0 && defaults != 1 {
            let remedy = "Write \"yes\" under \"default\" for just one.";
            self.report.refuse(
                &Origin::line(table, 1),
                format!("{defaults} {things} are the default. {remedy}"),
            );
        }
    }
}

/// Refuses a place, read from `column`, in which the box has no variable.
pub fn check_place(row: &Row, column: &str, place: Option<PlaceId>, of: BoxId, city: &City) {
    if let Some(place) = place.filter(|&place| city.places_of(of, Some(place)).next().is_none()) {
        let (name, place) = (&city[of].name, &city[place].name);
        row.refuse(format!("\"{name}\" has no variable in {place}. Name a place of its level, or clear \"{column}\"."));
    }
}
