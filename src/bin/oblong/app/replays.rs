//! Opening saves and making branches, each by a replay in the background.

use std::sync::Arc;

use iced::Task;
use oblong::{Change, Term};

use super::{App, Dialog, Message, Notice};
use crate::workspace::Workspace;
use crate::workspace::background::{self, Job, Step};
use crate::workspace::library::{self, Found, Source};
use crate::workspace::shelf::{Entry, Home, Shelf, TermId};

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
    Opened(Vec<Vec<(Found, Arc<Term>)>>),
    Previewed(TermId, Arc<Term>),
    Kept(TermId, Arc<Term>),
}

impl Replays {
    /// What is taking a while, and how far it has got.
    pub fn progress(&self) -> Option<(&'static str, f32)> {
        self.jobs.iter().find_map(|(_, what, job)| Some((*what, job.progress?)))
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

    fn start(
        &mut self,
        what: &'static str,
        work: impl FnOnce(&background::Worker<Replayed>) -> Option<()> + Send + 'static,
    ) -> (Ticket, Task<Message>) {
        self.tickets_given += 1;
        let (ticket, (job, task)) = (Ticket(self.tickets_given), background::start(work));
        self.jobs.push((ticket, what, job));
        (ticket, task.map(move |step| Message::Replay(ticket, step)))
    }
}

impl App {
    pub(super) fn open(&mut self, sources: &[Source]) -> Task<Message> {
        let mut lines = Vec::new();
        for source in sources {
            match (source.read_with_ancestors(), &mut self.dialog) {
                (Ok((line, note)), _) => {
                    lines.push(line);
                    self.notices.extend(note.map(Notice::Problem));
                    self.dialog = None;
                }
                (Err(error), Some(Dialog::Open(open))) => open.problem = Some(error.to_string()),
                (Err(error), _) => self.notices.push(Notice::Problem(error.to_string())),
            }
        }
        self.replay_lines(lines)
    }

    pub(super) fn replay_lines(&mut self, lines: Vec<Vec<Found>>) -> Task<Message> {
        if lines.is_empty() {
            return Task::none();
        }
        let (city, shelf) =
            (self.city.clone(), self.workspace.as_ref().map(|workspace| workspace.shelf.clone()).unwrap_or_default());
        let work = move |worker: &background::Worker<Replayed>| {
            let count = lines.iter().map(Vec::len).sum::<usize>() as f32;
            let mut done: Vec<Arc<Term>> = Vec::new();
            let mut replay = |found: Found| {
                let term = match shelf.holding(&found.save) {
                    Some(id) => shelf[id].term.clone(),
                    None => {
                        let open = shelf.iter().map(|(_, entry)| &entry.term);
                        let kin = done.iter().rev().chain(open).find(|term| term.shares_luck_with(&found.save));
                        let prepared =
                            kin.map_or_else(|| Term::prepare(city.clone(), &found.save), |kin| kin.fork(&found.save));
                        Arc::new(worker.catch_up(prepared, |share| worker.report((done.len() as f32 + share) / count))?)
                    }
                };
                done.push(term.clone());
                Some((found, term))
            };
            let opened =
                lines.into_iter().map(|line| line.into_iter().map(&mut replay).collect()).collect::<Option<_>>()?;
            worker.deliver(Replayed::Opened(opened))
        };
        self.replays.start("Replaying the term", work).1
    }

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
        if self.workspace.as_ref().is_some_and(|workspace| workspace.shelf.draft() == Some(parent)) {
            self.notices
                .push(Notice::Problem("Keep this branch first, and then it can have branches of its own.".into()));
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
        let Some(shelf) = self.workspace.as_ref().map(|workspace| &workspace.shelf) else {
            return (None, Task::none());
        };
        let save = match shelf[parent].term.changed_save(change) {
            Ok(save) => save,
            Err(error) => {
                self.notices.push(Notice::Problem(oblong::internal::capitalised(&error.to_string())));
                return (None, Task::none());
            }
        };
        // A branch that was just previewed need not be lived again.
        let draft = shelf.draft().map(|id| &shelf[id].term).filter(|draft| *draft.plan() == save);
        let kin = draft.unwrap_or(&shelf[parent].term).clone();
        let (ticket, task) = self.replays.start("Replaying the branch", move |worker| {
            worker.deliver(done(parent, Arc::new(worker.replay(kin.fork(&save))?)))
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
            Replayed::Opened(lines) => self.shelve(lines),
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

    fn shelve(&mut self, lines: Vec<Vec<(Found, Arc<Term>)>>) {
        self.close_editor();
        let mut first_shelf = Shelf::default();
        let shelf = self.workspace.as_mut().map_or(&mut first_shelf, |workspace| &mut workspace.shelf);
        let mut asked_for = Vec::new();
        for line in lines {
            let mut parent = None;
            for (Found { name, save, home }, term) in line {
                // A sample's are no surprise to anyone, and wait under its name in the list of terms.
                let notes = term.notes().into_iter().filter(|_| home != Home::BuiltIn);
                self.notices.extend(notes.map(|note| Notice::Problem(format!("“{name}”: {note}"))));
                parent = Some(shelf.shelve(&save, Entry { name, term, home, parent }));
            }
            asked_for.extend(parent);
        }
        let [left, right] = match asked_for[..] {
            [only] => [shelf[only].parent.unwrap_or(only), only],
            [first, second, ..] => [first, second],
            [] => return,
        };
        match &mut self.workspace {
            Some(workspace) => workspace.compare(left, right),
            None => {
                let is_sample = self.has_built_in_city && first_shelf[left].home == Home::BuiltIn;
                let workspace =
                    self.workspace.insert(Workspace::new(first_shelf, [left, right], self.palette, self.window));
                let (name, place) = library::FIRST_VARIABLE;
                if let Some(variable) = self.city.variable(name, Some(place)).ok().filter(|_| is_sample) {
                    workspace.selection.variable = variable;
                }
            }
        }
    }

    fn save_branch(&mut self, parent: TermId, term: Arc<Term>) {
        let Some(workspace) = &self.workspace else { return };
        match library::keep(&term, &workspace.shelf[parent], self.data_folder.as_deref()) {
            Ok(path) => {
                self.notices.retain(|notice| !matches!(notice, Notice::Done(_)));
                self.notices.push(Notice::Done(format!("The branch is saved as {}", path.display())));
                self.notices.extend(term.notes().into_iter().map(Notice::Problem));
                self.close_editor();
                self.show_branch(parent, term, Home::File(path));
            }
            // The editor stays open on it, so that nothing is lost and Keep can be tried again.
            Err(error) => self.notices.push(Notice::Problem(format!("The branch is not saved. {error}"))),
        }
    }

    fn show_branch(&mut self, parent: TermId, term: Arc<Term>, home: Home) {
        let Some(workspace) = &mut self.workspace else { return };
        workspace.keeping_the_view(|workspace| {
            let save = term.plan().clone();
            let entry = Entry { name: save.name.clone().unwrap_or_default(), term, home, parent: Some(parent) };
            let id = workspace.shelf.shelve(&save, entry);
            workspace.compare(parent, id);
        });
    }
}
