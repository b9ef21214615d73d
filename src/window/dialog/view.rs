//! How the window looks: the size of its text, its theme, and its time axis.

use iced::widget::{Row, column, row, space};
use iced::{Center, Element};
use oblong::store::preferences::Preferences;

use super::{Action, Message};
use crate::window::context::Context;
use crate::window::keys::Command;
use crate::window::widget::{bold, heading, plain, small, toggle};

pub struct View {
    preferences: Preferences,
    is_dark: bool,
    /// Such a model's axis has numbers already.
    has_own_time: bool,
}

impl View {
    pub fn new(context: &Context) -> View {
        View {
            preferences: context.preferences,
            is_dark: context.palette.is_dark,
            has_own_time: context.city.own_time().is_some(),
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let sizes = Preferences::TEXT_SIZES.map(|size| {
            toggle(format!("{size}%"), size == self.preferences.text_size)
                .on_press(Message::Obey(Command::TextSize(size)))
                .into()
        });
        let either = |labels: [&'static str; 2], is_second: bool, command| {
            row([false, true].map(|side| {
                let message = (side != is_second).then_some(command);
                toggle(labels[usize::from(side)], side == is_second)
                    .on_press(Message::Obey(message.unwrap_or(Command::View)))
                    .into()
            }))
        };
        let is_plain = self.preferences.has_plain_time;
        let time = either(["Calendar", "Plain numbers"], is_plain, Command::PlainTime);
        column![
            row![
                heading("View", 26.0),
                space::horizontal(),
                plain("Close").on_press(Message::Ask(Action::Close))
            ],
            choice("Text size", row(sizes)),
            choice("Theme", either(["Light", "Dark"], self.is_dark, Command::Theme)),
            (!self.has_own_time).then(|| choice("Time axis", time)),
            small("What does not fit can be scrolled to: by the bars, Tab, or Ctrl + Shift + an arrow."),
        ]
        .spacing(12)
        .width(520)
        .into()
    }
}

fn choice<'a>(name: &'a str, options: Row<'a, Message>) -> Row<'a, Message> {
    row![bold(name).width(90), options.spacing(4)].align_y(Center)
}
