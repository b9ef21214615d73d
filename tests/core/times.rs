//! Headlines and endings: a box staying past a line, in the reported account and in the actual one.

use oblong::present::sentences::news_in_words;
use oblong::sim::News;
use oblong::{Change, Decision, Hour, Settings, Study, Term};

use crate::tiny::{city, term};

fn headlines(term: &Term) -> Vec<(i32, String, String)> {
    let printed = term
        .knowledge()
        .news()
        .into_iter()
        .filter(|news| matches!(news.1, News::Headline(_)));
    printed
        .map(|(hour, news)| (hour.0, news_in_words(term.city(), &news)))
        .map(|(hour, said)| (hour, said.text, said.detail))
        .collect()
}

#[test]
fn the_times_hears_of_a_failure_no_sooner_than_the_palace() {
    let text = "city, term=5d\ndistrict North\nbox leak, level=district, kind=event
        event leak, per year=87.36, noticed after=10h, mended after=20h
        box water, level=district, checked=always\nleak -> water, direction=opposite
        headline dry, when=water < 0.5, for=3h, text={district} Dry";
    // It began at hour 37, and is noticed at 55.
    assert_eq!(
        headlines(&term(text, 8571, &[])),
        [(57, "North Dry".into(), "".into())]
    );
}

#[test]
fn a_quantitys_texts_take_turns_and_it_is_not_news_again_too_soon() {
    let text = "box noise, decided by=Palace, checked=always
        headline din, when=noise > 1.5, again after=2d, text=A\nheadline din, text=B";
    let decisions = [10, 20, 30, 40, 100, 110, 200]
        .into_iter()
        .zip([2.0, 1.0].into_iter().cycle())
        .map(|(hour, value)| (hour, "noise", value));
    let printed = headlines(&term(text, 1, &decisions.collect::<Vec<_>>()));
    assert_eq!(
        printed
            .iter()
            .map(|each| (each.0, each.1.as_str()))
            .collect::<Vec<_>>(),
        [(10, "A"), (100, "B"), (200, "A")]
    );
}

#[test]
fn the_story_is_of_the_loop_that_the_reported_account_points_to_even_when_that_is_wrong() {
    let text = "district the Flats\nbuilding Old Pump, type=pump, district=the Flats
        box din, level=district, checked=always\nbox pump, level=pump, decided by=Palace, checked=CHECKED
        box dogs, level=district, decided by=Palace, checked=always
        pump -> din, loops=rattle\ndin -> pump, loops=rattle, strength=0\ndogs -> din, loops=barking\ndin -> dogs, loops=barking, strength=0
        loop rattle, story={building} rattles. {district} rattles back.\nloop barking, story=The dogs of {district} join in.
        headline din, when=din > 1.5, text=Din";
    let story = |checked| {
        headlines(&term(
            &text.replace("CHECKED", checked),
            1,
            &[(5, "dogs", 1.2), (10, "pump", 3.0)],
        ))
        .remove(0)
        .2
    };
    assert_eq!(story("always"), "Old Pump rattles. The Flats rattles back.");
    assert_eq!(story("1y"), "The dogs of the Flats join in.");
}

const PURSE: &str = "box purse, decided by=Palace, checked=never\nending broke, when=purse < 0.5, for=10h, line=It is gone.\n";

#[test]
fn a_term_ends_when_the_actual_value_has_stayed_past_its_line() {
    let mut term = Term::new(city(PURSE), 1);
    for (hour, value) in [(20, 0.0), (29, 1.0), (50, 0.0)] {
        term.advance_to(Hour(hour));
        term.decide("purse", None, value).unwrap();
    }
    assert_eq!(term.ending(), None);
    term.advance_to(Hour(480));
    assert_eq!(
        (term.hour(), term.ending(), term.last_line()),
        (Hour(60), Some("broke"), Some("It is gone."))
    );
    assert!(term.decide("purse", None, 1.0).is_err());
    assert_eq!(
        Term::open(term.city().clone(), &term.save()).ending(),
        Some("broke")
    );
}

#[test]
fn no_ending_is_counted_in_the_run_in() {
    let term = term(
        &format!(
            "city, run_in=5d\n{}",
            PURSE.replace("checked=never", "start=0")
        ),
        1,
        &[],
    );
    assert_eq!(term.hour(), Hour(10));
}

#[test]
fn a_branch_runs_to_its_own_ending_and_lists_the_decisions_that_came_too_late() {
    let broke = term(PURSE, 1, &[(50, "purse", 0.0)]);
    let saved = broke.branch(&Change::Drop(1)).unwrap();
    assert_eq!((saved.hour(), saved.ending()), (Hour(480), Some("served")));
    let sooner = broke
        .branch(&Change::Add(Decision::new(Hour(0), "purse", None, 0.25)))
        .unwrap();
    assert_eq!(sooner.hour(), Hour(10));
    assert!(sooner.notes()[0].contains("the term is over by then"));
}

#[test]
fn a_study_counts_the_endings_of_the_terms_that_its_seeds_give() {
    let text = "box leak, kind=event\nevent leak, per year=12.6, ends after=1d\nending flood, when=leak > 1.5";
    let endings = Study::new(city(text), Settings::default(), None)
        .unwrap()
        .endings(1..=400, || ());
    let floods = (1..=400)
        .filter(|&seed| term(text, seed, &[]).ending() == Some("flood"))
        .count() as u64;
    assert_eq!(
        (endings["flood"], endings["served"]),
        (floods, 400 - floods)
    );
    // 480 hours at 12.6 a year is an even chance.
    assert!((170..=230).contains(&floods), "{floods}");
}
