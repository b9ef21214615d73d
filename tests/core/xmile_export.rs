//! Models written as XMILE, and read back by our own importer. `.ci/xmile` runs the same in PySD.

use std::path::Path;

use oblong::store::xmile::{Exported, export};
use oblong::{City, Hour, Save, Term, VariableId};
use roxmltree::{Document, Node};

use crate::commands::oblong;
use crate::importing::of_text;
use crate::tiny::{self, fixture};

/// With nobody deciding, if there is no such save.
fn term_in(city: &Path, save: &Path) -> Term {
    let city = City::load(city).unwrap_or_else(|error| panic!("{error}"));
    let save = match save.exists() {
        true => Save::load(save).unwrap(),
        false => Save::new(1, city.whole_span().end),
    };
    let term = Term::open(city, &save);
    assert_eq!(term.notes(), [""; 0]);
    term
}

fn sample(name: &str) -> Term {
    let city = fixture("tests/xmile").join(name);
    term_in(&city, &city.join("save.json"))
}

fn model(boxes: &str, decisions: &[(i32, &str, f64)]) -> Term {
    let time = "name = \"Tiny\"\n[time]\nunit = \"day\"\nstop = 6\nstep = 0.5\n";
    let boxes = format!("box,kind,equation,start\n{boxes}");
    let city = City::from_files([("config/city.toml", time), ("config/boxes.csv", &boxes)]);
    let mut term = Term::new(city.unwrap_or_else(|error| panic!("{error}")), 1);
    for &(hour, name, value) in decisions {
        term.advance_to(Hour(hour));
        term.decide(name, None, value).unwrap();
    }
    term.advance_to(Hour(12));
    term
}

fn read_back(exported: &Exported) -> Term {
    let imported = of_text(&exported.text);
    let run = imported.run.as_ref();
    let run = run.unwrap_or_else(|| panic!("{:#?}", imported.notes));
    Term::open(imported.city.clone(), run)
}

fn values(term: &Term, variable: VariableId) -> Vec<f64> {
    let samples = term.hourly(variable, term.lived());
    samples.iter().map(|sample| sample.actual).collect()
}

/// Every variable at every step, under its own name unless `renamed` has another.
#[track_caller]
fn assert_comes_back(term: &Term, renamed: &[(&str, &str)]) {
    let (city, back) = (term.city(), read_back(&export(term)));
    let pair = |variable: VariableId| {
        let title = match city
            .select(Some(city.box_name(variable)), None)
            .unwrap()
            .len()
        {
            1 => city.box_name(variable).to_owned(),
            _ => city.full_title(variable),
        };
        let other = renamed.iter().find(|(ours, _)| *ours == title);
        let name = other.map_or(title.as_str(), |(_, theirs)| theirs);
        let there = back.city().variable(name, None).unwrap();
        assert_eq!(back.city().box_name(there), name);
        (variable, there)
    };
    let (pairs, span) = (Vec::from_iter(city.variables().map(pair)), term.lived());
    assert_eq!(back.hour().0, span.hours(), "{:?}", back.notes());
    let (mut ours, mut theirs) = (term.replay_from(span.start), back.replay_from(Hour(0)));
    for step in 0..=span.hours() {
        ours.advance_to(span.start + step);
        theirs.advance_to(Hour(step));
        for &(here, there) in &pairs {
            let [ours, theirs] = [ours.sample(here), theirs.sample(there)].map(|it| it.actual);
            let name = back.city().box_name(there);
            assert!(
                (ours - theirs).abs() < 1e-9,
                "{name} at step {step} is {ours}, but {theirs} there"
            );
        }
    }
}

fn tags<'a>(within: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    let all = within.descendants();
    all.filter(move |node| node.tag_name().name() == name)
}

fn texts<'a>(within: Node<'a, 'a>, name: &'a str) -> Vec<&'a str> {
    tags(within, name).filter_map(|node| node.text()).collect()
}

/// In `variables`, or in `view`.
fn named<'a>(file: &'a Document, list: &'a str, name: &str) -> Node<'a, 'a> {
    let mut all = tags(file.root(), list).flat_map(|list| list.children());
    let found = all.find(|node| node.attribute("name") == Some(name));
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[test]
fn each_lessons_own_city_comes_back_with_the_same_numbers() {
    let lessons = std::fs::read_dir(fixture("assets/lessons")).unwrap();
    let mut lessons: Vec<_> = lessons.map(|entry| entry.unwrap().path()).collect();
    lessons.retain(|lesson| lesson.join("city").exists());
    assert!(lessons.len() >= 7);
    for lesson in lessons {
        let term = term_in(&lesson.join("city"), &lesson.join("term.json"));
        assert_comes_back(&term, &[]);
    }
}

#[test]
fn a_lessons_term_of_the_built_in_city_comes_back_with_the_same_numbers() {
    let save = Save::load(fixture("assets/lessons/4-the-unheard-loop/full.json")).unwrap();
    assert_comes_back(&Term::open(City::built_in().unwrap(), &save), &[]);
}

#[test]
fn a_drawn_model_with_both_waits_and_nudges_comes_back() {
    assert_comes_back(&sample("drawn"), &[]);
}

#[test]
fn every_function_comes_back() {
    assert_comes_back(&sample("functions"), &[]);
}

#[test]
fn places_events_reports_stressors_cuts_and_holds_come_back() {
    let term = sample("town");
    assert!(term.occurrences().len() > 10);
    assert_comes_back(&term, &[]);
}

#[test]
fn an_arrow_that_acts_on_a_botched_repair_comes_back() {
    let city = "box scars, kind=piles up, pace=2d
        box leak, kind=event
        event leak, per year=400, noticed after=2h, mended after=3h, holds=0.5
        leak -> scars, on=botch, strength=0.1";
    let term = tiny::term(city, 1, &[]);
    assert!(tiny::actual(&term, "scars", 480) > 1.2);
    assert_comes_back(&term, &[]);
}

#[test]
fn a_start_that_is_not_its_equation_and_a_cut_equation_come_back() {
    let boxes = "tub,piles up,-drain,2 * wish
        wish,,\"ACTIVE_INITIAL(tub + 1, 4)\",
        drain,,\"SMTH1(wish, 2) / 4\",";
    assert_comes_back(&model(boxes, &[]), &[]);

    let term = model("tub,piles up,tub / 9 - drain,8\ndrain,,tub / 2,", &[]);
    for id in term.city().loop_ids() {
        let mut save = serde_json::to_value(term.save()).unwrap();
        let name = term.city().loop_name(id);
        save["cuts"] = serde_json::json!([{ "hour": 3, "loop": name, "box": "tub" }]);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), save.to_string()).unwrap();
        let cut = Term::open(term.city().clone(), &Save::load(file.path()).unwrap());
        let tub = tiny::id(&term, "tub");
        assert_ne!(values(&cut, tub), values(&term, tub));
        assert_comes_back(&cut, &[]);
    }
}

#[test]
fn a_change_in_the_first_step_does_not_move_where_a_smoothing_starts() {
    let boxes = "tap,,1,\nfelt,,\"SMTH1(tap, 2)\",";
    assert_comes_back(&model(boxes, &[(0, "tap", 3.0)]), &[]);
}

#[test]
fn a_lever_that_is_set_back_to_zero_is_exactly_zero() {
    let boxes = "tap,,1e17,\nis on,,tap > 0,";
    let decisions = [(1, "tap", 0.3), (3, "tap", 0.1), (5, "tap", 0.0)];
    assert_comes_back(&model(boxes, &decisions), &[]);
}

#[test]
fn names_with_markup_quotes_commas_and_other_alphabets_survive() {
    let term = sample("names");
    assert_comes_back(&term, &[]);
    let exported = export(&term);
    assert_eq!(exported.notes.len(), 1, "{:#?}", exported.notes);
    let file = Document::parse(&exported.text).unwrap();
    assert_eq!(texts(file.root(), "name"), ["<b>Names</b> & \"marks\""]);
    assert_eq!(tags(file.root(), "b").count(), 0);
    let about = texts(named(&file, "variables", "<b>R&D</b>"), "doc")[0];
    assert!(about.ends_with("]]> <!-- &amp;") && !about.contains("\"\"\""));
}

#[test]
fn a_reserved_word_gets_another_name_and_that_is_said() {
    let boxes = "time,,TIME() * 2,
        max,,\"MAX(time, 3)\",
        if,,max + 1,
        time step,,\"\"\"if\"\" * DT\",
        in\\out,,time step,
        max value,,7,";
    let renamed = [
        ("time", "time value"),
        ("max", "max value 2"),
        ("if", "if value"),
        ("time step", "time step value"),
        ("in\\out", "in/out"),
    ];
    let term = model(boxes, &[]);
    assert_comes_back(&term, &renamed);
    let notes = export(&term).notes.join(" ");
    for (ours, theirs) in renamed {
        assert!(notes.contains(&format!("“{ours}” is called “{theirs}”")));
    }
}

#[test]
fn equations_keep_their_words_and_piles_get_real_flows() {
    let lesson = fixture("assets/lessons/10-a-supply-line");
    let exported = export(&term_in(&lesson.join("city"), &lesson.join("none.json")));
    let file = Document::parse(&exported.text).unwrap();
    let [deliveries, cellar] = ["deliveries", "cellar"].map(|it| named(&file, "variables", it));
    assert_eq!(deliveries.tag_name().name(), "flow");
    assert_eq!(texts(deliveries, "eqn"), ["DELAY3(orders, 4)"]);
    assert_eq!(texts(deliveries, "units"), ["barrels/week"]);
    assert_eq!(texts(cellar, "doc"), ["Barrels in the cellar."]);
    assert_eq!(texts(cellar, "inflow"), ["deliveries"]);
    assert_eq!(texts(cellar, "outflow"), ["sales"]);
    let variables = tags(file.root(), "variables").flat_map(|it| it.children());
    assert_eq!(variables.filter(Node::is_element).count(), 8);
}

#[test]
fn the_view_keeps_positions_and_gives_each_arrow_its_sign_and_delay() {
    let exported = export(&sample("drawn"));
    let file = Document::parse(&exported.text).unwrap();
    let at = |name: &str, axis: &str| -> f64 {
        let placed = named(&file, "view", name);
        placed.attribute(axis).unwrap().parse().unwrap()
    };
    assert!(at("mistakes", "x") < at("stress", "x") && at("stress", "x") < at("sleep", "x"));
    assert!(at("stress", "y") < at("sleep", "y") && at("sleep", "y") == at("mistakes", "y"));
    // No row of the page has this one, whose only arrow is in an equation.
    assert!(at("effort", "y") < at("stress", "y") && at("effort", "x") == at("stress", "x"));
    let connector = |from: &str, to: &str| {
        let joins = |it: &Node| texts(*it, "from") == [from] && texts(*it, "to") == [to];
        let found = tags(file.root(), "connector").find(joins).unwrap();
        ["polarity", "delay_mark"].map(|name| found.attribute(name))
    };
    assert_eq!(connector("stress", "sleep"), [Some("-"), None]);
    assert_eq!(
        connector("sleep", "sleep_delayed"),
        [Some("+"), Some("true")]
    );
    assert_eq!(connector("sleep_delayed", "mistakes"), [Some("-"), None]);
    assert_eq!(
        connector("mistakes_gradually", "stress_change"),
        [Some("+"), None]
    );
}

#[test]
fn everything_is_drawn_once_and_apart() {
    for name in ["drawn", "functions", "town", "names"] {
        let exported = export(&sample(name));
        let file = Document::parse(&exported.text).unwrap();
        let listed = |list| {
            let all = tags(file.root(), list).flat_map(|it| it.children());
            let mut all: Vec<Node> = all.filter(|it| it.has_attribute("name")).collect();
            all.retain(|it| it.tag_name().name() != "gf");
            all
        };
        let [defined, drawn] = ["variables", "view"].map(listed);
        let names = |all: &[Node]| {
            let each = all
                .iter()
                .map(|it| format!("{:?}{:?}", it.tag_name(), it.attribute("name")));
            each.collect::<Vec<_>>()
        };
        assert_eq!(names(&defined), names(&drawn));
        let centre =
            |it: &Node| ["x", "y"].map(|axis| it.attribute(axis).unwrap().parse::<f64>().unwrap());
        for (at, [x, y]) in drawn.iter().map(centre).enumerate() {
            let is_apart = |[a, b]: [f64; 2]| (a - x).abs() > 45.0 || (b - y).abs() > 35.0;
            assert!(x > 0.0 && y > 0.0 && drawn[..at].iter().map(centre).all(is_apart));
        }
    }
}

#[test]
fn what_cannot_be_carried_is_named_in_the_list_and_in_the_file() {
    let cases = [
        ("town", "the times of “stopped” are fixed"),
        ("town", "reported of “stopped” and “water”"),
        ("town", "time starts at -72"),
        ("functions", "those in “noise” are fixed"),
        ("functions", "the values of “count”"),
        ("functions", "each jump in “slope”"),
        ("drawn", "each jump in “stress”"),
        ("drawn", "those of “worry”"),
    ];
    for (name, words) in cases {
        let Exported { text, notes } = export(&sample(name));
        assert!(notes.iter().any(|it| it.contains(words)), "{notes:#?}");
        let file = Document::parse(&text).unwrap();
        assert_eq!(texts(file.root(), "text_box"), [notes.join("\n")]);
    }
    assert_eq!(export(&model("tub,piles up,1,0", &[])).notes, [""; 0]);
}

#[test]
fn an_unfinished_run_is_exported_whole_and_is_left_where_it_was() {
    let whole = model("tub,piles up,-tub / 2,8", &[]);
    let begun = Term::new(whole.city().clone(), 1);
    assert_eq!(export(&begun).text, export(&whole).text);
    assert_eq!(begun.hour(), Hour(0));
}

#[test]
fn the_command_takes_a_save_or_a_city_alone() {
    let (city, save) = ("tests/xmile/drawn", "tests/xmile/drawn/save.json");
    let run = |more: &[&str]| oblong(&[&["export", "--city", city, "--what"], more].concat());
    assert_eq!(
        run(&["xmile", save]).succeeded(),
        export(&sample("drawn")).text
    );
    let alone = run(&["xmile"]).succeeded();
    assert!(alone.contains("<stop>60</stop>") && !alone.contains("STEP("));
    assert!(run(&["table"]).exited(2).contains("<SAVE>"));
}
