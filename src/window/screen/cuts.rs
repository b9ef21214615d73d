//! What a variable would have been without each loop, worked out in the background.

use std::sync::Arc;
use std::time::Duration;

use oblong::analysis::{CutEffect, try_cut};
use oblong::model::{LoopId, Span, VariableId};
use oblong::sim::Term;

use crate::window::workspace::answers::{Answers, Asked, Question};

#[derive(Debug, Clone, PartialEq)]
pub struct Cutting {
    term: Asked,
    variable: VariableId,
    span: Span,
    cut_loop: LoopId,
}

/// Loops that are cut at one arrow, with what that cut does.
pub type Strength = (Vec<LoopId>, CutEffect);

impl Cutting {
    pub fn new(term: &Arc<Term>, variable: VariableId, span: Span, cut_loop: LoopId) -> Cutting {
        Cutting { term: Asked::of(term), variable, span: term.recorded(span), cut_loop }
    }
}

impl Question for Cutting {
    type Answer = CutEffect;
    const SETTLING: Duration = Duration::from_millis(150);

    fn answer(&self) -> Option<CutEffect> {
        try_cut(&*self.term.term()?, self.cut_loop, self.variable, self.span)
    }
}

/// Those of `groups` that have been cut so far, strongest first, and whether that is all of them.
pub fn ranked(
    answers: &Answers<Cutting>,
    groups: &[Vec<LoopId>],
    cutting: impl Fn(LoopId) -> Cutting,
) -> (Vec<Strength>, bool) {
    let answered = groups.iter().filter_map(|loops| Some((loops.clone(), *answers.get(&cutting(loops[0]))?)));
    let mut ranked: Vec<Strength> = answered.collect();
    ranked.sort_by(|a, b| b.1.strength().total_cmp(&a.1.strength()));
    (ranked, groups.iter().all(|loops| answers.has(&cutting(loops[0]))))
}
