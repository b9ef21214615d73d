//! Opening a file: by the system's dialog, or by a typed path.

use iced::widget::{column, row, space};
use iced::{Center, Element};

use super::{Action, Browse, Message, expanded};
use crate::window::widget::{field, heading, plain, small, tinted, toggle};

pub const PATH_FIELD: &str = "path";
const HINT: &str = "A save, a lesson, an assignment, another tool’s diagram, a city’s folder, or a class’s folder of hand-ins. You can also drop any of them on the window.";

#[derive(Default)]
pub struct Open {
    pub path: String,
    pub problem: Option<String>,
}

impl Open {
    pub fn view(&self) -> Element<'_, Message> {
        let typed = (!self.path.trim().is_empty())
            .then(|| Message::Ask(Action::Open(expanded(&self.path))));
        let submitted = typed
            .clone()
            .unwrap_or_else(|| Message::Typed(self.path.clone()));
        let path = field("Type a path", &self.path)
            .id(PATH_FIELD)
            .on_input(Message::Typed)
            .on_submit(submitted);
        let browse = |label, is_inked, what| {
            toggle(label, is_inked).on_press(Message::Ask(Action::Browse(what)))
        };
        let ways = row![
            browse("Browse…", true, Browse::File),
            browse("A folder…", false, Browse::Folder),
            path,
            plain("Open this path").on_press_maybe(typed)
        ];
        column![
            row![
                heading("Open", 26.0),
                space::horizontal(),
                plain("Close").on_press(Message::Ask(Action::Close))
            ],
            ways.spacing(8).align_y(Center),
            match &self.problem {
                Some(problem) => tinted(problem, |palette| palette.alarm),
                None => small(HINT),
            }
        ]
        .spacing(12)
        .width(620)
        .into()
    }
}
