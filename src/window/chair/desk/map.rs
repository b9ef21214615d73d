//! The city as last reported: a card for each district and its buildings, about the river.

use iced::widget::{column, container, pin, responsive, row, stack, text};
use iced::{Center, Element, Fill, Right};
use oblong::chair::Matter;
use oblong::model::words::capitalised;
use oblong::model::{PlaceId, VariableId};
use oblong::present::figure::{Pen, SMALL, Size};
use oblong::present::sentences::{Wording, figure_and_age};

use super::{Desk, Message, attend};
use crate::window::widget::{BOLD, card, heading, item, muted, scrolled, small, tinted};

const MARGIN: f32 = 6.0;
const LINE: f32 = 16.0;
const TITLE: f32 = 34.0;

pub fn view(desk: &Desk) -> Element<'_, Message> {
    let placed = &desk.city.rules().desk.districts;
    if desk.city.districts().next().is_none() {
        let figures = desk
            .city
            .desk_figures(None)
            .into_iter()
            .map(|variable| line(desk, variable, None));
        return container(column(figures)).max_width(320).padding(12).into();
    }
    if desk
        .city
        .districts()
        .any(|district| !placed.contains_key(&district))
    {
        let cards = desk
            .city
            .districts()
            .map(|district| district_card(desk, district, 204.0).0);
        return scrolled(row(cards).spacing(MARGIN).padding(MARGIN).wrap()).into();
    }
    let map = responsive(move |size| {
        let width = ((size.width - 4.0 * MARGIN) / 3.0).min(250.0).floor();
        let cards = placed.iter().map(|(&district, at)| {
            let (card, height) = district_card(desk, district, width);
            let room = Size::new(
                size.width - width - 2.0 * MARGIN,
                (size.height - height - 2.0 * MARGIN).max(0.0),
            );
            let [x, y] = [at[0] as f32 * room.width, at[1] as f32 * room.height]
                .map(|at| (MARGIN + at).round());
            pin(card).x(x).y(y).into()
        });
        stack![desk.river.as_ref().map(|river| river.sheet(Fill, Fill))]
            .extend(cards)
            .into()
    });
    map.into()
}

/// With its height.
fn district_card(desk: &Desk, district: PlaceId, width: f32) -> (Element<'_, Message>, f32) {
    let city = &desk.city;
    let mut lines: Vec<Element<'_, Message>> = Vec::new();
    for place in [district].into_iter().chain(city.buildings_in(district)) {
        let trouble = desk.briefing.known.heard().iter().rfind(|each| {
            each.mended.is_none()
                && city[each.variable].place == place
                && city.is_failure(each.variable)
        });
        let matter = trouble.map(|heard| Matter {
            variable: heard.variable,
            report: Some(heard.noticed),
        });
        if place != district {
            let name = Pen::small(desk.palette.ink)
                .fitted(&capitalised(city[place].name.as_str()), width - 16.0);
            let name = small(name).wrapping(text::Wrapping::None);
            lines.push(
                container(name)
                    .padding([0, 8])
                    .height(LINE)
                    .align_y(iced::Bottom)
                    .into(),
            );
        }
        // A building that has failed says so in place of its figure, so that the cards keep their
        // size.
        let figures = city.desk_figures(Some(place));
        let beside = |at| matter.filter(|_| place != district && at == 0);
        lines.extend(
            figures
                .iter()
                .enumerate()
                .map(|(at, &variable)| line(desk, variable, beside(at))),
        );
        if place == district || figures.is_empty() {
            let empty = || container(text("")).height(LINE).into();
            lines.push(
                matter.map_or_else(empty, |matter| line(desk, matter.variable, Some(matter))),
            );
        }
    }
    let height = TITLE + lines.len() as f32 * LINE;
    let title = container(heading(capitalised(city[district].name.as_str()), 19.0))
        .padding([3, 8])
        .height(TITLE - 6.0);
    (
        card(column![title].extend(lines))
            .width(width)
            .height(height)
            .padding(1)
            .into(),
        height,
    )
}

fn line(desk: &Desk, variable: VariableId, trouble: Option<Matter>) -> Element<'_, Message> {
    let is_chosen = |variable| {
        desk.matter
            .is_some_and(|matter| matter.variable == variable)
    };
    let words = |words: String| text(words).size(SMALL + 0.5).wrapping(text::Wrapping::None);
    let button = match trouble {
        Some(matter) => {
            let alarm = tinted(
                format!("▲ {}", capitalised(desk.city.box_name(matter.variable))),
                |palette| palette.alarm,
            );
            item(
                alarm.size(SMALL + 0.5).font(BOLD),
                is_chosen(matter.variable),
            )
            .on_press(Message::Attend(Some(matter)))
        }
        None => {
            let (value, age) = figure_and_age(&desk.briefing.known, variable, Wording::Short);
            let age = muted(age)
                .size(10.5)
                .width(48)
                .align_x(Right)
                .wrapping(text::Wrapping::None);
            let value = match desk.alarm_mark(variable) {
                Some(mark) => {
                    tinted(format!("{mark} {value}"), |palette| palette.alarm).size(SMALL + 0.5)
                }
                None => words(value),
            };
            let line = row![
                words(capitalised(desk.city.box_name(variable))).width(Fill),
                value.font(BOLD).wrapping(text::Wrapping::None),
                age
            ]
            .align_y(Center);
            item(line, is_chosen(variable)).on_press(attend(variable))
        }
    };
    button.padding([0, 7]).height(LINE).into()
}
