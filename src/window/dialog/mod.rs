//! The dialogs that belong to no one mode: *Open*, *Export*, *View*, handing in, and the list of
//! keys.

pub mod class_file;
pub mod export;
pub mod hand_in;
mod help;
pub mod open;
pub mod view;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use export::{Export, Form};
use iced::{Element, Task};
use oblong::model::Manner;
use oblong::present::figure::Palette;
use open::Open;

use super::keys::Command;

pub enum Dialog {
    Open(Open),
    Export(Export),
    View(view::View),
    Help,
}

#[derive(Debug, Clone)]
pub enum Message {
    /// Into the dialog's field for a path.
    Typed(String),
    Picture(usize, Form),
    Report,
    /// The desktop's own dialog was asked for, and there is none.
    NoDesktopDialog,
    /// Does what a key does, and leaves *View* up.
    Obey(Command),
    Ask(Action),
}

#[derive(Debug, Clone)]
pub enum Action {
    Close,
    Browse(Browse),
    Open(PathBuf),
    Export(ExportFile),
    Report,
    /// Exports the left pane's term with its city inside.
    Pack,
    AddStep,
}

/// What the desktop's own dialog is asked for.
#[derive(Debug, Clone, Copy)]
pub enum Browse {
    File,
    Folder,
    ExportFolder,
}

/// Something to be taken away.
#[derive(Debug, Clone)]
pub struct ExportFile {
    pub name: String,
    pub ending: &'static str,
    pub bytes: Vec<u8>,
}

impl Dialog {
    pub fn update(&mut self, message: Message, palette: &Palette) -> Option<Action> {
        const NO_DIALOG: &str = "This desktop has no file dialog. Type the path instead";
        match (message, self) {
            (Message::Report, Dialog::Export(export)) => {
                export.outcome = Some(Ok(
                    "Replaying the term without each decision and each loop…".into(),
                ));
                return Some(Action::Report);
            }
            (Message::Ask(action), _) => return Some(action),
            (Message::Typed(path), Dialog::Open(open)) => {
                *open = Open {
                    path,
                    problem: None,
                }
            }
            (Message::Typed(folder), Dialog::Export(export)) => export.folder = folder,
            (Message::Picture(at, form), Dialog::Export(export)) => {
                return export.picture(at, form, palette);
            }
            (Message::NoDesktopDialog, Dialog::Open(open)) => {
                open.problem = Some(format!("{NO_DIALOG}, or drop the file on the window."))
            }
            (Message::NoDesktopDialog, Dialog::Export(export)) => {
                export.outcome = Some(Err(format!("{NO_DIALOG}.")))
            }
            _ => {}
        }
        None
    }

    pub fn view(&self, manner: Manner) -> Element<'_, Message> {
        match self {
            Dialog::Open(open) => open.view(),
            Dialog::Export(export) => export.view(manner),
            Dialog::View(view) => view.view(),
            Dialog::Help => help::view(manner).map(Message::Ask),
        }
    }
}

pub fn browse(what: Browse) -> Task<Message> {
    let dialog = |title| rfd::AsyncFileDialog::new().set_title(title);
    let open = |path: &Path| Message::Ask(Action::Open(path.to_owned()));
    let typed = |path: &Path| Message::Typed(path.display().to_string());
    match what {
        Browse::File => ask_the_desktop(dialog("Open").pick_file(), open),
        Browse::Folder => ask_the_desktop(dialog("Open").pick_folder(), open),
        Browse::ExportFolder => ask_the_desktop(dialog("Export into").pick_folder(), typed),
    }
}

/// With no dialog service, the answer is that of Cancel, but comes sooner than anyone could press
/// it.
pub fn ask_the_desktop(
    dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    chosen: fn(&Path) -> Message,
) -> Task<Message> {
    let asked = Instant::now();
    let answer = Task::perform(dialog, move |answer| match answer {
        Some(answer) => Some(chosen(answer.path())),
        None => (asked.elapsed() < Duration::from_millis(400)).then_some(Message::NoDesktopDialog),
    });
    answer.and_then(Task::done)
}

/// As a shell would read it: without the quotes that a file manager adds, and with `~` for the home
/// folder.
pub fn expanded(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
