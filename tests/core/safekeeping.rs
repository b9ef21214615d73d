//! No kill, full disk or slip of the hand costs a file.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use oblong::{Hour, Save};

use crate::commands::oblong_in;
use crate::small_disk::SmallDisk;
use crate::tiny::folder;

const TAP: &str = "box tap, decided by=Palace\nbox tub\ntap -> tub";
const VICTIM: &str = "OBLONG_SAVE_UNTIL_KILLED";

/// Long enough that writing it takes a while.
fn numbered(number: i32) -> Save {
    let mut save = Save::new(1, Hour(number));
    save.name = Some(format!("{number} ").repeat(40_000));
    save
}

fn names_in(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

/// The test runs itself as the process to be killed. A kill counts only if it left a temporary
/// file, and so fell in mid-write.
#[test]
fn two_hundred_kills_in_mid_write_lose_nothing() {
    if let Some(file) = std::env::var_os(VICTIM) {
        for number in Save::load(&file).unwrap().hour.0 + 1.. {
            numbered(number).write(&file).unwrap();
            eprintln!("{number}");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("term.json");
    numbered(0).write(&file).unwrap();
    let mut kills = 0;
    for attempt in 0..20_000 {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["two_hundred_kills", "--nocapture"])
            .env(VICTIM, &file)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut saved = BufReader::new(victim.stderr.take().unwrap())
            .lines()
            .map(|line| line.unwrap().parse::<i32>().unwrap());
        let first = saved.next().unwrap();
        std::thread::sleep(Duration::from_micros(attempt * 137 % 4000));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let (last, found) = (saved.last().unwrap_or(first), Save::load(&file).unwrap());
        assert!(
            found == numbered(last) || found == numbered(last + 1),
            "after save {last}, the file holds {}",
            found.hour
        );
        for stray in names_in(folder.path())
            .into_iter()
            .filter(|path| *path != file)
        {
            std::fs::remove_file(stray).unwrap();
            kills += 1;
        }
        if kills == 200 {
            return;
        }
    }
    panic!("only {kills} kills fell in mid-write");
}

#[test]
#[ignore = "run by .ci/small-disk"]
fn on_a_small_disk_that_is_full_or_locked_the_last_good_save_stays_whole() {
    let folder = folder(TAP);
    let saves = folder.path().join("saves");
    let disk = SmallDisk::at(&saves);
    let run = |seed: u64| {
        oblong_in(
            &folder,
            &format!("run --seed {seed} -o saves/term.json --city ."),
        )
    };
    run(1).succeeded();
    let good = std::fs::read(saves.join("term.json")).unwrap();
    for (mishap, expected) in [
        (SmallDisk::fill as fn(&_), "Free some space"),
        (SmallDisk::lock, "read-only"),
    ] {
        mishap(&disk);
        let said = run(2).exited(1);
        assert!(
            said.starts_with("saves/term.json: this file could not be written")
                && said.contains(expected),
            "{said}"
        );
        disk.free();
        assert_eq!(
            (
                std::fs::read(saves.join("term.json")).unwrap(),
                names_in(&saves).len()
            ),
            (good.clone(), 1)
        );
    }
    run(2).succeeded();
}

#[test]
fn a_save_that_has_been_protected_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("term.json");
    Save::new(1, Hour(0)).write(&file).unwrap();
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();
    assert!(
        Save::new(2, Hour(0))
            .write(&file)
            .unwrap_err()
            .to_string()
            .contains("permission denied")
    );
    assert_eq!(Save::load(&file).unwrap().seed, 1);
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let within = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => BTreeMap::from([(path.clone(), std::fs::read(path).unwrap())]),
    };
    names_in(folder).into_iter().flat_map(within).collect()
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let folder = folder(TAP);
    let run = |line: &str| oblong_in(&folder, &format!("{line} --city ."));
    run("run --seed 1 -o term.json").succeeded();
    run("study --seeds 1..4 -o part.json").succeeded();
    std::fs::write(
        folder.path().join("series.csv"),
        "day,box,value\n2,tub,1.1\n",
    )
    .unwrap();
    let before = contents(folder.path());
    for line in [
        "branch term.json --add tap=2 --at 1 -o term.json",
        "branch term.json --add tap=2 --at 1 -o config/../term.json",
        "pack term.json -o term.json",
        "report term.json -o ./term.json",
        "merge part.json -o part.json",
        "run --seed 1 -o config/boxes.csv",
        "study --seeds 1..2 -o diagrams/page.csv",
        "new .",
        "import diagrams/page.csv -o .",
        "import series.csv -o series.csv",
    ] {
        run(line).exited(1);
        assert!(contents(folder.path()) == before, "{line}");
    }
}
