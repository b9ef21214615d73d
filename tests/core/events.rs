//! Events, their luck, and what the Palace hears of them.

use oblong::analysis::event_changes;
use oblong::{By, Change, Day, Decision, Hour, Occurrence, Term};

use crate::tiny::{actual, assert_near, id, mean, reported, term};

/// One roll in a hundred begins a leak.
const LEAK: &str =
    "city, term=60d, run_in=10d\ndistrict North\nbox leak, level=district, kind=event
    event leak, per year=87.36, noticed after=10h, mended after=20h\n";
const SEED: u64 = 8571;

fn timeline(term: &Term) -> Vec<(i32, Option<i32>, Option<i32>)> {
    let hours = |each: &Occurrence| {
        (
            each.began.0,
            each.noticed.map(|hour| hour.0),
            each.mended.map(|hour| hour.0),
        )
    };
    term.occurrences().iter().map(hours).collect()
}

/// When the first occurrence of the term began, was noticed and was mended.
fn first(term: &Term) -> (i32, i32, i32) {
    let (began, noticed, mended) = timeline(term).into_iter().find(|each| each.0 >= 0).unwrap();
    (began, noticed.unwrap(), mended.unwrap())
}

/// The figures come from a separate program, with a ChaCha8 of its own, written from
/// `docs/reference/saves.md`.
#[test]
fn the_derivation_of_luck_is_pinned() {
    let expected: [(i32, i32, i32, u32); 5] = [
        (-38, -21, 9, 4146440),
        (37, 55, 68, 15811298),
        (501, 515, 531, 3011749),
        (628, 643, 646, 39565950),
        (707, 717, 748, 8405813),
    ];
    let term = term(LEAK, SEED, &[]);
    let found = term.occurrences().iter().map(|each| {
        (
            each.began.0,
            each.noticed.unwrap().0,
            each.mended.unwrap().0,
            (each.roll * 4_294_967_296.0) as u32,
        )
    });
    assert_eq!(found.take(expected.len()).collect::<Vec<_>>(), expected);
}

#[test]
fn an_id_keeps_the_luck_of_a_renamed_event_and_place() {
    let renamed = LEAK
        .replace("leak", "drip")
        .replace("event drip", "event drip, id=leak")
        .replace("North", "Top, id=north");
    assert_eq!(
        timeline(&term(&renamed, SEED, &[])),
        timeline(&term(LEAK, SEED, &[]))
    );
}

#[test]
fn an_event_reads_2_while_it_lasts_and_is_reported_from_noticing_to_mending() {
    let term = term(LEAK, SEED, &[]);
    let (began, noticed, mended) = first(&term);
    assert_eq!(
        [began, began + 1, mended, mended + 1].map(|hour| actual(&term, "leak", hour)),
        [1.0, 2.0, 2.0, 1.0]
    );
    assert_eq!(
        [noticed, noticed + 1, mended, mended + 1].map(|hour| reported(&term, "leak", hour)),
        [1.0, 2.0, 2.0, 1.0]
    );
}

#[test]
fn a_check_does_not_find_a_failure_but_further_downstream_it_reads_the_truth() {
    let text = format!(
        "{LEAK}box water, checked=always\nbox thirst, checked=always\nleak -> water, direction=opposite\nwater -> thirst"
    );
    let term = term(&text, SEED, &[]);
    let (_, noticed, _) = first(&term);
    let water = term.sample(id(&term, "water"), Hour(noticed));
    assert_eq!(
        (
            water.actual,
            water.reported.unwrap().value,
            water.reported.unwrap().dated
        ),
        (0.0, 1.0, Hour(noticed))
    );
    assert_eq!(reported(&term, "thirst", noticed), 0.0);
}

#[test]
fn noticing_and_mending_refresh_a_reading_between_checks() {
    let term = term(
        &format!("{LEAK}box water, checked=1y\nleak -> water, direction=opposite"),
        SEED,
        &[],
    );
    let (_, noticed, mended) = first(&term);
    assert_eq!(
        [noticed, noticed + 1, mended, mended + 1].map(|hour| reported(&term, "water", hour)),
        [1.0, 0.0, 0.0, 1.0]
    );
}

#[test]
fn word_of_one_failure_tells_nothing_of_another_that_has_not_come_in() {
    let text = format!(
        "{LEAK}box seepage, kind=event\nevent seepage, per year=8736, noticed after=never, ends after=1y
        box water, checked=1y\nleak -> water, direction=opposite, strength=0.25\nseepage -> water, direction=opposite, strength=0.5"
    );
    let (_, noticed, mended) = first(&term(LEAK, SEED, &[]));
    let term = term(&text, SEED, &[]);
    assert_eq!(
        [noticed + 1, mended + 1].map(|hour| actual(&term, "water", hour)),
        [0.25, 0.5]
    );
    assert_eq!(
        [noticed + 1, mended + 1].map(|hour| reported(&term, "water", hour)),
        [0.75, 1.0]
    );
}

#[test]
fn the_palace_knows_nothing_of_a_failure_until_it_is_noticed() {
    let term = term(LEAK, SEED, &[]);
    let (began, noticed, _) = first(&term);
    let heard = |hour| term.replay_from(Hour(hour)).knowledge().heard().to_vec();
    assert_eq!(heard(began), heard(noticed));
    assert_eq!(
        heard(noticed + 1)
            .last()
            .map(|each| (each.noticed, each.mended)),
        Some((Hour(noticed), None))
    );
}

#[test]
fn an_occurrence_that_ends_by_itself_can_go_unheard_for_good() {
    let term = term(
        &LEAK.replace("noticed after=10h", "noticed after=1y, ends after=5h"),
        SEED,
        &[],
    );
    assert!(timeline(&term).len() > 3);
    assert!(
        timeline(&term)
            .iter()
            .all(|&(began, noticed, mended)| noticed.is_none() && mended == Some(began + 5))
    );
    assert_eq!(term.knowledge().heard(), []);
}

#[test]
fn a_quicker_crew_shortens_a_repair_already_begun() {
    let text = format!(
        "{LEAK}box crews, decided by=Palace\ncrews -> leak, direction=opposite, sets=mending"
    );
    let (began, noticed, mended) = first(&term(&text, SEED, &[]));
    assert!(mended > noticed + 4);
    // The multiplier falls to a hundredth for the hour after the decision, which is then worth five
    // whole repairs.
    assert_eq!(
        first(&term(&text, SEED, &[(noticed + 1, "crews", 2.0)])),
        (began, noticed, noticed + 2)
    );
}

#[test]
fn events_come_and_are_noticed_and_mended_at_their_stated_rates() {
    let text = "city, term=50y\nbox leak, kind=event\nevent leak, per year=20, noticed after=10h, mended after=20h
        box wear, start=1.5\nwear -> leak";
    let term = term(text, 3, &[]);
    let over: Vec<_> = timeline(&term)
        .into_iter()
        .filter_map(|(a, b, c)| Some((a, b?, c?)))
        .collect();
    // Odds of 30 a year wait 291.2 hours, and then it lasts 10.5 + 20.5, as each effort ends on a
    // whole hour.
    assert_near(over.len() as f64, 50.0 * 8736.0 / (291.2 + 31.0), 100.0);
    assert_near(
        mean(over.iter().map(|each| f64::from(each.1 - each.0))),
        10.5,
        0.5,
    );
    assert_near(
        mean(over.iter().map(|each| f64::from(each.2 - each.1))),
        20.5,
        1.0,
    );
    assert_near(term.occurrences()[5].odds, 30.0 / 8736.0, 1e-15);
    assert_near(
        term.explain(id(&term, "leak"), term.span(), By::Cause)
            .multipliers[0]
            .1
            .mean,
        1.5,
        1e-9,
    );
}

#[test]
fn a_roll_lost_in_an_unmended_failure_strikes_in_a_branch_that_mends_sooner() {
    let slow = LEAK.replace("mended after=20h", "mended after=20d");
    let parent = term(
        &format!(
            "{slow}box crews, decided by=Palace\ncrews -> leak, direction=opposite, sets=mending"
        ),
        SEED,
        &[],
    );
    let branch = parent
        .branch(&Change::Add(Decision::new(Hour(0), "crews", None, 2.0)))
        .unwrap();
    let changes = event_changes(&parent, &branch, parent.span(), |_| true);
    assert!(!changes.appeared.is_empty());
    assert_eq!(changes.on_lost_rolls, changes.appeared.len());
}

#[test]
fn the_record_names_the_occurrence_behind_a_delayed_push() {
    let term = term(
        &format!("{LEAK}box damp, kind=piles up, pace=100d\nleak -> damp, wait=delay, length=2d"),
        SEED,
        &[],
    );
    let (began, ..) = first(&term);
    let day = Day(Hour(began).day().0 + 2);
    let lines = term.record(id(&term, "damp"), day);
    assert_eq!(
        (lines[0].kind, lines[0].cause, lines[0].from),
        ("event", "leak", "North")
    );
    assert_eq!(lines[0].occurrences.last(), Some(&Hour(began)));
}
