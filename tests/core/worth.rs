//! What makes a term worth being the main sample. `examples/remake_samples.rs` searches for a seed
//! by this.

use oblong::model::{SEASON, WEEK, YEAR};
use oblong::{Hour, Term};

/// The first thing that the term lacks.
pub fn lacks(term: &Term) -> Option<&'static str> {
    let city = term.city();
    let trust = city
        .variable("trust", Some("the Shades"))
        .ok()
        .map(|trust| move |hour| term.sample(trust, Hour(hour)).actual);
    let failures = || {
        term.failures()
            .filter(|each| term.span().contains(each.began))
    };
    let is_bridge = |variable| city.box_name(variable) == "bridge failed";
    let wanted = [
        ("a served term", term.ending() == Some("served")),
        (
            "about 50 decisions",
            (46..=54).contains(&term.decisions().len()),
        ),
        (
            "a fall in the Shades' trust in the second winter",
            trust.is_some_and(|at| at(YEAR + 2 * SEASON) < at(YEAR + SEASON) - 0.2),
        ),
        (
            "a bridge failure",
            failures().any(|each| is_bridge(each.variable)),
        ),
        (
            "a near miss at a bridge",
            term.near_misses()
                .iter()
                .any(|miss| is_bridge(miss.variable) && term.span().contains(miss.hour)),
        ),
        (
            "a contradicted statement",
            failures().any(|each| each.belief.is_contradicted()),
        ),
        (
            "a failure heard of a week late",
            failures().any(|each| {
                each.noticed
                    .is_some_and(|noticed| noticed - each.began >= WEEK)
            }),
        ),
        (
            "a failure never heard of",
            failures().any(|each| each.noticed.is_none() && each.mended.is_some()),
        ),
    ];
    wanted
        .into_iter()
        .find(|(_, has)| !has)
        .map(|(what, _)| what)
}
