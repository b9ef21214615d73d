//! What is kept of a term: a summary of every day, and a keyframe every twelve weeks.
//!
//! It is cut into chunks at the keyframes, so that a branch shares every chunk before its fork.

use std::sync::Arc;

use half::bf16;

use crate::model::{Checked, City, DAY, Day, Hour, Kind, LinkId, VariableId};
use crate::sim::engine::{Engine, Layout, State, settles};

const CHUNK_DAYS: i32 = 84;

/// Which figures are worth a column, since the record is most of a term's memory.
#[derive(Debug)]
struct Columns {
    /// Positions of the links into settling slots. A pile's lines need only each day's sum.
    closing: Vec<usize>,
    /// Slots whose reported value can differ from the actual one at a day's end.
    reported: Vec<usize>,
    /// Slots that hold variables, leaving out multipliers.
    variables: Vec<usize>,
}

/// Each list holds one row a day.
#[derive(Debug, Clone)]
struct Chunk {
    keyframe: State,
    days: usize,
    /// By position.
    summed_pushes: Vec<f64>,
    closing_pushes: Vec<f64>,
    values: Vec<f64>,
    /// How far below and above its closing value each went. Two or three digits are enough for what
    /// is only drawn.
    ranges: Vec<[bf16; 2]>,
    readings: Vec<f64>,
    refreshed: Vec<Hour>,
}

/// How far each value has ranged in the day so far.
#[derive(Debug, Clone)]
struct DayRange {
    /// By slot. They are only drawn, so single precision will do, and is half the memory to go
    /// through each hour.
    low: Vec<f32>,
    high: Vec<f32>,
    is_clear: bool,
}

#[derive(Debug, Clone)]
pub struct History {
    columns: Arc<Columns>,
    chunks: Vec<Arc<Chunk>>,
    day_range: DayRange,
}

/// One day's summary.
#[derive(Clone, Copy)]
pub struct DayRow<'a> {
    columns: &'a Columns,
    chunk: &'a Chunk,
    row: usize,
}

impl Columns {
    fn new(city: &City, layout: &Layout) -> Columns {
        let settling =
            |&link: &LinkId| settles(city, (city[link].effect, city.arrow_of(link).sets));
        let mut closing: Vec<usize> = city
            .link_ids()
            .filter(settling)
            .map(|link| layout.position(link))
            .collect();
        closing.sort_unstable();
        let lags = |&variable: &VariableId| match city.box_of(variable).checked {
            Checked::Every(period) => {
                DAY % period != 0 || city.box_of(variable).kind == Kind::Event
            }
            Checked::Never => false,
        };
        let hidden = layout
            .events
            .iter()
            .flat_map(|event| &event.hides)
            .map(|&(_, slot)| slot);
        let mut reported: Vec<usize> = city
            .variables()
            .filter(lags)
            .map(|id| layout.slot(id))
            .chain(hidden)
            .collect();
        reported.sort_unstable();
        reported.dedup();
        Columns {
            closing,
            reported,
            variables: city
                .variables()
                .map(|variable| layout.slot(variable))
                .collect(),
        }
    }
}

impl Chunk {
    fn open(keyframe: &State, columns: &Columns) -> Chunk {
        fn room<T>(width: usize) -> Vec<T> {
            Vec::with_capacity(width * CHUNK_DAYS as usize)
        }
        Chunk {
            keyframe: keyframe.clone(),
            days: 0,
            summed_pushes: room(keyframe.values.gain.len()),
            closing_pushes: room(columns.closing.len()),
            values: room(columns.variables.len()),
            ranges: room(columns.variables.len()),
            readings: room(columns.reported.len()),
            refreshed: room(columns.reported.len()),
        }
    }

    /// Writes the row of the day in which the last hour was lived, over any written earlier in that
    /// day.
    fn write_day(&mut self, columns: &Columns, day_range: &DayRange, engine: &Engine) {
        fn put<T>(rows: &mut Vec<T>, row: usize, cells: impl ExactSizeIterator<Item = T>) {
            rows.truncate(row * cells.len());
            rows.extend(cells);
        }
        let state = engine.state();
        let row = ((state.hour - 1).day().0 - self.keyframe.hour.day().0) as usize;
        self.days = row + 1;
        put(
            &mut self.summed_pushes,
            row,
            state.values.summed.iter().copied(),
        );
        self.closing_pushes.truncate(row * columns.closing.len());
        engine
            .layout()
            .pushes(&state.values, &columns.closing, &mut self.closing_pushes);
        put(
            &mut self.values,
            row,
            columns
                .variables
                .iter()
                .map(|&slot| state.values.value[slot]),
        );
        let ends = |slot: usize| [day_range.low[slot], day_range.high[slot]];
        let range =
            |&slot: &usize| ends(slot).map(|end| truncated(end - state.values.value[slot] as f32));
        put(&mut self.ranges, row, columns.variables.iter().map(range));
        put(
            &mut self.readings,
            row,
            columns
                .reported
                .iter()
                .map(|&slot| state.values.reported[slot]),
        );
        put(
            &mut self.refreshed,
            row,
            columns
                .reported
                .iter()
                .map(|&slot| state.values.refreshed[slot]),
        );
    }
}

impl DayRange {
    fn new(layout: &Layout) -> DayRange {
        let slots = layout.start.len();
        let mut day_range = DayRange {
            low: vec![0.0; slots],
            high: vec![0.0; slots],
            is_clear: true,
        };
        day_range.clear();
        day_range
    }

    fn clear(&mut self) {
        self.is_clear = true;
        self.low.fill(f32::INFINITY);
        self.high.fill(f32::NEG_INFINITY);
    }

    #[inline(never)]
    fn add_hour(&mut self, engine: &Engine) {
        let state = engine.state();
        let is_stirred =
            std::mem::take(&mut self.is_clear) || state.values.stirred == state.hour - 1;
        let values = if is_stirred {
            &state.values.value[..]
        } else {
            &state.values.value[..engine.layout().pushed_slots()]
        };
        let (lows, highs) = (&mut self.low[..], &mut self.high[..]);
        engine.layout().vectors.run(
            #[inline(always)]
            || {
                // With `if`, these would compile to masked stores, which are several times slower.
                for ((low, high), &value) in lows.iter_mut().zip(highs.iter_mut()).zip(values) {
                    (*low, *high) = (low.min(value as f32), high.max(value as f32));
                }
            },
        );
    }
}

impl History {
    pub fn new(city: &City, engine: &Engine) -> History {
        let columns = Columns::new(city, engine.layout());
        let chunks = vec![Arc::new(Chunk::open(engine.state(), &columns))];
        History {
            columns: Arc::new(columns),
            chunks,
            day_range: DayRange::new(engine.layout()),
        }
    }

    /// Runs the engine up to `until`, keeping what happens.
    pub fn follow(&mut self, engine: &mut Engine, until: Hour) {
        while engine.state().hour < until && engine.state().ending.is_none() {
            let day_ends = engine.state().hour.day().end();
            while engine.state().hour < day_ends.min(until) && engine.state().ending.is_none() {
                engine.live_an_hour();
                self.day_range.add_hour(engine);
            }
            let last = self.chunks.len() - 1;
            Arc::make_mut(&mut self.chunks[last]).write_day(&self.columns, &self.day_range, engine);
            if engine.state().hour == day_ends {
                self.day_range.clear();
                engine.clear_summed_pushes();
                if day_ends.is_multiple_of(CHUNK_DAYS * DAY) {
                    self.chunks
                        .push(Arc::new(Chunk::open(engine.state(), &self.columns)));
                }
            }
        }
    }

    /// The history as it stood at the last keyframe that is not after `hour`.
    pub fn rewound(&self, hour: Hour) -> History {
        let kept = self.chunk_at(hour);
        let mut chunks = self.chunks[..kept].to_vec();
        chunks.push(Arc::new(Chunk::open(
            &self.chunks[kept].keyframe,
            &self.columns,
        )));
        let mut day_range = self.day_range.clone();
        day_range.clear();
        History {
            columns: self.columns.clone(),
            chunks,
            day_range,
        }
    }

    /// The last keyframe that is not after `hour`.
    pub fn keyframe(&self, hour: Hour) -> &State {
        &self.chunks[self.chunk_at(hour)].keyframe
    }

    pub fn keyframe_hours(&self) -> impl Iterator<Item = Hour> {
        self.chunks.iter().map(|chunk| chunk.keyframe.hour)
    }

    /// `None` for a day that has not begun, or lies before the run-in.
    pub fn day(&self, day: Day) -> Option<DayRow<'_>> {
        let chunk = &*self.chunks[self.chunk_at(day.start())];
        let row = usize::try_from(day.0.checked_sub(chunk.keyframe.hour.day().0)?).ok()?;
        (row < chunk.days).then_some(DayRow {
            columns: &self.columns,
            chunk,
            row,
        })
    }

    fn chunk_at(&self, hour: Hour) -> usize {
        let number = |hour: Hour| hour.0.div_euclid(CHUNK_DAYS * DAY);
        ((number(hour) - number(self.chunks[0].keyframe.hour)).max(0) as usize)
            .min(self.chunks.len() - 1)
    }
}

impl DayRow<'_> {
    /// By position.
    pub fn summed_pushes(&self) -> &[f64] {
        let width = self.chunk.keyframe.values.gain.len();
        &self.chunk.summed_pushes[self.row * width..][..width]
    }

    /// By variable, as the day closed.
    pub fn values(&self) -> &[f64] {
        let width = self.columns.variables.len();
        &self.chunk.values[self.row * width..][..width]
    }

    pub fn summed_push(&self, position: usize) -> f64 {
        self.summed_pushes()[position]
    }

    /// The push in the day's last hour. It is kept only for links into settling slots.
    pub fn closing_push(&self, position: usize) -> Option<f64> {
        let column = self.columns.closing.binary_search(&position).ok()?;
        Some(self.chunk.closing_pushes[self.row * self.columns.closing.len() + column])
    }

    pub fn value(&self, variable: VariableId) -> f64 {
        self.values()[variable.index()]
    }

    pub fn range(&self, variable: VariableId) -> [f64; 2] {
        self.chunk.ranges[self.row * self.columns.variables.len() + variable.index()]
            .map(|offset| self.value(variable) + offset.to_f64())
    }

    /// The reported value and when word last changed it, unless the variable is read truly at every
    /// day's end, or never.
    pub fn lagging_reading(&self, variable: VariableId) -> Option<(f64, Hour)> {
        let column = self
            .columns
            .reported
            .binary_search(&self.columns.variables[variable.index()])
            .ok()?;
        let cell = self.row * self.columns.reported.len() + column;
        Some((self.chunk.readings[cell], self.chunk.refreshed[cell]))
    }
}

/// Towards zero, so that a range never reaches a value that the day did not.
fn truncated(offset: f32) -> bf16 {
    bf16::from_bits((offset.to_bits() >> 16) as u16)
}
