//! Files as spreadsheets, editors and people save them read the same as clean ones.

use oblong::{City, Save};

use crate::tiny::{city, files, folder, try_city};

fn with_page(page: &[u8]) -> Result<City, oblong::Error> {
    let others = files("box café, start=2\nbox b")
        .into_iter()
        .filter(|(path, _)| path.starts_with("config"));
    City::from_files(
        others
            .map(|(path, text)| (path, text.into_bytes()))
            .chain([("diagrams/page.csv".into(), page.to_vec())]),
    )
}

#[test]
fn a_page_reads_the_same_however_it_was_saved() {
    let clean = "cause,effect,direction,strength\ncafé,b,same,0.25\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let untidy: [&[u8]; 7] = [
        "```csv\ncause,effect,direction,strength\ncafé,ｂ,same,0.25\n```".as_bytes(),
        &utf16,
        b"cause,effect,direction,strength\r\ncaf\xe9,b,same,0.25\r\n",
        "sep=;\nMy page;;\n\nCause;Effect;Direction;Strength;\n;;\n CAFÉ ;b;+;0,25;\n".as_bytes(),
        "\u{feff}strength\tnotes\tdirection\teffect\tcause\r0.25\tguessed\tS\tB\tcafe\u{301}".as_bytes(),
        "# A comment, with commas, in it\ncause,effect,direction,strength\n\"café\",b,same,\"0,25\"\n# Another\n"
            .as_bytes(),
        "cause,effect,direction,strength\ncafé\u{a0},b,same,.250".as_bytes(),
    ];
    let expected = with_page(clean.as_bytes()).unwrap();
    for page in untidy {
        let city = with_page(page).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(
            (city.fingerprint(), city.warnings()),
            (expected.fingerprint(), &[][..])
        );
    }
    assert_ne!(
        with_page(clean.replace("25", "26").as_bytes())
            .unwrap()
            .fingerprint(),
        expected.fingerprint()
    );
}

#[test]
fn one_western_letter_or_sign_in_a_short_file_is_enough_to_read_it_as_windows_1252() {
    for name in [
        "£5",
        "café",
        "Vimes’s",
        "2 × 3",
        "a – b",
        "naïve",
        "µg",
        "œuvre",
        "±1",
        "«a»",
        "5 €",
    ] {
        let files = files(&format!("box {name}"));
        let encoded = files
            .iter()
            .map(|(path, text)| (path, encoding_rs::WINDOWS_1252.encode(text).0));
        assert_eq!(
            City::from_files(encoded)
                .unwrap()
                .list_boxes()
                .next()
                .unwrap()
                .name,
            name
        );
    }
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_by_name() {
    let is_named = |error: oblong::Error, file: &str| {
        error
            .to_string()
            .contains(&format!("{file}: this looks like UTF-16"))
    };
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for file in ["config/city.toml", "config/boxes.csv"] {
            let files = files("box café").into_iter();
            let files = files.map(|(path, text)| {
                (
                    path.clone(),
                    if path == file {
                        encode(&text)
                    } else {
                        text.into()
                    },
                )
            });
            assert!(is_named(City::from_files(files).unwrap_err(), file));
        }
        let file = tempfile::NamedTempFile::with_suffix("term").unwrap();
        std::fs::write(&file, encode(r#"{"format": 1, "seed": 1, "hour": 0}"#)).unwrap();
        assert!(is_named(Save::load(&file).unwrap_err(), "term"));
        assert!(is_named(
            oblong::store::import::import(file.path()).err().unwrap(),
            "term"
        ));
    }
}

#[test]
fn a_broken_row_is_refused_at_its_own_line() {
    let fault = |page: &str| with_page(page.as_bytes()).unwrap_err().to_string();
    assert!(
        fault("cause,effect,direction\n\n\nb,b,same,0,5\n")
            .starts_with("diagrams/page.csv:4: \"5\" lies past the last column")
    );
    assert!(
        fault("cause,effect,direction\nb,\"b,same\nb,café,same\n")
            .starts_with("diagrams/page.csv:2: a quotation mark opens")
    );
    assert!(fault("b,b,same\n").starts_with("diagrams/page.csv:1: there is no header"));
    assert!(fault("cause,effect,direction,strenght\n").contains("Did you mean \"strength\"?"));
}

type Table = Vec<Vec<String>>;

fn written(table: &Table, delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .from_writer(vec![]);
    table
        .iter()
        .for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn with_cells(table: &Table, change: impl Fn(&str) -> String) -> Table {
    table
        .iter()
        .map(|row| row.iter().map(|cell| change(cell)).collect())
        .collect()
}

fn spelt_out(cell: &str) -> String {
    let units = [
        ("h", "hours"),
        ("d", "Days"),
        ("w", "weeks"),
        ("y", "years"),
    ];
    let long = |(short, long)| {
        Some(format!(
            "{} {long}",
            cell.strip_suffix(short)?.parse::<f64>().ok()?
        ))
    };
    units
        .into_iter()
        .find_map(long)
        .unwrap_or(if cell == "yes" {
            "TRUE".into()
        } else {
            cell.into()
        })
}

#[test]
fn every_table_of_the_built_in_city_reads_the_same_however_it_was_saved() {
    type Saving = fn(&Table) -> Vec<u8>;
    let ways: [(&str, Saving); 8] = [
        ("a mark and Windows line ends", |table| {
            format!("\u{feff}{}", written(table, b','))
                .replace('\n', "\r\n")
                .into()
        }),
        ("UTF-16 and tabs", |table| {
            format!("\u{feff}{}", written(table, b'\t'))
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        }),
        ("Windows-1252", |table| {
            let padded = written(&with_cells(table, |cell| format!("\u{a0}{cell} ")), b',');
            encoding_rs::WINDOWS_1252
                .encode(&padded.replace('\n', "\r"))
                .0
                .into()
        }),
        ("a continental spreadsheet", |table| {
            let comma = |cell: &str| {
                cell.parse::<f64>()
                    .map_or(cell.into(), |_| cell.replace('.', ","))
            };
            format!(
                "sep=;\nOur table;;\n\n{}",
                written(&with_cells(table, comma), b';').replace('\n', ";;\n;;;\n")
            )
            .into()
        }),
        ("columns backwards, and one of notes", |table| {
            let backwards = |row: &Vec<String>| {
                ["Comments".into()]
                    .into_iter()
                    .chain(row.iter().rev().cloned())
                    .collect()
            };
            written(&table.iter().map(backwards).collect(), b',').into()
        }),
        ("capitals", |table| {
            let shout = |cell: &str| {
                if cell.contains('{') {
                    cell.into()
                } else {
                    cell.to_uppercase()
                }
            };
            written(&with_cells(table, shout), b',').into()
        }),
        ("lengths and flags in words", |table| {
            written(&with_cells(table, spelt_out), b',').into()
        }),
        ("ticks", |table| {
            written(
                &with_cells(table, |cell| if cell == "yes" { "x" } else { cell }.into()),
                b',',
            )
            .into()
        }),
    ];
    let clean = City::built_in().unwrap();
    // What the fingerprint leaves out.
    let the_rest = |city: &City| {
        (
            city.yardsticks().len(),
            city.rules().goals.len(),
            city.pages().len(),
            city.warnings().len(),
        )
    };
    for (way, save) in ways {
        let untidy = clean.files().map(|(path, bytes)| {
            let rows = csv::ReaderBuilder::new()
                .has_headers(false)
                .from_reader(bytes)
                .into_deserialize();
            (
                path,
                if path.ends_with(".csv") {
                    save(&rows.map(Result::unwrap).collect())
                } else {
                    bytes.to_vec()
                },
            )
        });
        let city = City::from_files(untidy).unwrap_or_else(|error| panic!("{way}: {error}"));
        assert_eq!(
            (city.fingerprint(), the_rest(&city)),
            (clean.fingerprint(), the_rest(&clean)),
            "{way}"
        );
    }
}

#[test]
fn lock_files_and_hidden_files_are_no_part_of_a_city() {
    let text = "box a, start=2\nbox b\na -> b";
    let folder = folder(text);
    for stray in [
        "diagrams/~$page.csv",
        "diagrams/.~lock.page.csv#",
        "diagrams/._page.csv",
        "config/.DS_Store",
        "config/Thumbs.db",
    ] {
        std::fs::write(folder.path().join(stray), b"\0\x05\x16\x07 Ponder").unwrap();
    }
    let found = City::load(folder.path()).unwrap();
    assert_eq!(
        (found.fingerprint(), found.warnings()),
        (city(text).fingerprint(), &[][..])
    );
}

#[test]
fn a_number_that_could_be_either_of_two_is_refused_with_both() {
    let fault = with_page(b"cause,effect,direction,strength\nb,b,opposite,\"1,250\"\n")
        .unwrap_err()
        .to_string();
    assert!(
        fault.starts_with("diagrams/page.csv:2: ") && fault.contains("could be 1250 or 1.250"),
        "{fault}"
    );
}

#[test]
fn a_hand_edited_charter_reads_the_same_and_a_misspelt_key_is_refused() {
    let with_charter = |text: &str| {
        let others = files("box a, start=2")
            .into_iter()
            .filter(|(path, _)| !path.ends_with(".toml"));
        City::from_files(others.chain([("config/city.toml".into(), text.into())]))
    };
    let clean = try_city("city, term=14d, run_in=24h\nbox a, start=2").unwrap();
    let untidy = with_charter(
        "\u{feff}# Mine\r\nName\u{a0}= “Tiny”\r\n\r\nTERM = '2 weeks'\r\nrun-in = \" 1 Day \"\r\n",
    );
    assert_eq!(untidy.unwrap().fingerprint(), clean.fingerprint());
    let fault = with_charter("name = 'Tiny'\nterm = '2w'\n[defaults]\nstrenth = 1")
        .unwrap_err()
        .to_string();
    assert!(
        fault.contains("config/city.toml:4: ") && fault.contains("Did you mean \"strength\"?"),
        "{fault}"
    );
    let fault = with_charter("term = '2w'\nrun_in = '0h'\nname = ' '")
        .unwrap_err()
        .to_string();
    assert!(
        fault.starts_with("config/city.toml:3: there is no name"),
        "{fault}"
    );
}

#[test]
fn a_last_row_of_nothing_but_an_open_quotation_mark_is_refused() {
    let fault = with_page(b"cause,effect,direction\n\"\n")
        .unwrap_err()
        .to_string();
    assert!(
        fault.starts_with("diagrams/page.csv:2: a quotation mark opens"),
        "{fault}"
    );
}

#[test]
fn a_row_of_totals_is_not_taken_for_a_district_in_silence() {
    let city = city("district North\ndistrict TOTAL\nbox a, start=2");
    let said: Vec<String> = city.warnings().iter().map(ToString::to_string).collect();
    assert!(
        said.iter()
            .any(|each| each.starts_with("config/districts.csv:3: this last row")),
        "{said:?}"
    );
}

#[test]
fn a_hand_edited_save_reads_the_same() {
    let clean = r#"{"format": 1, "seed": "7", "hour": 48, "decisions": [{"hour": 3, "box": "tap", "value": 0.5}]}"#;
    let untidy = "// Mine\r\n{ “Format”: 1, \"SEED\": 7,\u{a0}\"hour\": \"48\", /* two days */\r\n\
        \"decisions\": [{\"Hour\": 3.0, \"box\": \"tap\", \"value\": \"0,5\",},],\r\n}";
    let file = tempfile::NamedTempFile::new().unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{untidy}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    std::fs::write(&file, utf16).unwrap();
    assert_eq!(
        Save::load(&file).unwrap(),
        Save::from_json("", clean).unwrap()
    );
}
