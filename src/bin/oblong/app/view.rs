//! The frame round every screen: the top bar, the side column, notices and dialogs.

use iced::widget::{center, column, container, mouse_area, opaque, progress_bar, row, space, stack, text};
use iced::{Center, Element, Fill};

use super::keys::{self, Command};
use super::{App, Dialog, Message, Notice};
use crate::screen::{Action, help, sidebar};
use crate::widget::controls::{across, bold, card, down, heading, link, muted, on, plain, scrolled, tinted, voice};

impl App {
    pub(super) fn view(&self) -> Element<'_, Message> {
        let body: Element<'_, Message> = match &self.workspace {
            Some(workspace) => {
                let side = match &self.editor {
                    Some((editor, _)) => editor.view(workspace).map(Message::Editor),
                    None => self.sidebar.view(workspace).map(Message::Sidebar),
                };
                let side = on(|palette| palette.margin, side).width(sidebar::WIDTH).height(Fill);
                row![side, down(), self.timelines.view(workspace).map(Message::Timelines)].into()
            }
            None => center(voice("No term is open yet.").size(22)).into(),
        };
        let dialog = self.dialog.as_ref().map(|dialog| match dialog {
            Dialog::Open(open) => open.view().map(Message::Open),
            Dialog::Help => help::view(keys::listed()).map(Message::Act),
        });
        stack![column![self.top_bar(), across(), body], self.problems(), dialog.map(modal)].into()
    }

    fn top_bar(&self) -> Element<'_, Message> {
        let history = |label, forward| {
            let can_go = self.workspace.as_ref().is_some_and(|workspace| workspace.selection.can_go(forward));
            link(label).on_press_maybe(can_go.then_some(Message::Key(Command::History(forward))))
        };
        let done =
            self.notices.iter().find_map(|notice| if let Notice::Done(words) = notice { Some(words) } else { None });
        let status: Element<'_, Message> = match (self.replays.progress(), done) {
            (Some((what, share)), _) => {
                let bar = progress_bar(0.0..=1.0, share).length(140).girth(6);
                row![muted(what), bar, link("Stop").on_press(Message::CancelReplays)].spacing(10).align_y(Center).into()
            }
            (None, Some(words)) => muted(words).size(12).line_height(1.15).wrapping(text::Wrapping::WordOrGlyph).into(),
            (None, None) => space().into(),
        };
        let bar = row![
            container(heading("Oblong", 25.0)).width(sidebar::WIDTH - 14.0),
            bold("Timelines").size(14),
            history("← Back", false),
            history("Forward →", true),
            container(status).width(Fill).align_x(Center),
            link(if self.palette.is_dark { "Light" } else { "Dark" }).on_press(Message::Key(Command::Theme)),
            link("Keys").on_press(Message::Key(Command::Help)),
            plain("Open").on_press(Message::Key(Command::Open)),
        ];
        bar.spacing(16).padding([0, 16]).height(44).align_y(Center).into()
    }

    /// They lie over the screen until they are dismissed, so that none goes unseen.
    fn problems(&self) -> Option<Element<'_, Message>> {
        let problems = self
            .notices
            .iter()
            .filter_map(|notice| if let Notice::Problem(words) = notice { Some(words) } else { None });
        let lines: Vec<Element<'_, Message>> =
            problems.map(|words| text(words).wrapping(text::Wrapping::WordOrGlyph).into()).collect();
        (!lines.is_empty()).then(|| {
            let title = row![
                tinted("▲ Take note", |palette| palette.alarm).width(Fill),
                link("Dismiss").on_press(Message::DismissNotices)
            ];
            let content = column![title, container(scrolled(column(lines).spacing(6))).max_height(220)].spacing(8);
            container(opaque(card(content).padding(14).width(520)))
                .align_right(Fill)
                .align_bottom(Fill)
                .padding(16)
                .into()
        })
    }
}

fn modal(content: Element<'_, Message>) -> Element<'_, Message> {
    let dimmed = on(|_| iced::Color::BLACK.scale_alpha(0.35), opaque(card(content).padding(22))).center(Fill);
    opaque(mouse_area(dimmed).on_press(Message::Act(Action::Close)))
}
