//! Taking the chair: a new game, the game that was left, or an open term from one of its hours.

use iced::widget::{column, container, row, slider, space, text};
use iced::{Center, Element, Fill};
use oblong::model::{City, DAY, Hour};

use super::settings::{self, SettingsForm};
use crate::window::widget::{across, heading, plain, scrolled, toggle};
use crate::window::workbench::screen::{Action, Begin};
use crate::window::workbench::workspace::{TermId, Workspace};

pub struct NewGame {
    settings: SettingsForm,
    /// The left pane's term, its name, the hour to play on from and the last that could be.
    here: Option<(TermId, String, Hour, Hour)>,
    has_a_game: bool,
}

#[derive(Debug, Clone)]
pub enum Message {
    Settings(settings::Message),
    When(Hour),
    Ask(Begin),
}

impl NewGame {
    pub fn new(city: &City, workspace: Option<&Workspace>, has_a_game: bool) -> NewGame {
        let here = workspace
            .filter(|workspace| !workspace.in_pane(0).is_draft)
            .map(|workspace| {
                let (term, selection) = (workspace.term(0), &workspace.selection);
                let last = (term.hour() - i32::from(term.is_finished())).max(Hour(0));
                let hour = selection
                    .range
                    .map(|range| range.start)
                    .or(selection.cursor)
                    .unwrap_or(if term.is_finished() { Hour(0) } else { last });
                (
                    workspace.panes[0].term,
                    workspace.in_pane(0).name.clone(),
                    hour.clamp(Hour(0), last),
                    last,
                )
            });
        NewGame {
            settings: SettingsForm::new(city),
            here,
            has_a_game,
        }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Settings(message) => self.settings.update(message),
            Message::When(hour) => self
                .here
                .iter_mut()
                .for_each(|here| here.2 = hour.min(here.3)),
            Message::Ask(begin) => return Some(Action::Play(begin)),
        }
        None
    }

    pub fn view<'a>(&'a self, city: &'a City) -> Element<'a, Message> {
        let save = self.settings.save(city);
        let hint = self.settings.hint(
            city,
            "Leave it blank for fresh luck. A class that types the same number shares its luck.",
        );
        let how = if self.settings.has_seed() {
            Begin::New
        } else {
            Begin::Fresh
        };
        let begin = save.map(|save| Message::Ask(how(Box::new(save))));
        let seed = self
            .settings
            .seed_field(|seed| Message::Settings(settings::Message::Seed(seed)))
            .on_submit_maybe(begin.clone());
        let lists = self.settings.lists(city).map(Message::Settings);
        let here = self.here.as_ref().map(|&(id, ref name, hour, last)| {
            let when = slider(0..=last.0, hour.0, |hour| Message::When(Hour(hour)))
                .step(DAY)
                .width(200);
            let words = text(format!(
                "Or play on in “{name}”, with its luck, from {}.",
                hour.date()
            ))
            .width(Fill);
            column![
                across(),
                row![
                    words,
                    when,
                    plain("Take the chair here").on_press(Message::Ask(Begin::From(id, hour)))
                ]
                .spacing(12)
                .align_y(Center)
            ]
            .spacing(10)
        });
        let top = row![
                heading("Take the chair", 26.0),
                space::horizontal(),
                self.has_a_game
                    .then(|| toggle("Go back to your term", true)
                        .on_press(Message::Ask(Begin::Resume))),
                plain("Close").on_press(Message::Ask(Begin::Cancel)),
            ];
        column![
            top.spacing(8),
            container(scrolled(lists)).max_height(350),
            row![
                seed,
                hint.width(Fill),
                toggle("Begin a new term", !self.has_a_game).on_press_maybe(begin)
            ]
            .spacing(12)
            .align_y(Center),
            here,
        ]
        .spacing(12)
        .width(900)
        .into()
    }
}
