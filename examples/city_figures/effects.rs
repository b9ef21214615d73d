//! What each remedy and each loop does, found by branching with the same luck.

use oblong::{Change, Cut, Hour, Term};

use crate::{Bench, Outcome, mean};

#[path = "../../tests/core/purposes.rs"]
mod purposes;

pub fn remedies(bench: &Bench) -> Outcome {
    let study = bench.study(None, None)?;
    let effects = study.measure(bench.seeds.clone(), |term| {
        purposes::PURPOSES
            .iter()
            .map(|purpose| purpose.effect(term))
            .collect::<Vec<_>>()
    });
    for (at, purpose) in purposes::PURPOSES.iter().enumerate() {
        println!(
            "{}: {} {:+.3}",
            purpose.remedy,
            purpose.meant_for,
            mean(effects.iter().filter_map(|term| term[at]))
        );
    }
    Ok(())
}

/// A loop needs only one seed to show that it does something, so each stops at the first.
pub fn loops(bench: &Bench) -> Outcome {
    const VISIBLE: f64 = 0.005;
    let city = &bench.city;
    let mut left: Vec<_> = city.loop_ids().collect();
    for policy in std::iter::once(None).chain(
        city.rules()
            .policies
            .iter()
            .map(|policy| Some(policy.name.as_str())),
    ) {
        if left.is_empty() {
            break;
        }
        let (study, before) = (bench.study(None, policy)?, left.len());
        for seed in bench.seeds.clone().take(10) {
            let term = study.term_until(seed, city.whole_span().end);
            left.retain(|&id| {
                let cut = Cut::new(
                    Hour(0),
                    city[id].name.as_str(),
                    city[city[id].boxes[0]].name.as_str(),
                );
                !term
                    .branch(&Change::Cut(cut))
                    .is_ok_and(|branch| largest_gap(&term, &branch) > VISIBLE)
            });
        }
        println!(
            "With {} in the chair, cutting moves some variable for {} loops",
            policy.unwrap_or("nobody"),
            before - left.len()
        );
    }
    left.iter()
        .for_each(|&id| println!("Cutting the {} loop moves nothing", city[id].name));
    Ok(())
}

fn largest_gap(term: &Term, branch: &Term) -> f64 {
    let span = term.span().within(branch.span());
    let gaps = term.city().variables().flat_map(|each| {
        term.daily(each, span)
            .into_iter()
            .zip(branch.daily(each, span))
    });
    gaps.map(|(ours, theirs)| (ours.actual - theirs.actual).abs())
        .fold(0.0, f64::max)
}
