//! The foot of a dialog that writes an assignment or a hand-in: into which folder, and how that went.

use iced::widget::{column, row, text};
use iced::{Center, Element};
use oblong::model::Error;
use oblong::sim::Save;

use super::export;
use crate::window::context::Context;
use crate::window::widget::{field, muted};

pub const FOLDER_FIELD: &str = "folder";

pub struct ClassFile {
    pub folder: String,
    outcome: Option<Result<String, String>>,
}

impl ClassFile {
    pub fn new(context: &Context) -> ClassFile {
        let folder = export::folder(context).unwrap_or_default();
        ClassFile {
            folder: folder.display().to_string(),
            outcome: None,
        }
    }

    /// `next` says what to do with the file.
    pub fn write(&mut self, save: Result<Save, Error>, next: &str, context: &mut Context) {
        export::choose_folder(&self.folder, context);
        let written = save.and_then(|save| save.write_for_class(&export::folder(context)?));
        self.outcome = Some(match written {
            Ok(path) => Ok(format!("Saved as {}\n{next}", path.display())),
            Err(error) => Err(format!("It is not saved: {error}")),
        });
    }

    pub fn view<'a, M: Clone + 'a>(&'a self, on_folder: fn(String) -> M) -> Element<'a, M> {
        let folder = field("A folder", &self.folder).id(FOLDER_FIELD);
        let outcome = export::outcome(&self.outcome).wrapping(text::Wrapping::WordOrGlyph);
        column![
            row![muted("Into"), folder.on_input(on_folder)]
                .spacing(8)
                .align_y(Center),
            outcome,
        ]
        .spacing(8)
        .into()
    }
}
