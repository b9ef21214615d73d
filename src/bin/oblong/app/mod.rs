//! The window's state and its one `update`. Screens ask; only this module changes the workspace.

mod commands;
mod keys;
mod platform;
mod replays;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use iced::{Event, Size, Subscription, Task, Theme, event, keyboard, theme, window};
use oblong::{City, Save};

use crate::cli::{self, Arguments, Failure};
use crate::screen::{Action, editor, open, sidebar, timelines};
use crate::widget::axis::Gesture;
use crate::widget::theme::{BODY, DARK, FONTS, LIGHT, Palette, SANS};
use crate::workspace::background::Step;
use crate::workspace::library::{self, FIRST_SAMPLE, Found, Source};
use crate::workspace::shelf::Home;
use crate::workspace::{Pane, Workspace};
use replays::{Replayed, Replays, Ticket};

const FIRST_SIZE: Size = Size::new(1440.0, 900.0);
const SMALLEST: Size = Size::new(1100.0, 680.0);

pub struct App {
    city: Arc<City>,
    has_built_in_city: bool,
    data_folder: Option<PathBuf>,
    palette: &'static Palette,
    theme: Theme,
    window: Size,
    /// None until the first term has been replayed.
    workspace: Option<Workspace>,
    timelines: timelines::Timelines,
    sidebar: sidebar::Sidebar,
    /// With the panes to go back to if it is cancelled.
    editor: Option<(editor::Editor, [Pane; 2])>,
    dialog: Option<Dialog>,
    notices: Vec<Notice>,
    replays: Replays,
}

enum Dialog {
    Open(open::Open),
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
    has_built_in_city: bool,
    saves: Vec<PathBuf>,
    data_folder: Option<PathBuf>,
    size: Size,
}

#[derive(Debug, Clone)]
pub enum Message {
    Timelines(timelines::Message),
    Sidebar(sidebar::Message),
    Editor(editor::Message),
    Open(open::Message),
    Act(Action),
    Key(keys::Command),
    Replay(Ticket, Step<Replayed>),
    /// What the system's dialog gave, and how long it took.
    Browsed(Option<PathBuf>, Duration),
    DismissNotices,
    CancelReplays,
    Resized(Size),
    SystemTheme(theme::Mode),
}

pub fn launch(arguments: Arguments) -> Result<(), Failure> {
    const NO_DISPLAY: &str = "There is no display to open the workbench on. The commands need none: see oblong --help.";
    if !platform::has_display() {
        return Err(Failure::refused(NO_DISPLAY));
    }
    let launch = Launch {
        city: cli::load_city(arguments.city.as_deref())?,
        has_built_in_city: arguments.city.is_none(),
        saves: arguments.saves,
        data_folder: library::data_folder(),
        size: FIRST_SIZE,
    };
    platform::choose_renderer(arguments.renderer);
    platform::explain_failure_to_connect(NO_DISPLAY);
    iced::application(move || App::new(launch.clone()), App::update, App::view)
        .settings(settings())
        .window(window::Settings { size: FIRST_SIZE, min_size: Some(SMALLEST), ..Default::default() })
        .title(App::title)
        .theme(|app: &App| app.theme.clone())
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

/// The option after `current`, going round.
pub fn next<T: Copy + PartialEq>(options: &[T], current: T) -> T {
    options[options.iter().position(|&option| option == current).map_or(0, |at| (at + 1) % options.len())]
}

impl App {
    fn new(launch: Launch) -> (App, Task<Message>) {
        let mut app = App {
            city: launch.city,
            has_built_in_city: launch.has_built_in_city,
            data_folder: launch.data_folder,
            palette: &LIGHT,
            theme: LIGHT.theme(),
            window: launch.size,
            workspace: None,
            timelines: Default::default(),
            sidebar: Default::default(),
            editor: None,
            dialog: None,
            notices: Vec::new(),
            replays: Replays::default(),
        };
        let sources: Vec<Source> = launch.saves.into_iter().map(Source::File).collect();
        let mut opening = app.open(&sources);
        if opening.units() == 0 {
            opening = app.open_a_first_term();
        }
        (app, Task::batch([opening, iced::system::theme().map(Message::SystemTheme)]))
    }

    /// The samples belong to the built-in city, so any other opens on a term of its own.
    fn open_a_first_term(&mut self) -> Task<Message> {
        if self.has_built_in_city {
            return self.open(&[Source::Sample(FIRST_SAMPLE.into())]);
        }
        let save = Save::new(1, self.city.whole_span().end);
        self.replay_lines(vec![vec![Found { name: "Nobody in the chair".into(), save, home: Home::BuiltIn }]])
    }

    fn title(&self) -> String {
        self.workspace.as_ref().map_or("Oblong".into(), |workspace| format!("{} – Oblong", workspace.entry(0).name))
    }

    fn subscription(&self) -> Subscription<Message> {
        event::listen_with(|event, status, _| hear(event, status))
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        let task = self.handle(message);
        let Some(workspace) = &self.workspace else { return task };
        if self.editor.is_none() {
            self.sidebar.refresh(workspace);
        }
        Task::batch([task, self.timelines.refresh(workspace).map(Message::Timelines)])
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        match (message, &mut self.workspace, &mut self.dialog) {
            (Message::Act(action), ..) => return self.act(action),
            (Message::Key(command), ..) => return self.obey(command),
            (Message::Replay(ticket, step), ..) => return self.receive(ticket, step),
            (Message::Timelines(message), ..) => {
                let action = self.timelines.update(message);
                return self.act_on(action);
            }
            (Message::Sidebar(message), Some(workspace), _) => {
                let (action, task) = self.sidebar.update(message, workspace);
                return Task::batch([task.map(Message::Sidebar), self.act_on(action)]);
            }
            (Message::Editor(message), Some(workspace), _) => {
                let action = self.editor.as_mut().and_then(|(editor, _)| editor.update(message, workspace));
                return self.act_on(action);
            }
            (Message::Open(open::Message::Browse), ..) => return browse(),
            (Message::Open(message), _, Some(Dialog::Open(open))) => {
                let action = open.update(message);
                return self.act_on(action);
            }
            (Message::Browsed(Some(path), _), ..) => return self.open(&[Source::File(path)]),
            // With no dialog service, the answer is that of Cancel, but comes sooner than anyone could press it.
            (Message::Browsed(None, waited), _, Some(Dialog::Open(open))) if waited < Duration::from_millis(400) => {
                open.problem = Some(
                    "This desktop has no file dialog. Type the path instead, or drop the file on the window.".into(),
                );
            }
            (Message::DismissNotices, ..) => self.notices.clear(),
            (Message::CancelReplays, ..) => _ = self.replays.cancel(),
            (Message::Resized(size), workspace, _) => {
                self.window = size;
                workspace.iter_mut().for_each(|workspace| workspace.window = size);
            }
            (Message::SystemTheme(theme::Mode::Dark), ..) => self.set_palette(&DARK),
            (
                Message::Sidebar(_)
                | Message::Editor(_)
                | Message::Open(_)
                | Message::Browsed(..)
                | Message::SystemTheme(_),
                ..,
            ) => {}
        }
        Task::none()
    }

    fn act_on(&mut self, action: Option<Action>) -> Task<Message> {
        action.map_or_else(Task::none, |action| self.act(action))
    }

    fn act(&mut self, action: Action) -> Task<Message> {
        match action {
            Action::Open(source) => return self.open(&[source]),
            Action::Preview(parent, change) => return self.preview(parent, change),
            Action::Keep(parent, change) => return self.keep(parent, &change),
            Action::Edit(number, hour) => return self.edit(number, hour),
            Action::ShowNotes(id) => {
                self.notices = self
                    .workspace
                    .iter()
                    .flat_map(|workspace| workspace.shelf[id].term.notes())
                    .map(Notice::Problem)
                    .collect();
            }
            Action::Close if self.dialog.is_some() => self.dialog = None,
            Action::Close => self.close_editor(),
            action => self.workspace.iter_mut().for_each(|workspace| change_view(workspace, &action)),
        }
        Task::none()
    }

    fn edit(&mut self, number: Option<usize>, hour: Option<oblong::Hour>) -> Task<Message> {
        let is_open_on_it = |workspace: &Workspace, editor: &editor::Editor| {
            number.is_some() && editor.number() == number && editor.source == workspace.panes[0].term
        };
        let mut tasks = Vec::new();
        if !self
            .workspace
            .as_ref()
            .zip(self.editor.as_ref())
            .is_some_and(|(workspace, (editor, _))| is_open_on_it(workspace, editor))
        {
            let left = self.workspace.as_ref().map(|workspace| workspace.panes[0].term);
            self.close_editor();
            let Some((workspace, left)) = self.workspace.as_ref().zip(left) else { return Task::none() };
            // A draft on the left has just been closed, and its decisions with it.
            let (source, number) = if workspace.shelf.iter().any(|(id, _)| id == left) {
                (left, number)
            } else {
                (workspace.panes[0].term, None)
            };
            self.editor = Some((editor::Editor::new(source), workspace.panes));
            tasks.extend(number.map(|number| self.handle(Message::Editor(editor::Message::Chose(number)))));
        }
        tasks.extend(hour.map(|hour| self.handle(Message::Editor(editor::Message::When(hour)))));
        Task::batch(tasks)
    }

    /// Throws away the draft, and puts the panes back as they were.
    fn close_editor(&mut self) {
        self.replays.cancel_preview();
        if let Some(((_, panes), workspace)) = self.editor.take().zip(self.workspace.as_mut()) {
            workspace.keeping_the_view(|workspace| {
                workspace.panes = panes;
                workspace.shelf.discard_draft();
            });
        }
    }

    fn set_palette(&mut self, palette: &'static Palette) {
        (self.palette, self.theme) = (palette, palette.theme());
        self.workspace.iter_mut().for_each(|workspace| workspace.palette = palette);
    }
}

/// The actions that change only what is looked at.
fn change_view(workspace: &mut Workspace, action: &Action) {
    let (lived, whole_term, selection) = (workspace.lived(), workspace.whole_term(), &mut workspace.selection);
    match *action {
        Action::Time(gesture) => selection.apply(gesture, lived, whole_term),
        Action::LookAt(span) => selection.look_at(span, lived),
        Action::Select(variable) => selection.select(variable),
        Action::SelectAt(variable, hour) => {
            selection.select(variable);
            selection.apply(Gesture::Point(hour), lived, whole_term);
        }
        Action::StepToCause(cause, wait) => selection.step_to_cause(cause, wait, lived),
        Action::ReturnToCrumb(crumb) => {
            workspace.keeping_the_view(|workspace| workspace.selection.return_to_crumb(crumb))
        }
        Action::PutInPane(0, id) => workspace.compare(id, workspace.panes[1].term),
        Action::PutInPane(_, id) => workspace.compare(workspace.panes[0].term, id),
        Action::Compare(left, right) => workspace.compare(left, right),
        Action::SetAccounts(pane, accounts) => workspace.panes[pane].accounts = accounts,
        Action::Show(id) => workspace.show(id),
        Action::Open(_)
        | Action::Preview(..)
        | Action::Keep(..)
        | Action::Edit(..)
        | Action::ShowNotes(_)
        | Action::Close => {}
    }
}

fn hear(event: Event, status: event::Status) -> Option<Message> {
    match event {
        Event::Keyboard(keyboard::Event::KeyPressed { modified_key, modifiers, .. }) => {
            // A field that is being typed in keeps its keys, but for the one that leaves it.
            let command = keys::command(&modified_key, modifiers)?;
            (status == event::Status::Ignored || command == keys::Command::Escape).then_some(Message::Key(command))
        }
        Event::Window(window::Event::FileDropped(path)) => Some(Message::Act(Action::Open(Source::File(path)))),
        Event::Window(window::Event::Resized(size) | window::Event::Opened { size, .. }) => {
            Some(Message::Resized(size))
        }
        _ => None,
    }
}

fn browse() -> Task<Message> {
    let asked = Instant::now();
    let dialog = rfd::AsyncFileDialog::new().set_title("Open a term").add_filter("Saves", &["json"]);
    Task::perform(dialog.pick_file(), move |file| {
        Message::Browsed(file.map(|file| file.path().to_owned()), asked.elapsed())
    })
}
