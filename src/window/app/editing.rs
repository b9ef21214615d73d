//! Following a city's folder as it is edited, and writing sliders back to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use iced::Task;
use iced::futures::Stream;
use iced::futures::channel::mpsc;
use oblong::model::words::listed;
use oblong::model::{City, Error};
use oblong::sim::{Term, save_to_relive};
use oblong::store::cities::write_back;

use super::{App, Dialog, Message, Notice};
use crate::window::jobs;
use crate::window::jobs::Step;
use crate::window::screen::Screen;
use crate::window::workbench::workspace::{Home, OpenTerm, TermId, Workspace};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// The folder as it now reads, with every open term replayed in it. None if it is just as it was.
pub type Reloaded = Result<Option<(Arc<City>, Vec<(TermId, Arc<Term>)>)>, Error>;

/// Each time that the folder's files have changed and then stayed still. It looks at them, since editors save in too
/// many ways, and on too many kinds of disk, for the system to tell of every one.
#[allow(clippy::ptr_arg, reason = "a subscription hands over what it was given")]
pub fn edits(folder: &PathBuf) -> impl Stream<Item = ()> + use<> {
    let ((mut sender, receiver), folder) = (mpsc::channel(0), folder.clone());
    let mut told = stamps(&folder);
    std::thread::spawn(move || {
        let mut last = told.clone();
        while !sender.is_closed() {
            std::thread::sleep(BETWEEN_LOOKS);
            let now = stamps(&folder);
            if now == last && now != told && sender.try_send(()).is_ok() {
                told = now.clone();
            }
            last = now;
        }
    });
    receiver
}

fn stamps(folder: &Path) -> Vec<(PathBuf, Option<(u64, SystemTime)>)> {
    let entries =
        ["config", "diagrams"].into_iter().flat_map(|part| std::fs::read_dir(folder.join(part))).flatten().flatten();
    let stamp = |path: &Path| path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
    let mut stamps: Vec<_> = entries.map(|entry| (entry.path(), stamp(&entry.path()))).collect();
    stamps.sort();
    stamps
}

impl App {
    pub(super) fn reload_city(&mut self) -> Task<Message> {
        let Some(folder) = self.city_folder().cloned() else { return Task::none() };
        let kept = self
            .workspace
            .iter()
            .flat_map(|workspace| workspace.terms.iter())
            .filter(|each| each.1.home != Home::Draft);
        let (old, saves): (_, Vec<_>) =
            (self.city.clone(), kept.map(|(id, entry)| (id, save_to_relive(&entry.term))).collect());
        let (job, task) = jobs::start(move |worker| {
            let city = match City::load(folder) {
                Ok(city) if city.files().eq(old.files()) => return worker.deliver(Ok(None)),
                Ok(city) => Arc::new(city),
                Err(error) => return worker.deliver(Err(error)),
            };
            let replayed =
                saves.iter().map(|(id, save)| Some((*id, Arc::new(worker.replay(Term::prepare(city.clone(), save))?))));
            worker.deliver(Ok(Some((city.clone(), replayed.collect::<Option<_>>()?))))
        });
        self.reloads += 1;
        self.reloading = Some(job);
        let number = self.reloads;
        task.map(
            move |step| {
                if let Step::Result(reloaded) = step { Message::Reloaded(number, reloaded) } else { Message::Woken }
            },
        )
    }

    pub(super) fn take_reloaded(&mut self, reloaded: Reloaded) -> Task<Message> {
        if matches!(reloaded, Ok(Some(_))) {
            self.close_editor();
        }
        let Some(workspace) = &mut self.workspace else {
            // The first term is still being replayed, in the city as it was. It looks again until that is open.
            return if self.replays.is_busy() { self.reload_city() } else { Task::none() };
        };
        workspace.versions.faults = reloaded.as_ref().err().cloned();
        if !matches!(reloaded, Ok(None))
            && (reloaded.is_err() || workspace.selection.location.screen != Screen::Studies)
        {
            workspace.selection.jump(|selection| selection.location.screen = Screen::Tuning);
        }
        let Ok(Some((city, terms))) = reloaded else { return Task::none() };
        if !workspace.terms.iter().map(|each| each.0).eq(terms.iter().map(|each| each.0)) {
            // A term was opened or closed meanwhile.
            return self.reload_city();
        }
        // Whatever is chosen goes over to the new city by name, as it would to the next launch.
        self.session.note(workspace);
        let mut renewed = workspace.terms.clone();
        terms.into_iter().for_each(|(id, term)| renewed.put(id, OpenTerm { term, ..workspace.terms[id].clone() }));
        let mut renewed = Workspace::new(renewed, workspace.panes.map(|pane| pane.term), self.palette, self.window);
        self.session.furnish(&mut renewed);
        self.session.resume(&mut renewed);
        if workspace.selection.zoom == workspace.whole_term() {
            renewed.selection.zoom = renewed.whole_term();
        }
        (renewed.panes, renewed.versions) = (workspace.panes, std::mem::take(&mut workspace.versions));
        renewed.versions.move_on(std::mem::replace(&mut self.city, city.clone()), &city);
        *workspace = renewed;
        self.replays.cancel();
        self.screens.start_afresh();
        (self.sidebar, self.undo) = (Default::default(), None);
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Find(_) | Dialog::NewGame(_)));
        Task::none()
    }

    pub(super) fn write_sliders_back(&mut self) -> Task<Message> {
        let change = self.workspace.as_ref().and_then(|workspace| workspace.versions.latest_change(&self.city));
        let Some(([_, tried], folder)) = change.zip(self.city_folder().cloned()) else { return Task::none() };
        match tried.city().and_then(|changed| write_back(&self.city, &changed, &folder)) {
            Ok(paths) => self.say_done(format!("Written to {}.", listed(paths, "and"))),
            Err(error) => self.notices.push(Notice::Problem(format!("The sliders are not written back. {error}"))),
        }
        self.reload_city()
    }
}
