//! What a run did that no equation gives: its decisions, its luck and its interventions.

use std::collections::BTreeMap;

use crate::model::{BoxId, Checked, City, Hour, Kind, LinkId, On, Span, VariableId};
use crate::sim::Term;
use crate::sim::engine::{Act, Engine, Setup};

/// A value that stays as it is between its changes.
#[derive(Debug, Clone, Default)]
pub struct Series {
    pub first: f64,
    /// Each holds from its hour on.
    pub changes: Vec<(Hour, f64)>,
}

/// Each series is by the hour, as its decisions and events are over and before anything is pushed.
#[derive(Debug, Default)]
pub struct Track {
    /// The resting level, or the value of an event.
    pub level: Series,
    /// How far the value has just been moved.
    pub jump: Series,
    /// 1 in an hour at the end of which it is put back to `held_at`.
    pub is_held: Series,
    pub held_at: Series,
}

#[derive(Debug)]
pub struct History {
    pub span: Span,
    /// The first value of each variable, and then of each other node of the equations.
    pub first: Vec<f64>,
    /// By variable.
    pub tracks: Vec<Track>,
    /// Of the variables whose reports are read, and depend on luck.
    pub reports: BTreeMap<VariableId, Series>,
    /// By node.
    pub draws: BTreeMap<usize, Series>,
    /// What arrows that act on a moment read.
    pub strikes: BTreeMap<(VariableId, On), Series>,
    pub cuts: BTreeMap<LinkId, Hour>,
    /// Whether a stressor has moved a start from where the equations took theirs.
    pub is_stressed: bool,
}

impl Series {
    pub fn new(first: f64) -> Series {
        Series {
            first,
            changes: Vec::new(),
        }
    }

    pub fn record(&mut self, hour: Hour, value: f64) {
        if value != self.changes.last().map_or(self.first, |&(_, last)| last) {
            self.changes.push((hour, value));
        }
    }

    pub fn is_level(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn a_step_later(&self) -> Series {
        let later = |&(hour, value): &(Hour, f64)| (hour + 1, value);
        Series {
            first: self.first,
            changes: self.changes.iter().map(later).collect(),
        }
    }
}

impl History {
    pub fn of(term: &Term) -> History {
        let (city, span) = (term.city(), term.lived());
        let mut engine = term.replay_from(span.start).engine;
        let stressed = stressed(term);
        let mut history = History::at_the_start(city, &engine, span);
        history.is_stressed = !stressed.is_empty();
        let mut before = Vec::new();
        for hour in (span.start.0..span.end.0).map(Hour) {
            before.clear();
            before.extend(city.variables().map(|each| value_of(&engine, each)));
            engine.begin_an_hour();
            history.record_opening(city, &engine, hour, &before);
            for variable in city.variables() {
                let hold = engine.state().last_hold(variable);
                let hold = hold.filter(|it| !it.is_event).map(|it| it.value);
                let is_kept = hour < Hour(0)
                    && stressed.contains(&variable)
                    && city.box_of(variable).kind == Kind::Pile;
                let hold = hold.or(is_kept.then_some(history.first[variable.index()]));
                let track = &mut history.tracks[variable.index()];
                track.is_held.record(hour, f64::from(hold.is_some()));
                if let Some(value) = hold {
                    track.held_at.record(hour, value);
                }
            }
            engine.finish_an_hour();
            for (&node, series) in &mut history.draws {
                let register = engine.layout().register(node);
                series.record(hour + 1, engine.state().values.value[register]);
            }
        }
        history
    }

    fn at_the_start(city: &City, engine: &Engine, span: Span) -> History {
        let first: Vec<f64> = match city.system().is_empty() {
            true => city.variables().map(|it| value_of(engine, it)).collect(),
            false => engine.nodes().collect(),
        };
        let track = |variable: VariableId| Track {
            level: Series::new(first[variable.index()]),
            ..Track::default()
        };
        let (mut reports, mut strikes) = (BTreeMap::new(), BTreeMap::new());
        for link in city.link_ids() {
            let arrow = city.arrow_of(link);
            if city[arrow.effect].kind == Kind::Event {
                continue;
            }
            for &(cause, _) in &city[link].causes {
                if let Some(on) = arrow.on {
                    strikes.insert((cause, on), Series::default());
                } else if arrow.reads_reported && is_reported_by_luck(city, cause) {
                    reports.insert(cause, Series::new(first[cause.index()]));
                }
            }
        }
        let mut cuts = BTreeMap::new();
        for order in engine.orders().iter().filter(|it| it.hour < span.end) {
            if let Act::Cut(links) = &order.act {
                for &link in links {
                    cuts.entry(link).or_insert(order.hour);
                }
            }
        }
        let draws = city.system().draws();
        History {
            span,
            tracks: city.variables().map(track).collect(),
            draws: draws.map(|node| (node, Series::new(first[node]))).collect(),
            first,
            reports,
            strikes,
            cuts,
            is_stressed: false,
        }
    }

    fn record_opening(&mut self, city: &City, engine: &Engine, hour: Hour, before: &[f64]) {
        let (layout, state) = (engine.layout(), engine.state());
        for (variable, track) in city.variables().zip(&mut self.tracks) {
            let (slot, value) = (layout.slot(variable), value_of(engine, variable));
            track.jump.record(hour, value - before[variable.index()]);
            if layout.keeps[slot] == 0.0 {
                track.level.record(hour, state.values.rest[slot]);
            } else if city.box_of(variable).kind == Kind::Event {
                track.level.record(hour, value);
            }
        }
        for (&variable, series) in &mut self.reports {
            series.record(hour, state.values.reported[layout.slot(variable)]);
        }
        for (&(variable, on), series) in &mut self.strikes {
            let present = state.strikes.iter().rev().take_while(|it| it.hour == hour);
            let own = present.filter(|it| it.slot == layout.slot(variable) && it.on == on);
            series.record(hour, own.fold(0.0, |sum, it| sum + it.size));
        }
    }

    pub fn track(&self, variable: VariableId) -> &Track {
        &self.tracks[variable.index()]
    }
}

fn value_of(engine: &Engine, variable: VariableId) -> f64 {
    engine.state().values.value[engine.layout().slot(variable)]
}

/// Word of an event, and of what it pushes, waits until the event is noticed.
fn is_reported_by_luck(city: &City, variable: VariableId) -> bool {
    let is_an_event = |id: BoxId| city[id].kind == Kind::Event;
    let mut incoming = city[variable].incoming.iter();
    let feels_one = incoming.any(|&link| is_an_event(city.arrow_of(link).cause));
    city.box_of(variable).checked != Checked::Never && (is_an_event(city[variable].of) || feels_one)
}

/// The variables whose starts the term's stressors set.
fn stressed(term: &Term) -> Vec<VariableId> {
    let chosen = term.plan().settings.stressors.iter().flatten();
    let listed = &term.city().rules().stressors;
    let find = |name: &String| listed.iter().position(|it| it.name.as_str() == name);
    let setup = Setup::new(term.city(), None, &Vec::from_iter(chosen.filter_map(find)));
    setup.starts.into_keys().collect()
}
