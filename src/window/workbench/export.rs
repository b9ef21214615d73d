//! The whole of a term, as files to take away.

use oblong::present::report;

use super::workspace::{OpenTerm, Workspace};
use crate::window::dialog::ExportFile;
use crate::window::jobs::OnProgress;

/// Its save, with its city inside.
pub fn pack(open: &OpenTerm) -> ExportFile {
    // One that did not replay truly keeps the checksum that says so.
    let on_file = open
        .source
        .as_ref()
        .filter(|_| open.term.differs_from_its_save())
        .and_then(|source| source.read().ok());
    let mut save = on_file
        .map_or_else(|| open.term.save(), |loaded| loaded.save)
        .with_city(open.term.city());
    (save.name, save.parent) = (Some(open.name.clone()), None);
    ExportFile {
        name: open.name.clone(),
        ending: "json",
        bytes: save.to_json().into(),
    }
}

/// The work of writing a page on the terms in the panes.
pub fn report(workspace: &Workspace) -> impl FnOnce(OnProgress) -> Option<ExportFile> + use<> {
    let terms = workspace.distinct_panes().map(|pane| {
        (
            workspace.term(pane).clone(),
            workspace.in_pane(pane).name.clone(),
        )
    });
    let subject = report::Subject {
        terms: terms.collect(),
        variable: workspace.selection.variable,
    };
    let name = workspace.in_pane(0).name.clone();
    move |report| {
        Some(ExportFile {
            name,
            ending: "html",
            bytes: subject.page(report)?.into(),
        })
    }
}
