//! Triggers, stressors and seasons.

use oblong::{By, Day, Hour, Save, Settings, Study, Term};

use crate::tiny::{actual, assert_near, city, id, term};

const OUTSIDE: &str =
    "city, term=4y\nbox thieves, kind=event\nevent thieves, per year=0, ends after=1h
    box slip, kind=event\nevent slip, per year=5, ends after=1h
    trigger crime, event=thieves, per year=50, default=yes\ntrigger error, event=slip, per year=50";
const STRESSED: &str = "city, run_in=5d\nbox upkeep\nbox stock, kind=piles up, pace=1d
    stock -> stock, direction=opposite\nupkeep -> stock, strength=0.1\nbox parts\nstock -> parts
    stressor lean, box=upkeep, value=0.5\nstressor thin, box=stock, value=0.25, default=yes";

fn with(text: &str, trigger: Option<&str>, stressors: Option<&[&str]>) -> Term {
    let city = city(text);
    let settings = Settings::new(&city, trigger, stressors).unwrap();
    Study::new(city, settings, None)
        .unwrap()
        .term_until(3, Hour(i32::MAX))
}

fn began(term: &Term, event: &str) -> Vec<Hour> {
    term.occurrences()
        .iter()
        .filter(|each| each.variable == id(term, event))
        .map(|each| each.began)
        .collect()
}

#[test]
fn a_trigger_sets_how_often_its_events_come_and_moves_no_roll() {
    let [crime, error] = [None, Some("Error")].map(|trigger| with(OUTSIDE, trigger, None));
    assert_near(began(&crime, "thieves").len() as f64, 200.0, 40.0);
    assert_near(began(&error, "slip").len() as f64, 200.0, 40.0);
    assert_eq!(began(&error, "thieves"), []);
    assert!(
        began(&crime, "slip").len() > 5
            && began(&crime, "slip")
                .iter()
                .all(|hour| began(&error, "slip").contains(hour))
    );
    assert_ne!(
        began(&crime, "thieves"),
        began(&error, "slip"),
        "each has its own luck"
    );
    assert_eq!(
        crime.save().settings.trigger.as_deref(),
        Some("crime"),
        "the default is written down"
    );
}

#[test]
fn a_stressed_settling_box_stays_where_it_was_put() {
    let term = with(STRESSED, None, Some(&["lean"]));
    assert_eq!(
        [-120, 0, 480].map(|hour| actual(&term, "upkeep", hour)),
        [0.5; 3]
    );
    assert_eq!(
        term.explain(id(&term, "upkeep"), term.span(), By::Cause)
            .level
            .unwrap()
            .mean,
        0.5
    );
}

#[test]
fn a_stressor_holds_a_pile_until_day_one_and_its_record_still_adds_up() {
    let term = with(STRESSED, None, None);
    assert_eq!(
        [actual(&term, "stock", 0), actual(&term, "parts", 0)],
        [0.25, 0.25]
    );
    assert_near(actual(&term, "stock", 1), 0.25 + 0.75 / 24.0, 1e-12);
    assert_near(
        term.record(id(&term, "stock"), Day(-1))
            .iter()
            .map(|line| line.amount)
            .sum(),
        0.0,
        1e-12,
    );
    assert_eq!(actual(&with(STRESSED, None, Some(&[])), "stock", 0), 1.0);
}

#[test]
fn a_setting_that_the_city_lacks_is_refused_for_a_new_game_and_listed_for_an_old_one() {
    let city = city(OUTSIDE);
    assert!(
        Settings::new(&city, Some("crim"), None)
            .unwrap_err()
            .to_string()
            .contains("Did you mean \"crime\"?")
    );
    let save = Save::from_json(
        "save",
        r#"{ "format": 1, "seed": "3", "hour": 0, "settings": { "trigger": "dragons" } }"#,
    )
    .unwrap();
    let term = Term::open(city, &save);
    assert!(term.notes()[0].contains("dragons"));
    assert_eq!(term.save().settings, save.settings);
}

#[test]
fn winter_comes_every_year_and_the_record_calls_it_an_event() {
    let text = "city, term=2y, run_in=30w\nbox frost, kind=event\nseason winter, event=frost\nbox cold\nfrost -> cold";
    let term = term(text, 1, &[]);
    // The run-in opens in the tenth week of a winter.
    assert_eq!(
        began(&term, "frost"),
        [-30 * 168, 2184, 8736 + 2184].map(Hour)
    );
    assert_eq!(
        [2184, 2185, 4368, 4369].map(|hour| actual(&term, "cold", hour)),
        [1.0, 2.0, 2.0, 1.0]
    );
    let line = &term.record(id(&term, "cold"), Day(92))[0];
    assert_eq!(
        (line.kind, line.cause, line.amount),
        ("event", "frost", 1.0)
    );
    assert_eq!(term.knowledge().news(), []);
}
