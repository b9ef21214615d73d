//! Measures the built-in city against what it is tuned for, and prints the figures in `docs/city.md`.
//!
//! `cargo run --release --example city_figures [SEEDS [PART…]]`, where the parts are those in `PARTS`.

mod effects;
mod nobody;
mod settings;

use std::error::Error;
use std::ops::RangeInclusive;
use std::sync::Arc;

use oblong::{City, Hour, Settings, Study, Term};

type Outcome = Result<(), Box<dyn Error>>;
type Part = fn(&Bench) -> Outcome;

const PARTS: [(&str, Part); 7] = [
    ("nobody", nobody::figures),
    ("limits", nobody::limits),
    ("policies", settings::policies),
    ("triggers", settings::triggers),
    ("stressors", settings::stressors),
    ("remedies", effects::remedies),
    ("loops", effects::loops),
];

struct Bench {
    city: Arc<City>,
    seeds: RangeInclusive<u64>,
}

impl Bench {
    fn study(
        &self,
        trigger: Option<&str>,
        stressor: Option<&str>,
        policy: Option<&str>,
    ) -> Result<Study, oblong::Error> {
        let settings = Settings::new(&self.city, trigger, stressor.as_ref().map(std::slice::from_ref))?;
        Study::new(self.city.clone(), settings, policy)
    }
}

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1);
    let seeds = 1..=arguments.next().map_or(Ok(200), |count| count.parse())?;
    // For trying a change without building it in.
    let city = std::env::var_os("CITY").map_or_else(City::built_in, City::load)?;
    let (bench, asked) = (Bench { city: Arc::new(city), seeds }, arguments.collect::<Vec<_>>());
    for (name, part) in PARTS.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|each| each == name)) {
        println!("\n## {name}, seeds 1 to {}", bench.seeds.end());
        part(&bench)?;
    }
    Ok(())
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

/// The value below which this share of them lie.
fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len().saturating_sub(1) as f64 * share).round() as usize).copied().unwrap_or(f64::NAN)
}

fn percent(outcomes: impl IntoIterator<Item = bool>) -> f64 {
    100.0 * mean(outcomes.into_iter().map(f64::from))
}

fn on_day_one(term: &Term, name: &str, place: Option<&str>) -> f64 {
    term.city().variable(name, place).map_or(f64::NAN, |variable| term.sample(variable, Hour(0)).actual)
}

/// Over the ends of the term's days.
fn mean_level(term: &Term, variable: oblong::VariableId) -> f64 {
    mean(term.daily(variable, term.span()).iter().map(|sample| sample.actual))
}

fn endings_in_words(city: &City, endings: &[&str]) -> String {
    let share = |name: &str| format!("{name} {:.1}%", percent(endings.iter().map(|ending| *ending == name)));
    city.rules().endings.iter().map(|ending| share(ending.name.as_str())).collect::<Vec<_>>().join(", ")
}
