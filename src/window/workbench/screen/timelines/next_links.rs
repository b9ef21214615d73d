//! Under the last step's answer, where to go next: the occurrences or decisions at which a trail
//! ends.

use iced::Element;
use iced::widget::row;
use oblong::analysis::{EventFilter, trail_end};
use oblong::model::Kind;
use oblong::present::sentences::{Evidence, Finding, trail_end_in_words};

use super::options::Stacking;
use super::request::Request;
use crate::window::screen::Screen;
use crate::window::widget::{bold, link};
use crate::window::workbench::screen::Action;
use crate::window::workbench::screen::parts::visit;
use crate::window::workbench::workspace::{Location, Workspace};

const MOST_LINKS: usize = 4;

pub struct NextLinks {
    words: String,
    findings: Vec<Finding>,
}

impl NextLinks {
    pub fn new(request: &Request) -> Option<NextLinks> {
        let (term, variable) = (request.term(0), request.variable);
        let end = trail_end(term, &request.trail, variable, request.focus)
            .filter(|_| request.stacking == Stacking::One)?;
        let (words, findings) = trail_end_in_words(term, variable, &end);
        Some(NextLinks { words, findings })
    }
}

pub fn view<'a>(links: &'a NextLinks, workspace: &'a Workspace) -> Element<'a, Action> {
    let (NextLinks { words, findings }, city, variable) =
        (links, workspace.city(), workspace.selection.variable);
    let links = findings
        .iter()
        .take(MOST_LINKS)
        .map(|each| link(&each.words).on_press(Action::Go(each.evidence)).into());
    let all = match city.box_of(variable).kind {
        Kind::Event if city.comes_by_luck(variable) => {
            let (screen, kind) = (Screen::Events, Some(city[variable].of));
            let (filter, location) = (EventFilter::All, workspace.selection.location);
            Action::Visit(Location {
                screen,
                kind,
                roll: None,
                filter,
                ..location
            })
        }
        Kind::Event => Action::Go(Evidence::Failures),
        _ => visit(Screen::WhatIf, workspace),
    };
    let more = findings.len().saturating_sub(MOST_LINKS);
    let links = row![bold(words)]
        .extend(links)
        .push((more > 0).then(|| link(format!("And {more} more")).on_press(all)));
    links.spacing(14).wrap().vertical_spacing(0).into()
}
