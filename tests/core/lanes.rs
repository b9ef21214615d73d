//! Seeds that are lived side by side give the very bits of single runs.

use std::sync::Arc;

use oblong::sim::{Outline, Script, Watch};
use oblong::{City, Cut, Hour, Save, Settings, Study, Term};

use crate::generated::Maker;
use crate::tiny::city;

#[track_caller]
fn assert_same_bits(outline: &Outline, term: &Term) {
    let city = term.city();
    assert_eq!(outline.ending.map(|at| city.rules().endings[at].name.as_str()), term.ending());
    assert_eq!((outline.hour, outline.decisions), (term.hour(), term.decisions().len()));
    assert_eq!(outline.news, term.knowledge().news().len());
    assert!(outline.occurrences.iter().eq(term.occurrences().iter().filter(|each| each.began >= Hour(0))));
    for variable in city.variables() {
        let last = (term.hour(), outline.value(variable, term.hour()));
        for (hour, value) in outline.series(variable).chain([last]) {
            let single = term.sample(variable, hour).actual;
            assert_eq!(
                value.to_bits(),
                single.to_bits(),
                "{} at hour {hour}, seed {}",
                city.title(variable),
                outline.seed
            );
        }
    }
}

#[test]
fn in_generated_cities_on_any_number_of_lanes_and_either_instructions() {
    for number in 0..32 {
        let mut generated = Maker::new(number).city();
        generated.save.cuts.push(Cut::new(Hour(700), "drain", "b2"));
        let city = Arc::new(city(&(generated.text() + "\nending ruin, when=blame > 1.25, for=1d")));
        let script = Script::new(city.clone(), &generated.save, None);
        let script = if number % 3 == 0 { script.without_wide_vectors() } else { script };
        let seeds: Vec<u64> = (0..=number % 8).collect();
        for outline in script.live(&seeds, &Watch::daily(&city, city.variables())) {
            let mut save: Save = generated.save.clone();
            save.seed = outline.seed;
            assert_same_bits(&outline, &Term::open(city.clone(), &save));
        }
    }
}

#[test]
fn in_the_built_in_city_with_a_policy_deciding_and_terms_ending_apart() {
    let city = Arc::new(City::built_in().unwrap());
    let settings = Settings::new(&city, Some("grievance"), Some(&["tired bridges"])).unwrap();
    let study = Study::new(city.clone(), settings, Some("headline-chaser")).unwrap();
    let outlines = study.script().live(&[1, 2, 3, 4, 5, 6, 7, 8], &Watch::daily(&city, city.variables()));
    assert!(outlines.iter().any(|each| each.hour != outlines[0].hour), "the test needs a term to end early");
    for outline in &outlines {
        assert_same_bits(outline, &study.term_until(outline.seed, city.whole_span().end));
    }
}
