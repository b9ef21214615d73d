//! `oblong revisit`: an old term as it was played, beside its replay on today's city.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oblong::analysis::{outcome, revisit};
use oblong::model::words::figure;
use oblong::present::sentences::{city_change_in_words, outcome_in_words};
use oblong::store::archive::{CityStatus, PlayedIn};

use super::results::write_headed_table;
use super::{Failure, load_city, saves};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The term
    save: PathBuf,
}

pub fn run(
    named: Option<&Path>,
    Arguments { save: path }: &Arguments,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let unknown = "the city that this term was played in is not known here. Ask for a copy made with `oblong pack`.";
    let found = saves::archive().city_of(&saves::read(path)?)?;
    let PlayedIn { city, status } =
        found.ok_or_else(|| Failure::refused(format!("{}: {unknown}", path.display())))?;
    let city = Arc::new(city);
    let today = match (named, status) {
        (Some(_), _) => load_city(named)?,
        (None, CityStatus::Superseded(today)) => today,
        (None, CityStatus::BuiltIn | CityStatus::InFolder(_)) => city.clone(),
        (None, CityStatus::Copy) => {
            return Err(Failure::refused(
                "No later version of its city is known. Name one with --city.",
            ));
        }
    };
    if today.fingerprint() == city.fingerprint() {
        return Ok(writeln!(
            out,
            "The city has not changed since this term was played."
        )?);
    }
    let then = saves::open(city.clone(), path)?;
    let found = revisit(&then, today);
    let [played, today] = [&then, &found.today].map(|term| outcome_in_words(&outcome(term)));
    writeln!(
        out,
        "As it was played, the term {played}. On today's city, it {today}.\n"
    )?;
    let rows = found.averages.iter().map(|&(variable, old, new)| {
        vec![
            city.label(variable),
            figure(old),
            new.map_or("gone".to_owned(), figure),
        ]
    });
    write_headed_table(
        &["On average, while both lasted", "as played", "today"],
        rows,
        out,
    )?;
    let changes = found.changes.iter().map(city_change_in_words).collect();
    for (heading, lines) in [
        ("Skipped today", found.skipped),
        ("What has changed in the city", changes),
    ] {
        writeln!(
            out,
            "\n{heading}\n  {}",
            if lines.is_empty() {
                "Nothing.".to_owned()
            } else {
                lines.join("\n  ")
            }
        )?;
    }
    Ok(())
}
