//! The window as a whole: which mode has it, and what passes from one mode to another. It knows
//! nothing of terms.

mod desktop;
mod enlarging;
mod events;
mod launch;
mod layers;
mod platform;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use events::hear;
use iced::widget::operation::focus;
use iced::widget::stack;
use iced::{Element, Size, Subscription, Task, Theme, event, keyboard, theme, window};
pub use launch::launch;
use layers::{DIALOG, modal, problems, under};
use oblong::model::Error;
use oblong::present::figure::ExportedPicture;
use oblong::store::contents::{Contents, contents};
use oblong::store::lesson::LessonSource;
use oblong::store::library::SaveSource;
use oblong::store::state::state_file;
use oblong::store::state_file::StateFile;

use super::chair::{self, Chair};
use super::context::{Context, Launch, Notices};
use super::dialog::export::{self, Export};
use super::dialog::{self, Dialog, ExportFile, open};
use super::draw::{self, Draw};
use super::keys::Command;
use super::lesson::{self, Presentation};
use super::screen::Screen;
use super::subject::Subject;
use super::widget::{gather, rgba, step_focus, step_focus_within, unfocus};
use super::workbench::{self, Destination, Workbench};

pub struct App {
    mode: Mode,
    /// It outlives every mode, since its terms stay open and its jobs go on.
    workbench: Workbench,
    /// A game that has been left for another mode.
    paused: Option<Box<Chair>>,
    /// Of the drawing that was last left.
    edits: Option<draw::Edits>,
    dialog: Option<Dialog>,
    context: Context,
    is_full_screen: bool,
}

/// What the window is doing.
enum Mode {
    Workbench,
    Chair(Box<Chair>),
    Lesson(Box<Presentation>),
    Draw(Box<Draw>),
}

#[derive(Debug, Clone)]
pub enum Message {
    Workbench(workbench::Message),
    Chair(chair::Message),
    Lesson(lesson::Message),
    Dialog(dialog::Message),
    Draw(draw::Message),
    /// With whether a widget took it.
    Pressed(keyboard::Key, keyboard::Modifiers, bool),
    Key(Command),
    /// Those on the screen, for *Export*.
    Pictures(Vec<ExportedPicture>),
    Dropped(PathBuf),
    /// A job has got on.
    Woken,
    DismissNotices,
    Resized(Size),
    /// Whether it is dark.
    SystemTheme(bool),
    Focused,
    /// The user has turned to something else, from which the program may be ended with no warning.
    Left,
    Quit,
}

impl App {
    fn new(mut launch: Launch, held: Option<StateFile>) -> App {
        let paths = std::mem::take(&mut launch.paths);
        let mut app = App {
            mode: Mode::Workbench,
            workbench: Workbench::default(),
            paused: None,
            edits: None,
            dialog: None,
            context: Context::new(launch, held),
            is_full_screen: false,
        };
        let was_playing = app
            .context
            .state
            .game
            .as_mut()
            .is_some_and(|game| std::mem::take(&mut game.is_in_chair));
        if was_playing && paths.is_empty() {
            app.resume_game();
        }
        let drawing = app
            .context
            .state
            .drawing
            .take()
            .filter(|_| paths.is_empty());
        let (saves, others): (Vec<_>, _) = paths
            .into_iter()
            .partition(|path| contents(path) == Contents::Term);
        let action = app.workbench.open_first(saves, &mut app.context);
        app.serve_workbench(action);
        others.into_iter().for_each(|path| app.open(path));
        drawing
            .into_iter()
            .for_each(|it| app.draw(Subject::Folder(it)));
        app
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        let task = self.handle(message);
        match &mut self.mode {
            Mode::Workbench => self.workbench.refresh(&mut self.context),
            Mode::Chair(chair) => chair.refresh(&mut self.context),
            Mode::Lesson(lesson) => lesson.refresh(&mut self.context),
            Mode::Draw(draw) => draw.refresh(&mut self.context),
        }
        Task::batch([task, self.context.tasks.take().map(|()| Message::Woken)])
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        match (message, &mut self.mode) {
            (Message::Workbench(message), _) => {
                let action = self.workbench.update(message, &mut self.context);
                self.serve_workbench(action);
            }
            (Message::Chair(message), Mode::Chair(chair)) => {
                let action = chair.update(message, &mut self.context);
                self.serve_chair(action);
            }
            (Message::Lesson(message), Mode::Lesson(lesson)) => {
                match lesson.update(message, &mut self.context) {
                    Some(lesson::Action::Export) => return self.on_key(Command::Export),
                    Some(lesson::Action::FullScreen) => self.set_full_screen(!self.is_full_screen),
                    Some(lesson::Action::Leave) => self.leave_lesson(),
                    None => {}
                }
            }
            (Message::Draw(message), Mode::Draw(draw)) => {
                let action = draw.update(message, &mut self.context);
                return action.map_or_else(Task::none, |action| self.serve_draw(action));
            }
            // It was on its way when its mode was left.
            (Message::Chair(_) | Message::Lesson(_) | Message::Draw(_), _) => {}
            (Message::Dialog(dialog::Message::Ask(action)), _) => return self.serve_dialog(action),
            (Message::Dialog(message), _) => {
                let action = self
                    .dialog
                    .as_mut()
                    .and_then(|dialog| dialog.update(message, self.context.palette));
                return action.map_or_else(Task::none, |action| self.serve_dialog(action));
            }
            // `enlarging::update` has made it into the message that it stands for.
            (Message::Pressed(..), _) => {}
            (Message::Key(command), _) => return self.on_key(command),
            (Message::Pictures(pictures), mode) => {
                let terms = self
                    .workbench
                    .exportable_terms()
                    .filter(|_| matches!(mode, Mode::Workbench));
                self.dialog = Some(Dialog::Export(Export::new(pictures, terms, &self.context)));
            }
            (Message::Dropped(path), _) => self.open(path),
            (Message::Woken, _) => {
                while let action @ Some(_) = self.workbench.finish_jobs(&mut self.context) {
                    self.serve_workbench(action);
                }
            }
            (Message::DismissNotices, _) => self.context.notices = Notices::default(),
            (Message::Resized(size), _) => self.context.window = size,
            (Message::SystemTheme(is_dark), _) => self.context.is_system_dark = is_dark,
            (Message::Focused, _) => return desktop::ask_for_theme().map(Message::SystemTheme),
            (Message::Left, _) => {
                self.save_game();
                self.workbench.save_state(&mut self.context);
            }
            (Message::Quit, _) => {
                // If the game cannot be saved, the window says so and stays; asked again, it goes.
                let was_told = self.context.notices.has_unsaved_work;
                if (self.save_game() & self.save_drawing()) || was_told {
                    self.save_workbench();
                    return iced::exit();
                }
            }
        }
        Task::none()
    }

    fn on_key(&mut self, command: Command) -> Task<Message> {
        let is_asking = matches!(&self.mode, Mode::Chair(chair) if chair.has_dialog);
        let has_dialog = self.dialog.is_some() || is_asking || self.workbench.has_dialog();
        match (command, &mut self.mode) {
            (Command::Tab(is_forward), _) if has_dialog => {
                return step_focus_within(DIALOG, is_forward);
            }
            (Command::Tab(is_forward), _) => return step_focus(is_forward),
            (Command::Escape, _) if self.dialog.is_some() => self.dialog = None,
            (Command::Help, _) if matches!(self.dialog, Some(Dialog::Help)) => self.dialog = None,
            (Command::Escape, _) if is_asking => {
                return self.handle(Message::Chair(chair::Message::Stay));
            }
            _ if self.dialog.is_some() || is_asking => {}
            (Command::Export, _) if !has_dialog => return gather().map(Message::Pictures),
            (Command::FullScreen, _) if !has_dialog => self.set_full_screen(!self.is_full_screen),
            (Command::Help, _) if !has_dialog => {
                self.dialog = Some(Dialog::Help);
                // Or Enter would follow a link behind it.
                return unfocus();
            }
            (_, Mode::Workbench) => {
                let action = self.workbench.on_key(command, &mut self.context);
                self.serve_workbench(action);
            }
            (_, Mode::Chair(chair)) => {
                let action = chair.on_key(command, &mut self.context);
                self.serve_chair(action);
            }
            (Command::Open, Mode::Draw(_)) => {
                self.serve_workbench(Some(workbench::Action::AskToOpen))
            }
            (_, Mode::Draw(_)) => {}
            (_, Mode::Lesson(_)) => {
                return lesson::on_key(command)
                    .map_or_else(Task::none, |message| self.handle(Message::Lesson(message)));
            }
        }
        Task::none()
    }

    fn serve_workbench(&mut self, action: Option<workbench::Action>) {
        match action {
            Some(workbench::Action::AskToOpen) => {
                self.dialog = Some(Dialog::Open(open::Open::default()));
                self.context.tasks.push(focus(open::PATH_FIELD));
            }
            Some(workbench::Action::Open(path)) => self.open(path),
            Some(workbench::Action::MoveTo(Ok(destination))) => self.move_to(destination),
            Some(workbench::Action::MoveTo(Err(error))) => self.refuse_to_open(&error),
            Some(workbench::Action::Play(chair)) => {
                self.paused = Some(chair);
                self.sit_down();
                self.workbench.save_state(&mut self.context);
            }
            Some(workbench::Action::Resume) => self.resume_game(),
            Some(workbench::Action::Teach(lesson, step)) => self.teach(&lesson, step),
            Some(workbench::Action::Export(file)) => self.export(&file),
            Some(workbench::Action::Draw(subject)) => self.draw(subject),
            None => {}
        }
    }

    fn serve_chair(&mut self, action: Option<chair::Action>) {
        let Some(chair::Action::Leave { review }) = action else {
            return;
        };
        self.switch_to(Mode::Workbench);
        let action = self.workbench.come_from_chair(review, &mut self.context);
        self.serve_workbench(action);
    }

    fn serve_draw(&mut self, action: draw::Action) -> Task<Message> {
        match action {
            draw::Action::Leave { for_start } => {
                if self.leave_draw() && for_start {
                    return self.on_key(Command::Show(Screen::Start));
                }
            }
            draw::Action::MoveTo(destination) => {
                self.move_to(destination);
                self.workbench.first_screen = Some(Screen::Timelines);
            }
            draw::Action::Shared(command) => return self.on_key(command),
        }
        Task::none()
    }

    fn draw(&mut self, subject: Subject) {
        match Draw::open(subject, &mut self.context) {
            Ok(mut draw) => {
                self.edits.iter().for_each(|it| draw.go_on_from(it));
                (self.dialog, self.context.notices.done) = (None, None);
                self.switch_to(Mode::Draw(Box::new(draw)));
            }
            Err(error) => self.refuse_to_open(&error),
        }
    }

    /// Returns false if there is a drawing, and it could not be saved.
    fn save_drawing(&mut self) -> bool {
        let Mode::Draw(draw) = &mut self.mode else {
            return true;
        };
        draw.close(&mut self.context)
    }

    /// A drawing that cannot be saved is left only at the second asking. Returns whether it was.
    fn leave_draw(&mut self) -> bool {
        let was_told = self.context.notices.has_unsaved_work;
        let may_leave = self.save_drawing() || was_told;
        if may_leave && let Mode::Draw(draw) = &self.mode {
            self.edits = draw.edits().or(self.edits.take());
            (self.context.state.drawing, self.context.notices.done) = (None, None);
            self.switch_to(Mode::Workbench);
            (self.workbench).update(workbench::Message::Edited, &mut self.context);
            self.workbench.save_state(&mut self.context);
        }
        may_leave
    }

    fn serve_dialog(&mut self, action: dialog::Action) -> Task<Message> {
        match action {
            dialog::Action::Close => self.dialog = None,
            dialog::Action::Browse(what) => return dialog::browse(what).map(Message::Dialog),
            dialog::Action::Open(path) => self.open(path),
            dialog::Action::Export(file) => self.export(&file),
            dialog::Action::Pack => self.serve_workbench(self.workbench.pack()),
            dialog::Action::Report => self.workbench.write_report(&mut self.context),
            dialog::Action::AddStep => {
                self.dialog = None;
                return self.on_key(Command::AddStep);
            }
        }
        Task::none()
    }

    /// An unfinished game waits while another mode has the window.
    fn switch_to(&mut self, mode: Mode) {
        self.workbench.suspend();
        if let Mode::Chair(mut chair) = std::mem::replace(&mut self.mode, mode) {
            chair.has_dialog = false;
            self.paused = Some(chair).filter(|_| {
                self.context.state.game.is_some() && !matches!(self.mode, Mode::Chair(_))
            });
        }
    }

    /// If the player is due in the chair, the game is ready, and no lesson is in the way.
    fn sit_down(&mut self) {
        let is_due = self
            .context
            .state
            .game
            .as_ref()
            .is_some_and(|game| game.is_in_chair);
        if let Some(chair) = self
            .paused
            .take_if(|_| is_due && !matches!(self.mode, Mode::Lesson(_)))
        {
            self.switch_to(Mode::Chair(chair));
        }
    }

    fn resume_game(&mut self) {
        self.dialog = None;
        self.context
            .state
            .game
            .iter_mut()
            .for_each(|game| game.is_in_chair = true);
        self.sit_down();
        if matches!(self.mode, Mode::Workbench) {
            self.workbench.load_game(&mut self.context);
        }
    }

    /// Returns false if there is a game, and it could not be saved.
    fn save_game(&mut self) -> bool {
        let chair = if let Mode::Chair(chair) = &mut self.mode {
            Some(chair)
        } else {
            self.paused.as_mut()
        };
        chair.is_none_or(|chair| chair.save(&mut self.context))
    }

    /// As the window is left.
    fn save_workbench(&mut self) {
        self.workbench.close_editor();
        self.workbench.save_state(&mut self.context);
    }

    fn teach(&mut self, source: &LessonSource, step: usize) {
        match Presentation::open(source, step) {
            Ok(lesson) => {
                self.dialog = None;
                self.switch_to(Mode::Lesson(Box::new(lesson)));
            }
            Err(error) => self.refuse_to_open(&error),
        }
    }

    fn leave_lesson(&mut self) {
        if let Mode::Lesson(_) = self.mode {
            self.switch_to(Mode::Workbench);
            self.sit_down();
        }
        self.set_full_screen(false);
    }

    /// Whatever a path holds.
    fn open(&mut self, path: PathBuf) {
        self.leave_lesson();
        if !self.leave_draw() {
            return;
        }
        let opened = match contents(&path) {
            Contents::Term => self
                .workbench
                .open_save(SaveSource::File(path), &mut self.context),
            Contents::Class => self.workbench.open_class(path, &mut self.context),
            Contents::CityOrDiagram => {
                return self.workbench.open_city(Some(path), &mut self.context);
            }
            Contents::Lesson => return self.teach(&LessonSource::File(path), 0),
        };
        match opened {
            Ok(action) => {
                self.dialog
                    .take_if(|dialog| matches!(dialog, Dialog::Open(_)));
                self.serve_workbench(action);
            }
            Err(error) => self.refuse_to_open(&error),
        }
    }

    /// In the dialog, if it was asked for there.
    fn refuse_to_open(&mut self, error: &Error) {
        match &mut self.dialog {
            Some(Dialog::Open(open)) => open.problem = Some(error.to_string()),
            _ => self.context.notices.problems.push(error.to_string()),
        }
    }

    /// It is as if the program were closed, and started again there.
    fn move_to(
        &mut self,
        Destination {
            city,
            status,
            paths,
            imported,
        }: Destination,
    ) {
        if !self.save_game() || !self.leave_draw() {
            return;
        }
        self.save_workbench();
        let (data, downloads) = (self.context.data.clone(), self.context.downloads.clone());
        let (state_file, size) = (state_file(&data, &city, &status), self.context.window);
        let launch = Launch {
            city,
            status,
            paths,
            data,
            downloads,
            state_file,
            size,
        };
        let mut app = App::new(launch, self.context.give_up_state_file());
        (app.context.is_system_dark, app.edits) = (self.context.is_system_dark, self.edits.take());
        app.context.preferences = self.context.preferences;
        app.context.follow_preferences();
        app.context.tasks.push(self.context.tasks.take());
        if let Some(said) = imported {
            app.workbench.first_screen = Some(Screen::Loops);
            app.context.notices.problems.push(said);
        }
        *self = app;
    }

    fn export(&mut self, file: &ExportFile) {
        let dialog = if let Some(Dialog::Export(dialog)) = &mut self.dialog {
            Some(dialog)
        } else {
            None
        };
        export::write(file, dialog, &mut self.context);
    }

    fn set_full_screen(&mut self, is_full: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_full) != is_full {
            let mode = if is_full {
                window::Mode::Fullscreen
            } else {
                window::Mode::Windowed
            };
            self.context
                .tasks
                .push(window::latest().and_then(move |id| window::set_mode(id, mode)));
        }
    }

    /// Frames and ticks are asked for only while something is playing, so that an idle window costs
    /// nothing.
    fn subscription(&self) -> Subscription<Message> {
        let playing = match &self.mode {
            Mode::Chair(chair) if self.dialog.is_none() => chair.subscription().map(Message::Chair),
            Mode::Lesson(lesson) if self.dialog.is_none() => {
                lesson.subscription().map(Message::Lesson)
            }
            _ => Subscription::none(),
        };
        // The workbench looks at its folder again when Draw is left.
        let watching = match &self.mode {
            Mode::Draw(draw) => draw.subscription().map(Message::Draw),
            _ => (self.workbench.subscription(&self.context)).map(Message::Workbench),
        };
        let events = event::listen_with(|event, status, _| hear(event, status));
        let themes = desktop::theme_changes().map(Message::SystemTheme);
        Subscription::batch([events, themes, playing, watching])
    }

    fn title(&self) -> String {
        let term = match &self.mode {
            Mode::Chair(chair) => chair.title(),
            Mode::Workbench => self.workbench.title(),
            Mode::Lesson(_) => None,
            Mode::Draw(draw) => return format!("{} – Oblong", draw.name()),
        };
        term.map_or("Oblong".into(), |term| format!("{term} – Oblong"))
    }

    fn style(&self, _: &Theme) -> theme::Style {
        let Context {
            palette, repaint, ..
        } = &self.context;
        theme::Style {
            background_color: repaint.ground(rgba(palette.paper)),
            text_color: rgba(palette.ink),
        }
    }

    fn view(&self) -> Element<'_, Message> {
        let context = &self.context;
        let (content, dialog) = match &self.mode {
            Mode::Workbench => (
                under(
                    workbench::top_bar(&self.workbench, context),
                    workbench::view(&self.workbench, &self.context).map(Message::Workbench),
                ),
                self.workbench
                    .dialog(context)
                    .map(|dialog| dialog.map(Message::Workbench)),
            ),
            Mode::Chair(chair) => (
                under(chair::top_bar(context), chair.view().map(Message::Chair)),
                chair.dialog().map(|dialog| dialog.map(Message::Chair)),
            ),
            Mode::Lesson(lesson) => (lesson.view().map(Message::Lesson), None),
            Mode::Draw(draw) => (draw.view(context).map(Message::Draw), None),
        };
        let dialog = self
            .dialog
            .as_ref()
            .map(|dialog| dialog.view(self.context.city.manner()).map(Message::Dialog))
            .or(dialog);
        // Notices wait for the end of a lesson, unless one has just kept the window from closing.
        let has_room = !matches!(self.mode, Mode::Lesson(_)) || context.notices.has_unsaved_work;
        stack![
            content,
            problems(&context.notices.problems).filter(|_| has_room),
            dialog.map(modal)
        ]
        .into()
    }
}
