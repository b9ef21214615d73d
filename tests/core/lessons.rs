//! Lessons: what they may say, and that those which come with the program say only what is so.

use std::path::Path;

use oblong::model::{Hour, Span};
use oblong::present::chart::Accounts;
use oblong::present::lesson::{LESSON_FILE, Lesson, StepEdit, View};
use oblong::store::lesson::{Draft, add_step};

use crate::commands::oblong;
use crate::tiny::{fixture, folder, id, term};

/// The tap is 1.5 for days 1 to 4 and 0.75 from then on, so the tub is 3 after day 4 and 1.5 after
/// day 10.
const BATH: &str = "city, term=10d
    box tap, decided by=Palace
    box tub, kind=piles up, pace=1d, checked=3d
    tap -> tub";
const SAVE: &str = r#"{"format": 1, "seed": "1", "hour": 240, "decisions":
    [{"hour": 0, "box": "tap", "value": 1.5}, {"hour": 96, "box": "tap", "value": 0.75}]}"#;

/// Its step begins on line 4.
pub fn in_the_bath<T>(step: &str, then: impl FnOnce(&Path) -> T) -> T {
    let city = folder(BATH);
    std::fs::write(city.path().join("term.json"), SAVE).unwrap();
    let text = format!("title = 'Bath'\ncity = '.'\nsave = 'term.json'\n[[step]]\n{step}");
    std::fs::write(city.path().join(LESSON_FILE), text).unwrap();
    then(&city.path().join(LESSON_FILE))
}

fn said(step: &str) -> String {
    in_the_bath(step, |file| {
        Lesson::load(file).unwrap().stage(0).unwrap().said[0].clone()
    })
}

#[test]
fn each_measure_gives_what_arithmetic_does() {
    assert_eq!(
        said("say = '{value of tub} {value of tub, day 2} {report of tub, day 5}'"),
        "1.50 2.00 2.50"
    );
    assert_eq!(
        said("say = '{highest of tub} {lowest of tub, days 2..6} {peak day of tub}'"),
        "3.00 1.50 4"
    );
    assert_eq!(
        said("say = '{average of tap} {strength of tap -> tub} {{plain}'"),
        "1.05 1.00 {plain}"
    );
    assert_eq!(
        said("say = '{value of tub, day 5, branch} {value of tub, day 5}'\ndrop = 2"),
        "3.50 2.75"
    );
    assert_eq!(
        said("say = '{value of tub, branch}'\nchange = 2\nto = 1\non = 3"),
        "2.00"
    );
    assert_eq!(
        said("say = '{value of tub, branch}'\nadd = 'tap'\nto = 1\non = 7"),
        "2.50"
    );
}

#[test]
fn a_title_has_figures_too_and_a_doubled_brace_is_a_plain_one() {
    let step = "title = '{set} peaks at {highest of tub}'\nsay = '{{both}}'";
    let scene = in_the_bath(step, |file| Lesson::load(file).unwrap().stage(0).unwrap());
    assert_eq!(
        [&scene.title, &scene.said[0]],
        ["{set} peaks at 3.00", "{both}"]
    );
}

#[test]
fn a_slider_moves_a_lever_or_a_number_and_its_figures_follow() {
    let at_each_position = |keys: &str| {
        let step = format!("say = '{{highest of tub, branch}}'\nshow = 'tub'\n{keys}");
        let slides = in_the_bath(&step, |file| Lesson::load(file).unwrap().slides(0).unwrap());
        let each = slides
            .iter()
            .map(|it| format!("{} {}", it.scene.names[1], it.scene.said[0]));
        Vec::from_iter(each)
    };
    // The tub is 2.5 after day 6, and has four days to go.
    assert_eq!(
        at_each_position("slider = 'tap'\npositions = [1.3, 1.2]\non = 7"),
        ["Tap: 120% of normal 3.30", "Tap: 130% of normal 3.70"]
    );
    // With no day, it takes the place of the first decision.
    assert_eq!(
        at_each_position("slider = 'tap'\npositions = [1.25, 1.6]"),
        ["Tap: 125% of normal 2.00", "Tap: 160% of normal 3.40"]
    );
    // It gains half of the strength on each of four days.
    assert_eq!(
        at_each_position("slider = 'strength of tap -> tub'\npositions = [0.5, 1.25]"),
        ["Strength: 0.5 2.00", "Strength: 1.25 3.50"]
    );
}

#[test]
fn a_slider_on_a_constant_reaches_a_start_that_depends_on_it() {
    let files: [(&str, &[u8]); 3] = [
        ("m/config/city.toml", b"name = 'M'\n[time]\nunit = 'day'\nstart = 0\nstop = 4\nstep = 1"),
        ("m/config/boxes.csv", b"box,kind,equation,start\npile,piles up,1,2 * seed\nseed,,3,"),
        (LESSON_FILE, b"title = 'M'\ncity = 'm'\n[[step]]\nsay = '{value of pile, branch}'\nshow = 'pile'\nslider = 'seed'\npositions = [3, 5]"),
    ];
    let slides = Lesson::from_files(&files).unwrap().slides(0).unwrap();
    assert_eq!(
        [&slides[0].scene.said[0], &slides[1].scene.said[0]],
        ["10", "14"]
    );
}

#[test]
fn a_model_that_is_edited_between_steps_is_kept_once_in_each_version() {
    let own = tempfile::tempdir().unwrap();
    let file = own.path().join("mine").join(LESSON_FILE);
    let add = |strength: u32, say: &str| {
        let city = format!("{BATH}, strength={strength}");
        let term = term(&city, 1, &[(0, "tap", 1.25)]);
        let view = View {
            title: "",
            say,
            terms: vec![(&term, "")],
            variables: &[id(&term, "tub")],
            span: Span::new(Hour(0), Hour(48)),
            accounts: Accounts::Actual,
            drawn: None,
            reveals: false,
            sketch: None,
        };
        add_step(&file, "Mine", &view)
    };
    assert!(add(1, "{open").is_err() && !file.parent().unwrap().exists());
    let [.., lesson] = [1, 2, 2, 1].map(|strength| add(strength, "{value of tub}").unwrap());
    let said = [0, 1, 2, 3].map(|at| lesson.stage(at).unwrap().said[0].clone());
    assert_eq!(said, ["1.50", "2.00", "2.00", "1.50"]);
    assert_eq!(Vec::from_iter(lesson.other_cities.keys()), ["city-2"]);
}

#[test]
fn an_edit_keeps_comments_and_other_keys_and_never_writes_over_a_change_made_elsewhere() {
    let steps = "Title = 'One' # short\ndrop = 2\n\n# The second\n[[step]]\ntitle = 'Two'\n";
    in_the_bath(steps, |file| {
        let read = || std::fs::read_to_string(file).unwrap();
        let before = read();
        let (mut draft, mut script, lesson) = Draft::open(file).unwrap();
        assert_eq!(script.text(), before);
        script.edit(0, &StepEdit::Words("title", "First".into()));
        script.swap_steps(0, 1);
        let lesson = draft.save(&script, &lesson).unwrap();
        let after = "\n# The second\n[[step]]\ntitle = 'Two'\n[[step]]\nTitle = \"First\" # short\ndrop = 2\n";
        assert!(read().ends_with(after), "{}", read());

        script.edit(0, &StepEdit::Words("say", "{open".into()));
        assert!(draft.save(&script, &lesson).is_err() && read().ends_with(after));
        script.delete_step(0);
        std::fs::write(file, &before).unwrap();
        let refusal = draft.save(&script, &lesson).unwrap_err().to_string();
        assert!(refusal.contains("changed elsewhere") && read() == before);
    });
}

#[test]
fn a_figure_that_the_run_does_not_bear_out_is_replaced_and_reported() {
    let step = "say = 'It peaks at {3.0: highest of tub}, and ends at {1.7: value of tub}.'";
    assert_eq!(said(step), "It peaks at 3.0, and ends at 1.5.");
    let told = in_the_bath(step, |file| {
        oblong(&["check", "--lesson", file.to_str().unwrap()]).exited(1)
    });
    assert!(
        told.contains("lesson.toml:5: the lesson says {1.7: value of tub}, and the run gives 1.5."),
        "{told}"
    );
    assert!(told.contains("has 1 fault"), "{told}");
}

#[test]
fn a_slip_in_a_lesson_is_refused_with_its_line_and_the_nearest_name() {
    for (step, fault) in [
        (
            "sketh = 3",
            ":5: no key is called \"sketh\". Did you mean \"sketch\"?",
        ),
        (
            "show = 'tb'",
            ":5: no variable is called \"tb\". Did you mean \"tub\"?",
        ),
        (
            "\nsay = '{1: hihgest of tub}'",
            ":6: in {1: hihgest of tub}, no measure is called \"hihgest\". Did you mean \"highest\"?",
        ),
        ("say = '{value of tub, branch}'", "this step has no branch"),
        ("say = 'a { b'", "never closes"),
        ("drop = 3", "there is no decision 3. The save has 2"),
        ("title = '{hihgest of tub}'", "Did you mean \"highest\"?"),
        (
            "show = 'tub'\nslider = 'tub'\npositions = [1, 2]",
            ":6: \"tub\" cannot be set",
        ),
        (
            "show = 'tub'\nslider = 'tap'\npositions = [1, 1]",
            ":7: a slider has from 2 to 9",
        ),
        (
            "show = 'tub'\nslider = 'tap'\npositions = [1, 99]",
            ":7: \"tap\" cannot be set to 99",
        ),
        (
            "show = 'tub'\nslider = 'tap'\npositions = [1, 2]\nto = 3",
            ":8: the slider has no position 3",
        ),
        (
            "show = 'tub'\nslider = 'wait of tap -> tub'\npositions = ['1d', '2d']\non = 2",
            "cannot change part of the way through",
        ),
        ("reveal = true", "\"reveal\" needs \"loop\""),
        (
            "drop = 1\nadd = 'tap'\nto = 1",
            "cannot have both \"drop\" and \"add\"",
        ),
    ] {
        let error = in_the_bath(step, |file| Lesson::load(file).unwrap_err().to_string());
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn ten_lessons_come_with_the_program_and_every_figure_in_them_is_pinned_and_true() {
    let lessons: Vec<Lesson> = Lesson::shipped()
        .into_iter()
        .map(|name| Lesson::built_in(name).unwrap())
        .collect();
    assert_eq!(
        lessons
            .iter()
            .map(|each| each.city.box_ids().len()
                <= if each.city.own_time().is_some() { 9 } else { 6 })
            .collect::<Vec<_>>(),
        [
            true, true, true, false, false, false, true, true, true, true
        ]
    );
    for (lesson, name) in lessons.iter().zip(Lesson::shipped()) {
        assert!(lesson.minutes() < 10, "{name}");
        for step in 0..lesson.steps.len() {
            assert_eq!(lesson.stage(step).unwrap().warnings, [], "{name}");
        }
        // A figure that was only filled in, or that stood outside braces, could drift from the
        // words round it.
        let file: toml::Table =
            std::fs::read_to_string(fixture(&format!("assets/lessons/{name}/{LESSON_FILE}")))
                .unwrap()
                .parse()
                .unwrap();
        let steps = file["step"].as_array().unwrap().iter();
        for text in steps
            .flat_map(|step| ["title", "say", "then", "reveal"].map(|key| step.get(key)))
            .flatten()
        {
            for (at, piece) in text.to_string().split(['{', '}']).enumerate() {
                let has_digits = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
                let is_sound = if at % 2 == 1 {
                    piece
                        .split_once(':')
                        .is_some_and(|claim| has_digits(claim.0))
                } else {
                    !has_digits(piece)
                };
                assert!(is_sound, "{name}: {piece}");
            }
        }
    }
}

#[test]
fn the_frozen_lesson_of_format_1_opens_whole() {
    let lesson = Lesson::load(&fixture("tests/samples/lesson-format-1/lesson.toml")).unwrap();
    let scenes: Vec<_> = (0..lesson.steps.len())
        .map(|step| lesson.stage(step).unwrap())
        .collect();
    assert!(scenes.len() == 4 && scenes.iter().all(|scene| scene.warnings.is_empty()));
    assert!(
        scenes[0].said[1].ends_with("3.00 14.00") && scenes[2].said[0].ends_with("of 2"),
        "{:?}",
        scenes[0].said
    );
}

#[test]
fn a_lesson_of_format_1_that_names_no_city_is_about_that_of_the_first_release() {
    let old = Lesson::load(&fixture("tests/samples/0.1.0/lesson/lesson.toml")).unwrap();
    assert_eq!(
        old.city.fingerprint(),
        crate::tiny::frozen_city().fingerprint()
    );
    for step in 0..old.steps.len() {
        assert_eq!(old.stage(step).unwrap().warnings, []);
    }
    let new = Lesson::built_in("5-a-fix-that-fails").unwrap();
    assert_eq!(
        new.city.fingerprint(),
        oblong::City::built_in().unwrap().fingerprint()
    );
}
