//! What each key does, by way of the same messages and actions as the mouse.

use iced::Task;
use oblong::internal::WEEK;

use super::keys::Command;
use super::{App, Dialog, Message, next};
use crate::screen::{Action, editor, open, sidebar, timelines};
use crate::widget::axis::Gesture;
use crate::widget::theme::{DARK, LIGHT};
use crate::workspace::Accounts;

impl App {
    pub(super) fn obey(&mut self, command: Command) -> Task<Message> {
        if command == Command::Escape {
            return self.escape();
        }
        if self.dialog.is_some() {
            return if command == Command::Help { self.act(Action::Close) } else { Task::none() };
        }
        let for_editor = match command {
            Command::Down(by) => Some(editor::Message::Step(-by)),
            Command::Cursor(steps, far) => Some(editor::Message::ShiftBy(steps * if far { 13 * WEEK } else { WEEK })),
            Command::Drop => Some(editor::Message::ToggleDrop),
            Command::Confirm => Some(editor::Message::Confirm),
            _ => None,
        };
        match for_editor.filter(|_| self.editor.is_some()) {
            Some(message) => {
                let task = self.handle(Message::Editor(message));
                let open = self.editor.as_ref().zip(self.workspace.as_ref());
                Task::batch(
                    open.map(|((editor, _), workspace)| editor.follow_highlight(workspace)).into_iter().chain([task]),
                )
            }
            None => self.obey_in_workspace(command),
        }
    }

    /// Undoes the innermost thing.
    fn escape(&mut self) -> Task<Message> {
        if self.dialog.is_some() || self.editor.is_some() {
            return self.act(Action::Close);
        }
        if !self.replays.cancel() && !self.notices.is_empty() {
            self.notices.clear();
        } else {
            return self.act(Action::Time(Gesture::Select(None)));
        }
        Task::none()
    }

    fn obey_in_workspace(&mut self, command: Command) -> Task<Message> {
        match command {
            Command::Open => {
                self.dialog = Some(Dialog::Open(open::Open::new(self.has_built_in_city, self.data_folder.as_deref())));
                return iced::widget::operation::focus(open::PATH_FIELD);
            }
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Theme => self.set_palette(if self.palette.is_dark { &LIGHT } else { &DARK }),
            _ => {}
        }
        let Some(workspace) = &mut self.workspace else { return Task::none() };
        let (lived, selection) = (workspace.lived(), &workspace.selection);
        let action = match command {
            Command::Search => {
                let field = sidebar::SEARCH_FIELD;
                return self
                    .act(Action::Close)
                    .chain(iced::widget::operation::focus(field))
                    .chain(iced::widget::operation::select_all(field));
            }
            Command::Down(by) => {
                let (action, scroll) = self.sidebar.step(by as isize, workspace);
                return Task::batch([scroll.map(Message::Sidebar), self.act_on(action)]);
            }
            Command::NextRanking => return Task::done(Message::Sidebar(self.sidebar.next_ranking(workspace))),
            Command::NextMode => self.timelines.update(self.timelines.next_mode(workspace)),
            Command::NextGathering => self.timelines.update(self.timelines.next_gathering()),
            Command::Fold => self.timelines.update(timelines::Message::ToggleFold),
            Command::Why(line) => self.timelines.why(line),
            Command::Cut => self.timelines.cut_first_loop(),
            Command::Cursor(steps, extends_range) => {
                workspace.selection.nudge_cursor(steps, extends_range, lived);
                None
            }
            Command::History(forward) => {
                workspace.keeping_the_view(|workspace| workspace.selection.go(forward));
                None
            }
            Command::Zoom(factor) => Some(Action::Time(selection.zoom_by(factor))),
            Command::ZoomToRange => selection.range.map(Action::LookAt),
            Command::WholeTerm => Some(Action::Time(Gesture::WholeTerm)),
            Command::WithRunIn => Some(Action::LookAt(lived)),
            Command::NextAccounts(pane) => {
                Some(Action::SetAccounts(pane, next(&Accounts::ALL, workspace.panes[pane].accounts)))
            }
            Command::NextTerm(pane) => {
                let ids: Vec<_> = workspace.shelf.tree().into_iter().map(|(id, _)| id).collect();
                Some(Action::PutInPane(pane, next(&ids, workspace.panes[pane].term)))
            }
            Command::Swap => Some(Action::Compare(workspace.panes[1].term, workspace.panes[0].term)),
            Command::Change => Some(Action::Edit(None, None)),
            Command::Add => {
                return Task::batch([
                    self.act(Action::Edit(None, None)),
                    self.handle(Message::Editor(editor::Message::Add)),
                ]);
            }
            Command::Drop | Command::Confirm | Command::Escape | Command::Open | Command::Theme | Command::Help => None,
        };
        self.act_on(action)
    }
}
