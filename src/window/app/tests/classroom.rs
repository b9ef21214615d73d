//! A teacher sets an assignment, students hand in their work, and the class is seen side by side.

use std::path::{Path, PathBuf};

use iced::keyboard::key::Named;
use oblong::model::{City, Hour};
use oblong::sim::{Change, Decision, Save, Term};

use super::driver::{Driver, fixture};
use super::game_words::assert_none_in;
use crate::window::app::Mode;
use crate::window::screen::Screen;
use crate::window::workbench::for_tests::{Action, BRIEF_FIELD, Branch, TITLE_FIELD};

const BRIEF: &str = "Keep it <b>steady</b> {please}.";

fn last_saved(user: &Driver) -> PathBuf {
    let said = user.read("Saved as ");
    said.lines().next().unwrap()["Saved as ".len()..].into()
}

fn set_an_assignment(teacher: &mut Driver) -> PathBuf {
    teacher.click_first("Start");
    teacher.click("Set an assignment…");
    teacher.type_in(TITLE_FIELD, "Task 3");
    teacher.type_in(BRIEF_FIELD, BRIEF);
    teacher.click("Save the assignment");
    last_saved(teacher)
}

fn hand_in(student: &mut Driver, name: &str) -> Save {
    student.click("The brief, and handing in");
    student.find(BRIEF);
    student.write(name);
    student.press(Named::Enter);
    Save::load(last_saved(student)).unwrap()
}

#[test]
fn a_game_is_set_played_in_the_chair_and_handed_in_where_its_city_has_never_been() {
    let mut teacher = Driver::in_city("quake");
    let file = set_an_assignment(&mut teacher);
    let set = Save::load(&file).unwrap();

    let mut student = Driver::in_city("waits").started_on(&file);
    student.find_all(&["Task 3", BRIEF]);
    student.press(Named::Enter);
    assert!(matches!(student.app.mode, Mode::Chair(_)));
    let work = hand_in(&mut student, "Ann Lee");
    assert_eq!(work.assignment().unwrap().student.unwrap(), "Ann Lee");
    assert_eq!((work.seed, &work.fingerprint), (set.seed, &set.fingerprint));
    assert!(work.checksum.is_some() && work.city().unwrap().is_some());
    student.press(Named::Escape);
    assert!(!student.shows(BRIEF) && matches!(student.app.mode, Mode::Chair(_)));

    let mut student = student.started_on(&file);
    student.click("Go on with it");
    assert!(matches!(student.app.mode, Mode::Chair(_)));
    assert_eq!(
        std::fs::read_dir(student.path("data/saves"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn a_model_is_changed_on_what_if_and_the_branch_is_handed_in() {
    let mut teacher = Driver::in_city("../models/flu");
    let file = set_an_assignment(&mut teacher);
    let mut student = Driver::in_city("waits");
    student.drop_file(&file);
    student.click("Begin");
    assert_eq!(student.workspace().screen(), Screen::WhatIf);
    let city = student.city().clone();
    let lever = city
        .variables()
        .find(|&it| city.box_of(it).is_lever())
        .unwrap();
    let change = Decision::new(Hour(8), city.box_name(lever), None, city[lever].start / 2.0);
    let base = student.workspace().panes[0].term;
    student.ask(Action::Branch(Branch::Keep(
        base,
        vec![Change::Add(change.clone())],
    )));
    student.assert_tidy("keeping a branch");

    let mut student = student.started_on(&file);
    student.press(Named::Escape);
    let work = hand_in(&mut student, "Zoë");
    assert_eq!((work.decisions, work.parent), (vec![change], None));
    let texts = student.texts().into_iter().map(|text| text.0);
    texts
        .filter(|text| !text.contains('/'))
        .for_each(|text| assert_none_in(&text, "handing in"));
}

fn pupil(seed: u64, decisions: &[(i32, f64)]) -> Save {
    let mut save = Save::new(seed, Hour(480));
    save.decisions = decisions
        .iter()
        .map(|&(hour, value)| Decision::new(Hour(hour), "tap", None, value))
        .collect();
    save
}

fn write_class(folder: &Path) {
    std::fs::create_dir_all(folder).unwrap();
    let write = |name: &str, save: Save| save.write(folder.join(name)).unwrap();
    for at in 0..28 {
        write(
            &format!("pupil {at}.json"),
            pupil(7, &[(at, 1.01 + f64::from(at) / 1000.0)]),
        );
    }
    write("early.json", pupil(7, &[(0, 1.2), (200, 1.5)]));
    write("late.json", pupil(7, &[(0, 1.2), (400, 0.9)]));
    write("stray.json", pupil(8, &[]));
    std::fs::write(folder.join("torn.json"), "{\"format\": 1, \"se").unwrap();
}

fn with_a_class() -> Driver {
    let mut user = Driver::worked("waits");
    write_class(&user.path("form-4"));
    user.pick("tap");
    user.drop_file(user.path("form-4"));
    user
}

#[test]
fn thirty_plain_saves_open_in_order_of_name_and_say_where_each_parted() {
    let mut user = with_a_class();
    user.assert_tidy("the class");
    // 1.2 for 200 hours and 1.5 for 280.
    user.find("30 terms had the luck of seed 7: 30 served. Their paths first parted in Year 1, autumn, week 1. Tap averaged from 1.01 to 1.38.");
    let down = ["Early", "Late", "Pupil 2", "Pupil 10"].map(|name| user.find(name).y);
    assert!(down.is_sorted(), "{down:?}");
    user.click("Where they parted");
    user.find("Year 1, autumn, week 1, Monday: all 30");
    user.assert_tidy("the partings");
    user.click("Odd files");
    user.find_all(&[
        "stray.json is on seed 8, not 7.",
        "torn.json:1: the file stops",
    ]);

    let mut user = user.relaunch(|_| ());
    user.click("Early");
    user.click("Late");
    user.find("It went as Late did until Year 1, autumn, week 2, and parted with: Tap raised to 150% of normal.");
    user.find("and parted by doing nothing then.");
    user.click("Why did these two differ?");
    assert_eq!(user.workspace().screen(), Screen::WhatIf);
    assert_eq!(
        [0, 1].map(|pane| user.workspace().in_pane(pane).name.as_str()),
        ["Early", "Late"]
    );
}

#[test]
fn hidden_names_are_on_no_list_nor_in_the_table_nor_on_what_if() {
    let assert_hidden = |text: &str| {
        let text = text.to_lowercase();
        assert!(!text.contains("pupil") && !text.contains("stray"), "{text}");
    };
    let mut user = with_a_class();
    user.click("Hide names");
    let mut user = user.relaunch(|_| ());
    user.click("Save as CSV");
    let table = std::fs::read_to_string(last_saved(&user)).unwrap();
    assert_eq!(table.lines().count(), 31);
    assert_hidden(&table);
    for place in [
        "Students",
        "Where they parted",
        "Odd files",
        "Why did these two differ?",
    ] {
        user.click(place);
        user.texts().iter().for_each(|text| assert_hidden(&text.0));
    }
    assert!(user.workspace().in_pane(0).name.starts_with("Student "));
}

#[test]
fn saves_with_no_fingerprint_go_to_the_city_of_the_rest_or_of_their_folder_or_are_refused() {
    let waits = City::load(fixture("tests/cities/waits")).unwrap();
    let mut user = Driver::in_city("two-streets");
    let class = user.path("bath/form-4");
    write_class(&class);
    user.drop_file(&class);
    user.find("Open its folder first");

    for (path, bytes) in waits.files() {
        let path = user.path("bath").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    user.drop_file(&class);
    user.find("30 served");
    assert_eq!(user.city().fingerprint(), waits.fingerprint());

    let mut user = Driver::in_city("two-streets");
    let class = user.path("form-4");
    write_class(&class);
    let last = Term::open(waits.clone(), &pupil(7, &[])).save();
    last.with_city(&waits)
        .write(class.join("zed.json"))
        .unwrap();
    user.drop_file(class);
    user.find("31 served");
    assert_eq!(user.city().fingerprint(), waits.fingerprint());
}
