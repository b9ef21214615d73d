//! The program by itself, with none of the project's files about.

use std::process::Stdio;

use crate::commands::{Ran, command, oblong, oblong_in};

#[test]
fn it_lives_explains_and_branches_a_term_from_an_empty_folder() {
    let folder = tempfile::tempdir().unwrap();
    oblong_in(&folder, "run --seed 7 --hours 2000 -o term.json").succeeded();
    assert!(
        oblong_in(&folder, "explain term.json --box treasury")
            .succeeded()
            .starts_with("Treasury")
    );
    oblong_in(
        &folder,
        "branch term.json --cut unheard --box trust -o cut.json",
    )
    .succeeded();
    assert!(
        oblong_in(&folder, "compare term.json cut.json --json")
            .succeeded()
            .contains("\"same_luck\": true")
    );
}

#[test]
fn it_gives_its_version_and_every_command_an_example_and_a_completion() {
    assert_eq!(
        oblong(&["--version"]).succeeded(),
        concat!("oblong ", env!("CARGO_PKG_VERSION"), "\n")
    );
    let help = oblong(&["--help"]).succeeded();
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|name| *name != "help").collect();
    assert!(commands.len() > 15);
    let scripts = ["bash", "zsh", "fish", "powershell"]
        .map(|shell| oblong(&["completions", shell]).succeeded());
    for name in commands {
        assert!(
            oblong(&[name, "--help"])
                .succeeded()
                .contains(&format!("\n  oblong {name}")),
            "{name}"
        );
        assert!(scripts.iter().all(|script| script.contains(name)), "{name}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = tempfile::tempdir().unwrap();
    oblong_in(&folder, "run --seed 7 --hours 200 -o term.json").succeeded();
    for line in [
        "export term.json --what values",
        "review term.json --json",
        "check",
        "completions bash",
        "study --seeds 1..2 --csv",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut program = command(
            folder.path(),
            folder.path(),
            &line.split(' ').collect::<Vec<_>>(),
        );
        assert_eq!(
            Ran(program.stdout(Stdio::from(writer)).output().unwrap()).exited(0),
            "",
            "{line}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn its_data_its_desktop_entry_and_its_icon_go_where_linux_expects_them() {
    let folder = crate::tiny::folder("box a");
    for line in [
        &["launcher"][..],
        &["run", "--seed", "1", "-o", "term.json", "--city", "."],
    ] {
        let mut program = command(folder.path(), "".as_ref(), line);
        Ran(program
            .env("HOME", folder.path())
            .env_remove("XDG_DATA_HOME")
            .output()
            .unwrap())
        .succeeded();
    }
    let shared = folder.path().join(".local/share");
    let entry = std::fs::read_to_string(shared.join("applications/oblong.desktop")).unwrap();
    assert!(
        entry.contains("\nIcon=oblong\n") && entry.contains("\nExec=\"/"),
        "{entry}"
    );
    assert!(
        shared
            .join("icons/hicolor/scalable/apps/oblong.svg")
            .is_file()
            && shared.join("oblong/played-in").is_dir()
    );
}
