//! Larger text, and plain numbers on the time axis.

use iced::keyboard::key::Named;
use iced::keyboard::{Key, Modifiers};
use iced::{Event, Size, window};

use super::driver::{Driver, SIZE};

fn press_command(user: &mut Driver, letter: &str) {
    user.press_with(Key::Character(letter.into()), Modifiers::COMMAND);
}

fn at_twice_the_size(mut user: Driver) -> Driver {
    (0..7).for_each(|_| press_command(&mut user, "+"));
    assert_eq!(user.app.context.room(), SIZE * 0.5);
    user
}

fn scroll(user: &mut Driver, arrow: Named, times: usize) {
    (0..times).for_each(|_| user.press_with(arrow, Modifiers::COMMAND | Modifiers::SHIFT));
}

/// All that is seen by scrolling over the whole window, from its top left corner.
fn all_in_reach(user: &mut Driver) -> Vec<String> {
    let mut seen = Vec::new();
    scroll(user, Named::ArrowUp, 3);
    for _ in 0..4 {
        scroll(user, Named::ArrowLeft, 3);
        for _ in 0..4 {
            seen.extend(user.texts().into_iter().map(|text| text.0));
            scroll(user, Named::ArrowRight, 1);
        }
        scroll(user, Named::ArrowDown, 1);
    }
    seen
}

#[test]
fn at_twice_the_size_every_word_of_a_screen_the_chair_and_a_dialog_can_be_scrolled_to() {
    let mut user = Driver::in_city("quake");
    let moves: [fn(&mut Driver); 4] = [
        |user| user.press(Named::F3),
        |user| user.press(Named::F7),
        |user| user.press_letter("h"),
        |user| user.click("Begin a new term"),
    ];
    for go in moves {
        go(&mut user);
        let whole = user.texts();
        user = at_twice_the_size(user);
        assert!(user.texts().len() < whole.len());
        let seen = all_in_reach(&mut user);
        for (words, _) in whole {
            assert!(seen.contains(&words), "{words}");
        }
        press_command(&mut user, "0");
    }
}

#[test]
fn an_enlarged_window_scrolls_to_the_focus_to_a_dialog_and_to_a_notice() {
    let mut user = at_twice_the_size(Driver::worked("waits"));
    user.press_letter("m");
    user.find("Pictures on this screen".to_uppercase().as_str());
    user.tab_to("Browse…");
    user.press(Named::Escape);
    user.find("Oblong");
    user.drop_file(user.path("missing.json"));
    user.find_all(&["Dismiss", "there is no such file"]);
}

#[test]
fn the_size_of_text_is_chosen_under_view_and_remembered_apart_from_that_of_the_window() {
    let mut user = Driver::worked("waits");
    user.click("View");
    user.click("200%");
    user.click("150%");
    user.click("Dark");
    assert!(user.app.context.palette.is_dark && user.shows("Text size"));
    // As iced gives it, for a window of 2400 by 1200.
    user.hear(Event::Window(window::Event::Resized(Size::new(
        1600.0, 800.0,
    ))));
    assert_eq!(user.app.context.window, Size::new(1600.0, 800.0));
    let user = user.relaunch(|_| ());
    assert_eq!(user.app.context.preferences.text_size, 150);
}

#[test]
fn the_time_axis_shows_plain_numbers_in_either_theme_and_after_a_relaunch() {
    let mut user = Driver::worked("waits");
    let has_numbers = |user: &Driver| {
        let has = |words: &str| user.texts().iter().any(|text| text.0 == words);
        has("Day") && has("10") && !has("Week 3")
    };
    assert!(user.shows("Week 3") && !has_numbers(&user));
    user.click("View");
    user.click("Plain numbers");
    user.click("Close");
    assert!(has_numbers(&user));
    user.assert_tidy("plain numbers");
    user.press_letter("t");
    assert!(has_numbers(&user));
    let mut user = user.relaunch(|_| ());
    assert!(has_numbers(&user));
    user.press_letter("#");
    assert!(!has_numbers(&user));
}
