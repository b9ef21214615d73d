//! Small cities written in a line or two, and what the tests read from them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use oblong::{City, Error, Hour, Save, Term, VariableId};

/// Each line is a row: `box tub, kind=piles up`, `event leak, per year=5` or `tap -> tub,
/// wait=delay, length=3h`. Arrows are `same` with a strength of 1 unless they say otherwise, and
/// `page=` puts one on another page.
pub fn files(text: &str) -> Vec<(String, String)> {
    let mut charter = BTreeMap::from([("name", "Tiny"), ("term", "20d"), ("run_in", "0h")]);
    let mut tables: BTreeMap<String, Vec<BTreeMap<&str, &str>>> = BTreeMap::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let mut parts = line.split(", ");
        let head = parts.next().unwrap();
        let mut cells: BTreeMap<&str, &str> = parts
            .map(|part| part.split_once('=').expect(part))
            .collect();
        let path = if let Some((cause, effect)) = head.split_once(" -> ") {
            cells.extend([("cause", cause), ("effect", effect)]);
            cells.entry("direction").or_insert("same");
            cells.entry("strength").or_insert("1");
            format!("diagrams/{}.csv", cells.remove("page").unwrap_or("page"))
        } else if let Some((table, name)) = head.split_once(' ') {
            let first_column = match table {
                "assumption" => "frame",
                "cause" | "yardstick" => "box",
                _ => table,
            };
            cells.insert(first_column, name);
            let plural = match table {
                "box" => "boxes".into(),
                _ => table
                    .strip_suffix('y')
                    .map_or(format!("{table}s"), |stem| format!("{stem}ies")),
            };
            format!("config/{plural}.csv")
        } else {
            charter.extend(cells);
            continue;
        };
        tables.entry(path).or_default().push(cells);
    }
    let mut files = vec![(
        "config/city.toml".into(),
        charter
            .iter()
            .map(|(key, value)| format!("{key} = \"{value}\"\n"))
            .collect(),
    )];
    if !tables.keys().any(|path| path.starts_with("diagrams")) {
        files.push((
            "diagrams/page.csv".into(),
            "cause,effect,direction\n".into(),
        ));
    }
    for (path, rows) in tables {
        let columns: BTreeSet<&str> = rows.iter().flat_map(|row| row.keys().copied()).collect();
        let mut lines = vec![columns.iter().copied().collect::<Vec<_>>().join(",")];
        lines.extend(rows.iter().map(|row| {
            columns
                .iter()
                .map(|c| *row.get(c).unwrap_or(&""))
                .collect::<Vec<_>>()
                .join(",")
        }));
        files.push((path, lines.join("\n") + "\n"));
    }
    files
}

/// The city's files in a folder, for the commands.
pub fn folder(text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files(text) {
        std::fs::create_dir_all(folder.path().join(&path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

pub fn try_city(text: &str) -> Result<City, Error> {
    City::from_files(files(text))
}

pub fn city(text: &str) -> City {
    try_city(text).unwrap_or_else(|error| panic!("{error}"))
}

/// A whole term, with decisions as hour, box and value.
pub fn term(text: &str, seed: u64, decisions: &[(i32, &str, f64)]) -> Term {
    let mut term = Term::new(city(text), seed);
    for &(hour, name, value) in decisions {
        term.advance_to(Hour(hour));
        let (name, place) = split(name);
        term.decide(name, place, value).unwrap();
    }
    term.advance_to(Hour(i32::MAX));
    term
}

fn split(name: &str) -> (&str, Option<&str>) {
    name.split_once(" @ ")
        .map_or((name, None), |(name, place)| (name, Some(place)))
}

/// `trust`, or `trust @ North`.
pub fn id(term: &Term, name: &str) -> VariableId {
    let (name, place) = split(name);
    term.city().variable(name, place).unwrap()
}

pub fn hourly(term: &Term, name: &str, hours: std::ops::RangeInclusive<i32>) -> Vec<f64> {
    hours.map(|hour| actual(term, name, hour)).collect()
}

pub fn actual(term: &Term, name: &str, hour: i32) -> f64 {
    term.sample(id(term, name), Hour(hour)).actual
}

pub fn reported(term: &Term, name: &str, hour: i32) -> f64 {
    term.sample(id(term, name), Hour(hour))
        .reported
        .unwrap()
        .value
}

pub fn fixture(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The sample terms of 0.1.0. Whatever becomes of the built-in city, they open in the frozen one.
pub const FROZEN_TERM: &str = "tests/samples/0.1.0/finished.json";
pub const FROZEN_BRANCH: &str = "tests/samples/0.1.0/branch.json";

/// The built-in city as it was in 0.1.0, for a test that needs a large city and leans on its names
/// or figures.
pub fn frozen_city() -> City {
    Save::load(fixture("releases/0.1.0.json"))
        .unwrap()
        .city()
        .unwrap()
        .unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, within: f64) {
    assert!(
        (found - expected).abs() <= within,
        "{found} is not within {within} of {expected}"
    );
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}
