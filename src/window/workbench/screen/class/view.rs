//! How the Class screen is laid out, and its left half: the chart, and the two that are picked out.

use iced::widget::{center, column, container, row, text};
use iced::{Center, Element, Fill, FillPortion};
use oblong::model::words::counted;
use oblong::present::chart::TimeAxis;
use oblong::present::figure::fitted_name;
use oblong::present::sentences::{class_in_words, pupil_in_words};
use oblong::store::class::ClassList;

use super::{ClassScreen, Message, Shown, lists};
use crate::window::widget::{
    Input, across, bold, chooser, down, flag, gesture, heading, link, muted, plain, scrolled,
    swatch, toggle,
};
use crate::window::workbench::screen::parts::{PADDING, yardsticks_and};
use crate::window::workbench::screen::{Action, Open};
use crate::window::workbench::workspace::Workspace;

pub fn view<'a>(screen: &'a ClassScreen, workspace: &'a Workspace) -> Element<'a, Message> {
    let Some(list) = &screen.list else {
        let open =
            toggle("Open a folder…", true).on_press(Message::Ask(Action::Open(Open::Dialog)));
        let words = text("A class is a folder of hand-ins, or of saves with one seed.");
        return center(column![words, open].spacing(10)).into();
    };
    let (city, variable) = (workspace.city(), workspace.selection.variable);
    let variables = yardsticks_and(city, [variable])
        .into_iter()
        .map(|each| (each, fitted_name(&city.label(each), 240.0)));
    let folder = list.folder.file_name().unwrap_or(list.folder.as_os_str());
    let title = match &list.title {
        Some(title) => fitted_name(title, 300.0),
        None => format!(
            "The class in “{}”",
            fitted_name(&folder.to_string_lossy(), 220.0)
        ),
    };
    let hiding = if screen.hides_names {
        "Show names"
    } else {
        "Hide names"
    };
    let overviews = screen.all_overviews();
    let title = row![
        heading(title, 26.0).width(Fill),
        chooser(variables, &variable, |each| Message::Ask(Action::Select(
            each
        ))),
        link("Another variable").on_press(Message::Ask(Action::AskToFind)),
        plain(hiding).on_press(Message::Ask(Action::HideNames(!screen.hides_names))),
        plain("Save as CSV").on_press_maybe(overviews.is_some().then_some(Message::WriteTable)),
    ];
    let answer = class_in_words(city, variable, &list.class, overviews.as_deref());
    let top = column![title.spacing(12).align_y(Center), text(answer).size(13.5)];
    let left = match &screen.shown {
        Some(shown) => pair(screen, list, shown, workspace),
        None => center(muted("The chart is drawn once all have been replayed.")).into(),
    };
    let body = row![
        container(left).padding(PADDING).width(FillPortion(11)),
        down(),
        container(lists::view(screen, list, workspace)).width(FillPortion(10))
    ];
    column![top.spacing(3).padding(PADDING), across(), body].into()
}

fn pair<'a>(
    screen: &'a ClassScreen,
    list: &'a ClassList,
    shown: &'a Shown,
    workspace: &'a Workspace,
) -> Element<'a, Message> {
    let (chart, marks) = (&shown.chart.picture, workspace.selection.marks());
    let sheet = shown.chart.sheet(Fill, Fill).titled(|| chart.title.clone());
    let sheet = sheet.overlay(move |size, _| chart.overlay(marks, size));
    let sheet = sheet.on_input(|input, size| {
        let gesture = gesture(TimeAxis::new(chart.span, size), input)
            .filter(|_| matches!(input, Input::Hover(_) | Input::Leave));
        gesture.map(|gesture| Message::Ask(Action::Time(gesture)))
    });
    let open = |some: &[usize]| {
        let sources = some.iter().map(|&at| list.sources[at].clone());
        Message::Ask(Action::Open(Open::Together(sources.collect())))
    };
    let tell = |(at, color)| {
        let overview = screen.overview(at)?;
        let words = pupil_in_words(
            workspace.city(),
            &list.class,
            at,
            overview,
            screen.hides_names,
        );
        let name = row![
            swatch(color, 5.0),
            bold(fitted_name(&screen.name(at), 200.0)),
            link("Open it").on_press(open(&[at]))
        ];
        let notes = counted(overview.notes.len(), "note");
        let notes = (!overview.notes.is_empty())
            .then(|| flag(format!("▲ {notes} on its replay: open it to see.")));
        let told = column![name.spacing(8).align_y(Center), text(words), notes];
        Some(scrolled(told.spacing(2)).width(Fill).into())
    };
    let told = screen
        .pair()
        .into_iter()
        .zip(workspace.palette.terms)
        .filter_map(tell);
    let under = row![
        toggle("Why did these two differ?", true).on_press(open(&screen.pair())),
        muted("Click a name or a parting to pick it out.")
    ];
    column![
        sheet,
        row(told).spacing(16).height(130),
        under.spacing(12).align_y(Center)
    ]
    .spacing(10)
    .into()
}
