//! The left of the Tuning screen: a slider for each number, and writing them back.

use iced::widget::{column, container, row, slider, text};
use iced::{Center, Element, Fill, Right};
use oblong::model::words::{capitalised, counted};
use oblong::model::{City, Number, Sort, WEEK};

use super::{Message, Tuning};
use crate::window::widget::{
    across, bold, field, link, muted, over, plain, scrolled, small, toggle,
};
use crate::window::workbench::screen::parts::amount_width;
use crate::window::workbench::screen::{Action, Tune};
use crate::window::workbench::workspace::Workspace;

pub const SEARCH: &str = "arrows";
const MOST_SHOWN: usize = 40;
const SHORT_WAITS: [i32; 14] = [0, 1, 2, 3, 4, 6, 9, 12, 18, 24, 48, 72, 120, 240];
const WAITS_IN_WEEKS: [i32; 10] = [1, 2, 3, 4, 6, 8, 13, 26, 52, 104];

/// Where its slider can stand, in order. Its own value is one of them.
fn stops(number: &Number) -> Vec<f64> {
    let top = if number.value > 0.0 {
        3.0 * number.value
    } else {
        1.0
    };
    let mut stops: Vec<f64> = match number.sort {
        Sort::Wait => SHORT_WAITS
            .into_iter()
            .chain(WAITS_IN_WEEKS.map(|weeks| weeks * WEEK))
            .map(f64::from)
            .collect(),
        Sort::Strength | Sort::Odds => (0..=30)
            .map(|step| number.rounded(top * f64::from(step) / 30.0))
            .collect(),
        // Tenths of its own size, or of 1 if it has none, and across zero if it is not above it.
        Sort::Value | Sort::Start => {
            let size = if number.value == 0.0 {
                1.0
            } else {
                number.value
            };
            let tenths = match number.value {
                0.0 => -10..=20,
                ..0.0 => -10..=30,
                _ => 0..=30,
            };
            tenths
                .map(|tenths| number.rounded(size * f64::from(tenths) / 10.0))
                .collect()
        }
    };
    // Its own value stands in for the stop that is that value rounded.
    stops.retain(|&stop| number.of.is_none() || stop != number.rounded(number.value));
    stops.push(number.value);
    stops.sort_by(f64::total_cmp);
    stops.dedup();
    stops
}

pub fn view<'a>(tuning: &'a Tuning, workspace: &'a Workspace) -> Element<'a, Message> {
    let (city, versions) = (workspace.city(), &workspace.versions);
    let of = city[workspace.selection.variable].of;
    let has_words = Number::sieve(&tuning.sought);
    let is_shown = |number: &&Number| match (tuning.sought.trim(), number.arrow) {
        ("", Some(arrow)) => {
            [city[arrow].effect, city[arrow].cause].contains(&of)
                || versions
                    .tried
                    .iter()
                    .any(|each| each.0.arrow == number.arrow)
        }
        ("", None) if number.of.is_some() => true,
        ("", None) => {
            number.subject() == city[of].name.as_str() || versions.value_of(number) != number.value
        }
        _ => has_words(number),
    };
    let mut shown: Vec<&Number> = tuning.numbers.iter().filter(is_shown).collect();
    shown.sort_by_key(|number| number.arrow.is_some_and(|arrow| city[arrow].effect != of));
    let rows = shown[..shown.len().min(MOST_SHOWN)]
        .chunk_by(|a, b| a.subject() == b.subject())
        .map(|numbers| {
            let sliders = numbers.iter().map(|number| slider_row(number, workspace));
            let units = numbers[0].of.map(|id| small(&city[id].units));
            let name = row![text(title_of(numbers[0], city)), units];
            column![name.spacing(8).align_y(Center).wrap()]
                .extend(sliders)
                .spacing(1)
                .padding([4, 8])
                .into()
        });
    let rest = match shown.len() {
        0 => Some("No number has those words."),
        count => (count > MOST_SHOWN).then_some("And more. Type another word."),
    };
    let has_constants = tuning.numbers.iter().any(|number| number.of.is_some());
    let title = match tuning.sought.trim() {
        "" if has_constants => "Constants and starts".to_owned(),
        "" => format!("Arrows of {}", city[of].name),
        _ => "Found".to_owned(),
    };
    let hint = if has_constants {
        "Find a constant or a pile"
    } else {
        city.manner().pick(
            "Find an arrow, a page or an event",
            "Find an arrow or a page",
        )
    };
    column![
        container(
            field(hint, &tuning.sought)
                .id(SEARCH)
                .on_input(Message::Seek)
        )
        .padding([8, 6]),
        over(&title),
        scrolled(column(rows).push(rest.map(|rest| container(muted(rest)).padding(8))))
            .height(Fill),
        across(),
        container(footer(workspace).map(Message::Ask))
            .padding(8)
            .height(74),
    ]
    .padding([0, 4])
    .into()
}

/// Arrows that share a name are told apart by their places, if they have any.
fn title_of(number: &Number, city: &City) -> String {
    let arrow = number.arrow.map(|id| &city[id]);
    let Some(arrow) = arrow.filter(|it| it.from.or(it.to).is_some()) else {
        return capitalised(number.subject());
    };
    let [cause, effect] =
        [(arrow.cause, arrow.from), (arrow.effect, arrow.to)].map(|(id, place)| {
            let place = place.map_or(String::new(), |it| format!(" in {}", city[it].name));
            format!("{}{place}", city[id].name)
        });
    capitalised(&format!("{cause} → {effect}"))
}

fn slider_row<'a>(number: &'a Number, workspace: &Workspace) -> Element<'a, Message> {
    let (stops, value) = (stops(number), workspace.versions.value_of(number));
    let at = stops
        .partition_point(|&stop| stop < value)
        .min(stops.len() - 1);
    let set = move |value: f64| Message::Ask(Action::Tune(Tune::Try(number.clone(), value)));
    let step = |label, to: Option<usize>| {
        link(label)
            .padding([0, 3])
            .on_press_maybe(to.and_then(|to| stops.get(to)).copied().map(set))
    };
    let (less, more) = (step("−", at.checked_sub(1)), step("+", Some(at + 1)));
    let words = number.in_words(value);
    let figure = if value == number.value {
        small(words)
    } else {
        bold(words).size(11.5)
    };
    let name = small(["strength", "wait", "a year", "value", "start"][number.sort as usize])
        .width(if number.of.is_some() { 32 } else { 48 });
    let bar = slider(0..=stops.len() as u16 - 1, at as u16, move |at| {
        set(stops[usize::from(at)])
    })
    .height(14);
    let figure = figure
        .width(amount_width(workspace.manner(), 56.0))
        .align_x(Right)
        .wrapping(text::Wrapping::None);
    row![name, less, bar, more, figure]
        .spacing(2)
        .align_y(Center)
        .into()
}

fn footer(workspace: &Workspace) -> Element<'_, Action> {
    let (moved, has_folder) = (
        workspace.versions.tried.len(),
        workspace.versions.folder.is_some(),
    );
    let note = match (moved, has_folder) {
        (_, false) => {
            "This city has no folder to write to. “oblong new DIR” makes one of the built-in city."
                .to_owned()
        }
        (0, true) => "A slider changes nothing until you write it back.".to_owned(),
        (moved, true) if workspace.manner().is_any_size => format!(
            "{} moved. A file that was imported is never changed.",
            counted(moved, "number")
        ),
        (moved, true) => format!(
            "{} moved. Only those cells will change.",
            counted(moved, "number")
        ),
    };
    let buttons = row![
        has_folder.then(|| toggle("Write back", true)
            .on_press_maybe((moved > 0).then_some(Action::Tune(Tune::WriteBack)))),
        plain("Put the sliders back")
            .on_press_maybe((moved > 0).then_some(Action::Tune(Tune::PutSlidersBack))),
    ];
    column![buttons.spacing(6), small(note)].spacing(3).into()
}
