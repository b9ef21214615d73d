//! What each stressor changes.

use oblong::{Hour, Term, VariableId};
use rayon::prelude::*;

use crate::{Bench, Outcome, mean};

pub fn stressors(bench: &Bench) -> Outcome {
    let city = &bench.city;
    let day_one = |stressor| -> Result<Vec<f64>, oblong::Error> {
        let study = bench.study(Some(stressor), None)?;
        let levels = |term: Term| {
            city.variables()
                .map(|variable| term.sample(variable, Hour(0)).actual)
                .collect()
        };
        let terms: Vec<Vec<f64>> = bench
            .seeds
            .clone()
            .into_par_iter()
            .map(|seed| levels(study.term_until(seed, Hour(0))))
            .collect();
        Ok((0..city.variables().len())
            .map(|at| mean(terms.iter().map(|term| term[at])))
            .collect())
    };
    let usual = day_one("none")?;
    for stressor in &city.rules().stressors {
        let is_set = |variable: VariableId| {
            stressor
                .values
                .iter()
                .any(|start| start.of == city[variable].of)
        };
        let shifts = city
            .variables()
            .zip(usual.iter().zip(day_one(stressor.name.as_str())?))
            .filter(|each| !is_set(each.0));
        if let Some((variable, (before, after))) =
            shifts.max_by(|(_, a), (_, b)| (a.1 - a.0).abs().total_cmp(&(b.1 - b.0).abs()))
        {
            println!(
                "{}: on day one, {} is {after:.2} instead of {before:.2}",
                stressor.name,
                city.title(variable)
            );
        }
    }
    Ok(())
}
