//! Other tools' models and diagrams, as cities that run. A model keeps its equations if Oblong can
//! run them all. Otherwise only its structure comes across. All that is assumed is listed.

mod calibration;
mod diagram;
mod drawing;
mod equations;
mod formats;
mod graph;
mod kumu;
mod lines;
mod loops;
mod loopy;
mod pages;
mod summary;
mod table;
mod typed;
mod vensim;
mod xmile;

use std::path::Path;

use drawing::{Drawing, tidy};
use equations::{Model, Obstacle, Running};

use super::disk::{read_file, replace_file};
use crate::model::input::{Origin, Report, decode};
use crate::model::words::listed;
use crate::model::{BoxId, City, Error, Fault, Hour};
use crate::sim::{Decision, Save};

pub const RUN: &str = "run.json";
pub const NUDGED: &str = "nudged.json";
pub const NOTES: &str = "assumed.txt";

/// A city takes no more boxes, so there is no use in translating more.
const MOST_VARIABLES: usize = 20_000;
const MOST_REASONS: usize = 50;
const AS_DRAWN: &str = "An imported diagram: its arrows are as drawn, and its numbers are assumed.";

pub struct Imported {
    pub city: City,
    /// The run as its author wrote it. There is none unless the city runs the file's equations.
    pub run: Option<Save>,
    /// A term in which one box is nudged up. A model with no constant to nudge has its plain run.
    pub nudged: Save,
    /// The boxes that drawn arrows join; and those arrows, marked the same, opposite, or neither.
    pub counts: [usize; 4],
    /// All that was assumed, changed or left out.
    pub notes: Vec<String>,
    summary: String,
}

/// `source` is a file, or a Loopy link itself.
pub fn import(source: &Path) -> Result<Imported, Error> {
    let is_a_link =
        |text: &&str| (text.contains("data=") || loopy::is_a_link(text)) && !source.exists();
    if let Some(link) = source.to_str().filter(is_a_link) {
        return import_bytes(link.as_bytes(), "the link", "");
    }
    let origin = Origin::file(source.display());
    let bytes = read_file(source).map_err(|message| origin.fault(message))?;
    let stem = source
        .file_name()
        .and_then(|name| name.to_str()?.split('.').next());
    import_bytes(&bytes, &origin.file, stem.unwrap_or_default())
}

/// `file` is what faults call it, and `stem` is what the city is named from.
pub fn import_bytes(bytes: &[u8], file: &str, stem: &str) -> Result<Imported, Error> {
    let (origin, text, mut drawing) = (Origin::file(file), decode(bytes), Drawing::default());
    let source = formats::read(bytes, &text, &origin, &mut drawing)?;
    let name = Some(tidy(&stem.replace(['_', '-'], " "))).filter(|name| !name.is_empty());
    let (name, counts) = (name.unwrap_or("Diagram".into()), summary::counts(&drawing));
    let mut obstacles = Vec::new();
    if let Some(source) = source {
        if source.variables.len() > MOST_VARIABLES {
            let message = format!("this has over {MOST_VARIABLES} variables. Import a part of it.");
            return Err(origin.fault(message).into());
        }
        let mut model = Model::of(&source, &drawing);
        if model.has_equations && model.obstacles.is_empty() {
            match equations::run(&name, &drawing, &model) {
                Ok(running) => return Ok(Imported::of_model(running, counts)),
                Err(refusals) => model.obstacles = refusals,
            }
        }
        drawing = equations::diagram_of(&drawing, &model);
        if model.has_equations {
            obstacles = model.obstacles;
        }
    }
    let reason = |obstacle: &Obstacle| obstacle.fault(&text, file);
    let reasons: Vec<Fault> = obstacles.iter().take(MOST_REASONS).map(reason).collect();
    let report = Report::default();
    if drawing.edges.is_empty() {
        report.refuse(
            &origin,
            "there is no arrow here to import. Draw one, or check that it is the right file.",
        );
    } else if let Err(fault) =
        drawing::check_size(drawing.nodes.len(), drawing.edges.len(), &origin)
    {
        report.add(fault);
    }
    if !report.is_clean() {
        reasons.iter().for_each(|reason| report.add(reason.clone()));
    }
    report.finish()?;
    Imported::of_diagram(&name, drawing, counts, &reasons)
}

fn save_of(city: &City, name: String, decision: Option<Decision>) -> Save {
    let mut save = Save::new(1, city.whole_span().end);
    save.decisions.extend(decision);
    (save.name, save.fingerprint) = (Some(name), Some(city.fingerprint().to_owned()));
    save
}

fn nudged(city: &City, nudge: Decision) -> Save {
    save_of(city, format!("A nudge to {}", nudge.box_name), Some(nudge))
}

/// A quarter more of a constant that something uses, a tenth of the way through.
fn nudge_to_a_constant(city: &City) -> Option<Decision> {
    let is_a_lever = |&id: &BoxId| city[id].is_constant() && city[id].start != 0.0;
    let lever = &city[city
        .arrows()
        .iter()
        .map(|arrow| arrow.cause)
        .find(is_a_lever)?];
    let (hour, value) = (
        Hour(city.whole_span().end.0 / 10),
        lever.start * (1.0 + calibration::NUDGE),
    );
    Some(Decision::new(hour, lever.name.as_str(), None, value))
}

fn drawing_notes(drawing: Drawing) -> impl Iterator<Item = String> {
    let remarks = drawing.remarks.into_iter().map(|words| tidy(&words));
    let remarks = remarks.filter(|words| !words.is_empty());
    remarks
        .map(|words| format!("Words left off the page: “{words}”"))
        .chain(drawing.notes)
}

impl Imported {
    fn of_model(running: Running, counts: [usize; 4]) -> Imported {
        let Running {
            city,
            drawing,
            notes,
        } = running;
        let summary = summary::of_model(&city);
        let arrows = listed(summary::of_arrows(counts, &drawing), "and");
        let mut notes: Vec<String> = notes.into_iter().chain(drawing_notes(drawing)).collect();
        if notes.is_empty() {
            notes.push("Nothing is assumed, changed or left out.".into());
        }
        notes.push(format!(
            "The file has {arrows}. Their signs come from the equations."
        ));
        let run = save_of(&city, "As written".into(), None);
        Imported {
            summary,
            nudged: nudge_to_a_constant(&city).map_or(run.clone(), |nudge| nudged(&city, nudge)),
            run: Some(run),
            notes,
            counts,
            city,
        }
    }

    /// `reasons` are why its equations are not run, if it has any.
    fn of_diagram(
        name: &str,
        mut drawing: Drawing,
        counts: [usize; 4],
        reasons: &[Fault],
    ) -> Result<Imported, Error> {
        let why = reasons
            .first()
            .map(|first| summary::why_not_run(first, reasons.len()));
        let claim = why
            .as_ref()
            .map_or(AS_DRAWN.into(), |why| format!("An imported model. {why}"));
        let diagram::Diagram { city, nudge, notes } =
            diagram::calibrated(name, &mut drawing, &claim, why.as_deref())?;
        let reasons = reasons.iter().map(|reason| format!("Not run: {reason}"));
        let mut nudged = nudged(&city, nudge);
        // The name is on every screen, and so is in sight when the notice has been dismissed.
        if why.is_some() {
            nudged.name = nudged.name.map(|name| format!("Invented numbers: {name}"));
        }
        Ok(Imported {
            summary: summary::of_diagram(&city, counts, &drawing, why.as_deref()),
            nudged,
            run: None,
            notes: reasons.chain(notes).chain(drawing_notes(drawing)).collect(),
            counts,
            city,
        })
    }

    pub fn summary(&self) -> &str {
        &self.summary
    }

    pub fn runs_equations(&self) -> bool {
        self.run.is_some()
    }

    /// The file of the save to open first. A diagram stands still until it is nudged.
    pub fn first_save(&self) -> &'static str {
        if self.runs_equations() { RUN } else { NUDGED }
    }

    /// Whether a folder holds this very import, apart from names that its loops have been given.
    pub fn is_in(&self, folder: &Path) -> bool {
        let is_there = |(path, bytes): (&str, &[u8])| {
            path == "config/loops.csv"
                || std::fs::read(folder.join(path)).is_ok_and(|it| it == bytes)
        };
        self.city.files().all(is_there) && folder.join(self.first_save()).exists()
    }

    /// Into a new or an empty folder.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        super::cities::write_city(&self.city, folder)?;
        self.nudged.write(folder.join(NUDGED))?;
        if let Some(run) = &self.run {
            run.write(folder.join(RUN))?;
        }
        let notes = format!("{}\n\n{}\n", self.summary, self.notes.join("\n"));
        replace_file(&folder.join(NOTES), notes.as_bytes())
    }
}
