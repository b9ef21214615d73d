//! What each policy, trigger and stressor changes.

use std::collections::BTreeMap;

use oblong::{Hour, Term, VariableId};
use rayon::prelude::*;

use crate::{Bench, Outcome, endings_in_words, mean, mean_level};

pub fn policies(bench: &Bench) -> Outcome {
    let city = &bench.city;
    let yardsticks = [
        city.variable("trust", Some("the Shades"))?,
        city.variable("treasury", None)?,
        city.variable("political capital", None)?,
    ];
    for policy in std::iter::once(None).chain(city.rules().policies.iter().map(|policy| Some(policy.name.as_str()))) {
        let terms = bench.study(None, None, policy)?.measure(bench.seeds.clone(), |term| {
            (ending(term), yardsticks.map(|variable| mean_level(term, variable)), term.decisions().len() as f64)
        });
        let [trust, treasury, capital] = [0, 1, 2].map(|at| mean(terms.iter().map(|term| term.1[at])));
        println!(
            "{}: {}",
            policy.unwrap_or("nobody"),
            endings_in_words(city, &terms.iter().map(|term| term.0.as_str()).collect::<Vec<_>>())
        );
        let decisions = mean(terms.iter().map(|term| term.2));
        println!(
            "    trust in the Shades {trust:.2}, treasury {treasury:.2}, political capital {capital:.2}, {decisions:.0} decisions"
        );
    }
    Ok(())
}

fn ending(term: &Term) -> String {
    term.ending().unwrap_or_default().to_owned()
}

pub fn triggers(bench: &Bench) -> Outcome {
    let city = &bench.city;
    for trigger in &city.rules().triggers {
        let terms = bench.study(Some(trigger.name.as_str()), None, None)?.measure(bench.seeds.clone(), |term| {
            let failures: Vec<_> =
                term.failures().filter(|each| each.began >= Hour(0)).map(|each| each.variable).collect();
            (ending(term), failures, f64::from(term.hour().0) / f64::from(oblong::internal::YEAR))
        });
        let years: f64 = terms.iter().map(|term| term.2).sum();
        let mut rates: BTreeMap<&str, f64> = BTreeMap::new();
        for &failure in terms.iter().flat_map(|term| &term.1) {
            *rates.entry(city.box_name(failure)).or_default() += 1.0 / years;
        }
        println!(
            "{}: {}",
            trigger.name,
            endings_in_words(city, &terms.iter().map(|term| term.0.as_str()).collect::<Vec<_>>())
        );
        println!(
            "    a year: {}",
            rates.iter().map(|(name, rate)| format!("{name} {rate:.2}")).collect::<Vec<_>>().join(", ")
        );
    }
    Ok(())
}

pub fn stressors(bench: &Bench) -> Outcome {
    let city = &bench.city;
    let day_one = |stressor| -> Result<Vec<f64>, oblong::Error> {
        let study = bench.study(None, Some(stressor), None)?;
        let levels = |term: Term| city.variables().map(|variable| term.sample(variable, Hour(0)).actual).collect();
        let terms: Vec<Vec<f64>> =
            bench.seeds.clone().into_par_iter().map(|seed| levels(study.term_until(seed, Hour(0)))).collect();
        Ok((0..city.variables().len()).map(|at| mean(terms.iter().map(|term| term[at]))).collect())
    };
    let usual = day_one("none")?;
    for stressor in &city.rules().stressors {
        let is_set = |variable: VariableId| stressor.values.iter().any(|value| value.0 == city[variable].of);
        let shifts =
            city.variables().zip(usual.iter().zip(day_one(stressor.name.as_str())?)).filter(|each| !is_set(each.0));
        if let Some((variable, (before, after))) =
            shifts.max_by(|(_, a), (_, b)| (a.1 - a.0).abs().total_cmp(&(b.1 - b.0).abs()))
        {
            println!("{}: on day one, {} is {after:.2} instead of {before:.2}", stressor.name, city.title(variable));
        }
    }
    Ok(())
}
