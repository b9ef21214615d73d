//! The end of the hour: the Times, which watches the reported account, and the endings, which watch the actual one.

use super::World;
use super::state::State;
use crate::calendar::Hour;
use crate::city::{City, Condition, LoopId, PlaceId, Side, VariableId};

/// One variable, watched for staying past a line.
#[derive(Debug)]
pub struct Watch {
    /// Its headline or ending, by place in the city's list.
    pub rule: usize,
    variable: VariableId,
    slot: usize,
    when: Condition,
    sustained: i32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Headline {
    /// The hour in which it was printed.
    pub hour: Hour,
    pub rule: usize,
    pub variable: VariableId,
    /// Which of the rule's texts.
    pub text: usize,
    pub story: Option<LoopId>,
}

/// The watches of the Times, and then those of the endings.
pub fn plan(city: &City, slot_of: &[usize]) -> [Vec<Watch>; 2] {
    let watches = |(rule, (when, place, sustained)): (usize, (Condition, Option<PlaceId>, i32))| {
        city.variables_of(when.of, place).map(move |variable| Watch {
            rule,
            variable,
            slot: slot_of[variable.index()],
            when,
            sustained,
        })
    };
    let headlines = city.rules().headlines.iter().map(|each| (each.when, each.place, each.sustained)).enumerate();
    let endings =
        city.rules().endings.iter().enumerate().flat_map(|(rule, each)| each.ways.iter().map(move |&way| (rule, way)));
    [headlines.flat_map(watches).collect(), endings.flat_map(watches).collect()]
}

impl Watch {
    /// Counts another hour. True in the one hour in which the line has been crossed for long enough.
    fn is_sprung(&self, account: &[f64], hours_past: &mut i32) -> bool {
        *hours_past = if self.when.holds_at(account[self.slot]) { *hours_past + 1 } else { 0 };
        *hours_past == self.sustained
    }
}

/// It is handed the reported account, and nothing that is actual.
pub fn print(world: &World, hour: Hour, reported: &[f64], hours_past: &mut [i32], printed: &mut Vec<Headline>) {
    for (watch, hours_past) in world.layout.headlines.iter().zip(hours_past) {
        if !watch.is_sprung(reported, hours_past) || hour < Hour(0) {
            continue;
        }
        let rule = &world.city.rules().headlines[watch.rule];
        let earlier = || printed.iter().filter(|each| each.rule == watch.rule);
        if !earlier().any(|each| each.variable == watch.variable && hour - each.hour < rule.again_after) {
            let (text, story) =
                (earlier().count() % rule.texts.len(), likeliest_loop(watch, world, reported).or(rule.usual_loop));
            printed.push(Headline { hour, rule: watch.rule, variable: watch.variable, text, story });
        }
    }
}

/// The loop on the arrow that, going by the reported figures, is pushing hardest towards the line. Of several
/// on one arrow, it is the usual one or else the first written.
fn likeliest_loop(watch: &Watch, world: &World, reported: &[f64]) -> Option<LoopId> {
    const WORTH_TELLING: f64 = 0.05;
    let (city, usual) = (&world.city, world.city.rules().headlines[watch.rule].usual_loop);
    let towards = if watch.when.side == Side::Above { 1.0 } else { -1.0 };
    let pushes = city[watch.variable].incoming.iter().filter_map(|&link| {
        let arrow = city.arrow_of(link);
        let story = usual.filter(|id| arrow.loops.contains(id)).or(arrow.first_loop)?;
        let gap: f64 =
            city[link].causes.iter().map(|&(cause, share)| share * (reported[world.layout.slot(cause)] - 1.0)).sum();
        let acts = arrow.on.is_none() && arrow.when.is_none_or(|side| (gap > 0.0) == (side == Side::Above));
        acts.then_some((towards * arrow.gain() * gap, story))
    });
    pushes.filter(|push| push.0 > WORTH_TELLING).max_by(|a, b| a.0.total_cmp(&b.0)).map(|push| push.1)
}

/// The count begins on day 1, so every term gets to start, however grim its settings.
pub fn check_endings(world: &World, state: &mut State) {
    for (watch, hours_past) in
        world.layout.endings.iter().zip(&mut state.ending_hours).filter(|_| state.hour >= Hour(0))
    {
        if watch.is_sprung(&state.value, hours_past) {
            state.ending.get_or_insert(watch.rule);
        }
    }
}
