//! One long question at a time, answered in the background with progress, and remembered.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use iced::Task;

use super::answers::Progress;
use super::{Job, Worker};

const MOST_REMEMBERED: usize = 8;

pub trait Long: Clone + PartialEq + Send + 'static {
    type Answer: Send + Sync + 'static;
    /// Whether work that is no longer wanted is finished all the same. That keeps a drag live.
    const RUNS_TO_ITS_END: bool = false;

    /// `report` is told the share that is done, and says whether to go on. None if it was stopped.
    fn answer(&self, report: &(dyn Fn(f32) -> bool + Sync)) -> Option<Self::Answer>;
}

pub struct Labour<Q: Long> {
    /// The latest last.
    known: Vec<(Q, Arc<Q::Answer>)>,
    wanted: Option<Q>,
    running: Option<Running<Q>>,
}

struct Running<Q: Long> {
    question: Q,
    answer: Arc<OnceLock<Arc<Q::Answer>>>,
    /// In thousandths.
    progress: Arc<AtomicU32>,
    _job: Job,
}

impl<Q: Long> Default for Labour<Q> {
    fn default() -> Self {
        Labour { known: Vec::new(), wanted: None, running: None }
    }
}

impl<Q: Long> Labour<Q> {
    /// Takes in a finished answer, and works on `wanted` unless the user has stopped that. The task wakes the window.
    pub fn want(&mut self, wanted: Option<Q>, is_stopped: bool) -> Task<()> {
        if let Some(done) = self.running.take_if(|running| running.answer.get().is_some()) {
            self.known.extend(done.answer.get().map(|answer| (done.question, answer.clone())));
            self.known.drain(..self.known.len().saturating_sub(MOST_REMEMBERED));
        }
        let is_wanted = |question: &Q| wanted.as_ref().is_some_and(|wanted| Q::RUNS_TO_ITS_END || wanted == question);
        self.running.take_if(|running| is_stopped || !is_wanted(&running.question));
        self.wanted = wanted;
        let is_idle = !is_stopped && self.running.is_none() && self.get().is_none();
        let Some(question) = self.wanted.clone().filter(|_| is_idle) else { return Task::none() };
        let (answer, progress) = (Arc::new(OnceLock::new()), Arc::new(AtomicU32::new(0)));
        let (asked, slot, shown) = (question.clone(), answer.clone(), progress.clone());
        let (job, task) = super::start(move |worker: &Worker<()>| {
            let report = |share: f32| {
                shown.store((share * 1000.0) as u32, Ordering::Relaxed);
                worker.report(share).is_some()
            };
            slot.set(Arc::new(asked.answer(&report)?)).ok()?;
            worker.deliver(())
        });
        self.running = Some(Running { question, answer, progress, _job: job });
        task.map(drop)
    }

    /// The answer to what is wanted.
    pub fn get(&self) -> Option<&Arc<Q::Answer>> {
        self.known.iter().find(|known| Some(&known.0) == self.wanted.as_ref()).map(|known| &known.1)
    }

    /// The same, or while that is awaited, the last that was answered.
    pub fn latest(&self) -> Option<&Arc<Q::Answer>> {
        self.get().or(self.known.last().map(|known| &known.1))
    }

    pub fn progress(&self, what: &'static str) -> Option<Progress> {
        let share =
            self.running.as_ref().map_or(0.0, |running| running.progress.load(Ordering::Relaxed) as f32 / 1000.0);
        (self.wanted.is_some() && self.get().is_none()).then_some(Progress { what, share })
    }
}
