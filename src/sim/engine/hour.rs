//! The steps of one hour, in order, for one term or for several side by side.

use std::sync::Arc;

use super::figures::{Figures, Lane};
use super::orders::Order;
use super::state::Story;
use super::{World, events, loops, news, orders, remedies, watch};
use crate::model::Hour;

/// What lies ahead of one term: its luck and its orders.
#[derive(Debug, Clone)]
pub struct Course {
    pub world: Arc<World>,
    /// In order of hour.
    pub orders: Arc<[Order]>,
    pub next_roll: usize,
    pub next_order: usize,
}

impl Course {
    pub fn new(world: Arc<World>, orders: Arc<[Order]>, hour: Hour) -> Course {
        Course {
            next_roll: world.rolls.low.partition_point(|roll| roll.hour < hour),
            next_order: orders.partition_point(|order| order.hour < hour),
            world,
            orders,
        }
    }

    /// Decisions, and then events.
    fn begin_the_hour(&mut self, lane: &mut Lane) {
        let world = &*self.world;
        while let Some(order) = self.orders.get(self.next_order).filter(|order| order.hour == lane.hour) {
            orders::carry_out(order, world, lane);
            self.next_order += 1;
        }
        remedies::carry_on(world, lane);
        events::turn_seasons(world, lane);
        while let Some(&roll) = world.rolls.low.get(self.next_roll).filter(|roll| roll.hour == lane.hour) {
            events::try_roll(roll, world, lane);
            self.next_roll += 1;
        }
        events::carry_on(world, lane);
        world.layout.signals.feel_strikes(lane);
    }
}

/// All the courses share one layout. A term that has ended keeps its story, but its figures run on and mean nothing.
/// `held` is room for the news, and empty between hours.
pub fn live<const LANES: usize>(
    hour: Hour,
    courses: &mut [Course],
    stories: &mut [Story],
    figures: &mut Figures,
    held: &mut Vec<(usize, f64)>,
) {
    fn going(stories: &mut [Story]) -> impl Iterator<Item = (usize, &mut Story)> {
        stories.iter_mut().enumerate().filter(|(_, story)| story.ending.is_none())
    }
    fn of_lane<const LANES: usize>(cells: &[f64], number: usize) -> impl Iterator<Item = f64> {
        cells.iter().skip(number).step_by(LANES).copied()
    }
    for (number, story) in going(stories) {
        courses[number].begin_the_hour(&mut Lane { story, figures, number });
    }
    let layout = &*courses[0].world.layout;
    loops::turn::<LANES>(layout, hour, figures);
    for (number, story) in going(stories) {
        news::bring_word(layout, &mut Lane { story, figures, number }, held);
    }
    news::check::<LANES>(layout, hour, figures, held);
    // The Times counts in the run-in too. The endings count from day 1, so that every term gets to start.
    let has_begun = hour >= Hour(0);
    let has_headline =
        watch::count::<LANES>(layout.vectors, &layout.headlines, &figures.reported, &mut figures.headline_hours);
    let has_ending =
        has_begun && watch::count::<LANES>(layout.vectors, &layout.endings, &figures.value, &mut figures.ending_hours);
    for (number, story) in going(stories) {
        let world = &*courses[number].world;
        events::forget_ended(story);
        if has_headline && has_begun {
            let reported = |slot: usize| figures.reported[slot * LANES + number];
            watch::print(
                world,
                hour,
                &reported,
                of_lane::<LANES>(&figures.headline_hours, number),
                &mut story.headlines,
            );
        }
        if has_ending {
            watch::check_endings(world, of_lane::<LANES>(&figures.ending_hours, number), story);
        }
        story.hour = hour + 1;
    }
}
