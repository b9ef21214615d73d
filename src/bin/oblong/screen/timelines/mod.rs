//! The Timelines screen: one variable in two panes, what moved it, and the strip of decisions and events.

mod charts;
mod cuts;
mod headline;
mod lanes;
mod tables;
mod view;

use std::fmt;
use std::sync::Arc;

use iced::Task;
use oblong::{By, Span, Term, VariableId};

use super::Action;
use crate::widget::sheet::Painted;
use crate::widget::strip::Strip;
use crate::widget::theme::Palette;
use crate::widget::timeline::Timeline;
use crate::workspace::background::Step;
use crate::workspace::{Pane, Workspace};
use cuts::Cuts;
use tables::Table;

#[derive(Default)]
pub struct Timelines {
    mode: Mode,
    gathering: Gathering,
    is_unfolded: bool,
    shown: Option<Shown>,
    cuts: Cuts,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    SideBySide,
    Overlay,
    Difference,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Gathering {
    #[default]
    Loop,
    Cause,
    Page,
}

#[derive(Debug, Clone)]
pub enum Message {
    Mode(Mode),
    Gathering(Gathering),
    ToggleFold,
    Cut(Step<cuts::Answer>),
    Ask(Action),
}

/// All that is worked out for the screen, kept until what it was worked out for changes.
struct Shown {
    question: Question,
    headline: String,
    charts: Vec<Painted<Timeline>>,
    tables: Vec<Table>,
    strip: Painted<Strip>,
}

/// Everything that the pictures depend on. The cursor is not part of it, which is why it moves freely.
#[derive(Clone)]
struct Question {
    terms: [Held; 2],
    panes: [Pane; 2],
    variable: VariableId,
    zoom: Span,
    focus: Span,
    mode: Mode,
    by: By,
    palette: &'static Palette,
}

/// A term, equal only to itself.
#[derive(Debug, Clone)]
struct Held(Arc<Term>);

impl PartialEq for Held {
    fn eq(&self, other: &Held) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Question {
    fn term(&self, pane: usize) -> &Term {
        &self.terms[pane].0
    }

    fn is_comparing(&self) -> bool {
        self.terms[0] != self.terms[1]
    }

    fn color(&self, pane: usize) -> iced::Color {
        self.palette.terms[if self.is_comparing() { pane } else { 0 }]
    }

    fn draws_the_same_as(&self, other: &Question) -> bool {
        (&self.terms, self.panes, self.variable, self.zoom, self.mode, self.palette)
            == (&other.terms, other.panes, other.variable, other.zoom, other.mode, other.palette)
    }
}

impl Mode {
    /// The difference of a term from itself is nothing to look at.
    fn offered(workspace: &Workspace) -> &'static [Mode] {
        let all = &[Mode::SideBySide, Mode::Overlay, Mode::Difference];
        if workspace.is_comparing() { all } else { &all[..2] }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Side by side", "Overlay", "Difference"][*self as usize])
    }
}

impl Gathering {
    const ALL: [Gathering; 3] = [Gathering::Loop, Gathering::Cause, Gathering::Page];
}

impl fmt::Display for Gathering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Loop", "Cause", "Page"][*self as usize])
    }
}

impl Timelines {
    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Mode(mode) => self.mode = mode,
            Message::Gathering(gathering) => self.gathering = gathering,
            Message::ToggleFold => self.is_unfolded = !self.is_unfolded,
            Message::Cut(step) => self.cuts.receive(step),
            Message::Ask(action) => return Some(action),
        }
        None
    }

    pub fn next_mode(&self, workspace: &Workspace) -> Message {
        Message::Mode(crate::app::next(Mode::offered(workspace), self.mode(workspace)))
    }

    pub fn next_gathering(&self) -> Message {
        Message::Gathering(crate::app::next(&Gathering::ALL, self.gathering))
    }

    /// *Why?* on one of the first table's lines that offer it, counted from 0.
    pub fn why(&self, line: usize) -> Option<Action> {
        self.shown.as_ref()?.tables.first()?.lines.iter().filter_map(|line| line.why.clone()).nth(line)
    }

    pub fn cut_first_loop(&self) -> Option<Action> {
        self.shown.as_ref()?.tables.first()?.lines.iter().find_map(|line| line.cut.clone())
    }

    /// Brings the pictures up to date with the workspace, and starts the cuts that the tables call for.
    pub fn refresh(&mut self, workspace: &Workspace) -> Task<Message> {
        let selection = &workspace.selection;
        let question = Question {
            terms: [0, 1].map(|pane| Held(workspace.term(pane).clone())),
            panes: workspace.panes,
            variable: selection.variable,
            zoom: selection.zoom,
            focus: selection.focus(),
            mode: self.mode(workspace),
            by: [By::Loop, By::Cause, By::Page][self.gathering as usize],
            palette: workspace.palette,
        };
        let (charts, strip) = match self.shown.take() {
            Some(old) if !old.question.draws_the_same_as(&question) => {
                (charts::build(&question, workspace), lanes::build(&question))
            }
            None => (charts::build(&question, workspace), lanes::build(&question)),
            Some(old) if (old.question.focus, old.question.by) == (question.focus, question.by) => {
                self.shown = Some(old);
                return Task::none();
            }
            Some(old) => (old.charts, old.strip),
        };
        let tables = tables::build(&question);
        let cuts = self.cuts.ask(&question, &tables);
        self.shown = Some(Shown { headline: headline::write(&question, workspace), question, charts, tables, strip });
        cuts.map(Message::Cut)
    }

    fn mode(&self, workspace: &Workspace) -> Mode {
        if Mode::offered(workspace).contains(&self.mode) { self.mode } else { Mode::SideBySide }
    }
}
