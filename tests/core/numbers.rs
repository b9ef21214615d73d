//! Changing one number of a city, and leaving the rest of its file as it was.

use oblong::City;
use oblong::analysis::city_changes;
use oblong::model::input::Origin;
use oblong::model::{Document, Edit};
use oblong::present::sentences::city_change_in_words;
use oblong::store::cities::{write_back, write_city};

use crate::commands::oblong;
use crate::tiny::{city, files, fixture};

fn with_page(page: &[u8]) -> City {
    let others = files("box tap\nbox café")
        .into_iter()
        .filter(|file| !file.0.starts_with("diagrams"));
    City::from_files(
        others
            .map(|(path, text)| (path, text.into_bytes()))
            .chain([("diagrams/p.csv".into(), page.into())]),
    )
    .unwrap()
}

fn changed(page: &[u8], name: &str, value: f64) -> Vec<u8> {
    let city = with_page(page);
    let changed = city
        .with_numbers([(&city.number(name).unwrap(), value)])
        .unwrap();
    assert_eq!(changed.number(name).unwrap().value, value);
    changed
        .files()
        .find(|file| file.0 == "diagrams/p.csv")
        .unwrap()
        .1
        .to_owned()
}

#[test]
fn only_the_cell_changes_whatever_the_encoding_and_line_ends() {
    let page = "My page\r\n\r\nnotes;Cause;effect;direction;strength\r\n\"one;\r\n\"\"two\"\"\";tap;tap;-;0,5\r\n# aside\r\n\"a;b\";tap;café;+; 0,25 ;;";
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    for encode in encodings {
        assert_eq!(
            changed(&encode(page), "strength of tap -> café", 1.75),
            encode(&page.replace("0,25", "1,75"))
        );
    }
}

#[test]
fn columns_that_a_number_needs_are_added() {
    let changed =
        |page: &str, name, value| String::from_utf8(changed(page.as_bytes(), name, value)).unwrap();
    let page = "cause,effect,direction\ntap,tap,-\ntap,café,+\n";
    assert_eq!(
        changed(page, "wait of tap -> café", 48.0),
        "cause,effect,direction,wait,length\ntap,tap,-\ntap,café,+,gradual,2d\n"
    );
    let page = "cause,effect,direction,wait\ntap,café,+,delay\n";
    assert_eq!(
        changed(page, "strength of tap -> café", 2.0),
        "cause,effect,direction,wait,strength,length\ntap,café,+,delay,2,168h\n"
    );
}

#[test]
fn a_new_strength_does_not_put_the_default_length_over_a_new_wait() {
    let city = with_page("cause,effect,direction,wait\ntap,café,+,delay".as_bytes());
    let [strength, wait] = &city.numbers()[..] else {
        panic!()
    };
    for changes in [
        [(strength, 2.0), (wait, 5.0)],
        [(wait, 5.0), (strength, 2.0)],
    ] {
        let changed = city.with_numbers(changes).unwrap();
        assert_eq!(
            changed
                .numbers()
                .iter()
                .map(|each| each.value)
                .collect::<Vec<_>>(),
            [2.0, 5.0]
        );
    }
}

#[test]
fn a_document_is_edited_whether_or_not_it_is_a_sound_city() {
    let mut document = Document::default();
    document.insert("config/Boxes.csv", b"box,about\r\ntap,\"a,\r\nb\"\r\ntub,");
    let set = |line, column, text: &str| Edit::SetCell {
        row: Origin::line("config/boxes.csv", line),
        column,
        text: text.into(),
    };
    let edited = document
        .edited(&[set(4, "about", "Wet."), set(2, "start", "2")])
        .unwrap();
    assert_eq!(
        edited.files().next().unwrap().1,
        b"box,about,start\r\ntap,\"a,\r\nb\",2\r\ntub,Wet."
    );
    assert!(
        document
            .edited(&[set(9, "about", "")])
            .unwrap_err()
            .to_string()
            .contains("this row is gone")
    );
}

#[test]
fn every_number_of_the_built_in_city_has_a_name_of_its_own_and_can_be_changed() {
    let city = City::built_in().unwrap();
    let numbers = city.numbers();
    let changed = city
        .with_numbers(numbers.iter().map(|each| (each, each.value + 1.0)))
        .unwrap();
    let after: std::collections::BTreeMap<_, _> = changed
        .numbers()
        .into_iter()
        .map(|each| (each.name, each.value))
        .collect();
    assert_eq!(after.len(), numbers.len());
    numbers
        .iter()
        .for_each(|each| assert_eq!(after[&each.name], each.value + 1.0, "{}", each.name));
}

#[test]
fn what_changed_is_listed_by_name() {
    let before = city(
        "box tap\nbox tub\nbox old\ntap -> tub, wait=delay, length=1d\ntub -> tap, page=other",
    );
    let after = city(
        "box tap\nbox tub\nbox drain\ntap -> tub, strength=2, wait=delay, length=1w\ntub -> tap, page=other, direction=opposite",
    );
    assert_eq!(
        city_changes(&before, &after)
            .iter()
            .map(city_change_in_words)
            .collect::<Vec<_>>(),
        [
            "New box: drain",
            "Box taken out: old",
            "New arrow: tub → tap (opposite)",
            "Arrow taken out: tub → tap (same)",
            "Strength of tap → tub: 2, was 1",
            "Wait of tap → tub: 1w, was 1d",
            "config/boxes.csv: 1 line changed",
            "diagrams/other.csv: 1 line changed"
        ]
    );
}

#[test]
fn a_file_that_was_edited_meanwhile_is_not_written_over() {
    let (folder, city) = (
        tempfile::tempdir().unwrap(),
        city("box tap\nbox tub\ntap -> tub"),
    );
    write_city(&city, folder.path()).unwrap();
    let changed = city.with_numbers([(&city.numbers()[0], 3.0)]).unwrap();
    std::fs::write(folder.path().join("diagrams/page.csv"), "half an edit").unwrap();
    assert!(
        write_back(&city, &changed, folder.path())
            .unwrap_err()
            .to_string()
            .contains("has changed since")
    );
    assert_eq!(
        std::fs::read_to_string(folder.path().join("diagrams/page.csv")).unwrap(),
        "half an edit"
    );
}

#[test]
fn new_copies_out_the_built_in_city_but_never_over_anything() {
    let folder = tempfile::tempdir().unwrap();
    let to = folder.path().join("mine");
    oblong(&["new", to.to_str().unwrap()]).succeeded();
    assert_eq!(
        City::load(&to).unwrap().fingerprint(),
        City::built_in().unwrap().fingerprint()
    );
    assert_eq!(
        std::fs::read(to.join("config/goals.csv")).unwrap(),
        std::fs::read(fixture("config/goals.csv")).unwrap()
    );
    assert!(
        oblong(&["new", to.to_str().unwrap()])
            .exited(1)
            .contains("something is here already")
    );
}

#[cfg(feature = "window")]
#[test]
fn draw_writes_each_page_with_its_names_as_text() {
    let city = crate::tiny::folder(
        "box <b>&\nbox tub\n<b>& -> tub, loops=round\ntub -> <b>&, direction=opposite, loops=round\ntub -> tub, page=other",
    );
    let path = city.path().to_str().unwrap();
    oblong(&["draw", "--city", path, "-o", &format!("{path}/pictures")]).succeeded();
    let [page, other] = ["page", "other"]
        .map(|name| std::fs::read_to_string(format!("{path}/pictures/{name}.svg")).unwrap());
    for words in [
        ">&lt;b&gt;&amp;<",
        ">Tub<",
        ">B<",
        ">round<",
        ">−<",
        "<polyline",
    ] {
        assert!(page.contains(words), "{words} in {page}");
    }
    assert!(other.contains(">Tub<") && !other.contains("&lt;b"));
}
