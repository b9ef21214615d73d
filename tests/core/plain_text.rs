//! Somebody else's name for a box is only ever a name.

use std::path::Path;

use oblong::Save;
use tempfile::TempDir;

use crate::commands::oblong_in;

/// A city imported from a diagram of awkward names, in `here/city`, and a term of it with one of
/// its own.
fn awkward() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path().join("here");
    std::fs::create_dir(&here).unwrap();
    let names = [
        "=1+1",
        "<script>alert(1)</script>",
        "../x",
        "@SUM(A1)",
        "\u{1b}[2J\u{9b}bell\u{7}",
        "a & \\\"b\\\"",
    ];
    let boxes = names
        .iter()
        .enumerate()
        .map(|(at, name)| format!("[{at},{},{},0.5,\"{name}\",0]", at * 200, at % 2 * 200));
    let arrows = (0..6).map(|at| {
        format!(
            "[{at},{},0,{},0]",
            (at + 1) % 6,
            if at == 0 { -1 } else { 1 }
        )
    });
    let diagram = format!(
        "[[{}],[{}],[],6]",
        boxes.collect::<Vec<_>>().join(","),
        arrows.collect::<Vec<_>>().join(",")
    );
    std::fs::write(
        here.join("drawn.loopy"),
        diagram.replace('\u{1b}', "%1B").replace('\u{7}', "%07"),
    )
    .unwrap();
    oblong_in(&here, "import drawn.loopy -o city").succeeded();
    oblong_in(&here, "run --seed 1 -o none.json --city city").succeeded();
    oblong_in(&here, "branch none.json --add ../x=1.3 --at 0 -o term.json").succeeded();
    let mut save = Save::load(here.join("term.json")).unwrap();
    save.name = Some("</title><script>\u{1b}]0;mine\u{7}".into());
    save.write(here.join("term.json")).unwrap();
    folder
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn no_cell_of_an_export_or_of_an_imported_city_is_a_formula() {
    let folder = awkward();
    let here = folder.path().join("here");
    let commands = [
        "export term.json --what values",
        "export term.json --what record",
        "study --seeds 1..2 --csv --city city",
    ];
    let mut tables = commands
        .map(|line| oblong_in(&here, line).succeeded())
        .to_vec();
    tables.push(std::fs::read_to_string(here.join("city/config/boxes.csv")).unwrap());
    for table in tables {
        let rows = csv::Reader::from_reader(table.as_bytes()).into_deserialize::<Vec<String>>();
        let cells: Vec<String> = rows.flat_map(Result::unwrap).collect();
        assert!(cells.iter().any(|cell| cell == "'=1+1"), "{table:.300}");
        assert!(
            cells
                .iter()
                .all(|cell| !cell.starts_with(['=', '@', '+', '-']) || cell.parse::<f64>().is_ok())
        );
    }
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let folder = awkward();
    let here = folder.path().join("here");
    std::fs::write(
        here.join("bad.json"),
        "{\"format\": 1, \"hour\": 0, \"seed\": \"\u{9b}2J\"}",
    )
    .unwrap();
    for (line, code) in [
        ("review term.json", 0),
        ("compare none.json term.json", 0),
        ("export term.json --what values", 0),
        ("review bad.json", 1),
    ] {
        let said = oblong_in(&here, line).exited(code);
        assert!(
            said.contains("2J")
                && !said.contains(|letter: char| letter.is_control() && letter != '\n'),
            "{line}: {said:?}"
        );
    }
}

#[test]
#[cfg(feature = "window")]
fn a_name_is_no_markup_in_a_page_or_a_picture_and_no_path_on_disk() {
    let folder = awkward();
    let here = folder.path().join("here");
    oblong_in(&here, "report term.json none.json -o report.html").succeeded();
    let page = std::fs::read_to_string(here.join("report.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.to_lowercase().contains("<script"));

    oblong_in(&here, "draw -o pictures --city city").succeeded();
    let picture = std::fs::read_to_string(
        here.join("pictures")
            .join(&names_in(&here.join("pictures"))[0]),
    )
    .unwrap();
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert!(
        picture
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.contains("<script>")))
    );
    assert!(
        picture
            .descendants()
            .all(|node| !node.has_tag_name("script"))
    );
    assert_eq!(names_in(folder.path()), ["here"]);
}

#[test]
fn a_save_cannot_lead_out_of_its_city_or_the_data_folder() {
    let folder = tempfile::tempdir().unwrap();
    let save = r#"{"format": 1, "seed": 1, "hour": 0, "fingerprint": "../../x", "city_files": {"config/../../x.csv": "a"}}"#;
    std::fs::write(folder.path().join("term.json"), save).unwrap();
    assert!(
        oblong_in(&folder, "pack term.json -o sent.json")
            .exited(1)
            .contains("outside config and diagrams")
    );
    assert_eq!(names_in(folder.path()), ["term.json"]);
}
