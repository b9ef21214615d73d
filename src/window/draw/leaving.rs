//! Taking a drawn model elsewhere: to the other screens, or into one file.

use std::sync::Arc;

use oblong::model::City;
use oblong::sim::Term;
use oblong::store::archive::CityStatus;
use oblong::store::models::DRAWN_RUN;
use oblong::store::paths::same_file;
use oblong::store::xmile;

use super::{Action, Draw};
use crate::window::context::Context;
use crate::window::dialog::ExportFile;
use crate::window::jobs::Job;
use crate::window::workbench::Destination;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    /// A save with its city inside.
    OneFile,
    Xmile,
}

/// The run of the whole draft as it now is, or else a note of why there is none.
fn whole_run(draw: &mut Draw) -> Option<(Arc<City>, Term)> {
    let found = draw.runs.city.clone().zip(draw.runs.terms()[0]);
    let problem = match found {
        _ if !draw.runs.faults.is_empty() => "Mend what is marked ▲ first, or undo it.",
        None => "Draw a box first.",
        Some((city, term)) if city.fingerprint() != term.city().fingerprint() => {
            "It is still being replayed. Try again in a moment."
        }
        Some((city, term)) => {
            // The run is kept across edits that change no number, but its city has none of them.
            let mut save = term.save();
            (save.parent, save.name) = (
                None,
                save.name.or(Some(format!("{}, as drawn", city.name()))),
            );
            return Some((city.clone(), Term::open(city, &save)));
        }
    };
    draw.editor.notes = vec![problem.to_owned()];
    None
}

/// A file, and what it could not carry.
pub type Exported = (ExportFile, Vec<String>);

/// A large city's XMILE takes seconds.
pub fn export(draw: &mut Draw, format: Format, context: &mut Context) -> Option<Job<Exported>> {
    let (city, term) = whole_run(draw)?;
    context.notices.done = Some("Exporting…".into());
    Some(context.tasks.spawn(move |_| {
        let (ending, text, notes) = match format {
            Format::OneFile => ("json", term.save().with_city(&city).to_json(), Vec::new()),
            Format::Xmile => {
                let xmile::Exported { text, notes } = xmile::export(&term);
                ("xmile", text, notes)
            }
        };
        let (name, bytes) = (city.name().to_owned(), text.into());
        Some((
            ExportFile {
                name,
                ending,
                bytes,
            },
            notes,
        ))
    }))
}

/// A game that the workbench has open keeps its terms, which are replayed there. Anything else is
/// opened on the run that is shown.
pub fn explain(draw: &mut Draw, context: &mut Context) -> Option<Action> {
    let ((city, term), back) = (whole_run(draw)?, Action::Leave { for_start: false });
    draw.close(context).then_some(())?;
    let Some(folder) = draw.saving.as_ref().map(|it| it.folder().to_owned()) else {
        return Some(back);
    };
    let is_open = context
        .city_folder()
        .is_some_and(|it| same_file(it, &folder));
    if is_open && !city.manner().is_model {
        return Some(back);
    }
    let file = folder.join(DRAWN_RUN);
    if let Err(error) = term.save().write(&file) {
        context.notices.failed("The run is not saved.", &error);
        return None;
    }
    Some(Action::MoveTo(Destination {
        city,
        status: CityStatus::InFolder(folder),
        paths: vec![file],
        imported: None,
    }))
}
