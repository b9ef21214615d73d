//! `config/districts.csv` and `config/buildings.csv`: everywhere that a box can have a variable.

use super::{PlaceId, Reader};
use crate::model::input::{Index, Name, Origin, Row, key};
use crate::model::tables::{BUILDINGS, DISTRICTS};

/// The columns that give a district its character.
pub const TRAITS: [&str; 3] = ["wealth", "people", "loudness"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    City,
    District,
    /// Holds the key of the building type.
    Building(String),
}

#[derive(Debug, Clone, Default)]
pub struct Place {
    /// Blank for the city as a whole.
    pub name: Name,
    pub level: Level,
    /// The district that it is or stands in.
    pub district: Option<PlaceId>,
    /// A district's figures, in the order of `TRAITS`.
    pub traits: [f64; 3],
    /// What its luck is drawn under: its `id`, or else its name.
    pub luck_key: String,
    pub origin: Origin,
}

impl Level {
    pub fn key(&self) -> &str {
        match self {
            Level::City => "city",
            Level::District => "district",
            Level::Building(kind) => kind,
        }
    }
}

/// The city, then its districts, then its buildings, each in order of name.
pub fn read(reader: &Reader) -> Vec<Place> {
    let mut places = vec![Place {
        traits: [1.0; 3],
        ..Place::default()
    }];
    for row in reader.unique_rows(DISTRICTS) {
        let traits = TRAITS.map(|column| row.amount(column).unwrap_or(1.0));
        let district = Some(PlaceId::at(places.len()));
        add(
            &mut places,
            &row,
            "district",
            Level::District,
            district,
            traits,
        );
    }
    let districts = index("district", &places);
    for row in reader.unique_rows(BUILDINGS) {
        let kind = key(row.text("type"));
        if kind == "city" || kind == "district" {
            row.refuse(format!("\"{kind}\" is a level of its own. Give the building another type, such as \"pump\"."));
        }
        if districts.find(row.text("building")).is_ok() {
            row.refuse(format!(
                "a district is called \"{}\" too. Rename one of them.",
                row.text("building")
            ));
        }
        add(
            &mut places,
            &row,
            "building",
            Level::Building(kind),
            row.find("district", &districts),
            [1.0; 3],
        );
    }
    places
}

fn add(
    places: &mut Vec<Place>,
    row: &Row,
    column: &str,
    level: Level,
    district: Option<PlaceId>,
    traits: [f64; 3],
) {
    let name = row.name(column);
    let luck_key = key(row.text(if row.has("id") { "id" } else { column }));
    if let Some(twin) = places
        .iter()
        .find(|place| place.luck_key == luck_key && place.name.key() != name.key())
    {
        row.refuse(format!(
            "\"{name}\" would share its luck with \"{}\". Give it another id.",
            twin.name
        ));
    }
    places.push(Place {
        name,
        level,
        district,
        traits,
        luck_key,
        origin: row.origin.clone(),
    });
}

/// Every place but the city as a whole, which has no name.
pub fn index(what: &'static str, places: &[Place]) -> Index<PlaceId> {
    Index::new(
        what,
        places
            .iter()
            .enumerate()
            .skip(1)
            .map(|(at, place)| (&place.name, PlaceId::at(at))),
    )
}
