//! Lessons, and pictures to take away.

use std::path::PathBuf;

use iced::Vector;
use iced::keyboard::key::Named;
use oblong::present::lesson::Lesson;

use super::driver::Driver;
use crate::window::lesson::fields;
use crate::window::workbench::for_tests::{LESSON_FIELD, SAY_FIELD};

fn begin(title: &str) -> Driver {
    let mut user = Driver::worked("waits");
    user.click_first("Start");
    user.click(title);
    user
}

/// The last thing that the dialog says it has saved.
fn saved(user: &Driver) -> PathBuf {
    user.read("Saved as").trim_start_matches("Saved as ").into()
}

#[test]
fn every_step_of_every_lesson_is_walked_with_a_clicker_and_is_tidy() {
    for lesson in Lesson::shipped()
        .into_iter()
        .map(|name| Lesson::built_in(name).unwrap())
    {
        let (mut user, mut titles) = (begin(&lesson.title), Vec::new());
        loop {
            let texts = user.texts();
            user.assert_tidy(&texts[0].0);
            let is_clean = texts
                .iter()
                .all(|text| !text.0.contains(['{', '▲']) && !text.0.starts_with("Living"));
            assert!(is_clean, "{texts:?}");
            titles.push(texts[0].0.clone());
            if user.shows("Finish") {
                break;
            }
            user.press(Named::PageDown);
        }
        titles.dedup();
        assert_eq!(
            titles,
            lesson
                .steps
                .iter()
                .map(|step| step.title.clone())
                .collect::<Vec<_>>()
        );
        user.click("Finish");
        user.find("Open a term, and ask it why");
    }
}

#[test]
fn a_loop_is_revealed_an_arrow_at_a_time_and_named_only_when_it_closes() {
    let mut user = begin("Delay and overshoot");
    let seen = |user: &Driver| {
        ["Nails ordered", "delivered", "B"].map(|words| {
            user.texts()
                .iter()
                .any(|text| text.0 == words || (words.len() > 1 && text.0.ends_with(words)))
        })
    };
    assert_eq!(seen(&user), [true, false, false]);
    user.press(Named::ArrowRight);
    assert_eq!(seen(&user), [true, true, false]);
    user.press(Named::ArrowRight);
    assert_eq!(seen(&user), [true, true, true]);
    user.press(Named::ArrowLeft);
    assert_eq!(seen(&user), [true, true, false]);
}

#[test]
fn the_real_curve_is_held_back_until_the_class_has_drawn_its_own() {
    let mut user = begin("Piles and settling");
    (0..4).for_each(|_| user.press(Named::Space));
    let last_real_hour = |user: &mut Driver| {
        user.press_letter("m");
        user.click("CSV");
        let table = std::fs::read_to_string(saved(user)).unwrap();
        user.press(Named::Escape);
        let real = table
            .lines()
            .rfind(|line| !line.contains("Your guess"))
            .unwrap();
        (
            real.split(',').next().unwrap().to_owned(),
            table.contains("Your guess"),
        )
    };
    let start = user.find("Draw what you expect").center() + Vector::new(0.0, 40.0);
    user.drag(start, start + Vector::new(200.0, 10.0));
    assert_eq!(last_real_hour(&mut user), ("336".into(), true));
    assert!(!user.shows("They climb"));
    user.press(Named::Space);
    user.find("They climb for as long as the carts come, to 1.5");
    assert_eq!(last_real_hour(&mut user), ("2016".into(), true));
}

#[test]
fn a_teacher_writes_a_lesson_of_two_steps_without_leaving_the_window() {
    let mut user = Driver::comparing();
    user.press_letter("d");
    user.type_in(LESSON_FIELD, "Tuesday's \"class\"");
    user.type_in(SAY_FIELD, "Patrols {help}.");
    user.click("Have the class sketch");
    user.click("Add it");
    user.find("It is not added. In {help}, nothing is measured.");
    user.type_in(SAY_FIELD, "Patrols {{help}}.");
    user.click("Add it");
    user.click("Back to the term");
    user.click("Loops");
    user.click("unheard");
    user.click("Export");
    user.click("Add this view to a lesson");
    user.click("Reveal the loop");
    user.click("Add it");
    user.find("Added as step 2");

    let mut user = user.relaunch(|_| ());
    user.click_first("Start");
    user.click("Tuesday's \"class\"");
    user.find_all(&[
        "Patrols {help}.",
        "Draw what you expect",
        "Patrols in the Shades",
    ]);
    (0..2).for_each(|_| user.press(Named::ArrowRight));
    user.find("More trust means more complaints, after a wait of 14 days.");
}

#[test]
fn a_slider_moves_by_key_and_by_button_and_the_sentence_follows_it() {
    let mut user = begin("An epidemic");
    while !user.shows("How much is enough?") {
        user.press(Named::PageDown);
    }
    user.find_all(&["0.6 per day", "the peak is 3,037"]);
    (0..4).for_each(|_| user.press_letter("-"));
    user.tab_to("+");
    user.press(Named::Enter);
    // The step before this one closes the taverns to the same effect.
    user.find_all(&["0.3 per day", "the peak is 883"]);
}

/// Three steps on the tub, with the last open in the editor.
fn recording() -> Driver {
    let mut user = Driver::worked("waits");
    user.pick("tub");
    for (at, say) in ["One", "Two", "Three"].into_iter().enumerate() {
        user.press_letter("d");
        if at == 0 {
            user.type_in(LESSON_FIELD, "Baths");
        }
        user.type_in(SAY_FIELD, say);
        user.click("Add it");
        user.click(if at < 2 {
            "Back to the term"
        } else {
            "Edit the lesson"
        });
    }
    user
}

fn said_in_each_step(user: &Driver) -> Vec<String> {
    let files = oblong::store::lesson::own_lessons(&user.app.context.data);
    let lesson = Lesson::load(&files[0]).unwrap();
    let said = |at| lesson.stage(at).unwrap().said.join("");
    (0..lesson.steps.len()).map(said).collect()
}

#[test]
fn recorded_steps_are_reworded_moved_and_deleted_and_each_change_can_be_undone() {
    let mut user = recording();
    user.type_in(fields::TITLE, "The last");
    user.click("Move up");
    user.click_first("1. Tub");
    user.click("Delete");
    user.find("1. The last");
    assert_eq!(said_in_each_step(&user), ["Three", "Two"]);
    user.assert_tidy("editing");
    user.click("Undo");
    assert_eq!(said_in_each_step(&user), ["One", "Three", "Two"]);
    (0..2).for_each(|_| user.click("Undo"));
    assert_eq!(said_in_each_step(&user), ["One", "Two", "Three"]);
    user.find("3. Tub");
}

#[test]
fn a_recorded_step_is_given_a_prediction_and_a_slider_and_made_into_a_page() {
    let mut user = recording();
    user.click("Ask for a prediction");
    user.find("Draw what you expect");
    user.click("Add a slider");
    user.write("tap");
    user.press(Named::Enter);
    user.type_in(fields::POSITIONS, "1, lots");
    user.find("Not saved.");
    user.press(Named::Escape);
    user.find("Discard this change");
    user.type_in(fields::POSITIONS, "1, 1.25");
    user.finish(iced::widget::operation::focus(fields::SAID[1]));
    user.write("The tap ends at {highest of tap, branch}.");
    user.click("Done editing");
    user.find("125% of normal");
    user.click("Make a page");
    let page = std::fs::read_to_string(saved(&user)).unwrap();
    assert!(
        page.contains("<title>Baths</title>") && page.contains("100% of normal\n125% of normal")
    );
    assert!(page.contains("The tap ends at ") && !page.contains("{highest"));
}

#[test]
fn a_notice_waits_until_the_lesson_is_over() {
    let mut user = Driver::worked("waits");
    let file = user.path("torn.json");
    std::fs::write(&file, "{\"format\": 1, \"seed\"").unwrap();
    user.click_first("Start");
    user.drop_file(file);
    user.find("Take note");
    user.drop_file(super::driver::fixture("tests/models/flu/lesson.toml"));
    assert!(user.shows("Next →") && !user.shows("Take note"));
    user.press(Named::Escape);
    user.find("Take note");
}

#[test]
fn a_chart_is_taken_away_as_png_and_svg_with_the_numbers_of_the_worked_city() {
    let mut user = Driver::worked("waits");
    user.pick("tub");
    user.click("Side by side");
    user.press_letter("m");
    let [png, svg, csv] = ["PNG", "SVG", "CSV"].map(|form| {
        user.click_first(form);
        std::fs::read(saved(&user)).unwrap()
    });
    let mut reader = png::Decoder::new(std::io::Cursor::new(png))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(
        pixels
            .chunks(3)
            .filter(|pixel| *pixel == [0x00, 0x72, 0xb2])
            .count()
            > 1000,
        "the line is drawn"
    );
    let svg = String::from_utf8(svg).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document
        .descendants()
        .filter_map(|node| node.text().map(str::to_owned))
        .collect();
    assert!(
        texts.contains(&"Tub, as it was".to_owned()) && texts.contains(&"normal".to_owned()),
        "{texts:?}"
    );

    let expected = std::fs::read_to_string(super::driver::fixture(
        "tests/cities/waits/expected-values.csv",
    ))
    .unwrap();
    let ours: Vec<csv::StringRecord> = csv::Reader::from_reader(&csv[..])
        .records()
        .flatten()
        .collect();
    let tub = expected
        .lines()
        .map(|line| line.split(',').collect::<Vec<_>>())
        .filter(|row| row[1] == "tub");
    let gaps = tub.map(|row| {
        ours.iter().find(|own| own[0] == *row[0]).unwrap()[3]
            .parse::<f64>()
            .unwrap()
            - row[3].parse::<f64>().unwrap()
    });
    assert_eq!(gaps.filter(|gap| gap.abs() < 1e-9).count(), 21);
}

#[test]
fn every_screen_with_a_picture_offers_it_and_the_report_is_written_from_the_window() {
    let mut user = Driver::comparing();
    for (screen, title) in [
        ("Review", "Trust in the docks"),
        ("Timelines", "Decisions and failures"),
        ("Loops", "The homes page, Year"),
        ("What if", "Trust in the Shades"),
    ] {
        user.click_first(screen);
        user.press_letter("m");
        let row = user.find(title).center_y();
        let button = user
            .texts()
            .into_iter()
            .find(|text| text.0 == "CSV" && (text.1.center_y() - row).abs() < 3.0)
            .unwrap();
        user.click_at(button.1.center());
        assert!(
            std::fs::read_to_string(saved(&user))
                .unwrap()
                .lines()
                .count()
                > 20,
            "{screen}"
        );
        user.press(Named::Escape);
    }
    user.press_letter("m");
    user.click("Report");
    assert!(
        std::fs::read_to_string(saved(&user))
            .unwrap()
            .contains("Beside “Patrols in the Shades”")
    );
}
