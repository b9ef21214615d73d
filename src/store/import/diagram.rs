//! A drawing with no equations to run, as a city of pushes, and all that was assumed to make it one.

use super::calibration::{self, Calibration, DELAY_DAYS, NUDGE};
use super::drawing::{Delay, Drawing};
use super::loops::{self, NamedLoop};
use super::pages::{self, File, table};
use crate::model::tables::BOXES;
use crate::model::words::listed;
use crate::model::{City, DAY, Error, Hour, WEEK};
use crate::sim::Decision;

pub struct Diagram {
    pub city: City,
    /// To a box on the first loop.
    pub nudge: Decision,
    pub notes: Vec<String>,
}

/// The drawing must have an arrow. `claim` is shown with each page.
pub fn calibrated(
    name: &str,
    drawing: &mut Drawing,
    claim: &str,
    notice: Option<&str>,
) -> Result<Diagram, Error> {
    let loops = loops::named(drawing);
    let calibration = calibration::choose(drawing);
    let first = loops
        .iter()
        .find(|each| each.edges.len() > 1)
        .map_or(0, |each| each.edges[0]);
    let nudged = &drawing.nodes[drawing.edges[first].cause].name;
    Ok(Diagram {
        city: City::from_files(files(name, drawing, claim, notice, &loops, &calibration))?,
        nudge: Decision::new(Hour(2 * WEEK), nudged, None, 1.0 + NUDGE),
        notes: notes(drawing, &calibration),
    })
}

fn length(delay: Delay) -> String {
    match delay {
        Delay::None => String::new(),
        Delay::Marked => format!("{DELAY_DAYS}d"),
        Delay::Hours(hours) | Delay::Fixed(hours) if hours % f64::from(DAY) == 0.0 => {
            format!("{}d", hours / f64::from(DAY))
        }
        Delay::Hours(hours) | Delay::Fixed(hours) => format!("{hours}h"),
    }
}

fn files(
    name: &str,
    drawing: &Drawing,
    claim: &str,
    notice: Option<&str>,
    loops: &[NamedLoop],
    calibration: &Calibration,
) -> Vec<File> {
    let (name, pace) = (toml::Value::from(name), calibration.pace_in_days);
    let notice = notice.map_or(String::new(), |it| {
        format!("notice = {}\n", toml::Value::from(it))
    });
    let settings = format!(
        "name = {name}\n{notice}term = \"1y\"\nrun_in = \"0h\"\n\n[defaults]\npace = \"{pace}d\"\nchecked = \"always\"\n"
    );
    let boxes = drawing
        .nodes
        .iter()
        .zip(&calibration.piles)
        .map(|(node, &piles)| {
            let kind = if piles { "piles up" } else { "settles" };
            [&node.name, kind, "Palace", &node.about].map(String::from)
        });
    let mut files = vec![
        ("config/city.toml".to_owned(), settings.into()),
        (
            BOXES.to_string(),
            table(["box", "kind", "decided by", "about"], boxes),
        ),
    ];
    let columns = ["wait", "length", "strength", "loops", "notes"];
    files.extend(pages::files(drawing, claim, columns, |at| {
        let edge = drawing.edges[at];
        let on = loops.iter().filter(|each| each.edges.contains(&at));
        let on: Vec<&str> = on.map(|each| &*each.name).collect();
        let wait = match edge.delay {
            Delay::None => "",
            Delay::Fixed(_) => "delay",
            Delay::Marked | Delay::Hours(_) => "gradual",
        };
        let note = if edge.is_opposite.is_none() {
            "The sign is assumed."
        } else {
            ""
        };
        let strength = calibration.strengths[at].to_string();
        [
            wait.into(),
            length(edge.delay),
            strength,
            on.join("|"),
            note.into(),
        ]
    }));
    files
}

fn notes(drawing: &Drawing, calibration: &Calibration) -> Vec<String> {
    let (nodes, edges) = (&drawing.nodes, &drawing.edges);
    let mut notes = vec![format!(
        "The term is a year. Every box starts at normal, and can be set as a decision. A push of 1 adds 1 to a pile in {} days, which is about as quick as lets a nudge of {NUDGE} stay off the limits.",
        calibration.pace_in_days
    )];
    let assumed = nodes
        .iter()
        .zip(&calibration.piles)
        .filter(|(node, piles)| **piles && !node.is_stock);
    notes.extend(assumed.map(|(node, _)| format!("Pile assumed: {}.", node.name)));
    for &edge in edges.iter().filter(|edge| edge.is_opposite.is_none()) {
        notes.push(format!("Sign assumed to be +: {}.", drawing.name_of(edge)));
    }
    for &edge in edges {
        let assumed = match edge.delay {
            Delay::None | Delay::Fixed(_) => continue,
            Delay::Marked => format!("Wait assumed to be {DELAY_DAYS} days, gradual"),
            Delay::Hours(_) => format!("Wait of {} assumed to be gradual", length(edge.delay)),
        };
        notes.push(format!("{assumed}: {}.", drawing.name_of(edge)));
    }
    for (&edge, strength) in edges.iter().zip(&calibration.strengths) {
        notes.push(format!(
            "Strength assumed to be {strength}: {}.",
            drawing.name_of(edge)
        ));
    }
    let mut is_alone = vec![true; nodes.len()];
    for edge in edges {
        (is_alone[edge.cause], is_alone[edge.effect]) = (false, false);
    }
    let alone = nodes.iter().zip(is_alone).filter(|&(_, is_alone)| is_alone);
    let alone = listed(alone.map(|(node, _)| &node.name), "and");
    if !alone.is_empty() {
        notes.push(format!(
            "In the box list but on no page, for want of an arrow: {alone}."
        ));
    }
    notes
}
