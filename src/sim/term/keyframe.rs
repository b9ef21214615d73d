//! A state that is kept to replay from. What had already happened at the keyframe before is shared
//! with that one, or a term's memory would grow as the square of its length.

use std::sync::Arc;

use crate::sim::engine::{
    Headline, Made, Miss, Occurrence, Refresh, RunState, State, Strike, Values,
};

/// How many entries of a list are shared together.
const PIECE: usize = 64;

#[derive(Debug)]
pub struct Keyframe {
    /// Its long lists are empty.
    state: State,
    lists: Lists,
}

#[derive(Debug, Default)]
struct Lists {
    occurrences: List<Occurrence>,
    lost_rolls: List<Miss>,
    near_misses: List<Miss>,
    strikes: List<Strike>,
    refreshes: List<Refresh>,
    made: List<Made>,
    headlines: List<Headline>,
}

#[derive(Debug)]
struct List<T>(Vec<Arc<[T]>>);

impl Keyframe {
    pub fn new(State { run, values }: &State, before: Option<&Keyframe>) -> Keyframe {
        let none = Lists::default();
        let before = before.map_or(&none, |it| &it.lists);
        let lists = Lists {
            // An occurrence can be noticed, mended or inquired into long after it is listed.
            occurrences: (before.occurrences).changed_to(&run.occurrences, |old, new| old == new),
            lost_rolls: before.lost_rolls.grown_to(&run.lost_rolls),
            near_misses: before.near_misses.grown_to(&run.near_misses),
            strikes: before.strikes.grown_to(&run.strikes),
            refreshes: before.refreshes.grown_to(&run.refreshes),
            made: before.made.grown_to(&run.made),
            headlines: before.headlines.grown_to(&run.headlines),
        };
        let state = State {
            run: run.without_long_lists(),
            values: values.without_sums(),
        };
        Keyframe { state, lists }
    }

    pub fn values(&self) -> &Values {
        &self.state.values
    }

    /// With only as much of the past as an hour reads, for a replay that wants only the figures.
    pub fn bare_state(&self) -> State {
        let mut state = self.state.clone();
        let (hour, strikes) = (state.hour, &self.lists.strikes.0);
        let is_old = |piece: &Arc<[Strike]>| piece.last().is_some_and(|it| it.hour < hour - 1);
        state.run.strikes = strikes[strikes.partition_point(is_old)..].concat();
        state.run.occurrences = self.lists.occurrences.0.concat();
        state
    }

    pub fn state(&self) -> State {
        let State { run, values } = self.bare_state();
        let run = RunState {
            lost_rolls: self.lists.lost_rolls.0.concat(),
            near_misses: self.lists.near_misses.0.concat(),
            strikes: self.lists.strikes.0.concat(),
            refreshes: self.lists.refreshes.0.concat(),
            made: self.lists.made.0.concat(),
            headlines: self.lists.headlines.0.concat(),
            ..run
        };
        State { run, values }
    }
}

impl<T> Default for List<T> {
    fn default() -> List<T> {
        List(Vec::new())
    }
}

impl<T: Copy> List<T> {
    fn grown_to(&self, all: &[T]) -> List<T> {
        self.changed_to(all, |old, new| old.len() == new.len())
    }

    fn changed_to(&self, all: &[T], is_same: impl Fn(&[T], &[T]) -> bool) -> List<T> {
        let piece = |(at, new): (usize, &[T])| match self.0.get(at) {
            Some(old) if is_same(old, new) => old.clone(),
            _ => new.into(),
        };
        List(all.chunks(PIECE).enumerate().map(piece).collect())
    }
}
