//! Opening saves: reading each with its ancestors, replaying them in the background, and putting them on the terms.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use iced::Task;
use oblong::model::Error;
use oblong::sim::{Save, Term};
use oblong::store::archive::CityStatus;
use oblong::study::Study;

use super::replays::Replayed;
use super::sorting::{Holds, holds};
use super::{App, Dialog, Message, Notice};
use crate::window::jobs;
use crate::window::screen::Screen;
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::library::{Found, MOST_BRANCHES, MOST_OPEN, SaveSource};
use crate::window::workbench::workspace::{Home, Location, OpenTerm, OpenTerms, TermId, Workspace, library};

/// What is done with terms once they are open.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Then {
    Show,
    /// The window goes back to where it was left.
    Resume,
    /// It is shown by itself, on the Summary screen.
    Review,
    /// Two are shown side by side, on What if.
    Compare,
    /// They only join the list.
    Shelve,
}

impl App {
    /// The saves that were named, or else those that were open last time, or else a first term.
    pub(super) fn open_at_launch(&mut self, paths: Vec<PathBuf>) -> Task<Message> {
        let (saves, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| holds(path) == Holds::Term);
        let first = self.open_first_terms(saves);
        Task::batch([first].into_iter().chain(others.into_iter().map(|path| self.open_path(path))).collect::<Vec<_>>())
    }

    fn open_first_terms(&mut self, saves: Vec<PathBuf>) -> Task<Message> {
        let mut task = self.open(&saves.into_iter().map(SaveSource::File).collect::<Vec<_>>());
        if task.units() == 0 {
            let mut lines = self.read(&self.session.open.clone());
            let (count, is_built_in) = (lines.len(), matches!(self.status, CityStatus::BuiltIn));
            lines.retain(|line| !is_built_in || self.other_city_of(&line[line.len() - 1].save).is_none());
            if lines.len() < count {
                let words = "The city has changed since some terms were left open. Start opens each as it was played.";
                self.notices.push(Notice::Problem(words.into()));
            }
            task = self.replay_lines(lines, Then::Resume);
        }
        if task.units() > 0 {
            return task;
        }
        // The samples belong to the built-in city, so any other opens on a term of its own.
        if matches!(self.status, CityStatus::BuiltIn) {
            return self.open(&[SaveSource::Sample(library::FIRST_SAMPLE.into())]);
        }
        let save = Save::new(1, self.city.whole_span().end);
        self.replay_lines(
            vec![vec![Found { name: "Nobody in the chair".into(), save, home: Home::Nowhere }]],
            Then::Show,
        )
    }

    pub(super) fn open(&mut self, sources: &[SaveSource]) -> Task<Message> {
        self.open_then(sources, Then::Show)
    }

    pub(super) fn open_then(&mut self, sources: &[SaveSource], then: Then) -> Task<Message> {
        let lines = self.read(sources);
        let paths = sources
            .iter()
            .filter_map(|source| if let SaveSource::File(path) = source { Some(path.clone()) } else { None });
        let moving = lines.first().and_then(|line| self.follow_to_its_city(&line.last()?.save, paths.collect()));
        moving.unwrap_or_else(|| self.replay_lines(lines, then))
    }

    /// One term of a study.
    pub(super) fn live(&mut self, blank: Save) -> Task<Message> {
        let city = self.city.clone();
        let work = move |worker: &jobs::Worker<Replayed>| {
            let study = Study::new(city, blank.settings, blank.policy.as_deref()).ok()?;
            let name = format!("Seed {}, {} in the chair", blank.seed, blank.policy.as_deref().unwrap_or("nobody"));
            let term = study.term_until(blank.seed, blank.hour).renamed(&name);
            let found = Found { name, save: term.save(), home: Home::Nowhere };
            worker.deliver(Replayed::Opened(vec![vec![(found, Arc::new(term))]], Then::Review))
        };
        self.replays.start("Living the term", work).1
    }

    pub(super) fn read(&mut self, sources: &[SaveSource]) -> Vec<Vec<Found>> {
        let mut lines = Vec::new();
        for source in sources {
            match source.read_with_ancestors() {
                Ok((line, note)) => {
                    lines.push(line);
                    self.dialog.take_if(|dialog| matches!(dialog, Dialog::Open(_)));
                    self.notices.extend(note.map(Notice::Problem));
                }
                Err(error) => self.refuse_to_open(&error),
            }
        }
        lines
    }

    /// In the dialog, if it was asked for there.
    pub(super) fn refuse_to_open(&mut self, error: &Error) {
        match &mut self.dialog {
            Some(Dialog::Open(open)) => open.problem = Some(error.to_string()),
            _ => self.notices.push(Notice::Problem(error.to_string())),
        }
    }

    /// If not, it says so.
    pub(super) fn has_room_for(&mut self, terms: usize) -> bool {
        let has_room =
            terms + self.workspace.as_ref().map_or(0, |workspace| workspace.terms.iter().count()) <= MOST_OPEN;
        if !has_room {
            self.notices.push(Notice::Problem(format!(
                "Only {MOST_OPEN} terms and branches can be open at once. Close some first."
            )));
        }
        has_room
    }

    pub(super) fn replay_lines(&mut self, lines: Vec<Vec<Found>>, then: Then) -> Task<Message> {
        if lines.is_empty() {
            return Task::none();
        }
        if !self.has_room_for(lines.len()) {
            return Task::none();
        }
        let (city, terms) =
            (self.city.clone(), self.workspace.as_ref().map(|workspace| workspace.terms.clone()).unwrap_or_default());
        let work = move |worker: &jobs::Worker<Replayed>| {
            let count = lines.iter().map(Vec::len).sum::<usize>() as f32;
            let mut done: Vec<Arc<Term>> = Vec::new();
            let mut replay = |found: Found| {
                let term = match terms.holding(&found.save) {
                    Some(id) => terms[id].term.clone(),
                    None => {
                        let open = terms.iter().map(|(_, entry)| &entry.term);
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
            worker.deliver(Replayed::Opened(opened, then))
        };
        self.replays.start("Replaying the term", work).1
    }

    pub(super) fn shelve(&mut self, lines: Vec<Vec<(Found, Arc<Term>)>>, then: Then) -> Task<Message> {
        if matches!(then, Then::Show | Then::Review | Then::Compare) {
            self.close_editor();
        }
        let mut first_shelf = OpenTerms::default();
        let terms = self.workspace.as_mut().map_or(&mut first_shelf, |workspace| &mut workspace.terms);
        let mut asked_for: Vec<TermId> = Vec::new();
        for line in lines {
            let mut parent = None;
            for (Found { name, save, home }, term) in line {
                // Those of a sample, or of a term that was not asked for now, wait under its name in the list of terms.
                let notes = term.notes().into_iter().filter(|_| then == Then::Show && matches!(home, Home::File(_)));
                self.notices.extend(notes.map(|note| Notice::Problem(format!("“{name}”: {note}"))));
                parent = Some(terms.shelve(&save, OpenTerm { name, term, home, parent }));
            }
            asked_for.extend(parent);
        }
        let panes = match asked_for[..] {
            [only] => [terms[only].parent.unwrap_or(only), only],
            [first, second, ..] => [first, second],
            [] => return Task::none(),
        };
        let sources: Vec<SaveSource> = asked_for.iter().filter_map(|&id| terms[id].home.source()).collect();
        let (is_first, folder) = (self.workspace.is_none(), self.city_folder().cloned());
        let workspace =
            self.workspace.get_or_insert_with(|| Workspace::new(first_shelf, panes, self.palette, self.window));
        workspace.versions.previous = self.played_in.take().or(workspace.versions.previous.take());
        if is_first {
            workspace.versions.folder = folder;
            if let CityStatus::Superseded(today) = &self.status {
                workspace.versions.later = Some(today.clone());
            }
            self.session.furnish(workspace);
            let (name, place) = library::FIRST_VARIABLE;
            let is_sample = matches!(workspace.in_pane(0).home, Home::Sample(_));
            if let Some(variable) = self.city.variable(name, Some(place)).ok().filter(|_| is_sample) {
                workspace.selection.variable = variable;
            }
        }
        let mut task = Task::none();
        match then {
            Then::Shelve => {}
            Then::Review => {
                workspace.compare(panes[1], panes[1]);
                workspace.selection.range = None;
                workspace.selection.zoom = workspace.whole_term();
                workspace.selection.location = Location::default();
            }
            Then::Compare => {
                workspace.compare(panes[0], panes[1]);
                workspace.selection.jump(|selection| selection.location.screen = Screen::WhatIf);
            }
            Then::Resume => {
                self.session.resume(workspace);
                workspace.selection.location.screen =
                    self.first_screen.take().unwrap_or(workspace.selection.location.screen);
            }
            Then::Show => {
                workspace.compare(panes[0], panes[1]);
                if is_first || workspace.selection.location.screen == Screen::Start {
                    workspace.selection.location.screen =
                        if workspace.is_comparing() { Screen::WhatIf } else { Screen::Summary };
                }
                if let Some(screen) = self.first_screen.take() {
                    let nudged =
                        workspace.term(0).decisions().first().and_then(|first| first.variables(&self.city).ok()?.pop());
                    workspace.selection.variable =
                        nudged.filter(|_| screen == Screen::Loops).unwrap_or(workspace.selection.variable);
                    workspace.selection.location.screen = screen;
                }
                task = self.open_branches_of(&sources);
            }
        }
        self.write_session();
        task
    }

    /// Notes them as recent, and opens the branches that are saved beside them.
    fn open_branches_of(&mut self, sources: &[SaveSource]) -> Task<Message> {
        let mut branches = Vec::new();
        for source in sources {
            if let SaveSource::File(path) = source {
                self.session.note_opened(path);
            }
            branches.extend(source.branches().into_iter().filter(|each| !self.is_hidden(each)));
        }
        if branches.len() > MOST_BRANCHES {
            self.say_done(format!("{MOST_BRANCHES} of its {} branches are opened with it.", branches.len()));
        }
        let lines = branches.iter().take(MOST_BRANCHES).filter_map(|each| each.read_with_ancestors().ok());
        self.replay_lines(lines.map(|(line, _)| line).collect(), Then::Shelve)
    }
}

pub fn browse(is_for_a_folder: bool) -> Task<Message> {
    let dialog = rfd::AsyncFileDialog::new().set_title("Open");
    let open = |chosen: rfd::FileHandle| Message::Act(Action::Open(SaveSource::File(chosen.path().to_owned())));
    if is_for_a_folder {
        ask_the_desktop(dialog.pick_folder(), open)
    } else {
        ask_the_desktop(dialog.pick_file(), open)
    }
}

/// With no dialog service, the answer is that of Cancel, but comes sooner than anyone could press it.
pub fn ask_the_desktop(
    dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    chosen: fn(rfd::FileHandle) -> Message,
) -> Task<Message> {
    let asked = Instant::now();
    Task::perform(dialog, move |answer| match answer {
        Some(answer) => chosen(answer),
        None if asked.elapsed() < Duration::from_millis(400) => Message::NoDesktopDialog,
        None => Message::Woken,
    })
}
