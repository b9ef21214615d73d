//! `oblong study`: many terms of one game or two, a city against its goals, or an outcome against its numbers.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use oblong::model::{City, Goal};
use oblong::present::results::Results;
use oblong::study::{Estimate, GoalTrial, Survey, Unit, goals_in_words, seeds_in_words};

use super::game::{Against, Game};
use super::progress::ProgressMeter;
use super::results::{Format, write_survey, write_table};
use super::{Failure, sensitivity};

pub const EXAMPLES: &str = "Examples:
  oblong study --seeds 1..200 --policy patient --box trust --place \"the Shades\"
  oblong study --seeds 1..200 --against-city my-city
  oblong study --goals --city my-city
  oblong study --seeds 1..48 --outcome served --sweep \"odds of pump stopped=1..4\"
  oblong study --seeds 1..16 --outcome treasury --rank palace";

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("varied").args(["sweep", "rank"]).requires("outcome").conflicts_with_all(["Against", "output", "box_name"]))]
pub struct Arguments {
    /// Seeds A to B inclusive [default with --goals: 1..200]
    #[arg(long, value_name = "A..B", value_parser = super::range::<u64>, required_unless_present = "goals")]
    seeds: Option<(u64, u64)>,

    #[command(flatten)]
    game: Game,

    /// Give percentile bands for this box; may be given again
    #[arg(long = "box", value_name = "B")]
    box_name: Vec<String>,

    /// The place of each --box, or of the --outcome [default: each of its places]
    #[arg(long, value_name = "P")]
    place: Option<String>,

    /// Write a part for `oblong merge`, instead of the results
    #[arg(short, long, value_name = "PART", conflicts_with_all = ["json", "csv"])]
    pub output: Option<PathBuf>,

    /// Say which of the city's goals hold, and exit with 1 if one does not
    #[arg(long, conflicts_with_all = ["Game", "Against", "varied", "output", "box_name", "place"])]
    goals: bool,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    against: Against,

    #[command(flatten)]
    varied: sensitivity::Arguments,
}

pub fn count(seeds: &RangeInclusive<u64>) -> u64 {
    (seeds.end() - seeds.start()).saturating_add(1)
}

pub fn run(city: Arc<City>, arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (first, last) = arguments.seeds.unwrap_or((1, 200));
    let (study, place) = (arguments.game.study(city.clone())?, arguments.place.as_deref());
    if arguments.goals {
        return check_goals(&city, first..=last, &arguments.format, out);
    }
    if arguments.varied.outcome.is_some() {
        return sensitivity::run(&study, &arguments.varied, place, first..=last, &arguments.format, out);
    }
    if place.is_some() && arguments.box_name.is_empty() {
        return Err(Failure::refused("--place is the place of a box. Name the box with --box."));
    }
    let mut games = Vec::new();
    for study in [Some(study), arguments.against.study(&arguments.game, city)?].into_iter().flatten() {
        let banded = arguments.box_name.iter().map(|name| study.city().select(Some(name), place));
        games.push((banded.collect::<Result<Vec<_>, _>>()?.concat(), study));
    }
    let games: Vec<_> = games.iter().map(|(banded, study)| (study, &banded[..])).collect();
    let progress = ProgressMeter::new(count(&(first..=last)).saturating_mul(games.len() as u64), "terms");
    let survey = Survey::take(&games, first..=last, &|done| progress.note(done), |_| {});
    drop(progress);
    match &arguments.output {
        Some(path) => {
            survey.write(path)?;
            super::note(format!("Saved {}: {}.", path.display(), seeds_in_words(&survey.seeds)));
        }
        None => write_survey(&survey, &arguments.format, out)?,
    }
    ProgressMeter::outcome()
}

fn check_goals(
    city: &Arc<City>,
    seeds: RangeInclusive<u64>,
    format: &Format,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let estimates = measure_goals(city, seeds.clone())?;
    let goals = &city.rules().goals;
    if format.is_for_people() {
        write_goals(city, &estimates, out)?;
    } else {
        format.write(&Results::of_goals(count(&seeds), goals, &estimates), out)?;
    }
    let all_hold = goals.iter().zip(&estimates).all(|(goal, &estimate)| goal.is_met_by(estimate));
    if all_hold { Ok(()) } else { Err(Failure::refused("The city does not meet its goals.")) }
}

pub fn measure_goals(city: &Arc<City>, seeds: RangeInclusive<u64>) -> Result<Vec<Estimate>, Failure> {
    let trial = GoalTrial::new(city, goals_of(city)?)?;
    let progress = ProgressMeter::new(count(&seeds).saturating_mul(trial.games()), "terms");
    trial.measure(seeds, &|done| progress.note(done)).ok_or(Failure::Stopped)
}

pub fn goals_of(city: &City) -> Result<&[Goal], Failure> {
    match &city.rules().goals[..] {
        [] => Err(Failure::refused(
            "This city has no goals. Write some in config/goals.csv, under goal, measure, from and to.",
        )),
        goals => Ok(goals),
    }
}

pub fn write_goals(city: &City, estimates: &[Estimate], out: &mut impl Write) -> std::io::Result<()> {
    let goals = &city.rules().goals;
    let rows = goals.iter().zip(estimates).map(|(goal, &estimate)| {
        let verdict = if goal.is_met_by(estimate) { "holds" } else { "MISSED" };
        vec![goal.name.clone(), goal.range_in_words(), Unit::of_goal(goal).in_words(estimate), verdict.to_owned()]
    });
    writeln!(out, "{}\n", goals_in_words(goals, estimates))?;
    write_table(
        &[["Goal", "aim", "measured"].map(String::from).into()].into_iter().chain(rows).collect::<Vec<_>>(),
        out,
    )
}
