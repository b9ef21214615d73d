//! The workbench's own dialogs.

pub mod add_step;
pub mod brief;
pub mod find;
pub mod new_assignment;
pub mod new_game;
pub mod rename;
pub mod settings;

use iced::Element;
use oblong::model::City;

use super::screen::Action;
use crate::window::dialog::hand_in;

pub enum Dialog {
    Find(find::Find),
    Rename(rename::Rename),
    NewGame(new_game::NewGame),
    AddStep(add_step::AddStep),
    NewAssignment(new_assignment::NewAssignment),
    Brief(brief::Brief),
    HandIn(hand_in::HandIn),
}

#[derive(Debug, Clone)]
pub enum Message {
    Find(find::Message),
    Rename(rename::Message),
    NewGame(new_game::Message),
    AddStep(add_step::Message),
    NewAssignment(new_assignment::Message),
    Brief(Action),
    HandIn(hand_in::Message),
}

impl Dialog {
    pub fn view<'a>(&'a self, city: &'a City) -> Element<'a, Message> {
        match self {
            Dialog::Find(dialog) => dialog.view().map(Message::Find),
            Dialog::Rename(dialog) => dialog.view().map(Message::Rename),
            Dialog::NewGame(dialog) => dialog.view(city).map(Message::NewGame),
            Dialog::AddStep(dialog) => dialog.view().map(Message::AddStep),
            Dialog::NewAssignment(dialog) => dialog.view(city).map(Message::NewAssignment),
            Dialog::Brief(dialog) => dialog.view(city).map(Message::Brief),
            Dialog::HandIn(dialog) => dialog.view().map(Message::HandIn),
        }
    }
}
