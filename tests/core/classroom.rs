//! Assignments, and the folders of work that a class hands in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use oblong::analysis::{Parting, Replayer};
use oblong::present::class_table::ClassTable;
use oblong::present::sentences::parting_in_words;
use oblong::store::archive::{Archive, CityStatus};
use oblong::store::class::{ClassFolder, ClassList};
use oblong::{City, Decision, Hour, Save, Term};
use tempfile::tempdir;

use crate::tiny::{city, fixture, folder, frozen_city};

const BATH: &str = "city, term=2d\nbox tap, decided by=Palace\nbox tub\ntap -> tub\nbox leak, kind=event\nevent leak, per year=5, ends after=6h";

fn assignment(city: &City, title: &str, seed: u64) -> Save {
    let blank = Save::new(seed, Hour(0));
    blank.as_assignment(city, title, "Fill it.").unwrap()
}

/// With the tap set so at those hours.
fn work(assignment: &Save, name: &str, taps: &[(i32, f64)]) -> Save {
    let mut save = assignment.clone();
    let decision = |&(hour, value)| Decision::new(Hour(hour), "tap", None, value);
    (save.hour, save.decisions) = (Hour(48), taps.iter().map(decision).collect());
    let term = Term::open(assignment.city().unwrap().unwrap(), &save);
    term.save().as_hand_in(term.city(), name).unwrap()
}

fn hand_in(folder: &Path, assignment: &Save, name: &str, taps: &[(i32, f64)]) -> PathBuf {
    work(assignment, name, taps)
        .write_for_class(folder)
        .unwrap()
}

/// As on a machine that has never had the city.
fn read(folder: &Path) -> (Arc<City>, ClassList) {
    let read = ClassFolder::read(folder);
    let city = read.city(&Archive::default()).unwrap().city;
    let list = read.into_class(&city).unwrap();
    (Arc::new(city), list)
}

fn names(list: &ClassList) -> Vec<&str> {
    list.class.pupils.iter().map(|it| &*it.name).collect()
}

fn table(city: &Arc<City>, list: &ClassList, hides_names: bool) -> Vec<Vec<String>> {
    let replayer = Replayer::new(city.clone());
    let pupils = list.class.pupils.iter();
    let overviews: Vec<_> = pupils.map(|it| replayer.overview(&it.save)).collect();
    let table = ClassTable {
        city,
        class: &list.class,
        overviews: &Vec::from_iter(&overviews),
        files: &list.files,
        variables: &[city.variable("tap", None).unwrap()],
        hides_names,
    };
    let bytes = table.csv();
    let rows = csv::Reader::from_reader(&bytes[..]).into_deserialize();
    rows.map(Result::unwrap).collect()
}

#[test]
fn a_class_names_every_odd_file_and_keeps_the_rest() {
    let (bath, class) = (city(BATH), tempdir().unwrap());
    let (class, set) = (class.path(), assignment(&bath, "Bath", 7));
    let ann = hand_in(class, &set, "Ann", &[(0, 2.0)]);
    hand_in(class, &set, "Bo", &[(0, 1.5)]);
    hand_in(class, &set, "bo", &[(9, 1.5)]);
    hand_in(&class.join("Cy_1234"), &set, "Cy", &[]);
    hand_in(class, &assignment(&bath, "Shower", 7), "Di", &[]);
    hand_in(class, &assignment(&bath, "Bath", 8), "Ed", &[]);
    let other = city(&BATH.replace("tap -> tub", "tap -> tub, strength=2"));
    hand_in(class, &assignment(&other, "Bath", 7), "Flo", &[]);
    set.write_for_class(class).unwrap();
    let text = std::fs::read_to_string(ann).unwrap();
    for (name, text) in [
        ("ann-bath (1).json", &*text),
        ("torn.json", &text[..90]),
        ("essay.docx", "PK"),
        (".DS_Store", ""),
    ] {
        std::fs::write(class.join(name), text).unwrap();
    }

    let (_, list) = read(class);
    assert_eq!(names(&list), ["Ann", "Bo (1)", "Bo (2)", "Cy"]);
    assert!(list.doubts[0].starts_with("bo-bath.json and bo-bath-2.json differ"));
    let expected = [
        "ann-bath (1).json, from Ann, is the same work as ann-bath.json.",
        "bath.json is the assignment itself",
        "di-shower.json, from Di, is for another assignment, “Shower”.",
        "ed-bath.json, from Ed, is on seed 8, not 7.",
        "essay.docx is not a save",
        "flo-bath.json, from Flo, was made in another city",
        "torn.json:",
    ];
    assert_eq!(list.left_out.len(), expected.len(), "{:#?}", list.left_out);
    for (line, start) in list.left_out.iter().zip(expected) {
        assert!(line.starts_with(start), "{line}");
    }
}

#[test]
fn partings_are_found_within_each_way_and_the_greatest_comes_first() {
    let (class, set) = (tempdir().unwrap(), assignment(&city(BATH), "Bath", 7));
    let all: [(&str, &[(i32, f64)]); 6] = [
        ("A", &[(2, 0.5)]),
        ("B", &[(5, 2.0)]),
        ("C", &[(5, 2.0)]),
        ("D", &[(5, 2.0), (30, 1.0)]),
        ("E", &[]),
        ("F", &[]),
    ];
    for (name, taps) in all {
        hand_in(class.path(), &set, name, taps);
    }
    let (city, list) = read(class.path());
    let parting = |hour, ways: [&[usize]; 2]| Parting {
        hour: Hour(hour),
        ways: ways.map(Vec::from).into(),
    };
    assert_eq!(
        list.class.partings,
        [
            parting(5, [&[1, 2, 3], &[4, 5]]),
            parting(2, [&[1, 2, 3, 4, 5], &[0]]),
            parting(30, [&[1, 2], &[3]])
        ]
    );
    let (title, ways) = parting_in_words(&city, &list.class, &list.class.partings[0]);
    assert!(title.ends_with(": 5 who had gone alike"), "{title}");
    assert_eq!(ways[0], (3, "Tap raised to 200% of normal".into()));
    assert_eq!(ways[1], (2, "Did nothing then".into()));
}

#[test]
fn the_table_has_a_row_for_each_student_whose_name_stays_text_or_is_hidden() {
    let (class, set) = (tempdir().unwrap(), assignment(&city(BATH), "Bath", 7));
    hand_in(class.path(), &set, "=1+1", &[(24, 2.0)]);
    hand_in(class.path(), &set, "Zoë \"Z\",\nJr", &[(0, 1.5)]);
    let mut edited = work(&set, "Max", &[(0, 1.5)]);
    edited.decisions[0].value = 3.0;
    edited.write_for_class(class.path()).unwrap();
    let (city, list) = read(class.path());

    let rows = table(&city, &list, false);
    let column = |at: usize| Vec::from_iter(rows.iter().map(|row| &*row[at]));
    assert_eq!(column(0), ["'=1+1", "Max", "Zoë \"Z\", Jr"]);
    // The first has 1 for a day and 2 for a day.
    assert_eq!(
        [column(8), column(9)],
        [["1.5", "3", "1.5"], ["2", "3", "1.5"]]
    );
    assert!(
        rows[1][7].contains("does not come out as the saved term did") && rows[2][7].is_empty()
    );

    let hidden = table(&city, &list, true);
    let shown = Vec::from_iter(hidden.iter().map(|row| [&*row[0], &*row[1]]));
    assert_eq!(
        shown,
        [["Student 1", ""], ["Student 2", ""], ["Student 3", ""]]
    );
}

#[test]
fn a_shared_run_in_changes_no_bit_of_a_replay() {
    let class = tempdir().unwrap();
    let text = BATH
        .replace("term=2d", "term=2d, run_in=30w")
        .replace("year=5", "year=90");
    let set = assignment(&city(&format!("{text}\nleak -> tub")), "Bath", 7);
    hand_in(class.path(), &set, "Ann", &[(0, 2.0)]);
    hand_in(class.path(), &set, "Bo", &[(30, 0.5)]);
    let (city, list) = read(class.path());
    let replayer = Replayer::new(city);
    for pupil in &list.class.pupils {
        assert!(pupil.save.checksum.is_some() && !replayer.overview(&pupil.save).is_untrue);
    }
}

#[test]
fn the_frozen_assignment_and_its_hand_ins_still_open() {
    let set = Save::load(fixture("tests/samples/class/assignment.json")).unwrap();
    assert!(set.is_an_assignment());
    assert_eq!(set.assignment().unwrap().title, "Fill the tub");
    let (city, list) = read(&fixture("tests/samples/class"));
    assert_eq!(names(&list), ["Ann Lee", "Zoë"]);
    assert!(
        table(&city, &list, false)
            .iter()
            .all(|row| row[7].is_empty())
    );
}

#[test]
fn plain_saves_of_the_first_release_open_as_a_class_in_its_city() {
    let (city, list) = read(&fixture("tests/samples/0.1.0"));
    assert_eq!(city.fingerprint(), frozen_city().fingerprint());
    assert!(names(&list).contains(&"Finished") && names(&list).contains(&"Branch"));
}

#[test]
fn a_faulty_assignment_is_refused_at_its_line_and_another_use_of_the_key_is_kept() {
    let read = |value: &str| {
        let text = format!("{{\"format\": 1, \"seed\": 1, \"hour\": 0,\n\"assignment\": {value}}}");
        Save::from_json("a.json", &text).map_err(|error| error.to_string())
    };
    assert!(
        read("{\"title\": 3}")
            .unwrap_err()
            .starts_with("a.json:2: an assignment has a \"title\"")
    );
    assert!(
        read("{\"title\": \"T\", \"student\": \" \"}")
            .unwrap_err()
            .contains("name is blank")
    );
    assert!(
        read("{\"title\": \"T\", \"studnet\": \"Al\"}")
            .unwrap_err()
            .contains("\"student\"")
    );
    let old = read("\"week 3\"").unwrap();
    assert!(old.assignment().is_none() && old.to_json().contains("week 3"));
}

#[test]
fn a_city_is_said_to_have_changed_only_if_it_has() {
    let data = tempdir().unwrap();
    let archive = Archive::in_data_folder(Some(data.path()));
    let status = |save: &Save| archive.city_of(save).unwrap().unwrap().status;
    let built_in = City::built_in().unwrap();
    let unmarked = Save::new(1, Hour(0)).with_city(&built_in);
    assert!(matches!(status(&unmarked), CityStatus::BuiltIn));

    let namesake = city(&BATH.replace("term=2d", &format!("name={}", built_in.name())));
    let sent = Term::new(namesake.clone(), 1).save().with_city(&namesake);
    archive.keep(&namesake, None).unwrap();
    assert!(matches!(status(&sent), CityStatus::Copy));

    // A folder is copied, the first is edited, and work goes on in the copy.
    let (first, copy, bath) = (folder(BATH), folder(BATH), city(BATH));
    let save = Term::new(bath.clone(), 1).save();
    archive.keep(&bath, Some(first.path())).unwrap();
    std::fs::write(
        first.path().join("diagrams/page.csv"),
        "cause,effect,direction\n",
    )
    .unwrap();
    assert!(matches!(status(&save), CityStatus::Superseded(_)));
    archive.keep(&bath, Some(copy.path())).unwrap();
    assert!(matches!(status(&save), CityStatus::InFolder(_)));
}
