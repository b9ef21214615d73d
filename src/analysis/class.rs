//! Many terms on one luck: where their paths parted, and how each went. Nothing here orders them by
//! how they did.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};

use super::outcome::{Outcome, outcome};
use crate::model::{City, Hour, VariableId};
use crate::sim::schedule::fork_hours;
use crate::sim::{Means, Save, Term, means};

const MOST_POINTS: i32 = 220;

pub struct Class {
    pub pupils: Vec<Pupil>,
    /// First those at which most left the commonest way.
    pub partings: Vec<Parting>,
}

pub struct Pupil {
    pub name: String,
    /// From 1, to stand for the name when that is hidden. It does not follow the alphabet.
    pub number: usize,
    pub save: Arc<Save>,
    /// Until when it decided just as some other did. None if some other never differs from it.
    pub parted: Option<Hour>,
    /// Those others, by place.
    pub parted_from: Vec<usize>,
}

/// An hour at which some who had decided alike did so no longer.
#[derive(Debug, PartialEq)]
pub struct Parting {
    pub hour: Hour,
    /// Two or more, each with the places of those who took it. The commonest is first.
    pub ways: Vec<Vec<usize>>,
}

/// Replays the terms of one class, and lives the run-in that they share only once.
pub struct Replayer {
    city: Arc<City>,
    run_in: OnceLock<Term>,
}

/// A whole term is tens of megabytes, so only this is kept of each.
pub struct Overview {
    pub outcome: Outcome,
    pub means: Means,
    /// Whether its replay came out otherwise than its file says.
    pub is_untrue: bool,
    /// That, and what its replay had to skip.
    pub notes: Vec<String>,
    /// Every variable, at evenly spaced ends of days and at the last hour.
    days: Vec<(Hour, Vec<f64>)>,
}

impl Class {
    /// The saves, each with its name, must all have the same luck.
    pub fn new(city: &City, saves: Vec<(String, Save)>) -> Class {
        let forks = fork_hours(
            city,
            &saves.iter().map(|(_, save)| save).collect::<Vec<_>>(),
        );
        let hashes: Vec<_> = (saves.iter().enumerate())
            .map(|(at, (name, _))| (Sha256::digest(name), at))
            .collect();
        let pupil = |(at, (name, save)): (usize, (String, Save))| {
            let others = (0..forks.len()).filter(|&other| other != at);
            let latest = others
                .clone()
                .map(|other| forks[at][other])
                .max_by_key(|fork| fork.unwrap_or(Hour(i32::MAX)));
            let parted = latest.flatten();
            Pupil {
                name,
                number: hashes.iter().filter(|&hash| *hash <= hashes[at]).count(),
                save: Arc::new(save),
                parted,
                parted_from: others.filter(|&other| forks[at][other] == parted).collect(),
            }
        };
        Class {
            pupils: saves.into_iter().enumerate().map(pupil).collect(),
            partings: partings(&forks),
        }
    }

    /// The pupils' places, in the order of the names that are shown.
    pub fn in_order(&self, hides_names: bool) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.pupils.len());
        if hides_names {
            order.sort_by_key(|&at| self.pupils[at].number);
        }
        order
    }

    /// Until when all decided alike. None if they always did.
    pub fn first_parting(&self) -> Option<Hour> {
        self.partings.iter().map(|each| each.hour).min()
    }
}

/// `forks` has the first hour in which each two differ.
fn partings(forks: &[Vec<Option<Hour>>]) -> Vec<Parting> {
    let (mut found, mut groups) = (Vec::new(), vec![Vec::from_iter(0..forks.len())]);
    while let Some(group) = groups.pop() {
        let Some(hour) = group.iter().filter_map(|&at| forks[group[0]][at]).min() else {
            continue;
        };
        let mut ways: Vec<Vec<usize>> = Vec::new();
        for at in group {
            let is_its = |way: &&mut Vec<usize>| forks[way[0]][at].is_none_or(|fork| fork > hour);
            match ways.iter_mut().find(is_its) {
                Some(way) => way.push(at),
                None => ways.push(vec![at]),
            }
        }
        ways.sort_by_key(|way| Reverse(way.len()));
        groups.extend(ways.iter().cloned());
        found.push(Parting { hour, ways });
    }
    found.sort_by_key(|each| (Reverse(each.count() - each.ways[0].len()), each.hour));
    found
}

impl Parting {
    /// Of the two commonest ways.
    pub fn one_from_each_side(&self) -> [usize; 2] {
        [self.ways[0][0], self.ways[1][0]]
    }

    /// How many had decided alike until then.
    pub fn count(&self) -> usize {
        self.ways.iter().map(Vec::len).sum()
    }
}

impl Replayer {
    pub fn new(city: Arc<City>) -> Replayer {
        Replayer {
            city,
            run_in: OnceLock::new(),
        }
    }

    pub fn city(&self) -> &Arc<City> {
        &self.city
    }

    pub fn overview(&self, save: &Save) -> Overview {
        let run_in = self.run_in.get_or_init(|| {
            let mut blank = Save::new(save.seed, Hour(0));
            (blank.settings, blank.fresh_luck) = (save.settings.clone(), save.fresh_luck.clone());
            Term::open(self.city.clone(), &blank)
        });
        Overview::of(&run_in.lived_as(save))
    }
}

impl Overview {
    fn of(term: &Term) -> Overview {
        let city = term.city();
        let row = city.record_period();
        let apart = (city.whole_span().end.0 / row / MOST_POINTS + 1) * row;
        let hours = (0..term.hour().0)
            .step_by(apart as usize)
            .map(Hour)
            .chain([term.hour()]);
        let values = |hour| {
            let values = city.variables().map(|each| term.sample(each, hour).actual);
            (hour, values.collect())
        };
        let mut notes = term.notes();
        // It is the same for all.
        notes.retain(|note| Some(note.as_str()) != city.notice());
        Overview {
            outcome: outcome(term),
            means: means(term, term.span()),
            is_untrue: term.differs_from_its_save(),
            notes,
            days: hours.map(values).collect(),
        }
    }

    pub fn days(&self, variable: VariableId) -> impl Iterator<Item = (Hour, f64)> {
        self.days
            .iter()
            .map(move |(hour, values)| (*hour, values[variable.index()]))
    }

    /// At the hour that it reached.
    pub fn last(&self, variable: VariableId) -> f64 {
        self.days[self.days.len() - 1].1[variable.index()]
    }
}
