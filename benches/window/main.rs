//! The real window, in software at 1440×900. With `draw`, only Draw is measured.
//!
//! Needs Linux, Xvfb and xdotool. `docs/reference/performance.md` says what each figure covers.

mod draw;
mod harness;

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use harness::{Outcome, WIDTH, Window, Xvfb, median, milliseconds, report};
use oblong::{Change, City, Hour, Save, Term};

/// Rows of pixels that are watched: through the numbers of Review's turning points, and through the
/// chart of What if.
const TURNING_POINTS: std::ops::Range<u64> = 200..290;
const LARGE_CHART: std::ops::Range<u64> = 200..360;
/// Through the first line of the list on Timelines.
const FIRST_ROOT: std::ops::Range<u64> = 225..250;

/// The sample with one more decision, made in the very middle of the term.
fn with_a_decision_at_mid_term(folder: &Path) -> Outcome<(Term, PathBuf, usize)> {
    let sample = Term::open(
        City::built_in()?,
        &Save::load(concat!(env!("CARGO_MANIFEST_DIR"), "/saves/finished.json"))?,
    );
    let mut added = sample.decisions()[0].clone();
    added.hour = Hour(sample.hour().0 / 2);
    let (term, path) = (
        sample.branch(&Change::Add(added.clone()))?,
        folder.join("term.json"),
    );
    term.save().write(&path)?;
    let number = term
        .decisions()
        .iter()
        .position(|each| *each == added)
        .ok_or("the decision was not added")?
        + 1;
    Ok((term, path, number))
}

fn opening_and_review(xvfb: &Xvfb, window: &mut Window) -> Outcome<()> {
    let has_a_fall = |pixels: &[u8]| {
        pixels
            .chunks(4)
            .any(|pixel| pixel[2] > 150 && pixel[0] < 60)
    };
    let drawn = xvfb.until(TURNING_POINTS, has_a_fall)?;
    report(
        "A save's story drawn, from starting the program",
        milliseconds(window.started, drawn),
        "ms",
    );
    let changes = xvfb.changes()?;
    report(
        &format!(
            "The rest of its review, filled in {} times",
            changes.len() - 1
        ),
        milliseconds(drawn, changes[changes.len() - 1]),
        "ms",
    );
    Ok(())
}

/// Until the first bar of the list of roots is there. No answer is known beforehand.
fn first_answer(xvfb: &Xvfb, window: &mut Window) -> Outcome<()> {
    let is_coloured = |pixel: &[u8]| pixel[0].abs_diff(pixel[2]) > 60;
    let has_a_bar = |pixels: &[u8]| {
        pixels
            .chunks(WIDTH as usize * 4)
            .any(|row| row[4 * 1310..4 * 1370].chunks(4).any(is_coloured))
    };
    window.go_to("F1")?;
    let pressed = Instant::now();
    window.send("key --delay 0 F3")?;
    report(
        "The first answer to \"why?\", from key to pixels",
        milliseconds(pressed, xvfb.until(FIRST_ROOT, has_a_bar)?),
        "ms",
    );
    Ok(())
}

fn replaying(term: &Term, number: usize) -> Outcome<()> {
    let mut times = Vec::new();
    for weeks in [1, 2, 3, 2].repeat(5) {
        let started = Instant::now();
        let _branch = term.branch(&Change::Move(
            number,
            term.decisions()[number - 1].hour - weeks * 168,
        ))?;
        times.push(milliseconds(started, Instant::now()));
    }
    report("A branch from mid-term, median of 20", median(times), "ms");
    Ok(())
}

/// Moves the decision a week to and fro, so that each press needs a new branch.
fn branching(xvfb: &Xvfb, window: &mut Window, number: usize) -> Outcome<()> {
    window.go_to("F7")?;
    window.go_to(&format!(
        "c {} Return Left",
        "Down ".repeat(number).trim_end()
    ))?;
    let mut times = Vec::new();
    for key in ["Left", "Left", "Right", "Right"].repeat(5) {
        // Only the chart's own columns, since the editor beside it changes at once.
        let chart = |pixels: &[u8]| {
            pixels
                .chunks(WIDTH as usize * 4)
                .flat_map(|row| &row[4 * 700..4 * 1100])
                .copied()
                .collect::<Vec<u8>>()
        };
        let (before, pressed) = (
            chart(&xvfb.rows(LARGE_CHART.start..LARGE_CHART.start + 4)?),
            Instant::now(),
        );
        window.send(&format!("key --delay 0 {key}"))?;
        times.push(milliseconds(
            pressed,
            xvfb.until(LARGE_CHART.start..LARGE_CHART.start + 4, |pixels| {
                chart(pixels) != before
            })?,
        ));
        sleep(Duration::from_millis(400));
    }
    report(
        "The same in the window, from key to pixels",
        median(times),
        "ms",
    );
    window.go_to("Return")
}

fn moving_about(window: &mut Window) -> Outcome<()> {
    for (key, screen, [x, y]) in [
        ("F3", "Timelines", [400, 280]),
        ("F7", "What if", [500, 260]),
        ("F4", "Loops", [1180, 190]),
    ] {
        window.go_to(key)?;
        let moves = (0..100)
            .map(|step| format!("mousemove {} {y}", x + 2 * step))
            .collect();
        report(
            &format!("A cursor move on {screen}, mean of 100"),
            window.cost_of(moves, Duration::from_millis(60))?,
            "ms",
        );
        let zooms = ["plus", "minus"]
            .iter()
            .flat_map(|key| vec![format!("key {key}"); 6])
            .collect();
        report(
            &format!("A zoom on {screen}, mean of 12"),
            window.cost_of(zooms, Duration::from_millis(140))?,
            "ms",
        );
    }
    window.go_to("F3")?;
    let before = window.ticks()?;
    sleep(Duration::from_secs(5));
    report(
        "Processor time in five idle seconds",
        10.0 * (window.ticks()? - before) as f64,
        "ms",
    );
    Ok(())
}

/// From the first ten decisions, so that they share as little as can be with their parent.
fn ten_branches(xvfb: &Xvfb, term: &Term, parent: PathBuf) -> Outcome<()> {
    for number in 1..=10 {
        let mut save = term.branch(&Change::Drop(number))?.save();
        save.parent = Some("term.json".into());
        save.write(xvfb.folder.path().join(format!("branch-{number}.json")))?;
    }
    let mut window = xvfb.open(&[parent])?;
    xvfb.changes()?;
    for key in ["F3 bracketright", "F7", "F2"] {
        window.go_to(key)?;
    }
    report(
        "Peak memory with ten branches open",
        window.peak_megabytes()?,
        "MB",
    );
    Ok(())
}

fn main() -> Outcome<()> {
    let xvfb = Xvfb::new()?;
    draw::measure(&xvfb)?;
    if std::env::args().any(|it| it == "draw") {
        return Ok(());
    }
    let (term, path, number) = with_a_decision_at_mid_term(xvfb.folder.path())?;
    let mut window = xvfb.open(std::slice::from_ref(&path))?;
    opening_and_review(&xvfb, &mut window)?;
    first_answer(&xvfb, &mut window)?;
    replaying(&term, number)?;
    branching(&xvfb, &mut window, number)?;
    moving_about(&mut window)?;
    drop(window);
    ten_branches(&xvfb, &term, path)
}
