//! `oblong compare`: where two terms part, by which path, and what the difference came to.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use oblong::analysis::{Breakdown, By, Divergence, Effect, PathNode, difference, divergence, effects, path_to};
use oblong::model::words::{Places, capitalised};
use oblong::model::{City, VariableId};
use oblong::sim::{Occurrence, Term};
use oblong::study::{Luck, Trial, interval, trial, weigh_luck};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Failure, Judged, explain, named};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// One term
    #[arg(value_name = "A")]
    pub first: PathBuf,

    /// Another; every difference is B less A
    #[arg(value_name = "B")]
    second: PathBuf,

    #[command(flatten)]
    judged: Judged,

    /// Also replay both in N pairs with fresh luck after their fork, and say how often B did better
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    luck: Option<u64>,

    /// Write JSON instead of sentences
    #[arg(long)]
    json: bool,
}

struct Comparison<'a> {
    terms: [&'a Term; 2],
    divergence: Divergence,
    effects: Vec<Effect>,
    /// The variable that is explained: the yardstick that differs most.
    variable: VariableId,
    path: Vec<PathNode>,
    lines: Breakdown,
    luck: Vec<Luck>,
}

pub fn run(city: Arc<City>, arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let yardsticks = arguments.judged.yardsticks(&city)?;
    let (first, second) = (super::open(city.clone(), &arguments.first)?, super::open(city, &arguments.second)?);
    let divergence = divergence(&first, &second);
    let effects = effects(&first, &second, &yardsticks, divergence.span);
    let largest = effects.iter().rev().max_by(|a, b| a.gap().abs().total_cmp(&b.gap().abs()));
    let variable = largest.ok_or_else(|| Failure::refused("this city has no variable to compare."))?.yardstick.variable;
    let terms = [&first, &second];
    let luck = match arguments.luck {
        Some(pairs) => weigh_luck(terms, &trials(terms, pairs)?.iter().collect::<Vec<_>>(), &yardsticks),
        None => Vec::new(),
    };
    let (path, lines) =
        (path_to(&first, &second, variable), difference(&first, &second, variable, divergence.span, By::Loop));
    let comparison = Comparison { terms, divergence, effects, variable, path, lines, luck };
    if arguments.json {
        writeln!(out, "{:#}", comparison.to_json())?;
    } else {
        comparison.write(out)?;
    }
    Ok(())
}

fn trials(terms: [&Term; 2], pairs: u64) -> Result<Vec<Trial>, Failure> {
    let progress = indicatif::ProgressBar::new(pairs);
    let trials: Option<Vec<Trial>> =
        (0..pairs).into_par_iter().map(|number| trial(terms, number).inspect(|_| progress.inc(1))).collect();
    progress.finish_and_clear();
    trials.ok_or_else(|| Failure::refused("--luck needs two terms with the same seed and settings that differ in a decision or a cut. Compare a term with one of its branches."))
}

impl Comparison<'_> {
    fn to_json(&self) -> Value {
        let (city, Divergence { failures, first, .. }) = (self.terms[0].city(), &self.divergence);
        let occurrences = |all: &[Occurrence]| -> Value {
            all.iter().map(|each| named(city, each.variable, json!({ "began": each.began }))).collect()
        };
        let effect = |each: &Effect| {
            named(city, each.yardstick.variable, json!({ "a": each.from, "b": each.to, "helped": each.helps() }))
        };
        let step = |each: &PathNode| named(city, each.variable, json!({ "from": each.from, "largest": each.largest }));
        let luck = |each: &Luck| {
            let counts = json!({
                "gained": each.gained, "lost": each.lost, "drawn": each.drawn,
                "interval": interval(each.gained, each.pairs()), "verdict": each.verdict(),
            });
            named(city, each.real.yardstick.variable, counts)
        };
        json!({
            "same_luck": self.divergence.shares_luck,
            "fork": self.divergence.fork,
            "first_difference": first.as_ref().map(|first| named(city, first.variable, json!({ "hour": first.hour }))),
            "endings": self.terms.map(|term| json!({ "ending": term.ending(), "hour": term.hour() })),
            "span": [self.divergence.span.start, self.divergence.span.end],
            "yardsticks": self.effects.iter().map(effect).collect::<Value>(),
            "path": self.path.iter().map(step).collect::<Value>(),
            "difference": named(city, self.variable, explain::to_json(&self.lines)),
            "failures": {
                "vanished": occurrences(&failures.vanished),
                "appeared": occurrences(&failures.appeared),
                "stayed": occurrences(&failures.stayed),
            },
            "skipped": self.divergence.skipped.iter().map(|each| json!({ "decision": each.0, "note": each.1 })).collect::<Value>(),
            "luck": self.luck.iter().map(luck).collect::<Value>(),
        })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let city = self.terms[0].city();
        let title = |variable| capitalised(&city.title(variable));
        writeln!(out, "{}", self.divergence.in_words(self.terms, ["A", "B"]))?;
        let mut section = |heading: &str, lines: Vec<String>| {
            lines.first().map_or(Ok(()), |_| writeln!(out, "\n{heading}\n  {}", lines.join("\n  ")))
        };
        let effect = |each: &Effect| {
            let places = Places::to_tell_apart(each.from, each.to);
            format!(
                "{}: {} in A, {} in B",
                title(each.yardstick.variable),
                places.figure(each.from),
                places.figure(each.to)
            )
        };
        section("On average, for as long as both lasted", self.effects.iter().map(effect).collect())?;
        let explained = city.title(self.variable);
        section(
            &format!("How the difference reached {explained}"),
            self.path.iter().map(|step| step.words.clone()).collect(),
        )?;
        let (parts, places) = (self.lines.leading(), self.lines.places());
        let total = (!parts.is_empty())
            .then(|| format!("In all: {}", places.signed(parts.iter().map(|part| part.amount).sum())));
        let lines = parts.iter().map(|part| format!("{}: {}", part.label, places.signed(part.amount)));
        section(&format!("What carried it into {explained}"), lines.chain(total).collect())?;
        let told = |each: &Occurrence| format!("{}, {}", title(each.variable), each.began.week_name());
        if self.divergence.shares_luck {
            section("Failures that never happened in B", self.divergence.failures.vanished.iter().map(told).collect())?;
            section("Failures that happened only in B", self.divergence.failures.appeared.iter().map(told).collect())?;
        }
        section("Good, or just lucky?", self.luck.iter().map(|each| each.in_words(city, "B")).collect())
    }
}
