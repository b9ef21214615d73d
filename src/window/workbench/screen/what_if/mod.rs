//! The What if screen: where two terms part, by which path, what came of it, and whether that was luck.

mod explanation;
mod luck;
mod view;

use explanation::{Explanation, ExplanationQuery};
use luck::Trials;
use oblong::present::chart::{Accounts, ChartInputs, Decoration, Timeline, overlaid};
pub use view::{side, view};

use super::time_strip::TimeStrip;
use super::{Action, Refresh};
use crate::window::jobs::{Answers, Tasks};
use crate::window::widget::Painted;
use crate::window::workbench::workspace::Workspace;

#[derive(Default)]
pub struct WhatIf {
    chart: Option<(ChartInputs, Painted<Timeline>)>,
    strip: Option<TimeStrip>,
    explanations: Answers<ExplanationQuery>,
    explained: Option<(ExplanationQuery, Explanation)>,
    trials: Trials,
}

#[derive(Debug, Clone)]
pub enum Message {
    TryLuck,
    Ask(Action),
}

impl Refresh for WhatIf {
    fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let mut inputs = workspace.chart_inputs();
        inputs.accounts = [Accounts::Actual; 2];
        TimeStrip::refresh(&mut self.strip, &inputs);
        if self.chart.as_ref().is_none_or(|chart| chart.0 != inputs) {
            let names = [0, 1].map(|pane| workspace.in_pane(pane).name.as_str());
            self.chart = Some((inputs.clone(), Painted::new(overlaid(&inputs, names, Decoration::Full))));
        }
        let query = workspace.is_comparing().then(|| ExplanationQuery::new(workspace));
        self.explanations.want(query.clone(), tasks);
        let is_current = self.explained.as_ref().map(|explained| &explained.0) == query.as_ref();
        match query.as_ref().filter(|_| !is_current).map(|query| (query, self.explanations.get(query))) {
            Some((query, Some(answer))) => self.explained = Some((query.clone(), answer.clone())),
            // For the moment that the next takes, the last one stays up while a draft is shaped, or the page would blink.
            Some((query, None)) => {
                let is_draft = workspace.in_pane(1).is_draft;
                self.explained
                    .take_if(|(old, _)| old.terms[0] != query.terms[0] || (old.terms != query.terms && !is_draft));
            }
            None if query.is_none() => self.explained = None,
            None => {}
        }
        self.trials.refresh(workspace, tasks);
    }

    fn suspend(&mut self) {
        (self.chart, self.strip, self.explained) = (None, None, None);
        self.trials.answers.suspend();
    }
}

impl WhatIf {
    pub fn update(&mut self, message: Message, workspace: &Workspace) -> Option<Action> {
        match message {
            Message::TryLuck => self.trials.ask_for_more(workspace),
            Message::Ask(action) => return Some(action),
        }
        None
    }
}
