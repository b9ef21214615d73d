//! `oblong run`: a term with nobody in the chair, or with a policy.

use std::path::{Path, PathBuf};

use oblong::model::Hour;
use oblong::model::words::counted;

use super::Failure;
use super::game::GameFlags;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The number from which all luck is drawn
    #[arg(long, value_name = "N")]
    seed: u64,

    #[command(flatten)]
    game: GameFlags,

    /// Stop after this many hours [default: the whole term]
    #[arg(long, value_name = "H", value_parser = clap::value_parser!(i32).range(0..))]
    hours: Option<i32>,

    /// Where to write the save
    #[arg(short, long, value_name = "SAVE")]
    pub output: PathBuf,
}

pub fn run(folder: Option<&Path>, arguments: &Arguments) -> Result<(), Failure> {
    let city = super::load_city(folder)?;
    let end = city.whole_span().end;
    let until = arguments.hours.map_or(end, Hour);
    if until > end {
        super::note(format!("The term ends at hour {end}, so it stops there."));
    }
    let term = arguments
        .game
        .study(city)?
        .term_until(arguments.seed, until);
    super::saves::write(&term.save(), &arguments.output, term.city(), folder)?;
    let failures = term
        .failures()
        .filter(|each| term.span().contains(each.began))
        .count();
    let (failures, decisions) = (
        counted(failures, "failure"),
        counted(term.decisions().len(), "decision"),
    );
    let date = (term.hour() - 1).max(Hour(0)).date();
    super::note(format!(
        "Saved {}: {failures} and {decisions}, up to {date}.",
        arguments.output.display()
    ));
    term.last_line().iter().for_each(super::note);
    Ok(())
}
