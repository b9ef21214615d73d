//! A program that uses everything that was public in 0.1.0. It is frozen: it must compile and pass,
//! unchanged, against every later release.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use oblong::{
    About, Breakdown, By, Change, City, Cut, Day, Decision, Dice, Difference, Distribution, Error,
    Estimate, Fault, Heard, Hour, Knowledge, Level, Line, Occurrence, Part, Reading, Replay,
    Sample, Save, Settings, Span, Study, Term, VariableId,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const FILES: [(&str, &str); 11] = [
    (
        "config/city.toml",
        "name = 'Bath'\nterm = '10d'\nrun_in = '1d'\nattention = 3",
    ),
    (
        "config/boxes.csv",
        "box,kind,level,decided by,pace,checked\ntap,settles,,Palace,,always\ntub,piles up,,,1d,always\n\
         damp,settles,district,,,never\nleak,event,,,,\nrain,event,,,,\ninquiry,settles,,Palace,,",
    ),
    ("config/districts.csv", "district\nNorth\nSouth"),
    (
        "config/events.csv",
        "event,per year,noticed after,mended after\nleak,400,2h,3h\nrain,0,0h,1h",
    ),
    ("config/frames.csv", "frame,cost,default\naccident,1,yes"),
    ("config/policies.csv", "policy,box,value\nkeen,tap,2"),
    (
        "config/remedies.csv",
        "remedy,attention,lasts,finds\ninquiry,1,1d,1",
    ),
    ("config/stressors.csv", "stressor,box,value\nfull,tub,2"),
    (
        "config/triggers.csv",
        "trigger,event,per year,default\ndry,rain,0,yes\nwet,rain,900,",
    ),
    (
        "diagrams/bath.csv",
        "cause,effect,direction,strength,loops\ntap,tub,same,1,\ntub,tub,opposite,0.5,drain",
    ),
    (
        "diagrams/walls.csv",
        "cause,effect,direction\ntub,damp,same",
    ),
];

fn city() -> City {
    City::from_files(FILES).unwrap()
}

/// A whole term in which the tap is opened on day 2, and its tub.
fn played() -> (Term, VariableId) {
    let mut term = Term::new(city(), 7);
    term.advance_to(Hour(24));
    let decided: Result<(), Error> = term.decide("tap", None, 1.5);
    decided.unwrap();
    term.advance_to(Hour(i32::MAX));
    let tub = term.city().variable("tub", None).unwrap();
    (term, tub)
}

fn names(parts: &[Part]) -> Vec<&str> {
    parts.iter().map(|part| part.name.as_str()).collect()
}

fn is_near(found: f64, expected: f64) -> bool {
    (found - expected).abs() < 1e-9
}

#[test]
fn each_type_has_its_traits() {
    macro_rules! have {
        ([$($bound:tt)*]: $($each:ty),*) => {{
            fn check<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bound)*>() {}
            $(check::<$each>();)*
        }};
    }
    have!([Sized]: Replay);
    have!([Clone]: City, Dice, Study, Term);
    have!([Clone + PartialEq]: Breakdown, Change, Difference, Knowledge, Level, Line, Part);
    have!([Copy + PartialEq]: Estimate, Heard, Occurrence, Reading, Sample);
    have!([Copy + Eq]: By);
    have!([Copy + Eq + Hash]: Span);
    have!([Copy + Ord + Hash]: Day, Hour, VariableId);
    have!([Clone + PartialEq + Serialize + DeserializeOwned]: About, Cut, Decision, Distribution, Hour, Save, Settings);
    have!([Default]: Distribution, Hour, Settings);
    have!([Display]: Difference, Fault, Hour);
    have!([Clone + Ord]: Fault);
    have!([Clone + Eq + std::error::Error + From<Fault>]: Error);
}

#[test]
fn hours_days_and_spans() {
    let (Hour(hour), Day(day)) = (Hour(25), Hour(25).day());
    assert_eq!((hour, day, Hour::default()), (25, 2, Hour(0)));
    assert_eq!(
        (Hour(5) + 2, Hour(5) - 2, Hour(5) - Hour(2)),
        (Hour(7), Hour(3), 3)
    );
    assert_eq!(
        [Hour(24).date(), Hour(24).to_string()],
        ["Year 1, autumn, week 1, Tuesday", "24"]
    );
    assert_eq!(serde_json::to_string(&Hour(24)).unwrap(), "24");
    assert_eq!((Day(2).start(), Day(2).end()), (Hour(24), Hour(48)));

    let span = Span {
        start: Hour(5),
        end: Hour(30),
    };
    assert_eq!((span, span.hours()), (Span::new(Hour(5), Hour(30)), 25));
    assert_eq!(span.days().collect::<Vec<_>>(), [Day(1), Day(2)]);
    assert!(span.contains(span.start) && !span.contains(span.end));
    assert_eq!(span.whole_days(), Span::of_days(Day(1), Day(2)));
    assert_eq!(
        span.within(Span::of_days(Day(2), Day(9))),
        Span::new(Hour(24), Hour(30))
    );
}

#[test]
fn a_city_is_read_and_looked_into() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in FILES {
        let file = folder.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    let city = City::load(&folder).unwrap();
    assert_eq!(
        (city.name(), city.whole_span()),
        ("Bath", Span::new(Hour(-24), Hour(240)))
    );
    assert_eq!(
        city.fingerprint(),
        "bd91483f12441616b7e6a886be4d653d8d31bfc50b00181472f1a880f2acca1a"
    );
    let warnings: &[Fault] = city.warnings();
    assert!(
        warnings[0]
            .to_string()
            .starts_with("diagrams/walls.csv:2: ")
    );

    let damp: VariableId = city.variable("damp", Some("north")).unwrap();
    assert_eq!(
        (city.box_name(damp), city.place_name(damp)),
        ("damp", "North")
    );
    let mut variables = city.variables();
    drop(city);
    assert_eq!((variables.len(), variables.next()), (7, Some(damp)));
    assert!(City::built_in().unwrap().variables().len() > 0);
}

#[test]
fn a_refusal_holds_its_faults() {
    let files = FILES
        .into_iter()
        .chain([("diagrams/more.csv", "cause,effect,direction\ntap,tob,same")]);
    let error: Error = City::from_files(files).unwrap_err();
    let [fault]: &[Fault] = error.faults() else {
        panic!("{error}")
    };
    assert!(fault.to_string().starts_with("diagrams/more.csv:2: "));
    assert_eq!(
        (error.to_string(), &error),
        (fault.to_string(), &Error::from(fault.clone()))
    );
}

#[test]
fn a_term_is_lived() {
    let fresh = Term::new(Arc::new(city()), 7);
    assert_eq!(
        (
            fresh.hour(),
            fresh.is_finished(),
            fresh.ending(),
            fresh.last_line()
        ),
        (Hour(0), false, None, None)
    );

    let (term, _) = played();
    let city: &Arc<City> = term.city();
    assert!(term.is_finished() && term.ending() == Some("served") && term.last_line().is_some());
    assert_eq!(
        (term.lived(), term.span()),
        (city.whole_span(), Span::new(Hour(0), Hour(240)))
    );
    assert_eq!(
        term.decisions(),
        [Decision::new(Hour(24), "tap", None, 1.5)]
    );

    let mut led = fresh;
    led.follow_policy("keen", Hour(48)).unwrap();
    assert_eq!(
        (led.hour(), led.save().policy),
        (Hour(48), Some("keen".to_owned()))
    );
}

#[test]
fn occurrences_follow_the_dice() {
    let (term, _) = played();
    let occurrences: &[Occurrence] = term.occurrences();
    assert_eq!(term.failures().count(), occurrences.len());
    let &Occurrence {
        variable,
        began,
        noticed,
        mended,
        odds,
        roll,
        ..
    } = term.failures().find(|each| each.began > Hour(0)).unwrap();
    assert_eq!(term.city().box_name(variable), "leak");
    assert!(
        Some(began) <= noticed && noticed <= mended && roll < odds && is_near(odds, 400.0 / 8736.0)
    );
    let mut rolls = Dice::new(7, "Leak", "").rolls();
    assert!(rolls.any(|each: f64| each == roll));
}

#[test]
fn the_palace_knows_and_inquires() {
    let mut term = Term::new(city(), 7);
    term.advance_to(Hour(120));
    let known: Knowledge = term.knowledge();
    assert_eq!((known.hour(), known.free_attention()), (Hour(120), 3.0));
    let [tub, damp] = [("tub", None), ("damp", Some("North"))]
        .map(|(name, at)| term.city().variable(name, at).unwrap());
    let Reading { value, dated, .. } = known.reading(tub).unwrap();
    assert_eq!((value, dated, known.reading(damp)), (1.0, Hour(120), None));

    let heard: &[Heard] = known.heard();
    let Heard {
        variable,
        noticed,
        mended,
        seems_to_have_held,
        ..
    } = heard[0];
    assert!(
        term.city().box_name(variable) == "leak"
            && Some(noticed) <= mended
            && seems_to_have_held != Some(false)
    );
    term.decide_about("inquiry", None, 2.0, &heard[0]).unwrap();
    let About {
        event,
        place,
        began,
        ..
    } = term.decisions()[0].about.clone().unwrap();
    assert_eq!(
        (event, place, began),
        (
            "leak".to_owned(),
            None::<String>,
            term.occurrences()[0].began
        )
    );
}

#[test]
fn a_term_is_sampled_and_replayed() {
    let (term, tub) = played();
    let sample: Sample = term.sample(tub, Hour(48));
    let Sample {
        hour,
        actual,
        reported,
        range: [low, high],
        ..
    } = sample;
    assert!(hour == Hour(48) && actual > 1.0 && low <= actual && actual <= high);
    assert_eq!(reported.map(|reading: Reading| reading.value), Some(actual));
    let [daily, hourly]: [Vec<Sample>; 2] =
        [term.daily(tub, term.span()), term.hourly(tub, term.span())];
    assert_eq!(
        (
            daily.len(),
            hourly.len(),
            daily[2].actual,
            hourly[48].actual
        ),
        (11, 241, actual, actual)
    );

    let mut replay: Replay<'_> = term.replay_from(Hour(30));
    replay.advance_to(Hour(48));
    assert_eq!(
        (
            replay.hour(),
            replay.knowledge().hour(),
            replay.sample(tub).actual
        ),
        (Hour(48), Hour(48), actual)
    );
    let dry = term.branch(&Change::Drop(1)).unwrap();
    let difference: Difference = term
        .replay_from(Hour(0))
        .first_difference(dry.replay_from(Hour(0)))
        .unwrap();
    assert_eq!(
        (difference.hour, term.city().box_name(difference.variable)),
        (Hour(25), "tap")
    );
    assert!(difference.to_string().contains("tap"));
}

#[test]
fn a_change_is_explained() {
    let (term, tub) = played();
    let Breakdown {
        span,
        start,
        end,
        parts,
        level,
        multipliers,
        ..
    } = term.explain(tub, term.span(), By::Cause);
    assert_eq!(
        (span, start, names(&parts)),
        (term.span(), 1.0, vec!["tap", "tub"])
    );
    assert!(is_near(
        parts.iter().map(|part| part.amount).sum(),
        end - start
    ));
    assert!(level.is_none() && multipliers.is_empty());
    let label: &String = &parts[0].label;
    assert!(label.to_lowercase().contains("tap"));
    assert!(names(&term.explain(tub, span, By::Loop).parts).contains(&"drain"));
    assert_eq!(names(&term.explain(tub, span, By::Page).parts), ["bath"]);
    let reported: Option<Breakdown> = term.explain_reported(tub, span);
    assert_eq!(reported.unwrap().end, end);

    let [tap, leak] = ["tap", "leak"].map(|name| term.city().variable(name, None).unwrap());
    let Level { mean, parts, .. } = term.explain(tap, span, By::Cause).level.unwrap();
    assert!(is_near(parts.iter().map(|part| part.amount).sum(), mean));
    let multipliers: Vec<(&'static str, Level)> = term.explain(leak, span, By::Cause).multipliers;
    assert_eq!((multipliers[0].0, multipliers[0].1.mean), ("odds", 1.0));

    let lines: Vec<Line<'_>> = term.record(tub, Day(3));
    let Line {
        kind,
        cause,
        from,
        page,
        amount,
        occurrences,
        ..
    } = lines[0].clone();
    let (kind, occurrences): (&'static str, Vec<Hour>) = (kind, occurrences);
    assert_eq!([kind, cause, from, page], ["link", "tap", "", "bath"]);
    assert!(is_near(amount, 0.5) && occurrences.is_empty());
}

#[test]
fn a_term_is_branched_in_every_way() {
    let (term, tub) = played();
    let wider = Decision::new(Hour(24), "tap", None, 2.0);
    let changes = [
        (Change::Drop(1), false),
        (Change::Set(1, 2.0), true),
        (Change::Move(1, Hour(200)), false),
        (Change::Replace(1, wider.clone()), true),
        (Change::Add(wider), true),
        (Change::Cut(Cut::new(Hour(0), "drain", "tub")), true),
    ];
    for (change, is_fuller) in changes {
        let branch: Term = term.branch(&change).unwrap();
        let [before, after] = [&term, &branch].map(|each| each.sample(tub, Hour(240)).actual);
        assert!(
            after != before && (after > before) == is_fuller,
            "{change:?}"
        );
    }
}

#[test]
fn a_save_is_written_read_and_opened() {
    let city = city();
    let mut save = Save::new(7, Hour(48));
    save.name = Some("Mine".to_owned());
    save.parent = Some("first.json".to_owned());
    save.settings = Settings::new(&city, Some("wet"), Some(&["full"])).unwrap();
    save.decisions = vec![Decision::new(Hour(3), "damp", Some("North"), 2.0)];
    save.cuts = vec![Cut::new(Hour(5), "drain", "tub")];

    let Settings {
        trigger, stressors, ..
    } = save.settings.clone();
    assert_eq!(
        (trigger, stressors),
        (Some("wet".to_owned()), Some(vec!["full".to_owned()]))
    );
    let Decision {
        hour,
        box_name,
        place,
        value,
        about,
        ..
    } = save.decisions[0].clone();
    assert_eq!(
        (hour, box_name, place),
        (Hour(3), "damp".to_owned(), Some("North".to_owned()))
    );
    assert_eq!((value, about), (2.0, None));
    let Cut {
        hour,
        loop_name,
        box_name,
        ..
    } = save.cuts[0].clone();
    assert_eq!(
        (hour, loop_name, box_name),
        (Hour(5), "drain".to_owned(), "tub".to_owned())
    );

    let term = Term::open(city.clone(), &save);
    let notes: Vec<String> = term.notes();
    assert!(
        notes.len() == 1 && !term.differs_from_its_save(),
        "the Palace does not decide damp"
    );
    let saved = term.save();
    let Save {
        seed,
        hour,
        policy,
        fingerprint,
        checksum,
        ..
    } = saved.clone();
    assert_eq!((seed, hour, policy), (7_u64, Hour(48), None::<String>));
    assert_eq!(
        (fingerprint, checksum),
        (
            Some(city.fingerprint().to_owned()),
            Some("bc8ad27dea5c9b60".to_owned())
        )
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    saved.write(&file).unwrap();
    assert_eq!(Save::load(&file), Ok(saved.clone()));
    assert_eq!(
        Save::from_json("mine.json", &saved.to_json()),
        Ok(saved.clone())
    );
    assert!(saved.city().unwrap().is_none());
    assert_eq!(
        saved
            .with_city(&city)
            .city()
            .unwrap()
            .unwrap()
            .fingerprint(),
        city.fingerprint()
    );
}

#[test]
fn many_terms_are_studied() {
    let study = Study::new(city(), Settings::default(), Some("keen")).unwrap();
    assert_eq!(study.term_until(3, Hour(48)).hour(), Hour(48));
    assert_eq!(
        study.measure(1..=3, |term: &Term| term.save().seed),
        vec![1, 2, 3]
    );
    let done = AtomicU64::new(0);
    let endings: BTreeMap<String, u64> =
        study.endings(1..=3, || _ = done.fetch_add(1, Ordering::Relaxed));
    assert_eq!((endings["served"], done.into_inner()), (3, 3));
}

#[test]
fn figures_are_summed_up() {
    let (mut figures, mut others) = (Distribution::default(), Distribution::default());
    figures.add(0.0);
    figures.extend([1.0, 2.0]);
    others.add_trial([3.0, 4.0]);
    figures.merge(&others);
    assert_eq!(
        (
            figures.count(),
            figures.share().value,
            figures.quantile(0.5).value
        ),
        (5_u64, 0.8, 2.0)
    );
    let Estimate {
        value, low, high, ..
    } = figures.mean();
    assert!(is_near(value, 2.0) && low < value && value < high);
    assert!(Estimate::share(50, 100).is_clear_of_zero());
}
