//! Who brings word of a failure, what it is blamed on, and what inquiries and statements do about
//! that.

use oblong::sim::{Inquiry, News};
use oblong::{Change, Decision, Hour, Occurrence, Term};

use crate::tiny::{actual, assert_near, id, mean, term};

/// The one leak before hour 200 begins at 37, is noticed at 55 and is mended at 68, as `events.rs`
/// pins.
const LEAK: &str = "city, term=60d\ndistrict North\nbox leak, level=district, kind=event, ceiling=2000
    event leak, per year=87.36, noticed after=10h, mended after=20h
    frame luck, cost=0.25, default=yes\nframe neglect, cost=1\nframe attack, cost=-0.5\nframe delay, cost=0.5
    box scandal, kind=piles up\nleak -> scandal, on=blame, strength=0.4\n";
const INQUIRY: &str = "box inquiry, decided by=Palace\nremedy inquiry, lasts=30h, finds=1\n";
const STATEMENT: &str = "box statement, decided by=Palace\nremedy statement, lasts=5h, claims=neglect
    box capital, kind=piles up\nstatement -> capital, on=contradiction, direction=opposite, strength=0.3\n";
const SEED: u64 = 8571;

fn frame(term: &Term, occurrence: &Occurrence) -> String {
    term.city()[occurrence.belief.frame.unwrap()]
        .name
        .to_string()
}

fn first(term: &Term) -> Occurrence {
    let first = term.occurrences()[0];
    assert_eq!(
        (first.began, first.noticed, first.mended),
        (Hour(37), Some(Hour(55)), Some(Hour(68)))
    );
    first
}

#[test]
fn a_failure_costs_its_frames_price_when_it_is_heard_of_and_not_before() {
    for (assumed, scandal) in [("luck", 1.1), ("neglect", 1.4), ("attack", 0.8)] {
        let term = term(&format!("{LEAK}assumption {assumed}"), SEED, &[]);
        assert_eq!(actual(&term, "scandal", 55), 1.0);
        assert_near(actual(&term, "scandal", 56), scandal, 1e-12);
        assert_eq!(
            term.record(id(&term, "scandal"), Hour(55).day())[0].occurrences,
            [Hour(37)]
        );
    }
}

#[test]
fn the_times_assumes_the_worst_that_the_reported_account_allows() {
    let city = format!(
        "{LEAK}assumption delay\nassumption neglect, when=wear > 1.5\nbox wear, decided by=Palace, checked="
    );
    let [read, stale] = ["always", "1y"]
        .map(|checked| term(&format!("{city}{checked}"), SEED, &[(0, "wear", 2.0)]));
    assert_eq!(
        [frame(&read, &first(&read)), frame(&stale, &first(&stale))],
        ["neglect", "delay"]
    );
}

#[test]
fn a_failure_that_stays_unmended_after_the_palace_was_told_is_blamed_on_that() {
    let term = term(
        &format!("{LEAK}assumption delay, unmended after=10h"),
        SEED,
        &[],
    );
    assert_near(actual(&term, "scandal", 65), 1.0 + 0.4 * 0.25, 1e-12);
    assert_near(actual(&term, "scandal", 66), 1.0 + 0.4 * 0.5, 1e-12);
}

#[test]
fn an_inquiry_that_reports_after_the_repair_still_changes_the_frame_and_its_cost() {
    let term = term(
        &format!("{LEAK}{INQUIRY}assumption neglect"),
        SEED,
        &[(60, "inquiry", 2.0)],
    );
    let believed = |hour| term.replay_from(Hour(hour)).knowledge().heard()[0].belief;
    assert_eq!(believed(90).inquiry, Some(Inquiry::Open));
    assert_ne!(
        believed(90).frame,
        first(&term).truth.frame,
        "the Palace believes something false"
    );
    assert_eq!(
        believed(91).inquiry,
        Some(Inquiry::Found {
            reported: Hour(90),
            cause: None
        })
    );
    assert_near(actual(&term, "scandal", 90), 1.4, 1e-12);
    assert_near(actual(&term, "scandal", 91), 1.1, 1e-12);
    assert!(
        term.knowledge()
            .news()
            .iter()
            .any(|news| matches!(news, (Hour(90), News::Finding(_))))
    );
}

#[test]
fn an_inquiry_can_fail_and_then_changes_nothing() {
    let term = term(
        &format!(
            "{LEAK}{}assumption neglect",
            INQUIRY.replace("finds=1", "finds=0")
        ),
        SEED,
        &[(60, "inquiry", 2.0)],
    );
    assert_eq!(
        first(&term).belief.inquiry,
        Some(Inquiry::Inconclusive { reported: Hour(90) })
    );
    assert_eq!(frame(&term, &first(&term)), "neglect");
}

#[test]
fn what_an_inquiry_finds_does_not_depend_on_the_day_that_it_is_asked() {
    let text = format!("{LEAK}{}", INQUIRY.replace("finds=1", "finds=0.5"));
    let mut outcomes = Vec::new();
    for seed in 1..=20 {
        let parent = term(&text, seed, &[]);
        let heard = parent.knowledge().heard()[0];
        let found = [1, 200].map(|wait| {
            let mut term = Term::new(parent.city().clone(), seed);
            term.advance_to(heard.noticed + wait);
            term.decide_about("inquiry", None, 2.0, &heard).unwrap();
            term.advance_to(heard.noticed + wait + 31);
            term.knowledge().heard()[0].belief.is_settled()
        });
        assert_eq!(found[0], found[1]);
        outcomes.push(found[0]);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn nothing_can_be_inquired_into_before_it_is_heard_of() {
    let parent = term(&format!("{LEAK}{INQUIRY}"), SEED, &[(60, "inquiry", 2.0)]);
    let early = parent.branch(&Change::Move(1, Hour(50))).unwrap();
    assert!(
        early.notes()[0].contains("heard of no such failure"),
        "{:?}",
        early.notes()
    );
    assert_eq!(first(&early).belief.inquiry, None);
}

#[test]
fn a_statement_that_an_inquiry_contradicts_costs_capital_and_a_true_one_does_not() {
    for (claims, capital) in [("neglect", 0.7), ("luck", 1.0)] {
        let text = format!("{LEAK}{INQUIRY}{}", STATEMENT.replace("neglect", claims));
        let term = term(&text, SEED, &[(57, "statement", 2.0), (60, "inquiry", 2.0)]);
        assert_eq!(actual(&term, "capital", 90), 1.0);
        assert_near(actual(&term, "capital", 91), capital, 1e-12);
    }
    let unexamined = term(
        &format!("{LEAK}{INQUIRY}{STATEMENT}"),
        SEED,
        &[(57, "statement", 2.0)],
    );
    assert_eq!(actual(&unexamined, "capital", 1440), 1.0);
    let examined = unexamined
        .branch(&Change::Add(Decision::new(Hour(70), "inquiry", None, 2.0)))
        .unwrap();
    assert_near(actual(&examined, "capital", 1440), 0.7, 1e-12);
}

/// Some 1,500 leaks.
fn many(rules: &str) -> Term {
    term(
        &format!(
            "{}{rules}",
            LEAK.replace("term=60d", "term=20y")
                .replace("strength=0.4", "strength=0")
        ),
        5,
        &[],
    )
}

fn share(term: &Term, of: impl Fn(&Occurrence) -> bool) -> f64 {
    mean(
        term.failures()
            .filter(|each| each.mended.is_some())
            .map(|each| f64::from(of(each))),
    )
}

#[test]
fn the_true_cause_is_each_push_in_proportion_to_its_share_of_the_odds() {
    let term = many(
        "box wear, start=2\nbox thieves, start=3\nbox care, start=2\nwear -> leak\nthieves -> leak
        care -> leak, direction=opposite\ncause wear, frame=neglect\ncause thieves, frame=attack",
    );
    for (name, expected) in [("luck", 0.25), ("neglect", 0.25), ("attack", 0.5)] {
        assert_near(
            share(&term, |each| {
                term.city()[each.truth.frame.unwrap()].name.as_str() == name
            }),
            expected,
            0.035,
        );
    }
}

#[test]
fn who_brings_word_depends_on_how_late_it_is_and_they_are_right_as_often_as_they_are_reliable() {
    let term = many(
        "source the porter, reliability=0.6, before=10h\nsource the captain, reliability=1, after=10h",
    );
    let by_porter =
        |each: &Occurrence| term.city()[each.belief.source.unwrap()].name.as_str() == "the porter";
    assert_eq!(
        share(&term, |each| by_porter(each)
            == (each.noticed.unwrap() - each.began < 10)),
        1.0
    );
    let is_wrong = |each: &Occurrence| each.belief.suspected != each.truth.frame;
    assert_eq!(share(&term, |each| is_wrong(each) && !by_porter(each)), 0.0);
    assert_near(share(&term, is_wrong) / share(&term, by_porter), 0.4, 0.05);
}

#[test]
fn a_botched_repair_acts_at_once_but_the_palace_can_tell_only_by_waiting() {
    let botching = LEAK.replace(
        "mended after=20h",
        "mended after=20h, holds=0, proved after=50h",
    );
    let term = term(
        &format!(
            "{botching}box bodges, kind=piles up, checked=never\nleak -> bodges, on=botch, strength=0.5"
        ),
        SEED,
        &[],
    );
    assert_eq!(
        [actual(&term, "bodges", 68), actual(&term, "bodges", 69)],
        [1.0, 1.5]
    );
    let verdict = |hour| term.replay_from(Hour(hour)).knowledge().heard()[0].seems_to_have_held;
    assert_eq!([verdict(117), verdict(118)], [None, Some(true)]);
    assert!(first(&term).truth.is_botched);
}

#[test]
fn a_repair_is_known_to_have_failed_when_the_thing_is_heard_of_again() {
    let term = term(
        &LEAK.replace("mended after=20h", "mended after=20h, proved after=1y"),
        SEED,
        &[],
    );
    let again = term.occurrences()[1].noticed.unwrap();
    let verdict = |hour| term.replay_from(hour).knowledge().heard()[0].seems_to_have_held;
    assert_eq!([verdict(again), verdict(again + 1)], [None, Some(false)]);
}

#[test]
fn repairs_hold_as_often_as_they_are_said_to() {
    let term = term(
        &LEAK
            .replace("term=60d", "term=20y")
            .replace("mended after=20h", "mended after=20h, holds=0.8"),
        5,
        &[],
    );
    assert_near(share(&term, |each| each.truth.is_botched), 0.2, 0.035);
}
