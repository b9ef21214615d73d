//! The worked cities, against figures that were calculated without this program.

use std::collections::BTreeMap;
use std::sync::Arc;

use oblong::{Change, City, Cut, Hour, Save, Term};
use serde_json::Value;

use crate::commands::oblong;
use crate::tiny::{assert_near, fixture, id, mean};

type Rows = Vec<BTreeMap<String, String>>;

fn rows(text: &str) -> Rows {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn expected(city: &str, file: &str) -> Rows {
    rows(&std::fs::read_to_string(fixture(&format!("tests/cities/{city}/{file}"))).unwrap())
}

fn exported(city: &str, what: &str) -> Rows {
    let folder = format!("tests/cities/{city}");
    rows(
        &oblong(&[
            "export",
            &format!("{folder}/save.json"),
            "--city",
            &folder,
            "--what",
            what,
        ])
        .succeeded(),
    )
}

/// `column` summed over the rows that agree in `keys`, leaving out blanks.
fn summed(rows: &Rows, keys: &[&str], column: &str) -> BTreeMap<Vec<String>, f64> {
    let mut sums = BTreeMap::new();
    for row in rows.iter().filter(|row| !row[column].is_empty()) {
        *sums
            .entry(keys.iter().map(|key| row[*key].clone()).collect())
            .or_default() += row[column].parse::<f64>().unwrap();
    }
    sums
}

fn check(city: &str) {
    let (ours, theirs) = (
        exported(city, "values"),
        expected(city, "expected-values.csv"),
    );
    for account in ["actual", "reported"] {
        let [ours, theirs] =
            [&ours, &theirs].map(|rows| summed(rows, &["hour", "box", "place"], account));
        assert!(ours.keys().eq(theirs.keys()), "the {account} rows differ");
        for (key, value) in theirs {
            assert!(
                (ours[&key] - value).abs() < 1e-9,
                "{account} {key:?} is {}, not {value}",
                ours[&key]
            );
        }
    }
    let records = [
        exported(city, "record"),
        expected(city, "expected-record.csv"),
    ];
    let [ours, theirs] =
        records.map(|rows| summed(&rows, &["day", "box", "place", "cause"], "amount"));
    assert!(theirs.len() > 50);
    for key in ours.keys().chain(theirs.keys()) {
        let [a, b] = [&ours, &theirs].map(|sums| sums.get(key).copied().unwrap_or(0.0));
        assert!((a - b).abs() < 1e-9, "{key:?} is {a}, not {b}");
    }
}

#[test]
fn waits_gives_its_values_and_record() {
    check("waits");
}

#[test]
fn places_gives_its_values_and_record() {
    check("places");
}

#[test]
fn pressing_gives_its_values_and_record() {
    check("pressing");
}

#[test]
fn bench_ends_where_sdeverywhere_does() {
    let city = City::load(fixture("tests/cities/bench")).unwrap();
    let term = Term::open(
        city,
        &Save::load(fixture("tests/cities/bench/save.json")).unwrap(),
    );
    let expected = expected("bench", "expected-last.csv");
    assert_eq!(expected.len(), 600);
    for row in expected {
        let value = term
            .sample(id(&term, &row["box"]), Hour(row["hour"].parse().unwrap()))
            .actual;
        assert_near(value, row["actual"].parse().unwrap(), 1e-9);
    }
}

/// Stoppages a term, hours to notice them, and mean trust.
fn averages(terms: &[Term], street: &str) -> [f64; 3] {
    let (pump, trust) = (
        id(&terms[0], &format!("pump stopped @ {street}")),
        id(&terms[0], &format!("trust @ {street}")),
    );
    let stoppages = || {
        terms
            .iter()
            .flat_map(Term::occurrences)
            .filter(|each| each.variable == pump && each.began >= Hour(0))
    };
    let figures = [
        stoppages().count() as f64 / terms.len() as f64,
        mean(stoppages().filter_map(|each| Some(f64::from(each.noticed? - each.began)))),
        mean(
            terms
                .iter()
                .flat_map(|term| term.daily(trust, term.span()))
                .map(|sample| sample.actual),
        ),
    ];
    println!("{street}: {figures:.2?}");
    figures
}

/// The reference figures come from 30 seeds of other luck, so each margin is about two of their
/// standard errors.
#[test]
fn two_streets_comes_near_its_averages() {
    let city = Arc::new(City::load(fixture("tests/cities/two-streets")).unwrap());
    let terms: Vec<Term> = (1..=100)
        .map(|seed| Term::open(city.clone(), &Save::new(seed, city.whole_span().end)))
        .collect();
    let cut = Change::Cut(Cut::new(Hour(0), "unheard", "trust"));
    let branches: Vec<Term> = terms
        .iter()
        .map(|term| term.branch(&cut).unwrap())
        .collect();

    let [high, low] = ["High Street", "Low Street"].map(|street| averages(&terms, street));
    let [high_cut, low_cut] =
        ["High Street", "Low Street"].map(|street| averages(&branches, street));
    assert_near(high[0], 22.0, 2.0);
    assert_near(low[0], 21.0, 2.0);
    assert_near(high[1], 3.5, 1.0);
    assert_near(low[1], 130.0, 12.0);
    assert_near(high[2], 0.83, 0.02);
    assert_near(low[2], 0.51, 0.04);
    assert_near(low_cut[1], 82.0, 6.0);
    assert_near(low_cut[2], 0.61, 0.04);
    assert_near(high_cut[2], high[2], 0.005);
}

fn check_shares(city: &str) {
    let (folder, theirs) = (
        format!("tests/cities/{city}"),
        expected(city, "expected-why.csv"),
    );
    let keys = [
        "box",
        "place",
        "list",
        "kind or loop",
        "root box",
        "root place",
        "decision",
    ];
    let (variables, theirs) = (
        summed(&theirs, &keys[..2], "mean"),
        summed(&theirs, &keys, "mean"),
    );
    let mut ours: BTreeMap<Vec<String>, f64> = BTreeMap::new();
    for variable in variables.keys() {
        let place = if variable[1].is_empty() {
            vec![]
        } else {
            vec!["--place", &variable[1]]
        };
        let arguments = [
            "why",
            &format!("{folder}/save.json"),
            "--city",
            &folder,
            "--json",
            "--box",
            &variable[0],
        ];
        let why: Value =
            serde_json::from_str(&oblong(&[&arguments[..], &place].concat()).succeeded()).unwrap();
        for (list, name) in [("roots", "kind"), ("loops", "name")] {
            for line in why[list].as_array().unwrap() {
                let number = line["decision"].as_u64().map(|number| number.to_string());
                // A decision is known by its number alone.
                let [of, at] = ["box", "place"].map(|key| {
                    line[key]
                        .as_str()
                        .filter(|_| number.is_none())
                        .unwrap_or("")
                });
                let key = [
                    &variable[0],
                    &variable[1],
                    list,
                    line[name].as_str().unwrap(),
                    of,
                    at,
                    number.as_deref().unwrap_or(""),
                ];
                *ours.entry(key.map(String::from).into()).or_default() +=
                    line["mean"].as_f64().unwrap();
            }
        }
    }
    assert!(theirs.len() > 20);
    for key in ours.keys().chain(theirs.keys()) {
        let [a, b] = [&ours, &theirs].map(|sums| sums.get(key).copied().unwrap_or(0.0));
        assert!((a - b).abs() < 1e-9, "in {city}, {key:?} is {a}, not {b}");
    }
}

#[test]
fn every_worked_city_gives_its_shares() {
    ["waits", "places", "pressing", "two-streets", "knot"]
        .into_iter()
        .for_each(check_shares);
}
