//! Many small questions, answered in the background on all cores and remembered.
//!
//! An answer is filed under its question, so one that comes late can never be shown for another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::time::{Duration, Instant};

use iced::Task;
use iced::futures::channel::mpsc as waking;
use oblong::sim::Term;

use super::PATIENCE;

const MOST_REMEMBERED: usize = 1200;
/// The window is woken no oftener, since drawing takes a core from the work.
const BETWEEN_WAKINGS: Duration = Duration::from_millis(220);

pub trait Query: Clone + PartialEq + Send + Sync + 'static {
    type Answer: Send + 'static;
    /// How long to wait before starting, for what a drag or a turn of the wheel asks many times a second.
    const DELAY: Duration = Duration::ZERO;

    /// None if there is no answer to be had.
    fn answer(&self) -> Option<Self::Answer>;
}

/// A term as part of a question. It is equal only to itself, and does not keep a closed term in memory.
#[derive(Debug, Clone)]
pub struct WeakTerm(Weak<Term>);

impl WeakTerm {
    pub fn of(term: &Arc<Term>) -> WeakTerm {
        WeakTerm(Arc::downgrade(term))
    }

    pub fn term(&self) -> Option<Arc<Term>> {
        self.0.upgrade()
    }
}

impl PartialEq for WeakTerm {
    fn eq(&self, other: &WeakTerm) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// Work that is taking a while.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Progress {
    pub what: &'static str,
    /// From 0 to 1.
    pub share: f32,
}

pub struct Answers<Q: Query> {
    known: Vec<(Q, Option<Q::Answer>)>,
    wanted: Vec<Q>,
    missing: usize,
    running: Option<Running<Q>>,
}

/// Dropping it stops the work, once the questions in hand are done.
struct Running<Q: Query> {
    inbox: mpsc::Receiver<(Q, Option<Q::Answer>)>,
    started: Instant,
    _handle: iced::task::Handle,
}

impl<Q: Query> Default for Answers<Q> {
    fn default() -> Self {
        Answers { known: Vec::new(), wanted: Vec::new(), missing: 0, running: None }
    }
}

impl<Q: Query> Answers<Q> {
    /// Takes in what has been answered, and works on the rest of `wanted`, in order, unless the user has stopped that.
    /// Returns whether anything is new, and a task that wakes the window as answers come.
    pub fn want(&mut self, wanted: Vec<Q>, is_stopped: bool) -> (bool, Task<()>) {
        let before = self.known.len();
        self.known.extend(self.running.iter().flat_map(|running| running.inbox.try_iter()));
        let (has_answers, is_other) = (self.known.len() > before, wanted != self.wanted);
        if is_other || is_stopped {
            self.running = None;
        }
        if !has_answers && !is_other && (self.missing == 0 || self.running.is_some() || is_stopped) {
            return (false, Task::none());
        }
        self.wanted = wanted;
        if self.known.len() > MOST_REMEMBERED {
            self.known.retain(|known| self.wanted.contains(&known.0));
        }
        let mut missing: Vec<Q> = Vec::new();
        for question in self.wanted.iter().filter(|&question| self.known.iter().all(|known| known.0 != *question)) {
            if !missing.contains(question) {
                missing.push(question.clone());
            }
        }
        self.missing = missing.len();
        if missing.is_empty() {
            self.running = None;
        }
        let task =
            if missing.is_empty() || is_stopped || self.running.is_some() { Task::none() } else { self.start(missing) };
        (true, task)
    }

    /// Stops working, and keeps what is known.
    pub fn suspend(&mut self) {
        _ = self.want(Vec::new(), true);
    }

    pub fn get(&self, question: &Q) -> Option<&Q::Answer> {
        self.known.iter().find(|known| known.0 == *question)?.1.as_ref()
    }

    /// Whether the question has been dealt with, even if it had no answer.
    pub fn has(&self, question: &Q) -> bool {
        self.known.iter().any(|known| known.0 == *question)
    }

    /// The answers so far to what is wanted, in its order.
    pub fn so_far(&self) -> impl Iterator<Item = &Q::Answer> {
        self.wanted.iter().filter_map(|question| self.get(question))
    }

    pub fn is_complete(&self) -> bool {
        self.missing == 0
    }

    /// None when there is nothing left, and while it is too soon to say.
    pub fn progress(&self, what: &'static str) -> Option<Progress> {
        let is_slow = self.running.as_ref().is_none_or(|running| running.started.elapsed() > PATIENCE);
        (self.missing > 0 && is_slow)
            .then(|| Progress { what, share: 1.0 - self.missing as f32 / self.wanted.len() as f32 })
    }

    fn start(&mut self, questions: Vec<Q>) -> Task<()> {
        let ((outbox, inbox), (waker, wakings)) = (mpsc::channel(), waking::unbounded());
        std::thread::spawn(move || {
            std::thread::sleep(Q::DELAY);
            let (next, woken) = (AtomicUsize::new(0), Mutex::new(Instant::now()));
            let work = || {
                while let Some(question) =
                    questions.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| !waker.is_closed())
                {
                    outbox.send((question.clone(), question.answer())).ok()?;
                    let mut woken = woken.lock().ok()?;
                    if woken.elapsed() > BETWEEN_WAKINGS {
                        *woken = Instant::now();
                        waker.unbounded_send(()).ok()?;
                    }
                }
                Some(())
            };
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            std::thread::scope(|scope| (0..cores.min(questions.len())).for_each(|_| _ = scope.spawn(work)));
            waker.unbounded_send(())
        });
        let (task, handle) = Task::stream(wakings).abortable();
        self.running = Some(Running { inbox, started: Instant::now(), _handle: handle.abort_on_drop() });
        task
    }
}
