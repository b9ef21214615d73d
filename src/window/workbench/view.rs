//! What lies round every screen of the workbench: the top bar, a banner, and the side column.

use iced::widget::{Row, center, column, container, progress_bar, row, space, text};
use iced::{Center, Element, Fill};
use oblong::present::figure::{Pen, fitted_name};
use oblong::store::library::SaveSource;

use super::classroom::work_in_hand;
use super::screen::parts::visit;
use super::screen::{Action, Open, SIDE_WIDTH, what_if};
use super::workspace::Workspace;
use super::{Message, Workbench, screens};
use crate::window::context::Context;
use crate::window::keys::{Command, key_link, shared_links};
use crate::window::screen::Screen;
use crate::window::subject::Subject;
use crate::window::widget::{
    across, down, heading, link, muted, on, plain, small, tab, tinted, toggle, voice,
};

/// Of the top bar, all but what is left for the status.
const BAR_TAKEN: f32 = 1172.0;

pub fn view<'a>(workbench: &'a Workbench, context: &Context) -> Element<'a, Message> {
    if workbench.awaits_review {
        return center(voice("Here is what really happened…").size(22)).into();
    }
    let Some(workspace) = &workbench.workspace else {
        return center(voice("No term is open yet.").size(22)).into();
    };
    let side = match (workspace.screen(), &workbench.branching.editor) {
        (screen, _) if !screen.has_side_column() => None,
        (_, Some(editor)) => Some(editor.view(workspace).map(Message::Editor)),
        (Screen::WhatIf, None) => Some(what_if::side(workspace).map(Message::Ask)),
        _ => Some(
            workbench
                .screens
                .sidebar
                .view(workspace)
                .map(screens::Message::Sidebar)
                .map(Message::Screen),
        ),
    };
    let side = side.map(|side| {
        row![
            on(|palette| palette.margin, side)
                .width(SIDE_WIDTH)
                .height(Fill),
            down()
        ]
    });
    let screen = workbench.screens.view(workspace).map(Message::Screen);
    column![
        (banner(workspace).or_else(|| sample_banner(workspace, context)))
            .map(|banner| banner.map(Message::Ask)),
        assignment_banner(workspace).map(|banner| banner.map(Message::Ask)),
        row![side, screen]
    ]
    .into()
}

/// What must not be forgotten for as long as a term is on the screen.
fn banner(workspace: &Workspace) -> Option<Element<'_, Action>> {
    let untrue = [0, 1]
        .map(|pane| workspace.in_pane(pane))
        .into_iter()
        .find(|open| open.term.differs_from_its_save());
    let words = match (untrue, &workspace.versions.later) {
        (Some(open), _) => format!(
            "▲ This is not what happened: “{}” does not replay as it was saved.",
            open.name
        ),
        (None, Some(_)) => {
            "▲ The city has changed since. This term is shown as it was played.".to_owned()
        }
        (None, None) => return None,
    };
    let links = workspace.versions.later.as_ref().map(|_| {
        let beside = link("Set it beside its replay on today’s city")
            .on_press(visit(Screen::Tuning, workspace));
        row![
            beside,
            link("Back to the built-in city").on_press(Action::Open(Open::BuiltInCity))
        ]
        .spacing(16)
    });
    let line = row![tinted(words, |palette| palette.alarm).width(Fill), links].spacing(16);
    Some(
        column![
            on(|palette| palette.margin, line).padding([3, 16]),
            across()
        ]
        .into(),
    )
}

fn assignment_banner(workspace: &Workspace) -> Option<Element<'_, Action>> {
    let is_shown = !matches!(workspace.screen(), Screen::Start | Screen::Class);
    let work = work_in_hand(workspace).filter(|_| is_shown)?;
    let title = fitted_name(&work.term.plan().assignment()?.title, 600.0);
    let line = row![
        text(format!("Your assignment: {title}")),
        link("The brief, and handing in").on_press(Action::AskToHandIn)
    ];
    let line = on(|palette| palette.selected, line.spacing(16)).padding([3, 16]);
    Some(column![line.width(Fill), across()].into())
}

/// A first launch opens on the Review of a sample, which could be taken for the user's own.
fn sample_banner<'a>(workspace: &Workspace, context: &Context) -> Option<Element<'a, Action>> {
    let is_a_sample = matches!(workspace.in_pane(0).source, Some(SaveSource::Sample(_)));
    (is_a_sample && workspace.screen() == Screen::Review).then_some(())?;
    let next = match context.state.game {
        Some(_) => "Click “Your term” to go back to your own.",
        None => "Click Play to govern the city yourself.",
    };
    let words =
        format!("This is a sample: somebody else’s term, and what Oblong makes of it. {next}");
    let draw = link("Or draw a new model").on_press(Action::Draw(Subject::NewModel));
    let line = on(
        |palette| palette.selected,
        row![text(words), draw].spacing(8),
    )
    .padding([4, 16]);
    Some(column![line.width(Fill), across()].into())
}

pub fn top_bar<'a>(workbench: &'a Workbench, context: &'a Context) -> Row<'a, Command> {
    let selection = workbench
        .workspace
        .as_ref()
        .map(|workspace| &workspace.selection);
    let history = |label, forward| {
        let can_go = selection.is_some_and(|selection| selection.can_go(forward));
        link(label)
            .keyed()
            .on_press_maybe(can_go.then_some(Command::History(forward)))
    };
    let tabs = Screen::offered(&context.city).into_iter().map(|screen| {
        let is_current = selection.is_some_and(|selection| selection.location.screen == screen);
        tab(screen.name(), is_current)
            .keyed()
            .on_press(Command::Show(screen))
            .into()
    });
    let play = match context.state.game {
        _ if context.city.manner().is_model => None,
        Some(_) => Some(link("Your term ›").on_press(Command::Resume)),
        None => Some(toggle("Play", true).keyed().on_press(Command::Chair)),
    };
    let status = container(status(workbench, context))
        .width(Fill)
        .align_x(Center)
        .clip(true);
    let bar = row![
        heading("Oblong", 25.0),
        row(tabs).push(tab("Draw", false).keyed().on_press(Command::Draw)),
        history("←", false),
        history("→", true),
        status,
        play
    ];
    let open = plain("Open").keyed().on_press(Command::Open);
    bar.push(key_link("Find", Command::Search))
        .extend(shared_links())
        .push(open)
        .spacing(11)
}

/// What is taking a while, or else what was last done.
fn status<'a>(workbench: &'a Workbench, context: &'a Context) -> Element<'a, Command> {
    let workspace = workbench.workspace.as_ref();
    let room = (context.window.width - BAR_TAKEN).max(80.0);
    let fitted = |words| {
        small(Pen::small(context.palette.ink).fitted(words, room)).wrapping(text::Wrapping::None)
    };
    let line = match (
        workbench.progress().or(context.tasks.progress),
        &context.notices.done,
    ) {
        (Some(progress), _) => {
            let is_stopped = workspace.is_some_and(|workspace| workspace.is_stopped);
            let bar = progress_bar(0.0..=1.0, progress.share)
                .length(room.min(170.0))
                .girth(4);
            let stop = key_link(
                if is_stopped { "Go on" } else { "Stop" },
                Command::Stop(!is_stopped),
            );
            row![column![fitted(progress.what), bar].spacing(2), stop]
        }
        (None, Some(done)) if workspace.is_some_and(|workspace| workspace.closed.is_some()) => {
            row![fitted(done), key_link("Undo", Command::Undo)]
        }
        (None, Some(done)) => {
            return muted(done)
                .size(11)
                .line_height(1.1)
                .wrapping(text::Wrapping::WordOrGlyph)
                .into();
        }
        (None, None) => return space().into(),
    };
    line.spacing(10).align_y(Center).into()
}
