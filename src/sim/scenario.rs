//! Terms lived with no record, several at a time, keeping only what a study asks for.

use std::sync::Arc;

use super::policy::{Habits, Reports, Spared, grant, next_morning};
use super::term::ending_of;
use crate::model::{City, Hour, Kind, Policy, VariableId, runs_that_fit};
use crate::sim::engine::{Batch, Layout, Occurrence, Order, Vectors};
use crate::sim::{Save, knowledge, schedule, settings};

/// All that decides a term but its seed.
#[derive(Debug, Clone)]
pub struct Scenario {
    city: Arc<City>,
    layout: Arc<Layout>,
    orders: Arc<[Order]>,
    skipped: Vec<String>,
    habits: Option<Habits>,
    decisions: usize,
    until: Hour,
}

/// Some seeds as day 1 opens. No policy decides before then, so one run-in serves them all.
#[derive(Debug, Clone)]
pub struct RunIn {
    batch: Batch,
    seeds: Vec<u64>,
}

/// Which variables are noted, and when.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Watch {
    /// In order, each once.
    variables: Vec<VariableId>,
    hours: Vec<Hour>,
}

/// What is kept of one term.
#[derive(Debug, Clone, PartialEq)]
pub struct RunSummary {
    pub seed: u64,
    /// By place in the city's list.
    pub ending: Option<usize>,
    /// The hour that it reached.
    pub hour: Hour,
    /// Those that began in the term.
    pub occurrences: Vec<Occurrence>,
    pub news: usize,
    pub decisions: usize,
    /// How many of the save's decisions could not be made when their hour came.
    pub refused: usize,
    watch: Arc<Watch>,
    /// A row for each of the watch's hours that it lived to, and one more for its last.
    values: Vec<f64>,
}

impl Watch {
    pub fn new(
        variables: impl IntoIterator<Item = VariableId>,
        hours: impl IntoIterator<Item = Hour>,
    ) -> Arc<Watch> {
        fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
            items
                .into_iter()
                .collect::<std::collections::BTreeSet<T>>()
                .into_iter()
                .collect()
        }
        Arc::new(Watch {
            variables: sorted(variables),
            hours: sorted(hours),
        })
    }

    /// As day 1 opens, and at the end of every day.
    pub fn daily(city: &City, variables: impl IntoIterator<Item = VariableId>) -> Arc<Watch> {
        Watch::new(
            variables,
            (0..=city.whole_span().end.0)
                .step_by(city.record_period() as usize)
                .map(Hour),
        )
    }
}

impl RunSummary {
    /// A watched variable at each of the watch's hours that the term lived to.
    pub fn series(
        &self,
        variable: VariableId,
    ) -> impl ExactSizeIterator<Item = (Hour, f64)> + Clone {
        let (column, rows) = (
            self.column(variable),
            self.values.chunks(self.watch.variables.len()),
        );
        let lived = rows.len() - 1;
        self.watch.hours[..lived]
            .iter()
            .copied()
            .zip(rows.map(move |row| row[column]))
    }

    /// A watched variable at one of the watch's hours, or as the term ended if that was sooner.
    pub fn value(&self, variable: VariableId, hour: Hour) -> f64 {
        let width = self.watch.variables.len();
        let row = self
            .watch
            .hours
            .partition_point(|&each| each < hour)
            .min(self.values.len() / width - 1);
        self.values[row * width + self.column(variable)]
    }

    /// The day on which it ended.
    pub fn days(&self) -> f64 {
        (self.hour - 1).day().0.into()
    }

    /// Over the watch's hours that the term lived to.
    pub fn average(&self, variable: VariableId) -> f64 {
        self.series(variable).map(|each| each.1).sum::<f64>() / self.series(variable).len() as f64
    }

    fn column(&self, variable: VariableId) -> usize {
        self.watch
            .variables
            .binary_search(&variable)
            .expect("only what is watched is asked for")
    }
}

impl Scenario {
    /// The save's settings, decisions, cuts and hour, with any policy deciding besides. The policy
    /// must be the city's.
    pub fn new(city: Arc<City>, save: &Save, policy: Option<&str>) -> Scenario {
        let layout = Layout::new(&city, &settings::resolve(&city, &save.settings).setup);
        let (orders, skipped) = schedule::resolve(&city, save);
        Scenario {
            layout: Arc::new(layout),
            orders,
            skipped,
            habits: policy
                .and_then(|name| city.policy(name).ok())
                .map(|policy| Habits::new(&city, policy)),
            decisions: save.decisions.len(),
            until: save.hour.min(city.whole_span().end),
            city,
        }
    }

    /// A note on each decision or cut that does not fit the city.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// The same, on only the instructions that every machine has.
    pub fn without_wide_vectors(mut self) -> Scenario {
        if let Some(layout) = Arc::get_mut(&mut self.layout) {
            layout.vectors = Vectors::plainest();
        }
        self
    }

    /// The same with another policy, which the city need not list.
    pub fn with_policy(&self, policy: &Policy) -> Scenario {
        Scenario {
            habits: Some(Habits::new(&self.city, policy)),
            ..self.clone()
        }
    }

    /// Lives up to `LANES` seeds side by side.
    pub fn live(&self, seeds: &[u64], watch: &Arc<Watch>) -> Vec<RunSummary> {
        let together = seeds.chunks(runs_that_fit(&self.city));
        let batch = |seeds| match self.habits {
            Some(_) => self.batch(seeds),
            None => self.batch(seeds).without_reports(),
        };
        let summaries = together.flat_map(|seeds| self.live_on(batch(seeds), seeds, watch));
        summaries.collect()
    }

    /// Of up to `LANES` seeds.
    pub fn run_in(&self, seeds: &[u64]) -> RunIn {
        let mut batch = self.batch(seeds);
        while batch.hour() < Hour(0) {
            batch.live_towards(Hour(0));
        }
        let seeds = seeds.to_vec();
        RunIn { batch, seeds }
    }

    /// The run-in must be this scenario's, but for its policy. Nothing before day 1 can be watched.
    pub fn live_from(&self, run_in: RunIn, watch: &Arc<Watch>) -> Vec<RunSummary> {
        self.live_on(run_in.batch, &run_in.seeds, watch)
    }

    fn batch(&self, seeds: &[u64]) -> Batch {
        Batch::new(&self.city, &self.layout, seeds, &self.orders, self.until)
    }

    fn live_on(&self, mut batch: Batch, seeds: &[u64], watch: &Arc<Watch>) -> Vec<RunSummary> {
        let rows = (watch.hours.len() + 1) * watch.variables.len();
        let mut values: Vec<Vec<f64>> = seeds.iter().map(|_| Vec::with_capacity(rows)).collect();
        let mut decisions = vec![self.decisions; seeds.len()];
        let mut are_over = vec![false; seeds.len()];
        let stops = watch.hours.iter().filter(|_| !watch.variables.is_empty());
        let mut stops = stops.copied().peekable();
        loop {
            let (hour, mut is_going) = (batch.hour(), false);
            let is_stop = stops.next_if(|&stop| stop <= hour).is_some();
            for lane in 0..seeds.len() {
                let run = &batch.runs()[lane];
                let is_over = run.ending.is_some() || hour >= self.until;
                // A run that halts stays at the hour before, and its equations' values with it.
                let is_last = is_over && !std::mem::replace(&mut are_over[lane], is_over);
                for _ in 0..usize::from(is_stop && run.hour == hour) + usize::from(is_last) {
                    values[lane].extend(
                        watch
                            .variables
                            .iter()
                            .map(|&variable| batch.value(lane, variable)),
                    );
                }
                is_going |= !is_over;
                if let Some(habits) = self
                    .habits
                    .as_ref()
                    .filter(|_| !is_over && hour == next_morning(hour))
                {
                    let wishes = habits.wishes(
                        &Desk {
                            city: &self.city,
                            batch: &batch,
                            lane,
                        },
                        &Spared::new(),
                    );
                    decisions[lane] +=
                        grant(wishes, |lever, value| batch.decide(lane, lever, value));
                }
            }
            if !is_going {
                break;
            }
            let morning = self.habits.as_ref().map(|_| next_morning(hour + 1));
            let next = stops
                .peek()
                .map(|&stop| stop.max(hour + 1))
                .into_iter()
                .chain(morning)
                .fold(self.until, Hour::min);
            batch.live_towards(next);
        }
        let summary = |(lane, values): (usize, Vec<f64>)| {
            let run = &batch.runs()[lane];
            RunSummary {
                seed: seeds[lane],
                ending: ending_of(&self.city, run),
                hour: run.hour,
                occurrences: run
                    .occurrences
                    .iter()
                    .filter(|each| each.began >= Hour(0))
                    .copied()
                    .collect(),
                news: knowledge::count_news(&self.city, run),
                decisions: decisions[lane],
                refused: run.refused.len(),
                watch: watch.clone(),
                values,
            }
        };
        values.into_iter().enumerate().map(summary).collect()
    }
}

/// One lane, as its policy sees it.
struct Desk<'a> {
    city: &'a City,
    batch: &'a Batch,
    lane: usize,
}

impl Reports for Desk<'_> {
    fn hour(&self) -> Hour {
        self.batch.hour()
    }

    fn reported(&self, variable: VariableId) -> Option<f64> {
        Some(self.batch.reported(self.lane, variable))
    }

    fn level(&self, lever: VariableId) -> Option<f64> {
        (self.city.box_of(lever).kind == Kind::Settles)
            .then(|| self.batch.resting_level(self.lane, lever))
    }

    fn moved(&self, lever: VariableId) -> Option<Hour> {
        self.batch.runs()[self.lane]
            .made
            .iter()
            .rfind(|made| made.variable == lever)
            .map(|made| made.hour)
    }
}
