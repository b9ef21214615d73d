//! The search for changes that save a term only together.
//!
//! Where the cure for one trouble brings on another, each change alone makes the term no longer. So
//! each is lived as if nothing could end the term, and what it does to the fatal figures is noted.
//! Adding those up foretells a combination for next to nothing. The most promising are lived, and
//! the search goes on from the best of them, by adding a change or swapping one.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::MOST_CHANGES;
use super::course::{Course, CourseShape};
use super::trying::{Base, hour_of};
use crate::analysis::outcome;
use crate::model::Hour;
use crate::sim::{Change, Term, save_with};
use crate::study::replays::{Replays, Run, all_levers};

/// At how many hours, evenly spaced from day 1 to the ending, every lever is tried.
const STARTS: i32 = 3;
/// It is also tried this part of the term before each of the first few crises. A search that fails
/// begins again with the next of these, and at other early hours.
const LEADS: [i32; 3] = [256, 32, 8];
const MOST_CRISES: usize = 3;
/// Two hours are alike within this part of the term.
const ALIKE: i32 = 64;
const MOST_DROPS: usize = 64;
/// How often the search turns to the crises of its best combination, and the rounds after each.
const STAGES: usize = 3;
const ROUNDS: usize = 8;
/// A round goes on from so many combinations, to so many of the neighbours of each.
const PARENTS: usize = 4;
const CHILDREN: usize = 16;
/// It also sets out from so many changes that do most about some one danger, whatever else they do.
const SPECIALISTS: usize = 12;
const MOST_KEPT: usize = 128;
const MOST_PROVED: usize = 6;
/// The singles' courses hold no more numbers than this, which is 64 MB.
const MOST_NUMBERS: usize = 1 << 24;

struct Single {
    change: Change,
    /// What it adds to the course of the unchanged term.
    shift: Course,
}

struct Combination {
    /// By place among the singles, in order.
    singles: Vec<usize>,
    course: Course,
    trouble: f32,
}

struct Search<'a> {
    real: &'a Replays<'a>,
    replays: Replays<'a>,
    endless: &'a Base,
    shape: &'a CourseShape<'a>,
    unchanged: Course,
    hours: Vec<Hour>,
    singles: Vec<Single>,
    /// The least troubled first.
    lived: Vec<Combination>,
    seen: BTreeSet<Vec<usize>>,
}

/// The combinations that it proved, which may be none. It goes on from `hint` as well as from no
/// change. None if it was stopped.
pub fn search(real: &Replays, hint: &[Change]) -> Option<Vec<Vec<Change>>> {
    let shape = CourseShape::of(real.city());
    if shape.length() * MOST_KEPT > MOST_NUMBERS {
        return Some(Vec::new());
    }
    let mut save = real.term.save();
    save.hour = real.end();
    let endless = Base::of(&Term::open(real.city().without_early_endings(), &save));
    let goes_on = |_| real.goes_on();
    let mut hint = hint.to_vec();
    for attempt in 0..LEADS.len() {
        let mut search = Search {
            replays: real.of_threats_in(&endless.term, &goes_on),
            endless: &endless,
            unchanged: vec![0.0; shape.length()],
            shape: &shape,
            hours: Vec::new(),
            singles: Vec::new(),
            lived: Vec::new(),
            seen: BTreeSet::new(),
            real,
        };
        let found = search.run(&hint, attempt);
        real.count_in(&search.replays);
        match search.lived.first() {
            Some(best) if found.as_ref().is_some_and(Vec::is_empty) => {
                hint = search.changes(&best.singles)
            }
            _ => return found,
        }
    }
    Some(Vec::new())
}

impl Search<'_> {
    fn run(&mut self, hint: &[Change], attempt: usize) -> Option<Vec<Vec<Change>>> {
        self.live(vec![Vec::new()])?;
        let Some(unchanged) = self.lived.first() else {
            return Some(Vec::new());
        };
        self.unchanged = unchanged.course.clone();
        self.add_singles(hint.to_vec())?;
        self.live(vec![Vec::from_iter(0..self.singles.len())])?;
        self.add_singles(self.endless.drops(MOST_DROPS))?;
        let apart = self.real.term.hour().0 / STARTS;
        let first = apart / LEADS.len() as i32 * attempt as i32;
        self.try_hours(Vec::from_iter(
            (0..STARTS).map(|at| Hour(first + apart * at)),
        ))?;
        for stage in 0..STAGES {
            let lead = self.real.share_of_term(LEADS[attempt]);
            let crises = self
                .shape
                .crises(&self.lived[0].course)
                .into_iter()
                .take(MOST_CRISES);
            self.try_hours(crises.map(|hour| (hour - lead).max(Hour(0))).collect())?;
            let mut parents = BTreeSet::new();
            let mut specialists = (stage == 0).then(|| self.specialists());
            for _ in 0..ROUNDS {
                let specialists = specialists.take().unwrap_or_default();
                let fresh = self.lived.iter();
                let fresh = fresh.filter(|it| parents.insert(it.singles.clone()));
                let fresh = Vec::from_iter(fresh.take(PARENTS).chain(&specialists));
                let children = fresh.par_iter().flat_map(|it| self.neighbours(it));
                let children: BTreeSet<Vec<usize>> = children.collect();
                self.live(Vec::from_iter(children.iter().cloned()))?;
                let found = self.proved(&children);
                if !found.is_empty() {
                    return Some(found);
                }
            }
        }
        Some(Vec::new())
    }

    fn changes(&self, singles: &[usize]) -> Vec<Change> {
        let mut changes = Vec::from_iter(singles.iter().map(|&it| self.singles[it].change.clone()));
        changes.sort_by_key(|change| hour_of(&self.endless.term, change));
        changes
    }

    /// Each has None if an equation stopped its replay.
    fn courses(&self, sets: &[Vec<Change>]) -> Option<Vec<Option<Course>>> {
        let runs = self.endless.live(&self.replays, sets, self.real.end())?;
        let course = |run: Run| {
            run.lasted
                .then(|| self.shape.course(&self.unchanged, &run.series))
        };
        let courses = runs.into_iter().map(|(_, run)| course(run));
        Some(courses.collect())
    }

    fn try_hours(&mut self, hours: Vec<Hour>) -> Option<()> {
        let (levers, alike) = (all_levers(self.real.city()), self.real.share_of_term(ALIKE));
        let mut changes = Vec::new();
        for hour in hours {
            if self.hours.iter().all(|&known| (known - hour).abs() > alike) {
                self.hours.push(hour);
                changes.extend(self.endless.additions(hour, &levers));
            }
        }
        self.add_singles(changes)
    }

    fn add_singles(&mut self, mut changes: Vec<Change>) -> Option<()> {
        changes.retain(|change| self.singles.iter().all(|it| it.change != *change));
        changes.truncate(MOST_NUMBERS / self.shape.length() - self.singles.len());
        let sets = Vec::from_iter(changes.iter().map(|change| vec![change.clone()]));
        for (change, course) in changes.into_iter().zip(self.courses(&sets)?) {
            let pairs = course.iter().flatten().zip(&self.unchanged);
            let shift = Course::from_iter(pairs.map(|(with, without)| with - without));
            if shift.iter().any(|&it| it != 0.0) {
                self.singles.push(Single { change, shift });
            }
        }
        Some(())
    }

    fn live(&mut self, combinations: Vec<Vec<usize>>) -> Option<()> {
        let sets = Vec::from_iter(combinations.iter().map(|it| self.changes(it)));
        for (singles, course) in combinations.into_iter().zip(self.courses(&sets)?) {
            self.seen.insert(singles.clone());
            let combination = course.map(|course| self.combination(singles, course));
            self.lived.extend(combination);
        }
        self.lived.sort_by(|a, b| a.trouble.total_cmp(&b.trouble));
        self.lived.truncate(MOST_KEPT);
        Some(())
    }

    /// The most promising of those that have one more change than `parent`, or one swapped.
    fn neighbours(&self, parent: &Combination) -> Vec<Vec<usize>> {
        let has_room = parent.singles.len() < MOST_CHANGES;
        let left_out = parent.singles.iter().copied().map(Some);
        let left_out = Vec::from_iter(left_out.chain(has_room.then_some(None)));
        let mut neighbours = Vec::new();
        for &old in &left_out {
            let mut rest = parent.course.clone();
            let shift = old.iter().flat_map(|&old| &self.singles[old].shift);
            rest.iter_mut().zip(shift).for_each(|(day, by)| *day -= by);
            let foretold = self.singles.iter().enumerate().filter_map(|(new, single)| {
                let kept = parent.singles.iter().copied().filter(|&it| Some(it) != old);
                let mut singles = Vec::from_iter(kept.chain([new]));
                singles.sort_unstable();
                let is_new = !parent.singles.contains(&new) && !self.seen.contains(&singles);
                let course = rest.iter().zip(&single.shift).map(|(day, by)| day + by);
                is_new.then(|| (self.shape.trouble(&Course::from_iter(course)), singles))
            });
            let mut foretold = Vec::from_iter(foretold);
            foretold.sort_by(|a, b| a.0.total_cmp(&b.0));
            let best = foretold.into_iter().take(CHILDREN / left_out.len());
            neighbours.extend(best.map(|(_, singles)| singles));
        }
        neighbours
    }

    fn specialists(&self) -> Vec<Combination> {
        let course = |single: usize| {
            let days = self.unchanged.iter().zip(&self.singles[single].shift);
            Course::from_iter(days.map(|(day, by)| day + by))
        };
        let dangers = self.shape.dangers.len();
        let best_for = |danger: usize| {
            let singles = 0..self.singles.len();
            let trouble = |single| (self.shape.trouble_from(&course(single), danger), single);
            let mut singles = Vec::from_iter(singles.map(trouble));
            singles.sort_by(|a, b| a.0.total_cmp(&b.0));
            singles.into_iter().take(SPECIALISTS.div_ceil(dangers))
        };
        let best = (0..dangers).flat_map(best_for).take(SPECIALISTS);
        Vec::from_iter(best.map(|(_, single)| self.combination(vec![single], course(single))))
    }

    fn combination(&self, singles: Vec<usize>, course: Course) -> Combination {
        Combination {
            trouble: self.shape.trouble(&course),
            singles,
            course,
        }
    }

    /// Those of some combinations that do save the term, each with no change that it can do without.
    fn proved(&self, among: &BTreeSet<Vec<usize>>) -> Vec<Vec<Change>> {
        let term = self.real.term;
        let is_enough = |changes: &[Change]| {
            save_with(term, changes).is_ok_and(|it| outcome(&term.lived_as(&it)).is_served())
        };
        let hopeful = self.lived.iter();
        let hopeful = hopeful.filter(|it| among.contains(&it.singles));
        let hopeful = hopeful.filter(|it| self.shape.crises(&it.course).is_empty());
        let hopeful = Vec::from_iter(
            hopeful
                .take(MOST_PROVED)
                .map(|it| self.changes(&it.singles)),
        );
        let least = |mut changes: Vec<Change>| {
            for at in (0..changes.len()).rev() {
                let fewer = [&changes[..at], &changes[at + 1..]].concat();
                if is_enough(&fewer) {
                    changes = fewer;
                }
            }
            changes
        };
        let enough = hopeful.into_par_iter().filter(|it| is_enough(it));
        let mut found = Vec::new();
        for changes in enough.map(least).collect::<Vec<_>>() {
            if !found.contains(&changes) {
                found.push(changes);
            }
        }
        found
    }
}
