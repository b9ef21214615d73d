//! An edit to a model of 30 boxes, and a drag on a page of 80.

use std::thread::sleep;
use std::time::{Duration, Instant};

use oblong::model::Document;
use oblong::model::draft::{Change, Draft};
use oblong::store::journal::write_changes;

use super::harness::{HEIGHT, Outcome, WIDTH, Window, Xvfb, median, milliseconds, report};

/// The middle of the sheet, and its width.
const MIDDLE: [u64; 2] = [564, 468];
const SHEET: usize = 1129;

/// Rows of boxes, each pushing the next, with a wait on every third arrow and an arrow back up from
/// every other box. The fifth box of the fifth row is at the middle of a page of 81.
fn open(xvfb: &Xvfb, count: usize, across: usize) -> Outcome<Window<'_>> {
    let onward = (0..count).map(|at| {
        let wait = if at % 3 == 2 { " 2d" } else { "" };
        format!("box {at} -> box {}{wait}\n", (at + 1) % count)
    });
    let back = (across..count).step_by(2);
    let back = back.map(|at| format!("box {at} -> box {} -\n", at - across));
    let place = |at: usize| {
        let (row, step) = (at / across, at % across);
        let column = if row % 2 == 0 {
            step
        } else {
            across - 1 - step
        };
        Change::Move(
            format!("box {at}"),
            [190.0 * column as f64, 125.0 * row as f64],
        )
    };
    let text = Change::Type(onward.chain(back).collect());
    let changes = Vec::from_iter([text].into_iter().chain((0..count).map(place)));
    let (draft, _) = Draft::blank().changed("model", &changes)?;
    let folder = xvfb.folder.path().join(format!("boxes-{count}"));
    write_changes(&folder, &Document::default(), draft.document())?;
    let mut window = xvfb.open(&["--city".into(), folder])?;
    xvfb.changes()?;
    window.go_to("F10")?;
    Ok(window)
}

/// Flipping the first arrow turns every later box's timeline over. The time runs until the lower half
/// of the sheet, where that arrow is not, has changed.
fn editing(xvfb: &Xvfb) -> Outcome<()> {
    let (mut window, mut times) = (open(xvfb, 30, 6)?, Vec::new());
    window.go_to("period period")?;
    let rows = MIDDLE[1] + 100..MIDDLE[1] + 150;
    let sheet = |pixels: &[u8]| {
        let rows = pixels.chunks(WIDTH as usize * 4);
        Vec::from_iter(rows.flat_map(|row| &row[..4 * SHEET]).copied())
    };
    for _ in 0..21 {
        let (before, pressed) = (sheet(&xvfb.rows(rows.clone())?), Instant::now());
        window.send("key --delay 0 s")?;
        let drawn = xvfb.until(rows.clone(), |pixels| sheet(pixels) != before)?;
        times.push(milliseconds(pressed, drawn));
        sleep(Duration::from_millis(300));
    }
    report(
        "An edit to 30 boxes, key to new run, median of 21",
        median(times),
        "ms",
    );
    Ok(())
}

/// The mouse takes a box by its name, and goes round a small square between the others.
fn dragging(xvfb: &Xvfb) -> Outcome<()> {
    let mut window = open(xvfb, 81, 9)?;
    let [x, y] = [MIDDLE[0], MIDDLE[1] - 12];
    window.send(&format!(
        "mousemove {x} {y} mousedown 1 sleep 0.2 mousemove {} {y}",
        x + 8
    ))?;
    xvfb.changes()?;
    let before = xvfb.rows(0..HEIGHT)?;
    let moves = (0..100).map(|step| format!("mousemove {} {}", x + 10 + step % 40, y - step % 20));
    let cost = window.cost_of(moves.collect(), Duration::from_millis(60))?;
    let changed = before
        .iter()
        .zip(xvfb.rows(0..HEIGHT)?)
        .filter(|(old, new)| *old != new);
    if !(1_000..200_000).contains(&changed.count()) {
        return Err("the drag did not move one box".into());
    }
    report("A box dragged among 81, a frame, mean of 100", cost, "ms");
    window.send("mouseup 1")
}

pub fn measure(xvfb: &Xvfb) -> Outcome<()> {
    editing(xvfb)?;
    dragging(xvfb)
}
