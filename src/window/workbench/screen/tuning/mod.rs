//! The Tuning screen: the open term before and after a change to the city, whether by a slider or
//! in its files.
//!
//! The two cities may not have the same boxes, so all that passes between them goes by name.

mod comparison;
mod sliders;

use std::sync::Arc;

use comparison::{Comparison, LifeQuery};
use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill, FillPortion, Padding};
use oblong::model::Number;
use oblong::model::words::counted;

use super::parts::{PADDING, header, leading, panel, panel_title};
use super::{Action, Refresh, SIDE_WIDTH, Tune, charts};
use crate::window::jobs::{Answers, Tasks};
use crate::window::screen::Screen;
use crate::window::widget::{across, bold, down, flag, item, link, muted, on, over, small};
use crate::window::workbench::workspace::{Location, Version, Workspace};

#[derive(Default)]
pub struct Tuning {
    pub sought: String,
    numbers: Vec<Number>,
    /// Before and after.
    lives: [Answers<LifeQuery>; 2],
    comparison: Option<Comparison>,
}

#[derive(Debug, Clone)]
pub enum Message {
    Seek(String),
    Ask(Action),
}

impl Tuning {
    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Seek(sought) => self.sought = sought,
            Message::Ask(action) => return Some(action),
        }
        None
    }

    pub fn view<'a>(&'a self, workspace: &'a Workspace) -> Element<'a, Message> {
        let title = workspace.city().label(workspace.selection.variable);
        let answer = self.comparison.as_ref().map_or(
            workspace.manner().pick("Replaying the term…", "Running…"),
            |each| &each.headline,
        );
        let manner = workspace.manner();
        let as_it_is = manner.pick("As the city is now", "As the model is now");
        let names = if workspace.versions.tried.is_empty() && workspace.versions.later.is_some() {
            ["As it was played", "Replayed on today’s city"]
        } else if workspace.versions.tried.is_empty() {
            ["Before the last edit", as_it_is]
        } else {
            [as_it_is, "With the sliders"]
        };
        let leaders = self
            .comparison
            .as_ref()
            .map_or(&[][..], |each| &each.leaders);
        let charts = self
            .comparison
            .iter()
            .flat_map(|each| &each.charts)
            .zip(names)
            .enumerate()
            .map(|(at, (chart, name))| {
                let name = if workspace.versions.latest_change(workspace.city()).is_some() {
                    name
                } else {
                    as_it_is
                };
                let leaders = leaders.get(at).map(|it| {
                    column![it.bands(workspace), text(&it.words).height(36)].height(FillPortion(1))
                });
                column![bold(name), charts::view(chart, workspace), leaders]
                    .spacing(4)
                    .padding(PADDING)
                    .width(Fill)
                    .into()
            });
        let right = column![
            container(header(title, answer.to_owned(), workspace)).height(88),
            across(),
            row(charts).height(FillPortion(if leaders.is_empty() { 5 } else { 11 })),
            across(),
            row![self.changes(workspace), down(), self.moved(workspace)].height(FillPortion(4)),
        ];
        let side = on(|palette| palette.margin, sliders::view(self, workspace))
            .width(SIDE_WIDTH)
            .height(Fill);
        row![side, down(), Element::from(right).map(Message::Ask)].into()
    }

    fn changes<'a>(&'a self, workspace: &'a Workspace) -> Element<'a, Action> {
        let line = |words: Element<'a, Action>| container(words).padding([3, 8]).into();
        if let Some(error) = &workspace.versions.faults {
            let title = row![
                flag(format!("▲ {}", counted(error.faults().len(), "fault"))),
                panel_title(format!(
                    "The last good {} is still shown",
                    workspace.manner().city()
                ))
            ];
            let faults = error.faults().iter().map(|fault| {
                line(
                    text(fault.to_string())
                        .wrapping(text::Wrapping::WordOrGlyph)
                        .into(),
                )
            });
            return panel(title.spacing(8).align_y(Center), column(faults)).into();
        }
        let changes = self
            .comparison
            .as_ref()
            .map_or(&[][..], Comparison::changes);
        let hint = match &workspace.versions.folder {
            Some(folder) => format!(
                "Nothing yet. Move a slider, or save an edit to a file in {}.",
                folder.display()
            ),
            None => "Nothing yet. Move a slider.".to_owned(),
        };
        let studies = Action::Several(vec![
            Action::Tune(Tune::StudyTheChange),
            Action::Visit(Location {
                screen: Screen::Studies,
                ..workspace.selection.location
            }),
        ]);
        let notes = self.comparison.as_ref().map_or(&[][..], Comparison::notes);
        let title = row![
            panel_title("What changed").width(Fill),
            (!notes.is_empty()).then(|| flag(format!("▲ {} below", counted(notes.len(), "note")))),
            (!changes.is_empty() && !workspace.manner().is_certain)
                .then(|| link("Try it on many seeds ›").on_press(studies))
        ];
        let lines = changes.iter().map(|change| line(text(change).into()));
        let hint = changes
            .is_empty()
            .then(|| line(muted(hint).wrapping(text::Wrapping::WordOrGlyph).into()));
        let over_notes = (!notes.is_empty()).then(|| over("Notes on the replay"));
        let notes = notes.iter().map(|note| line(muted(note).into()));
        let list = column(lines).extend(hint).push(over_notes).extend(notes);
        panel(title.spacing(12).align_y(Center), list).into()
    }

    fn moved<'a>(&'a self, workspace: &'a Workspace) -> Element<'a, Action> {
        let lines =
            self.comparison
                .iter()
                .flat_map(|each| &each.moved)
                .map(|&(variable, change)| {
                    let line = row![
                        text(workspace.city().label(variable)).width(Fill),
                        bold(workspace.city().signed(change))
                    ];
                    let button = if variable == workspace.selection.variable {
                        item(line.padding(Padding::ZERO.right(13)), true)
                    } else {
                        leading(line)
                    };
                    button
                        .padding([3, 8])
                        .on_press(Action::Select(variable))
                        .into()
                });
        let title = row![
            panel_title("What it moved most").width(Fill),
            small("change in its average")
        ]
        .align_y(Center);
        panel(title, column(lines)).into()
    }
}

impl Refresh for Tuning {
    fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let (city, term) = (workspace.city(), workspace.term(0));
        if self.numbers.is_empty() {
            self.numbers = city.numbers();
        }
        let [before, after] = workspace
            .versions
            .latest_change(city)
            .unwrap_or_else(|| [city, city].map(Version::of));
        let queries = [
            LifeQuery::new(before.clone(), None, term),
            LifeQuery::new(after, Some(before), term),
        ];
        for (life, query) in self.lives.iter_mut().zip(queries) {
            life.want([query], tasks);
        }
        if let [Some(before), Some(after)] = self.lives.each_ref().map(Answers::latest) {
            let lives = [before, after].map(Arc::clone);
            if !self
                .comparison
                .as_ref()
                .is_some_and(|each| each.is_of(&lives, workspace))
            {
                self.comparison = Some(Comparison::new(lives, workspace));
            }
            // The last comparison stays up while the next is worked out.
            tasks.progress = None;
        }
    }

    fn suspend(&mut self) {
        (self.lives, self.comparison) = Default::default();
    }
}
