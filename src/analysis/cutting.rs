//! What happened *because of* a loop, as against what came through it: replay with the loop cut, and compare.

use crate::model::{ArrowId, City, Hour, LoopId, Span, VariableId};
use crate::sim::{Change, Cut, Term, changed_save, means};

/// Less than this does not show in two decimal places.
const TOO_SMALL_TO_SEE: f64 = 0.005;

/// A variable over a span, with a loop and without it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CutEffect {
    pub mean_with: f64,
    pub mean_without: f64,
    /// If the term without it ended within the span, when. Both means then go only that far.
    pub cut_short: Option<Hour>,
}

/// Loops that are cut at one arrow, with what that cut does.
#[derive(Debug, Clone, PartialEq)]
pub struct LoopCut {
    pub loops: Vec<LoopId>,
    pub effect: CutEffect,
}

impl CutEffect {
    /// Whether the loop did move the variable the way that `amount`, which came through it, suggests.
    pub fn agrees_with(self, amount: f64) -> bool {
        self.is_visible() && (self.mean_with > self.mean_without) == (amount > 0.0)
    }

    pub fn is_visible(self) -> bool {
        self.strength() >= TOO_SMALL_TO_SEE
    }

    /// What loops are ranked by.
    pub fn strength(self) -> f64 {
        (self.mean_with - self.mean_without).abs()
    }
}

/// The cut that asks what a loop did to `variable` over `span`.
pub fn cut_to_ask(term: &Term, id: LoopId, variable: VariableId, span: Span) -> Cut {
    let city = term.city();
    Cut::new(term.recorded(span).start, city[id].name.as_str(), city.box_name(variable))
}

/// Compares a term with its branch `without` a loop.
pub fn cut_effect(term: &Term, without: &Term, variable: VariableId, span: Span) -> CutEffect {
    let cut_short = Some(without.hour()).filter(|&hour| hour < term.recorded(span).end);
    let span = term.recorded(span).within(without.lived());
    CutEffect { mean_with: means(term, span)[variable], mean_without: means(without, span)[variable], cut_short }
}

/// Replays `span` with one loop cut. None if the loop does not reach the variable, or the term has not lived the span.
pub fn try_cut(term: &Term, id: LoopId, variable: VariableId, span: Span) -> Option<CutEffect> {
    let mut save = changed_save(term, &Change::Cut(cut_to_ask(term, id, variable, span))).ok()?;
    save.hour = save.hour.min(term.recorded(span).end);
    Some(cut_effect(term, &term.lived_as(&save), variable, span))
}

/// The loops that could move a variable, nearest first. Loops that are cut at one arrow cannot be told apart, and
/// come as one group, with the one that speaks for that arrow first.
pub fn loops_reaching(city: &City, variable: VariableId) -> Vec<Vec<LoopId>> {
    let mut groups: Vec<(Vec<ArrowId>, Vec<LoopId>)> = Vec::new();
    for at in city.rings_upstream(city[variable].of).flatten() {
        for id in city.loop_ids().filter(|&id| city[id].boxes.contains(&at)) {
            if groups.iter().any(|(_, loops)| loops.contains(&id)) {
                continue;
            }
            let arrows: Vec<ArrowId> = city[id].arrows.iter().copied().filter(|&each| city[each].cause == at).collect();
            match groups.iter_mut().find(|group| group.0 == arrows) {
                Some((_, loops)) if city[arrows[0]].first_loop == Some(id) => loops.insert(0, id),
                Some((_, loops)) => loops.push(id),
                None => groups.push((arrows, vec![id])),
            }
        }
    }
    groups.into_iter().map(|(_, loops)| loops).collect()
}

/// Those of several arrows, which do more than restore one box.
pub fn long_loops_reaching(city: &City, variable: VariableId) -> Vec<Vec<LoopId>> {
    loops_reaching(city, variable).into_iter().filter(|loops| city[loops[0]].boxes.len() > 1).collect()
}

/// The groups whose cut has an effect, the strongest first. A group is cut by its first loop.
pub fn rank_cuts(groups: &[Vec<LoopId>], effect_of: impl Fn(LoopId) -> Option<CutEffect>) -> Vec<LoopCut> {
    let cut = |loops: &Vec<LoopId>| Some(LoopCut { effect: effect_of(loops[0])?, loops: loops.clone() });
    let mut ranked: Vec<LoopCut> = groups.iter().filter_map(cut).collect();
    ranked.sort_by(|a, b| b.effect.strength().total_cmp(&a.effect.strength()));
    ranked
}
