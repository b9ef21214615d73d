//! The list of keys, and of what the mouse does.

use iced::widget::{column, row, space, text};
use iced::{Element, Fill};

use crate::window::widget::{bold, caption, heading, plain};
use crate::window::workbench::screen::Action;

const FIRST_IN_A_COLUMN: [&str; 2] = ["Timelines", "The chair"];
const MOUSE: [(&str, &str); 7] = [
    ("Click a chart", "Explain that season, or clear"),
    ("Drag a chart", "Explain just those days"),
    ("Wheel", "Zoom a chart or a diagram"),
    ("Double-click", "The whole term; a box’s timeline"),
    ("Drag a ◆", "Try it at another time"),
    ("Click a box", "Rank the loops for it"),
    ("Drag a box", "Put it there for good"),
];

/// `keys` holds groups, each of pairs of a key and what it does.
pub fn view<'a>(keys: Vec<(&'static str, Vec<(&'static str, &'static str)>)>) -> Element<'a, Action> {
    let group = |(name, lines): &(&'static str, Vec<(&'static str, &'static str)>)| {
        let lines = lines.iter().map(|&(key, what)| row![bold(key).width(104), text(what)].into());
        column![caption(name)].extend(lines).spacing(4).into()
    };
    let mut groups = keys;
    groups.push(("The mouse", MOUSE.to_vec()));
    let columns = groups
        .chunk_by(|_, next| !FIRST_IN_A_COLUMN.contains(&next.0))
        .map(|groups| column(groups.iter().map(group)).spacing(16).width(Fill).into());
    let top = row![heading("Keys", 26.0), space::horizontal(), plain("Close").on_press(Action::Close)];
    column![top, row(columns).spacing(24)].spacing(12).width(1020).into()
}
