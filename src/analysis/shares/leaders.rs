//! Which loops had the largest shares in each of several spans.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::analysis::magnitude::Magnitude;
use crate::model::{City, Lap, LoopId, Span, VariableId, laps};
use crate::sim::{Account, Mean, Term, Tracer};

/// A share that is this many times its variable's size has run away.
const RUNAWAY: f64 = 1e5;

type Leaders = Vec<(LoopId, f64)>;
type Asked<'a> = (VariableId, &'a [Span]);

/// For each span, the loops whose mean shares are large enough to blame, the largest first.
pub fn leading_loops(term: &Term, variable: VariableId, spans: &[Span]) -> Vec<Leaders> {
    leaders(term, &laps(term.city(), variable), &[(variable, spans)]).remove(0)
}

/// The same for several variables, each with its own spans. Those whose loops are counted alike are
/// traced together.
pub fn leading_loops_of_each(
    term: &Term,
    asked: &BTreeMap<VariableId, Vec<Span>>,
) -> BTreeMap<VariableId, Vec<Leaders>> {
    let mut groups: Vec<(Vec<Lap>, Vec<Asked>)> = Vec::new();
    for (&variable, spans) in asked {
        let laps = laps(term.city(), variable);
        match groups.iter_mut().rfind(|(theirs, _)| *theirs == laps) {
            Some((_, alike)) => alike.push((variable, spans)),
            None => groups.push((laps, vec![(variable, spans)])),
        }
    }
    let answer = |(laps, asked): &(Vec<Lap>, Vec<Asked>)| {
        let variables = asked.iter().map(|&(variable, _)| variable);
        Vec::from_iter(variables.zip(leaders(term, laps, asked)))
    };
    groups.par_iter().flat_map_iter(answer).collect()
}

/// By variable and span.
fn leaders(term: &Term, laps: &[Lap], asked: &[Asked]) -> Vec<Vec<Leaders>> {
    let variables = Vec::from_iter(asked.iter().map(|&(variable, _)| variable));
    let magnitudes = Vec::from_iter(variables.iter().map(|&it| Magnitude::of(&[term], it)));
    let means = asked.iter().enumerate().flat_map(|(variable, (_, spans))| {
        let least = magnitudes[variable].least_to_blame();
        let spans = spans.iter().map(|span| span.within(term.lived()));
        spans.map(move |span| Mean {
            variable,
            span,
            least,
        })
    });
    let loops = nearest_first(term.city(), variables[0], laps);
    let tracer = Tracer::new(term, &variables, Account::Actual, laps);
    let mut shares = tracer
        .loop_shares(&loops, &Vec::from_iter(means))
        .into_iter();
    let of_one = |((_, spans), &magnitude): (&Asked, _)| {
        let own = shares.by_ref().take(spans.len());
        own.map(|shares| blamed(&loops, &shares, magnitude))
            .collect()
    };
    asked.iter().zip(&magnitudes).map(of_one).collect()
}

fn nearest_first(city: &City, variable: VariableId, laps: &[Lap]) -> Vec<LoopId> {
    let upstream = city.rings_upstream(city[variable].of).flatten();
    let nearness = BTreeMap::from_iter(upstream.zip(0..));
    let mut laps = Vec::from_iter(laps);
    laps.sort_by_key(|lap| nearness.get(&lap.gate));
    laps.iter().map(|lap| lap.of).collect()
}

fn blamed(loops: &[LoopId], shares: &[f64], magnitude: Magnitude) -> Leaders {
    let is_sound = shares.iter().all(|&it| magnitude.weight(it) <= RUNAWAY);
    let mut leaders = Vec::from_iter(loops.iter().copied().zip(shares.iter().copied()));
    leaders.retain(|(_, share)| is_sound && share.abs() >= magnitude.least_to_blame());
    leaders.sort_by(|(one, a), (other, b)| b.abs().total_cmp(&a.abs()).then(one.cmp(other)));
    leaders
}
