//! Measures what each stressor, remedy and loop of the built-in city does, for
//! `docs/reference/ankh-morpork.md`.
//!
//! `cargo run --release --example city_figures [SEEDS [PART…]]`, where the parts are those in
//! `PARTS`.

mod effects;
mod settings;

use std::error::Error;
use std::ops::RangeInclusive;
use std::sync::Arc;

use oblong::{City, Settings, Study};

type Outcome = Result<(), Box<dyn Error>>;
type Part = fn(&Bench) -> Outcome;

const PARTS: [(&str, Part); 3] = [
    ("stressors", settings::stressors),
    ("remedies", effects::remedies),
    ("loops", effects::loops),
];

struct Bench {
    city: Arc<City>,
    seeds: RangeInclusive<u64>,
}

impl Bench {
    fn study(&self, stressor: Option<&str>, policy: Option<&str>) -> Result<Study, oblong::Error> {
        let settings = Settings::new(
            &self.city,
            None,
            stressor.as_ref().map(std::slice::from_ref),
        )?;
        Study::new(self.city.clone(), settings, policy)
    }
}

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1);
    let seeds = 1..=arguments.next().map_or(Ok(24), |count| count.parse())?;
    // For trying a change without building it in.
    let city = std::env::var_os("CITY").map_or_else(City::built_in, City::load)?;
    let (bench, asked) = (
        Bench {
            city: Arc::new(city),
            seeds,
        },
        arguments.collect::<Vec<_>>(),
    );
    for (name, part) in PARTS
        .iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|each| each == name))
    {
        println!("\n## {name}, seeds 1 to {}", bench.seeds.end());
        part(&bench)?;
    }
    Ok(())
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values
        .into_iter()
        .fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}
