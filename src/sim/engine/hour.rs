//! The steps of one hour, in order, for one term or for several side by side.

use std::sync::Arc;

use super::lane::Lane;
use super::orders::Order;
use super::program::Program;
use super::state::RunState;
use super::values::Values;
use super::{
    Layout, World, decisions, equations, events, interventions, lane_loops, loops, news, remedies,
    watch,
};
use crate::model::{Hour, SEASON};

/// What lies ahead of one term: its luck and its orders.
#[derive(Debug, Clone)]
pub struct Cursor {
    pub world: Arc<World>,
    /// In order of hour.
    pub orders: Arc<[Order]>,
    pub next_roll: usize,
    pub next_order: usize,
    /// Until then nothing is going on and nothing is due, so the hour is only the loops.
    idle_until: Hour,
    /// The next hour that has an order, a roll or a new season.
    next_due: Hour,
}

impl Cursor {
    pub fn new(world: Arc<World>, orders: Arc<[Order]>, hour: Hour) -> Cursor {
        let next_roll = world.rolls.low.partition_point(|roll| roll.hour < hour);
        let next_order = orders.partition_point(|order| order.hour < hour);
        Cursor {
            next_roll,
            next_order,
            idle_until: hour,
            next_due: hour,
            world,
            orders,
        }
    }

    /// For when something has been done to the term from outside, before `hour` is lived.
    pub fn wake(&mut self, hour: Hour) {
        (self.idle_until, self.next_due) = (hour, hour);
    }

    /// Decisions, and then events.
    fn begin_the_hour(&mut self, lane: &mut Lane) {
        if lane.hour >= self.next_due {
            self.do_what_is_due(lane);
        } else if !lane.in_hand.is_empty() {
            remedies::carry_on(&self.world, lane);
        }
        events::carry_on(&self.world, lane);
        interventions::settle(lane);
        self.world.layout.signals.feel_strikes(lane);
        let is_struck = lane.strikes.last().is_some_and(|it| it.hour == lane.hour);
        if lane.ongoing.is_empty() && lane.in_hand.is_empty() && lane.holds.is_empty() && !is_struck
        {
            self.idle_until = self.next_due;
        }
    }

    #[inline(never)]
    fn do_what_is_due(&mut self, lane: &mut Lane) {
        let world = &*self.world;
        while let Some(order) = self
            .orders
            .get(self.next_order)
            .filter(|order| order.hour == lane.hour)
        {
            decisions::carry_out(order, world, lane);
            self.next_order += 1;
        }
        remedies::carry_on(world, lane);
        events::turn_seasons(world, lane);
        while let Some(&roll) = world
            .rolls
            .low
            .get(self.next_roll)
            .filter(|roll| roll.hour == lane.hour)
        {
            events::try_roll(roll, world, lane);
            self.next_roll += 1;
        }
        let order = self.orders.get(self.next_order).map(|it| it.hour);
        let roll = world.rolls.low.get(self.next_roll).map(|it| it.hour);
        let season = lane.hour.floor_to(SEASON) + SEASON;
        self.next_due = order.into_iter().chain(roll).fold(season, Hour::min);
    }
}

/// The lanes of the terms that have not ended.
#[inline(always)]
fn each_going(runs: &mut [RunState], values: &mut Values, mut act: impl FnMut(&mut Lane)) {
    for (number, run) in going(runs) {
        act(&mut Lane {
            run,
            values,
            number,
        });
    }
}

fn going(runs: &mut [RunState]) -> impl Iterator<Item = (usize, &mut RunState)> {
    let runs = runs.iter_mut().enumerate();
    runs.filter(|(_, run)| run.ending.is_none())
}

/// Decisions and events.
#[inline(always)]
pub fn begin(cursors: &mut [Cursor], runs: &mut [RunState], values: &mut Values) {
    each_going(runs, values, |lane| {
        if lane.hour >= cursors[lane.number].idle_until {
            cursors[lane.number].begin_the_hour(lane)
        }
    });
}

/// The rest of the hour. All the runs share one layout and one program. A term that has ended keeps
/// its story, but its figures run on and mean nothing. `held` is room for the news, and empty
/// between hours. Returns how many terms go on.
pub fn finish<const LANES: usize>(
    hour: Hour,
    cursors: &[Cursor],
    program: &Program,
    runs: &mut [RunState],
    values: &mut Values,
    held: &mut Vec<(usize, f64)>,
) -> usize {
    fn of_lane<const LANES: usize>(cells: &[f64], number: usize) -> impl Iterator<Item = f64> {
        cells.iter().skip(number).step_by(LANES).copied()
    }
    let layout = &*cursors[0].world.layout;
    if program.is_empty() {
        turn::<LANES>(layout, hour, runs, values);
    } else {
        turn_with_equations::<LANES>(hour, cursors, program, runs, values);
    }
    each_going(runs, values, |lane| {
        if hour >= cursors[lane.number].idle_until {
            interventions::keep_holds(lane);
            if lane.values.has_reports {
                news::bring_word(layout, lane, held);
            }
        }
    });
    if values.has_reports {
        news::check::<LANES>(layout, hour, values, held);
    }
    // The Times counts in the run-in too. The endings count from day 1, so that every term gets to
    // start.
    let has_begun = hour >= Hour(0);
    let has_headline = watch::count::<LANES>(
        layout.vectors,
        &layout.headlines,
        &values.reported,
        &mut values.headline_hours,
    );
    let has_ending = has_begun
        && watch::count::<LANES>(
            layout.vectors,
            &layout.endings,
            &values.value,
            &mut values.ending_hours,
        );
    let mut count = 0;
    for (number, run) in going(runs) {
        let world = &*cursors[number].world;
        events::forget_ended(run);
        if has_headline && has_begun {
            let reported = |slot: usize| values.reported[slot * LANES + number];
            watch::print(
                world,
                hour,
                &reported,
                of_lane::<LANES>(&values.headline_hours, number),
                &mut run.headlines,
            );
        }
        if has_ending {
            watch::check_endings(world, of_lane::<LANES>(&values.ending_hours, number), run);
        }
        run.hour = hour + 1;
        count += usize::from(run.ending.is_none());
    }
    count
}

#[inline(always)]
fn turn<const LANES: usize>(layout: &Layout, hour: Hour, runs: &[RunState], values: &mut Values) {
    loops::turn::<LANES>(layout, hour, values);
    let is_due = |&(period, _): &(i32, _)| period > 1 && (hour + 1).is_multiple_of(period);
    // A hold is put on after the pushes, and catching up any later would undo it.
    let is_holding = |run: &RunState| !run.holds.is_empty();
    let is_checking = || values.has_reports && layout.checks.iter().any(is_due);
    if LANES > 1 && (is_checking() || runs.iter().any(is_holding)) {
        lane_loops::catch_up(layout, values);
    }
}

/// Kept out of line, so that a city with no equations does not pay for it.
#[inline(never)]
fn turn_with_equations<const LANES: usize>(
    hour: Hour,
    cursors: &[Cursor],
    program: &Program,
    runs: &mut [RunState],
    values: &mut Values,
) {
    let (shared, world) = (&*cursors[0].world, |lane: &Lane| {
        &*cursors[lane.number].world
    });
    equations::run::<LANES>(shared, &program.rates, values);
    turn::<LANES>(&shared.layout, hour, runs, values);
    each_going(runs, values, |lane| {
        interventions::keep_holds(lane);
        equations::fill(world(lane), program, lane)
    });
    equations::run::<LANES>(shared, &program.formulas, values);
    if !equations::store_all::<LANES>(shared, program, values) {
        each_going(runs, values, |lane| {
            equations::store_or_halt(world(lane), program, lane)
        });
    }
}
