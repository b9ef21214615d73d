//! What a variable would have been without each loop, worked out in the background.

use std::sync::Arc;
use std::time::Duration;

use oblong::analysis::{CutEffect, LoopCut, rank_cuts, try_cut};
use oblong::model::{LoopId, Span, VariableId};
use oblong::sim::Term;

use crate::window::jobs::{Answers, OnProgress, Query, WeakTerm};

#[derive(Debug, Clone, PartialEq)]
pub struct CutQuery {
    term: WeakTerm,
    variable: VariableId,
    span: Span,
    cut_loop: LoopId,
}

impl CutQuery {
    pub fn new(term: &Arc<Term>, variable: VariableId, span: Span, cut_loop: LoopId) -> CutQuery {
        CutQuery { term: WeakTerm::of(term), variable, span: term.recorded(span), cut_loop }
    }
}

impl Query for CutQuery {
    type Answer = CutEffect;
    const DOING: Option<&str> = Some("Cutting each loop in turn");
    const DELAY: Duration = Duration::from_millis(150);

    fn answer(&self, _: OnProgress) -> Option<CutEffect> {
        try_cut(&*self.term.term()?, self.cut_loop, self.variable, self.span)
    }
}

/// Those of `groups` that have been cut so far, strongest first, and whether that is all of them.
pub fn ranked(
    answers: &Answers<CutQuery>,
    groups: &[Vec<LoopId>],
    cutting: impl Fn(LoopId) -> CutQuery,
) -> (Vec<LoopCut>, bool) {
    let ranked = rank_cuts(groups, |id| answers.get(&cutting(id)).copied());
    (ranked, groups.iter().all(|loops| answers.has(&cutting(loops[0]))))
}
