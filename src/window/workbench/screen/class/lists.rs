//! The right half of the Class screen: the students, the partings, or the odd files.

use iced::widget::{Row, column, container, row, space, text};
use iced::{Center, Element, Fill, Right};
use oblong::analysis::Parting;
use oblong::model::words::counted;
use oblong::present::figure::fitted_name;
use oblong::present::sentences::{ending_name, parting_in_words};
use oblong::store::class::ClassList;

use super::{ClassScreen, Message, ROW_HEIGHT, Tab};
use crate::window::widget::{bold, item, muted, over, scrolled, small, tab};
use crate::window::workbench::screen::parts::amount_width;
use crate::window::workbench::workspace::Workspace;

const NAME_WIDTH: f32 = 150.0;
const ENDING_WIDTH: f32 = 84.0;
const MOST_PARTINGS: usize = 40;

pub fn view<'a>(
    screen: &'a ClassScreen,
    list: &'a ClassList,
    workspace: &'a Workspace,
) -> Element<'a, Message> {
    let doubts = doubts(screen, list);
    let odd = list.left_out.len() + doubts.len();
    let choice = |label: String, own| tab(label, screen.tab == own).on_press(Message::Tab(own));
    let tabs = row![
        choice(
            format!("Students · {}", list.class.pupils.len()),
            Tab::Students
        ),
        choice("Where they parted".into(), Tab::Partings),
        (odd > 0).then(|| choice(format!("▲ Odd files · {odd}"), Tab::OddFiles)),
    ];
    let body = match screen.tab {
        Tab::Students => students(screen, list, workspace),
        Tab::Partings => partings(screen, list, workspace),
        Tab::OddFiles => odd_files(screen, list, doubts),
    };
    column![tabs.spacing(4), body].padding([4, 8]).into()
}

fn students<'a>(
    screen: &'a ClassScreen,
    list: &'a ClassList,
    workspace: &'a Workspace,
) -> Element<'a, Message> {
    let manner = workspace.manner();
    let cells = |[name, line, ending, mean]: [Element<'a, Message>; 4]| -> Row<'a, Message> {
        row![
            container(name).width(NAME_WIDTH),
            container(line).width(Fill),
            container(ending).width(ENDING_WIDTH),
            container(mean).align_right(amount_width(manner, 48.0))
        ]
        .spacing(6)
        .align_y(Center)
    };
    let (order, pair) = (list.class.in_order(screen.hides_names), screen.pair());
    let student = |row: usize| {
        let at = order[row];
        let overview = screen.overview(at);
        let mark = if overview.is_some_and(|it| !it.notes.is_empty()) {
            "▲ "
        } else {
            ""
        };
        let name = fitted_name(&format!("{mark}{}", screen.name(at)), NAME_WIDTH);
        let ending = overview.map_or("", |it| ending_name(manner, it.outcome.ending.as_deref()));
        let mean = overview.map(|it| {
            workspace
                .city()
                .figure(it.means[workspace.selection.variable])
        });
        let line = match &screen.shown {
            Some(shown) => shown.lines[at].sheet(Fill, 16).into(),
            None => space().into(),
        };
        let line = cells([
            text(name).wrapping(text::Wrapping::None).into(),
            line,
            small(fitted_name(ending, ENDING_WIDTH)).into(),
            text(mean.unwrap_or_default()).into(),
        ]);
        let line = item(line, pair.contains(&at)).padding([1, 8]);
        line.height(ROW_HEIGHT).on_press(Message::Choose(at)).into()
    };
    let marks = format!("◆ where it parted, | each {}", manner.decision());
    let heads = ["name".to_owned(), marks, "ending".into(), "average".into()];
    let heads = container(cells(heads.map(|head| small(head).into()))).padding([4, 8]);
    let rows = (screen.rows).view(
        order.len(),
        workspace.window.height,
        student,
        Message::Scrolled,
    );
    column![heads, rows].into()
}

fn partings<'a>(
    screen: &'a ClassScreen,
    list: &'a ClassList,
    workspace: &'a Workspace,
) -> Element<'a, Message> {
    let all = &list.class.partings;
    let parting = |parting: &Parting| {
        let (title, ways) = parting_in_words(workspace.city(), &list.class, parting);
        let way = |(count, words): (usize, String)| {
            row![bold(count).width(30).align_x(Right), text(words)]
                .spacing(8)
                .into()
        };
        let pair = parting.one_from_each_side();
        let told = column![bold(title)].extend(ways.into_iter().map(way));
        let told = item(told.spacing(2), pair == screen.pair());
        told.on_press(Message::ChooseBoth(pair)).into()
    };
    let about = match all.len() {
        0 => "Their paths never parted.".to_owned(),
        1..=MOST_PARTINGS => {
            "First come the partings at which most left the commonest way.".to_owned()
        }
        count => format!(
            "Of {count} partings, the {MOST_PARTINGS} at which most left the commonest way."
        ),
    };
    let rows = column(all.iter().take(MOST_PARTINGS).map(parting)).spacing(4);
    column![
        container(small(about)).padding([4, 8]),
        scrolled(rows).height(Fill)
    ]
    .into()
}

/// About files that are in the class all the same.
fn doubts(screen: &ClassScreen, list: &ClassList) -> Vec<String> {
    let is_untrue =
        |&(at, _): &(usize, &String)| screen.overview(at).is_some_and(|it| it.is_untrue);
    let untrue = list
        .files
        .iter()
        .enumerate()
        .filter(is_untrue)
        .map(|(_, file)| {
            format!(
                "{file} does not replay as it was saved, so it may have been edited or damaged."
            )
        });
    list.doubts.iter().cloned().chain(untrue).collect()
}

fn odd_files<'a>(
    screen: &ClassScreen,
    list: &ClassList,
    doubts: Vec<String>,
) -> Element<'a, Message> {
    if screen.hides_names {
        let words = format!(
            "Left out: {}. In the class, but in doubt: {}. Show names to see which.",
            counted(list.left_out.len(), "file"),
            doubts.len()
        );
        return container(muted(words)).padding(8).into();
    }
    let group = |title: &str, lines: Vec<String>| {
        let title = (!lines.is_empty()).then(|| over(&format!("{title} · {}", lines.len())));
        let line = |line| {
            container(text(line).wrapping(text::Wrapping::WordOrGlyph))
                .padding([3, 8])
                .into()
        };
        column![title].extend(lines.into_iter().map(line))
    };
    let groups = column![
        group("Left out", list.left_out.clone()),
        group("In the class, but in doubt", doubts)
    ];
    scrolled(groups.width(Fill)).height(Fill).into()
}
