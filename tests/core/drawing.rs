//! Editing a city's files as boxes and arrows.

use std::path::Path;
use std::sync::Arc;

use oblong::model::Document;
use oblong::model::draft::{
    ArrowKey, Change, Copied, Draft, History, completions, page_as_text, read_lines, runnable,
    unknown_names,
};
use oblong::present::drawing::{Layout, arranged};
use oblong::sim::{Nudge, Trial};
use oblong::store::cities::read_document;
use oblong::store::import::import_bytes;
use oblong::store::journal::{JOURNAL, write_changes};
use oblong::{City, Hour, Save, Term};
use proptest::prelude::*;

use crate::generated::Maker;
use crate::tiny::{actual, assert_near, city};

const LOOP: &str = "stress -> sleep -\nsleep -> mistakes - 2d\nmistakes -> stress\n";

fn with(draft: &Draft, changes: &[Change]) -> Draft {
    draft.changed(draft.pages()[0], changes).unwrap().0
}

fn typed(text: &str) -> Draft {
    with(&Draft::blank(), &[Change::Type(text.into())])
}

fn set(name: &str, column: &'static str, text: &str) -> Change {
    Change::SetBox(name.into(), column, text.into())
}

fn rename(old: &str, new: &str) -> Change {
    Change::Rename {
        old: old.into(),
        new: new.into(),
    }
}

fn sound(draft: &Draft) -> City {
    City::from_files(draft.document().files()).unwrap()
}

fn file<'a>(draft: &'a Draft, path: &str) -> &'a str {
    std::str::from_utf8(draft.document().bytes(path).unwrap()).unwrap()
}

fn draft_of(files: &[(&str, &[u8])]) -> Draft {
    let mut document = Document::default();
    (files.iter()).for_each(|(path, bytes)| document.insert(path, bytes));
    Draft::of(document)
}

fn run(draft: &Draft, nudge: Option<Nudge>) -> Term {
    let boxes = Vec::from_iter(draft.boxes().iter().map(|it| it.text("box").to_owned()));
    let city = Arc::new(runnable(draft).city.unwrap());
    let mut term = Trial::prepare(city, &Save::new(1, Hour(0)), nudge, &boxes).term;
    term.catch_up();
    term
}

fn epidemic() -> Draft {
    let piles = |from: &str, to: &str| [from, to].map(|it| Some(it.to_owned()));
    with(
        &Draft::blank(),
        &[
            Change::AddPile("well".into()),
            Change::AddPile("sick".into()),
            Change::AddPile("recovered".into()),
            Change::AddFlow("infections".into(), piles("well", "sick")),
            Change::AddFlow("recoveries".into(), piles("sick", "recovered")),
            set("well", "start", "990"),
            set("sick", "start", "10"),
            set("recovered", "start", "0"),
            set("infections", "equation", "0.6 * sick * well / 1000"),
            set("recoveries", "equation", "sick / 5"),
        ],
    )
}

/// Saved by a spreadsheet in Germany, with a comment and a lined-up column.
fn untidy() -> Draft {
    let boxes = b"Box;Kind;About;Notes\r\n# the caf\xe9\r\ntap;  settles ;\"Hot; or\r\ncold\";mine\r\ntub;piles up;Caf\xe9 bath;\r\ndrain";
    let page = b"cause;effect;direction;strength;loops\r\ntap;tub;+;0,5;\r\ntub;drain;s;1;emptying\r\ndrain;tub;o;0,25;emptying\r\n";
    draft_of(&[
        (
            "config/city.toml",
            b"name = 'Bath' # ours\r\nterm = \"20d\"\r\nrun_in = \"0h\"\r\n",
        ),
        ("config/boxes.csv", boxes),
        ("config/loops.csv", b"loop,story\nemptying,Down it goes.\n"),
        ("diagrams/bath.csv", page),
    ])
}

#[test]
fn a_typed_loop_is_nudged_and_settles_where_its_gain_says() {
    let draft = typed(LOOP);
    assert_eq!(
        file(&draft, "diagrams/model.csv"),
        "cause,effect,direction,wait,length,strength\nstress,sleep,opposite,,,0.8\n\
         sleep,mistakes,opposite,gradual,2d,0.8\nmistakes,stress,same,,,0.8\n"
    );
    let term = run(&draft, None);
    assert_eq!(actual(&term, "stress", 5 * 24), 1.0);
    assert_near(
        actual(&term, "stress", 50 * 24),
        1.0 + 0.25 / (1.0 - 0.512),
        1e-4,
    );
}

#[test]
fn the_text_of_a_page_gives_the_page_back() {
    let text = "a -> b +\nb -> \"vitamin 2d\" - 3d delay\n\"x - y\" -> a + 36h\nalone\n";
    let written = page_as_text(&typed(text).page("model"));
    let lines = |text| Vec::from_iter(read_lines(text).map(|(_, line)| line.unwrap()));
    assert_eq!(lines(&written), lines(text));
    let built_in = Draft::of(City::built_in().unwrap().document().clone());
    for page in built_in.pages() {
        let text = Change::Type(page_as_text(&built_in.page(page)));
        let (same, notes) = built_in.changed(page, &[text]).unwrap();
        assert!(
            same.document() == built_in.document() && notes.is_empty(),
            "{page}: {notes:?}"
        );
    }
}

#[test]
fn typing_keeps_what_it_does_not_speak_of_and_a_faulty_line_removes_nothing() {
    let key = ArrowKey::new("stress", "sleep");
    let draft = with(
        &typed(LOOP),
        &[Change::SetArrow(key, "strength", "0.3".into())],
    );
    let changed = with(&draft, &[Change::Type("stress -> sleep 1w".into())]);
    assert!(
        file(&changed, "diagrams/model.csv")
            .ends_with("strength\nstress,sleep,same,gradual,1w,0.3\n")
    );
    assert!(changed.find_box("mistakes").is_none());
    let (same, notes) = (draft.changed("model", &[Change::Type("stress ->".into())])).unwrap();
    assert_eq!(same.document(), draft.document());
    assert!(notes[0].starts_with("Line 1: an arrow needs a name at each end"));
}

#[test]
fn lines_are_read_as_people_type_them() {
    let read = |line: &str| read_lines(line).next().unwrap().1.map(|it| it.to_string());
    for line in [
        "a b->c d - 2d",
        "- a b → c d (−) 2d",
        "a  b --> c d 2d –",
        "“a b” => c d- 2d",
    ] {
        assert_eq!(read(line).unwrap(), "a b -> c d - 2d", "{line}");
    }
    assert_eq!(
        read("orders -> delivery delay").unwrap(),
        "orders -> delivery delay"
    );
    assert_eq!(
        read("a -> b + 2 weeks delay").unwrap(),
        "a -> b + 2 weeks delay"
    );
    assert!(
        read("a -> b - 2 months")
            .unwrap_err()
            .contains("such as 36h, 2d or 3w")
    );
    assert!(
        read("a -> b -> c")
            .unwrap_err()
            .contains("a line of its own")
    );
    assert!(read("a > b").unwrap_err().contains("there is no ->"));
}

#[test]
fn the_same_lines_are_imported_from_a_file() {
    let imported = import_bytes(LOOP.as_bytes(), "worry.txt", "worry").unwrap();
    assert_eq!(imported.counts, [3, 0, 2, 1]);
    let page = String::from_utf8(imported.city.files().last().unwrap().1.to_vec()).unwrap();
    assert!(
        page.contains("sleep,mistakes,opposite,gradual,2d"),
        "{page}"
    );
    let titled = b"Causes -> effects\ncause,effect,sign\na,b,+\n";
    assert_eq!(import_bytes(titled, "", "").unwrap().counts, [2, 1, 0, 0]);
    let refused = import_bytes(b"a -> b\n\nb ->\n", "bad.txt", "bad")
        .err()
        .unwrap();
    assert!(
        refused
            .to_string()
            .starts_with("bad.txt:3: an arrow needs a name")
    );
}

#[test]
fn an_epidemic_of_piles_and_flows_follows_eulers_method() {
    let (draft, [mut well, mut sick]) = (epidemic(), [990.0, 10.0]);
    for _ in 0..20 * 24 {
        let (caught, cured) = (0.6 * sick * well / 1000.0, sick / 5.0);
        (well, sick) = (well - caught / 24.0, sick + (caught - cured) / 24.0);
    }
    assert_near(actual(&run(&draft, None), "sick", 20 * 24), sick, 1e-9);
    assert_eq!(
        sound(&draft).pages().len(),
        1,
        "every input is drawn on the page"
    );
    let page = Arc::new(draft.page("model"));
    let layout = Layout::new(page.clone(), &arranged(&[None; 5], &[]), None);
    let mut loops = Vec::from_iter(layout.loops.iter().map(|it| it.in_words(&page)));
    loops.sort();
    assert_eq!(
        loops,
        [
            "More sick means more infections, which means still more sick.",
            "More sick means more recoveries, which means less sick.",
            "More well means more infections, which means less well.",
        ]
    );
}

#[test]
fn an_arrow_into_an_equation_is_part_of_it() {
    let key = ArrowKey::new("care", "recoveries");
    let equation = |draft: &Draft| {
        draft
            .find_box("recoveries")
            .unwrap()
            .text("equation")
            .to_owned()
    };
    let joined = with(
        &epidemic(),
        &[Change::AddBox("care".into()), Change::AddArrow(key.clone())],
    );
    assert_eq!(equation(&joined), "sick / 5 * care");
    assert_eq!(
        equation(&with(&joined, &[Change::Flip(key.clone())])),
        "sick / 5 / care"
    );
    assert_eq!(
        equation(&with(&joined, &[Change::RemoveArrows(vec![key])])),
        "sick / 5"
    );
    let without = with(&joined, &[Change::RemoveBoxes(vec!["recoveries".into()])]);
    assert_eq!(
        without.find_box("sick").unwrap().text("equation"),
        "infections"
    );
    sound(&without);
    let removal = [Change::RemoveBoxes(vec!["care".into()])];
    let (careless, notes) = joined.changed("model", &removal).unwrap();
    assert_eq!(equation(&careless), "sick / 5 * care");
    assert_eq!(notes, ["Mend the equation of “recoveries”."]);
    let text = page_as_text(&epidemic().page("model")) + "rest -> recoveries - 3d";
    let (typed, notes) = epidemic().changed("model", &[Change::Type(text)]).unwrap();
    assert_eq!(equation(&typed), "sick / 5 / rest");
    assert!(notes[0].contains("has no wait of its own"));
}

#[test]
fn new_arrows_never_make_settling_boxes_run_away() {
    let term = run(
        &typed("a -> b\nb -> a\nb -> c\nc -> a\nc -> b\na -> c"),
        None,
    );
    let [late, last] = [49 * 24, 50 * 24].map(|hour| actual(&term, "a", hour));
    assert!(last > 1.25 && last < 4.0, "{last}");
    assert_near(late, last, 1e-6);
}

#[test]
fn a_half_drawn_model_runs_without_its_faulty_part() {
    let broken = with(
        &epidemic(),
        &[set("recoveries", "equation", "sick / days sick")],
    );
    let found = runnable(&broken);
    let [fault] = &found.faults[..] else {
        panic!("{:?}", found.faults)
    };
    assert!(broken.find_box("recoveries").unwrap().is_at(fault));
    let term = run(&broken, None);
    assert_eq!(actual(&term, "recovered", 1200), 0.0);
    assert!(actual(&term, "sick", 1200) > 999.0);
    assert_eq!(
        unknown_names(&broken, "sick / days sick + TIME"),
        ["days sick"]
    );
    assert!(runnable(&Draft::blank()).faults.is_empty());
}

#[test]
fn a_name_is_completed_from_its_first_letters() {
    let completed = |text| {
        Vec::from_iter(
            completions(&epidemic(), text)
                .into_iter()
                .map(|it| it.equation),
        )
    };
    assert_eq!(completed("2 * rec"), ["2 * recovered", "2 * recoveries"]);
    assert_eq!(
        completed("IF well > 1 THEN si"),
        [
            "IF well > 1 THEN sick",
            "IF well > 1 THEN SIN(",
            "IF well > 1 THEN SINH("
        ]
    );
    assert!(completed("2 * sick").is_empty() && completed("2 * ").is_empty());
}

#[test]
fn a_copy_of_some_boxes_reads_its_own_copies() {
    let draft = epidemic();
    let all = Vec::from_iter((0..5).map(|at| (at, [at as f64, 0.0])));
    let twice = with(
        &draft,
        &[Change::Paste(
            Copied::of(&draft, &draft.page("model"), &all),
            [0.0, 9.0],
        )],
    );
    let term = run(&with(&twice, &[set("sick", "start", "0")]), None);
    assert_eq!(actual(&term, "sick", 480), 0.0);
    assert_eq!(
        actual(&term, "sick 2", 480),
        actual(&run(&draft, None), "sick", 480)
    );
}

#[test]
fn a_nudge_holds_a_box_that_is_no_lever_for_a_while() {
    let draft = Draft::of(city("box tap\nbox tub\ntap -> tub").document().clone());
    let nudge = Nudge {
        box_name: "tap".into(),
        place: None,
        is_up: false,
    };
    let term = run(&draft, Some(nudge));
    assert_eq!(
        [48, 60, 120].map(|hour| actual(&term, "tub", hour)),
        [1.0, 0.75, 1.0]
    );
}

#[test]
fn an_edit_touches_only_its_own_rows() {
    let changes = [
        Change::SetArrow(ArrowKey::new("tap", "tub"), "strength", "0.75".into()),
        Change::RemoveArrows(vec![ArrowKey::new("tub", "drain")]),
        Change::SetSetting(None, "name", "Our \"bath\"".into()),
        rename("tub", "basin"),
    ];
    let (edited, notes) = untidy().changed("bath", &changes).unwrap();
    assert_eq!(
        notes,
        ["The loop “emptying” is broken, so its name has gone."]
    );
    assert_eq!(
        file(&edited, "diagrams/bath.csv"),
        "cause;effect;direction;strength;loops\r\ntap;basin;+;0,75;\r\ndrain;basin;o;0,25;\r\n"
    );
    assert_eq!(
        edited.document().bytes("config/boxes.csv").unwrap(),
        b"Box;Kind;About;Notes\r\n# the caf\xe9\r\ntap;  settles ;\"Hot; or\r\ncold\";mine\r\nbasin;piles up;Caf\xe9 bath;\r\ndrain"
    );
    assert!(
        file(&edited, "config/city.toml")
            .ends_with(" # ours\r\nterm = \"20d\"\r\nrun_in = \"0h\"\r\n")
    );
    assert_eq!(sound(&edited).name(), "Our \"bath\"");
    let further = with(
        &edited,
        &[
            rename("tap", "кран"),
            set("drain", "equation", "0.5 * кран"),
        ],
    );
    assert_eq!(actual(&run(&further, None), "drain", 1), 0.5);
}

#[test]
fn every_box_of_the_built_in_city_can_be_renamed_everywhere() {
    let original = City::built_in().unwrap();
    let names = Vec::from_iter(original.box_ids().map(|id| original[id].name.to_string()));
    let mut draft = Draft::of(original.document().clone());
    for name in names
        .iter()
        .filter(|it| !["wealth", "people", "loudness"].contains(&it.as_str()))
    {
        draft = with(&draft, &[rename(name, &format!("{name} (new)"))]);
    }
    let renamed = sound(&draft);
    assert_eq!(
        (renamed.link_ids().len(), renamed.warnings()),
        (original.link_ids().len(), &[][..])
    );
    let [old, new] = [original, renamed].map(|city| Term::open(city, &Save::new(3, Hour(0))));
    let began = |term: &Term| Vec::from_iter(term.failures().map(|it| it.began));
    assert_eq!(began(&new), began(&old), "its luck is the same");
}

fn on_disk(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for part in ["", "config", "diagrams"] {
        for entry in std::fs::read_dir(folder.join(part))
            .into_iter()
            .flatten()
            .flatten()
        {
            let path = format!("{part}/{}", entry.file_name().to_str().unwrap());
            files.extend(std::fs::read(entry.path()).map(|bytes| (path, bytes)));
        }
    }
    files.sort();
    files
}

#[test]
fn a_kill_between_two_files_of_one_edit_loses_none_of_it() {
    let (folder, old) = (tempfile::tempdir().unwrap(), typed(LOOP));
    let (folder, new) = (folder.path(), with(&old, &[rename("sleep", "rest")]));
    write_changes(folder, &Document::default(), old.document()).unwrap();
    // The second file cannot be replaced, which stops the writing just where a kill might.
    let page = folder.join("diagrams/model.csv");
    let (usual, mut locked) = (
        page.metadata().unwrap().permissions(),
        page.metadata().unwrap().permissions(),
    );
    locked.set_readonly(true);
    std::fs::set_permissions(&page, locked).unwrap();
    write_changes(folder, old.document(), new.document()).unwrap_err();
    assert!(std::fs::read_to_string(&page).unwrap().contains("sleep"));
    assert_eq!(&read_document(folder).unwrap(), new.document());
    City::load(folder).unwrap().find_box("rest").unwrap();

    std::fs::set_permissions(&page, usual).unwrap();
    let later = with(&new, &[set("rest", "about", "Hours in bed.")]);
    write_changes(folder, new.document(), later.document()).unwrap();
    assert!(!folder.join(JOURNAL).exists());
    assert_eq!(&read_document(folder).unwrap(), later.document());
}

fn pick<T: Clone>(maker: &mut Maker, among: &[T]) -> T {
    among[maker.below(among.len())].clone()
}

fn any_change(maker: &mut Maker, draft: &Draft, page: &str) -> Change {
    let names = [
        "a", "b, c", "É \"d\"", "=1+1", "x; y", "if", "雨", "2.5 cm", "#no", "", "a_",
    ];
    let equations = [
        "",
        "3",
        "-a",
        "a * (",
        "1 / 0",
        "SMTH1(a, 2) - tub",
        "0.5 * \"b, c\"",
        "sick + a",
    ];
    let shown = draft.page(page);
    let boxes = shown.boxes.iter().map(|it| it.name.clone());
    let boxes = Vec::from_iter(boxes.chain(["a".to_owned()]));
    let arrows = shown.arrows.iter().map(|it| it.key.clone());
    let arrows = Vec::from_iter(arrows.chain([ArrowKey::new("a", "a")]));
    let (name, arrow) = (pick(maker, &names).to_owned(), pick(maker, &arrows));
    let (one, other) = (pick(maker, &boxes), pick(maker, &boxes));
    let figure = pick(maker, &["", "0.25", "2d", "-3", "many"]).to_owned();
    match maker.below(19) {
        0 | 1 => Change::AddBox(name),
        2 => Change::AddPile(name),
        3 => Change::AddFlow(name, [Some(one), (maker.below(2) == 0).then_some(other)]),
        4..=6 => Change::AddArrow(ArrowKey::new(&one, &other)),
        7 => Change::Move(one, [maker.below(900) as f64 / 7.0, -20.0]),
        8 => rename(&one, &name),
        9 => set(&one, "equation", pick(maker, &equations)),
        10 => set(&one, "kind", pick(maker, &["settles", "piles up", "event"])),
        11 => set(
            &one,
            pick(maker, &["start", "floor", "pace", "about"]),
            &figure,
        ),
        12 => Change::SetArrow(arrow, pick(maker, &["strength", "length"]), figure),
        13 => Change::Flip(arrow),
        14 => Change::RemoveArrows(vec![arrow]),
        15 => Change::RemoveBoxes(vec![one]),
        16 => {
            let some = (0..shown.boxes.len()).step_by(2).map(|at| (at, [0.0; 2]));
            Change::Paste(
                Copied::of(draft, &shown, &Vec::from_iter(some.take(3))),
                [5.0; 2],
            )
        }
        17 => Change::Type(format!("{}a -> {name} - 3h", page_as_text(&shown))),
        _ => pick(
            maker,
            &[
                Change::AddPage("more".into()),
                Change::SetSetting(None, "name", name),
            ],
        ),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        max_shrink_iters: 0,
        rng_seed: proptest::test_runner::RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_edits_are_saved_as_they_are_and_undone_byte_for_byte(seed in any::<u64>()) {
        let (mut maker, folder) = (Maker::new(seed), tempfile::tempdir().unwrap());
        let generated = Draft::of(city(&maker.city().text()).document().clone());
        let first = pick(&mut maker, &[Draft::blank(), epidemic(), untidy(), generated]);
        write_changes(folder.path(), &Document::default(), first.document()).unwrap();
        let (mut history, mut written) = (History::new(first), vec![on_disk(folder.path())]);
        for _ in 0..24 {
            let draft = history.now();
            let page = pick(&mut maker, &draft.pages_to_draw());
            let Ok((edited, _)) = draft.changed(page, &[any_change(&mut maker, draft, page)]) else {
                continue;
            };
            write_changes(folder.path(), draft.document(), edited.document()).unwrap();
            let loaded = Draft::of(read_document(folder.path()).unwrap());
            assert_eq!(loaded.document(), edited.document());
            assert_eq!(page_as_text(&loaded.page(page)), page_as_text(&edited.page(page)));
            let found = runnable(&edited);
            assert!(found.city.is_some() || edited.boxes().is_empty(), "{:?}", found.faults);
            written.push(on_disk(folder.path()));
            history.push(edited);
        }
        while history.can_undo() {
            let later = history.now().document().clone();
            history.undo();
            write_changes(folder.path(), &later, history.now().document()).unwrap();
            written.pop();
            assert_eq!(Some(&on_disk(folder.path())), written.last());
        }
        assert_eq!(written.len(), 1);
    }
}
