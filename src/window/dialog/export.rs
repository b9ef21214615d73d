//! Taking things away: each picture on the screen, a report, the term with its city, or the view as a lesson's step.

use std::path::PathBuf;

use iced::widget::{column, container, row, space, text};
use iced::{Center, Element, Fill};
use oblong::present::figure::{ExportedPicture, Palette, fitted_name};

use super::open::expanded;
use crate::window::widget::{caption, field, heading, muted, plain, png, scrolled, tinted};
use crate::window::workbench::screen::Action;

pub const FOLDER_FIELD: &str = "folder";

pub struct Export {
    pictures: Vec<ExportedPicture>,
    folder: String,
    /// What a report would be of. None where no term may be shown whole.
    terms: Option<Vec<String>>,
    /// Where the last thing went, or why it did not.
    pub outcome: Option<Result<String, String>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Png,
    Svg,
    Csv,
}

#[derive(Debug, Clone)]
pub enum Message {
    Folder(String),
    /// This one is the app's to answer.
    Browse,
    Picture(usize, Form),
    Ask(Action),
}

impl Export {
    pub fn new(pictures: Vec<ExportedPicture>, folder: Option<PathBuf>, terms: Option<Vec<String>>) -> Export {
        Export { pictures, folder: folder.unwrap_or_default().display().to_string(), terms, outcome: None }
    }

    pub fn folder(&self) -> Option<PathBuf> {
        (!self.folder.trim().is_empty()).then(|| expanded(&self.folder))
    }

    pub fn update(&mut self, message: Message, palette: &Palette) -> Option<Action> {
        match message {
            Message::Folder(folder) => self.folder = folder,
            Message::Browse => {}
            Message::Picture(at, form) => {
                let picture = self.pictures.get(at)?;
                let (ending, bytes) = match form {
                    Form::Png => ("png", png(picture, palette)),
                    Form::Svg => ("svg", Ok(picture.svg(palette).into())),
                    Form::Csv => ("csv", Ok(picture.csv())),
                };
                let bytes = bytes.map_err(|error| self.outcome = Some(Err(error.to_string()))).ok()?;
                return Some(Action::Export(picture.title.clone(), ending, bytes.into()));
            }
            Message::Ask(action) => return Some(action),
        }
        None
    }

    pub fn view(&self) -> Element<'_, Message> {
        let pictures = self.pictures.iter().enumerate().map(|(at, picture)| {
            let forms = [("PNG", Form::Png), ("SVG", Form::Svg), ("CSV", Form::Csv)];
            let title = text(fitted_name(&picture.title, 450.0)).width(Fill);
            row![title]
                .extend(forms.map(|(label, form)| plain(label).on_press(Message::Picture(at, form)).into()))
                .spacing(6)
                .align_y(Center)
                .into()
        });
        let none = self.pictures.is_empty().then(|| muted("There is no chart or diagram on this screen."));
        let offer = |words: String, label, action| {
            row![text(words).width(Fill), plain(label).on_press(Message::Ask(action))].spacing(6).align_y(Center)
        };
        let whole = self.terms.as_ref().map(|terms| {
            column![
                caption("The whole term"),
                offer(format!("One page to read or print, on {}", terms.join(" beside ")), "Report", Action::Report),
                offer(format!("{} with its city inside, to open anywhere", terms[0]), "Save for sending", Action::Pack),
                caption("For teaching"),
                offer(
                    "A step that shows what the screen shows now".into(),
                    "Add this view to a lesson",
                    Action::AskToAddStep
                ),
            ]
            .spacing(6)
        });
        let outcome = match &self.outcome {
            Some(Ok(done)) => text(done),
            Some(Err(problem)) => tinted(format!("▲ {problem}"), |palette| palette.alarm),
            None => muted("Nothing is written over: each file gets a name that is free."),
        };
        let folder = field("A folder", &self.folder).id(FOLDER_FIELD).on_input(Message::Folder);
        column![
            row![heading("Export", 26.0), space::horizontal(), plain("Close").on_press(Message::Ask(Action::Close))],
            caption("Pictures on this screen, and their numbers"),
            container(scrolled(column(pictures).push(none).spacing(4))).max_height(250),
            whole,
            caption("Into"),
            row![folder, plain("Browse…").on_press(Message::Browse)].spacing(6),
            container(outcome.wrapping(text::Wrapping::WordOrGlyph)).height(36),
        ]
        .spacing(8)
        .width(660)
        .into()
    }
}
