//! The list of keys, and of what the mouse does.

use iced::widget::{column, row, space, text};
use iced::{Element, Fill};

use super::Action;
use crate::widget::controls::{bold, caption, heading, plain};

const MOUSE: [(&str, &str); 6] = [
    ("Drag a chart", "Explain just those days"),
    ("Click a chart", "Explain all that is in view"),
    ("Wheel", "Zoom"),
    ("Shift + wheel", "Move through time"),
    ("Double-click", "Show the whole term"),
    ("Drag a ◆", "Try that decision at another time"),
];

/// `keys` holds groups, each of pairs of a key and what it does.
pub fn view<'a>(keys: Vec<(&'static str, Vec<(&'static str, &'static str)>)>) -> Element<'a, Action> {
    let group = |(name, lines): &(&'static str, Vec<(&'static str, &'static str)>)| {
        let lines = lines.iter().map(|&(key, what)| row![bold(key).width(112), text(what)].into());
        column![caption(name)].extend(lines).spacing(4).into()
    };
    let mut groups = keys;
    groups.push(("The mouse", MOUSE.to_vec()));
    let columns = groups
        .chunks(groups.len().div_ceil(2))
        .map(|groups| column(groups.iter().map(group)).spacing(16).width(Fill).into());
    let top = row![heading("Keys", 26.0), space::horizontal(), plain("Close").on_press(Action::Close)];
    column![top, row(columns).spacing(24)].spacing(12).width(800).into()
}
