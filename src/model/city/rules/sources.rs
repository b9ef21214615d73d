//! `config/sources.csv`: who brings word of a failure, and how often they are right about its
//! cause.

use crate::model::city::{City, PlaceId, Reader};
use crate::model::input::{Name, Row};
use crate::model::tables::SOURCES;

#[derive(Debug, Clone)]
pub struct Source {
    pub name: Name,
    /// The chance that the cause they suspect is the true one.
    pub reliability: f64,
    /// Against the others who could have brought it.
    pub share: f64,
    /// None for anywhere.
    pub places: Vec<PlaceId>,
    /// They bring only failures that had lasted at least `after` hours, and less than `before`.
    pub after: i32,
    pub before: i32,
}

pub fn read(reader: &Reader, city: &City) -> Vec<Source> {
    let source = |row: &Row| {
        let mut places: Vec<_> = row
            .list("places")
            .filter_map(|name| row.look_up(name, &city.place_index))
            .collect();
        places.sort_unstable();
        Source {
            name: row.name("source"),
            reliability: row.chance("reliability").unwrap_or(1.0),
            share: row.amount("share").unwrap_or(1.0),
            places,
            after: row.whole_hours("after").unwrap_or(0),
            before: row.whole_hours("before").unwrap_or(i32::MAX),
        }
    };
    reader.unique_rows(SOURCES).iter().map(source).collect()
}
