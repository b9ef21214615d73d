//! An assignment's brief, and handing in work on it. The chair and the workbench both show this.

use std::sync::Arc;

use iced::widget::{Column, column, container, row, space, text};
use iced::{Center, Element, Fill};
use oblong::model::words::counted;
use oblong::model::{City, Hour};
use oblong::present::figure::fitted_name;
use oblong::sim::{Assignment, Save};

use super::class_file::ClassFile;
use crate::window::context::Context;
use crate::window::widget::{across, caption, field, heading, plain, scrolled, toggle};

pub const NAME_FIELD: &str = "student";
/// It fits a window of 1280 pixels at twice the size.
pub const WIDTH: f32 = 570.0;

pub struct HandIn {
    assignment: Assignment,
    city: Arc<City>,
    save: Save,
    student: String,
    file: ClassFile,
}

#[derive(Debug, Clone)]
pub enum Message {
    Student(String),
    Folder(String),
    Write,
    Close,
}

impl HandIn {
    /// None if the save is not work on an assignment.
    pub fn new(save: Save, city: Arc<City>, context: &mut Context) -> Option<HandIn> {
        let assignment = save.assignment()?;
        context
            .tasks
            .push(iced::widget::operation::focus(NAME_FIELD));
        Some(HandIn {
            assignment,
            city,
            save,
            student: String::new(),
            file: ClassFile::new(context),
        })
    }

    /// Returns whether it stays open.
    pub fn update(&mut self, message: Message, context: &mut Context) -> bool {
        match message {
            Message::Student(student) => self.student = student,
            Message::Folder(folder) => self.file.folder = folder,
            Message::Write => {
                let hand_in = self.save.as_hand_in(&self.city, &self.student);
                (self.file).write(hand_in, "Send that file to your teacher.", context);
            }
            Message::Close => return false,
        }
        true
    }

    pub fn view(&self) -> Element<'_, Message> {
        let (manner, save) = (self.city.manner(), &self.save);
        let reached = match save.hour > Hour(0) {
            true => format!("as far as {}", self.city.calendar().reached(save.hour)),
            false => "which has not yet begun".to_owned(),
        };
        let what = format!(
            "“{}”, {reached}, with {}.",
            fitted_name(save.name.as_deref().unwrap_or(manner.term()), 400.0),
            counted(save.change_count(), manner.decision())
        );
        let write = (!self.student.trim().is_empty()).then_some(Message::Write);
        let student = field("Your name", &self.student)
            .id(NAME_FIELD)
            .on_input(Message::Student)
            .on_submit_maybe(write.clone());
        let write = toggle("Save my hand-in", true).on_press_maybe(write);
        column![
            brief(&self.assignment, Message::Close),
            across(),
            caption("To hand in"),
            text(what),
            row![student, write].spacing(8).align_y(Center),
            self.file.view(Message::Folder),
        ]
        .spacing(8)
        .width(WIDTH)
        .into()
    }
}

/// The title, and under it the brief.
pub fn brief<'a, M: Clone + 'a>(assignment: &'a Assignment, close: M) -> Column<'a, M> {
    let wrapping = text::Wrapping::WordOrGlyph;
    let title = heading(&assignment.title, 26.0).wrapping(wrapping);
    let words = text(&assignment.brief).size(14).wrapping(wrapping);
    column![
        row![
            title.width(Fill),
            space().width(8),
            plain("Close").on_press(close)
        ],
        container(scrolled(words.width(Fill))).max_height(280)
    ]
    .spacing(10)
}
