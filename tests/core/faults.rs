//! Faulty cities are refused with file, line and remedy.

use crate::tiny::{city, try_city};

/// The one fault that `text` has, beside boxes `a` and `b`.
#[track_caller]
fn check(text: &str, expected: &str) {
    let error = try_city(&format!("box a\nbox b\n{text}")).expect_err(text);
    assert_eq!(error.faults().len(), 1, "{error}");
    assert!(error.to_string().contains(expected), "{error}");
}

#[test]
fn faulty_arrows_are_refused() {
    check(
        "box complaints\na -> b\na -> complants",
        "diagrams/page.csv:3: no box is called \"complants\". Did you mean \"complaints\"?",
    );
    check("a -> b, direction=up", "Write \"same\" or \"opposite\"");
    check("a -> b, strength=-1", "below zero");
    check("a -> b, strength=NaN", "not a number");
    check("a -> b, wait=delay", "a strength and a wait, but no length");
    check("a -> b, length=2d", "a length but no wait");
    check("a -> b, wait=gradual, length=0.5h", "under an hour");
    check("a -> b, sets=odds", "not an event");
    check(
        "district North\na -> b, from=North",
        "has no variable in North",
    );
    check(
        "a -> b\na -> b, page=second, strength=2",
        "diagrams/second.csv:2: a → b is also at diagrams/page.csv:2",
    );
}

#[test]
fn a_loops_name_must_be_exactly_one_closed_cycle() {
    check("a -> b, loops=round", "does not close: it stops at \"b\"");
    check(
        "a -> a, loops=round\nb -> b, loops=round",
        "does not come round to b → b",
    );
    check(
        "a -> b, loops=round\nb -> a, loops=round\na -> a, loops=round",
        "forks at \"a\"",
    );
    check(
        "a -> b, loops=round\nb -> c, loops=round",
        "no box is called \"c\"",
    );
}

#[test]
fn a_borrowed_arrow_must_exist_with_that_sign_on_its_page() {
    check(
        "a -> b\nb -> a, page=overview, borrowed=page",
        "has no arrow or path b → a",
    );
    check(
        "a -> b\na -> b, page=overview, borrowed=page, direction=opposite",
        "pushes the other way",
    );
}

#[test]
fn faulty_boxes_events_and_places_are_refused() {
    check(
        "box  A ",
        "config/boxes.csv:4: \"A\" already has a row, at config/boxes.csv:2",
    );
    check("box c, start=5", "starts at 5, outside 0 to 4");
    check("box c, level=pump", "no level is called \"pump\"");
    check("box c, kind=event", "has no odds");
    check("event a, per year=1, mended after=1d", "is not an event");
    check(
        "district North\nbuilding P, type=pump, district=Nroth",
        "Did you mean \"North\"?",
    );
    check(
        "city, term=forever",
        "config/city.toml:3: \"forever\" is not a length",
    );
    check("city, runin=1d", "Did you mean \"run_in\"?");
}

#[test]
fn faulty_rules_are_refused() {
    let lever = "box c, decided by=Palace\n";
    check("remedy a", "the Palace does not decide \"a\"");
    check(
        &format!("{lever}city, attention=1\nremedy c, attention=2"),
        "could never be decided",
    );
    check(
        &format!("{lever}remedy c, finds=0.5"),
        "Say how long it \"lasts\"",
    );
    check(
        &format!("{lever}step 1, remedy=c, lasts=1d"),
        "config/steps.csv:2: \"c\" is not a remedy",
    );
    check(
        &format!("{lever}box d, checked=never\npolicy p, box=c, value=2, when=d > 1"),
        "never checks \"d\"",
    );
    check("ending doom, when=a over 2", "not a line to cross");
    check("ending doom, when=a > 4", "can never cross that line");
    check(
        "headline news, when=a > 2, text=In {distrct}",
        "Did you mean \"district\"?",
    );
    check("stressor lean, box=a, value=9", "Choose from 0 to 4");
    check("frame luck, cost=0", "0 frames are the default");
    check(
        "box c, kind=event\nevent c, per year=1, ends after=1d\nseason winter, event=c",
        "only one way",
    );
    check(
        "box c, kind=piles up\na -> c, on=blame",
        "only a failure is blamed",
    );
}

fn warnings(text: &str) -> Vec<String> {
    city(text)
        .warnings()
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn a_loop_of_settling_boxes_with_a_gain_of_one_is_warned_of_named_or_not() {
    let round =
        "box a\nbox b\nbox c\na -> b, strength=0.25\nb -> c, strength=2\nc -> a, strength=2";
    assert!(
        matches!(&warnings(round)[..], [only] if only.contains("b → c → a → b") && only.contains("gain of 1.00"))
    );
    for harmless in [
        round.replace("0.25", "0.24"),
        round.replace("box c", "box c, kind=piles up"),
        round.replace("0.25", "0.25, direction=opposite, wait=gradual, length=1w"),
    ] {
        assert_eq!(warnings(&harmless), [""; 0]);
    }
}

#[test]
fn a_box_that_nothing_reaches_and_a_remedy_that_does_nothing_are_warned_of() {
    let found = warnings("box a\nbox b\na -> b\nbox c, decided by=Palace\nremedy c, lasts=1d");
    assert!(
        matches!(&found[..], [a, c] if a.contains(":2: nothing reaches \"a\"") && c.contains(":4: deciding \"c\" does nothing"))
    );
}

#[test]
fn every_fault_comes_at_once_in_order_of_file_and_line() {
    let error = try_city("box a, kind=heap\na -> b\na -> a, when=often")
        .unwrap_err()
        .to_string();
    let places: Vec<&str> = error
        .lines()
        .map(|line| line.split(": ").next().unwrap())
        .collect();
    assert_eq!(
        places,
        [
            "config/boxes.csv:2",
            "diagrams/page.csv:2",
            "diagrams/page.csv:3"
        ]
    );
}

#[test]
fn a_blank_strength_runs_on_the_default_and_is_listed() {
    let city = city("box a, start=2\nbox b\na -> b, strength=, wait=delay");
    assert_eq!(city.warnings().len(), 1);
    assert!(
        city.warnings()[0]
            .to_string()
            .contains("not yet calibrated")
    );
    assert_eq!(
        city.fingerprint(),
        crate::tiny::city("box a, start=2\nbox b\na -> b, strength=0.5, wait=delay, length=1w")
            .fingerprint()
    );
}

#[test]
fn a_building_of_a_type_that_no_box_has_is_warned_of() {
    let found = warnings("district North\nbuilding P, type=pmup, district=North\nbox a, start=2");
    assert!(
        matches!(&found[..], [only] if only.starts_with("config/buildings.csv:2: no box has the level \"pmup\""))
    );
}

#[test]
fn a_curled_apostrophe_names_the_same_box() {
    assert_eq!(
        warnings("box editor's ink, start=2\nbox b\nEditor’s ink -> b"),
        [""; 0]
    );
}
