//! Carrying out what the screens ask for.

use iced::Task;
use iced::widget::operation::{focus, select_all};
use oblong::analysis::Evidence;
use oblong::model::Hour;

use super::opening::Then;
use super::{App, Dialog, Message, Notice};
use crate::window::dialog::open;
use crate::window::screen::Screen;
use crate::window::workbench::dialog::{find, rename};
use crate::window::workbench::screen::{Action, editor, studies};
use crate::window::workbench::workspace::{Workspace, library};

impl App {
    pub(super) fn act_on(&mut self, action: Option<Action>) -> Task<Message> {
        action.map_or_else(Task::none, |action| self.act(action))
    }

    pub(super) fn act(&mut self, action: Action) -> Task<Message> {
        match (action, &mut self.workspace) {
            (Action::Several(actions), _) => {
                return Task::batch(actions.into_iter().map(|each| self.act(each)).collect::<Vec<_>>());
            }
            (Action::Open(library::SaveSource::File(path)), _) => return self.open_path(path),
            (Action::OpenTogether(sources), _) => {
                return self.open_then(&sources, if sources.len() == 1 { Then::Review } else { Then::Compare });
            }
            (Action::Pack, _) => self.pack(),
            (Action::Teach(kept, step), _) => self.teach(&kept, step),
            (Action::FillTheScreen, _) => return self.fill_the_screen(),
            (Action::AskToAddStep, _) => return self.ask_to_add_step(),
            (Action::AskToExport, _) => return crate::window::widget::gather().map(Message::Gathered),
            (Action::Report, _) => return self.write_report(),
            (Action::OpenBuiltInCity, _) => return self.move_to(None),
            (Action::Open(source), _) => return self.open_unless_veiled(source),
            (Action::Close, _) if self.dialog.is_some() => self.dialog = None,
            (Action::Close, _) if self.lesson.is_some() => return self.leave_lesson(),
            (Action::Close, _) => self.close_editor(),
            (Action::AskToOpen, _) => {
                self.dialog = Some(Dialog::Open(open::Open::default()));
                return focus(open::PATH_FIELD);
            }
            (Action::AskForTheChair, _) => self.ask_for_the_chair(),
            (Action::Live(save), _) => return self.live(*save),
            (Action::WriteBack, _) => return self.write_sliders_back(),
            (Action::StudyTheChange, Some(workspace)) => {
                _ = self.screens.studies.update(studies::Message::Kind(studies::StudyKind::Versions), workspace)
            }
            (Action::Export(name, ending, bytes), _) => self.export(&name, ending, &bytes),
            (_, None) => {}
            (Action::AskToFind, Some(workspace)) => {
                self.dialog = Some(Dialog::Find(find::Find::new(workspace)));
                return focus(find::FIELD);
            }
            (Action::AskToRename(id), Some(workspace)) => {
                self.dialog = Some(Dialog::Rename(rename::Rename { id, name: workspace.terms[id].name.clone() }));
                return focus(rename::FIELD).chain(select_all(rename::FIELD));
            }
            (Action::ShowNotes(id), Some(workspace)) => {
                self.notices = workspace.terms[id].term.notes().into_iter().map(Notice::Problem).collect();
            }
            (Action::Rename(id, name), _) => self.rename(id, name),
            (Action::CloseTerm(id), _) => self.close_term(id, false),
            (Action::Delete(id), _) => self.close_term(id, true),
            (Action::Preview(parent, change), _) => return self.preview(parent, change),
            (Action::Keep(parent, change), _) => return self.keep(parent, &change),
            (Action::Edit(number, hour), _) => return self.edit(number, hour),
            (Action::AddDecision, _) => return self.edit(None, None).chain(self.tell_editor(editor::Message::Add)),
            // What a decision did is shown by the term without it.
            (Action::Go(evidence @ Evidence::Decision(number)), Some(workspace)) => {
                workspace.go_to(evidence);
                let left = workspace.panes[0].term;
                if workspace.terms.draft() != Some(left) {
                    self.close_editor();
                    self.open_editor(left);
                    return self.tell_editor(editor::Message::Without(number));
                }
            }
            (action, Some(workspace)) => change_view(workspace, action),
        }
        Task::none()
    }

    pub(super) fn tell_editor(&mut self, message: editor::Message) -> Task<Message> {
        let open = self.editor.as_mut().zip(self.workspace.as_ref());
        let action = open.and_then(|((editor, _), workspace)| editor.update(message, workspace));
        self.act_on(action)
    }

    fn edit(&mut self, number: Option<usize>, hour: Option<Hour>) -> Task<Message> {
        let Some(workspace) = &mut self.workspace else { return Task::none() };
        if !workspace.selection.location.screen.has_side_column() {
            workspace.selection.jump(|selection| selection.location.screen = Screen::WhatIf);
        }
        let left = workspace.panes[0].term;
        let is_open_on_it =
            |(editor, _): &(editor::Editor, _)| number.is_some() && editor.number() == number && editor.source == left;
        let mut tasks = Vec::new();
        if !self.editor.as_ref().is_some_and(is_open_on_it) {
            self.close_editor();
            let Some(workspace) = &self.workspace else { return Task::none() };
            // A draft on the left has just been closed, and its decisions with it.
            let (source, number) =
                if workspace.terms.has(left) { (left, number) } else { (workspace.panes[0].term, None) };
            self.open_editor(source);
            tasks.extend(number.map(|number| self.tell_editor(editor::Message::Chose(number))));
        }
        tasks.extend(hour.map(|hour| self.tell_editor(editor::Message::When(hour))));
        Task::batch(tasks)
    }

    fn open_editor(&mut self, source: crate::window::workbench::workspace::TermId) {
        self.editor = self.workspace.as_ref().map(|workspace| (editor::Editor::new(source), workspace.panes));
    }

    /// Throws away the draft, and puts the panes back as they were.
    pub(super) fn close_editor(&mut self) {
        self.replays.cancel_preview();
        if let Some(((_, panes), workspace)) = self.editor.take().zip(self.workspace.as_mut()) {
            workspace.keeping_the_view(|workspace| {
                workspace.panes = panes;
                workspace.terms.discard_draft();
            });
        }
    }
}

/// The actions that change only what is looked at.
fn change_view(workspace: &mut Workspace, action: Action) {
    let (lived, whole_term, selection) = (workspace.lived(), workspace.whole_term(), &mut workspace.selection);
    match action {
        Action::Time(gesture) => selection.apply(gesture, lived, whole_term),
        Action::LookAt(span) => selection.look_at(span, lived),
        Action::RestCursor(hour) => selection.rest_cursor(hour),
        Action::Select(variable) => workspace.select(variable),
        Action::Go(evidence) => workspace.go_to(evidence),
        Action::Visit(location) => selection.jump(|selection| selection.location = location),
        Action::StepToCause(cause, wait) => selection.step_to_cause(cause, wait, lived),
        Action::ReturnToCrumb(crumb) => {
            workspace.keeping_the_view(|workspace| workspace.selection.return_to_crumb(crumb))
        }
        Action::TogglePin(variable) => workspace.toggle_pin(variable),
        Action::Drag(diagram, Some((name, to))) => _ = workspace.dragged.entry(diagram).or_default().insert(name, to),
        Action::Drag(diagram, None) => _ = workspace.dragged.remove(&diagram),
        Action::PutInPane(0, id) => workspace.compare(id, workspace.panes[1].term),
        Action::PutInPane(_, id) => workspace.compare(workspace.panes[0].term, id),
        Action::Compare(left, right) => workspace.compare(left, right),
        Action::SetAccounts(pane, accounts) => workspace.panes[pane].accounts = accounts,
        Action::Try(number, value) => workspace.versions.try_value(number, value),
        Action::PutSlidersBack => workspace.versions.tried.clear(),
        Action::Show(id) => workspace.show(id),
        other => debug_assert!(false, "{other:?} changes more than the view"),
    }
}
