//! Work that must not hold up the window. Dropping its `Job` cancels it, and its result is never delivered.

mod answers;
mod labour;

use std::time::{Duration, Instant};

pub use answers::{Answers, Progress, Query, WeakTerm};
use iced::Task;
use iced::futures::channel::mpsc;
pub use labour::{Labour, Long};
use oblong::model::SEASON;
use oblong::sim::Term;

/// Work that ends sooner than this shows no progress, which would only flicker.
pub const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Debug, Clone)]
pub enum Step<T> {
    /// From 0 to 1.
    Progress(f32),
    Result(T),
}

pub struct Job {
    pub progress: Option<f32>,
    _handle: iced::task::Handle,
}

/// The working end of a job. Its methods give `None` once nobody is waiting, so that `?` gives up.
pub struct Worker<T> {
    sender: mpsc::UnboundedSender<Step<T>>,
    started: Instant,
}

pub fn start<T: Send + 'static>(work: impl FnOnce(&Worker<T>) -> Option<()> + Send + 'static) -> (Job, Task<Step<T>>) {
    let (sender, receiver) = mpsc::unbounded();
    std::thread::spawn(move || work(&Worker { sender, started: Instant::now() }));
    let (task, handle) = Task::stream(receiver).abortable();
    (Job { progress: None, _handle: handle.abort_on_drop() }, task)
}

impl<T> Worker<T> {
    /// A job may deliver any number of results.
    pub fn deliver(&self, result: T) -> Option<()> {
        self.sender.unbounded_send(Step::Result(result)).ok()
    }

    pub fn report(&self, progress: f32) -> Option<()> {
        if self.started.elapsed() > PATIENCE {
            self.sender.unbounded_send(Step::Progress(progress)).ok()?;
        }
        (!self.sender.is_closed()).then_some(())
    }

    /// Brings a prepared term up to its save's hour, telling `report` how far it has got.
    pub fn catch_up(&self, mut term: Term, report: impl Fn(f32) -> Option<()>) -> Option<Term> {
        let (from, goal) = (term.hour(), term.goal());
        while term.hour() < goal && !term.is_finished() {
            report((term.hour() - from) as f32 / (goal - from) as f32)?;
            term.advance_to((term.hour() + 2 * SEASON).floor_to(SEASON).min(goal));
        }
        // For a term that had no way to go, and has still to be held against its checksum.
        term.catch_up();
        Some(term)
    }

    /// The same, as the job's whole work.
    pub fn replay(&self, term: Term) -> Option<Term> {
        self.catch_up(term, |progress| self.report(progress))
    }
}
