//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};

use oblong::City;

/// Two districts with an event and loops, on a term short enough to live thousands of times a
/// minute.
pub const FILES: [(&str, &[u8]); 8] = [
    ("city/config/city.toml", b"name = 'Small'\nterm = '6d'\nrun_in = '1d'"),
    ("city/config/boxes.csv", include_bytes!("../tests/cities/two-streets/config/boxes.csv")),
    ("city/config/buildings.csv", include_bytes!("../tests/cities/two-streets/config/buildings.csv")),
    ("city/config/districts.csv", include_bytes!("../tests/cities/two-streets/config/districts.csv")),
    ("city/config/events.csv", include_bytes!("../tests/cities/two-streets/config/events.csv")),
    ("city/diagrams/homes.csv", include_bytes!("../tests/cities/two-streets/diagrams/homes.csv")),
    ("city/diagrams/water.csv", include_bytes!("../tests/cities/two-streets/diagrams/water.csv")),
    ("term.json", br#"{"format": 1, "seed": 1, "hour": 144, "decisions": [{"hour": 9, "box": "pump maintenance", "value": 0.5}]}"#),
];

pub static CITY: LazyLock<Arc<City>> = LazyLock::new(|| {
    let files = FILES
        .iter()
        .filter_map(|(path, bytes)| Some((path.strip_prefix("city/")?, bytes)));
    Arc::new(City::from_files(files).expect("the city is sound"))
});

/// Whether living it would take the fuzzer no time to speak of.
pub fn is_quick(city: &City) -> bool {
    city.whole_span().hours() as usize * (city.variables().len() + city.arrows().len()) < 100_000
}
