//! Presenting a lesson, and adding a step to one.

use std::sync::Arc;

use iced::widget::operation::focus;
use iced::{Task, window};
use oblong::model::Error;
use oblong::present::chart::Accounts;
use oblong::present::lesson::{LESSON_FILE, Lesson, View, add_step};

use super::{App, Dialog, Message};
use crate::window::keys::Command;
use crate::window::lesson;
use crate::window::lesson::Presentation;
use crate::window::screen::Screen;
use crate::window::workbench::dialog::add_step;
use crate::window::workbench::dialog::add_step::AddStep;
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::lessons::LessonSource;
use crate::window::workbench::workspace::{lessons, library};

impl App {
    pub(super) fn teach(&mut self, kept: &LessonSource, step: usize) {
        match kept.read() {
            Ok(lesson) => (self.lesson, self.dialog) = (Some(Presentation::new(Arc::new(lesson), step)), None),
            Err(error) => self.refuse_to_open(&error),
        }
    }

    pub(super) fn leave_lesson(&mut self) -> Task<Message> {
        self.lesson = None;
        if self.fills_the_screen { self.fill_the_screen() } else { Task::none() }
    }

    /// Or stops doing so.
    pub(super) fn fill_the_screen(&mut self) -> Task<Message> {
        self.fills_the_screen = !self.fills_the_screen;
        let mode = if self.fills_the_screen { window::Mode::Fullscreen } else { window::Mode::Windowed };
        window::latest().and_then(move |id| window::set_mode(id, mode))
    }

    /// Clickers send the page keys or the arrows, and F5 for their button that starts a show.
    pub(super) fn obey_in_lesson(&mut self, command: Command) -> Task<Message> {
        let by = match command {
            Command::Cursor(by, _) | Command::Down(by) | Command::Turn(by) => by,
            Command::Play | Command::Confirm => 1,
            Command::Drop => -1,
            Command::Screen(Screen::Events) => return self.act(Action::FillTheScreen),
            _ => return Task::none(),
        };
        self.handle(Message::Lesson(lesson::Message::Turn(by)))
    }

    pub(super) fn ask_to_add_step(&mut self) -> Task<Message> {
        let Some(workspace) = &self.workspace else { return Task::none() };
        let on_this_city = |file: std::path::PathBuf| {
            let lesson =
                Lesson::load(&file).ok().filter(|lesson| lesson.city.fingerprint() == self.city.fingerprint())?;
            Some((file, lesson.title))
        };
        let own = lessons::own(self.data_folder.as_deref()).into_iter().filter_map(on_this_city);
        let (variables, drawn) = match workspace.selection.location.screen {
            Screen::Timelines => (self.screens.timelines.charted(workspace), None),
            Screen::Loops => (vec![workspace.selection.variable], self.screens.loops.for_a_lesson(workspace)),
            _ => (vec![workspace.selection.variable], None),
        };
        let adding = AddStep::new(own.collect(), variables, drawn, workspace);
        let first = if adding.lesson.is_some() { add_step::SAY_FIELD } else { add_step::LESSON_FIELD };
        self.dialog = Some(Dialog::AddStep(adding));
        focus(first)
    }

    pub(super) fn add_step(&mut self) {
        let (Some(Dialog::AddStep(adding)), Some(workspace)) = (&mut self.dialog, &self.workspace) else { return };
        let (span, [left, right]) = (workspace.selection.focus(), workspace.panes);
        let screen = workspace.selection.location.screen;
        let panes = if workspace.is_comparing() && screen.has_side_column() { 0..2 } else { 0..1 };
        let fork =
            workspace.term(0).fork_hour(workspace.term(1)).filter(|&fork| panes.len() == 2 && span.contains(fork));
        let view = View {
            title: adding.title.trim(),
            say: adding.say.trim(),
            terms: panes.map(|pane| (&**workspace.term(pane), workspace.in_pane(pane).name.as_str())).collect(),
            variables: &adding.variables,
            accounts: match screen {
                Screen::Timelines if left.accounts == right.accounts => left.accounts,
                Screen::Timelines => Accounts::Both,
                _ => Accounts::Actual,
            },
            drawn: adding.drawn,
            reveals: adding.reveals,
            sketch: adding.asks_for_a_sketch.then(|| fork.unwrap_or(span.start + span.hours() / 8).day()),
            span,
        };
        let title = adding.lesson_title.trim();
        let add = || -> Result<_, Error> {
            let fresh = || {
                library::data_part(lessons::FOLDER, self.data_folder.as_deref())
                    .map(|all| library::free_path(&all, title, "").join(LESSON_FILE))
            };
            let file = adding.lesson.clone().map_or_else(fresh, Ok)?;
            Ok((add_step(&file, title, &view)?, file))
        };
        match add() {
            Ok((number, file)) => (adding.outcome, adding.lesson) = (Some(Ok(number)), Some(file)),
            Err(error) => adding.outcome = Some(Err(format!("It is not added. {error}"))),
        }
        // Start lists it on the next arrival, which this may be.
        self.screens.suspend();
    }
}
