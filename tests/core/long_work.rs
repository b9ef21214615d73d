//! Commands that may take long: they look first at where they are to write, and large inputs give
//! what small ones do.

use std::sync::Arc;

use oblong::analysis::{Question, Root, leading_loops_of_each, path_to, reviewed_count};
use oblong::present::sentences::{tried_in_words, unreviewed_in_words};
use oblong::study::rescue;
use oblong::{Change, Decision, Hour, Save, Span, Term};

use crate::commands::oblong_in;
use crate::tiny::{assert_near, city, folder, id, term};

const TUB: &str = "box tap, decided by=Palace\nbox tub, kind=piles up, pace=1y\ntap -> tub";

#[test]
fn an_output_that_cannot_be_written_is_refused_before_any_input_is_read() {
    let here = folder(TUB);
    std::fs::write(here.path().join("file"), "").unwrap();
    // Each input is missing or endless, so only a command that looks first can give this fault.
    for command in [
        "run --seed 1 --city missing -o",
        "study --seeds 1..1000000000 -o",
        "balance --city missing -o",
        "branch missing.json --drop 1 -o",
        "rescue missing.json -o",
        "report missing.json -o",
        "pack missing.json -o",
        "merge missing.json -o",
        "lesson 1 -o",
        "draw --city missing -o",
        "fit --city missing --vary x=1..2 -o",
        "import missing.csv -o",
        "new --city missing",
    ] {
        let said = oblong_in(&here, &format!("{command} file/out")).exited(1);
        let is_of_the_output = said.starts_with("file/out: ") && said.contains("could not be");
        assert!(is_of_the_output, "{command}: {said}");
    }
}

#[test]
fn looking_at_an_output_leaves_nothing_behind() {
    let here = tempfile::tempdir().unwrap();
    oblong_in(&here, "import missing.csv -o new/city").exited(1);
    oblong_in(&here, "pack missing.json -o out.json").exited(1);
    assert_eq!(std::fs::read_dir(&here).unwrap().count(), 0);
}

/// Twenty decisions in each hour, by turns to 2 and to 1.5.
fn busy(count: i32) -> Save {
    let mut save = Save::new(1, Hour(480));
    let value = |at: i32| [2.0, 1.5][at as usize % 2];
    let decision = |at| Decision::new(Hour(at / 20), "tap", None, value(at));
    save.decisions = (0..count).map(decision).collect();
    save
}

#[test]
fn one_changed_decision_is_found_among_thousands() {
    let (tub, first) = (Arc::new(city(TUB)), busy(6000));
    let mut second = first.clone();
    // It is the last of a day, so that it shows in the record.
    second.decisions[4319].value = 3.0;
    let unshared = Vec::from_iter(second.decisions_not_in(&first));
    assert_eq!(unshared, [&second.decisions[4319]]);

    second.decisions.remove(0);
    let [first, second] = [first, second].map(|save| Term::open(tub.clone(), &save));
    let path = path_to(&first, &second, id(&first, "tub"));
    let path = Vec::from_iter(path.iter().map(|node| node.variable));
    assert_eq!(path, [id(&first, "tap"), id(&first, "tub")]);
    // The first hour has 19 in one and 20 in the other, and every later one has moved up.
    let as_ours = Question::new(&second, path[1]).against(&first).as_ours();
    assert_eq!(
        [19, 20, 21].map(|number| as_ours(Root::Decision(number))),
        [
            Root::Decision(19),
            Root::OtherDecision(20),
            Root::Decision(20)
        ]
    );
}

#[test]
fn a_review_says_when_it_leaves_decisions_out() {
    let [all, some] = [5000, 5001].map(|count| Term::open(city(TUB), &busy(count)));
    assert_eq!([&all, &some].map(reviewed_count), [5000; 2]);
    assert_eq!(unreviewed_in_words(&all), None);
    let said = unreviewed_in_words(&some).unwrap();
    assert_eq!(said, "Only the first 5000 of 5001 decisions are listed.");
}

#[test]
fn among_too_many_levers_to_try_the_one_that_reaches_the_danger_is_tried() {
    // They come before it by name, and there are more than a search can afford.
    let idle = (0..700).map(|at| format!("box idle {at}, decided by=Palace\n"));
    let text = String::from_iter(idle)
        + "term=2d
           box river, start=2
           box sluice, decided by=Palace
           box flood, kind=piles up, pace=30h
           river -> flood
           sluice -> flood, direction=opposite
           ending drowned, when=flood > 2, for=1h, line=Wet.
           ending served, line=Dry.";
    let term = Term::open(city(&text), &Save::new(1, Hour(48)));
    assert_eq!(term.ending(), Some("drowned"));
    let rescues = rescue(&term, None, &|_| true);
    assert!(tried_in_words(&term, &rescues).contains("too many levers to try them all"));
    let last = rescues.last_chance.unwrap();
    assert!(matches!(last.change, Change::Add(it) if it.box_name == "sluice"));
}

#[test]
fn many_spans_followed_forwards_have_the_loop_shares_of_each_followed_backwards() {
    let text = "box tap, decided by=Palace
        box tub, kind=piles up, pace=10d
        box drip
        tap -> tub
        tub -> drip, strength=0.3, loops=spill
        drip -> tub, loops=spill";
    let term = term(text, 1, &[(30, "tap", 2.0)]);
    let (tub, day) = (id(&term, "tub"), |at: i32| {
        Span::new(Hour(24 * at), Hour(24 * at + 30))
    });
    let spans = Vec::from_iter((0..18).map(day));
    let found = leading_loops_of_each(&term, &[(tub, spans.clone())].into());
    assert!(found[&tub][0].is_empty());
    for (&span, leaders) in spans.iter().zip(&found[&tub]).skip(10) {
        let (id, share) = leaders[0];
        assert_near(
            share,
            Question::new(&term, tub).shares(span).unwrap().of_loop(id),
            1e-12,
        );
    }
}

/// Seventy piles push the tub, each with a loop of its own. The last is the furthest off, and the
/// only one whose loop is strong.
fn many_loops(strength: f64) -> Term {
    let link = |at: usize| {
        let gain = if at == 69 { 0.5 } else { 0.0001 };
        format!(
            "box pile {at}, kind=piles up, pace=5d, start=1.5\nbox echo {at}
             pile {at} -> echo {at}, loops=loop {at}
             echo {at} -> pile {at}, strength={gain}, loops=loop {at}\n"
        )
    };
    let into_the_tub = |at: usize| match at {
        69 => format!("pile 69 -> far\nfar -> tub, strength={strength}\n"),
        _ => format!("pile {at} -> tub, strength=0.001\n"),
    };
    let text = String::from_iter((0..70).map(link).chain((0..70).map(into_the_tub)))
        + "box far\nbox tub, kind=piles up, pace=20d\nbox drip
           tub -> drip, strength=0.9, loops=spill\ndrip -> tub, loops=spill";
    term(&text, 1, &[])
}

#[test]
fn among_many_loops_the_furthest_is_blamed_only_if_its_share_is_large_enough() {
    for (strength, is_blamed) in [(0.5, true), (1e-7, false)] {
        let term = many_loops(strength);
        let tub = id(&term, "tub");
        let spans =
            Vec::from_iter((0..20).map(|day| Span::new(Hour(24 * day), Hour(24 * day + 24))));
        let found = leading_loops_of_each(&term, &[(tub, spans.clone())].into());
        for (&span, leaders) in spans.iter().zip(&found[&tub]) {
            let shares = Question::new(&term, tub).shares(span).unwrap();
            let large = (term.city().loop_ids()).filter(|&id| shares.of_loop(id).abs() >= 0.01);
            assert_eq!(leaders.len(), large.count());
            for &(id, share) in leaders {
                assert_near(share, shares.of_loop(id), 1e-12);
            }
        }
        let mut names = found[&tub][19]
            .iter()
            .map(|&(id, _)| term.city()[id].name.as_str());
        assert_eq!(names.any(|name| name == "loop 69"), is_blamed);
    }
}
