//! Several seeds of one game, lived side by side in vector lanes. Each gives the very bits that it would alone.

use std::sync::Arc;

use super::figures::{Figures, Lane};
use super::hour::{self, Course};
use super::orders::{self, Decided, Order};
use super::rolls::Rolls;
use super::state::Story;
use super::{Layout, World};
use crate::model::{City, Hour, Span, VariableId};

pub const LANES: usize = 8;

#[derive(Debug)]
pub struct Convoy {
    hour: Hour,
    courses: Vec<Course>,
    stories: Vec<Story>,
    figures: Figures,
    held: Vec<(usize, f64)>,
}

impl Convoy {
    /// At the start of the run-in, with the luck for every hour up to `until`. It takes from one seed to `LANES`.
    pub fn new(city: &Arc<City>, layout: &Arc<Layout>, seeds: &[u64], orders: &Arc<[Order]>, until: Hour) -> Convoy {
        let span = Span::new(city.whole_span().start, until);
        let course = |&seed: &u64| {
            let world =
                World { city: city.clone(), layout: layout.clone(), rolls: Rolls::new(city, layout, seed, span) };
            Course::new(Arc::new(world), orders.clone(), span.start)
        };
        Convoy {
            hour: span.start,
            courses: seeds.iter().map(course).collect(),
            stories: vec![Story::at_start(span.start); seeds.len()],
            figures: Figures::at_start(layout, span.start, if seeds.len() == 1 { 1 } else { LANES }),
            held: Vec::new(),
        }
    }

    pub fn hour(&self) -> Hour {
        self.hour
    }

    /// By lane.
    pub fn stories(&self) -> &[Story] {
        &self.stories
    }

    /// Lives on to `hour`, but stops after an hour in which some term ends.
    pub fn live_towards(&mut self, hour: Hour) {
        let ended = |stories: &[Story]| stories.iter().filter(|story| story.ending.is_some()).count();
        let before = ended(&self.stories);
        let live = if self.figures.lanes == 1 { hour::live::<1> } else { hour::live::<LANES> };
        while self.hour < hour && ended(&self.stories) == before {
            live(self.hour, &mut self.courses, &mut self.stories, &mut self.figures, &mut self.held);
            self.hour = self.hour + 1;
        }
    }

    /// It is the term's only while the term stands at the convoy's hour.
    pub fn value(&self, lane: usize, variable: VariableId) -> f64 {
        self.figures.value[self.cell(lane, variable)]
    }

    pub fn reported(&self, lane: usize, variable: VariableId) -> f64 {
        self.figures.reported[self.cell(lane, variable)]
    }

    pub fn resting_level(&self, lane: usize, variable: VariableId) -> f64 {
        self.figures.rest[self.cell(lane, variable)]
    }

    /// Sets a lever in one lane, at the present hour, unless it cannot be. Returns whether it was.
    pub fn decide(&mut self, number: usize, lever: VariableId, value: f64) -> bool {
        let decided = Decided { number: 0, variables: vec![lever], value, about: None };
        let lane = &mut Lane { story: &mut self.stories[number], figures: &mut self.figures, number };
        orders::decide(&decided, &self.courses[number].world, lane).is_ok()
    }

    fn cell(&self, lane: usize, variable: VariableId) -> usize {
        self.courses[0].world.layout.slot(variable) * self.figures.lanes + lane
    }
}
