//! Opening a file: by the system's dialog, or by a typed path.

use std::path::{Path, PathBuf};

use iced::widget::{column, row, space};
use iced::{Center, Element};

use crate::window::widget::{field, heading, plain, small, tinted, toggle};
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::library::SaveSource;

pub const PATH_FIELD: &str = "path";

#[derive(Default)]
pub struct Open {
    path: String,
    pub problem: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String),
    Submitted,
    /// Whether it is for a folder.
    Browse(bool),
    Ask(Action),
}

impl Open {
    /// `Message::Browse` is the app's to answer.
    pub fn update(&mut self, message: Message) -> Option<Action> {
        self.problem = None;
        match message {
            Message::Typed(path) => self.path = path,
            Message::Submitted if !self.path.trim().is_empty() => {
                return Some(Action::Open(SaveSource::File(expanded(&self.path))));
            }
            Message::Submitted | Message::Browse(_) => {}
            Message::Ask(action) => return Some(action),
        }
        None
    }

    pub fn view(&self) -> Element<'_, Message> {
        let path =
            field("Type a path", &self.path).id(PATH_FIELD).on_input(Message::Typed).on_submit(Message::Submitted);
        let open = plain("Open this path").on_press_maybe((!self.path.trim().is_empty()).then_some(Message::Submitted));
        column![
            row![
                heading("Open", 26.0),
                space::horizontal(),
                plain("Close").on_press(Message::Ask(Action::Close))
            ],
            row![toggle("Browse…", true).on_press(Message::Browse(false)), plain("A folder…").on_press(Message::Browse(true)), path, open].spacing(8).align_y(Center),
            match &self.problem {
                Some(problem) => tinted(problem, |palette| palette.alarm),
                None => small(
                    "A save, a lesson, another tool’s diagram, a city’s folder, or a class’s folder of saves. You can also drop any of them on the window."
                ),
            },
        ]
        .spacing(12)
        .width(620)
        .into()
    }
}

/// As a shell would read it: without the quotes that a file manager adds, and with `~` for the home folder.
pub fn expanded(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
