//! The built-in city and the sample terms.

use std::sync::Arc;

use oblong::{By, Change, City, Cut, Hour, Save, Term};

use crate::tiny::{actual, fixture, id, mean};

fn sample(file: &str) -> Term {
    Term::open(City::built_in().unwrap(), &Save::load(fixture(&format!("saves/{file}"))).unwrap())
}

#[test]
fn it_is_sound_and_has_the_names_that_other_programs_rely_on() {
    let city = City::built_in().unwrap();
    assert_eq!(city.warnings(), []);
    for district in ["Nap Hill", "the Shades", "the docks", "Small Gods", "Dolly Sisters"] {
        assert_eq!(city.place_name(city.variable("trust", Some(district)).unwrap()), district);
    }
    assert!(city.variable("pump stopped", Some("Cockbill Street Pump")).is_ok());
    assert!(city.variable("treasury", None).is_ok() && city.variable("political capital", None).is_ok());
    assert!(city.find_loop("unheard").is_ok());
}

#[test]
fn every_box_has_its_sentence_every_loop_its_story_and_every_page_its_claim() {
    let city = City::built_in().unwrap();
    city.box_ids().for_each(|id| assert!(city[id].about.ends_with('.'), "{}", city[id].name));
    city.loop_ids().for_each(|id| assert!(city[id].story.ends_with('.'), "{}", city[id].name));
    city.pages().iter().for_each(|page| assert!(page.claim.contains("invented, not measured"), "{}", page.name));
}

#[test]
fn the_shades_start_below_nap_hill_through_the_loops_alone() {
    let city = Arc::new(City::built_in().unwrap());
    let terms: Vec<Term> = (1..=20).map(|seed| Term::new(city.clone(), seed)).collect();
    let gap = |term: &Term, hour| actual(term, "trust @ Nap Hill", hour) - actual(term, "trust @ the Shades", hour);
    assert_eq!(gap(&terms[0], city.whole_span().start.0), 0.0);
    assert!(terms.iter().filter(|term| gap(term, 0) > 0.0).count() >= 19);
}

#[test]
fn the_unheard_loop_lowers_trust_in_the_shades_most_and_cutting_it_raises_it() {
    let term = sample("finished.json");
    let trust = id(&term, "trust @ the Shades");
    let parts = term.explain(trust, term.span(), By::Loop).parts;
    assert!(parts.iter().min_by(|a, b| a.amount.total_cmp(&b.amount)).unwrap().name.contains("unheard"));
    let cut = term.branch(&Change::Cut(Cut::new(Hour(0), "unheard", "trust"))).unwrap();
    let [with, without] =
        [&term, &cut].map(|each| mean(each.daily(trust, term.span()).iter().map(|sample| sample.actual)));
    assert!(without > with + 0.03, "{without} against {with}");
}

#[test]
fn the_samples_are_a_finished_term_an_unfinished_one_and_a_branch_of_todays_city() {
    let [finished, unfinished, branch] = ["finished.json", "unfinished.json", "branch.json"].map(sample);
    for term in [&finished, &unfinished, &branch] {
        assert_eq!(term.notes(), [""; 0], "run `cargo run --example remake_samples`");
    }
    assert!(finished.is_finished() && !unfinished.is_finished());
    assert_eq!(branch.save().parent.as_deref(), Some("finished.json"));
    assert!(finished.fork_hour(&branch).is_some());
}
