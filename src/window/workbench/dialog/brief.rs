//! An assignment that has just been opened: its brief, and the way in.

use iced::widget::{column, row, space};
use iced::{Center, Element, Fill};
use oblong::model::City;
use oblong::sim::{Assignment, Save};

use crate::window::context::Context;
use crate::window::dialog::hand_in::{WIDTH, brief};
use crate::window::widget::{across, muted, toggle};
use crate::window::workbench::screen::{Action, Begin, Open};

pub struct Brief {
    assignment: Assignment,
    save: Save,
    /// Whether the player's unfinished game is on this assignment.
    is_begun: bool,
}

impl Brief {
    pub fn new(save: Save, context: &Context) -> Option<Brief> {
        let assignment = save.assignment()?;
        let game = (context.state.game.as_ref()).and_then(|game| Save::load(&game.file).ok());
        let is_on_it =
            |game: Save| game.seed == save.seed && game.assignment() == save.assignment();
        Some(Brief {
            is_begun: game.is_some_and(is_on_it),
            assignment,
            save,
        })
    }

    /// What Enter does.
    pub fn go_on(&self, city: &City) -> Action {
        match self.is_begun {
            true => Action::Play(Begin::Resume),
            false => self.begin(city),
        }
    }

    fn begin(&self, city: &City) -> Action {
        let mut save = Box::new(self.save.clone());
        save.name = Some(self.assignment.title.clone());
        match city.manner().is_model {
            true => Action::Open(Open::ToChange(save)),
            false => Action::Play(Begin::New(save)),
        }
    }

    pub fn view(&self, city: &City) -> Element<'_, Action> {
        let how = city.manner().pick(
            "You play it in the chair, and hand it in from the top of the window.",
            "You make your changes on What if, and hand them in from there.",
        );
        let label = if self.is_begun {
            "Begin again"
        } else {
            "Begin"
        };
        let buttons = row![
            muted(how).width(Fill),
            space().width(4),
            toggle(label, !self.is_begun).on_press(self.begin(city)),
            (self.is_begun).then(|| toggle("Go on with it", true).on_press(self.go_on(city))),
        ];
        column![
            brief(&self.assignment, Action::Close),
            across(),
            buttons.spacing(8).align_y(Center)
        ]
        .spacing(10)
        .width(WIDTH)
        .into()
    }
}
