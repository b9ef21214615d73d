//! The designer's screens: Studies, Tuning, and a city that is edited while it is open.

use std::path::Path;
use std::time::Duration;

use iced::futures::{FutureExt, StreamExt, executor};
use iced::keyboard::key::Named;
use iced::{Point, Vector};
use oblong::model::{City, Hour};
use oblong::sim::{Decision, Save};
use oblong::store::cities::write_city;
use tempfile::TempDir;

use super::driver::Driver;
use crate::window::app::Message;
use crate::window::screen::Screen;
use crate::window::workbench;
use crate::window::workbench::for_tests::edits;

const PAGE: &str = "cause,effect,direction,strength,notes\r\ntap,tub,same,0.5,\"the main one, for now\"\r\nheat,steam,same,1,\r\n";

/// The tap is at 2 from the start, so the tub stands at 1 plus the arrow's strength.
fn bath() -> (TempDir, Driver) {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "config/city.toml",
            "name = 'Bath'\nterm = '99d'\nrun_in = '1d'",
        ),
        (
            "config/boxes.csv",
            "box,decided by,start\ntap,Palace,2\ntub,,\nheat,Palace,\nsteam,,\n",
        ),
        (
            "config/goals.csv",
            "goal,measure,box,from\nA deep bath,average level,tub,1.8\nSome steam,average level,steam,0.5\n",
        ),
        ("diagrams/bath.csv", PAGE),
    ];
    write_city(&City::from_files(files).unwrap(), folder.path()).unwrap();
    let mut save = Save::new(1, Hour(99 * 24));
    save.decisions
        .push(Decision::new(Hour(5), "heat", None, 1.5));
    let mut user = Driver::with_saves(folder.path().to_str().unwrap(), [("term.json", save)]);
    user.go_to("tub");
    (folder, user)
}

fn save_edit(user: &mut Driver, file: &Path, text: &str) {
    std::fs::write(file, text).unwrap();
    user.send(Message::Workbench(workbench::Message::Edited));
}

#[test]
fn a_saved_edit_is_replayed_beside_the_version_before_and_a_faulty_one_keeps_the_last_good_city() {
    let (folder, mut user) = bath();
    let page = folder.path().join("diagrams/bath.csv");
    save_edit(&mut user, &page, &PAGE.replace("0.5", "0.9"));
    user.find_all(&[
        "Tub averages 1.90 instead of 1.50.",
        "Strength of tap → tub: 0.9, was 0.5",
        "Before the last edit",
        "+0.40",
    ]);
    user.assert_tidy("an edit");
    let good = user.city().fingerprint().to_owned();

    save_edit(
        &mut user,
        &page,
        &PAGE
            .replace("tap,tub", "tap,tob")
            .replace("same,1", "same,much"),
    );
    user.find_all(&[
        "2 faults",
        "diagrams/bath.csv:2: no box is called \"tob\"",
        "diagrams/bath.csv:3: in \"strength\"",
        "Tub averages 1.90",
    ]);
    assert_eq!(user.workspace().city().fingerprint(), good);

    // Every variable's number shifts, and the term's decision can no longer be made.
    let boxes = "box,decided by,start\nair,,\ntap,Palace,2\ntub,,\nsteam,,\n";
    std::fs::write(folder.path().join("config/boxes.csv"), boxes).unwrap();
    save_edit(
        &mut user,
        &page,
        "cause,effect,direction,strength\ntap,tub,same,0.2\ntub,air,same,1",
    );
    user.find_all(&[
        "Tub averages 1.20 instead of 1.90.",
        "New box: air",
        "Box taken out: heat",
        "Decision 1 (heat",
    ]);
    assert!(user.find("Box taken out: heat").y < user.find("Decision 1 (heat").y);
    user.assert_every_screen_tidy();
    let tub = user.workspace().selection.variable;
    assert_eq!(user.workspace().term(0).sample(tub, Hour(48)).actual, 1.2);
}

#[test]
fn an_edit_that_is_taken_back_leaves_no_note_that_the_city_has_changed() {
    let (folder, mut user) = bath();
    let page = folder.path().join("diagrams/bath.csv");
    let mut save = user.workspace().term(0).save();
    save.name = Some("Saved".into());
    save.write(user.path("saved.json")).unwrap();
    user.drop_file(user.path("saved.json"));
    let notes = |user: &Driver| user.workspace().term(0).notes().concat();
    save_edit(&mut user, &page, &PAGE.replace("0.5", "0.9"));
    assert!(notes(&user).contains("The city has changed"));
    save_edit(&mut user, &page, PAGE);
    assert_eq!(notes(&user), "");
}

#[test]
fn the_right_pane_follows_a_dragged_slider_which_is_written_back_to_its_cell_alone() {
    let (folder, mut user) = bath();
    user.press(Named::F9);
    let (less, more) = (user.first("−"), user.first("+"));
    user.hold_at(less.center() + Vector::new(40.0, 0.0));
    user.hover(Point::new(more.x + 30.0, less.center_y()));
    user.find("Tub averages 2.50 instead of 1.50.");
    user.let_go();
    user.click_first("−");
    user.find("Tub averages 2.45 instead of 1.50.");
    let page = folder.path().join("diagrams/bath.csv");
    assert_eq!(std::fs::read_to_string(&page).unwrap(), PAGE);

    user.click("Try it on many seeds");
    user.find("B differs from A most in the average of “tub” by +0.95");
    user.press(Named::F9);
    user.click("Write back");
    assert_eq!(
        std::fs::read_to_string(&page).unwrap(),
        PAGE.replace("0.5", "1.45")
    );
    assert!(user.workspace().versions.tried.is_empty());
    assert!(user.shows("Before the last edit") && user.shows("Tub averages 2.45 instead of 1.50."));
}

#[test]
fn a_file_that_is_written_renamed_into_place_or_removed_is_noticed_and_one_that_is_only_read_is_not()
 {
    let (folder, _) = bath();
    let (page, aside) = (
        folder.path().join("diagrams/bath.csv"),
        folder.path().join("aside"),
    );
    let mut edits = edits(folder.path());
    City::load(folder.path()).unwrap();
    std::fs::write(&aside, PAGE).unwrap();
    std::thread::sleep(Duration::from_millis(700));
    assert_eq!(edits.next().now_or_never(), None);
    std::fs::write(&page, "cause,effect,direction\n").unwrap();
    assert_eq!(executor::block_on(edits.next()), Some(()));
    std::fs::rename(aside, &page).unwrap();
    assert_eq!(executor::block_on(edits.next()), Some(()));
    std::fs::remove_file(page).unwrap();
    assert_eq!(executor::block_on(edits.next()), Some(()));
}

#[test]
fn a_missed_goal_leads_to_the_number_that_moves_it_and_on_to_a_sweep() {
    let (_folder, mut user) = bath();
    user.click("Studies");
    user.click("Which goals hold");
    user.find("1 of 2 goals does not hold: “A deep bath”.");
    user.click_first("A deep bath");
    user.type_in("numbers", "strength");
    user.click("Rank them");
    user.find(
        "A deep bath depends most on the strength of tap → tub: a quarter more moves it by +0.12",
    );
    user.assert_tidy("ranking");
    user.click_first("Strength of tap → tub");
    user.find("A deep bath goes from 1.00 (1.00 to 1.00) to 2.00 (2.00 to 2.00) as the strength of tap → tub goes from 0 to 1.");
    user.click("CSV");
    let exported =
        std::fs::read_to_string(user.path("data/exports/which-numbers-matter.csv")).unwrap();
    assert_eq!(
        exported.lines().nth(3),
        Some("strength of tap → tub,0.5,0.25,1.25,1.25,1.25,-0.25,-0.25,-0.25")
    );
}

#[test]
fn two_policies_are_compared_on_the_same_seeds_and_any_term_opens_with_a_click() {
    let mut user = Driver::sample();
    user.click("Studies");
    user.click("Two games compared");
    user.find("The two games are the same so far");
    user.tab_to("Nobody in the chair");
    user.press(Named::Enter);
    user.find("Over 48 terms each, on the same seeds, B differs from A");
    user.assert_tidy("comparing");
    let caption = user.find("B, with headline-chaser in the chair");
    user.click_at(Point::new(
        caption.x + 2.0,
        caption.y + caption.height + 30.0,
    ));
    let term = user.workspace().term(0);
    assert_eq!(
        (term.plan().policy.as_deref(), user.workspace().screen()),
        (Some("headline-chaser"), Screen::Review)
    );
    assert!(term.ending().is_some_and(|ending| ending != "served") && !term.decisions().is_empty());
}

#[test]
fn an_open_terms_decisions_are_studied_against_another_city_whose_boxes_differ() {
    let (_folder, mut user) = bath();
    let other = tempfile::tempdir().unwrap();
    let files = [
        (
            "config/city.toml",
            "name = 'Sink'\nterm = '99d'\nrun_in = '1d'",
        ),
        ("config/boxes.csv", "box,start\ntap,2\ntub,\nfoam,\n"),
        (
            "diagrams/sink.csv",
            "cause,effect,direction,strength\ntap,tub,same,0.75\n",
        ),
    ];
    write_city(&City::from_files(files).unwrap(), other.path()).unwrap();
    user.click("Studies");
    user.click("Two games compared");
    user.tab_to("Nobody in the chair");
    user.press(Named::Enter);
    // The heat is at 1.5 from the first day's end, which is 99 of the 100 that are read.
    user.find("by +0.49");
    let caption = user.find("B, with the 1 decision of “Term”");
    user.click_at(caption.position() + Vector::new(2.0, caption.height + 30.0));
    let opened = user.workspace().term(0);
    assert_eq!(
        opened.decisions(),
        [Decision::new(Hour(5), "heat", None, 1.5)]
    );
    let steam = user.city().variable("steam", None).unwrap();
    assert_eq!(opened.sample(steam, Hour(48)).actual, 1.5);

    user.click("Studies");
    user.type_in("other city", "no/such/folder");
    user.click("Load");
    user.find("there is no such folder");
    user.type_in("other city", other.path().to_str().unwrap());
    user.click("Load");
    user.find_all(&[
        "the average of “tub” by +0.25",
        "only A has “heat” and “steam”",
        "only B has “foam”",
    ]);
    user.assert_tidy("two cities");
}

#[test]
fn balance_names_the_winner_which_is_added_to_the_city_and_then_studied() {
    // The leak empties the stock in eight days. The cork stops it, and the flag is joined to nothing.
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "config/city.toml",
            "name = 'Cask'\nterm = '30d'\nrun_in = '0h'",
        ),
        (
            "config/boxes.csv",
            "box,kind,decided by,start,floor,ceiling,pace\nleak,,,2,,,\nstock,piles up,,,,,1d\ncork,,Palace,,1,2,\nflag,,Palace,,1,2,\n",
        ),
        ("config/endings.csv", "ending,when\nruin,stock < 0.2\n"),
        (
            "diagrams/cask.csv",
            "cause,effect,direction,strength\nleak,stock,opposite,0.1\ncork,stock,same,0.1\n",
        ),
    ];
    write_city(&City::from_files(files).unwrap(), folder.path()).unwrap();
    let term = [("term.json", Save::new(1, Hour(48)))];
    let mut user = Driver::with_saves(folder.path().to_str().unwrap(), term);
    user.click("Studies");
    user.click("Balance");
    user.click("Search");
    user.find_all(&[
        "beaten by rote: “cork kept on” serves out the term",
        "nothing: flag.",
    ]);
    user.assert_tidy("a search");

    user.click("Export them all");
    let row = "found-1,cork,,2,,1w,Cork kept on.";
    let exported = std::fs::read_to_string(user.path("data/exports/found-policies.csv")).unwrap();
    assert_eq!(exported.lines().nth(1), Some(row));
    user.click("Add to the city");
    assert!(City::load(folder.path()).unwrap().policy("found-1").is_ok());
    user.click("Added as found-1: study it");
    user.find_all(&["B, with found-1 in the chair", "100.0 points"]);
}
