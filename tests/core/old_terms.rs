//! A term opens as it was played, whatever has become of its city.

use oblong::store::archive::releases;
use oblong::{City, Decision, Hour, Save, Term};
use tempfile::TempDir;

use crate::commands::oblong_in;
use crate::tiny::{files, fixture, folder};

const THEN: &str = "city, term=2d\nbox tap, decided by=Palace\nbox plug, decided by=Palace\nbox tub\ntap -> tub\nplug -> tub";
const NOW: &str = "city, term=2d\nbox tap, decided by=Palace\nbox tub\ntap -> tub, strength=0.5";
/// 1 + (2 − 1) + (1.25 − 1)
const AS_PLAYED: &str = "48,tub,,2.25,2.25\n";

fn played() -> TempDir {
    let folder = folder(THEN);
    for line in [
        "run --seed 1 -o first.json",
        "branch first.json --add tap=2 --at 0 -o second.json",
        "branch second.json --add plug=1.25 --at 5 -o term.json",
    ] {
        oblong_in(&folder, &format!("{line} --city .")).succeeded();
    }
    folder
}

#[test]
fn an_old_term_opens_as_it_was_played_and_beside_todays_city() {
    let folder = played();
    assert_eq!(
        std::fs::read_dir(folder.path().join("data/played-in"))
            .unwrap()
            .count(),
        1
    );
    assert!(
        oblong_in(&folder, "revisit term.json")
            .succeeded()
            .starts_with("The city has not changed")
    );
    files(NOW)
        .iter()
        .for_each(|(path, text)| std::fs::write(folder.path().join(path), text).unwrap());

    let said = oblong_in(&folder, "export term.json --what values --box tub").exited(0);
    assert!(
        said.contains(AS_PLAYED) && said.contains("The city has changed since"),
        "{said}"
    );
    let said = oblong_in(&folder, "export term.json --what values --box tub --city .").exited(0);
    assert!(
        said.contains("48,tub,,1.5,1.5\n") && said.contains("Decision 2 (plug"),
        "{said}"
    );
    let said = oblong_in(&folder, "revisit term.json").succeeded();
    assert!(
        said.contains("Skipped today\n  Decision 2 (plug") && said.contains("tap → tub"),
        "{said}"
    );
}

#[test]
fn a_packed_save_opens_where_its_city_has_never_been() {
    let (here, there) = (played(), tempfile::tempdir().unwrap());
    oblong_in(&here, "pack term.json -o sent.json").succeeded();
    std::fs::copy(
        here.path().join("sent.json"),
        there.path().join("sent.json"),
    )
    .unwrap();
    drop(here);
    assert!(
        oblong_in(&there, "export sent.json --what values --box tub")
            .exited(0)
            .ends_with(AS_PLAYED)
    );
}

#[test]
fn a_replay_that_differs_in_the_same_city_is_reported() {
    let folder = played();
    let (file, city) = (
        folder.path().join("term.json"),
        City::load(&folder).unwrap(),
    );
    let mut save = Save::load(&file).unwrap();
    assert!(!Term::open(city.clone(), &save).differs_from_its_save());
    save.decisions[0].value = 2.000_000_000_000_001;
    assert!(Term::open(city, &save).differs_from_its_save());
    save.write(file).unwrap();
    assert!(
        oblong_in(&folder, "review term.json")
            .exited(0)
            .contains("do not take it for what happened")
    );
}

#[test]
fn each_released_city_is_found_by_its_fingerprint_and_replays_to_the_same_bits() {
    assert_eq!(
        releases().count(),
        std::fs::read_dir(fixture("releases")).unwrap().count() - 1,
        "all but the README"
    );
    for release in releases() {
        let mut bare = Save::new(release.seed, release.hour);
        bare.fingerprint = release.fingerprint.clone();
        let city = bare.city().unwrap().unwrap();
        assert_eq!(Some(city.fingerprint()), release.fingerprint.as_deref());
        assert!(release.checksum.is_some() && !release.decisions.is_empty());
        assert_eq!(Term::open(city, &release).notes(), [""; 0]);
    }
    assert!(releases().next().is_some());
}

#[test]
fn the_samples_carry_checksums_that_hold() {
    for file in std::fs::read_dir(fixture("saves")).unwrap() {
        let save = Save::load(file.unwrap().path()).unwrap();
        assert!(
            save.checksum.is_some()
                && !Term::open(City::built_in().unwrap(), &save).differs_from_its_save()
        );
    }
}

#[test]
fn a_decision_with_two_reasons_to_be_skipped_is_listed_once() {
    let mut save = Save::new(1, Hour(200));
    save.decisions
        .push(Decision::new(Hour(100), "gone", None, 2.0));
    let today = crate::tiny::city("box a, kind=piles up, start=2\nending over, when=a > 1");
    let term = Term::open(today, &save);
    assert!(term.hour() < Hour(100));
    assert_eq!(term.notes().len(), 1, "{:?}", term.notes());
}
