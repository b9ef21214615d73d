//! Several seeds of one game, lived side by side in vector lanes. Each gives the very bits that it
//! would alone.

use std::sync::Arc;

use super::cells::LANES;
use super::hour::{self, Cursor};
use super::lane::Lane;
use super::orders::{Decided, Order};
use super::program::Program;
use super::rolls::Rolls;
use super::state::{RunState, State};
use super::values::Values;
use super::{DiceSet, Layout, World, decisions, equations, lane_loops};
use crate::model::{City, Hour, Span, VariableId};

#[derive(Debug, Clone)]
pub struct Batch {
    hour: Hour,
    cursors: Vec<Cursor>,
    program: Arc<Program>,
    runs: Vec<RunState>,
    values: Values,
    held: Vec<(usize, f64)>,
}

impl Batch {
    /// At the start of the run-in, with the luck for every hour up to `until`. It takes from one
    /// seed to `LANES`.
    pub fn new(
        city: &Arc<City>,
        layout: &Arc<Layout>,
        seeds: &[u64],
        orders: &Arc<[Order]>,
        until: Hour,
    ) -> Batch {
        let span = Span::new(city.whole_span().start, until);
        let cursor = |&seed: &u64| {
            let world = World {
                city: city.clone(),
                layout: layout.clone(),
                rolls: Rolls::under(city, layout, seed, orders, span),
            };
            Cursor::new(Arc::new(world), orders.clone(), span.start)
        };
        let cursors: Vec<Cursor> = seeds.iter().map(cursor).collect();
        let mut runs = vec![RunState::at_start(span.start); seeds.len()];
        let mut values =
            (layout.starting_values(span.start)).widened(if seeds.len() == 1 { 1 } else { LANES });
        for (number, run) in runs.iter_mut().enumerate() {
            let values = &mut values;
            equations::start_with_luck(
                &cursors[number].world,
                &mut Lane {
                    run,
                    values,
                    number,
                },
            );
        }
        let program = layout.program_for(city, orders.iter());
        equations::load(&program, &mut values);
        Batch {
            hour: span.start,
            cursors,
            program,
            runs,
            values,
            held: Vec::new(),
        }
    }

    /// Every lane goes on from `state`, with its own dice and orders. It takes from one to `LANES`,
    /// all with the same cuts. The Times is not printed.
    pub fn resumed<'a>(
        state: &State,
        lanes: impl Iterator<Item = (&'a DiceSet, Arc<[Order]>)>,
    ) -> Batch {
        let cursors = lanes.map(|(dice, orders)| Cursor::new(dice.world(), orders, state.hour));
        let cursors: Vec<Cursor> = cursors.collect();
        let World { city, layout, .. } = &*cursors[0].world;
        let mut values = (state.values).widened(if cursors.len() == 1 { 1 } else { LANES });
        values.headline_hours.clear();
        let program = layout.program_for(city, cursors[0].orders.iter());
        equations::load(&program, &mut values);
        // Of the past, the hour reads only the occurrences and the last hour's strikes.
        let strikes = state.strikes.iter().filter(|it| it.hour >= state.hour - 1);
        let run = RunState {
            occurrences: state.occurrences.clone(),
            strikes: strikes.copied().collect(),
            ..state.without_long_lists()
        };
        Batch {
            hour: state.hour,
            runs: vec![run; cursors.len()],
            cursors,
            program,
            values,
            held: Vec::new(),
        }
    }

    /// For a batch whose reports nobody will ask for. They are still made if the city reads them.
    pub fn without_reports(mut self) -> Batch {
        let World { city, layout, .. } = &*self.cursors[0].world;
        self.values.has_reports = layout.signals.reads_reports()
            || !layout.headlines.is_empty()
            || !city.rules().assumptions.is_empty();
        self
    }

    pub fn hour(&self) -> Hour {
        self.hour
    }

    /// By lane.
    pub fn runs(&self) -> &[RunState] {
        &self.runs
    }

    /// Puts another batch's term in the place of one of its own. Both must have been resumed from one
    /// state with several lanes, and have reached the same hour.
    pub fn copy_lane(&mut self, to: usize, other: &Batch, from: usize) {
        self.cursors[to] = other.cursors[from].clone();
        self.runs[to] = other.runs[from].clone();
        self.values.copy_lane(to, &other.values, from);
    }

    /// Lives on to `hour`, but stops after an hour in which some term ends.
    pub fn live_towards(&mut self, hour: Hour) {
        let before = self.runs.iter().filter(|run| run.ending.is_none()).count();
        let mut going = before;
        let finish = if self.values.lanes == 1 {
            hour::finish::<1>
        } else {
            hour::finish::<LANES>
        };
        while self.hour < hour && going == before {
            hour::begin(&mut self.cursors, &mut self.runs, &mut self.values);
            going = finish(
                self.hour,
                &self.cursors,
                &self.program,
                &mut self.runs,
                &mut self.values,
                &mut self.held,
            );
            self.hour = self.hour + 1;
        }
        lane_loops::catch_up(&self.cursors[0].world.layout, &mut self.values);
    }

    /// It is the term's only while the term stands at the batch's hour.
    pub fn value(&self, lane: usize, variable: VariableId) -> f64 {
        self.values.value[self.cell(lane, variable)]
    }

    pub fn reported(&self, lane: usize, variable: VariableId) -> f64 {
        self.values.reported[self.cell(lane, variable)]
    }

    pub fn resting_level(&self, lane: usize, variable: VariableId) -> f64 {
        self.values.rest[self.cell(lane, variable)]
    }

    /// Sets a lever in one lane, at the present hour, unless it cannot be. Returns whether it was.
    pub fn decide(&mut self, number: usize, lever: VariableId, value: f64) -> bool {
        let decided = Decided {
            number: 0,
            variables: vec![lever],
            value,
            about: None,
        };
        let lane = &mut Lane {
            run: &mut self.runs[number],
            values: &mut self.values,
            number,
        };
        self.cursors[number].wake(self.hour);
        decisions::decide(&decided, &self.cursors[number].world, lane).is_ok()
    }

    fn cell(&self, lane: usize, variable: VariableId) -> usize {
        self.cursors[0].world.layout.slot(variable) * self.values.lanes + lane
    }
}
