//! `oblong run`: a term with nobody in the chair.

use std::path::PathBuf;
use std::sync::Arc;

use oblong::internal::counted;
use oblong::{City, Hour, Term};

use super::Failure;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The number from which all luck is drawn
    #[arg(long, value_name = "N")]
    seed: u64,

    /// Stop after this many hours [default: the whole term]
    #[arg(long, value_name = "H", value_parser = clap::value_parser!(i32).range(0..))]
    hours: Option<i32>,

    /// Where to write the save
    #[arg(short, long, value_name = "SAVE")]
    output: PathBuf,
}

pub fn run(city: Arc<City>, arguments: &Arguments) -> Result<(), Failure> {
    let end = city.whole_span().end;
    let until = arguments.hours.map_or(end, Hour);
    if until > end {
        eprintln!("The term ends at hour {end}, so it stops there.");
    }
    let mut term = Term::new(city, arguments.seed);
    term.advance_to(until);
    term.save().write(&arguments.output)?;
    let failures = term.occurrences().iter().filter(|each| term.span().contains(each.began)).count();
    let reached =
        if term.is_finished() { "a whole term".to_owned() } else { format!("a term up to {}", term.hour().date()) };
    eprintln!("Saved {}: {reached}, with {}.", arguments.output.display(), counted(failures, "failure"));
    Ok(())
}
