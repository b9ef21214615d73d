//! Other tools' diagrams, as cities that run. Only structure comes across, and all that is assumed
//! is listed.

mod calibration;
mod drawing;
mod graph;
mod kumu;
mod loops;
mod loopy;
mod table;
mod vensim;
mod writing;
mod xmile;

use std::collections::BTreeSet;
use std::path::Path;

use drawing::Drawing;

use super::disk::{read_file, replace_file};
use crate::model::input::{Origin, check_is_text, decode, is_json, plain_json};
use crate::model::words::{counted, listed};
use crate::model::{City, Error, Hour, WEEK};
use crate::sim::{Decision, Save};

pub const NUDGED: &str = "nudged.json";
pub const NOTES: &str = "assumed.txt";

pub struct Imported {
    pub city: City,
    /// A term in which one box is nudged up.
    pub nudged: Save,
    /// The boxes that drawn arrows join; and those arrows, marked the same, opposite, or neither.
    pub counts: [usize; 4],
    /// All that was assumed, changed or left out.
    pub notes: Vec<String>,
}

type ReadFormat = fn(&str, &Origin, &mut Drawing) -> Result<(), Error>;

/// By what the text looks like, since people rename files.
fn reader_for(text: &str) -> ReadFormat {
    let plain = plain_json(text);
    let start = if is_json(&plain) { &plain } else { text }.trim_start();
    match start.chars().next() {
        _ if text.contains(vensim::SKETCH) || start.starts_with("{UTF-8}") => vensim::read,
        Some('<') => xmile::read,
        Some('{') => kumu::read,
        Some('[') => loopy::read,
        _ if start
            .lines()
            .take(3)
            .any(|line| line.contains("data=[") || line.contains("data=%5B")) =>
        {
            loopy::read
        }
        _ => table::read,
    }
}

/// `source` is a file, or a Loopy link itself.
pub fn import(source: &Path) -> Result<Imported, Error> {
    let link = source
        .to_str()
        .filter(|text| text.contains("data=") && !source.exists());
    let origin =
        Origin::file(link.map_or_else(|| source.display().to_string(), |_| "the link".to_owned()));
    let bytes = link.map_or_else(
        || read_file(source).map_err(|message| origin.fault(message)),
        |link| Ok(link.into()),
    )?;
    let stem = source
        .file_name()
        .filter(|_| link.is_none())
        .and_then(|name| name.to_str()?.split('.').next());
    import_bytes(&bytes, &origin.file, stem.unwrap_or_default())
}

/// `file` is what faults call it, and `stem` is what the city is named from.
pub fn import_bytes(bytes: &[u8], file: &str, stem: &str) -> Result<Imported, Error> {
    let origin = Origin::file(file);
    if bytes.starts_with(b"PK\x03\x04") {
        let message = "this is a workbook or an archive. Save its sheet of connections as CSV, and import that.";
        return Err(origin.fault(message).into());
    }
    let (text, mut drawing) = (decode(bytes), Drawing::default());
    check_is_text(file, &text)?;
    reader_for(&text)(&text, &origin, &mut drawing)?;
    if drawing.edges.is_empty() {
        let message =
            "there is no arrow here to import. Draw one, or check that it is the right file.";
        return Err(origin.fault(message).into());
    }
    drawing::check_size(drawing.nodes.len(), drawing.edges.len(), &origin)?;
    let name = Some(stem.replace(['_', '-'], " "))
        .filter(|name| !name.trim().is_empty())
        .unwrap_or("Diagram".into());

    let loops = loops::named(&mut drawing);
    let calibration = calibration::choose(&mut drawing);
    let city = City::from_files(writing::files(&name, &drawing, &loops, &calibration))?;
    let first = loops
        .iter()
        .find(|each| each.edges.len() > 1)
        .map_or(0, |each| each.edges[0]);
    let nudged_box = &drawing.nodes[drawing.edges[first].cause].name;
    let mut nudged = Save::new(1, city.whole_span().end);
    nudged.decisions.push(Decision::new(
        Hour(2 * WEEK),
        nudged_box,
        None,
        1.0 + calibration::NUDGE,
    ));
    (nudged.name, nudged.fingerprint) = (
        Some(format!("A nudge to {nudged_box}")),
        Some(city.fingerprint().to_owned()),
    );
    let drawn = |sign| {
        drawing
            .edges
            .iter()
            .filter(|edge| !edge.is_flow && edge.is_opposite == sign)
            .count()
    };
    let joined: BTreeSet<usize> = drawing
        .edges
        .iter()
        .filter(|edge| !edge.is_flow)
        .flat_map(|edge| [edge.cause, edge.effect])
        .collect();
    let counts = [
        joined.len(),
        drawn(Some(false)),
        drawn(Some(true)),
        drawn(None),
    ];
    Ok(Imported {
        notes: writing::notes(&drawing, &calibration),
        city,
        nudged,
        counts,
    })
}

impl Imported {
    pub fn summary(&self) -> String {
        let [boxes, same, opposite, unsigned] = self.counts;
        let flows = self.city.arrows().len() - same - opposite - unsigned;
        let others = self.city.box_ids().len() - boxes;
        let (arrows, boxes) = (
            counted(same + opposite + unsigned, "arrow"),
            counted(boxes, "box"),
        );
        let mut parts = vec![format!(
            "{arrows} joining {boxes} ({same} +, {opposite} −, {unsigned} unsigned)"
        )];
        parts.extend((flows > 0).then(|| format!("{flows} more from flows to their stocks")));
        parts.extend((others > 0).then(|| counted(others, "other box")));
        parts.push(counted(self.city.loop_ids().len(), "named loop"));
        let parts = listed(parts, "and");
        format!(
            "{}: {parts}. This is the diagram's structure, and not its equations.",
            self.city.name()
        )
    }

    /// Into a new or an empty folder.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        super::cities::write_city(&self.city, folder)?;
        self.nudged.write(folder.join(NUDGED))?;
        replace_file(
            &folder.join(NOTES),
            format!("{}\n\n{}\n", self.summary(), self.notes.join("\n")).as_bytes(),
        )
    }
}
