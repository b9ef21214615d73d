//! The Timelines screen: one variable in two panes, what moved it, and the strip of decisions and events.

mod next_links;

mod view;

use std::fmt;
use std::ops::Deref;

use next_links::NextLinks;
use oblong::analysis::{By, cut_to_ask, explain};
use oblong::model::{Span, VariableId};
use oblong::present::chart::{
    Arrangement, Bars, ChartInputs, Decoration, Scale, Series, Table, TableLine, TableRequest, Timeline, tables,
    timelines,
};
use oblong::present::sentences::{course, mover, variable_in_both};
use oblong::sim::Change;
pub use view::view;

use super::cuts::CutQuery;
use super::time_strip::TimeStrip;
use super::{Action, Branch, Refresh, next};
use crate::window::jobs::{Answers, Tasks};
use crate::window::keys::Command;
use crate::window::widget::Painted;
use crate::window::workbench::screen::View;
use crate::window::workbench::workspace::{TermId, Workspace};

const MOST_PLACES_STACKED: usize = 7;

#[derive(Default)]
pub struct Timelines {
    arrangement: Arrangement,
    gathering: Gathering,
    stacking: Stacking,
    is_unfolded: bool,
    shown: Option<Shown>,
    strip: Option<TimeStrip>,
    cuts: Answers<CutQuery>,
}

/// Which variables are charted, one above another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Stacking {
    #[default]
    One,
    Places,
    Pinned,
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
    Arrangement(Arrangement),
    Gathering(Gathering),
    Stacking(Stacking),
    /// One of a stack, by itself.
    Single(VariableId),
    ToggleFold,
    Ask(Action),
}

/// All that is worked out for the screen, kept until what it was worked out for changes.
struct Shown {
    request: Request,
    headline: String,
    rows: Vec<(VariableId, Vec<Painted<Timeline>>)>,
    tables: Vec<Table>,
    bars: Vec<Painted<Bars>>,
    next_links: NextLinks,
}

#[derive(Clone, PartialEq)]
struct Request {
    inputs: ChartInputs,
    ids: [TermId; 2],
    arrangement: Arrangement,
    stacking: Stacking,
    rows: Vec<VariableId>,
    focus: Span,
    by: By,
    trail: Vec<VariableId>,
}

impl Deref for Request {
    type Target = ChartInputs;

    fn deref(&self) -> &ChartInputs {
        &self.inputs
    }
}

fn why(line: &TableLine) -> Option<Action> {
    line.cause.map(|(cause, wait)| Action::View(View::StepToCause(cause, wait)))
}

impl Request {
    fn cut(&self, table: &Table, line: &TableLine) -> Option<Action> {
        let cut = cut_to_ask(self.term(table.pane?), line.cut_loop?, self.variable, self.focus);
        Some(Action::Branch(Branch::Keep(self.ids[table.pane?], Change::Cut(cut))))
    }

    fn draws_the_same_as(&self, other: &Request) -> bool {
        (&self.inputs, self.arrangement, self.stacking, &self.rows)
            == (&other.inputs, other.arrangement, other.stacking, &other.rows)
    }
}

/// The difference of a term from itself is nothing to look at.
fn offered_arrangements(workspace: &Workspace) -> &'static [Arrangement] {
    let all = &[Arrangement::SideBySide, Arrangement::Overlay, Arrangement::Difference];
    if workspace.is_comparing() { all } else { &all[..2] }
}

impl Stacking {
    fn offered(workspace: &Workspace) -> Vec<Stacking> {
        let has_places = Stacking::Places.rows(workspace).len() > 1;
        let offers =
            [(Stacking::One, true), (Stacking::Places, has_places), (Stacking::Pinned, !workspace.pins.is_empty())];
        offers.into_iter().filter(|offer| offer.1).map(|offer| offer.0).collect()
    }

    fn rows(self, workspace: &Workspace) -> Vec<VariableId> {
        let (city, selected) = (workspace.city(), workspace.selection.variable);
        let unpinned = Some(selected).filter(|each| !workspace.pins.contains(each));
        match self {
            Stacking::One => vec![selected],
            Stacking::Pinned => workspace.pins.iter().copied().chain(unpinned).collect(),
            // Of more places than fit, those about the selected one.
            Stacking::Places => {
                let all: Vec<VariableId> = city.variables_of(city[selected].of, None).collect();
                all.chunks(MOST_PLACES_STACKED).find(|some| some.contains(&selected)).unwrap_or_default().to_vec()
            }
        }
    }
}

impl fmt::Display for Stacking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Alone", "All places", "With pins"][*self as usize])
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
            Message::Arrangement(arrangement) => self.arrangement = arrangement,
            Message::Gathering(gathering) => self.gathering = gathering,
            Message::Stacking(stacking) => self.stacking = stacking,
            Message::Single(variable) => {
                self.stacking = Stacking::One;
                return Some(Action::Select(variable));
            }
            Message::ToggleFold => self.is_unfolded = !self.is_unfolded,
            Message::Ask(action) => return Some(action),
        }
        None
    }

    pub fn on_key(&mut self, command: Command, workspace: &Workspace) -> Option<Action> {
        let Request { arrangement, stacking, .. } = self.request(workspace);
        let first = self.shown.as_ref().and_then(|shown| Some((&shown.request, shown.tables.first()?)));
        match command {
            Command::Why(line) => return first?.1.lines.iter().filter_map(why).nth(line),
            Command::Cut => {
                let (request, table) = first?;
                return table.lines.iter().find_map(|line| request.cut(table, line));
            }
            Command::Fold => self.is_unfolded = !self.is_unfolded,
            Command::NextArrangement => self.arrangement = next(offered_arrangements(workspace), arrangement),
            Command::NextStacking => self.stacking = next(&Stacking::offered(workspace), stacking),
            Command::NextGathering => self.gathering = next(&Gathering::ALL, self.gathering),
            _ => {}
        }
        None
    }

    pub fn charted(&self, workspace: &Workspace) -> Vec<VariableId> {
        self.request(workspace).rows
    }

    fn request(&self, workspace: &Workspace) -> Request {
        let stacking =
            Some(self.stacking).filter(|each| Stacking::offered(workspace).contains(each)).unwrap_or_default();
        Request {
            inputs: workspace.chart_inputs(),
            ids: workspace.panes.map(|pane| pane.term),
            arrangement: Some(self.arrangement)
                .filter(|arrangement| offered_arrangements(workspace).contains(arrangement))
                .unwrap_or_default(),
            stacking,
            rows: stacking.rows(workspace),
            focus: workspace.selection.focus(),
            by: [By::Loop, By::Cause, By::Page][self.gathering as usize],
            trail: workspace.selection.trail.iter().map(|visit| visit.variable).collect(),
        }
    }
}

impl Refresh for Timelines {
    fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let request = self.request(workspace);
        TimeStrip::refresh(&mut self.strip, &request);
        let shown = match self.shown.take() {
            Some(old) if old.request == request => old,
            old => {
                let kept = old.filter(|old| old.request.draws_the_same_as(&request)).map(|old| old.rows);
                let Request { ref inputs, arrangement, focus, by, .. } = request;
                let all = (request.stacking == Stacking::One)
                    .then(|| tables(&TableRequest { inputs, arrangement, focus, by }));
                let (tables, bars) = all.into_iter().flatten().map(|(table, bars)| (table, Painted::new(bars))).unzip();
                let rows = kept.unwrap_or_else(|| rows(&request, workspace));
                let (headline, next_links) = (headline(&request, workspace), NextLinks::new(&request));
                Shown { headline, next_links, rows, tables, bars, request }
            }
        };
        let Shown { request, tables, next_links, .. } = self.shown.insert(shown);
        let cutting = |pane: usize, id| CutQuery::new(&request.terms[pane].0, request.variable, request.focus, id);
        // Both panes' first lines, then their second, and so on.
        let longest = tables.iter().map(|table| table.lines.len()).max().unwrap_or(0);
        let in_tables = (0..longest)
            .flat_map(|rank| tables.iter().filter_map(move |table| table.pane.zip(table.lines.get(rank)?.cut_loop)));
        let wanted = in_tables.chain(next_links.upstream.iter().map(|loops| (0, loops[0])));
        self.cuts.want(wanted.map(|(pane, id)| cutting(pane, id)), tasks);
    }

    fn suspend(&mut self) {
        (self.shown, self.strip) = (None, None);
        self.cuts.suspend();
    }
}

/// The places of one box share a scale. Pinned variables each have their own.
fn rows(request: &Request, workspace: &Workspace) -> Vec<(VariableId, Vec<Painted<Timeline>>)> {
    let names = [0, 1].map(|pane| workspace.in_pane(pane).name.as_str());
    let row = |&variable: &VariableId| {
        let decoration = match request.stacking {
            Stacking::One => Decoration::Full,
            _ if request.rows.last() == Some(&variable) => Decoration::Dated,
            _ => Decoration::Bare,
        };
        timelines(&ChartInputs { variable, ..request.inputs.clone() }, request.arrangement, names, decoration)
    };
    let mut rows: Vec<Vec<Timeline>> = request.rows.iter().map(row).collect();
    if request.stacking == Stacking::Places {
        let values = rows.iter().flatten().flat_map(|chart| &chart.series).flat_map(Series::values);
        let scale = Scale::fitting(values, rows[0][0].scale.baseline);
        rows.iter_mut().flatten().for_each(|chart| chart.scale = scale);
    }
    request.rows.iter().copied().zip(rows.into_iter().map(|row| row.into_iter().map(Painted::new).collect())).collect()
}

/// The answer that comes first, above the charts.
fn headline(request: &Request, workspace: &Workspace) -> String {
    let (left, right, variable) = (request.term(0), request.term(1), request.variable);
    if !request.is_comparing() {
        let breakdown = explain(left, variable, request.focus, request.by);
        return format!("{} {}", course(left, variable, &breakdown, "it"), mover(left.city(), &breakdown));
    }
    let is_branch = workspace.in_pane(1).parent == Some(workspace.panes[0].term);
    let name = |pane| format!("in “{}”", workspace.in_pane(pane).name);
    let second = if is_branch { "in the branch".to_owned() } else { name(1) };
    variable_in_both([(left, &name(0)), (right, &second)], variable, request.focus)
}
