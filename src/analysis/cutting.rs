//! What happened *because of* a loop, as against what came through it: replay with the loop cut, and compare.

use crate::calendar::{Hour, Span};
use crate::city::{Kind, LoopId, VariableId};
use crate::term::{Cut, Term};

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

impl CutEffect {
    /// Whether the loop did move the variable the way that `amount`, which came through it, suggests.
    pub fn agrees_with(self, amount: f64) -> bool {
        self.is_visible() && (self.mean_with > self.mean_without) == (amount > 0.0)
    }

    pub fn is_visible(self) -> bool {
        (self.mean_with - self.mean_without).abs() >= TOO_SMALL_TO_SEE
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
    CutEffect { mean_with: mean(term, variable, span), mean_without: mean(without, variable, span), cut_short }
}

/// The mean that a breakdown of the variable explains; for a pile, the mean at the ends of days.
fn mean(term: &Term, variable: VariableId, span: Span) -> f64 {
    if term.city().box_of(variable).kind != Kind::Pile
        && let Some(level) = term.explain(variable, span, super::By::Cause).leading_level()
    {
        return level.mean;
    }
    let samples = term.daily(variable, span);
    let closing = &samples[usize::from(samples.len() > 1)..];
    closing.iter().map(|sample| sample.actual).sum::<f64>() / closing.len() as f64
}
