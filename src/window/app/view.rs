//! The frame round every screen: the top bar, the side column, notices and dialogs.

use iced::widget::{center, column, container, mouse_area, opaque, progress_bar, row, space, stack, text};
use iced::{Center, Element, Fill};
use oblong::present::figure::{Color, Pen};

use super::{App, Dialog, Message, Notice};
use crate::window::dialog::help;
use crate::window::keys;
use crate::window::keys::Command;
use crate::window::screen::Screen;
use crate::window::widget::{across, card, down, heading, link, muted, on, plain, scrolled, small, tab, tinted, voice};
use crate::window::workbench::dialog::new_game::Begin;
use crate::window::workbench::screen::{Action, SIDE_WIDTH, what_if};
use crate::window::workbench::workspace::Workspace;

pub const DIALOG: &str = "dialog";
/// Of the top bar, all but what is left for the status.
const BAR_TAKEN: f32 = 1160.0;

impl App {
    /// A lesson, the chair or the workbench.
    fn ground_floor(&self) -> Element<'_, Message> {
        if let Some(lesson) = &self.lesson {
            return lesson.view().map(Message::Lesson);
        }
        let sitting = self.sitting.as_ref().filter(|_| self.is_in_chair());
        let bar = if sitting.is_some() { self.chair_bar() } else { self.top_bar() };
        let body: Element<'_, Message> = match (sitting, &self.workspace) {
            (Some(sitting), _) => sitting.chair.view().map(Message::Chair),
            (None, Some(workspace)) => {
                row![self.side(workspace), self.screens.view(workspace).map(Message::Screen)].into()
            }
            (None, None) => center(voice("No term is open yet.").size(22)).into(),
        };
        column![bar, across(), self.banner().filter(|_| sitting.is_none()), body].into()
    }

    pub(super) fn view(&self) -> Element<'_, Message> {
        let dialog = self.dialog.as_ref().map(|dialog| match dialog {
            Dialog::Open(open) => open.view().map(Message::Open),
            Dialog::Find(find) => find.view().map(Message::Find),
            Dialog::Rename(rename) => rename.view().map(Message::Rename),
            Dialog::NewGame(dialog) => dialog.view(&self.city).map(Message::NewGame),
            Dialog::Export(dialog) => dialog.view().map(Message::Export),
            Dialog::AddStep(dialog) => dialog.view().map(Message::AddStep),
            Dialog::Leaving => super::playing::leaving_view(),
            Dialog::Help => help::view(keys::listed()).map(Message::Act),
        });
        stack![self.ground_floor(), self.problems(), dialog.map(modal)].into()
    }

    /// What must not be forgotten for as long as a term is on the screen.
    fn banner(&self) -> Option<Element<'_, Message>> {
        let workspace = self.workspace.as_ref()?;
        let untrue =
            [0, 1].map(|pane| workspace.in_pane(pane)).into_iter().find(|entry| entry.term.differs_from_its_save());
        let words = match (untrue, &workspace.versions.later) {
            (Some(entry), _) => {
                format!("▲ This is not what happened: “{}” does not replay as it was saved.", entry.name)
            }
            (None, Some(_)) => "▲ The city has changed since. This term is shown as it was played.".to_owned(),
            (None, None) => return None,
        };
        let links = workspace.versions.later.as_ref().map(|_| {
            let beside = link("Set it beside its replay on today’s city")
                .on_press(Message::Key(Command::Screen(Screen::Tuning)));
            row![beside, link("Back to the built-in city").on_press(Message::Act(Action::OpenBuiltInCity))].spacing(16)
        });
        let line = row![tinted(words, |palette| palette.alarm).width(Fill), links].spacing(16);
        Some(column![on(|palette| palette.margin, line).padding([3, 16]), across()].into())
    }

    fn side<'a>(&'a self, workspace: &'a Workspace) -> Option<Element<'a, Message>> {
        let side = match (workspace.selection.location.screen, &self.editor) {
            (screen, _) if !screen.has_side_column() => return None,
            (_, Some((editor, _))) => editor.view(workspace).map(Message::Editor),
            (Screen::WhatIf, None) => what_if::side(workspace).map(Message::Act),
            (_, None) => self.sidebar.view(workspace).map(Message::Sidebar),
        };
        Some(row![on(|palette| palette.margin, side).width(SIDE_WIDTH).height(Fill), down()].into())
    }

    fn top_bar(&self) -> Element<'_, Message> {
        let selection = self.workspace.as_ref().map(|workspace| &workspace.selection);
        let key = |label, command| link(label).keyed().on_press(Message::Key(command));
        let history = |label, forward| {
            let can_go = selection.is_some_and(|selection| selection.can_go(forward));
            link(label).keyed().on_press_maybe(can_go.then_some(Message::Key(Command::History(forward))))
        };
        let tabs = Screen::ALL.map(|screen| {
            let is_current = selection.is_some_and(|selection| selection.location.screen == screen);
            tab(screen.name(), is_current).keyed().on_press(Message::Key(Command::Screen(screen))).into()
        });
        let bar = row![
            heading("Oblong", 25.0),
            row(tabs),
            history("←", false),
            history("→", true),
            container(self.status()).width(Fill).align_x(Center).clip(true),
            match self.session.game {
                Some(_) => link("Your term ›").on_press(Message::Begin(Begin::Resume)),
                None => key("Play", Command::Chair),
            },
            key("Find", Command::Search),
            key("Export", Command::Export),
            key(if self.palette.is_dark { "Light" } else { "Dark" }, Command::Theme),
            key("Keys", Command::Help),
            plain("Open").keyed().on_press(Message::Key(Command::Open)),
        ];
        bar.spacing(11).padding([0, 16]).height(44).align_y(Center).into()
    }

    /// What is taking a while, or else what was last done.
    fn status(&self) -> Element<'_, Message> {
        let done = self.last_done();
        let is_stopped = self.workspace.as_ref().is_some_and(|workspace| workspace.is_stopped);
        let room = (self.window.width - BAR_TAKEN + 60.0).max(80.0);
        let fitted =
            |words: &str| small(Pen::small(self.palette.ink).fitted(words, room)).wrapping(text::Wrapping::None);
        match (self.replays.progress().or(self.screens.progress), done) {
            (Some(progress), _) => {
                let bar = column![
                    fitted(progress.what),
                    progress_bar(0.0..=1.0, progress.share).length(room.min(170.0)).girth(4)
                ];
                let stop = link(if is_stopped { "Go on" } else { "Stop" }).keyed().on_press(Message::Stop(!is_stopped));
                row![bar.spacing(2), stop].spacing(10).align_y(Center).into()
            }
            (None, Some(words)) if self.undo.is_some() => {
                row![fitted(words), link("Undo").keyed().on_press(Message::Key(Command::Undo))]
                    .spacing(10)
                    .align_y(Center)
                    .into()
            }
            (None, Some(words)) => muted(words).size(11).line_height(1.1).wrapping(text::Wrapping::WordOrGlyph).into(),
            (None, None) => space().into(),
        }
    }

    /// They lie over the screen until they are dismissed, so that none goes unseen.
    fn problems(&self) -> Option<Element<'_, Message>> {
        let problems = self
            .notices
            .iter()
            .filter_map(|notice| if let Notice::Problem(words) = notice { Some(words) } else { None });
        let lines: Vec<Element<'_, Message>> =
            problems.map(|words| text(words).wrapping(text::Wrapping::WordOrGlyph).into()).collect();
        (!lines.is_empty()).then(|| {
            let title = row![
                tinted("▲ Take note", |palette| palette.alarm).width(Fill),
                link("Dismiss").on_press(Message::DismissNotices)
            ];
            let content = column![title, container(scrolled(column(lines).spacing(6))).max_height(220)].spacing(8);
            container(opaque(card(content).padding(14).width(520)))
                .align_right(Fill)
                .align_bottom(Fill)
                .padding(16)
                .into()
        })
    }
}

fn modal(content: Element<'_, Message>) -> Element<'_, Message> {
    let dimmed = on(|_| Color::BLACK.scale_alpha(0.35), opaque(card(content).id(DIALOG).padding(22))).center(Fill);
    opaque(mouse_area(dimmed).on_press(Message::Act(Action::Close)))
}
