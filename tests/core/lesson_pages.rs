//! A lesson as one page. What a browser makes of it is tested in tests/browser.

use oblong::present::lesson::{LESSON_FILE, Lesson};

use crate::commands::{oblong, oblong_in};
use crate::lessons::in_the_bath;

/// The screen's part, the worksheet and the key.
fn parts(step: &str) -> [String; 3] {
    let page = in_the_bath(step, |file| {
        Lesson::load(file).unwrap().page().unwrap().html
    });
    let (screen, paper) = page.split_once("id=\"worksheet\"").unwrap();
    let (worksheet, key) = paper.split_once("id=\"key\"").unwrap();
    [screen, worksheet, key].map(str::to_owned)
}

fn readings(html: &str) -> Vec<Vec<&str>> {
    let lists = html.split("data-readings=\"").skip(1);
    lists
        .map(|list| list.split('"').next().unwrap().lines().collect())
        .collect()
}

#[test]
fn the_cursor_reads_each_day_of_each_position_as_arithmetic_does() {
    let [screen, ..] = parts("show = 'tub'\nslider = 'tap'\npositions = [1, 2]\non = 9");
    let own = [
        "1.00", "1.50", "2.00", "2.50", "3.00", "2.75", "2.50", "2.25", "2.00", "1.75", "1.50",
    ];
    let with = |last: [&'static str; 2]| [&own[..9], &last].concat();
    assert_eq!(
        readings(&screen),
        [
            own.to_vec(),
            with(["2.00", "2.00"]),
            own.to_vec(),
            with(["3.00", "4.00"])
        ]
    );
}

#[test]
fn the_worksheet_holds_back_the_curve_and_the_answer_and_the_key_has_both() {
    let [_, worksheet, key] =
        parts("say = 'Draw it.'\nthen = 'It peaks at {highest of tub}.'\nshow = 'tub'\nsketch = 2");
    assert!(worksheet.contains("Draw it.") && worksheet.contains("comes to 1.50 ("));
    assert!(!worksheet.contains("It peaks") && !worksheet.contains("highest at"));
    assert!(key.contains("It peaks at 3.00.") && key.contains("is highest at 3.00"));
}

#[test]
fn a_step_that_would_give_a_prediction_away_begins_a_new_sheet() {
    let sheets = |second: &str| {
        let [_, worksheet, _] = parts(&format!("show = 'tub'\nsketch = 2\n[[step]]\n{second}"));
        1 + worksheet.matches("class=\"fresh\"").count()
    };
    assert_eq!(["show = 'tap'", "show = 'tub'"].map(sheets), [1, 2]);
}

#[test]
fn a_built_in_lesson_is_found_by_number_or_name_and_always_gives_the_same_page() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    let [first, rest @ ..] = ["1", "Piles and settling", "1-piles-and-settling"].map(|name| {
        oblong(&["lesson", name, "-o", file.to_str().unwrap()]).succeeded();
        std::fs::read_to_string(&file).unwrap()
    });
    assert!(first.contains("<title>Piles and settling</title>"));
    assert!(rest.iter().all(|page| *page == first));
    let told = oblong_in(&folder, "lesson 11 -o other.html").exited(1);
    assert!(
        told.contains("no built-in lesson has that number") && told.contains("7-an-epidemic"),
        "{told}"
    );
}

#[test]
fn a_page_is_never_written_over_the_lesson_or_its_save() {
    in_the_bath("show = 'tub'", |file| {
        for output in [LESSON_FILE, "term.json"] {
            let read = || std::fs::read(file.with_file_name(output)).unwrap();
            let before = read();
            oblong_in(file.parent().unwrap(), &format!("lesson . -o {output}")).exited(1);
            assert_eq!(read(), before);
        }
    });
}
