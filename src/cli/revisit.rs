//! `oblong revisit`: an old term as it was played, beside its replay on today's city.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oblong::analysis::revisit;
use oblong::present::sentences::{city_change_in_words, how_it_went};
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
        (None, CityStatus::Copy) if city.name() == load_city(None)?.name() => load_city(None)?,
        (None, CityStatus::Copy) => {
            return Err(Failure::refused(
                "No later version of its city is known. Name one with --city.",
            ));
        }
    };
    let manner = city.manner();
    let (noun, whole, played_as) = (manner.term(), manner.city(), manner.pick("played", "made"));
    if today.fingerprint() == city.fingerprint() {
        return Ok(writeln!(
            out,
            "The {whole} has not changed since this {noun} was {played_as}."
        )?);
    }
    let then = saves::open(city.clone(), path)?;
    let found = revisit(&then, today);
    let [played, today] = [&then, &found.today].map(how_it_went);
    writeln!(
        out,
        "As it was {played_as}, the {noun} {played}. On today's {whole}, it {today}.\n"
    )?;
    let rows = found.averages.iter().map(|&(variable, old, new)| {
        vec![
            city.label(variable),
            city.figure(old),
            new.map_or("gone".to_owned(), |new| city.figure(new)),
        ]
    });
    write_headed_table(
        &[
            "On average, while both lasted",
            manner.pick("as played", "then"),
            "today",
        ],
        rows,
        out,
    )?;
    let changes = found.changes.iter().map(city_change_in_words).collect();
    for (heading, lines) in [
        ("Skipped today", found.skipped),
        (&format!("What has changed in the {whole}"), changes),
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
