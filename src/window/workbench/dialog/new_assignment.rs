//! Setting an assignment in the window's city: a title, a brief, a seed and settings.

use iced::widget::{column, container, row, space, text_editor};
use iced::{Center, Element, Fill};
use oblong::chair::Game;
use oblong::model::{City, Error};
use oblong::sim::Save;

use super::settings::{self, SettingsForm};
use crate::window::context::Context;
use crate::window::dialog::class_file::ClassFile;
use crate::window::widget::{field, heading, lines_field, muted, plain, scrolled, toggle};
use crate::window::workbench::screen::Action;

pub const TITLE_FIELD: &str = "title";
pub const BRIEF_FIELD: &str = "brief";

pub struct NewAssignment {
    title: String,
    brief: text_editor::Content,
    settings: SettingsForm,
    file: ClassFile,
}

#[derive(Debug, Clone)]
pub enum Message {
    Title(String),
    Brief(text_editor::Action),
    Settings(settings::Message),
    Folder(String),
    Write,
    Close,
}

impl NewAssignment {
    pub fn new(context: &Context) -> NewAssignment {
        NewAssignment {
            title: String::new(),
            brief: text_editor::Content::new(),
            settings: SettingsForm::new(&context.city),
            file: ClassFile::new(context),
        }
    }

    pub fn update(&mut self, message: Message, context: &mut Context) -> Option<Action> {
        match message {
            Message::Title(title) => self.title = title,
            Message::Brief(action) => self.brief.perform(action),
            Message::Settings(message) => self.settings.update(message),
            Message::Folder(folder) => self.file.folder = folder,
            Message::Write => {
                let assignment = self.assignment(context)?;
                let next = "Give that file to your class. When their hand-ins are in one folder, open the folder.";
                self.file.write(assignment, next, context);
                // So that the hand-ins lead back to the city's folder.
                context.keep_a_copy_of(&context.city.clone());
            }
            Message::Close => return Some(Action::Close),
        }
        None
    }

    /// For a city that has been edited, and may have other settings. What was written stays.
    pub fn follow(&mut self, city: &City) {
        self.settings = SettingsForm::new(city);
    }

    /// A seed that is drawn is shown, and so stays the same if the brief is mended and saved again.
    fn assignment(&mut self, context: &Context) -> Option<Result<Save, Error>> {
        let (city, manner) = (&context.city, context.city.manner());
        let mut save = self.settings.save(city)?;
        if !self.settings.has_seed() {
            // Short enough to be read out.
            save.seed %= 1_000_000;
            save.seed = if manner.is_certain {
                1
            } else {
                Game::fair_seed(city, &save)
            };
            (self.settings).update(settings::Message::Seed(save.seed.to_string()));
        }
        Some(save.as_assignment(city, &self.title, &self.brief.text()))
    }

    pub fn view<'a>(&'a self, city: &'a City) -> Element<'a, Message> {
        let manner = city.manner();
        let top = row![
            heading("Set an assignment", 26.0),
            space::horizontal(),
            plain("Close").on_press(Message::Close)
        ];
        let about = format!(
            "It is one file, with {} inside as it is now. {}",
            city.name(),
            manner.pick(
                "Each student takes the chair on the same luck.",
                "Each student starts from the run with no changes."
            )
        );
        let title = field("Title", &self.title).id(TITLE_FIELD);
        let brief = lines_field("The brief: what to do, and what to look for", &self.brief);
        let lists = self.settings.lists(city).map(Message::Settings);
        let is_ready = !self.title.trim().is_empty() && self.settings.save(city).is_some();
        let seed = (!manner.is_certain).then(|| {
            let hint = self
                .settings
                .hint(city, "Leave it blank to have a seed drawn.");
            let seed = self
                .settings
                .seed_field(|seed| Message::Settings(settings::Message::Seed(seed)));
            row![seed, hint].spacing(12).align_y(Center)
        });
        let write =
            toggle("Save the assignment", true).on_press_maybe(is_ready.then_some(Message::Write));
        column![
            top,
            muted(about),
            title.on_input(Message::Title),
            brief.id(BRIEF_FIELD).height(96).on_action(Message::Brief),
            container(scrolled(lists)).max_height(250),
            row![container(seed).width(Fill), write].align_y(Center),
            self.file.view(Message::Folder),
        ]
        .spacing(8)
        .width(900)
        .into()
    }
}
