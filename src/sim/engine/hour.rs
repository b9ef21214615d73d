//! The steps of one hour, in order, for one term or for several side by side.

use std::sync::Arc;

use super::lane::Lane;
use super::orders::Order;
use super::state::RunState;
use super::values::Values;
use super::{World, decisions, events, loops, news, remedies, watch};
use crate::model::Hour;

/// What lies ahead of one term: its luck and its orders.
#[derive(Debug, Clone)]
pub struct Cursor {
    pub world: Arc<World>,
    /// In order of hour.
    pub orders: Arc<[Order]>,
    pub next_roll: usize,
    pub next_order: usize,
}

impl Cursor {
    pub fn new(world: Arc<World>, orders: Arc<[Order]>, hour: Hour) -> Cursor {
        let next_roll = world.rolls.low.partition_point(|roll| roll.hour < hour);
        let next_order = orders.partition_point(|order| order.hour < hour);
        Cursor {
            next_roll,
            next_order,
            world,
            orders,
        }
    }

    /// Decisions, and then events.
    fn begin_the_hour(&mut self, lane: &mut Lane) {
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
        events::carry_on(world, lane);
        world.layout.signals.feel_strikes(lane);
    }
}

/// All the courses share one layout. A term that has ended keeps its story, but its figures run on
/// and mean nothing. `held` is room for the news, and empty between hours.
pub fn live<const LANES: usize>(
    hour: Hour,
    cursors: &mut [Cursor],
    runs: &mut [RunState],
    values: &mut Values,
    held: &mut Vec<(usize, f64)>,
) {
    fn going(runs: &mut [RunState]) -> impl Iterator<Item = (usize, &mut RunState)> {
        runs.iter_mut()
            .enumerate()
            .filter(|(_, run)| run.ending.is_none())
    }
    fn of_lane<const LANES: usize>(cells: &[f64], number: usize) -> impl Iterator<Item = f64> {
        cells.iter().skip(number).step_by(LANES).copied()
    }
    for (number, run) in going(runs) {
        cursors[number].begin_the_hour(&mut Lane {
            run,
            values,
            number,
        });
    }
    let layout = &*cursors[0].world.layout;
    loops::turn::<LANES>(layout, hour, values);
    for (number, run) in going(runs) {
        news::bring_word(
            layout,
            &mut Lane {
                run,
                values,
                number,
            },
            held,
        );
    }
    news::check::<LANES>(layout, hour, values, held);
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
    }
}
