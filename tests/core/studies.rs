//! `oblong study` and `oblong merge`, on a city whose chances can be worked out.

use std::path::Path;

use serde_json::Value;

use crate::commands::{Ran, oblong};
use crate::tiny::{assert_near, fixture, folder};

/// The first flood ends the term. One comes in an hour with a chance of 1 in 1,000, or 2 in 1,000
/// when it rains.
pub const DYKE: &str = "city, term=32d\nbox rain\nbox flood, kind=event\nevent flood, per year=8.736, ends after=1h
    box gust, kind=event\nevent gust, per year=26.208, ends after=1h, failure=no\nrain -> flood\nbox silt, kind=piles up, pace=32d
    rain -> silt\nending drowned, when=flood > 1.5, for=1h\nstressor wet, box=rain, value=2";

pub fn drowned(odds: f64, hours: i32) -> f64 {
    1.0 - (1.0 - odds).powi(hours)
}

pub fn study(city: &Path, arguments: &[&str]) -> Ran {
    oblong(&[&["study", "--city", city.to_str().unwrap()], arguments].concat())
}

pub fn json(ran: Ran) -> Value {
    serde_json::from_str(&ran.succeeded()).unwrap()
}

/// The one estimate with all of these among its values.
#[track_caller]
fn estimate(results: &Value, words: &[Value]) -> [f64; 3] {
    let has_all = |row: &&Value| {
        words.iter().all(|word| {
            ["what", "name", "day", "statistic", "game"]
                .iter()
                .any(|key| row[key] == *word)
        })
    };
    let found: Vec<_> = results["estimates"]
        .as_array()
        .unwrap()
        .iter()
        .filter(has_all)
        .collect();
    assert_eq!(found.len(), 1, "{found:?}");
    ["value", "low", "high"].map(|key| found[0][key].as_f64().unwrap())
}

/// Within twice the interval, which is four standard errors; and that interval is no wider than
/// `reach` either way.
#[track_caller]
fn assert_holds([value, low, high]: [f64; 3], truth: f64, reach: f64) {
    assert_near(value, truth, high - low + 1e-9);
    assert!(
        low <= value && value <= high && high - low <= 2.0 * reach,
        "{low} to {high}"
    );
}

#[test]
fn endings_lengths_events_and_bands_are_what_the_odds_give() {
    let city = folder(DYKE);
    let found = json(study(
        city.path(),
        &[
            "--seeds",
            "1..4000",
            "--stressor",
            "wet",
            "--box",
            "silt",
            "--json",
        ],
    ));
    let share = drowned(0.002, 768);
    assert_eq!(found["terms"], 4000);
    assert_near(
        found["endings"]["drowned"].as_f64().unwrap(),
        4000.0 * share,
        105.0,
    );
    assert_holds(
        estimate(&found, &["ending".into(), "drowned".into()]),
        share,
        0.014,
    );
    assert_holds(
        estimate(&found, &["at least one".into(), "flood".into()]),
        share,
        0.014,
    );
    assert_holds(
        estimate(&found, &["ended by".into(), 8.into()]),
        drowned(0.002, 192),
        0.016,
    );
    assert_holds(
        estimate(&found, &["ended in".into(), 8.into()]),
        drowned(0.002, 192) - drowned(0.002, 144),
        0.01,
    );
    // Half have drowned by hour 347, which is on day 15. Gusts come three times for every two
    // floods.
    assert_holds(
        estimate(&found, &["days".into(), "median".into()]),
        15.0,
        1.0,
    );
    assert_holds(
        estimate(&found, &["event share".into(), "gust".into()]),
        0.6,
        0.015,
    );
    assert_holds(
        estimate(&found, &["band".into(), 16.into(), "percentile 95".into()]),
        1.5,
        0.0,
    );
}

#[test]
fn two_games_on_the_same_seeds_have_a_difference_surer_than_either() {
    let city = folder(DYKE);
    let found = json(study(
        city.path(),
        &["--seeds", "1..4000", "--against-stressor", "wet", "--json"],
    ));
    let gap = drowned(0.002, 768) - drowned(0.001, 768);
    // Whoever drowns in the dry would in the wet, so the pairs vary as one share does. Apart, it
    // would reach 0.020.
    assert_holds(
        estimate(
            &found,
            &["ending".into(), "drowned".into(), "b less a".into()],
        ),
        gap,
        0.0145,
    );
    let other = folder(
        &DYKE
            .replace("8.736", "17.472")
            .replace("box rain", "box newcomer\nbox rain"),
    );
    let versions = json(study(
        city.path(),
        &[
            "--seeds",
            "1..4000",
            "--against-city",
            other.path().to_str().unwrap(),
            "--json",
        ],
    ));
    assert_holds(
        estimate(
            &versions,
            &["ending".into(), "drowned".into(), "b less a".into()],
        ),
        gap,
        0.0145,
    );
    let said = study(
        city.path(),
        &["--seeds", "1..50", "--against-stressor", "none"],
    )
    .succeeded();
    assert!(
        said.starts_with("Over 50 terms each, on the same seeds, no ending or level differs"),
        "{said}"
    );
}

#[test]
fn parts_merge_to_exactly_the_one_run() {
    let (city, game) = (folder(DYKE), ["--against-stressor", "wet", "--box", "silt"]);
    let part = |seeds: &str| {
        let path = city
            .path()
            .join(format!("{seeds}.json"))
            .display()
            .to_string();
        study(
            city.path(),
            &[&["--seeds", seeds, "-o", &path], &game[..]].concat(),
        )
        .succeeded();
        path
    };
    let [first, second, third] = ["1..37", "38..38", "39..300"].map(part);
    for format in [&["--json"][..], &["--csv"], &[]] {
        let whole = study(
            city.path(),
            &[&["--seeds", "1..300"], &game[..], format].concat(),
        )
        .succeeded();
        assert_eq!(
            oblong(&[&["merge", &third, &first, &second], format].concat()).succeeded(),
            whole
        );
    }
    let said = oblong(&["merge", &first, &third]).exited(0);
    assert!(
        said.contains("No part has seed 38.")
            && said.contains("299 terms, of seeds 1 to 37 and 39 to 300"),
        "{said}"
    );
    assert!(
        oblong(&["merge", &first, &part("30..40")])
            .exited(1)
            .contains("1..37.json has seeds 30 to 37 too")
    );
    assert!(
        oblong(&["merge", &first, &third, "-o", &first])
            .exited(1)
            .contains("never replaces what it reads")
    );
}

#[test]
fn parts_of_other_cities_or_settings_and_damaged_ones_are_refused() {
    let [city, other] = [folder(DYKE), folder(&DYKE.replace("8.736", "9"))];
    let [first, second] =
        ["a.json", "b.json"].map(|name| city.path().join(name).display().to_string());
    study(city.path(), &["--seeds", "1..9", "-o", &first]).succeeded();
    let ways = [
        (&other, &[][..], "its city"),
        (&city, &["--stressor", "wet"], "its settings"),
        (&city, &["--box", "silt"], "which variables"),
    ];
    for (city, game, how) in ways {
        study(
            city.path(),
            &[&["--seeds", "10..19", "-o", &second], game].concat(),
        )
        .succeeded();
        assert!(
            oblong(&["merge", &first, &second])
                .exited(1)
                .contains(&format!("a.json in {how}"))
        );
    }
    let text = std::fs::read_to_string(&first).unwrap();
    let damaged = [
        (text[..200].to_owned(), "b.json:1: this is no part"),
        (text.replace("\"9\"", "\"8\""), "do not agree"),
        (text.replace("\"format\":2", "\"format\":3"), "later Oblong"),
    ];
    for (text, said) in damaged {
        std::fs::write(&second, text).unwrap();
        assert!(
            oblong(&["merge", &second]).exited(1).contains(said),
            "{said}"
        );
    }
}

#[test]
fn the_frozen_part_still_merges() {
    let found = json(oblong(&[
        "merge",
        fixture("tests/samples/part-format-1.json")
            .to_str()
            .unwrap(),
        "--json",
    ]));
    assert_eq!(
        (&found["terms"], &found["endings"]["served"]),
        (&3.into(), &3.into())
    );
    assert_eq!(estimate(&found, &["days".into(), "mean".into()]), [20.0; 3]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_study_gives_what_it_has_done() {
    use std::process::{Command, Stdio};
    let city = folder(DYKE);
    let mut command = Command::new(env!("CARGO_BIN_EXE_oblong"));
    command
        .args(["study", "--seeds", "1..1000000000", "--json", "--city"])
        .arg(city.path());
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        found,
        json(study(
            city.path(),
            &["--seeds", &format!("1..{}", found["terms"]), "--json"]
        ))
    );
}

#[test]
fn a_saves_decisions_are_made_on_every_seed_and_those_that_cannot_be_are_counted() {
    // The sluice stops all floods, and takes all the attention, so the pump is always refused.
    let city = folder(&format!(
        "{DYKE}\ncity, attention=1\nbox sluice, decided by=Palace\nbox pump, decided by=Palace
        remedy sluice, attention=1\nremedy pump, attention=1\nsluice -> flood, direction=opposite"
    ));
    let path = |name: &str| city.path().join(name).to_str().unwrap().to_owned();
    let write = |name: &str, hour: i32| {
        let decisions = [(hour, "sluice"), (hour, "pump"), (5, "moat")]
            .map(|(hour, name)| serde_json::json!({ "hour": hour, "box": name, "value": 3 }));
        let save = serde_json::json!({
            "format": 1, "seed": "7", "hour": 300, "decisions": decisions,
            "settings": { "stressors": ["wet"] },
        });
        std::fs::write(path(name), save.to_string()).unwrap();
        path(name)
    };
    let (late, early) = (write("late.json", 200), write("early.json", 0));
    let flags = ["--seeds", "1..2000", "--decisions", &late];
    let found = json(study(
        city.path(),
        &[&flags[..], &["--against-policy", "nobody", "--json"]].concat(),
    ));
    // Both games are wet, as the save was.
    let share = |game: &str| estimate(&found, &["drowned".into(), game.into()]);
    assert_holds(share("a"), drowned(0.002, 201), 0.025);
    assert_holds(share("b"), drowned(0.002, 768), 0.025);
    let refused = estimate(&found, &["refused".into()]);
    assert_holds(refused, 1.0 - drowned(0.002, 200), 0.025);

    let part = |seeds: &str, save: &str, name: &str| {
        let flags = ["--seeds", seeds, "--decisions", save, "-o", &path(name)];
        study(city.path(), &flags).exited(0)
    };
    assert!(part("1..8", &late, "a.json").contains("late.json: Decision 3 (moat"));
    part("9..16", &early, "b.json");
    let merged = oblong(&["merge", &path("a.json"), &path("b.json")]).exited(1);
    assert!(merged.contains("in its decisions"), "{merged}");
    let alone = oblong(&["merge", &path("a.json")]).succeeded();
    assert!(
        alone.contains("with the 3 decisions of “Late”; wet."),
        "{alone}"
    );
}

#[test]
fn two_cities_are_compared_in_what_they_share_and_the_rest_is_named() {
    let first =
        folder("box tap, start=2\nbox tub\nbox duck\ntap -> tub\nyardstick duck, better=higher");
    let second = folder(
        "box air\nbox Tap, start=3\nbox TUB\nbox steam\nTap -> TUB\nyardstick TUB, better=higher",
    );
    let flags = ["--seeds", "1..2", "--box", "steam", "--against-city"];
    let flags = [&flags[..], &[second.path().to_str().unwrap()]].concat();
    let said = study(first.path(), &flags).succeeded();
    let unshared =
        "Of what is measured, only A has “duck”. Of what is measured, only B has “steam”.";
    assert!(
        said.contains(unshared) && said.contains("median, B"),
        "{said}"
    );
    // The tub is 1 higher at the end of each of 20 days, and the same as day 1 opens.
    let found = json(study(first.path(), &[&flags[..], &["--json"]].concat()));
    let [gap, ..] = estimate(&found, &["tub".into(), "b less a".into()]);
    assert_near(gap, 20.0 / 21.0, 1e-9);
    let neither = study(first.path(), &[&flags[..], &["--box", "soap"]].concat());
    assert!(neither.exited(1).contains("soap"));
}

/// The tub is at 1 − 0.99997 from the first hour on.
const NEARLY_DRY: &str =
    "box drought, start=2\nbox tub\ndrought -> tub, direction=opposite, strength=0.99997";

#[test]
fn a_small_percentile_keeps_its_digits_and_says_when_it_has_no_interval() {
    let city = folder(NEARLY_DRY);
    let ask = |more: &[&str]| {
        study(
            city.path(),
            &[&["--seeds", "1..8", "--box", "tub"], more].concat(),
        )
    };
    let found = json(ask(&["--json"]));
    let last = |statistic: &str| {
        let mut rows = found["estimates"].as_array().unwrap().iter();
        rows.rfind(|it| it["what"] == "band" && it["statistic"] == statistic)
            .unwrap()
    };
    assert_near(last("median")["high"].as_f64().unwrap() / 3e-5, 1.0, 5e-4);
    assert!(last("percentile 5")["low"].is_null() && last("percentile 5")["high"].is_null());
    let needs = "72 for the 5th or 95th percentile.";
    assert!(found["notes"][0].as_str().unwrap().ends_with(needs));
    assert!(ask(&["--csv"]).exited(0).trim_end().ends_with(needs));
    let text = ask(&[]).succeeded();
    assert!(
        text.contains("0.0000300 (too few to say)") && text.contains(needs),
        "{text}"
    );
}

#[test]
fn frozen_parts_of_both_formats_merge_with_each_other() {
    let [old, new] = [1, 2].map(|it| format!("tests/samples/part-format-{it}.json"));
    let found = json(oblong(&["merge", &old, &new, "--json"]));
    assert_eq!(found["terms"], 6);
    assert_eq!(
        estimate(&found, &["days".into(), "median".into()]),
        [20.0; 3]
    );
}

#[test]
fn bands_from_a_part_of_format_1_are_said_to_be_coarse() {
    let city = folder(NEARLY_DRY);
    let ask = |line: &str| crate::commands::oblong_in(&city, line).succeeded();
    ask("study --city . --box tub --seeds 1..6 -o new.json");
    ask("study --city . --box tub --seeds 7..8 -o old.json");
    let old = city.path().join("old.json");
    let text = std::fs::read_to_string(&old).unwrap();
    std::fs::write(old, text.replace("\"format\":2", "\"format\":1")).unwrap();
    ask("merge new.json old.json -o both.json");
    assert!(ask("merge both.json").contains("good only to about 0.001"));
    assert!(!ask("merge new.json").contains("good only"));
}

#[test]
fn a_comparison_names_the_ending_that_gains_beside_the_one_that_loses() {
    let flags = ["--seeds", "1..400", "--against-stressor", "wet"];
    let said = study(folder(DYKE).path(), &flags).succeeded();
    let verdict = said.lines().find(|it| it.contains("differs")).unwrap();
    assert!(verdict.contains("the ending “drowned” by +"), "{verdict}");
    assert!(verdict.contains("the ending “served” by −"), "{verdict}");
}
