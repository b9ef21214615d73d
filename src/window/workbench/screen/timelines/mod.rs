//! The Timelines screen: one variable, where its distance from normal came from, and the strip of
//! decisions and events.

mod last_step;
mod next_links;
mod shares;
mod trace;
mod view;

use std::fmt;
use std::ops::Deref;

use next_links::NextLinks;
use oblong::analysis::{By, Traced, cut_to_ask, explain, is_reported};
use oblong::model::{Span, VariableId};
use oblong::present::chart::{
    Accounts, Arrangement, Bars, ChartInputs, Decoration, Scale, Series, Table, TableLine,
    TableRequest, Timeline, tables, timelines,
};
use oblong::present::sentences::{course, mover, variable_in_both};
use oblong::present::share_list::Parting;
use oblong::sim::{Account, Change};
use trace::{Aside, Trace};
pub use view::view;

use super::cuts::CutQuery;
use super::parts::second_name;
use super::time_strip::TimeStrip;
use super::why::{SharesQuery, WeakQuestion, Why};
use super::{Action, Branch, Refresh, cuts, next};
use crate::window::jobs::{Answers, Tasks};
use crate::window::keys::Command;
use crate::window::widget::{Gesture, Painted};
use crate::window::workbench::screen::View;
use crate::window::workbench::workspace::{TermId, Workspace};

const MOST_PLACES_STACKED: usize = 7;

#[derive(Default)]
pub struct Timelines {
    /// None for whichever suits what is shown.
    arrangement: Option<Arrangement>,
    lens: Lens,
    gathering: Gathering,
    stacking: Stacking,
    is_unfolded: bool,
    shown: Option<Shown>,
    strip: Option<TimeStrip>,
    cuts: Answers<CutQuery>,
    why: Why,
    trace: Trace,
}

/// Which answer to "why?" is given.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Lens {
    #[default]
    Roots,
    Loops,
    LastStep,
}

impl Lens {
    const ALL: [Lens; 3] = [Lens::Roots, Lens::Loops, Lens::LastStep];

    fn parting(self) -> Parting {
        if self == Lens::Loops {
            Parting::Loops
        } else {
            Parting::Roots
        }
    }
}

impl fmt::Display for Lens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["By root", "By loop", "Last step"][*self as usize])
    }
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
    Lens(Lens),
    /// A line of the list that answers the question of this number. If it is picked already, it is
    /// let go.
    Pick(usize, Traced),
    LetGo,
    Aside(Aside),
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
    next_links: Option<NextLinks>,
}

#[derive(Clone, PartialEq)]
struct Request {
    inputs: ChartInputs,
    ids: [TermId; 2],
    arrangement: Arrangement,
    lens: Lens,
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
    line.cause
        .map(|(cause, wait)| Action::View(View::StepToCause(cause, wait)))
}

impl Request {
    fn shows_shares(&self) -> bool {
        self.stacking == Stacking::One && self.lens != Lens::LastStep
    }

    fn cut(&self, table: &Table, line: &TableLine) -> Option<Action> {
        let cut = cut_to_ask(
            self.term(table.pane?),
            line.cut_loop?,
            self.variable,
            self.focus,
        );
        Some(Action::Branch(Branch::Keep(
            self.ids[table.pane?],
            Change::Cut(cut),
        )))
    }

    fn draws_the_same_as(&self, other: &Request) -> bool {
        (&self.inputs, self.arrangement, self.stacking, &self.rows)
            == (
                &other.inputs,
                other.arrangement,
                other.stacking,
                &other.rows,
            )
    }
}

impl Stacking {
    fn offered(workspace: &Workspace) -> Vec<Stacking> {
        let has_places = Stacking::Places.rows(workspace).len() > 1;
        let offers = [
            (Stacking::One, true),
            (Stacking::Places, has_places),
            (Stacking::Pinned, !workspace.pins.is_empty()),
        ];
        offers
            .into_iter()
            .filter(|offer| offer.1)
            .map(|offer| offer.0)
            .collect()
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
                all.chunks(MOST_PLACES_STACKED)
                    .find(|some| some.contains(&selected))
                    .unwrap_or_default()
                    .to_vec()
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
            Message::Arrangement(arrangement) => self.arrangement = Some(arrangement),
            Message::Lens(lens) => self.lens = lens,
            Message::Pick(at, traced) => {
                self.lens = if matches!(traced, Traced::Loop(_)) {
                    Lens::Loops
                } else {
                    Lens::Roots
                };
                let question = &self.why.explained.get(at)?.question;
                self.trace.toggle(question, traced);
                // The cursor marks an occurrence on the charts.
                let Traced::Occurrence(index) = traced else {
                    return None;
                };
                let began = question
                    .ask(|question| Some(question.of.term.occurrences().get(index)?.began))?;
                return Some(Action::Several(
                    [Gesture::Point(began), Gesture::Leave]
                        .map(Action::Time)
                        .into(),
                ));
            }
            Message::LetGo => self.trace.let_go(),
            Message::Aside(aside) => self.trace.show(aside),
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
        let Request {
            arrangement,
            stacking,
            ..
        } = self.request(workspace);
        let first = self
            .shown
            .as_ref()
            .and_then(|shown| Some((&shown.request, shown.tables.first()?)));
        let lists = self.why.explained.first().and_then(|first| first.lists());
        match command {
            Command::Why(line) if lists.is_some() => {
                let traced = lists?.lines(self.lens.parting()).get(line)?.traced?;
                return self.update(Message::Pick(0, traced));
            }
            Command::Cut if lists.is_some() => {
                let picked = self.trace.followed().and_then(|each| {
                    if let Traced::Loop(id) = each.traced {
                        Some((id, each.pane))
                    } else {
                        None
                    }
                });
                let (id, pane) =
                    picked.or(lists?.shares.named_loops().next().map(|(id, _)| (id, 0)))?;
                return cuts::keep(id, pane, workspace);
            }
            Command::Why(line) => return first?.1.lines.iter().filter_map(why).nth(line),
            Command::Cut => {
                let (request, table) = first?;
                return table.lines.iter().find_map(|line| request.cut(table, line));
            }
            Command::Fold => self.is_unfolded = !self.is_unfolded,
            Command::NextArrangement => {
                self.arrangement = Some(next(self.offered_arrangements(workspace), arrangement))
            }
            Command::NextStacking => self.stacking = next(&Stacking::offered(workspace), stacking),
            Command::NextGathering => {
                if self.lens == Lens::LastStep {
                    self.gathering = next(&Gathering::ALL, self.gathering);
                }
                if self.lens != Lens::LastStep || self.gathering == Gathering::default() {
                    self.lens = next(&Lens::ALL, self.lens);
                }
            }
            _ => {}
        }
        None
    }

    pub fn charted(&self, workspace: &Workspace) -> Vec<VariableId> {
        self.request(workspace).rows
    }

    fn stacking(&self, workspace: &Workspace) -> Stacking {
        Some(self.stacking)
            .filter(|each| Stacking::offered(workspace).contains(each))
            .unwrap_or_default()
    }

    /// The first is the one that suits. The difference within one term is that of its two accounts,
    /// which only shares explain.
    fn offered_arrangements(&self, workspace: &Workspace) -> &'static [Arrangement] {
        use Arrangement::*;
        let shows_shares = self.stacking(workspace) == Stacking::One && self.lens != Lens::LastStep;
        match (workspace.is_comparing(), shows_shares) {
            (true, _) => &[SideBySide, Overlay, Difference],
            (false, true) if is_reported(workspace.city(), workspace.selection.variable) => {
                &[Overlay, SideBySide, Difference]
            }
            (false, true) => &[Overlay, SideBySide],
            (false, false) => &[SideBySide, Overlay],
        }
    }

    fn request(&self, workspace: &Workspace) -> Request {
        let (stacking, offered) = (
            self.stacking(workspace),
            self.offered_arrangements(workspace),
        );
        let arrangement = self
            .arrangement
            .filter(|each| offered.contains(each))
            .unwrap_or(offered[0]);
        let mut inputs = workspace.chart_inputs();
        if !workspace.is_comparing()
            && arrangement != Arrangement::SideBySide
            && self.lens != Lens::LastStep
            && stacking == Stacking::One
        {
            inputs.accounts = [Accounts::Both; 2];
        }
        Request {
            inputs,
            lens: self.lens,
            ids: workspace.panes.map(|pane| pane.term),
            arrangement,
            stacking,
            rows: stacking.rows(workspace),
            focus: workspace.selection.focus(),
            by: [By::Loop, By::Cause, By::Page][self.gathering as usize],
            trail: workspace
                .selection
                .trail
                .iter()
                .map(|visit| visit.variable)
                .collect(),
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
                let kept = old
                    .filter(|old| old.request.draws_the_same_as(&request))
                    .map(|old| old.rows);
                let Request {
                    ref inputs,
                    arrangement,
                    focus,
                    by,
                    ..
                } = request;
                let all = (request.stacking == Stacking::One && request.lens == Lens::LastStep)
                    .then(|| {
                        tables(&TableRequest {
                            inputs,
                            arrangement,
                            focus,
                            by,
                        })
                    });
                let (tables, bars) = all
                    .into_iter()
                    .flatten()
                    .map(|(table, bars)| (table, Painted::new(bars)))
                    .unzip();
                let rows = kept.unwrap_or_else(|| rows(&request, workspace));
                let is_last_step = request.lens == Lens::LastStep;
                let headline = if is_last_step {
                    headline(&request, workspace)
                } else {
                    String::new()
                };
                let next_links = NextLinks::new(&request).filter(|_| is_last_step);
                Shown {
                    headline,
                    next_links,
                    rows,
                    tables,
                    bars,
                    request,
                }
            }
        };
        let Shown {
            request, tables, ..
        } = self.shown.insert(shown);
        self.why.refresh(questions(request, workspace), tasks);
        self.trace.refresh(
            &self.why,
            request.shows_shares().then_some(request.lens.parting()),
            workspace,
            tasks,
        );
        let charted = match request.arrangement {
            _ if !request.shows_shares() => 0,
            Arrangement::SideBySide => 2,
            _ => 1,
        };
        self.why.refresh_bands(
            charted,
            request.lens.parting(),
            self.trace.band(workspace),
            workspace,
            tasks,
        );
        let cutting = |pane: usize, id| {
            CutQuery::new(&request.terms[pane].0, request.variable, request.focus, id)
        };
        // Both panes' first lines, then their second, and so on.
        let longest = tables
            .iter()
            .map(|table| table.lines.len())
            .max()
            .unwrap_or(0);
        let in_tables = (0..longest).flat_map(|rank| {
            tables
                .iter()
                .filter_map(move |table| table.pane.zip(table.lines.get(rank)?.cut_loop))
        });
        self.cuts
            .want(in_tables.map(|(pane, id)| cutting(pane, id)), tasks);
    }

    fn suspend(&mut self) {
        (self.shown, self.strip) = (None, None);
        self.cuts.suspend();
        self.why.suspend();
        self.trace.suspend();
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
        let is_unseen = request.arrangement == Arrangement::Difference && !request.is_comparing();
        let arrangement = if is_unseen {
            Arrangement::Overlay
        } else {
            request.arrangement
        };
        timelines(
            &ChartInputs {
                variable,
                ..request.inputs.clone()
            },
            arrangement,
            names,
            decoration,
        )
    };
    let mut rows: Vec<Vec<Timeline>> = request.rows.iter().map(row).collect();
    if request.stacking == Stacking::Places {
        let values = rows
            .iter()
            .flatten()
            .flat_map(|chart| &chart.series)
            .flat_map(Series::values);
        let scale = Scale::fitting(values, rows[0][0].scale.baseline);
        rows.iter_mut()
            .flatten()
            .for_each(|chart| chart.scale = scale);
    }
    request
        .rows
        .iter()
        .copied()
        .zip(
            rows.into_iter()
                .map(|row| row.into_iter().map(Painted::new).collect()),
        )
        .collect()
}

/// One for each list that is shown. Of two terms, the last is their difference.
fn questions(request: &Request, workspace: &Workspace) -> Vec<SharesQuery> {
    let account = |pane: usize| {
        if request.accounts[pane] == Accounts::Reported {
            Account::Reported
        } else {
            Account::Actual
        }
    };
    let of_pane = |pane| WeakQuestion::new(workspace, pane, account(pane));
    let difference = || WeakQuestion::difference(workspace, account(0).min(account(1)));
    let questions = match (request.arrangement, request.is_comparing()) {
        _ if request.lens == Lens::LastStep => vec![],
        (_, true) if !request.shows_shares() => vec![difference()],
        (_, false) if !request.shows_shares() => vec![of_pane(0)],
        (Arrangement::SideBySide, true) => vec![of_pane(0), of_pane(1), difference()],
        (Arrangement::SideBySide, false) => vec![of_pane(0), of_pane(1)],
        (_, true) => vec![difference()],
        (Arrangement::Overlay, false) => vec![of_pane(0)],
        (Arrangement::Difference, false) => vec![WeakQuestion::unseen(workspace)],
    };
    let subject = if request.is_comparing() {
        format!(
            "{} {}",
            request.city().title(request.variable),
            second_name(workspace)
        )
    } else {
        "it".to_owned()
    };
    questions
        .into_iter()
        .map(|question| SharesQuery {
            question,
            span: request.focus,
            subject: subject.clone(),
        })
        .collect()
}

/// The answer above the last step.
fn headline(request: &Request, workspace: &Workspace) -> String {
    let (left, right, variable) = (request.term(0), request.term(1), request.variable);
    if !request.is_comparing() {
        let breakdown = explain(left, variable, request.focus, request.by);
        return format!(
            "{} {}",
            course(left, variable, &breakdown, "it"),
            mover(left.city(), &breakdown)
        );
    }
    variable_in_both(
        [
            (left, &format!("in “{}”", workspace.in_pane(0).name)),
            (right, &second_name(workspace)),
        ],
        variable,
        request.focus,
    )
}
