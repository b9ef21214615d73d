//! Seeds that are lived side by side give the very bits of single runs.

use std::sync::Arc;

use oblong::model::runs_that_fit;
use oblong::sim::{Moment, RunSummary, Scenario, Schedule, Watch};
use oblong::{Change, Cut, FreshLuck, Hour, Save, Settings, Study, Term};

use crate::generated::Maker;
use crate::tiny::{city, frozen_city};

#[track_caller]
fn assert_same_bits(summary: &RunSummary, term: &Term) {
    let city = term.city();
    assert_eq!(
        summary
            .ending
            .map(|at| city.rules().endings[at].name.as_str()),
        term.ending()
    );
    assert_eq!(
        (summary.hour, summary.decisions),
        (term.hour(), term.decisions().len())
    );
    assert_eq!(summary.news, term.knowledge().news().len());
    assert!(
        summary.occurrences.iter().eq(term
            .occurrences()
            .iter()
            .filter(|each| each.began >= Hour(0)))
    );
    for variable in city.variables() {
        let last = (term.hour(), summary.value(variable, term.hour()));
        for (hour, value) in summary.series(variable).chain([last]) {
            let single = term.sample(variable, hour).actual;
            assert_eq!(
                value.to_bits(),
                single.to_bits(),
                "{} at hour {hour}, seed {}",
                city.title(variable),
                summary.seed
            );
        }
    }
}

#[test]
fn in_generated_cities_on_any_number_of_lanes_and_either_instructions() {
    for number in 0..56 {
        let mut maker = Maker::new(number);
        let mut generated = maker.city();
        generated.save.cuts.push(Cut::new(Hour(700), "drain", "b2"));
        let city = Arc::new(city(
            &(generated.text() + "\nending ruin, when=blame > 1.25, for=1d"),
        ));
        if number >= 32 {
            let played = Term::open(crate::tiny::city(&generated.text()), &generated.save);
            generated.save = maker.intervened(&played);
        }
        let scenario = Scenario::new(city.clone(), &generated.save, None);
        let scenario = if number % 3 == 0 {
            scenario.without_wide_vectors()
        } else {
            scenario
        };
        let seeds: Vec<u64> = (0..=number % 8).collect();
        for summary in scenario.live(&seeds, &Watch::daily(&city, city.variables())) {
            let mut save: Save = generated.save.clone();
            save.seed = summary.seed;
            assert_same_bits(&summary, &Term::open(city.clone(), &save));
        }
    }
}

#[test]
fn in_a_whole_city_with_a_policy_deciding_and_terms_ending_apart() {
    let city = Arc::new(frozen_city());
    let settings = Settings::new(&city, Some("grievance"), Some(&["tired bridges"])).unwrap();
    let study = Study::new(city.clone(), settings, Some("headline-chaser")).unwrap();
    let summaries = study.scenario().live(
        &[1, 2, 3, 4, 5, 6, 7, 8],
        &Watch::daily(&city, city.variables()),
    );
    assert!(
        summaries.iter().any(|each| each.hour != summaries[0].hour),
        "the test needs a term to end early"
    );
    for summary in &summaries {
        assert_same_bits(
            summary,
            &study.term_until(summary.seed, city.whole_span().end),
        );
    }
}

#[test]
fn in_a_city_with_too_many_events_for_eight_runs_at_once() {
    let districts: String = (0..200).map(|at| format!("district d{at}\n")).collect();
    let city = Arc::new(city(&format!(
        "{districts}city, term=120d
        box leak, kind=event, level=district, ceiling=1000
        event leak, per year=9, noticed after=1d, mended after=5d
        box damp, kind=piles up
        leak -> damp"
    )));
    // A roll for every hour of 120 days at 200 places is 576,000, and four million fit.
    assert_eq!(runs_that_fit(&city), 6);
    let (end, damp) = (Hour(24 * 120), city.variable("damp", None).unwrap());
    let scenario = Scenario::new(city.clone(), &Save::new(0, end), None);
    let summaries = scenario.live(
        &[1, 2, 3, 4, 5, 6, 7],
        &Watch::daily(&city, city.variables()),
    );
    let term = Term::open(city.clone(), &Save::new(7, end));
    assert_same_bits(&summaries[6], &term);

    let hour = Hour(24 * 100);
    let (dice, orders) = (term.fresh_dice(9, hour), Schedule::of(&term));
    let futures = Moment::actual(&term, hour).live(&[(&dice, &orders); 7], &[damp], end);
    let lucky = (term.branch(&Change::FreshLuck(FreshLuck::new(hour, 9)))).unwrap();
    let [own, fresh] = [&term, &lucky].map(|it| it.sample(damp, end).actual);
    assert_ne!(own, fresh);
    assert!(futures.iter().all(|it| it.values.last() == Some(&fresh)));
}

#[test]
fn in_a_city_of_many_like_boxes_that_meet_their_limits() {
    let mut text = "box storm, kind=event\nevent storm, per year=200, ends after=9h\n".to_owned();
    for (kind, pace) in [("settles", ""), ("piles up", "9h")] {
        for (links, copy) in (1..=5).flat_map(|links| (0..16).map(move |copy| (links, copy))) {
            let name = format!("{kind} {links} {copy}");
            text += &format!("box {name}, kind={kind}, pace={pace}\n");
            text += &format!("storm -> {name}, strength={}\n", 1 + copy % 7);
            for other in 1..links {
                let cause = format!("settles {other} {}", (copy + other) % 16);
                text += &format!("{cause} -> {name}, direction=opposite, strength=0.4\n");
            }
        }
    }
    let (city, mut save) = (Arc::new(city(&text)), Save::new(1, Hour(480)));
    let scenario = Scenario::new(city.clone(), &save, None);
    for summary in scenario.live(&[1, 2], &Watch::daily(&city, city.variables())) {
        save.seed = summary.seed;
        let term = Term::open(city.clone(), &save);
        assert_same_bits(&summary, &term);
        let pile = city.variable("piles up 3 6", None).unwrap();
        let hours = term.hourly(pile, term.span());
        assert!(
            hours
                .iter()
                .any(|it| it.actual == city.box_of(pile).ceiling)
        );
        let explained = term.explain(pile, term.span(), oblong::By::Cause);
        let lines: f64 = explained.parts.iter().map(|part| part.amount).sum();
        crate::tiny::assert_near(lines, hours[480].actual - hours[0].actual, 1e-9);
    }
}
