//! What is kept of a term: a keyframe every twelve weeks, with running totals. The rows between two
//! keyframes are replayed when they are first asked for, and so are most keyframes if they are large.
//!
//! It is cut into chunks at the keyframes, so that a branch shares every chunk before its fork.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::keyframe::Keyframe;
use super::rows::{Columns, Levels, Pushes, Ranges};
use crate::model::{City, Hour, KEYFRAME_HOURS, Span};
use crate::sim::engine::{Engine, State};

/// Of one term, in numbers: at most 1.2 GB. With more, only the chunks in use keep theirs.
const MOST_PUSHES_KEPT: f64 = 1.5e8;

/// In numbers. Of keyframes whose delays hold more, only one in `SPARSE` is kept as the term is lived.
const LARGE_KEYFRAME: usize = 20_000;
const SPARSE: i32 = 4;

#[derive(Debug, Clone)]
pub struct History {
    pub columns: Arc<Columns>,
    chunks: Vec<Arc<Chunk>>,
    /// Up to the last whole row.
    totals: Totals,
    /// The rows of the last chunk. Only a term that is over can lack them.
    open: Option<Arc<Recording>>,
    is_large: bool,
}

#[derive(Debug)]
struct Chunk {
    start: Hour,
    /// The first chunk has one from the beginning.
    keyframe: OnceLock<Arc<Keyframe>>,
    /// Up to its start.
    totals: Totals,
    levels: OnceLock<Levels>,
    pushes: Mutex<Option<Arc<Pushes>>>,
}

/// The sums of every row from day 1 on, so that a question about the term so far needs no replay.
#[derive(Debug, Clone)]
pub struct Totals {
    /// By position.
    pub pushes: Vec<f64>,
    /// By variable.
    pub values: Vec<f64>,
}

/// Rows that are being written.
#[derive(Debug, Clone)]
struct Recording {
    levels: Levels,
    pushes: Option<Arc<Pushes>>,
    ranges: Ranges,
}

/// Which chunks have their rows written as they are lived, instead of when they are asked for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Recorded {
    /// Only the one that the run stops in.
    Last,
    /// Those from day 1 too, which is quicker if all of them are sure to be read.
    FromDayOne,
}

impl Chunk {
    fn new(start: Hour, totals: Totals) -> Chunk {
        Chunk {
            start,
            keyframe: OnceLock::new(),
            totals,
            levels: OnceLock::new(),
            pushes: Mutex::new(None),
        }
    }

    /// For a run that may go on otherwise from its start.
    fn without_rows(&self) -> Arc<Chunk> {
        Arc::new(Chunk {
            keyframe: self.keyframe.clone(),
            ..Chunk::new(self.start, self.totals.clone())
        })
    }

    fn pushes(&self) -> MutexGuard<'_, Option<Arc<Pushes>>> {
        self.pushes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recording {
    /// `engine` must be at a keyframe.
    fn new(columns: &Columns, engine: &mut Engine, has_pushes: bool) -> Recording {
        engine.sum_pushes(has_pushes);
        Recording {
            levels: Levels::new(columns, engine),
            pushes: has_pushes.then(|| Arc::new(Pushes::new(columns, engine.layout()))),
            ranges: Ranges::new(engine.layout()),
        }
    }

    /// The row in which the last hour was lived.
    fn write(&mut self, columns: &Columns, keyframe: Hour, engine: &Engine) {
        let row = columns.row_of(engine.state().hour - 1, keyframe);
        let row = row.unwrap_or_default();
        self.levels.write(row, columns, &self.ranges, engine);
        if let Some(pushes) = &mut self.pushes {
            Arc::make_mut(pushes).write(row, columns, engine);
        }
    }
}

/// Lives to the end of the row or to `until`, and returns whether the row is whole.
fn live_a_row(
    engine: &mut Engine,
    period: i32,
    until: Hour,
    mut ranges: Option<&mut Ranges>,
) -> bool {
    let row_ends = Span::around(engine.state().hour, period).end;
    while engine.state().hour < row_ends.min(until) && engine.state().ending.is_none() {
        engine.live_an_hour();
        if let Some(ranges) = &mut ranges {
            ranges.add_hour(engine);
        }
    }
    engine.state().hour == row_ends
}

impl History {
    pub fn new(city: &City, engine: &Engine) -> History {
        let (layout, period) = (engine.layout(), city.record_period());
        let totals = Totals {
            pushes: vec![0.0; layout.gain.len()],
            values: vec![0.0; city.variables().len()],
        };
        let rows = f64::from(city.whole_span().hours() / period);
        let first = Chunk::new(engine.state().hour, totals.clone());
        (first.keyframe).get_or_init(|| Arc::new(Keyframe::new(engine.state(), None)));
        History {
            columns: Arc::new(Columns::new(city, layout)),
            chunks: vec![Arc::new(first)],
            totals,
            open: None,
            is_large: rows * 2.0 * layout.gain.len() as f64 > MOST_PUSHES_KEPT,
        }
    }

    /// Runs the engine up to `until`, keeping what happens. At each keyframe `goes_on` may stop it.
    pub fn follow(
        &mut self,
        engine: &mut Engine,
        mut until: Hour,
        recorded: Recorded,
        goes_on: &mut dyn FnMut(Hour) -> bool,
    ) {
        let (columns, end) = (self.columns.clone(), engine.last_hour());
        loop {
            let (hour, keyframe) = (engine.state().hour, self.last().start);
            if engine.state().ending.is_some() || hour == end {
                return;
            } else if hour == keyframe {
                until = if goes_on(hour) { until } else { hour };
                let is_last = until < Span::around(hour, KEYFRAME_HOURS).end;
                let is_wanted = recorded == Recorded::FromDayOne && hour >= Hour(0);
                self.begin_a_chunk(engine, is_last || is_wanted);
            }
            if hour >= until {
                return;
            }
            let mut open = self.open.as_mut().map(Arc::make_mut);
            let ranges = open.as_mut().map(|open| &mut open.ranges);
            let is_whole = live_a_row(engine, columns.period, until, ranges);
            if engine.state().halt.is_some() {
                return self.undo_the_failed_hour(engine);
            }
            if let Some(open) = open {
                open.write(&columns, keyframe, engine);
                if is_whole {
                    open.ranges.clear();
                }
            }
            if is_whole {
                self.end_a_row(engine);
            }
        }
    }

    fn begin_a_chunk(&mut self, engine: &mut Engine, is_recorded: bool) {
        let (state, at) = (engine.state(), self.chunks.len() - 1);
        let is_small = state.values.delayed.len() + state.values.in_transit.len() < LARGE_KEYFRAME;
        if is_recorded || is_small || state.hour.is_multiple_of(SPARSE * KEYFRAME_HOURS) {
            self.keep_keyframe(at, state);
        }
        if !is_recorded {
            self.open = None;
            self.unshare_the_last_chunk();
            engine.sum_pushes(engine.state().hour >= Hour(0));
        } else if self.open.is_none() {
            self.open = Some(Arc::new(Recording::new(&self.columns, engine, true)));
        }
    }

    fn end_a_row(&mut self, engine: &mut Engine) {
        let (hour, values) = (engine.state().hour, &engine.state().values);
        if hour > Hour(0) {
            let pushes = self.totals.pushes.iter_mut().zip(&values.summed[..]);
            pushes.for_each(|(total, push)| *total += push);
            let closing = self.totals.values.iter_mut().zip(&self.columns.variables);
            closing.for_each(|(total, &slot)| *total += values.value[slot]);
        }
        engine.clear_summed_pushes();
        if hour.is_multiple_of(KEYFRAME_HOURS) {
            self.close();
            (self.chunks).push(Arc::new(Chunk::new(hour, self.totals.clone())));
            engine.make_room();
        }
    }

    /// Hands the last chunk whatever rows were written for it. No more may be lived in it.
    pub fn close(&mut self) {
        if let Some(open) = self.open.take() {
            self.unshare_the_last_chunk();
            self.last().levels.get_or_init(|| open.levels.packed());
            let pushes = open.pushes.as_ref().filter(|_| !self.is_large);
            *self.last().pushes() = pushes.map(|it| Arc::new(it.packed()));
        }
    }

    /// A copy of the term may have it too, and go on otherwise.
    fn unshare_the_last_chunk(&mut self) {
        let own = self.last().without_rows();
        self.chunks.pop();
        self.chunks.push(own);
    }

    /// An hour in which an equation failed was half lived, so the run is lived again up to it.
    fn undo_the_failed_hour(&mut self, engine: &mut Engine) {
        let hour = engine.state().hour;
        let state = self.keyframe(hour, engine).state();
        let mut again = engine.resumed(state, engine.orders().clone());
        *self = self.rewound(hour);
        self.follow(&mut again, hour, Recorded::Last, &mut |_| true);
        again.halt_like(engine.state());
        *engine = again;
    }

    /// The history as it stood at the last keyframe that is not after `hour`, which must have been
    /// asked for.
    pub fn rewound(&self, hour: Hour) -> History {
        let kept = self.chunk_at(hour);
        let mut chunks = self.chunks[..kept].to_vec();
        chunks.push(self.chunks[kept].without_rows());
        History {
            columns: self.columns.clone(),
            chunks,
            totals: self.chunks[kept].totals.clone(),
            open: None,
            is_large: self.is_large,
        }
    }

    /// The last keyframe that is not after `hour`. `own` is the term's engine.
    pub fn keyframe(&self, hour: Hour, own: &Engine) -> &Keyframe {
        let at = self.chunk_at(hour);
        let (kept, keyframe) = self.kept_keyframe(at);
        if kept < at {
            let mut engine = own.resumed(keyframe.state(), own.orders().clone());
            for later in kept + 1..=at {
                while engine.state().hour < self.chunks[later].start {
                    engine.live_an_hour();
                }
                engine.clear_summed_pushes();
                self.keep_keyframe(later, engine.state());
            }
        }
        self.kept_keyframe(at).1
    }

    /// The last that is there already, of a chunk and those before it.
    fn kept_keyframe(&self, at: usize) -> (usize, &Keyframe) {
        let kept = |at: usize| Some((at, &**self.chunks[at].keyframe.get()?));
        let last = (0..=at).rev().find_map(kept);
        last.expect("the first chunk has a keyframe")
    }

    fn keep_keyframe(&self, at: usize, state: &State) {
        let before = self.kept_keyframe(at).1;
        (self.chunks[at].keyframe).get_or_init(|| Arc::new(Keyframe::new(state, Some(before))));
    }

    /// That keyframe's.
    pub fn keyframe_hour(&self, hour: Hour) -> Hour {
        self.chunks[self.chunk_at(hour)].start
    }

    /// Up to that keyframe.
    pub fn totals(&self, hour: Hour) -> &Totals {
        &self.chunks[self.chunk_at(hour)].totals
    }

    pub fn keyframe_hours(&self) -> impl Iterator<Item = Hour> {
        self.chunks.iter().map(|chunk| chunk.start)
    }

    /// Those of the chunk that holds `hour`. `engine` is the term's own.
    pub fn levels(&self, hour: Hour, engine: &Engine) -> &Levels {
        let at = self.chunk_at(hour);
        let replay = || self.replay(at, engine, false).levels.packed();
        match self.open_at(at) {
            Some(open) => &open.levels,
            None => self.chunks[at].levels.get_or_init(replay),
        }
    }

    /// Likewise.
    pub fn pushes(&self, hour: Hour, engine: &Engine) -> Arc<Pushes> {
        let at = self.chunk_at(hour);
        let open = self.open_at(at).and_then(|open| open.pushes.clone());
        if let Some(pushes) = open.or_else(|| self.chunks[at].pushes().clone()) {
            return pushes;
        }
        if self.is_large {
            self.forget_pushes(|other| other.abs_diff(at) > 1);
        }
        let Recording { levels, pushes, .. } = self.replay(at, engine, true);
        self.chunks[at].levels.get_or_init(|| levels.packed());
        let pushes = Arc::new(pushes.expect("they were asked for").packed());
        self.chunks[at].pushes().insert(pushes).clone()
    }

    /// Frees the pushes of every chunk that none of `others` shares.
    pub fn forget_pushes_not_in(&self, others: &[&History]) {
        let is_shared = |at: usize, other: &History| {
            (other.chunks.get(at)).is_some_and(|it| Arc::ptr_eq(it, &self.chunks[at]))
        };
        self.forget_pushes(|at| !others.iter().any(|other| is_shared(at, other)));
    }

    fn forget_pushes(&self, is_forgotten: impl Fn(usize) -> bool) {
        for at in (0..self.chunks.len()).filter(|&at| is_forgotten(at)) {
            *self.chunks[at].pushes() = None;
        }
    }

    fn replay(&self, at: usize, own: &Engine, has_pushes: bool) -> Recording {
        let (keyframe, columns) = (self.keyframe(self.chunks[at].start, own), &*self.columns);
        let next = self.chunks.get(at + 1);
        let until = next.map_or(own.state().hour, |next| next.start);
        let mut engine = own.resumed(keyframe.bare_state(), own.orders().clone());
        let mut rows = Recording::new(columns, &mut engine, has_pushes);
        while engine.state().hour < until && engine.state().ending.is_none() {
            live_a_row(&mut engine, columns.period, until, Some(&mut rows.ranges));
            rows.write(columns, self.chunks[at].start, &engine);
            rows.ranges.clear();
            engine.clear_summed_pushes();
        }
        rows
    }

    fn last(&self) -> &Chunk {
        &self.chunks[self.chunks.len() - 1]
    }

    fn open_at(&self, at: usize) -> Option<&Recording> {
        self.open.as_deref().filter(|_| at + 1 == self.chunks.len())
    }

    fn chunk_at(&self, hour: Hour) -> usize {
        let number = |hour: Hour| hour.0.div_euclid(KEYFRAME_HOURS);
        ((number(hour) - number(self.chunks[0].start)).max(0) as usize).min(self.chunks.len() - 1)
    }
}
