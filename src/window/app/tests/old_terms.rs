//! Terms of a city that has changed, or that was never here, and terms that do not replay as they
//! were saved.

use oblong::model::{City, Hour};
use oblong::sim::{Save, Term};

use super::driver::{Driver, fixture, frozen, frozen_city};

/// With a lever that today's has lost.
fn earlier_city() -> City {
    let city = frozen_city();
    let more = |path| {
        if path == "config/boxes.csv" {
            "bunting,city,settles,Palace\n"
        } else {
            ""
        }
    };
    City::from_files(
        city.files()
            .map(|(path, bytes)| (path, [bytes, more(path).as_bytes()].concat())),
    )
    .unwrap()
}

#[test]
fn an_old_term_opens_as_it_was_played_and_can_be_set_beside_its_replay_today() {
    let (mut user, mut term) = (Driver::first_launch(), Term::new(earlier_city(), 1));
    term.decide("bunting", None, 2.0).unwrap();
    term.advance_to(Hour(900));
    let (path, archive) = (user.path("old.json"), user.app.context.data.archive());
    // The project's own folder holds today's city.
    archive.keep(term.city(), Some(&fixture(""))).unwrap();
    term.save().with_city(term.city()).write(&path).unwrap();
    user.drop_file(path);
    user.find("This term is shown as it was played");
    assert_eq!(
        (
            user.city().fingerprint(),
            user.workspace().term(0).notes().len()
        ),
        (term.city().fingerprint(), 0)
    );
    user.click("Set it beside its replay");
    user.find("Replayed on today’s city");
    user.assert_tidy("setting an old term beside today's");
    let over_the_list = user.find("below").center() + iced::Vector::new(0.0, 60.0);
    user.turn_wheel(over_the_list, -1e5);
    user.find("Decision 1 (bunting");
    user.click("Back to the built-in city");
    assert!(!user.shows("as it was played") && user.city().find_box("bunting").is_err());
}

#[test]
fn a_term_saved_for_sending_opens_in_a_window_that_has_never_had_its_city() {
    let mut sender = Driver::worked("waits");
    sender.press_letter("m");
    sender.click("Save for sending");
    let sent = std::fs::read_dir(sender.path("data/exports"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let mut user = Driver::first_launch();
    user.drop_file(sent);
    assert_eq!(user.city().fingerprint(), sender.city().fingerprint());
    assert_eq!(
        user.workspace().term(0).save().checksum,
        sender.workspace().term(0).save().checksum
    );
}

#[test]
fn a_replay_that_is_not_as_it_was_saved_is_never_shown_without_saying_so() {
    let (mut user, mut save) = (
        Driver::sample(),
        Save::load(frozen("unfinished.json")).unwrap(),
    );
    assert!(!user.shows("not what happened"));
    save.seed += 1;
    let path = user.path("altered.json");
    save.write(&path).unwrap();
    user.drop_file(path);
    for screen in ["Review", "Timelines", "Events"] {
        user.click_first(screen);
        user.find("This is not what happened");
    }
}

#[test]
fn a_checksum_is_checked_though_a_term_with_the_same_decisions_is_already_open() {
    let (mut user, sound) = (
        Driver::sample(),
        Save::load(frozen("unfinished.json")).unwrap(),
    );
    let mut altered = sound.clone();
    altered.checksum = Some("0".repeat(16));
    for (name, save, is_untrue) in [
        ("first", &sound, false),
        ("altered", &altered, true),
        ("again", &sound, false),
    ] {
        let path = user.path(name).with_extension("json");
        save.write(&path).unwrap();
        user.drop_file(path);
        assert_eq!(user.shows("This is not what happened"), is_untrue, "{name}");
    }
}
