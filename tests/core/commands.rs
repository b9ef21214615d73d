//! The commands, run as a user would run them.

use std::path::Path;
use std::process::{Command, Output};

use oblong::store::cities::write_city;
use serde_json::Value;

use crate::tiny::{FROZEN_TERM, assert_near, folder, frozen_city};

pub struct Ran(pub Output);

impl Ran {
    /// Standard output.
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert!(
            self.0.status.success(),
            "{}",
            String::from_utf8_lossy(&self.0.stderr)
        );
        String::from_utf8(self.0.stdout).unwrap()
    }

    /// Standard output, then standard error.
    #[track_caller]
    pub fn exited(self, code: i32) -> String {
        let said = String::from_utf8([self.0.stdout, self.0.stderr].concat()).unwrap();
        assert_eq!(self.0.status.code(), Some(code), "{said}");
        said
    }
}

/// With no display.
pub fn command(folder: &Path, data_folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oblong"));
    command
        .args(arguments)
        .current_dir(folder)
        .env("OBLONG_DATA", data_folder);
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

/// From the project's folder.
pub fn oblong(arguments: &[&str]) -> Ran {
    Ran(command(
        env!("CARGO_MANIFEST_DIR").as_ref(),
        env!("CARGO_TARGET_TMPDIR").as_ref(),
        arguments,
    )
    .output()
    .unwrap())
}

/// From `folder`, with its data folder in there too. The arguments are parted by spaces.
pub fn oblong_in(folder: impl AsRef<Path>, line: &str) -> Ran {
    let arguments: Vec<&str> = line.split(' ').collect();
    Ran(
        command(folder.as_ref(), &folder.as_ref().join("data"), &arguments)
            .output()
            .unwrap(),
    )
}

fn in_waits(arguments: &[&str]) -> Ran {
    oblong(&[arguments, &["--city", "tests/cities/waits"]].concat())
}

const WAITS: &str = "tests/cities/waits/save.json";

#[test]
fn check_passes_a_sound_city_and_lists_what_is_not_calibrated() {
    assert!(
        in_waits(&["check"])
            .succeeded()
            .starts_with("diagrams/tub.csv:11: mood → at once is not yet calibrated")
    );
}

#[test]
fn check_refuses_a_faulty_city_with_every_fault() {
    let folder = folder("box a, start=9\na -> b");
    let said = oblong(&["check", "--city", folder.path().to_str().unwrap()]).exited(1);
    assert!(
        said.contains("config/boxes.csv:2: ")
            && said.contains("diagrams/page.csv:2: ")
            && said.contains("2 faults"),
        "{said}"
    );
}

#[test]
fn run_saves_a_term_that_export_can_read_by_the_hour() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("term.json");
    let save = save.to_str().unwrap();
    in_waits(&["run", "--seed", "7", "--hours", "26", "-o", save]).succeeded();
    let tap = |more: &[&str]| {
        in_waits(&[&["export", save, "--what", "values", "--box", "TAP"], more].concat())
            .succeeded()
    };
    assert_eq!(
        tap(&[]),
        "hour,box,place,actual,reported\n0,tap,,1,1\n24,tap,,1,1\n26,tap,,1,1\n"
    );
    assert_eq!(tap(&["--hourly"]).lines().count(), 1 + 27);
}

#[test]
fn export_lists_events_with_a_roll_under_their_odds() {
    let table = oblong(&[
        "export",
        FROZEN_TERM,
        "--what",
        "events",
        "--box",
        "pump stopped",
        "--place",
        "the shades",
    ])
    .succeeded();
    assert!(
        table.starts_with("event,place,began,noticed,mended,odds,roll")
            && table.lines().count() > 5
    );
    for row in table
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect::<Vec<_>>())
    {
        assert_eq!(row[..2], ["pump stopped", "Cockbill Street Pump"]);
        assert!(row[6].parse::<f64>().unwrap() < row[5].parse().unwrap());
    }
}

#[test]
fn explain_gives_a_settling_boxs_level_in_json() {
    let answer = in_waits(&[
        "explain", WAITS, "--box", "delayed", "--by", "cause", "--days", "3..3", "--json",
    ])
    .succeeded();
    let answer: Value = serde_json::from_str(&answer).unwrap();
    // The tap opens at hour 30 and is felt from hour 66, for the last 6 hours of day 3.
    assert_eq!(
        (answer["start"].as_f64(), answer["end"].as_f64()),
        (Some(1.0), Some(2.0))
    );
    assert_eq!(
        answer["parts"],
        serde_json::json!([{ "name": "tap", "amount": 1.0 }])
    );
    assert_near(answer["mean"].as_f64().unwrap(), 1.25, 1e-12);
    assert_eq!(
        answer["level"][1],
        serde_json::json!({ "name": "tap", "amount": 0.25 })
    );
}

#[test]
fn explain_cuts_the_loop_behind_its_largest_push_and_blames_nothing() {
    let said = oblong(&[
        "explain",
        FROZEN_TERM,
        "--box",
        "trust",
        "--place",
        "the Shades",
        "--days",
        "-1091..0",
    ])
    .succeeded();
    assert!(
        said.contains("With the unheard loop cut and the same luck") && !said.contains("held it"),
        "{said}"
    );
}

#[test]
fn branch_writes_a_save_that_names_its_parent_and_leaves_the_parent_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [parent, branch] = ["parent.json", "branch.json"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::copy(crate::tiny::fixture(WAITS), &parent).unwrap();
    let decisions = |change: &[&str]| {
        in_waits(&[&["branch", &parent, "-o", &branch], change].concat()).succeeded();
        let save = oblong::Save::load(&branch).unwrap();
        assert_eq!(save.parent.as_deref(), Some("parent.json"));
        save.decisions
            .iter()
            .map(|decision| (decision.hour.0, decision.value))
            .collect::<Vec<_>>()
    };
    assert_eq!(decisions(&["--drop", "2"]), [(30, 2.0), (400, 1.0)]);
    assert_eq!(
        decisions(&["--set", "1=1.5"]),
        [(30, 1.5), (200, 0.0), (400, 1.0)]
    );
    assert_eq!(
        decisions(&["--move", "3=10"]),
        [(10, 1.0), (30, 2.0), (200, 0.0)]
    );
    assert_eq!(
        decisions(&["--add", "tap=3", "--at", "50"]),
        [(30, 2.0), (50, 3.0), (200, 0.0), (400, 1.0)]
    );
    assert_eq!(
        decisions(&["--cut", "drain", "--box", "mood", "--at", "-24"]).len(),
        3
    );
    assert!(
        in_waits(&["branch", &parent, "--drop", "1", "-o", &parent])
            .exited(1)
            .contains("never replaces what it reads")
    );
    assert_eq!(
        std::fs::read(parent).unwrap(),
        std::fs::read(crate::tiny::fixture(WAITS)).unwrap()
    );
}

#[test]
fn study_counts_the_endings_that_run_comes_to() {
    let folder = tempfile::tempdir().unwrap();
    write_city(&frozen_city(), folder.path()).unwrap();
    let city = folder.path().to_str().unwrap();
    let game = [
        "--city",
        city,
        "--trigger",
        "crime",
        "--stressor",
        "empty coffers",
        "--policy",
        "headline-chaser",
    ];
    let answer: Value = serde_json::from_str(
        &oblong(&[&["study", "--seeds", "4..4", "--json"], &game[..]].concat()).succeeded(),
    )
    .unwrap();
    let save = folder.path().join("term.json");
    oblong(
        &[
            &["run", "--seed", "4", "-o", save.to_str().unwrap()],
            &game[..],
        ]
        .concat(),
    )
    .succeeded();
    let term = oblong::Term::open(frozen_city(), &oblong::Save::load(save).unwrap());
    assert_eq!(
        (&answer["terms"], &answer["endings"][term.ending().unwrap()]),
        (&1.into(), &1.into())
    );
    assert_eq!(answer["endings"].as_object().unwrap().len(), 5);
    assert_eq!(
        term.save().settings.stressors,
        Some(vec!["empty coffers".to_owned()])
    );
    assert!(
        oblong(&[
            "study", "--seeds", "1..2", "--city", city, "--policy", "pateint"
        ])
        .exited(1)
        .contains("Did you mean \"patient\"?")
    );
}

#[test]
fn refused_input_exits_1_and_wrong_usage_2() {
    assert!(
        in_waits(&["explain", WAITS, "--box", "tup"])
            .exited(1)
            .contains("Did you mean")
    );
    assert!(
        in_waits(&["explain", WAITS, "--box", "tub", "--days", "1..21"])
            .exited(1)
            .contains("Choose from 1 to 20")
    );
    assert!(
        in_waits(&["explain", "nowhere.json", "--box", "tub"])
            .exited(1)
            .starts_with("nowhere.json: there is no such file")
    );
    assert!(
        oblong(&["explain", FROZEN_TERM, "--box", "trust"])
            .exited(1)
            .contains("Name the place")
    );
    assert!(
        oblong(&["explian"])
            .exited(2)
            .contains("Did you mean \"explain\"?")
    );
    in_waits(&["branch", WAITS, "-o", "unwritten.json"]).exited(2);
    in_waits(&["explain", WAITS, "--box", "tub", "--days", "5..1"]).exited(2);
}

#[cfg(all(feature = "window", target_os = "linux"))]
#[test]
fn with_no_display_it_says_so_in_one_line_and_points_to_the_commands() {
    let said = oblong(&[]).exited(1);
    assert!(
        said.lines().count() == 1 && said.contains("no display") && said.contains("oblong --help"),
        "{said}"
    );
}
