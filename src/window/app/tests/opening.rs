//! Opening saves: by typed path, by drop and from the command line.

use oblong::model::Hour;
use oblong::sim::Save;

use super::driver::{Driver, fixture, frozen};
use crate::window::app::Message;
use crate::window::dialog::ask_the_desktop;

#[test]
fn a_dropped_unfinished_term_opens_up_to_its_hour() {
    let mut user = Driver::comparing();
    let path = frozen("unfinished.json");
    user.drop_file(path.clone());
    assert_eq!(
        user.workspace().selection.zoom.end,
        Save::load(path).unwrap().hour
    );
    user.find("unfinished");
    user.click("Last step");
    user.find("What changed the report");
}

#[test]
fn a_typed_path_opens_and_a_wrong_one_says_why() {
    let mut user = Driver::in_city("waits").on_timelines();
    user.click("Open");
    user.type_in("path", "nowhere.json");
    user.click("Open this path");
    user.find("nowhere.json: there is no such file");
    user.type_in(
        "path",
        fixture("tests/cities/waits/save.json").to_str().unwrap(),
    );
    user.click("Open this path");
    assert!(!user.shows("Open a term"));
    assert_eq!(user.workspace().term(0).decisions().len(), 3);
}

#[test]
fn two_saves_on_the_command_line_are_compared_and_other_luck_is_owned_up_to() {
    let saves = [
        ("one.json", Save::new(1, Hour(480))),
        ("two.json", Save::new(2, Hour(0))),
    ];
    let mut user = Driver::with_saves("waits", saves).on_timelines();
    user.find("nothing to compare");
    user.click("Last step");
    user.find("do not share their luck");
    user.find("This term has not come this far.");
}

#[test]
fn a_broken_save_is_reported_and_the_window_still_opens_on_a_term() {
    let mut user = Driver::with_files("waits", [("torn.json", "{ \"format\": 1,\n \"se".into())])
        .on_timelines();
    user.find("torn.json:2: the file stops before the save does");
    user.click("Dismiss");
    assert!(!user.shows("torn.json") && user.shows("Nobody in the chair"));
}

#[test]
fn a_branch_whose_parent_is_missing_or_itself_opens_alone_and_says_so() {
    for (parent, expected) in [
        ("gone.json", "no such file"),
        ("branch.json", "round in a circle"),
    ] {
        let mut save = Save::new(1, Hour(48));
        save.parent = Some(parent.into());
        let user = Driver::with_saves("waits", [("branch.json", save)]).on_timelines();
        user.find(expected);
        assert_eq!(user.workspace().term(0).hour(), Hour(48));
    }
}

#[test]
fn with_no_dialog_service_open_says_so_and_takes_a_typed_path() {
    let mut user = Driver::in_city("waits").on_timelines();
    user.click("Open");
    user.finish(ask_the_desktop(std::future::ready(None), |_| unreachable!()).map(Message::Dialog));
    user.find("dialog");
    user.type_in(
        "path",
        fixture("tests/cities/waits/save.json").to_str().unwrap(),
    );
    user.click("Open this path");
    assert_eq!(user.workspace().term(0).decisions().len(), 3);
}
