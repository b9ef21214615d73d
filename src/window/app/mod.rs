//! The window's state and its one `update`. Screens ask; only this module changes the workspace.

mod actions;
mod chores;
mod commands;
mod editing;
mod exporting;
mod moving;
mod opening;
mod platform;
mod playing;
mod repaint;
mod replays;
mod sitting;
mod sorting;
mod teaching;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use iced::{Event, Size, Subscription, Task, Theme, event, keyboard, mouse, theme, window};
use oblong::model::City;
use oblong::present::figure::{BODY, DARK, ExportedPicture, FONTS, LIGHT, Palette};
use oblong::store::archive::CityStatus;
use replays::{Replayed, Replays, Ticket};

use super::keys::{self, Command};
use super::workbench::screens::{self, Screens};
use crate::cli::{self, Arguments, Failure};
use crate::window::chair::desk;
use crate::window::dialog::{export, open};
use crate::window::jobs::{Job, Step};
use crate::window::lesson;
use crate::window::screen::Screen;
use crate::window::widget::{SANS, rgba, theme_of};
use crate::window::workbench::dialog::{add_step, find, new_game, rename};
use crate::window::workbench::screen::{Action, editor, loops, sidebar};
use crate::window::workbench::workspace::library::SaveSource;
use crate::window::workbench::workspace::state::WindowState;
use crate::window::workbench::workspace::{Pane, Workspace, state};

const FIRST_SIZE: Size = Size::new(1440.0, 900.0);
const LARGEST: Size = Size::new(3840.0, 2160.0);
const SMALLEST: Size = Size::new(1100.0, 680.0);

pub struct App {
    city: Arc<City>,
    status: CityStatus,
    /// The city of an old term that is being replayed in this one, until that is open.
    played_in: Option<Arc<City>>,
    /// How many times it has been read again. A result of any but the last is stale.
    reloads: u64,
    reloading: Option<Job>,
    data_folder: Option<PathBuf>,
    downloads: Option<PathBuf>,
    palette: &'static Palette,
    theme: Theme,
    window: Size,
    /// None until the first term has been replayed.
    workspace: Option<Workspace>,
    /// For an import or a class: the screen to go to once that term is open.
    first_screen: Option<Screen>,
    screens: Screens,
    sidebar: sidebar::Sidebar,
    /// With the panes to go back to if it is cancelled.
    editor: Option<(editor::Editor, [Pane; 2])>,
    dialog: Option<Dialog>,
    notices: Vec<Notice>,
    replays: Replays,
    repaint: repaint::Repaint,
    sitting: Option<sitting::Sitting>,
    /// While there is one, it has the whole window.
    lesson: Option<lesson::Presentation>,
    fills_the_screen: bool,
    undo: Option<chores::Undo>,
    session: WindowState,
    written_session: WindowState,
    session_file: Option<PathBuf>,
}

enum Dialog {
    Open(open::Open),
    Find(find::Find),
    Rename(rename::Rename),
    NewGame(new_game::NewGame),
    Export(export::Export),
    AddStep(add_step::AddStep),
    Leaving,
    Help,
}

#[derive(Debug, Clone, PartialEq)]
enum Notice {
    Done(String),
    Problem(String),
}

/// What the window starts from.
#[derive(Clone)]
struct Launch {
    city: Arc<City>,
    status: CityStatus,
    saves: Vec<PathBuf>,
    data_folder: Option<PathBuf>,
    downloads: Option<PathBuf>,
    session_file: Option<PathBuf>,
    size: Size,
}

#[derive(Debug, Clone)]
pub enum Message {
    Screen(screens::Message),
    Sidebar(sidebar::Message),
    Editor(editor::Message),
    Open(open::Message),
    Find(find::Message),
    Rename(rename::Message),
    NewGame(new_game::Message),
    Export(export::Message),
    /// The pictures on the screen.
    Gathered(Vec<ExportedPicture>),
    AddStep(add_step::Message),
    Lesson(lesson::Message),
    Begin(new_game::Begin),
    Chair(desk::Message),
    Tick(Instant),
    Leave(playing::Leaving),
    Act(Action),
    Key(Command),
    /// Work in the background has got on.
    Woken,
    Replay(Ticket, Step<Replayed>),
    NoDesktopDialog,
    /// A file in the city's folder has been saved.
    Edited,
    Reloaded(u64, editing::Reloaded),
    DismissNotices,
    /// Stops the work in the background, or lets it go on.
    Stop(bool),
    Quit,
    Resized(Size),
    SystemTheme(theme::Mode),
}

pub fn launch(arguments: Arguments) -> Result<(), Failure> {
    const NO_DISPLAY: &str = "There is no display to open the workbench on. The commands need none: see oblong --help.";
    if !platform::has_display() {
        return Err(Failure::refused(NO_DISPLAY));
    }
    let (data_folder, city) = (oblong::store::paths::data_folder(), cli::load_city(arguments.city.as_deref())?);
    let status = arguments.city.map_or(CityStatus::BuiltIn, CityStatus::InFolder);
    let session_file = data_folder.as_deref().map(|folder| state::file_in(folder, &city, &status));
    let size = session_file
        .as_deref()
        .and_then(WindowState::window_size)
        .map_or(FIRST_SIZE, |size| size.max(SMALLEST).min(LARGEST));
    let launch = Launch {
        city,
        status,
        saves: arguments.saves,
        session_file,
        data_folder,
        downloads: directories::UserDirs::new().and_then(|user| Some(user.download_dir()?.to_owned())),
        size,
    };
    platform::choose_renderer(arguments.renderer);
    platform::explain_failure_to_connect(NO_DISPLAY);
    iced::application(move || App::new(launch.clone()), App::update, App::view)
        .settings(settings())
        .window(window::Settings { size, min_size: Some(SMALLEST), ..platform::window_settings() })
        .exit_on_close_request(false)
        .title(App::title)
        .theme(|app: &App| app.theme.clone())
        .style(App::style)
        .subscription(App::subscription)
        .run()
        .map_err(|error| Failure::refused(format!("The window could not be opened: {error}. Try --renderer software.")))
}

fn settings() -> iced::Settings {
    iced::Settings {
        fonts: FONTS.map(Into::into).into(),
        default_font: SANS,
        default_text_size: BODY.into(),
        antialiasing: true,
        ..Default::default()
    }
}

impl App {
    fn new(launch: Launch) -> (App, Task<Message>) {
        let (session, note) = launch.session_file.as_deref().map(WindowState::load).unwrap_or_default();
        let palette = if session.is_dark == Some(true) { &DARK } else { &LIGHT };
        let mut app = App {
            city: launch.city,
            status: launch.status,
            played_in: None,
            reloads: 0,
            reloading: None,
            data_folder: launch.data_folder,
            downloads: launch.downloads,
            lesson: None,
            fills_the_screen: false,
            palette,
            theme: theme_of(palette),
            window: launch.size,
            workspace: None,
            first_screen: None,
            screens: Screens::default(),
            sidebar: Default::default(),
            editor: None,
            dialog: None,
            notices: Vec::from_iter(note.map(Notice::Problem)),
            replays: Replays::default(),
            repaint: Default::default(),
            sitting: None,
            undo: None,
            written_session: session.clone(),
            session,
            session_file: launch.session_file,
        };
        let was_playing = app.session.game.as_mut().is_some_and(|game| std::mem::take(&mut game.is_in_chair))
            && launch.saves.is_empty();
        let resuming = if was_playing { app.seat(new_game::Begin::Resume) } else { Task::none() };
        let opening = app.open_at_launch(launch.saves);
        (app, Task::batch([resuming, opening, iced::system::theme().map(Message::SystemTheme)]))
    }

    fn title(&self) -> String {
        self.workspace.as_ref().map_or("Oblong".into(), |workspace| format!("{} – Oblong", workspace.in_pane(0).name))
    }

    fn style(&self, _: &Theme) -> theme::Style {
        theme::Style {
            background_color: self.repaint.ground(rgba(self.palette.paper)),
            text_color: rgba(self.palette.ink),
        }
    }

    /// Frames and ticks are asked for only while something is playing, so that an idle window costs nothing.
    fn subscription(&self) -> Subscription<Message> {
        let frame = |now| Message::Screen(screens::Message::Loops(loops::Message::Frame(now)));
        let frames = self.screens.loops.is_playing().then(|| window::frames().map(frame));
        let turning = self.lesson.as_ref().filter(|lesson| lesson.is_playing() && self.dialog.is_none());
        let frames =
            turning.map(|_| window::frames().map(|now| Message::Lesson(lesson::Message::Frame(now)))).or(frames);
        let is_running = self.is_in_chair()
            && self.lesson.is_none()
            && self.dialog.is_none()
            && self.sitting.as_ref().is_some_and(sitting::Sitting::is_running);
        let ticks = is_running.then(|| Subscription::run(sitting::ticks).map(Message::Tick));
        let edits = self
            .city_folder()
            .cloned()
            .map(|folder| Subscription::run_with(folder, editing::edits).map(|()| Message::Edited));
        Subscription::batch(
            [event::listen_with(|event, status, _| hear(event, status))]
                .into_iter()
                .chain(frames)
                .chain(ticks)
                .chain(edits),
        )
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        let task = self.handle(message);
        if let Some(lesson) = &mut self.lesson {
            self.screens.suspend();
            self.repaint.follow_lesson(lesson.place());
            return Task::batch([task, lesson.refresh(self.palette, self.window).map(|()| Message::Woken)]);
        }
        let is_in_chair = self.is_in_chair();
        if let Some(sitting) = self.sitting.as_mut().filter(|_| is_in_chair) {
            self.screens.suspend();
            sitting.keep_up();
            self.repaint.follow_chair(sitting.chair.matter, sitting.chair.tab);
            return Task::batch([task, sitting.chair.refresh(self.palette, self.window).map(|()| Message::Woken)]);
        }
        let Some(screen) = self.workspace.as_ref().map(|workspace| workspace.selection.location.screen) else {
            return task;
        };
        if self.screens.up != Some(screen) {
            self.arrive(screen);
        }
        let Some(workspace) = &self.workspace else { return task };
        self.repaint.follow(workspace);
        if screen == Screen::Timelines && self.editor.is_none() {
            self.sidebar.refresh(workspace);
        } else {
            self.sidebar.suspend();
        }
        Task::batch([task, self.screens.refresh(workspace).map(|()| Message::Woken)])
    }

    fn arrive(&mut self, screen: Screen) {
        self.workspace.iter_mut().for_each(|workspace| workspace.is_stopped = false);
        self.notices.retain(|notice| matches!(notice, Notice::Problem(_)) || screen == Screen::WhatIf);
        if screen == Screen::Start {
            let mut start = std::mem::take(&mut self.screens.start);
            start.list_files(
                &self.city,
                matches!(self.status, CityStatus::BuiltIn),
                &self.session.recent,
                self.data_folder.as_deref(),
                |source| self.is_hidden(source),
            );
            self.screens.start = start;
        }
        if screen == Screen::Class {
            self.recall_class();
        }
        // Not only on closing, since a window is as often killed as closed.
        self.write_session();
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        let action = match (message, &mut self.workspace, &mut self.dialog) {
            (Message::Key(command), ..) => return self.obey(command),
            (Message::Replay(ticket, step), ..) => return self.receive(ticket, step),
            (Message::Edited, ..) => return self.reload_city(),
            (Message::Reloaded(number, reloaded), ..) if number == self.reloads => return self.take_reloaded(reloaded),
            (Message::Editor(message), ..) => return self.tell_editor(message),
            (Message::Open(open::Message::Browse(is_for_a_folder)), ..) => return opening::browse(is_for_a_folder),
            (Message::Export(export::Message::Browse), ..) => return exporting::browse(),
            (Message::Export(message), _, Some(Dialog::Export(dialog))) => dialog.update(message, self.palette),
            (Message::AddStep(add_step::Message::Add), ..) => {
                self.add_step();
                None
            }
            (Message::AddStep(message), _, Some(Dialog::AddStep(dialog))) => dialog.update(message),
            (Message::Lesson(message), ..) => self.lesson.as_mut().and_then(|lesson| lesson.update(message)),
            (Message::Sidebar(message), Some(workspace), _) => {
                let (action, task) = self.sidebar.update(message, workspace);
                return Task::batch([task.map(Message::Sidebar), self.act_on(action)]);
            }
            (Message::Chair(message), ..) => return self.tell_chair(message),
            (Message::Begin(seat), ..) => return self.seat(seat),
            (Message::Leave(leaving), ..) => return self.leave(leaving),
            (Message::NewGame(message), _, Some(Dialog::NewGame(dialog))) => {
                return dialog.update(message).map_or_else(Task::none, |seat| self.seat(seat));
            }
            (Message::Tick(now), ..) => {
                self.with_sitting(|sitting| sitting.tick(now));
                None
            }
            (Message::Quit, ..) => {
                // If the game cannot be saved, the window says so and stays; asked again, it goes.
                let was_told = self
                    .notices
                    .iter()
                    .any(|notice| matches!(notice, Notice::Problem(words) if words.starts_with(playing::NOT_SAVED)));
                if !self.with_sitting(sitting::Sitting::save) && !was_told {
                    return Task::none();
                }
                self.close_editor();
                self.write_session();
                return iced::exit();
            }
            (Message::Act(action) | Message::Rename(rename::Message::Ask(action)), ..) => Some(action),
            (Message::Screen(message), Some(workspace), _) => self.screens.update(message, workspace),
            (Message::Open(message), _, Some(Dialog::Open(open))) => open.update(message),
            (Message::Find(message), _, Some(Dialog::Find(find))) => find.update(message),
            (message, ..) => {
                self.take_note(message);
                None
            }
        };
        self.act_on(action)
    }

    /// The messages from which nothing follows.
    fn take_note(&mut self, message: Message) {
        const NO_DIALOG: &str = "This desktop has no file dialog. Type the path instead";
        match (message, &mut self.dialog) {
            (Message::Rename(rename::Message::Typed(name)), Some(Dialog::Rename(rename))) => rename.name = name,
            (Message::NoDesktopDialog, Some(Dialog::Open(open))) => {
                open.problem = Some(format!("{NO_DIALOG}, or drop the file on the window."))
            }
            (Message::NoDesktopDialog, Some(Dialog::Export(export))) => {
                export.outcome = Some(Err(format!("{NO_DIALOG}.")))
            }
            (Message::Gathered(pictures), _) => self.offer(pictures),
            (Message::DismissNotices, _) => self.notices.clear(),
            (Message::Stop(is_stopped), _) if !self.replays.cancel() => {
                self.workspace.iter_mut().for_each(|workspace| workspace.is_stopped = is_stopped);
            }
            (Message::Resized(size), _) => {
                self.window = size;
                self.workspace.iter_mut().for_each(|workspace| workspace.window = size);
            }
            (Message::SystemTheme(theme::Mode::Dark), _) if self.session.is_dark.is_none() => self.set_palette(&DARK),
            _ => {}
        }
    }

    fn set_palette(&mut self, palette: &'static Palette) {
        (self.palette, self.theme) = (palette, theme_of(palette));
        self.workspace.iter_mut().for_each(|workspace| workspace.palette = palette);
    }
}

fn hear(event: Event, status: event::Status) -> Option<Message> {
    match event {
        Event::Keyboard(keyboard::Event::KeyPressed { modified_key, modifiers, .. }) => {
            // A field that is being typed in keeps its keys, but for those that leave it.
            let command = keys::command(&modified_key, modifiers)?;
            let leaves = matches!(command, Command::Escape | Command::Tab(_) | Command::Screen(_));
            (status == event::Status::Ignored || leaves).then_some(Message::Key(command))
        }
        Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Back)) => Some(Message::Key(Command::History(false))),
        Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Forward)) => Some(Message::Key(Command::History(true))),
        Event::Window(window::Event::CloseRequested) => Some(Message::Quit),
        Event::Window(window::Event::FileDropped(path)) => Some(Message::Act(Action::Open(SaveSource::File(path)))),
        Event::Window(window::Event::Resized(size) | window::Event::Opened { size, .. }) => {
            Some(Message::Resized(size))
        }
        _ => None,
    }
}
