//! The table of occurrences and near misses: its headings, and its rows.

use iced::widget::{column, container, row, text};
use iced::{Element, FillPortion, Padding};
use oblong::analysis::{Roll, RollColumn, RollOrder};
use oblong::present::figure::{BODY, Color, Pen, SMALL};
use oblong::present::sentences::{RollText, roll_cells};
use oblong::sim::Term;

use super::Message;
use crate::window::widget::{link, small, tinted};
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::{Location, View, Workspace};

/// Each with its heading and its share of the width.
const COLUMNS: [(RollColumn, &str, u16); 5] = [
    (RollColumn::Began, "What and when", 35),
    (RollColumn::Heard, "Heard of", 22),
    (RollColumn::Lasted, "Lasted", 10),
    (RollColumn::Blame, "Put down to", 18),
    (RollColumn::Odds, "That month", 15),
];

pub fn headings<'a>(order: RollOrder) -> Element<'a, Message> {
    let heading = |(column, name, share): (RollColumn, &str, u16)| {
        let arrow = if order.is_reversed { " ↑" } else { " ↓" };
        let mark = if order.column == column { arrow } else { "" };
        container(link(format!("{name}{mark}")).on_press(Message::SortBy(column)))
            .width(FillPortion(share))
            .into()
    };
    row(COLUMNS.map(heading))
        .padding(Padding::from([4, 8]).right(16))
        .into()
}

pub fn choose(roll: &Roll, workspace: &Workspace) -> Action {
    let location = Location {
        roll: Some(roll.identity()),
        ..workspace.selection.location
    };
    Action::Several(vec![
        Action::Visit(location),
        Action::View(View::RestCursor(roll.hour)),
    ])
}

pub fn view<'a>(roll: &Roll, term: &Term, width: f32) -> Element<'a, Message> {
    let cell = |([upper, lower], (_, _, share)): ([RollText; 2], (RollColumn, &str, u16))| {
        let line = |RollText {
                        words,
                        is_exceptional,
                    },
                    size: f32| {
            let room = (width - 40.0) * f32::from(share) / 100.0 - 6.0;
            let fitted = Pen {
                size,
                ..Pen::small(Color::BLACK)
            }
            .fitted(&words, room);
            let line = match is_exceptional {
                true => tinted(fitted, |palette| palette.alarm),
                false if size == SMALL => small(fitted),
                false => text(fitted),
            };
            line.size(size).wrapping(text::Wrapping::None)
        };
        column![line(upper, BODY), line(lower, SMALL)]
            .width(FillPortion(share))
            .into()
    };
    row(roll_cells(roll, term).into_iter().zip(COLUMNS).map(cell)).into()
}
