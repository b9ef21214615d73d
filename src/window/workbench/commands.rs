//! What each key does in the workbench, by way of the same actions as the mouse.

use oblong::model::City;
use oblong::present::chart::Accounts;
use oblong::present::diagram::{Drawn, drawn_for};
use oblong::sim::save_to_relive;

use super::classroom::work_in_hand;
use super::dialog::add_step::AddStep;
use super::dialog::{Dialog, find};
use super::screen::parts::visit;
use super::screen::{Action, Begin, Branch, Open, editor, next};
use super::workspace::{View, Workspace};
use super::{Workbench, term_files};
use crate::window::context::Context;
use crate::window::keys::Command;
use crate::window::screen::Screen;
use crate::window::subject::Subject;
use crate::window::widget::Gesture;

pub fn obey(workbench: &mut Workbench, command: Command, context: &mut Context) -> Option<Action> {
    match (command, &mut workbench.dialog) {
        (Command::Escape, Some(_)) => return Some(Action::Close),
        (Command::Down(by), Some(Dialog::Find(find))) => {
            return find.update(find::Message::Down(by));
        }
        (Command::Confirm, Some(Dialog::Brief(brief))) => return Some(brief.go_on(&context.city)),
        (_, Some(_)) => {}
        (Command::Escape, _) => return escape(workbench, context),
        (Command::Chair, _) if context.city.manner().is_model => {}
        (Command::Chair, _) => return Some(Action::AskForTheChair),
        (Command::Assignment, _) => {
            return Some(match workbench.workspace.as_ref().and_then(work_in_hand) {
                Some(_) => Action::AskToHandIn,
                None => Action::AskToSetAnAssignment,
            });
        }
        (Command::Resume, _) => return Some(Action::Play(Begin::Resume)),
        (Command::Open, _) => return Some(Action::Open(Open::Dialog)),
        (Command::Undo, _) => term_files::undo(
            workbench.workspace.as_mut()?,
            &mut workbench.branching,
            context,
        ),
        (Command::Stop(is_stopped), _) => {
            if !workbench.cancel_jobs() {
                workbench.workspace.as_mut()?.is_stopped = is_stopped;
            }
        }
        (Command::AddStep, _) => {
            let (workspace, screens) = (workbench.workspace.as_ref()?, &workbench.screens);
            let (variables, drawn) = match workspace.screen() {
                Screen::Timelines => (screens.timelines.charted(workspace), None),
                Screen::Loops => (
                    vec![workspace.selection.variable],
                    screens.loops.for_a_lesson(workspace),
                ),
                _ => (vec![workspace.selection.variable], None),
            };
            workbench.dialog = Some(Dialog::AddStep(AddStep::new(
                variables, drawn, workspace, context,
            )));
        }
        _ => {
            let workspace = workbench.workspace.as_mut()?;
            let editor = workbench
                .branching
                .editor
                .as_mut()
                .filter(|_| workspace.screen().has_side_column());
            let Some((editor, message)) = editor.zip(for_the_editor(command, workspace.city()))
            else {
                let action = workbench
                    .screens
                    .on_key(command, workspace, &mut context.tasks);
                return action.or_else(|| on_any_screen(command, workspace));
            };
            let action = editor.update(message, workspace);
            context.tasks.push(editor.follow_highlight(workspace));
            return action;
        }
    }
    None
}

/// Undoes the innermost thing.
fn escape(workbench: &mut Workbench, context: &mut Context) -> Option<Action> {
    let has_side_column = workbench
        .workspace
        .as_ref()
        .is_some_and(|workspace| workspace.screen().has_side_column());
    if has_side_column && workbench.branching.editor.is_some() {
        return Some(Action::Close);
    }
    if workbench.cancel_jobs() {
        return None;
    }
    match &mut workbench.workspace {
        _ if !context.notices.problems.is_empty() => context.notices = Default::default(),
        Some(workspace) if workspace.selection.range.is_some() => {
            return Some(Action::Time(Gesture::Select(None)));
        }
        Some(workspace) => {
            workspace.is_stopped = context.tasks.progress.is_some() && !workspace.is_stopped
        }
        None => {}
    }
    None
}

fn for_the_editor(command: Command, city: &City) -> Option<editor::Message> {
    Some(match command {
        Command::Down(by) => editor::Message::Up(-by),
        Command::Cursor(steps, is_far) => {
            let shifts = city.calendar().shifts(city.whole_span().end.0);
            editor::Message::ShiftBy(steps * shifts[usize::from(is_far)].hours)
        }
        Command::Drop => editor::Message::ToggleDrop,
        Command::Confirm => editor::Message::Confirm,
        _ => return None,
    })
}

fn on_any_screen(command: Command, workspace: &mut Workspace) -> Option<Action> {
    let (lived, selection, screen) = (workspace.lived(), &workspace.selection, workspace.screen());
    Some(match command {
        Command::Show(screen) if screen.is_offered(workspace.city()) => visit(screen, workspace),
        Command::NextScreen(by) => {
            let all = Screen::offered(workspace.city());
            let at = all.iter().position(|&each| each == screen).unwrap_or(0);
            visit(
                all[(at as i32 + by).rem_euclid(all.len() as i32) as usize],
                workspace,
            )
        }
        Command::Search => Action::AskToFind,
        Command::Draw => {
            let (open, city) = (workspace.in_pane(0), workspace.city());
            let mut save = save_to_relive(&open.term);
            save.name = Some(open.name.clone());
            let around = || drawn_for(city, None, city[selection.variable].of);
            let page = match selection.location.drawn.or_else(around) {
                Some(Drawn::Page(page)) => Some(city[page].name.to_string()),
                _ => None,
            };
            Action::Draw(Subject::OpenCity(Box::new(save), page))
        }
        Command::Pin => Action::View(View::TogglePin(selection.variable)),
        // There the arrows turn the weeks, and stop at the last.
        Command::Cursor(..) if screen == Screen::Times => return None,
        Command::Cursor(steps, extends_range) => {
            workspace
                .selection
                .nudge_cursor(steps, extends_range, lived);
            return None;
        }
        Command::History(forward) => {
            workspace.keeping_the_view(|workspace| workspace.selection.go(forward));
            return None;
        }
        Command::Season => Action::Time(Gesture::Click(selection.cursor?)),
        Command::Zoom(factor) => Action::Time(selection.zoom_by(factor)),
        Command::ZoomToRange => Action::View(View::LookAt(selection.range?)),
        Command::WholeTerm => Action::Time(Gesture::WholeTerm),
        Command::WithRunIn => Action::View(View::LookAt(lived)),
        Command::NextAccounts(pane) if workspace.city().has_reports() => Action::View(
            View::SetAccounts(pane, next(&Accounts::ALL, workspace.panes[pane].accounts)),
        ),
        Command::NextTerm(pane) => {
            let ids: Vec<_> = workspace
                .terms
                .tree()
                .into_iter()
                .map(|(id, _)| id)
                .collect();
            Action::View(View::PutInPane(
                pane,
                next(&ids, workspace.panes[pane].term),
            ))
        }
        Command::Swap => Action::View(View::Compare(
            workspace.panes[1].term,
            workspace.panes[0].term,
        )),
        Command::Change => Action::Branch(Branch::Edit(None, None)),
        Command::Add => Action::Branch(Branch::AddDecision),
        _ => return None,
    })
}
