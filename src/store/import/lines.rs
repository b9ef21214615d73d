//! Arrows typed one to a line, as beside Draw's sheet.

use super::calibration::DELAY_DAYS;
use super::drawing::{Delay, Drawing, Edge, check_size};
use crate::model::draft::{TypedWait, read_lines};
use crate::model::input::{Origin, Report, length_in_hours};
use crate::model::{DAY, Error};

pub fn read(text: &str, origin: &Origin, drawing: &mut Drawing) -> Result<(), Error> {
    check_size(0, read_lines(text).count(), origin)?;
    let report = Report::default();
    for (number, line) in read_lines(text) {
        let refuse = |problem| report.refuse(&Origin::line(&origin.file, number), problem);
        let Ok(line) = line.map_err(refuse) else {
            continue;
        };
        let cause = drawing.node(&line.cause);
        if let Some(effect) = line.effect.map(|name| drawing.node(&name)) {
            drawing.add_edge(Edge {
                cause,
                effect,
                is_opposite: line.is_opposite,
                delay: line.wait.map_or(Delay::None, delay),
                ..Edge::default()
            });
        }
    }
    report.finish().map(drop)
}

fn delay(wait: TypedWait) -> Delay {
    match (length_in_hours(&wait.length, false), wait.is_all_at_once) {
        (Ok(hours), true) => Delay::Fixed(hours.round()),
        (Ok(hours), false) => Delay::Hours(hours),
        (Err(_), true) => Delay::Fixed(DELAY_DAYS * f64::from(DAY)),
        (Err(_), false) => Delay::Marked,
    }
}
