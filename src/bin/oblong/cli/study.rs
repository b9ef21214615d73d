//! `oblong study`: how many terms come to each ending.

use std::io::Write;
use std::sync::Arc;

use indicatif::ProgressBar;
use oblong::City;
use oblong::internal::counted;

use super::Failure;
use super::game::Game;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Seeds A to B inclusive
    #[arg(long, value_name = "A..B", value_parser = super::range::<u64>)]
    seeds: (u64, u64),

    #[command(flatten)]
    game: Game,

    /// Write JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(city: Arc<City>, arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (study, (first, last)) = (arguments.game.study(city)?, arguments.seeds);
    let progress = ProgressBar::new((last - first).saturating_add(1));
    let endings = study.endings(first..=last, || progress.inc(1));
    progress.finish_and_clear();
    let terms: u64 = endings.values().sum();
    if arguments.json {
        return Ok(writeln!(out, "{:#}", serde_json::json!({ "terms": terms, "endings": endings }))?);
    }
    writeln!(out, "How {} ended", counted(terms as usize, "term"))?;
    let width = endings.keys().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut endings: Vec<_> = endings.into_iter().collect();
    endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    for (name, count) in endings {
        writeln!(out, "  {name:width$}  {count:>6}  {:5.1}%", 100.0 * count as f64 / terms as f64)?;
    }
    Ok(())
}
