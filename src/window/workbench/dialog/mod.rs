//! The workbench's own dialogs.

pub mod add_step;
pub mod find;
pub mod new_game;
pub mod rename;

use iced::Element;
use oblong::model::City;

pub enum Dialog {
    Find(find::Find),
    Rename(rename::Rename),
    NewGame(new_game::NewGame),
    AddStep(add_step::AddStep),
}

#[derive(Debug, Clone)]
pub enum Message {
    Find(find::Message),
    Rename(rename::Message),
    NewGame(new_game::Message),
    AddStep(add_step::Message),
}

impl Dialog {
    pub fn view<'a>(&'a self, city: &'a City) -> Element<'a, Message> {
        match self {
            Dialog::Find(dialog) => dialog.view().map(Message::Find),
            Dialog::Rename(dialog) => dialog.view().map(Message::Rename),
            Dialog::NewGame(dialog) => dialog.view(city).map(Message::NewGame),
            Dialog::AddStep(dialog) => dialog.view().map(Message::AddStep),
        }
    }
}
