//! What a screen's pictures depend on, so that it can tell when to paint them again. The cursor is no part of it, which
//! is why the cursor moves freely.

use std::ops::Deref;
use std::sync::Arc;

use oblong::model::{City, Span, VariableId};
use oblong::sim::Term;

use crate::window::widget::theme::Palette;
use crate::window::workspace::selection::HOURLY_UP_TO;
use crate::window::workspace::{Accounts, Pane, Workspace};

/// A term, equal only to itself.
#[derive(Debug, Clone)]
pub struct Held(pub Arc<Term>);

impl PartialEq for Held {
    fn eq(&self, other: &Held) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Held {
    type Target = Term;

    fn deref(&self) -> &Term {
        &self.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Looking {
    pub terms: [Held; 2],
    pub panes: [Pane; 2],
    pub variable: VariableId,
    pub zoom: Span,
    pub is_hourly: bool,
    pub palette: &'static Palette,
}

impl Looking {
    pub fn at(workspace: &Workspace) -> Looking {
        Looking {
            terms: [0, 1].map(|pane| Held(workspace.term(pane).clone())),
            panes: workspace.panes,
            variable: workspace.selection.variable,
            zoom: workspace.selection.zoom,
            is_hourly: workspace.selection.is_hourly(),
            palette: workspace.palette,
        }
    }

    /// For terms that are on no shelf.
    pub fn of(
        terms: [&Arc<Term>; 2],
        accounts: Accounts,
        variable: VariableId,
        zoom: Span,
        palette: &'static Palette,
    ) -> Looking {
        let (terms, panes) = (terms.map(|term| Held(term.clone())), [Pane { term: Default::default(), accounts }; 2]);
        Looking { terms, panes, variable, zoom, is_hourly: zoom.hours() <= HOURLY_UP_TO, palette }
    }

    /// For a screen that shows one term, which is the left pane's.
    pub fn at_one(workspace: &Workspace) -> Looking {
        let (both, pane) = (Looking::at(workspace), Pane { accounts: Accounts::Actual, ..workspace.panes[0] });
        Looking { terms: [both.terms[0].clone(), both.terms[0].clone()], panes: [pane; 2], ..both }
    }

    pub fn term(&self, pane: usize) -> &Term {
        &self.terms[pane]
    }

    pub fn city(&self) -> &City {
        self.terms[0].city()
    }

    pub fn is_comparing(&self) -> bool {
        self.terms[0] != self.terms[1]
    }

    pub fn color(&self, pane: usize) -> iced::Color {
        self.palette.terms[if self.is_comparing() { pane } else { 0 }]
    }
}
