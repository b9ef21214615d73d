//! Root shares and loop shares, each fact on the smallest city that shows it.

use oblong::analysis::{Question, TermAccount, Traced, leading_loops, share_path, spread};
use oblong::present::sentences::{
    luck_share_in_words, path_in_words, spread_in_words, summary, why_in_words,
};
use oblong::{Account, Change, Hour, Root, Save, Shares, Span, Term};

use crate::commands::{oblong, oblong_in};
use crate::generated::Maker;
use crate::tiny::{FROZEN_TERM, assert_near, fixture, folder, frozen_city, id, mean, term};

fn why(term: &Term, name: &str) -> Shares {
    term.why(id(term, name), term.span(), Account::Actual)
        .unwrap()
}

fn hourly_mean(term: &Term, name: &str) -> f64 {
    mean(
        term.hourly(id(term, name), term.span())[1..]
            .iter()
            .map(|hour| hour.actual),
    )
}

/// Loops and waits of each kind, and no limit that is ever reached.
const LINEAR: &str = "district North, people=1\ndistrict South, people=3
    box a, decided by=Palace, level=district\nbox b, decided by=Palace\nbox c, decided by=Palace
    box stock, kind=piles up, pace=3d, level=district, start=1.2, checked=1d, floor=-99, ceiling=99
    box worry, floor=-99, ceiling=99\nbox effort, floor=-99, ceiling=99
    a -> stock, strength=0.4\nstock -> stock, direction=opposite, loops=drain\nb -> worry, wait=delay, length=30h
    stock -> worry, direction=opposite, reads=reported, loops=fix\nworry -> effort, wait=gradual, length=2d, loops=fix
    effort -> stock, strength=0.7, loops=fix\nc -> effort, strength=0.3";

#[test]
fn with_no_limits_or_events_a_decisions_share_is_the_replay_without_it() {
    let mut maker = Maker::new(1);
    for _ in 0..20 {
        let mut decisions = ["a @ North", "a @ South", "b", "c"].map(|name| {
            (
                maker.below(400) as i32,
                name,
                maker.below(200) as f64 / 100.0,
            )
        });
        decisions.sort_by_key(|decision| decision.0);
        let with = term(LINEAR, 1, &decisions);
        for number in 1..=decisions.len() {
            let without = with.branch(&Change::Drop(number)).unwrap();
            for name in ["stock @ North", "stock @ South", "worry", "effort"] {
                assert_near(
                    why(&with, name).root(Root::Decision(number)),
                    hourly_mean(&with, name) - hourly_mean(&without, name),
                    1e-9,
                );
            }
        }
    }
}

#[test]
fn calling_a_thing_off_ends_its_share_and_has_none() {
    let term = term(
        "box tap, decided by=Palace\nbox flow\ntap -> flow, strength=0.5",
        1,
        &[(0, "tap", 2.0), (120, "tap", 1.0)],
    );
    let shares = why(&term, "flow");
    assert_eq!(
        Vec::from_iter(shares.roots.iter().map(|each| each.of)),
        [Root::Decision(1)]
    );
    assert_near(shares.roots[0].mean, 0.5 * 120.0 / 480.0, 1e-12);
}

const NEGLECTED: &str = "box neglect, start=3, ceiling=4\nbox leak, kind=event\nevent leak, per year=60, noticed after=1h, mended after=9h
    box water\nbox mood\nneglect -> leak, sets=odds\nleak -> water, direction=opposite, strength=0.6\nwater -> mood, strength=0.5";

#[test]
fn a_failure_made_three_times_as_likely_is_one_third_luck() {
    let term = term(NEGLECTED, 1, &[]);
    let (shares, leak) = (why(&term, "mood"), id(&term, "leak"));
    assert!(shares.gap() < -0.01);
    assert_near(shares.root(Root::Luck(leak)), shares.gap() / 3.0, 1e-12);
    assert_near(
        shares.root(Root::Start(id(&term, "neglect"))),
        shares.gap() * 2.0 / 3.0,
        1e-12,
    );
    assert_near(
        shares.occurrences.iter().map(|each| each.mean).sum(),
        shares.gap() / 3.0,
        1e-12,
    );
    assert_eq!(
        luck_share_in_words(&term, 0).unwrap(),
        "It was 33% luck. The rest came mostly through neglect. Behind that lay high neglect (67%)."
    );
}

#[test]
fn a_kick_is_shared_out_like_the_odds_of_its_occurrence() {
    let botching = NEGLECTED.replace("mended after=9h", "mended after=9h, holds=0");
    let term = term(
        &format!("{botching}\nbox bodges, kind=piles up\nleak -> bodges, on=botch, strength=0.1"),
        1,
        &[],
    );
    let shares = why(&term, "bodges");
    assert!(shares.gap() > 0.01);
    assert_near(
        shares.root(Root::Luck(id(&term, "leak"))),
        shares.gap() / 3.0,
        1e-12,
    );
}

#[test]
fn a_path_goes_through_a_roll_of_the_dice() {
    let term = term(NEGLECTED, 1, &[]);
    let path = share_path(
        &term,
        id(&term, "mood"),
        Traced::Root(Root::Start(id(&term, "neglect"))),
        term.span(),
    );
    assert_eq!(
        path_in_words(term.city(), &path),
        [
            "higher neglect",
            "leak: likelier",
            "lower water",
            "lower mood"
        ]
    );
}

#[test]
fn of_two_paths_the_one_that_carried_more_is_given() {
    let text =
        "box tap, decided by=Palace\nbox pipe\nbox hose\nbox tub\ntap -> pipe, strength=0.9\npipe -> tub, strength=0.1
    tap -> hose, direction=opposite, strength=0.4\nhose -> tub, direction=opposite, strength=0.8";
    let term = term(text, 1, &[(0, "tap", 2.0)]);
    let path = share_path(
        &term,
        id(&term, "tub"),
        Traced::Root(Root::Decision(1)),
        term.span(),
    );
    assert_eq!(
        path_in_words(term.city(), &path),
        ["higher tap", "lower hose", "higher tub"]
    );
}

#[test]
fn a_decision_is_followed_to_all_that_it_reached_the_largest_first() {
    let text = "box tap, decided by=Palace\nbox wet\nbox cold\nbox far\ntap -> wet, strength=0.2\nwet -> cold, direction=opposite, strength=3\ntap -> far, strength=0.001";
    let (term, traced) = (
        term(text, 1, &[(0, "tap", 2.0)]),
        Traced::Root(Root::Decision(1)),
    );
    let spread = spread(&term, traced, id(&term, "wet"), term.span());
    assert_eq!(
        spread_in_words(&term, traced, &spread, "it"),
        "On average over the term, it became −0.60 cold and +0.20 wet."
    );
}

#[test]
fn a_remedy_that_prevents_every_failure_is_credited_with_those_it_should_have_spared() {
    let text = "box care, decided by=Palace\nbox leak, kind=event\nevent leak, per year=91, noticed after=1h, mended after=1h\ncare -> leak, sets=odds, direction=opposite";
    let (term, traced) = (
        term(text, 1, &[(0, "care", 2.0)]),
        Traced::Root(Root::Decision(1)),
    );
    // Twenty days of a year of 364 would have had five.
    assert_near(
        spread(&term, traced, id(&term, "leak"), term.span()).failures[0].1,
        -5.0,
        0.03,
    );
    assert!(why(&term, "leak").roots.is_empty());
}

#[test]
fn a_loops_share_is_what_came_round_it_and_a_restoring_loop_has_no_line() {
    let text = "box tap, decided by=Palace\nbox tub, kind=piles up, pace=2h\nbox echo\ntap -> tub, strength=0.3
    tub -> tub, direction=opposite, loops=drain\ntub -> echo, loops=round\necho -> tub, strength=0.5, loops=round";
    let term = term(text, 1, &[(0, "tap", 2.0)]);
    let (tub, settled) = (id(&term, "tub"), Span::new(Hour(400), Hour(480)));
    let shares = term.why(tub, settled, Account::Actual).unwrap();
    // It settles at 0.3 / (1 − 0.5), of which 0.3 is direct.
    let mut names = Vec::from_iter(
        shares
            .loops
            .iter()
            .map(|each| each.of.map(|id| term.city().loop_name(id))),
    );
    names.sort();
    assert_eq!(names, [None, Some("round")]);
    shares
        .loops
        .iter()
        .for_each(|each| assert_near(each.mean, 0.3, 1e-9));
    assert_near(leading_loops(&term, tub, &[settled])[0][0].1, 0.3, 1e-9);
}

#[test]
fn shares_that_a_runaway_loop_has_swamped_are_refused_and_its_early_days_are_still_explained() {
    let text = "box drain, decided by=Palace\nbox weed, kind=piles up, pace=2h, start=1.5, ceiling=2\nweed -> weed, loops=spread\ndrain -> weed, direction=opposite, strength=0.2";
    let term = term(text, 1, &[(0, "drain", 2.0)]);
    let why = |hours| {
        term.why(
            id(&term, "weed"),
            Span::new(Hour(0), Hour(hours)),
            Account::Actual,
        )
    };
    // At its ceiling, each hour multiplies the drain's share by 1.1.
    assert!(
        why(480)
            .unwrap_err()
            .to_string()
            .contains("cannot be told apart")
    );
    let said = why_in_words(
        &Question::new(&term, id(&term, "weed")),
        &why(60).unwrap(),
        "it",
    );
    assert!(
        said.contains("pushed up most by the high start of weed.")
            && said.ends_with("cancel each other."),
        "{said}"
    );
}

#[test]
fn what_the_palace_was_not_seeing_is_what_came_since_its_last_check() {
    let text = "box tap, decided by=Palace\nbox leak, decided by=Palace\nbox tub, checked=10d\ntap -> tub, strength=0.5\nleak -> tub, strength=0.2";
    let term = term(text, 1, &[(0, "tap", 2.0), (250, "leak", 2.0)]);
    let reported = term
        .why(
            id(&term, "tub"),
            Span::new(Hour(300), Hour(400)),
            Account::Reported,
        )
        .unwrap();
    assert_eq!(
        [1, 2].map(|number| reported.root(Root::Decision(number)) > 0.0),
        [true, false]
    );
    assert_near(reported.mean, 1.5, 1e-12);
    let heard = TermAccount {
        term: &term,
        account: Account::Reported,
    };
    let unseen = Question {
        less: Some(heard),
        ..Question::new(&term, id(&term, "tub"))
    };
    let said = why_in_words(
        &unseen,
        &unseen.shares(Span::new(Hour(240), Hour(456))).unwrap(),
        "it",
    );
    assert!(
        said.contains(
            "believed 1.50 when the truth was 1.70. It was then missing what came of your higher leak (+0.20)."
        ),
        "{said}"
    );
}

#[test]
fn a_decision_that_could_no_longer_be_made_is_named_as_a_cause_of_the_difference() {
    let text = "city, attention=1\nbox x, decided by=Palace\nbox y, decided by=Palace\nremedy x, attention=1\nremedy y, attention=1\nbox tub\ny -> tub";
    let parent = term(text, 1, &[(48, "y", 2.0)]);
    let branch = parent
        .branch(&Change::Add(oblong::Decision::new(Hour(0), "x", None, 2.0)))
        .unwrap();
    let question = Question::new(&branch, id(&branch, "tub")).against(&parent);
    let said = why_in_words(&question, &question.shares(parent.span()).unwrap(), "it");
    assert!(
        said.contains("0.90 lower") && said.contains("being unable to order higher y"),
        "{said}"
    );
}

#[test]
fn a_root_that_both_terms_have_is_named_by_what_changed_and_a_calling_off_is_not_said_to_do_nothing()
 {
    let parent = term(
        "box tap, decided by=Palace\nbox tub\ntap -> tub",
        1,
        &[(0, "tap", 2.0), (240, "tap", 1.0)],
    );
    let (tub, branch) = (id(&parent, "tub"), parent.branch(&Change::Drop(2)).unwrap());
    for (ours, theirs, expected) in [
        (&branch, &parent, "your higher tap going on longer (+0.50)"),
        (&parent, &branch, "tap ending sooner (−0.50)"),
    ] {
        let question = Question::new(ours, tub).against(theirs);
        let said = why_in_words(&question, &question.shares(parent.span()).unwrap(), "it");
        assert!(said.contains(expected), "{said}");
    }
    let calling_off = Traced::Root(Root::Decision(2));
    let said = spread_in_words(
        &parent,
        calling_off,
        &spread(&parent, calling_off, tub, parent.span()),
        "it",
    );
    assert!(
        said.contains("ends the share of the decision before it"),
        "{said}"
    );
}

#[test]
fn the_sample_has_the_shares_that_were_calculated_for_it_elsewhere() {
    // They were given to two places, and as good to about 0.01.
    const WITHIN: f64 = 0.015;
    let term = Term::open(frozen_city(), &Save::load(fixture(FROZEN_TERM)).unwrap());
    let [pump, winter, voice, wealth] = [
        "pump stopped @ Cockbill Street Pump",
        "winter",
        "loudness @ the Shades",
        "wealth @ the Shades",
    ]
    .map(|name| id(&term, name));
    let first = |name: &str| {
        Root::Decision(
            1 + term
                .decisions()
                .iter()
                .position(|each| each.box_name == name)
                .unwrap(),
        )
    };
    let (upgrade, winter, wealth) = (
        first("district upgrade"),
        Root::Season(winter),
        Root::Start(wealth),
    );
    let roots = [
        (
            "trust @ the Shades",
            vec![
                (Root::Luck(pump), -0.18),
                (winter, -0.09),
                (Root::Start(voice), -0.07),
                (wealth, -0.02),
            ],
        ),
        (
            "treasury",
            vec![
                (upgrade, -0.08),
                (winter, -0.05),
                (first("bridge rebuild"), -0.05),
            ],
        ),
        (
            "unrest",
            vec![(upgrade, 0.18), (winter, 0.16), (wealth, 0.10)],
        ),
    ];
    for (name, expected) in roots {
        let shares = why(&term, name);
        expected
            .into_iter()
            .for_each(|(root, share)| assert_near(shares.root(root), share, WITHIN));
    }
    let loops = [
        (
            "trust @ the Shades",
            [
                ("direct", -0.33),
                ("unheard", -0.06),
                ("firefighting", -0.02),
            ],
        ),
        (
            "political capital",
            [
                ("direct", -0.26),
                ("blood in the water", -0.14),
                ("grapevine", -0.02),
            ],
        ),
    ];
    for (name, expected) in loops {
        let shares = why(&term, name);
        let share = |name| {
            shares
                .loops
                .iter()
                .find(|each| each.of.map_or("direct", |id| term.city().loop_name(id)) == name)
                .unwrap()
                .mean
        };
        // That calculation gave each kick wholly to luck, so no lap passed a botched repair, and
        // bodge was direct.
        expected.into_iter().for_each(|(name, expected)| {
            assert_near(
                share(name)
                    + if name == "direct" {
                        share("bodge")
                    } else {
                        0.0
                    },
                expected,
                WITHIN,
            )
        });
    }
}

#[test]
fn a_term_lost_to_its_bridges_is_told_with_them() {
    let term = Term::open(frozen_city(), &Save::new(20, Hour(34_944)));
    let ending = &summary(&term)[0].words;
    assert!(
        ending.contains("that ended the term") && ending.contains("Bridge"),
        "{ending}"
    );
}

#[test]
fn dropping_a_calling_off_is_not_named_as_going_without() {
    let term = term(
        "box carts, decided by=Palace, floor=1\nremedy carts, attention=0",
        1,
        &[(0, "carts", 2.0), (48, "carts", 1.0)],
    );
    let names = [1, 2].map(|number| {
        term.branch(&Change::Drop(number))
            .unwrap()
            .save()
            .name
            .unwrap()
    });
    assert_eq!(names, ["Without carts", "Carts never called off"]);
}

#[test]
fn an_unknown_box_an_empty_span_and_a_city_with_no_loops_each_get_a_clear_answer() {
    assert!(
        oblong(&["why", FROZEN_TERM, "--box", "tresury"])
            .exited(1)
            .contains("Did you mean \"treasury\"?")
    );
    assert!(
        oblong(&[
            "why",
            FROZEN_TERM,
            "--box",
            "treasury",
            "--days",
            "5000..5001"
        ])
        .exited(1)
        .contains("Choose from 1 to 1456")
    );
    let city = folder("box tap, start=1.5\nbox tub, checked=never\ntap -> tub");
    for (name, hour) in [("new.json", 0), ("lived.json", 48)] {
        Save::new(1, Hour(hour))
            .write(city.path().join(name))
            .unwrap();
    }
    let why = |rest: &str| oblong_in(&city, &format!("why --city . --box tub {rest}"));
    assert!(why("new.json").exited(1).contains("Live some of it first."));
    assert!(
        why("lived.json --reported")
            .exited(1)
            .contains("the Palace never reads \"tub\"")
    );
    let said = why("lived.json").succeeded();
    assert!(
        said.contains("It was pushed up most by high tap (+0.50).")
            && said.contains("No named loop adds to it"),
        "{said}"
    );
}
