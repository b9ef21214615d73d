//! The hour's arithmetic, the record and cutting, each on the smallest city that shows it.

use oblong::analysis::{Question, cut_effect};
use oblong::present::sentences::{cut_against_share, cut_in_words, why_in_words};
use oblong::{Account, By, Change, City, Cut, Day, Hour, Part, Span, Term};

use crate::tiny::{actual, assert_near, city, fixture, frozen_city, hourly, id, term};

const TAP: &str = "box tap, decided by=Palace\n";

fn lines(parts: &[Part]) -> Vec<(&str, f64)> {
    parts
        .iter()
        .map(|part| (part.name.as_str(), (part.amount * 1e9).round() / 1e9))
        .collect()
}

#[test]
fn a_delay_holds_a_change_back_and_then_passes_all_of_it() {
    let term = term(
        &format!("{TAP}box tub\ntap -> tub, wait=delay, length=3h"),
        1,
        &[(0, "tap", 2.0)],
    );
    assert_eq!(hourly(&term, "tub", 0..=5), [1.0, 1.0, 1.0, 1.0, 2.0, 2.0]);
}

#[test]
fn a_gradual_arrow_closes_a_share_of_its_gap_each_hour() {
    let term = term(
        &format!("{TAP}box tub\ntap -> tub, wait=gradual, length=2h"),
        1,
        &[(0, "tap", 2.0)],
    );
    assert_eq!(hourly(&term, "tub", 0..=3), [1.0, 1.5, 1.75, 1.875]);
}

#[test]
fn a_change_travels_one_arrow_an_hour() {
    let term = term(
        &format!("{TAP}box a\nbox b\ntap -> a\na -> b"),
        1,
        &[(0, "tap", 2.0)],
    );
    assert_eq!(hourly(&term, "b", 0..=2), [1.0, 1.0, 2.0]);
}

#[test]
fn at_a_ceiling_the_upward_pushes_shrink_alike() {
    let text = "box a, start=4\nbox b, start=2\nbox c, start=0\nbox full, ceiling=2\na -> full\nb -> full\nc -> full";
    let term = term(text, 1, &[]);
    // Pushes of 3, 1 and −1 must come to 1, so the upward ones are halved.
    let breakdown = term.explain(id(&term, "full"), term.span(), By::Cause);
    assert_eq!(
        lines(&breakdown.parts),
        [("a", 1.5), ("b", 0.5), ("c", -1.0)]
    );
}

#[test]
fn a_settling_box_is_explained_by_its_level_when_its_changes_cancel() {
    let term = term(
        &format!("{TAP}box tub, start=0.5\ntap -> tub"),
        1,
        &[(24, "tap", 3.0), (48, "tap", 1.0)],
    );
    let breakdown = term.explain(id(&term, "tub"), Span::of_days(Day(1), Day(4)), By::Loop);
    assert_eq!(lines(&breakdown.parts), []);
    assert_eq!(
        lines(&breakdown.level.unwrap().parts),
        [("resting level", 0.5), ("tap", 0.5)]
    );
}

#[test]
fn a_decision_on_a_pile_sets_it_and_is_recorded_as_the_change() {
    let term = term(
        "box tub, kind=piles up, decided by=Palace, start=0.5",
        1,
        &[(30, "tub", 2.0)],
    );
    assert_eq!(hourly(&term, "tub", 30..=31), [0.5, 2.0]);
    let record = term.record(id(&term, "tub"), Day(2));
    assert_eq!(
        record
            .iter()
            .map(|line| (line.kind, line.cause, line.amount))
            .collect::<Vec<_>>(),
        [("decision", "tub", 1.5)]
    );
}

#[test]
fn an_arrow_on_two_loops_makes_one_line_that_names_both() {
    let city = City::load(fixture("tests/cities/pressing")).unwrap();
    let term = Term::open(
        city,
        &oblong::Save::load(fixture("tests/cities/pressing/save.json")).unwrap(),
    );
    let breakdown = term.explain(id(&term, "press"), Span::of_days(Day(3), Day(3)), By::Loop);
    assert_eq!(
        lines(&breakdown.parts),
        [
            ("decisions", 1.0),
            ("earning back | running out", -0.206466763)
        ]
    );
}

#[test]
fn a_loop_can_reinforce_in_one_district_and_balance_in_another() {
    let city = city(
        "district North\ndistrict South\nbox a, level=district\nbox b, level=district\na -> b, loops=round, strength=0.5
         b -> a, loops=round, to=North\nb -> a, loops=round, to=South, direction=opposite",
    );
    let round = [city.find_loop("round").unwrap()];
    let at = |place| city.polarity_in_words(&round, city.variable("a", Some(place)).unwrap());
    assert_eq!([at("North"), at("South")], ["reinforcing", "balancing"]);
}

const ROUND: &str = "city, run_in=1d\nbox a, start=2\nbox b\nbox beyond
    a -> b, strength=0.5, loops=round\nb -> a, loops=round\nb -> beyond";

#[test]
fn a_cut_silences_the_loops_arrow_out_of_the_box_asked_about() {
    let whole = term(ROUND, 1, &[]);
    let cut = whole
        .branch(&Change::Cut(Cut::new(Hour(100), "round", "a")))
        .unwrap();
    assert_near(actual(&cut, "b", 100), 2.0, 1e-9);
    assert_eq!([actual(&cut, "a", 102), actual(&cut, "b", 101)], [2.0, 1.0]);
}

#[test]
fn a_box_off_the_loop_is_cut_at_the_loops_nearest_box_upstream() {
    let cut = term(ROUND, 1, &[])
        .branch(&Change::Cut(Cut::new(Hour(-24), "round", "beyond")))
        .unwrap();
    assert_eq!([actual(&cut, "a", 0), actual(&cut, "b", 0)], [2.0, 1.5]);
}

#[test]
fn a_loop_that_only_carries_a_push_is_not_blamed_for_it() {
    let text = "box a, start=0.5\nbox b\na -> b, loops=round\nb -> a, loops=round, strength=0";
    let whole = term(text, 1, &[]);
    let (b, round) = (id(&whole, "b"), whole.city().find_loop("round").unwrap());
    let cut = whole
        .branch(&Change::Cut(Cut::new(Hour(0), "round", "b")))
        .unwrap();
    let shares = whole.why(b, whole.span(), Account::Actual).unwrap();
    assert_eq!(
        why_in_words(&Question::new(&whole, b), &shares, "it"),
        "It averaged 0.50 over the term, 0.50 below normal. It was pushed down most by low a (−0.50)."
    );
    let verdict = cut_in_words(&whole, b, round, cut_effect(&whole, &cut, b, whole.span()));
    assert!(verdict.contains("much the same, 0.50"), "{verdict}");
}

#[test]
fn a_loop_that_makes_little_of_what_it_carries_is_not_blamed_for_all_of_it() {
    let whole = term(
        "box a, start=0.5\nbox b\na -> b, loops=round\nb -> a, loops=round, strength=0.05",
        1,
        &[],
    );
    let (b, round) = (id(&whole, "b"), whole.city().find_loop("round").unwrap());
    let cut = whole
        .branch(&Change::Cut(Cut::new(Hour(0), "round", "b")))
        .unwrap();
    // With the loop, b settles 0.5 / 0.95 below normal.
    let shares = whole.why(b, whole.span(), Account::Actual).unwrap();
    let said = why_in_words(&Question::new(&whole, b), &shares, "it");
    assert!(
        said.ends_with("low a (−0.53). The round loop accounts for −0.03 of the total."),
        "{said}"
    );
    let verdict = cut_against_share(
        &whole,
        b,
        round,
        shares.of_loop(round),
        cut_effect(&whole, &cut, b, whole.span()),
    );
    assert!(
        verdict.ends_with("0.50, which is 0.03 higher."),
        "{verdict}"
    );
    let difference = Question::new(&cut, b).against(&whole);
    let said = why_in_words(&difference, &difference.shares(whole.span()).unwrap(), "it");
    assert!(
        said.contains("Cutting the round loop") && !said.contains("low a"),
        "{said}"
    );
}

#[test]
fn a_term_that_has_only_just_opened_explains_a_level_as_it_stands() {
    let term = Term::new(city("city, run_in=1d\nbox a, start=1.5\nbox b\na -> b"), 1);
    let level = term
        .explain(id(&term, "b"), term.span(), By::Cause)
        .level
        .unwrap();
    assert_eq!(
        (level.mean, lines(&level.parts)),
        (1.5, vec![("resting level", 1.0), ("a", 0.5)])
    );
}

#[test]
fn an_hour_allocates_nothing() {
    let mut term = Term::new(frozen_city(), 7);
    term.decide("quick patch", Some("the Shades"), 2.0).unwrap();
    term.decide("inquiry", Some("the docks"), 2.0).unwrap();
    let before = term.occurrences().len();
    // Short of the next keyframe, which is a copy.
    let counted = allocation_counter::measure(|| term.advance_to(Hour(2000)));
    assert!(
        term.occurrences().len() > before,
        "the test needs an event to begin"
    );
    assert_eq!(counted.count_total, 0);
}
