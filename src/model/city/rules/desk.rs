//! `config/desk.csv` and `config/map.csv`: which figures lie on the Patrician's desk, and where the
//! districts are drawn.

use std::collections::BTreeMap;

use crate::model::city::{BoxId, Checked, City, Level, PlaceId, Reader, Side};
use crate::model::input::Row;
use crate::model::tables::{DESK, MAP};

#[derive(Debug, Clone, Default)]
pub struct Desk {
    /// In the order written.
    pub boxes: Vec<BoxId>,
    pub better: BTreeMap<BoxId, Side>,
    /// Across and down, from 0 to 1.
    pub districts: BTreeMap<PlaceId, [f64; 2]>,
    /// From left to right.
    pub river: Vec<[f64; 2]>,
    pub river_name: String,
}

pub fn read(reader: &Reader, city: &City) -> Desk {
    let mut desk = Desk::default();
    for row in reader.rows(DESK) {
        match row.find("box", &city.box_index) {
            Some(id) if city[id].checked == Checked::Never => {
                let problem = format!(
                    "the Palace never checks \"{}\", so it has no figure for the desk.",
                    city[id].name
                );
                row.refuse(problem + " Delete the row.");
            }
            Some(id) if !desk.boxes.contains(&id) => {
                desk.boxes.push(id);
                desk.better
                    .extend(super::yardsticks::better(&row).map(|side| (id, side)));
            }
            _ => {}
        }
    }
    for row in reader.rows(MAP) {
        let (is_river, at) = (
            row.choice("kind", &[(&["district"], false), (&["river"], true)]),
            position(&row),
        );
        match is_river.zip(at) {
            Some((true, at)) => {
                desk.river.push(at);
                desk.river_name = row.text("name").to_owned();
            }
            Some((false, at)) => match row.find("name", &city.place_index) {
                Some(id) if city[id].level != Level::District => {
                    row.refuse("only districts are placed. A building is drawn in its own.")
                }
                id => desk.districts.extend(id.map(|id| (id, at))),
            },
            None => {}
        }
    }
    desk.river.sort_by(|a, b| a[0].total_cmp(&b[0]));
    desk
}

fn position(row: &Row) -> Option<[f64; 2]> {
    let [across, down] = ["across", "down"].map(|column| {
        let number = row.amount(column)?;
        if number > 100.0 {
            row.refuse(format!(
                "\"{column}\" is {number}, which is off the map. Write 0 to 100."
            ));
        }
        Some(number / 100.0)
    });
    Some([across?, down?])
}
