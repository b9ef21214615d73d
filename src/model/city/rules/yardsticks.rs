//! `config/yardsticks.csv`: what a term's decisions are judged by, besides the boxes behind its
//! endings.

use std::collections::BTreeMap;

use crate::model::city::{BoxId, City, Reader, Side};
use crate::model::input::Row;
use crate::model::tables::YARDSTICKS;

/// Each box with the side on which it is better.
pub fn read(reader: &Reader, city: &City) -> BTreeMap<BoxId, Side> {
    let rows = reader.unique_rows(YARDSTICKS);
    rows.iter()
        .filter_map(|row| row.find("box", &city.box_index).zip(better(row)))
        .collect()
}

pub fn better(row: &Row) -> Option<Side> {
    row.choice(
        "better",
        &[
            (&["higher", "above"], Side::Above),
            (&["lower", "below"], Side::Below),
        ],
    )
}
