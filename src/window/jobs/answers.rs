//! A cache of answers, which works out the missing ones in a job on all cores.
//!
//! An answer is filed under its query, so one that comes late can never be shown for another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use oblong::sim::Term;

use super::{Job, OnProgress, Progress, Tasks, Worker};

pub trait Query: Clone + PartialEq + Send + Sync + 'static {
    type Answer: Send + 'static;
    /// What the top bar calls the work. With no name, it shows no progress and cannot be stopped.
    const DOING: Option<&str> = None;
    /// How long to wait before starting, for what a drag or a turn of the wheel asks many times a
    /// second.
    const DELAY: Duration = Duration::ZERO;
    /// A long query shows its progress at once.
    const IS_LONG: bool = false;
    /// How many answers are remembered.
    const MOST_KEPT: usize = if Self::IS_LONG { 8 } else { 1200 };
    /// Whether it is finished even when another is wanted instead. That keeps a drag live.
    const RUNS_TO_ITS_END: bool = false;

    /// None if there is no answer to be had.
    fn answer(&self, report: OnProgress) -> Option<Self::Answer>;
}

/// A term as part of a query. It is equal only to itself, and does not keep a closed term in
/// memory.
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

type Answered<Q> = (Q, Option<<Q as Query>::Answer>);

pub struct Answers<Q: Query> {
    /// The latest last.
    known: Vec<Answered<Q>>,
    wanted: Vec<Q>,
    missing: Vec<Q>,
    job: Option<Job<Answered<Q>>>,
}

impl<Q: Query> Default for Answers<Q> {
    fn default() -> Self {
        Answers {
            known: Vec::new(),
            wanted: Vec::new(),
            missing: Vec::new(),
            job: None,
        }
    }
}

impl<Q: Query> Answers<Q> {
    pub fn get(&self, query: &Q) -> Option<&Q::Answer> {
        self.known
            .iter()
            .find(|(known, _)| known == query)?
            .1
            .as_ref()
    }

    /// Whether the query has been dealt with, even if it had no answer.
    pub fn has(&self, query: &Q) -> bool {
        self.known.iter().any(|(known, _)| known == query)
    }

    /// The answers so far to what is wanted, in its order.
    pub fn so_far(&self) -> impl Iterator<Item = &Q::Answer> {
        self.wanted.iter().filter_map(|query| self.get(query))
    }

    /// The answer to the one query that is wanted.
    pub fn current(&self) -> Option<&Q::Answer> {
        self.so_far().next()
    }

    /// The same, or while that is awaited, the last that was answered.
    pub fn latest(&self) -> Option<&Q::Answer> {
        self.current().or_else(|| self.known.last()?.1.as_ref())
    }

    pub fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    /// Takes in what has been answered, and works on the rest of `wanted`, in order. Returns
    /// whether anything is new.
    pub fn want(&mut self, wanted: impl IntoIterator<Item = Q>, tasks: &mut Tasks) -> bool {
        let (wanted, before) = (Vec::from_iter(wanted), self.known.len());
        self.known
            .extend(std::iter::from_fn(|| self.job.as_ref()?.take()));
        let (has_answers, is_other) = (self.known.len() > before, wanted != self.wanted);
        if has_answers || is_other {
            self.wanted = wanted;
            self.list_missing();
        }
        let is_idle = self.is_complete() || (tasks.is_stopped && Q::DOING.is_some());
        self.job.take_if(|_| {
            is_idle
                || if Q::RUNS_TO_ITS_END {
                    has_answers
                } else {
                    is_other
                }
        });
        if !is_idle && self.job.is_none() {
            let missing = self.missing.clone();
            self.job = Some(tasks.spawn(move |worker| answer_all(&missing, worker)));
        }
        tasks.progress = tasks.progress.or(self.progress());
        has_answers || is_other
    }

    /// Stops working, and keeps what is known.
    pub fn suspend(&mut self) {
        self.want([], &mut Tasks::default());
    }

    /// Forgets the oldest answers that are not wanted, if there are too many, and lists what is
    /// missing.
    fn list_missing(&mut self) {
        let excess = self.known.len().saturating_sub(Q::MOST_KEPT);
        self.known
            .extract_if(.., |(query, _)| !self.wanted.contains(query))
            .take(excess)
            .for_each(drop);
        self.missing.clear();
        for query in &self.wanted {
            if !self.has(query) && !self.missing.contains(query) {
                self.missing.push(query.clone());
            }
        }
    }

    /// None when there is nothing left, and while it is too soon to say.
    fn progress(&self) -> Option<Progress> {
        let is_slow = Q::IS_LONG || self.job.as_ref().is_none_or(Job::is_slow);
        let what = Q::DOING.filter(|_| is_slow && !self.is_complete())?;
        let left =
            self.missing.len() as f32 - self.job.as_ref().and_then(Job::share).unwrap_or(0.0);
        Some(Progress {
            what,
            share: 1.0 - left / self.wanted.len() as f32,
        })
    }
}

/// Each answer is sent as it is found, so none is left to return.
fn answer_all<Q: Query>(queries: &[Q], worker: &Worker<Answered<Q>>) -> Option<Answered<Q>> {
    std::thread::sleep(Q::DELAY);
    let next = AtomicUsize::new(0);
    let work = || -> Option<()> {
        loop {
            let query = queries
                .get(next.fetch_add(1, Ordering::Relaxed))
                .filter(|_| worker.is_wanted())?;
            worker.send((
                query.clone(),
                query.answer(&|share| worker.report(share).is_some()),
            ))?;
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores.min(queries.len())).for_each(|_| _ = scope.spawn(work)));
    None
}
