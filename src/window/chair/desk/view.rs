//! How the desk is laid out: the clock and the city's own figures above, and three columns under
//! them.

use iced::widget::{center, column, container, progress_bar, row, space, text};
use iced::{Center, Element, Fill};
use oblong::model::words::{capitalised, counted};
use oblong::model::{VariableId, WEEK, YEAR, length_in_words};
use oblong::present::sentences::{Wording, danger_in_words, figure_and_age};

use super::{Desk, Message, Pace, Request, Tab, attend, charts, map, matter, records, tray};
use crate::window::widget::{
    across, bold, down, heading, hinted, item, link, muted, on, segments, small, tinted, toggle,
    voice, words_to_choose,
};

pub const TRAY_WIDTH: f32 = 290.0;
pub const MATTER_WIDTH: f32 = 336.0;

/// Years would stand still for too long.
fn weeks_or_less(hours: i32) -> String {
    if hours > YEAR {
        counted((hours / WEEK) as usize, "week")
    } else {
        length_in_words(hours)
    }
}

pub fn view(desk: &Desk) -> Element<'_, Message> {
    if let Some(line) = &desk.briefing.last_line {
        let ending = column![
            small((desk.briefing.known.hour() - 1).date()),
            heading(line, 34.0).center(),
            voice("So far you have seen only what you were told. The rest is on record.").size(19),
            toggle("See what happened", true).on_press(Message::Ask(Request::Review)),
        ];
        return center(ending.spacing(18).align_x(Center).max_width(760)).into();
    }
    let tabs = [Tab::Map, Tab::Timeline, Tab::Loops, Tab::News];
    let tabs = words_to_choose(&tabs, desk.tab, Message::Tab);
    let middle = match desk.tab {
        Tab::Map => map::view(desk),
        Tab::News => records::archive(desk),
        Tab::Timeline | Tab::Loops => charts::view(desk),
    };
    let middle = column![
        // The tabs stay where they are when a diagram takes the tray's room.
        row![
            space().width(if desk.tab == Tab::Loops {
                TRAY_WIDTH + 1.0
            } else {
                0.0
            }),
            tabs,
            space::horizontal(),
            small("As last reported. 1 is normal; ↑ and ↓ are far worse.")
        ]
        .padding([8, 12]),
        middle
    ];
    let tray = match desk.tab {
        // A diagram needs the room that the news has.
        Tab::Loops => None,
        Tab::Timeline => Some(records::figures(desk)),
        Tab::Map | Tab::News => Some(tray::view(desk)),
    };
    let tray = tray.map(|tray| {
        row![
            on(|palette| palette.margin, tray)
                .width(TRAY_WIDTH)
                .height(Fill),
            down()
        ]
    });
    column![
        clock(desk),
        across(),
        row![
            row![tray],
            middle.width(Fill),
            down(),
            container(matter::view(desk)).width(MATTER_WIDTH)
        ],
    ]
    .into()
}

fn clock(desk: &Desk) -> Element<'_, Message> {
    let (hour, end) = (desk.briefing.known.hour(), desk.city.whole_span().end);
    let date = column![
        bold(format!("{}, {}", hour.date(), hour.time_of_day())).wrapping(text::Wrapping::None),
        row![
            progress_bar(0.0..=end.0 as f32, hour.0 as f32)
                .length(130)
                .girth(4),
            small(format!("{} to go", weeks_or_less(end - hour)))
        ]
        .spacing(8)
        .align_y(Center),
    ];
    let after: Element<'_, Message> = match desk.slowed_from {
        Some(_) => hinted(
            link("Carry on ›").on_press(Message::CarryOn),
            "News slowed the clock. Enter sets it going as it was.",
        ),
        None => muted("a second").into(),
    };
    let pace = row![
        segments(&Pace::ALL, desk.pace, Message::Pace),
        container(after).width(66)
    ]
    .spacing(8)
    .align_y(Center);
    let figures = desk
        .city
        .desk_figures(None)
        .into_iter()
        .take(4)
        .map(|variable| city_figure(desk, variable));
    let bar = row![
        date.spacing(3).width(TRAY_WIDTH - 16.0),
        pace,
        row(figures).width(Fill)
    ];
    bar.spacing(12)
        .padding([4, 16])
        .height(54)
        .align_y(Center)
        .into()
}

fn city_figure(desk: &Desk, variable: VariableId) -> Element<'_, Message> {
    let (value, age) = figure_and_age(&desk.briefing.known, variable, Wording::Full);
    let name = small(capitalised(desk.city.box_name(variable))).wrapping(text::Wrapping::None);
    let value = match desk.alarm_mark(variable) {
        Some(mark) => tinted(format!("{mark} {value}"), |palette| palette.alarm)
            .font(crate::window::widget::BOLD),
        None => bold(value),
    };
    let content = column![
        name,
        row![value.size(15).wrapping(text::Wrapping::None), small(age)]
            .spacing(6)
            .align_y(Center)
    ];
    let button = item(
        content,
        desk.matter
            .is_some_and(|matter| matter.variable == variable),
    )
    .padding([2, 8])
    .on_press(attend(variable));
    match danger_in_words(&desk.city, variable) {
        Some(danger) => hinted(button, danger),
        None => button.into(),
    }
}
