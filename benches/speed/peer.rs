//! The C that SDEverywhere generates for `bench`. It needs `npm` and `cc`, and is fetched into
//! Cargo's scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cities::BENCH;
use crate::{Outcome, timed};

const PEER: &str = "@sdeverywhere/cli@0.7.41";
const BUILDS: [(&str, &[&str]); 2] = [
    ("bench-O2", &[]),
    ("bench-fast", &["-ffinite-math-only", "-fno-signed-zeros"]),
];

/// The peer keeps its results in memory, as a term does, so that its time is its arithmetic and not
/// its printing.
pub fn build() -> Outcome<[PathBuf; 2]> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sdeverywhere");
    let programs = BUILDS.map(|(name, _)| folder.join(name));
    if programs.iter().all(|program| program.exists()) {
        return Ok(programs);
    }
    eprintln!("Building {PEER} and its model…");
    fs::create_dir_all(&folder)?;
    fs::copy(Path::new(BENCH).join("bench.mdl"), folder.join("bench.mdl"))?;
    fs::write(folder.join("package.json"), "{}")?;
    let outputs: Vec<String> = (0..600).map(|number| format!("x{number}")).collect();
    fs::write(
        folder.join("spec.json"),
        serde_json::json!({ "inputVarNames": [], "outputVarNames": outputs }).to_string(),
    )?;
    fs::write(folder.join("last.c"), include_str!("sdeverywhere_main.c"))?;
    let run = |program: &str, arguments: &[&str]| {
        timed(Command::new(program).args(arguments).current_dir(&folder))
    };
    run("npm", &["install", "--no-audit", "--no-fund", PEER])?;
    run(
        "npx",
        &[
            "sde",
            "generate",
            "--outformat=c",
            "--spec",
            "spec.json",
            "bench.mdl",
        ],
    )?;
    let runtime = "node_modules/@sdeverywhere/cli/src/c";
    let sources = ["model.c", "vensim.c"].map(|file| format!("{runtime}/{file}"));
    for (name, flags) in BUILDS {
        let files = ["build/bench.c", "last.c", &sources[0], &sources[1]];
        run(
            "cc",
            &[&["-O2", "-I", runtime], flags, &files, &["-lm", "-o", name]].concat(),
        )?;
    }
    Ok(programs)
}
