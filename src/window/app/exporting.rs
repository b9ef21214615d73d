//! Writing what is being taken away, and saying where it went.

use std::path::PathBuf;

use iced::Task;
use oblong::model::Error;
use oblong::present::figure::ExportedPicture;
use oblong::present::report;

use super::replays::Replayed;
use super::{App, Dialog, Message};
use crate::window::dialog::export;
use crate::window::dialog::export::Export;
use crate::window::screen::Screen;
use crate::window::workbench::workspace::library;

impl App {
    /// The one that was last chosen; at first the user's downloads, or else a part of the data folder.
    fn export_folder(&self) -> Option<PathBuf> {
        let in_data = || self.data_folder.as_ref().map(|data| data.join("exports"));
        self.session.exports.clone().or_else(|| self.downloads.clone()).or_else(in_data)
    }

    pub(super) fn offer(&mut self, pictures: Vec<ExportedPicture>) {
        let workspace = self.workspace.as_ref().filter(|_| self.lesson.is_none() && !self.is_in_chair());
        let workspace = workspace.filter(|workspace| workspace.selection.location.screen != Screen::Class);
        let terms = workspace.map(|workspace| {
            (0..=usize::from(workspace.is_comparing()))
                .map(|pane| format!("“{}”", workspace.in_pane(pane).name))
                .collect()
        });
        self.dialog = Some(Dialog::Export(Export::new(pictures, self.export_folder(), terms)));
    }

    pub(super) fn export(&mut self, name: &str, ending: &str, bytes: &[u8]) {
        if let Some(Dialog::Export(dialog)) = &self.dialog {
            self.session.exports = dialog.folder().filter(|folder| folder.to_str().is_some());
        }
        let folder = self.export_folder().ok_or_else(|| Error::new("there is no home folder to keep it in."));
        match (folder.and_then(|folder| library::export(&folder, name, ending, bytes)), &mut self.dialog) {
            (Ok(path), Some(Dialog::Export(dialog))) => {
                dialog.outcome = Some(Ok(format!("Saved as {}", path.display())))
            }
            (Err(error), Some(Dialog::Export(dialog))) => {
                dialog.outcome = Some(Err(format!("It is not saved. {error}")))
            }
            (Ok(path), _) => self.say_done(format!("Saved as {}", path.display())),
            (Err(error), _) => self.say_problem("It is not saved.", &error),
        }
    }

    pub(super) fn pack(&mut self) {
        let Some(entry) = self.workspace.as_ref().map(|workspace| workspace.in_pane(0).clone()) else { return };
        // One that did not replay truly keeps the checksum that says so.
        let on_file =
            entry.home.source().and_then(|source| source.read().ok()).filter(|_| entry.term.differs_from_its_save());
        let mut save = on_file.map_or_else(|| entry.term.save(), |found| found.save).with_city(entry.term.city());
        (save.name, save.parent) = (Some(entry.name.clone()), None);
        self.export(&entry.name, "json", save.to_json().as_bytes());
    }

    pub(super) fn write_report(&mut self) -> Task<Message> {
        let Some(workspace) = &self.workspace else { return Task::none() };
        let panes = 0..=usize::from(workspace.is_comparing());
        let terms = panes.map(|pane| (workspace.term(pane).clone(), workspace.in_pane(pane).name.clone())).collect();
        let (subject, name) =
            (report::Subject { terms, variable: workspace.selection.variable }, workspace.in_pane(0).name.clone());
        if let Some(Dialog::Export(dialog)) = &mut self.dialog {
            dialog.outcome = Some(Ok("Replaying the term without each decision and each loop…".into()));
        }
        let work = move |worker: &crate::window::jobs::Worker<Replayed>| {
            worker.deliver(Replayed::Reported(name, subject.page(&|share| worker.report(share).is_some())?.into()))
        };
        self.replays.start("Writing the report", work).1
    }
}

pub fn browse() -> Task<Message> {
    let dialog = rfd::AsyncFileDialog::new().set_title("Export into");
    let chosen =
        |folder: rfd::FileHandle| Message::Export(export::Message::Folder(folder.path().display().to_string()));
    super::opening::ask_the_desktop(dialog.pick_folder(), chosen)
}
