//! Telling what a path holds, so that *Open*, a drop and the command line all take anything.

use std::path::Path;

use crate::present::lesson::LESSON_FILE;
use crate::sim::Save;

#[derive(Debug, PartialEq)]
pub enum Contents {
    Term,
    CityOrDiagram,
    Lesson,
    Class,
}

/// A file that is damaged but speaks of a seed is still a save, and is refused as one.
pub fn contents(path: &Path) -> Contents {
    let ends_in = |ending| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(ending))
    };
    let is_a_diagram = || {
        let bytes = std::fs::read(path).unwrap_or_default();
        let has = |key: &str| bytes.windows(key.len()).any(|word| word == key.as_bytes());
        // Reading it as a save comes last, and is only for one whose encoding hides its keys.
        !has("\"seed\"")
            && (!ends_in("json") || has("\"connections\""))
            && Save::load(path).is_err()
    };
    match path.metadata() {
        Ok(_) if path.join(LESSON_FILE).is_file() || ends_in("toml") => Contents::Lesson,
        Ok(_) if path.join("config").is_dir() => Contents::CityOrDiagram,
        Ok(found) if found.is_dir() => Contents::Class,
        Ok(found) if found.is_file() && found.len() < 16 << 20 && is_a_diagram() => {
            Contents::CityOrDiagram
        }
        Err(_) if path.to_str().is_some_and(|text| text.contains("data=")) => {
            Contents::CityOrDiagram
        }
        _ => Contents::Term,
    }
}
