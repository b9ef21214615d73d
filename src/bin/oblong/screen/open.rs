//! Opening a term: by the system's dialog, by a typed path, or from the samples and the branches kept from them.

use std::path::{Path, PathBuf};

use iced::widget::{column, row, space, text};
use iced::{Center, Element, Fill};

use super::Action;
use crate::widget::controls::{caption, field, heading, item, plain, scrolled, small, tinted, toggle};
use crate::workspace::library::{Source, saves_folder};

pub const PATH_FIELD: &str = "path";

pub struct Open {
    path: String,
    pub problem: Option<String>,
    shelves: Vec<(&'static str, Vec<Listed>)>,
}

struct Listed {
    source: Source,
    name: String,
    detail: String,
}

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String),
    Submitted,
    Browse,
    Ask(Action),
}

impl Open {
    /// The samples belong to the built-in city, and are left out for any other.
    pub fn new(with_samples: bool, data_folder: Option<&Path>) -> Open {
        let kept = data_folder.and_then(|folder| std::fs::read_dir(saves_folder(folder)).ok());
        let kept = kept.into_iter().flatten().flatten().map(|entry| Source::File(entry.path()));
        let shelves =
            vec![("Samples", list(Source::samples().filter(|_| with_samples))), ("In your data folder", list(kept))];
        Open { path: String::new(), problem: None, shelves }
    }

    /// `Message::Browse` is the app's to answer.
    pub fn update(&mut self, message: Message) -> Option<Action> {
        self.problem = None;
        match message {
            Message::Typed(path) => self.path = path,
            Message::Submitted if !self.path.trim().is_empty() => {
                return Some(Action::Open(Source::File(expanded(&self.path))));
            }
            Message::Submitted | Message::Browse => {}
            Message::Ask(action) => return Some(action),
        }
        None
    }

    pub fn view(&self) -> Element<'_, Message> {
        let path = field("Type the path of a save", &self.path)
            .id(PATH_FIELD)
            .on_input(Message::Typed)
            .on_submit(Message::Submitted);
        let open = plain("Open this path").on_press_maybe((!self.path.trim().is_empty()).then_some(Message::Submitted));
        let shelves = self.shelves.iter().filter(|shelf| !shelf.1.is_empty()).map(|(name, saves)| {
            let rows = saves.iter().map(|save| {
                let line = row![text(&save.name).width(Fill), small(&save.detail)].spacing(12).align_y(Center);
                item(line, false).padding([7, 8]).on_press(Message::Ask(Action::Open(save.source.clone()))).into()
            });
            column![caption(name)].extend(rows).spacing(2).into()
        });
        column![
            row![
                heading("Open a term", 26.0),
                space::horizontal(),
                plain("Close").on_press(Message::Ask(Action::Close))
            ],
            row![toggle("Browse…", true).on_press(Message::Browse), path, open].spacing(8).align_y(Center),
            match &self.problem {
                Some(problem) => tinted(problem, |palette| palette.alarm),
                None => small("You can also drop a save on the window."),
            },
            iced::widget::container(scrolled(column(shelves).spacing(14))).max_height(380),
        ]
        .spacing(12)
        .width(620)
        .into()
    }
}

fn list(sources: impl Iterator<Item = Source>) -> Vec<Listed> {
    let describe = |source: Source| {
        let found = source.read().ok()?;
        let kind = if found.save.parent.is_some() { "a branch, " } else { "" };
        let detail = format!("{kind}up to {}", (found.save.hour - 1).max(oblong::Hour(0)).week_name());
        Some(Listed { source, name: found.name, detail })
    };
    let mut listed: Vec<Listed> = sources.filter_map(describe).collect();
    listed.sort_by(|a, b| a.name.cmp(&b.name));
    listed
}

/// As a shell would read it: without the quotes that a file manager adds, and with `~` for the home folder.
fn expanded(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
