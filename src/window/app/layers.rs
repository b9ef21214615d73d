//! What lies over every mode: its top bar, the notices, and a dialog.

use iced::widget::{Row, column, container, mouse_area, opaque, row, text};
use iced::{Center, Element, Fill};
use oblong::present::figure::Color;

use super::Message;
use crate::window::keys::Command;
use crate::window::widget::{across, card, link, on, scrolled, tinted};

pub const DIALOG: &str = "dialog";

pub fn under<'a>(top_bar: Row<'a, Command>, body: Element<'a, Message>) -> Element<'a, Message> {
    column![
        Element::from(top_bar.padding([0, 16]).height(44).align_y(Center)).map(Message::Key),
        across(),
        body
    ]
    .into()
}

pub fn problems(problems: &[String]) -> Option<Element<'_, Message>> {
    let lines = problems
        .iter()
        .map(|words| text(words).wrapping(text::Wrapping::WordOrGlyph).into());
    let title = tinted("▲ Take note", |palette| palette.alarm).width(Fill);
    let title = row![title, link("Dismiss").on_press(Message::DismissNotices)];
    let content = column![
        title,
        container(scrolled(column(lines).spacing(6))).max_height(220)
    ]
    .spacing(8);
    let corner = container(opaque(card(content).padding(14).width(520)))
        .align_right(Fill)
        .align_bottom(Fill);
    (!problems.is_empty()).then(|| corner.padding(16).into())
}

pub fn modal(content: Element<'_, Message>) -> Element<'_, Message> {
    let dimmed = on(
        |_| Color::BLACK.scale_alpha(0.35),
        opaque(card(content).id(DIALOG).padding(22)),
    )
    .center(Fill);
    opaque(mouse_area(dimmed).on_press(Message::Key(Command::Escape)))
}
