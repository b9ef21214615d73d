//! Carrying out what the screens and the dialogs ask for.

use iced::widget::operation::{focus, select_all};
use oblong::present::sentences::Evidence;
use oblong::store::library::SaveSource;

use super::dialog::Dialog;
use super::dialog::find::{self, Find};
use super::dialog::new_game::NewGame;
use super::dialog::rename::{self, Rename, Renamed};
use super::opening::{self, Then};
use super::screen::{Action, Begin, Naming, Open, TermAction, Tune, studies};
use super::workspace::{TermId, go_to};
use super::{Workbench, classroom, game, reload, term_files};
use crate::window::context::Context;

/// Returns what is left for the app to do.
pub fn carry_out(
    workbench: &mut Workbench,
    action: Action,
    context: &mut Context,
) -> Option<super::Action> {
    let workspace = workbench.workspace.as_mut();
    match action {
        Action::Time(gesture) => {
            let workspace = workspace?;
            workspace
                .selection
                .apply(gesture, workspace.lived(), workspace.whole_term());
        }
        Action::Select(variable) => workspace?.select(variable),
        Action::Go(evidence) => {
            let workspace = workspace?;
            // Evidence is of one term, which the panes explain.
            workspace.overlaid.is_on = false;
            go_to(workspace, evidence);
            // What a decision did is shown by the term without it.
            if let Evidence::Decision(number) = evidence {
                let preview = workbench.branching.drop_decision(number, workspace)?;
                return carry_out(workbench, preview, context);
            }
        }
        Action::Visit(location) => workspace?
            .selection
            .jump(|selection| selection.location = location),
        Action::View(change) => workspace?.change_view(change),
        Action::Branch(action) => {
            let preview = workbench.branching.carry_out(action, workspace?, context)?;
            return carry_out(workbench, preview, context);
        }
        Action::Term(id, action) => on_term(workbench, id, action, context)?,
        Action::Tune(Tune::Try(number, value)) => workspace?.versions.try_value(number, value),
        Action::Tune(Tune::PutSlidersBack) => workspace?.versions.tried.clear(),
        Action::Tune(Tune::WriteBack) => {
            workbench.reload = Some(reload::write_sliders_back(workspace?, context)?)
        }
        Action::Tune(Tune::AddPolicy(policy)) => {
            workbench.reload = Some(reload::add_policy(policy, workspace?, context)?)
        }
        Action::Tune(Tune::StudyTheChange) => {
            workbench.screens.studies.update(
                studies::Message::Kind(studies::StudyKind::Versions),
                workspace?,
            );
        }
        Action::NameLoop(boxes, Naming::Ask(name)) => {
            ask_for_a_name(workbench, Renamed::Loop(boxes), name, context)
        }
        Action::NameLoop(boxes, Naming::Give(name)) => {
            workbench.dialog = None;
            workbench.reload = Some(reload::name_loop(&boxes, &name, workspace?, context)?);
        }
        Action::Open(Open::Dialog) => return Some(super::Action::AskToOpen),
        Action::Open(Open::Save(SaveSource::File(path))) => return Some(super::Action::Open(path)),
        Action::Open(Open::Save(sample)) => {
            return opening::open(workbench, &[sample], Then::Show, context);
        }
        Action::Open(Open::Together(sources)) => {
            let then = if sources.len() == 1 {
                Then::Review
            } else {
                Then::Compare
            };
            return opening::open(workbench, &sources, then, context);
        }
        Action::Open(Open::Live(blank)) => opening::live(workbench, *blank, context),
        Action::Open(Open::ToChange(save)) => {
            workbench.dialog = None;
            opening::to_change(workbench, *save, context);
        }
        Action::Open(Open::BuiltInCity) => workbench.open_city(None, context),
        Action::Play(begin) => {
            (workbench.dialog, context.notices.done) = (None, None);
            if matches!(begin, Begin::Resume) {
                return Some(super::Action::Resume);
            }
            game::start(workbench, begin, context);
        }
        Action::Teach(lesson, step) => return Some(super::Action::Teach(lesson, step)),
        Action::Export(file) => return Some(super::Action::Export(file)),
        Action::Draw(subject) => return Some(super::Action::Draw(subject)),
        Action::AskToFind => {
            workbench.dialog = Some(Dialog::Find(Find::new(workspace?)));
            context.tasks.push(focus(find::FIELD));
        }
        Action::AskForTheChair => {
            let dialog = NewGame::new(
                &context.city,
                workspace.as_deref(),
                context.state.game.is_some(),
            );
            workbench.dialog = Some(Dialog::NewGame(dialog));
        }
        Action::AskToSetAnAssignment => classroom::ask_to_set(workbench, context),
        Action::AskToHandIn => classroom::ask_to_hand_in(workbench, context)?,
        Action::HideNames(is_hidden) => {
            workbench.screens.class.hides_names = is_hidden;
            context.state.hides_names = is_hidden;
            context.write_state();
        }
        Action::Close if workbench.dialog.is_some() => workbench.dialog = None,
        Action::Close => workbench.close_editor(),
        Action::Several(actions) => {
            return actions.into_iter().fold(None, |left, action| {
                carry_out(workbench, action, context).or(left)
            });
        }
    }
    None
}

fn on_term(
    workbench: &mut Workbench,
    id: TermId,
    action: TermAction,
    context: &mut Context,
) -> Option<()> {
    if matches!(action, TermAction::Close | TermAction::Delete) {
        workbench.close_editor();
        workbench.cancel_jobs();
    }
    let workspace = workbench
        .workspace
        .as_mut()
        .filter(|workspace| workspace.terms.has(id))?;
    match action {
        TermAction::ShowNotes => {
            context.notices = Default::default();
            context.notices.problems = workspace.terms[id].term.notes();
        }
        TermAction::AskToRename => {
            let name = workspace.terms[id].name.clone();
            ask_for_a_name(workbench, Renamed::Term(id), name, context);
        }
        TermAction::Rename(name) => {
            workbench.dialog = None;
            term_files::rename(workspace, id, name, context);
        }
        TermAction::Close => term_files::close(workspace, id, None, context),
        TermAction::Delete => term_files::delete(workspace, id, context),
    }
    Some(())
}

fn ask_for_a_name(workbench: &mut Workbench, of: Renamed, name: String, context: &mut Context) {
    workbench.dialog = Some(Dialog::Rename(Rename { of, name }));
    let field = focus(rename::FIELD).chain(select_all(rename::FIELD));
    context.tasks.push(field);
}
