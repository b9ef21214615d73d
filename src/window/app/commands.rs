//! What each key does, by way of the same messages and actions as the mouse.

use iced::Task;
use oblong::model::{SEASON, WEEK};
use oblong::present::chart::Accounts;
use oblong::present::figure::{DARK, LIGHT, Vector};

use super::{App, Dialog, Message};
use crate::window::keys::Command;
use crate::window::screen::Screen;
use crate::window::widget::{Gesture, step_focus, step_focus_within};
use crate::window::workbench::dialog::find;
use crate::window::workbench::screen::{Action, editor, loops, next, timelines, what_if};
use crate::window::workbench::screens::Message as To;
use crate::window::workbench::workspace::{Location, Workspace};

const BOX_STEP: f32 = 12.0;

impl App {
    pub(super) fn obey(&mut self, command: Command) -> Task<Message> {
        match (command, &self.dialog) {
            (Command::Escape, _) => return self.escape(),
            (Command::Down(by), Some(Dialog::Find(_))) => return self.handle(Message::Find(find::Message::Down(by))),
            (Command::Help, Some(Dialog::Help)) => self.dialog = None,
            (Command::Tab(is_forward), Some(_)) => return step_focus_within(super::view::DIALOG, is_forward),
            (_, Some(_)) => {}
            (Command::Tab(is_forward), None) => return step_focus(is_forward),
            (Command::Export, None) => return self.act(Action::AskToExport),
            (Command::FillTheScreen, None) => return self.fill_the_screen(),
            (_, None) if self.lesson.is_some() && !matches!(command, Command::Theme | Command::Help) => {
                return self.obey_in_lesson(command);
            }
            (Command::Chair, None) if !self.is_in_chair() => self.ask_for_the_chair(),
            (Command::Open, None) if !self.is_in_chair() => return self.act(Action::AskToOpen),
            (Command::Help, None) => {
                self.dialog = Some(Dialog::Help);
                // Or Enter would follow a link behind it.
                return iced::advanced::widget::operate(iced::advanced::widget::operation::focusable::unfocus());
            }
            (Command::Undo, None) if !self.is_in_chair() => self.undo(),
            (Command::Theme, None) => {
                self.set_palette(if self.palette.is_dark { &LIGHT } else { &DARK });
                self.session.is_dark = Some(self.palette.is_dark);
            }
            (_, None) if self.is_in_chair() => return self.obey_in_chair(command),
            (_, None) => return self.obey_in_editor(command).unwrap_or_else(|| self.obey_on_screen(command)),
        }
        Task::none()
    }

    /// Undoes the innermost thing.
    fn escape(&mut self) -> Task<Message> {
        if self.lesson.is_some() {
            return self.act(Action::Close);
        }
        if self.dialog.is_none() && self.is_in_chair() {
            self.notices.clear();
            return self.obey_in_chair(Command::Escape);
        }
        if self.dialog.is_some() || self.shows_editor() {
            return self.act(Action::Close);
        }
        if self.replays.cancel() {
            return Task::none();
        }
        match &mut self.workspace {
            _ if self.notices.iter().any(|notice| matches!(notice, super::Notice::Problem(_))) => self.notices.clear(),
            Some(workspace) if workspace.selection.range.is_some() => {
                return self.act(Action::Time(Gesture::Select(None)));
            }
            Some(workspace) => workspace.is_stopped = self.screens.progress.is_some() && !workspace.is_stopped,
            None => {}
        }
        Task::none()
    }

    pub(super) fn shows_editor(&self) -> bool {
        self.editor.is_some()
            && self.workspace.as_ref().is_some_and(|workspace| workspace.selection.location.screen.has_side_column())
    }

    fn obey_in_editor(&mut self, command: Command) -> Option<Task<Message>> {
        let message = match command {
            _ if !self.shows_editor() => return None,
            Command::Down(by) => editor::Message::Up(-by),
            Command::Cursor(steps, is_far) => editor::Message::ShiftBy(steps * if is_far { SEASON } else { WEEK }),
            Command::Drop => editor::Message::ToggleDrop,
            Command::Confirm => editor::Message::Confirm,
            _ => return None,
        };
        let task = self.tell_editor(message);
        let open = self.editor.as_ref().zip(self.workspace.as_ref());
        Some(Task::batch(
            open.map(|((editor, _), workspace)| editor.follow_highlight(workspace)).into_iter().chain([task]),
        ))
    }

    fn obey_on_screen(&mut self, command: Command) -> Task<Message> {
        let Some(workspace) = &mut self.workspace else { return Task::none() };
        let screens = &mut self.screens;
        let mut tell = |message| screens.update(message, workspace);
        let action = match (workspace.selection.location.screen, command) {
            (Screen::Timelines, Command::Down(by)) => {
                let (action, scroll) = self.sidebar.step(by, workspace);
                return Task::batch([scroll.map(Message::Sidebar), self.act_on(action)]);
            }
            (Screen::Timelines, Command::NextRanking) => {
                return Task::done(Message::Sidebar(self.sidebar.next_ranking(workspace)));
            }
            (Screen::Timelines, Command::Fold) => tell(To::Timelines(timelines::Message::ToggleFold)),
            (Screen::Loops, Command::Play) => tell(To::Loops(loops::Message::Play)),
            (Screen::WhatIf, Command::Luck) => tell(To::WhatIf(what_if::Message::TryLuck)),
            (Screen::Timelines, Command::NextMode) => screens.timelines.update(screens.timelines.next_mode(workspace)),
            (Screen::Timelines, Command::NextStacking) => {
                screens.timelines.update(screens.timelines.next_stacking(workspace))
            }
            (Screen::Timelines, Command::NextGathering) => screens.timelines.update(screens.timelines.next_gathering()),
            (Screen::Timelines, Command::Why(line)) => screens.timelines.why(line),
            (Screen::Timelines, Command::Cut) => screens.timelines.cut_first_loop(),
            (Screen::Loops, Command::Cut) => screens.loops.cut(workspace),
            (Screen::Loops, Command::Down(by)) => screens.loops.step(by, workspace),
            (Screen::Loops, Command::MoveBox(x, y)) => {
                screens.loops.nudge_box(Vector::new(f32::from(x), f32::from(y)) * BOX_STEP, workspace)
            }
            (Screen::Events, Command::Down(by)) => screens.events.step(by, workspace),
            (Screen::Times, Command::Down(by)) => screens.times.step(by),
            (Screen::Times, Command::Cursor(by, _)) => screens.times.turn(by),
            (_, Command::Down(by)) => return step_focus(by > 0),
            _ => obey_anywhere(command, workspace),
        };
        self.act_on(action)
    }
}

fn obey_anywhere(command: Command, workspace: &mut Workspace) -> Option<Action> {
    let (lived, selection) = (workspace.lived(), &workspace.selection);
    let visit = |screen| Action::Visit(Location { screen, ..selection.location });
    Some(match command {
        Command::Screen(screen) => visit(screen),
        Command::NextScreen(by) => {
            visit(Screen::ALL[(selection.location.screen as i32 + by).rem_euclid(Screen::ALL.len() as i32) as usize])
        }
        Command::Search => Action::AskToFind,
        Command::AddStep => Action::AskToAddStep,
        Command::Pin => Action::TogglePin(selection.variable),
        Command::Cursor(steps, extends_range) => {
            workspace.selection.nudge_cursor(steps, extends_range, lived);
            return None;
        }
        Command::History(forward) => {
            workspace.keeping_the_view(|workspace| workspace.selection.go(forward));
            return None;
        }
        Command::Season => Action::Time(Gesture::Click(selection.cursor?)),
        Command::Zoom(factor) => Action::Time(selection.zoom_by(factor)),
        Command::ZoomToRange => Action::LookAt(selection.range?),
        Command::WholeTerm => Action::Time(Gesture::WholeTerm),
        Command::WithRunIn => Action::LookAt(lived),
        Command::NextAccounts(pane) => Action::SetAccounts(pane, next(&Accounts::ALL, workspace.panes[pane].accounts)),
        Command::NextTerm(pane) => {
            let ids: Vec<_> = workspace.terms.tree().into_iter().map(|(id, _)| id).collect();
            Action::PutInPane(pane, next(&ids, workspace.panes[pane].term))
        }
        Command::Swap => Action::Compare(workspace.panes[1].term, workspace.panes[0].term),
        Command::Change => Action::Edit(None, None),
        Command::Add => Action::AddDecision,
        _ => return None,
    })
}
