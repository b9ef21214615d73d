//! The Class screen: a folder of terms with one luck, side by side, and where their paths parted. It
//! ranks nobody.

mod lists;
mod view;

use std::sync::Arc;

use iced::widget::scrollable;
use oblong::analysis::{Overview, Pupil, Replayer};
use oblong::model::{Hour, Span, VariableId};
use oblong::present::chart::{Axes, ProgressLine, Series, Timeline};
use oblong::present::class_table::ClassTable;
use oblong::present::figure::{Palette, fitted_name};
use oblong::present::sentences::pupil_name;
use oblong::sim::Save;
use oblong::store::class::{ClassFolder, ClassList};
use oblong::store::paths::title_of;
pub use view::view;

use super::parts::yardsticks_and;
use super::{Action, Refresh};
use crate::window::context::Context;
use crate::window::dialog::ExportFile;
use crate::window::jobs::{Answers, OnProgress, Query, Tasks};
use crate::window::widget::{Painted, Rows};
use crate::window::workbench::workspace::{OpenTerm, OpenTerms, Workspace};

const ROW_HEIGHT: u32 = 20;

#[derive(Default)]
pub struct ClassScreen {
    list: Option<ClassList>,
    pub hides_names: bool,
    replayer: Option<Arc<Replayer>>,
    overviews: Answers<PupilQuery>,
    /// The two that are picked out, by place in the list, the later second. At first, one from each
    /// side of the greatest parting.
    chosen: Option<[usize; 2]>,
    tab: Tab,
    rows: Rows<ROW_HEIGHT>,
    /// None until all have been replayed: a chart of hundreds of lines would take a core from that.
    shown: Option<Shown>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Students,
    Partings,
    OddFiles,
}

struct Shown {
    painted_for: (VariableId, &'static Palette, [usize; 2], bool),
    /// By pupil.
    lines: Vec<Painted<ProgressLine>>,
    chart: Painted<Timeline>,
}

#[derive(Clone)]
struct PupilQuery(Arc<Replayer>, Arc<Save>);

impl PartialEq for PupilQuery {
    fn eq(&self, other: &PupilQuery) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && Arc::ptr_eq(&self.1, &other.1)
    }
}

impl Query for PupilQuery {
    type Answer = Overview;
    const DOING: Option<&str> = Some("Replaying the class");

    fn answer(&self, _: OnProgress) -> Option<Overview> {
        Some(self.0.overview(&self.1))
    }
}

#[derive(Debug, Clone)]
pub enum Message {
    Choose(usize),
    ChooseBoth([usize; 2]),
    Tab(Tab),
    Scrolled(scrollable::Viewport),
    WriteTable,
    Ask(Action),
}

impl Refresh for ClassScreen {
    fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let Some(list) = &self.list else { return };
        let new = || Arc::new(Replayer::new(workspace.city().clone()));
        let replayer = self.replayer.get_or_insert_with(new);
        let query = |pupil: &Pupil| PupilQuery(replayer.clone(), pupil.save.clone());
        self.overviews
            .want(list.class.pupils.iter().map(query), tasks);
        let painted_for = self.painted_for(workspace);
        if self.shown.as_ref().map(|shown| shown.painted_for) != Some(painted_for) {
            self.shown = self.paint(workspace);
        }
    }

    fn suspend(&mut self) {
        (self.shown, self.rows) = Default::default();
        self.overviews.suspend();
    }
}

impl ClassScreen {
    pub fn of(list: ClassList, hides_names: bool) -> ClassScreen {
        ClassScreen {
            list: Some(list),
            hides_names,
            ..ClassScreen::default()
        }
    }

    /// The same class, with nothing replayed.
    pub fn in_another_city(self) -> ClassScreen {
        (self.list).map_or_else(ClassScreen::default, |list| {
            ClassScreen::of(list, self.hides_names)
        })
    }

    /// For a window that reopens on its class.
    pub fn reopen(&mut self, context: &mut Context) {
        let Some(folder) = context.state.class.as_ref().filter(|_| self.list.is_none()) else {
            return;
        };
        match ClassFolder::read(folder).into_class(&context.city) {
            Ok(list) => *self = ClassScreen::of(list, context.state.hides_names),
            Err(error) => context
                .notices
                .failed("The class cannot be opened again.", &error),
        }
    }

    /// A name that is hidden here is hidden on the other screens too.
    pub fn name_its_terms(&self, terms: &mut OpenTerms) {
        let Some(list) = &self.list else { return };
        let renamed = terms.iter().filter_map(|(id, open)| {
            let is_its = |source| Some(source) == open.source.as_ref();
            let pupil = &list.class.pupils[list.sources.iter().position(is_its)?];
            let name = pupil_name(pupil, self.hides_names);
            let is_stale = self.hides_names || open.name == pupil_name(pupil, true);
            (is_stale && name != open.name).then(|| {
                (
                    id,
                    OpenTerm {
                        name,
                        ..open.clone()
                    },
                )
            })
        });
        for (id, open) in renamed.collect::<Vec<_>>() {
            terms.put(id, open);
        }
    }

    pub fn update(&mut self, message: Message, workspace: &Workspace) -> Option<Action> {
        match message {
            Message::Choose(at) => {
                let pair = self.pair();
                self.chosen = Some(if pair[1] == at { pair } else { [pair[1], at] });
            }
            Message::ChooseBoth(pair) => self.chosen = Some(pair),
            Message::Tab(tab) => (self.tab, self.rows) = (tab, Rows::default()),
            Message::Scrolled(viewport) => self.rows.follow(viewport),
            Message::WriteTable => return self.table(workspace).map(Action::Export),
            Message::Ask(action) => return Some(action),
        }
        None
    }

    fn table(&self, workspace: &Workspace) -> Option<ExportFile> {
        let (list, city) = (self.list.as_ref()?, workspace.city());
        let table = ClassTable {
            city,
            class: &list.class,
            overviews: &self.all_overviews()?,
            files: &list.files,
            variables: &yardsticks_and(city, [workspace.selection.variable]),
            hides_names: self.hides_names,
        };
        Some(ExportFile {
            name: format!("class {}", title_of(&list.folder)),
            ending: "csv",
            bytes: table.csv(),
        })
    }

    fn pupils(&self) -> &[Pupil] {
        self.list.as_ref().map_or(&[], |list| &list.class.pupils)
    }

    fn name(&self, at: usize) -> String {
        pupil_name(&self.pupils()[at], self.hides_names)
    }

    fn pair(&self) -> [usize; 2] {
        let greatest = || self.list.as_ref()?.class.partings.first();
        let usual = || greatest().map_or([0, 1], |parting| parting.one_from_each_side());
        self.chosen.unwrap_or_else(usual)
    }

    fn overview(&self, at: usize) -> Option<&Overview> {
        let query = PupilQuery(self.replayer.clone()?, self.pupils()[at].save.clone());
        self.overviews.get(&query)
    }

    /// By pupil, once all have been replayed.
    fn all_overviews(&self) -> Option<Vec<&Overview>> {
        (0..self.pupils().len())
            .map(|at| self.overview(at))
            .collect()
    }

    fn painted_for(
        &self,
        workspace: &Workspace,
    ) -> (VariableId, &'static Palette, [usize; 2], bool) {
        let variable = workspace.selection.variable;
        (variable, workspace.palette, self.pair(), self.hides_names)
    }

    fn paint(&self, workspace: &Workspace) -> Option<Shown> {
        let (city, overviews) = (workspace.city(), self.all_overviews()?);
        let painted_for @ (variable, palette, pair, _) = self.painted_for(workspace);
        let longest = overviews.iter().map(|each| each.outcome.hour).max()?;
        let span = Span::new(Hour(0), longest.max(Hour(1)));
        let color = |at: usize, usual| {
            pair.iter()
                .position(|&each| each == at)
                .map_or(usual, |side| palette.terms[side])
        };
        let series = |at: usize| {
            Series::plain(
                overviews[at].days(variable),
                color(at, palette.muted.scale_alpha(0.3)),
                Some(fitted_name(&self.name(at), 200.0)),
            )
        };
        let order = self.list.as_ref()?.class.in_order(self.hides_names);
        let rest = order.into_iter().filter(|at| !pair.contains(at));
        let (picked, behind) = (
            Vec::from(pair.map(series)),
            Vec::from_iter(rest.map(series)),
        );
        let axes = Axes::of(city, variable);
        let scale = axes.scale(picked.iter().chain(&behind).flat_map(Series::values));
        let title = format!("{}, across the class", city.label(variable));
        let line = |(at, overview): (usize, &&Overview)| {
            let (Pupil { save, parted, .. }, outcome) = (&self.pupils()[at], &overview.outcome);
            let hours = save.decisions.iter().map(|each| each.hour);
            Painted::new(ProgressLine {
                calendar: city.calendar(),
                parted: *parted,
                reached: outcome.hour,
                ended_early: outcome.ending.is_some() && outcome.hour < city.whole_span().end,
                decisions: hours.filter(|&hour| hour <= outcome.hour).collect(),
                color: color(at, palette.muted),
                span,
                palette,
            })
        };
        Some(Shown {
            painted_for,
            lines: overviews.iter().enumerate().map(line).collect(),
            chart: Painted::new(Timeline {
                scale,
                behind,
                ..Timeline::new(title, picked, span, axes, palette)
            }),
        })
    }
}
