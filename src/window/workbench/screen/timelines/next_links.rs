//! Under the answer, where to go next: the occurrences or decisions at which a trail ends, or the loops upstream.

use iced::Element;
use iced::widget::{row, text};
use oblong::analysis::{EventFilter, LoopCut, long_loops_reaching, trail_end};
use oblong::model::words::figure;
use oblong::model::{Kind, LoopId};
use oblong::present::sentences::{Evidence, Finding, trail_end_in_words};

use super::{Request, Shown, Stacking, Timelines};
use crate::window::screen::Screen;
use crate::window::widget::{bold, link, muted};
use crate::window::workbench::screen::Action;
use crate::window::workbench::screen::cuts::{CutQuery, ranked};
use crate::window::workbench::screen::parts::visit;
use crate::window::workbench::workspace::{Location, Workspace};

const MOST_LINKS: usize = 3;

pub struct NextLinks {
    end: Option<(String, Vec<Finding>)>,
    /// For a variable that lies on no loop: those that reach it.
    pub upstream: Vec<Vec<LoopId>>,
}

impl NextLinks {
    pub fn new(request: &Request) -> NextLinks {
        let (city, variable) = (request.city(), request.variable);
        if request.stacking != Stacking::One {
            return NextLinks { end: None, upstream: Vec::new() };
        }
        let end = trail_end(request.term(0), &request.trail, variable, request.focus);
        let end = end.map(|end| trail_end_in_words(request.term(0), variable, &end));
        let mut upstream = long_loops_reaching(city, variable);
        if end.is_some() || upstream.iter().any(|loops| city[loops[0]].boxes.contains(&city[variable].of)) {
            upstream.clear();
        }
        NextLinks { end, upstream }
    }
}

pub fn view<'a>(timelines: &'a Timelines, shown: &'a Shown, workspace: &'a Workspace) -> Option<Element<'a, Action>> {
    let (Shown { request, next_links, .. }, city) = (shown, workspace.city());
    let links = if let Some((words, findings)) = &next_links.end {
        let links = findings
            .iter()
            .take(MOST_LINKS + 1)
            .map(|each| link(&each.words).on_press(Action::Go(each.evidence)).into());
        let all = match city.box_of(request.variable).kind {
            Kind::Event if city.comes_by_luck(request.variable) => {
                let (screen, kind) = (Screen::Events, Some(city[request.variable].of));
                let (filter, location) = (EventFilter::All, workspace.selection.location);
                Action::Visit(Location { screen, kind, roll: None, filter, ..location })
            }
            Kind::Event => Action::Go(Evidence::Failures),
            _ => visit(Screen::WhatIf, workspace),
        };
        let more = findings.len().saturating_sub(MOST_LINKS + 1);
        row![bold(words)].extend(links).push((more > 0).then(|| link(format!("And {more} more")).on_press(all)))
    } else if !next_links.upstream.is_empty() {
        let cutting = |id| CutQuery::new(&request.terms[0].0, request.variable, request.focus, id);
        let (ranked, is_complete) = ranked(&timelines.cuts, &next_links.upstream, cutting);
        let links =
            ranked.iter().filter(|each| each.effect.is_visible()).take(MOST_LINKS).map(|LoopCut { loops, effect }| {
                let words = format!("{}, {}", city[loops[0]].name, figure(effect.mean_without));
                link(words).on_press(Action::Go(Evidence::Loop(loops[0]))).into()
            });
        let is_idle = is_complete && ranked.iter().all(|each| !each.effect.is_visible());
        let last = if is_idle { Some(text("none moves it.")) } else { (!is_complete).then(|| muted("…")) };
        row![bold("It lies on no loop."), text("Its average without the strongest upstream:")].extend(links).push(last)
    } else {
        return None;
    };
    Some(links.spacing(14).wrap().vertical_spacing(0).into())
}
