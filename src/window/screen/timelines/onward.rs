//! Under the answer, where to go next: the occurrences or decisions at which a trail ends, or the loops upstream.

use iced::Element;
use iced::widget::{row, text};
use oblong::analysis::{Evidence, Finding, loops_reaching, trail_end};
use oblong::model::words::figure;
use oblong::model::{Kind, LoopId};

use super::{Question, Shown, Stacking, Timelines};
use crate::window::screen::Action;
use crate::window::screen::cuts::{Cutting, ranked};
use crate::window::screen::parts::visit;
use crate::window::widget::controls::{bold, link, muted};
use crate::window::workspace::Workspace;
use crate::window::workspace::spot::{Screen, Sieve, Spot};

const MOST_LINKS: usize = 3;

pub struct Onward {
    end: Option<(String, Vec<Finding>)>,
    /// For a variable that lies on no loop: those that reach it.
    pub upstream: Vec<Vec<LoopId>>,
}

impl Onward {
    pub fn new(question: &Question) -> Onward {
        let (city, variable) = (question.city(), question.variable);
        if question.stacking != Stacking::One {
            return Onward { end: None, upstream: Vec::new() };
        }
        let end = trail_end(question.term(0), &question.trail, variable, question.focus);
        let mut upstream = loops_reaching(city, variable);
        upstream.retain(|loops| city[loops[0]].boxes.len() > 1);
        if end.is_some() || upstream.iter().any(|loops| city[loops[0]].boxes.contains(&city[variable].of)) {
            upstream.clear();
        }
        Onward { end, upstream }
    }
}

impl Timelines {
    pub(super) fn onward<'a>(&'a self, shown: &'a Shown, workspace: &'a Workspace) -> Option<Element<'a, Action>> {
        let (Shown { question, onward, .. }, city) = (shown, workspace.city());
        let links = if let Some((words, findings)) = &onward.end {
            let links = findings
                .iter()
                .take(MOST_LINKS + 1)
                .map(|each| link(&each.words).on_press(Action::Go(each.evidence)).into());
            let all = match city.box_of(question.variable).kind {
                Kind::Event if city.comes_by_luck(question.variable) => {
                    let (screen, kind) = (Screen::Events, Some(city[question.variable].of));
                    Action::Visit(Spot { screen, kind, roll: None, sieve: Sieve::All, ..workspace.selection.spot })
                }
                Kind::Event => Action::Go(Evidence::Failures),
                _ => visit(Screen::WhatIf, workspace),
            };
            let more = findings.len().saturating_sub(MOST_LINKS + 1);
            row![bold(words)].extend(links).push((more > 0).then(|| link(format!("And {more} more")).on_press(all)))
        } else if !onward.upstream.is_empty() {
            let cutting = |id| Cutting::new(&question.terms[0].0, question.variable, question.focus, id);
            let (ranked, is_complete) = ranked(&self.cuts, &onward.upstream, cutting);
            let links = ranked.iter().filter(|each| each.1.is_visible()).take(MOST_LINKS).map(|(loops, effect)| {
                let words = format!("{}, {}", city[loops[0]].name, figure(effect.mean_without));
                link(words).on_press(Action::Go(Evidence::Loop(loops[0]))).into()
            });
            let is_idle = is_complete && ranked.iter().all(|each| !each.1.is_visible());
            let last = if is_idle { Some(text("none moves it.")) } else { (!is_complete).then(|| muted("…")) };
            row![bold("It lies on no loop."), text("Its average without the strongest upstream:")]
                .extend(links)
                .push(last)
        } else {
            return None;
        };
        Some(links.spacing(14).wrap().vertical_spacing(0).into())
    }
}
