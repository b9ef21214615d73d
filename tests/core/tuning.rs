//! Goals, sweeps, rankings and fits.

use oblong::City;

use crate::commands::oblong;
use crate::studies::{DYKE, drowned, json, study};
use crate::tiny::{assert_near, folder, try_city};

#[test]
fn goals_say_which_hold() {
    let goals = "
        box leak, kind=event\nevent leak, per year=200, noticed after=20h, mended after=1h
        goal notice, measure=hours to notice, statistic=median, box=leak, from=15, to=25
        goal wet, measure=ending, ending=drowned, stressors=wet, to=0.5
        goal silt, measure=level at the end, box=silt, ending=served, stressors=wet, from=1.999
        goal whole, measure=days, statistic=least, ending=served, from=32, to=32";
    let city = folder(&format!("{DYKE}{goals}"));
    let said = study(city.path(), &["--goals", "--seeds", "1..1000", "--csv"]).exited(1);
    let rows: Vec<Vec<&str>> = said
        .lines()
        .skip(1)
        .take(4)
        .map(|line| line.split(',').collect())
        .collect();
    // An effort is uniform from 0 to 2, so the median wait is the stated one, less a little for
    // those cut off by the end.
    let expected = [
        ("notice", "true", 20.0, 1.0),
        ("wet", "false", drowned(0.002, 768), 0.05),
        ("silt", "true", 2.0, 1e-9),
        ("whole", "true", 32.0, 0.0),
    ];
    for (row, (name, holds, figure, within)) in rows.iter().zip(expected) {
        assert_eq!(row[..2], [name, holds]);
        assert_near(row[4].parse().unwrap(), figure, within);
    }
    assert!(
        study(city.path(), &["--goals"])
            .exited(1)
            .starts_with("1 of 4 goals does not hold: “wet”.")
    );
}

#[test]
fn a_goal_that_is_missed_within_its_interval_is_said_to_be_in_doubt() {
    // No term of the city is ever ruined, which 8 terms leave in doubt and 400 do not.
    let city = folder(&format!(
        "{DYKE}\nending ruin, when=silt > 3, for=1h\ngoal ruins, measure=ending, ending=ruin, from=0.1"
    ));
    let said = |seeds| study(city.path(), &["--goals", "--seeds", seeds]).exited(1);
    assert!(said("1..8").contains("That may be chance"));
    assert!(said("1..400").starts_with("1 of 1 goal does not hold: “ruins”.\n"));
}

#[test]
fn a_faulty_goal_is_refused_with_its_line() {
    let faults = [
        ("measure=days", "no range to meet"),
        ("measure=days, from=2, to=1", "no range to meet"),
        ("measure=ending, from=0", "needs its \"ending\""),
        ("measure=days, box=silt, from=0", "no use for \"box\""),
        ("measure=hours to mend, box=silt, from=0", "is not an event"),
        (
            "measure=days, statistic=mode, from=0",
            "\"mode\" means nothing",
        ),
        (
            "measure=days, stressors=wot, from=0",
            "Did you mean \"wet\"?",
        ),
    ];
    for (cells, fault) in faults {
        let said = try_city(&format!("{DYKE}\ngoal aim, {cells}"))
            .unwrap_err()
            .to_string();
        assert!(
            said.starts_with("config/goals.csv:2: ") && said.contains(fault),
            "{said}"
        );
    }
}

#[test]
fn a_sweep_follows_the_odds_and_a_ranking_puts_the_strongest_first() {
    let city = folder(DYKE);
    let swept = [
        "--seeds",
        "1..2000",
        "--outcome",
        "drowned",
        "--sweep",
        "odds of flood=0..17.472",
        "--steps",
        "3",
        "--json",
    ];
    let found = json(study(city.path(), &swept));
    for (row, odds) in found["responses"]
        .as_array()
        .unwrap()
        .iter()
        .zip([0.0, 0.001, 0.002])
    {
        assert_near(row["value"].as_f64().unwrap(), drowned(odds, 768), 0.04);
        assert_near(
            row["change"].as_f64().unwrap(),
            drowned(odds, 768) - drowned(0.001, 768),
            0.04,
        );
    }
    assert_eq!(found["responses"][1]["change"], 0.0);

    let city = folder(
        "city, run_in=5h\nbox a, start=1.4\nbox b, start=0.2\nbox c, start=2\nbox sum\nbox apart\na -> sum\nb -> sum\nc -> apart",
    );
    let found = json(study(
        city.path(),
        &["--seeds", "1..2", "--outcome", "sum", "--rank", "--json"],
    ));
    let expected = [
        ("strength of b → sum", -0.2),
        ("strength of a → sum", 0.1),
        ("strength of c → apart", 0.0),
    ];
    assert_eq!(found["responses"].as_array().unwrap().len(), 3);
    for (row, (name, change)) in found["responses"].as_array().unwrap().iter().zip(expected) {
        assert_eq!(row["number"], name);
        assert_near(row["change"].as_f64().unwrap(), change, 1e-9);
    }
}

#[test]
fn fit_finds_a_planted_strength_and_wait_from_an_exported_series() {
    let bath = |strength: &str, length: &str| {
        folder(&format!(
            "box tap, decided by=Palace\nbox tub, kind=piles up, pace=1d\ntap -> tub, wait=gradual, length={length}
            tub -> tub, direction=opposite, strength={strength}"
        ))
    };
    let (planted, guessed) = (bath("0.73", "31h"), bath("0.2", "4d"));
    let [planted, guessed] = [&planted, &guessed].map(|folder| folder.path().to_str().unwrap());
    let [save, series, fitted] =
        ["term.json", "series.csv", "fitted"].map(|name| format!("{planted}/{name}"));
    std::fs::write(
        &save,
        r#"{"format":1,"seed":"1","hour":480,"decisions":[{"hour":24,"box":"tap","value":2}]}"#,
    )
    .unwrap();
    std::fs::write(
        &series,
        oblong(&[
            "export", &save, "--what", "values", "--box", "tub", "--city", planted,
        ])
        .succeeded(),
    )
    .unwrap();
    let vary = [
        "--vary",
        "strength of tub -> tub=0.1..2",
        "--vary",
        "wait of tap->tub=1h..1w",
    ];
    let fit = [
        &[
            "fit", "--city", guessed, "--series", &series, "--save", &save, "-o", &fitted,
        ][..],
        &vary,
    ]
    .concat();
    oblong(&fit).succeeded();
    let city = City::load(&fitted).unwrap();
    assert_near(
        city.number("strength of tub → tub").unwrap().value,
        0.73,
        0.001,
    );
    assert_eq!(city.number("wait of tap → tub").unwrap().value, 31.0);
    assert!(oblong(&fit).exited(1).contains("something is here already"));
}

#[test]
fn fit_meets_a_goal_or_says_that_it_cannot() {
    let city = folder(&format!(
        "{DYKE}\ngoal rare, measure=ending, ending=drowned, from=0.08, to=0.12"
    ));
    let fit = |bounds: &str, name: &str| {
        let (vary, to) = (format!("odds of flood={bounds}"), city.path().join(name));
        oblong(&[
            "fit",
            "--city",
            city.path().to_str().unwrap(),
            "--seeds",
            "1..800",
            "--tries",
            "40",
            "--vary",
            &vary,
            "-o",
            to.to_str().unwrap(),
        ])
    };
    assert!(fit("0..20", "met").succeeded().contains("The goal holds."));
    let odds = City::load(city.path().join("met"))
        .unwrap()
        .number("odds of flood")
        .unwrap()
        .value
        / 8736.0;
    assert_near(drowned(odds, 768), 0.1, 0.06);
    let said = fit("10..20", "missed").exited(1);
    assert!(
        said.contains("at its bound") && said.contains("No try met every goal"),
        "{said}"
    );
}

#[test]
fn a_faulty_series_is_refused_with_its_lines() {
    let city = folder(DYKE);
    let [path, series, to] =
        ["", "/seen.csv", "/to"].map(|name| format!("{}{name}", city.path().display()));
    std::fs::write(
        &series,
        "day,box,value\n1,silt,1\n99,silt,1\n2,slit,1\n3,silt,\n",
    )
    .unwrap();
    let said = oblong(&[
        "fit",
        "--city",
        &path,
        "--series",
        &series,
        "--vary",
        "odds of flood=1..2",
        "-o",
        &to,
    ])
    .exited(1);
    for fault in [
        "seen.csv:3: hour 2376",
        "seen.csv:4: no box is called",
        "seen.csv:5: a row has either",
    ] {
        assert!(said.contains(fault), "{said}");
    }
}
