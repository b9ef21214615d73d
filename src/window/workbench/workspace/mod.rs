//! What every screen shares: the open terms, which two are being compared, and the one selection.

pub mod bin;
pub mod lessons;
pub mod library;
mod links;
mod location;
pub mod selection;
pub mod state;
mod terms;
mod versions;

use std::sync::Arc;

use iced::Size;
pub use location::{EventFilter, Location};
use oblong::analysis::first_to_show;
use oblong::model::{City, Hour, Span, VariableId};
use oblong::present::chart::{Accounts, ChartInputs, TermRef};
use oblong::present::figure::Palette;
use oblong::sim::Term;
use selection::Selection;
pub use terms::{Home, OpenTerm, OpenTerms, TermId};
pub use versions::Version;

pub const MOST_PINS: usize = 6;

pub struct Workspace {
    pub terms: OpenTerms,
    pub panes: [Pane; 2],
    pub selection: Selection,
    pub palette: &'static Palette,
    pub window: Size,
    /// Variables to be shown as rows, one above another.
    pub pins: Vec<VariableId>,
    pub dragged: state::Dragged,
    /// Whether the user has stopped this screen's work in the background.
    pub is_stopped: bool,
    pub versions: versions::Versions,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pane {
    pub term: TermId,
    pub accounts: Accounts,
}

/// A term alone is shown as it was beside as it was heard; two terms are each shown whole.
fn panes_for(left: TermId, right: TermId) -> [Pane; 2] {
    let accounts = if left == right { [Accounts::Actual, Accounts::Reported] } else { [Accounts::Both; 2] };
    [Pane { term: left, accounts: accounts[0] }, Pane { term: right, accounts: accounts[1] }]
}

impl Workspace {
    pub fn new(terms: OpenTerms, [left, right]: [TermId; 2], palette: &'static Palette, window: Size) -> Workspace {
        let selection = Selection::new(first_to_show(&terms[left].term, &terms[right].term), terms[left].term.span());
        let (panes, pins, dragged) = (panes_for(left, right), Vec::new(), Default::default());
        let mut workspace = Workspace {
            terms,
            panes,
            selection,
            palette,
            window,
            pins,
            dragged,
            is_stopped: false,
            versions: Default::default(),
        };
        workspace.selection.zoom = workspace.whole_term();
        workspace
    }

    pub fn city(&self) -> &Arc<City> {
        self.term(0).city()
    }

    pub fn in_pane(&self, pane: usize) -> &OpenTerm {
        &self.terms[self.panes[pane].term]
    }

    pub fn term(&self, pane: usize) -> &Arc<Term> {
        &self.in_pane(pane).term
    }

    pub fn chart_inputs(&self) -> ChartInputs {
        let terms = [0, 1].map(|pane| TermRef(self.term(pane).clone()));
        ChartInputs { terms, accounts: self.panes.map(|pane| pane.accounts), ..self.left_chart_inputs() }
    }

    /// For a screen that shows one term, as it was.
    pub fn left_chart_inputs(&self) -> ChartInputs {
        ChartInputs::of([self.term(0); 2], Accounts::Actual, self.selection.variable, self.selection.zoom, self.palette)
    }

    pub fn is_comparing(&self) -> bool {
        self.panes[0].term != self.panes[1].term
    }

    /// From day 1 to the later of the two terms' hours. A term that has barely begun is shown with its run-in.
    pub fn whole_term(&self) -> Span {
        let lived = self.lived();
        if lived.end >= Hour(selection::CLOSEST_ZOOM) { Span::new(Hour(0), lived.end) } else { lived }
    }

    /// All that there is to look at.
    pub fn lived(&self) -> Span {
        let start = self.term(0).lived().start;
        Span::new(start, self.term(0).hour().max(self.term(1).hour()).max(start + 1))
    }

    /// Puts two terms in the panes, or one in both.
    pub fn compare(&mut self, left: TermId, right: TermId) {
        if (left == right) == self.is_comparing() {
            self.keeping_the_view(|workspace| workspace.panes = panes_for(left, right));
        } else {
            self.keeping_the_view(|workspace| [workspace.panes[0].term, workspace.panes[1].term] = [left, right]);
        }
    }

    /// Puts a term beside its parent, if it has one open, and otherwise by itself.
    pub fn show(&mut self, id: TermId) {
        self.compare(self.terms[id].parent.unwrap_or(id), id);
    }

    /// Closes a term and its branches, and returns them. Nothing is closed if that would leave no term open.
    pub fn close(&mut self, id: TermId) -> Vec<(TermId, OpenTerm)> {
        let mut rest = self.terms.clone();
        let closed = rest.take(id);
        let Some(stand_in) = self.terms[id].parent.or(rest.iter().next().map(|(id, _)| id)) else { return Vec::new() };
        let [left, right] = self.panes.map(|pane| if rest.has(pane.term) { pane.term } else { stand_in });
        self.compare(left, right);
        self.terms = rest;
        closed
    }

    /// The oldest pin makes room, if it has to.
    pub fn toggle_pin(&mut self, variable: VariableId) {
        match self.pins.iter().position(|&pin| pin == variable) {
            Some(at) => _ = self.pins.remove(at),
            None => self.pins.push(variable),
        }
        self.pins.drain(..self.pins.len().saturating_sub(MOST_PINS));
    }

    /// Terms differ in length, so a view of the whole term follows a change of terms, and any other is kept in bounds.
    pub fn keeping_the_view(&mut self, change: impl FnOnce(&mut Workspace)) {
        let was_whole = self.selection.zoom == self.whole_term();
        change(self);
        let zoom = if was_whole { self.whole_term() } else { self.selection.zoom };
        self.selection.set_zoom(zoom, self.lived());
        self.selection.range =
            self.selection.range.map(|range| range.within(self.lived())).filter(|range| range.hours() > 0);
    }
}
