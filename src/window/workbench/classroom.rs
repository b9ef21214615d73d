//! Opening an assignment, and opening the folder of a class, each in its own city.

use std::path::PathBuf;
use std::sync::Arc;

use iced::widget::operation::focus;
use oblong::model::Error;
use oblong::sim::Save;
use oblong::store::class::ClassFolder;
use oblong::store::paths::same_file;

use super::dialog::Dialog;
use super::dialog::brief::Brief;
use super::dialog::new_assignment::{NewAssignment, TITLE_FIELD};
use super::screen::class::ClassScreen;
use super::workspace::{OpenTerm, Workspace};
use super::{Action, Destination, Workbench};
use crate::window::context::Context;
use crate::window::dialog::hand_in::HandIn;
use crate::window::screen::Screen;

/// Shows its brief, or first moves to its city and opens `paths` there.
pub fn open(
    workbench: &mut Workbench,
    save: &Save,
    paths: Vec<PathBuf>,
    context: &mut Context,
) -> Option<Action> {
    if (context.state.game.as_ref()).is_some_and(|game| game.is_in_chair) {
        let words = "That is an assignment. Leave for the workbench, and open it there.";
        context.notices.problems.push(words.into());
        return None;
    }
    if let Some(found) = context.other_city_of(save) {
        return Some(Action::MoveTo(Ok(Destination::of(found, paths))));
    }
    if save.fingerprint.is_some() && !save.was_played_in(&context.city) {
        let words = "The assignment is not begun, since the city inside it is missing or has been altered. Ask for another copy.";
        context.notices.problems.push(words.into());
        return None;
    }
    workbench.dialog = Brief::new(save.clone(), context).map(Dialog::Brief);
    None
}

pub fn ask_to_set(workbench: &mut Workbench, context: &mut Context) {
    workbench.dialog = Some(Dialog::NewAssignment(NewAssignment::new(context)));
    context.tasks.push(focus(TITLE_FIELD));
}

/// The right pane's term, which is the branch if there is one, if it is a student's own work.
pub fn work_in_hand(workspace: &Workspace) -> Option<&OpenTerm> {
    let open = workspace.in_pane(1);
    let assignment = open.term.plan().assignment()?;
    assignment.student.is_none().then_some(open)
}

pub fn ask_to_hand_in(workbench: &mut Workbench, context: &mut Context) -> Option<()> {
    let OpenTerm { name, term, .. } = work_in_hand(workbench.workspace.as_ref()?)?;
    let dialog = HandIn::new(term.renamed(name).save(), term.city().clone(), context)?;
    workbench.dialog = Some(Dialog::HandIn(dialog));
    Some(())
}

pub fn open_class(
    workbench: &mut Workbench,
    folder: PathBuf,
    context: &mut Context,
) -> Result<Option<Action>, Error> {
    let read = ClassFolder::read(&folder);
    if let Some(mut destination) = city_of_class(workbench, &read, context)? {
        destination.paths = vec![folder];
        return Ok(Some(Action::MoveTo(Ok(destination))));
    }
    let list = read.into_class(&context.city)?;
    context.state.class = Some(list.folder.clone()).filter(|folder| folder.to_str().is_some());
    workbench.screens.class = ClassScreen::of(list, context.state.hides_names);
    match &mut workbench.workspace {
        Some(workspace) => workspace.go_to_screen(Screen::Class),
        None => workbench.first_screen = Some(Screen::Class),
    }
    Ok(None)
}

/// None to stay. Hand-ins are always shown as they were made, whatever has become of the city.
fn city_of_class(
    workbench: &mut Workbench,
    read: &ClassFolder,
    context: &Context,
) -> Result<Option<Destination>, Error> {
    if read.was_played_in(&context.city) {
        return Ok(None);
    }
    if let Some(found) = read.city(&context.data.archive()) {
        if read.title.is_none() && workbench.stays_for(&found.city, context) {
            workbench.played_in = Some(Arc::new(found.city));
            return Ok(None);
        }
        return Ok(Some(Destination::of(found, Vec::new())));
    }
    let is_at_home = |around| {
        (context.city_folder())
            .is_some_and(|own| same_file(own, around) || read.fits(&context.city))
    };
    let around = read.enclosing_city().filter(|around| !is_at_home(around));
    around
        .map(|around| Destination::read(Some(around.to_owned()), &context.data))
        .transpose()
}
