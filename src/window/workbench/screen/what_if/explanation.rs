//! All that is said of two terms, worked out in the background.

use oblong::analysis::{Comparison, compare};
use oblong::model::{City, Span, VariableId, Yardstick};
use oblong::present::sentences::{divergence_in_words, span_in_words};

use crate::window::jobs::{OnProgress, Query, WeakTerm};
use crate::window::workbench::workspace::Workspace;

#[derive(Clone, PartialEq)]
pub struct ExplanationQuery {
    pub terms: [WeakTerm; 2],
    /// As they stand in a sentence.
    names: [String; 2],
    pub variable: VariableId,
    range: Option<Span>,
}

#[derive(Clone)]
pub struct Explanation {
    pub comparison: Comparison,
    pub words: String,
    /// The days that the effects and the lines cover, in words.
    pub when: String,
}

/// The city's, and the selected variable.
pub fn yardsticks(city: &City, selected: VariableId) -> Vec<Yardstick> {
    let mut all = city.yardsticks();
    if all.iter().all(|each| each.variable != selected) {
        all.insert(0, city.yardstick(selected));
    }
    all
}

impl ExplanationQuery {
    pub fn new(workspace: &Workspace) -> ExplanationQuery {
        let is_branch = workspace.in_pane(1).parent == Some(workspace.panes[0].term);
        let names = if is_branch {
            ["its parent", "the branch"].map(String::from)
        } else {
            [0, 1].map(|pane| format!("“{}”", workspace.in_pane(pane).name))
        };
        let terms = [0, 1].map(|pane| WeakTerm::of(workspace.term(pane)));
        ExplanationQuery {
            terms,
            names,
            variable: workspace.selection.variable,
            range: workspace.selection.range,
        }
    }
}

impl Query for ExplanationQuery {
    type Answer = Explanation;

    fn answer(&self, _: OnProgress) -> Option<Explanation> {
        let (first, second) = (&*self.terms[0].term()?, &*self.terms[1].term()?);
        let comparison = compare(
            [first, second],
            &yardsticks(first.city(), self.variable),
            Some(self.variable),
            self.range,
        )?;
        let (divergence, span) = (&comparison.divergence, comparison.span);
        let is_from_fork =
            self.range.is_none() && divergence.fork.is_some() && span.end == first.hour();
        Some(Explanation {
            words: divergence_in_words(
                divergence,
                [first, second],
                [&self.names[0], &self.names[1]],
            ),
            when: if is_from_fork {
                "from the change on".to_owned()
            } else {
                span_in_words(first, span)
            },
            comparison,
        })
    }
}
