//! One term of `bench` with its whole record, beside the C that SDEverywhere generates for the same model.
//!
//! It needs `npm` and `cc`, and fetches the peer into Cargo's scratch folder on its first run.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use oblong::{City, Save, Term};

const PEER: &str = "@sdeverywhere/cli@0.7.41";
const CITY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cities/bench");
const ROUNDS: usize = 9;
const ONE_TERM: &str = "--one-term";

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    if std::env::args().any(|argument| argument == ONE_TERM) {
        return one_term();
    }
    // `cargo test --all-targets` runs this too, but without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let peer = build_peer()?;
    let (mut our_times, mut their_times, mut peak) = (Vec::new(), Vec::new(), String::new());
    // Turn about, so that whatever else the machine is doing falls on both.
    for _ in 0..ROUNDS {
        let (our_time, ours) = timed(Command::new(std::env::current_exe()?).arg(ONE_TERM))?;
        let (their_time, theirs) = timed(&mut Command::new(&peer))?;
        let (value, memory) = ours.split_once('\n').ok_or("the term printed no peak")?;
        let their_value = theirs.split_whitespace().last().ok_or("the peer printed nothing")?;
        if (value.parse::<f64>()? - their_value.parse::<f64>()?).abs() > 1e-9 {
            return Err(format!("the last variable ends at {value} here and at {their_value} in the peer").into());
        }
        our_times.push(our_time);
        their_times.push(their_time);
        peak = memory.trim().to_owned();
    }
    let (ours, theirs) = (median(our_times), median(their_times));
    println!("Whole processes, median of {ROUNDS}:");
    println!("  Oblong, with its record           {:6.0} ms, peak memory {peak}", ours * 1e3);
    println!("  SDEverywhere -O2, daily values    {:6.0} ms", theirs * 1e3);
    println!("  Oblong takes {:.2} of the peer's time", ours / theirs);
    Ok(())
}

fn one_term() -> Outcome<()> {
    let term = Term::open(City::load(CITY)?, &Save::load(Path::new(CITY).join("save.json"))?);
    println!("{}", term.sample(term.city().variable("v599", None)?, term.hour()).actual);
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    println!(
        "{}",
        kibibytes.map_or("not measured on this system".into(), |size| format!("{:.1} MB", size * 1024.0 / 1e6))
    );
    Ok(())
}

/// The peer keeps its results in memory, as a term does, so that its time is its arithmetic and not its printing.
fn build_peer() -> Outcome<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sdeverywhere");
    let program = folder.join("bench-O2");
    if program.exists() {
        return Ok(program);
    }
    eprintln!("Building {PEER} and its model…");
    fs::create_dir_all(&folder)?;
    fs::copy(Path::new(CITY).join("bench.mdl"), folder.join("bench.mdl"))?;
    fs::write(folder.join("package.json"), "{}")?;
    let outputs: Vec<String> = (0..600).map(|number| format!("x{number}")).collect();
    fs::write(
        folder.join("spec.json"),
        serde_json::json!({ "inputVarNames": [], "outputVarNames": outputs }).to_string(),
    )?;
    fs::write(folder.join("last.c"), include_str!("sdeverywhere_main.c"))?;
    let run = |program: &str, arguments: &[&str]| timed(Command::new(program).args(arguments).current_dir(&folder));
    run("npm", &["install", "--no-audit", "--no-fund", PEER])?;
    run("npx", &["sde", "generate", "--outformat=c", "--spec", "spec.json", "bench.mdl"])?;
    let runtime = "node_modules/@sdeverywhere/cli/src/c";
    let sources = ["model.c", "vensim.c"].map(|file| format!("{runtime}/{file}"));
    run("cc", &["-O2", "-I", runtime, "build/bench.c", "last.c", &sources[0], &sources[1], "-lm", "-o", "bench-O2"])?;
    Ok(program)
}

/// Seconds, and standard output.
fn timed(command: &mut Command) -> Outcome<(f64, String)> {
    let started = Instant::now();
    let output = command.output().map_err(|error| format!("{command:?} did not start: {error}"))?;
    let seconds = started.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((seconds, String::from_utf8(output.stdout)?))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
