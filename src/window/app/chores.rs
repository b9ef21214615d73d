//! Renaming, closing and deleting terms, undoing that, and writing down where the window is.

use std::sync::Arc;

use oblong::model::Error;
use oblong::sim::Save;

use super::{App, Notice};
use crate::window::workbench::workspace::bin::Deleted;
use crate::window::workbench::workspace::{Home, OpenTerm, TermId};

/// What undoing a closing or a deletion needs.
pub struct Undo {
    terms: Vec<(TermId, OpenTerm)>,
    file: Option<Deleted>,
}

impl App {
    pub(super) fn say_done(&mut self, words: String) {
        self.notices.retain(|notice| !matches!(notice, Notice::Done(_)));
        self.notices.push(Notice::Done(words));
    }

    pub(super) fn last_done(&self) -> Option<&str> {
        self.notices
            .iter()
            .find_map(|notice| if let Notice::Done(words) = notice { Some(words.as_str()) } else { None })
    }

    pub(super) fn say_problem(&mut self, what: &str, error: &Error) {
        let notice = Notice::Problem(format!("{what} {error}"));
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// The file is read again, so that nothing but its name changes.
    pub(super) fn rename(&mut self, id: TermId, name: String) {
        self.dialog = None;
        let Some(workspace) = &mut self.workspace else { return };
        let entry = workspace.terms[id].clone();
        let Home::File(path) = &entry.home else { return };
        let written = Save::load(path).and_then(|mut save| {
            save.name = Some(name.clone());
            save.write(path)
        });
        match written {
            Ok(()) => workspace.terms.put(id, OpenTerm { term: Arc::new(entry.term.renamed(&name)), name, ..entry }),
            Err(error) => self.say_problem("The term is not renamed.", &error),
        }
    }

    pub(super) fn close_term(&mut self, id: TermId, deletes_file: bool) {
        self.close_editor();
        self.replays.cancel();
        let Some(workspace) = self.workspace.as_mut().filter(|workspace| workspace.terms.has(id)) else { return };
        let entry = workspace.terms[id].clone();
        let file = match &entry.home {
            Home::File(_)
                if deletes_file && entry.home.source().is_some_and(|source| !source.branches().is_empty()) =>
            {
                Err(Error::new("It has branches of its own, which need it. Delete those first."))
            }
            Home::File(path) if deletes_file => Deleted::new(path, self.data_folder.as_deref()).map(Some),
            _ => Ok(None),
        };
        match file {
            Ok(file) => {
                let done = if file.is_some() { "deleted" } else { "closed" };
                self.undo = Some(Undo { terms: workspace.close(id), file });
                self.say_done(format!("“{}” is {done}.", entry.name));
                self.write_session();
            }
            Err(error) => self.say_problem("The branch is not deleted.", &error),
        }
    }

    pub(super) fn undo(&mut self) {
        let Some(undo) = self.undo.take() else { return };
        if let Some(Err(error)) = undo.file.as_ref().map(Deleted::restore) {
            self.undo = Some(undo);
            return self.say_problem("The branch is not put back:", &error);
        }
        self.close_editor();
        let Some(((first, name), workspace)) =
            undo.terms.first().map(|(id, entry)| (*id, entry.name.clone())).zip(self.workspace.as_mut())
        else {
            return;
        };
        undo.terms.into_iter().for_each(|(id, entry)| workspace.terms.put(id, entry));
        workspace.show(first);
        self.say_done(format!("“{name}” is back."));
        self.write_session();
    }

    pub(super) fn write_session(&mut self) {
        let Some(file) = &self.session_file else { return };
        self.workspace.iter().for_each(|workspace| self.session.note(workspace));
        if self.written_session != self.session {
            self.written_session = self.session.clone();
            if let Err(error) = self.session.write(file) {
                // Said once, since it would be said at every turn.
                self.session_file = None;
                self.say_problem("The window will not reopen where it is left.", &error);
            }
        }
    }
}
