//! Whole replays in the background, and making branches with them.

use std::sync::Arc;

use iced::Task;
use oblong::model::Error;
use oblong::model::words::capitalised;
use oblong::present::sentences::named_save;
use oblong::sim::{Change, Term, branch_afresh};

use super::opening::Then;
use super::{App, Message, Notice};
use crate::window::jobs;
use crate::window::jobs::{Job, Progress, Step};
use crate::window::screen::Screen;
use crate::window::workbench::workspace::library::Found;
use crate::window::workbench::workspace::{Home, OpenTerm, TermId, library};

#[derive(Default)]
pub struct Replays {
    /// Each with what to call it while it runs.
    jobs: Vec<(Ticket, &'static str, Job)>,
    tickets_given: u64,
    preview: Option<Ticket>,
    /// What the editor has asked for since the running preview began. Letting that one finish keeps a drag live.
    next_preview: Option<(TermId, Change)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ticket(u64);

#[derive(Debug, Clone)]
pub enum Replayed {
    /// Each save that was asked for, after its ancestors.
    Opened(Vec<Vec<(Found, Arc<Term>)>>, Then),
    Seated(Arc<Term>, super::playing::Seated),
    Moving(Result<super::moving::Destination, Error>),
    /// A term's name, and its page.
    Reported(String, Vec<u8>),
    Failed(String),
    Previewed(TermId, Arc<Term>),
    Kept(TermId, Arc<Term>),
}

impl Replays {
    /// What is taking a while, and how far it has got.
    pub fn progress(&self) -> Option<Progress> {
        self.jobs.iter().find_map(|(_, what, job)| Some(Progress { what, share: job.progress? }))
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Returns whether there was anything to cancel.
    pub fn cancel(&mut self) -> bool {
        self.cancel_preview();
        !std::mem::take(&mut self.jobs).is_empty()
    }

    pub fn cancel_preview(&mut self) {
        let preview = self.preview.take();
        self.jobs.retain(|job| Some(job.0) != preview);
        self.next_preview = None;
    }

    pub fn start(
        &mut self,
        what: &'static str,
        work: impl FnOnce(&jobs::Worker<Replayed>) -> Option<()> + Send + 'static,
    ) -> (Ticket, Task<Message>) {
        self.tickets_given += 1;
        let (ticket, (job, task)) = (Ticket(self.tickets_given), jobs::start(work));
        self.jobs.push((ticket, what, job));
        (ticket, task.map(move |step| Message::Replay(ticket, step)))
    }
}

impl App {
    pub(super) fn preview(&mut self, parent: TermId, change: Change) -> Task<Message> {
        if self.replays.preview.is_some() {
            self.replays.next_preview = Some((parent, change));
            return Task::none();
        }
        let (ticket, task) = self.branch(parent, &change, Replayed::Previewed);
        self.replays.preview = ticket;
        task
    }

    pub(super) fn keep(&mut self, parent: TermId, change: &Change) -> Task<Message> {
        if self.workspace.as_ref().is_some_and(|workspace| workspace.terms.draft() == Some(parent)) {
            self.notices
                .push(Notice::Problem("Keep this branch first, and then it can have branches of its own.".into()));
            return Task::none();
        }
        if !self.has_room_for(1) {
            return Task::none();
        }
        self.replays.cancel_preview();
        self.branch(parent, change, Replayed::Kept).1
    }

    fn branch(
        &mut self,
        parent: TermId,
        change: &Change,
        done: fn(TermId, Arc<Term>) -> Replayed,
    ) -> (Option<Ticket>, Task<Message>) {
        let Some(terms) = self.workspace.as_ref().map(|workspace| &workspace.terms) else {
            return (None, Task::none());
        };
        let save = match named_save(&terms[parent].term, change) {
            Ok(save) => save,
            Err(error) => {
                self.notices.push(Notice::Problem(capitalised(&error.to_string())));
                return (None, Task::none());
            }
        };
        // A branch that was just previewed need not be lived again.
        let draft = terms.draft().map(|id| &terms[id].term).filter(|draft| *draft.plan() == save);
        let kin = draft.unwrap_or(&terms[parent].term).clone();
        let is_afresh = !matches!(change, Change::Cut(_)) && self.editor.as_ref().is_some_and(|open| open.0.is_afresh);
        let played = Some(terms[parent].term.clone()).filter(|_| is_afresh);
        let (ticket, task) = self.replays.start("Replaying the branch", move |worker| {
            worker.deliver(match played.map(|term| branch_afresh(&term, &save)) {
                None => done(parent, Arc::new(worker.replay(kin.fork(&save))?)),
                Some(Ok(branch)) => done(parent, Arc::new(branch)),
                Some(Err(error)) => Replayed::Failed(error.to_string()),
            })
        });
        (Some(ticket), task)
    }

    pub(super) fn receive(&mut self, ticket: Ticket, step: Step<Replayed>) -> Task<Message> {
        // A result that was already on its way when its job was cancelled is stale.
        let Some(at) = self.replays.jobs.iter().position(|job| job.0 == ticket) else { return Task::none() };
        let replayed = match step {
            Step::Progress(share) => {
                self.replays.jobs[at].2.progress = Some(share);
                return Task::none();
            }
            Step::Result(replayed) => replayed,
        };
        self.replays.jobs.remove(at);
        match replayed {
            Replayed::Opened(lines, then) => return self.shelve(lines, then),
            Replayed::Moving(destination) => return self.arrive_at(destination),
            Replayed::Failed(problem) => {
                self.replays.cancel_preview();
                self.notices.push(Notice::Problem(capitalised(&problem)));
            }
            Replayed::Reported(name, page) => self.export(&name, "html", &page),
            Replayed::Seated(term, seated) => self.sit_down(term, seated),
            Replayed::Kept(parent, term) => self.save_branch(parent, term),
            Replayed::Previewed(parent, term) => {
                self.show_branch(parent, term, Home::Draft);
                self.replays.preview = None;
                if let Some((parent, change)) = self.replays.next_preview.take() {
                    return self.preview(parent, change);
                }
            }
        }
        Task::none()
    }

    fn save_branch(&mut self, parent: TermId, term: Arc<Term>) {
        let Some(workspace) = &self.workspace else { return };
        match library::keep(&term, &workspace.terms[parent], self.data_folder.as_deref()) {
            Ok(path) => {
                self.undo = None;
                self.keep_a_copy_of(term.city());
                self.say_done(format!("The branch is saved as {}", path.display()));
                self.close_editor();
                self.session.note_opened(&path);
                let notes = term.notes();
                self.show_branch(parent, term, Home::File(path));
                match self.workspace.as_mut().map(|workspace| &mut workspace.selection) {
                    Some(selection) if selection.location.screen == Screen::Timelines => {
                        self.notices.extend(notes.into_iter().map(Notice::Problem))
                    }
                    // What if lists the skipped decisions itself.
                    Some(selection) => selection.jump(|selection| selection.location.screen = Screen::WhatIf),
                    None => {}
                }
                self.write_session();
            }
            // The editor stays open on it, so that nothing is lost and Keep can be tried again.
            Err(error) => self.notices.push(Notice::Problem(format!("The branch is not saved. {error}"))),
        }
    }

    fn show_branch(&mut self, parent: TermId, term: Arc<Term>, home: Home) {
        let Some(workspace) = &mut self.workspace else { return };
        workspace.keeping_the_view(|workspace| {
            let save = term.plan().clone();
            let entry = OpenTerm { name: save.name.clone().unwrap_or_default(), term, home, parent: Some(parent) };
            let id = workspace.terms.shelve(&save, entry);
            workspace.compare(parent, id);
        });
    }
}
