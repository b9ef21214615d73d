//! The screens together: which is up, and passing messages to each.

use iced::Element;

use super::screen::{
    Action, Refresh, class, events, loops, review, sidebar, start, studies, timelines, times,
    tuning, what_if,
};
use super::workspace::Workspace;
use crate::window::jobs::Tasks;
use crate::window::keys::Command;
use crate::window::screen::Screen;
use crate::window::widget::step_focus;

#[derive(Default)]
pub struct Screens {
    pub start: start::Start,
    pub review: review::Review,
    pub timelines: timelines::Timelines,
    pub loops: loops::Loops,
    pub events: events::Events,
    pub times: times::Times,
    pub what_if: what_if::WhatIf,
    pub studies: studies::Studies,
    pub tuning: tuning::Tuning,
    pub class: class::ClassScreen,
    pub sidebar: sidebar::Sidebar,
    /// The one that was last refreshed.
    pub up: Option<Screen>,
}

#[derive(Debug, Clone)]
pub enum Message {
    Start(Action),
    Review(review::Message),
    Timelines(timelines::Message),
    Loops(loops::Message),
    Events(events::Message),
    Times(times::Message),
    WhatIf(what_if::Message),
    Studies(studies::Message),
    Tuning(tuning::Message),
    Class(class::Message),
    Sidebar(sidebar::Message),
}

impl Screens {
    fn get(&mut self, screen: Screen) -> &mut dyn Refresh {
        match screen {
            Screen::Start => &mut self.start,
            Screen::Review => &mut self.review,
            Screen::Timelines => &mut self.timelines,
            Screen::Loops => &mut self.loops,
            Screen::Events => &mut self.events,
            Screen::Times => &mut self.times,
            Screen::WhatIf => &mut self.what_if,
            Screen::Studies => &mut self.studies,
            Screen::Tuning => &mut self.tuning,
            Screen::Class => &mut self.class,
        }
    }

    pub fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let screen = workspace.screen();
        if self.up != Some(screen) {
            self.suspend();
            self.up = Some(screen);
        }
        (tasks.progress, tasks.is_stopped) = (None, workspace.is_stopped);
        self.get(screen).refresh(workspace, tasks);
    }

    /// For another version of the city: all is forgotten but what was chosen by name.
    pub fn start_afresh(&mut self) {
        let old = std::mem::take(self);
        (self.studies, self.tuning.sought, self.up) =
            (old.studies.keeping_choices(), old.tuning.sought, old.up);
        self.class = old.class.in_another_city();
    }

    /// None of them is up.
    pub fn suspend(&mut self) {
        if let Some(left) = self.up.take() {
            self.get(left).suspend();
        }
    }

    pub fn update(
        &mut self,
        message: Message,
        workspace: &Workspace,
        tasks: &mut Tasks,
    ) -> Option<Action> {
        match message {
            Message::Start(action) => Some(action),
            Message::Sidebar(message) => self.sidebar.update(message, workspace, tasks),
            Message::Review(message) => self.review.update(message),
            Message::Timelines(message) => self.timelines.update(message),
            Message::Loops(message) => self.loops.update(message, workspace),
            Message::Events(message) => self.events.update(message, workspace),
            Message::Times(message) => self.times.update(message),
            Message::WhatIf(message) => self.what_if.update(message, workspace),
            Message::Studies(message) => self.studies.update(message, workspace),
            Message::Class(message) => self.class.update(message, workspace),
            Message::Tuning(message) => self.tuning.update(message),
        }
    }

    /// The keys that mean something only on one screen.
    pub fn on_key(
        &mut self,
        command: Command,
        workspace: &Workspace,
        tasks: &mut Tasks,
    ) -> Option<Action> {
        match (workspace.screen(), command) {
            (Screen::Timelines, Command::Down(_) | Command::NextRanking) => {
                self.sidebar.on_key(command, workspace, tasks)
            }
            (Screen::Timelines, _) => self.timelines.on_key(command, workspace),
            (Screen::Loops, _) => self.loops.on_key(command, workspace),
            (Screen::WhatIf, Command::Luck) => {
                self.what_if.update(what_if::Message::TryLuck, workspace)
            }
            (Screen::Events, Command::Down(by)) => self.events.step(by, workspace),
            (Screen::Times, Command::Down(by)) => self.times.step(by),
            (Screen::Times, Command::Cursor(by, _)) => self.times.turn(by),
            (_, Command::Down(by)) => {
                tasks.push(step_focus(by > 0));
                None
            }
            _ => None,
        }
    }

    pub fn view<'a>(&'a self, workspace: &'a Workspace) -> Element<'a, Message> {
        match workspace.screen() {
            Screen::Start => self.start.view().map(Message::Start),
            Screen::Review => self.review.view(workspace).map(Message::Review),
            Screen::Timelines => {
                timelines::view(&self.timelines, workspace).map(Message::Timelines)
            }
            Screen::Loops => self.loops.view(workspace).map(Message::Loops),
            Screen::Events => self.events.view(workspace).map(Message::Events),
            Screen::Times => self.times.view(workspace).map(Message::Times),
            Screen::WhatIf => what_if::view(&self.what_if, workspace).map(Message::WhatIf),
            Screen::Studies => self.studies.view(workspace).map(Message::Studies),
            Screen::Class => class::view(&self.class, workspace).map(Message::Class),
            Screen::Tuning => self.tuning.view(workspace).map(Message::Tuning),
        }
    }
}
