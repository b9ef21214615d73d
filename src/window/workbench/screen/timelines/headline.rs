//! The answer that comes first, above the charts.

use oblong::analysis::{event_changes, events_behind, explain};
use oblong::present::sentences::{course, event_changes_in_words, mover, results_in_words};

use super::Request;
use crate::window::workbench::workspace::Workspace;

pub fn write(question: &Request, workspace: &Workspace) -> String {
    let (left, right, variable) = (question.term(0), question.term(1), question.variable);
    if !question.is_comparing() {
        let breakdown = explain(left, variable, question.focus, question.by);
        return format!("{} {}", course(left, variable, &breakdown, "it"), mover(left.city(), &breakdown));
    }
    let is_branch = workspace.in_pane(1).parent == Some(workspace.panes[0].term);
    let names = [0, 1].map(|pane| match pane {
        1 if is_branch => "in the branch".to_owned(),
        _ => format!("in “{}”", workspace.in_pane(pane).name),
    });
    let compared = results_in_words([(left, &names[0]), (right, &names[1])], variable, question.focus);
    if !left.shares_luck_with(right.plan()) {
        return format!("{compared} These terms do not share their luck, so chance is part of the difference.");
    }
    let behind = events_behind(left.city(), variable);
    let changes = event_changes(left, right, left.recorded(question.focus), |event| behind.contains(&event));
    format!(
        "{compared} {}",
        event_changes_in_words(&changes, if behind.contains(&variable) { "" } else { " behind it" })
    )
}
