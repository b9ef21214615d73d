//! The chair: a game that is being played, with its clock and its file.
//!
//! It must never see what is actual, and cannot. A `Game` keeps its term to itself, the open terms
//! are private to `workbench`, and the desk is handed only a `Briefing`.

pub mod desk;

use std::time::{Duration, Instant};

use desk::{Desk, Pace, Request, Tab};
use iced::futures::Stream;
use iced::futures::channel::mpsc;
use iced::widget::operation::focus;
use iced::widget::{column, row, space, text};
use iced::{Element, Fill, Subscription};
use oblong::chair::{Game, Matter};
use oblong::model::{VariableId, WEEK};
use oblong::store::game_file::GameFile;

use super::context::{Context, Notices};
use super::dialog::hand_in::{self, HandIn};
use super::keys::{Command, key_link, shared_links};
use super::screen::Screen;
use super::widget::{heading, plain, small, step_focus, toggle};

const BETWEEN_TICKS: Duration = Duration::from_millis(100);
/// After a longer gap, as when the machine has slept, the city does not rush to catch up.
const LONGEST_TICK: Duration = Duration::from_secs(1);

pub struct Chair {
    game: Game,
    pub file: GameFile,
    pub desk: Desk,
    briefed_on: Option<Matter>,
    last_tick: Option<Instant>,
    /// What the clock has run that is less than an hour.
    spare_hours: f64,
    /// Whether the guide has been shown in this game.
    is_guided: bool,
    /// Whether a dialog is up: the assignment's, or else the question of what the workbench may show.
    pub has_dialog: bool,
    hand_in: Option<HandIn>,
}

#[derive(Debug, Clone)]
pub enum Message {
    Desk(desk::Message),
    Tick(Instant),
    HandIn(hand_in::Message),
    Stay,
    Leave { shows_all: bool },
}

pub enum Action {
    /// For the workbench, with the game's file if the player is to see it as it really went.
    Leave { review: Option<std::path::PathBuf> },
}

impl Chair {
    /// `file` holds the game as it stands.
    pub fn new(game: Game, file: GameFile, context: &Context) -> Chair {
        let desk = Desk::new(game.city().clone(), game.briefing(None), context);
        Chair {
            is_guided: desk.guide.is_showing(),
            game,
            file,
            desk,
            briefed_on: None,
            last_tick: None,
            spare_hours: 0.0,
            has_dialog: false,
            hand_in: None,
        }
    }

    pub fn update(&mut self, message: Message, context: &mut Context) -> Option<Action> {
        let was_over = self.game.is_over();
        match message {
            Message::Desk(message) => match self.desk.update(message)? {
                Request::Decide(lever, value) => self.decide(lever, value, context),
                Request::Stand(event, response) => {
                    self.game.stand(event, response);
                    self.brief();
                    self.save(context);
                }
                Request::Review => return self.leave(Some(true), context),
            },
            Message::Tick(now) => self.tick(now, context),
            Message::HandIn(message) => {
                self.has_dialog = self.hand_in.as_mut()?.update(message, context)
            }
            Message::Stay => self.has_dialog = false,
            Message::Leave { shows_all } => return self.leave(Some(shows_all), context),
        }
        (self.game.is_over() && !was_over).then_some(())?;
        self.leave(Some(true), context)
    }

    pub fn on_key(&mut self, command: Command, context: &mut Context) -> Option<Action> {
        let message = match command {
            Command::Chair => return self.leave(None, context),
            Command::Assignment => {
                self.hand_in = HandIn::new(self.game.save(), self.game.city().clone(), context);
                self.has_dialog = self.hand_in.is_some();
                self.has_dialog
                    .then_some(desk::Message::Pace(Pace::Paused))?
            }
            Command::Play => desk::Message::TogglePause,
            Command::Why(speed @ 0..3) => desk::Message::Pace(Pace::ALL[speed + 1]),
            Command::Show(Screen::Start | Screen::Review) => desk::Message::Tab(Tab::Map),
            Command::Show(Screen::Timelines) => desk::Message::Tab(Tab::Timeline),
            Command::Show(Screen::Loops) => desk::Message::Tab(Tab::Loops),
            Command::Show(Screen::Events | Screen::Times) => desk::Message::Tab(Tab::News),
            Command::NextStacking => desk::Message::Tab(Tab::Ledger),
            Command::Cursor(by, _) => desk::Message::Walk(by),
            Command::NextRanking => desk::Message::ToggleEveryRemedy,
            Command::Confirm => desk::Message::CarryOn,
            Command::Search => {
                context.tasks.push(focus(desk::SEARCH));
                desk::Message::Tab(Tab::Timeline)
            }
            Command::Escape => {
                context.notices = Notices::default();
                desk::Message::Attend(None)
            }
            Command::Down(by) => {
                context.tasks.push(step_focus(by > 0));
                return None;
            }
            Command::Save if self.save(context) => {
                context.notices.done = Some(format!("Saved as {}", self.file.path.display()));
                return None;
            }
            _ => return None,
        };
        self.update(Message::Desk(message), context)
    }

    /// Brings the desk up to date, after anything that it may have done.
    pub fn refresh(&mut self, context: &mut Context) {
        if self.briefed_on != self.desk.matter {
            self.brief();
        }
        self.last_tick = self.last_tick.filter(|_| self.is_running());
        self.desk.refresh(&self.game, context);
        context.state.has_been_guided |= self.is_guided && !self.desk.guide.is_showing();
    }

    pub fn subscription(&self) -> Subscription<Message> {
        if self.is_running() {
            Subscription::run(ticks).map(Message::Tick)
        } else {
            Subscription::none()
        }
    }

    /// Returns whether the game is saved. If not, the clock stops, so that no more is at stake.
    pub fn save(&mut self, context: &mut Context) -> bool {
        let before = self.file.path.clone();
        if let Err(error) = self.file.write(self.game.save()) {
            self.desk.pace = Pace::Paused;
            context
                .notices
                .failed("Your term is not saved, and the clock has stopped.", &error);
            context.notices.has_unsaved_work = true;
            return false;
        }
        if self.file.path != before {
            self.desk.pace = Pace::Paused;
            let (was, is) = (before.display(), self.file.path.display());
            context.notices.problems.push(format!(
                "{was} has been changed by another window or program, and is left as that has it. This window’s term goes on in {is}."
            ));
            context.state.note_opened(&self.file.path);
            context
                .state
                .game
                .iter_mut()
                .for_each(|game| game.file = self.file.path.clone());
            context.write_state();
        }
        true
    }

    fn is_running(&self) -> bool {
        self.desk.pace != Pace::Paused && !self.game.is_over()
    }

    fn tick(&mut self, now: Instant, context: &mut Context) {
        if !self.is_running() {
            return;
        }
        let last = self.last_tick.replace(now);
        let passed = last.map_or(BETWEEN_TICKS, |last| {
            now.saturating_duration_since(last).min(LONGEST_TICK)
        });
        let hours =
            self.spare_hours + passed.as_secs_f64() * f64::from(self.desk.pace.hours_a_second());
        self.spare_hours = hours.fract();
        if hours >= 1.0 {
            let week = self.game.hour().floor_to(WEEK);
            self.live(hours as i32);
            if self.desk.pace == Pace::Paused || self.game.hour().floor_to(WEEK) != week {
                self.save(context);
            }
        }
    }

    fn live(&mut self, hours: i32) {
        let is_stopped = self.game.live(hours);
        self.brief();
        if is_stopped {
            self.spare_hours = 0.0;
            self.desk.stop();
        }
    }

    fn decide(&mut self, lever: VariableId, value: f64, context: &mut Context) {
        self.desk.refused = self
            .game
            .decide(lever, value, self.desk.matter)
            .err()
            .map(|error| error.to_string());
        self.desk.forecasts.expire();
        self.brief();
        // Whoever has given up the chair should not have to start the clock to leave it.
        if self.desk.refused.is_none() && self.game.city().ends_the_term(lever) {
            self.live(1);
        }
        self.save(context);
    }

    fn brief(&mut self) {
        (self.briefed_on, self.desk.briefing) =
            (self.desk.matter, self.game.briefing(self.desk.matter));
    }

    /// `answer` is whether the actual account is to be shown, if the player has just said.
    fn leave(&mut self, answer: Option<bool>, context: &mut Context) -> Option<Action> {
        const AS_REPORTED: &str = "This is your term as reported: its timelines, loops and news. Leave again for your other terms.";
        (self.has_dialog, self.hand_in) = (false, None);
        self.save(context).then_some(())?;
        self.desk.update(desk::Message::Pace(Pace::Paused));
        let current = context.state.game.as_mut()?;
        current.shows_all = if self.game.is_over() {
            Some(true)
        } else {
            answer.or(current.shows_all)
        };
        match current.shows_all {
            None => self.has_dialog = true,
            Some(false) if answer.is_some() => {
                self.desk.update(desk::Message::Tab(Tab::Timeline));
                context.notices.done = Some(AS_REPORTED.to_owned());
            }
            Some(shows_all) => {
                current.is_in_chair = false;
                context.state.game.take_if(|_| self.game.is_over());
                return Some(Action::Leave {
                    review: shows_all.then(|| self.file.path.clone()),
                });
            }
        }
        None
    }

    pub fn title(&self) -> Option<&str> {
        self.file.held.name.as_deref()
    }

    pub fn view(&self) -> Element<'_, Message> {
        desk::view(&self.desk).map(Message::Desk)
    }

    pub fn dialog(&self) -> Option<Element<'_, Message>> {
        if let Some(hand_in) = self.hand_in.as_ref().filter(|_| self.has_dialog) {
            return Some(hand_in.view().map(Message::HandIn));
        }
        let answer = |label, shows_all: bool| {
            toggle(label, !shows_all).on_press(Message::Leave { shows_all })
        };
        let dialog = || {
            column![
                heading("Your term is not over", 26.0),
                text("The workbench shows what the Palace does not know, and you cannot unsee it."),
                text(ONLY_REPORTED),
                row![
                    plain("Stay").on_press(Message::Stay),
                    space::horizontal(),
                    answer("Show me what the Palace does not know", true),
                    answer("Only the reported account", false)
                ]
                .spacing(8),
            ]
        };
        self.has_dialog
            .then(|| dialog().spacing(12).width(600).into())
    }
}

const ONLY_REPORTED: &str = "With only the reported account, you look back through every timeline, loop and report as the Palace has them, and the rest waits until the term ends. You are asked once.";

pub fn top_bar(context: &Context) -> iced::widget::Row<'_, Command> {
    let usual = "Your term is saved every week, and whenever you decide something.";
    let status = small(context.notices.done.as_deref().unwrap_or(usual)).width(Fill);
    let leave = plain("Leave for the workbench")
        .keyed()
        .on_press(Command::Chair);
    let is_assigned = (context.state.game.as_ref()).is_some_and(|game| game.is_assigned);
    let bar = row![
        heading("Oblong", 25.0),
        status,
        is_assigned.then(|| key_link("The brief, and handing in", Command::Assignment)),
        key_link("Save", Command::Save)
    ];
    bar.extend(shared_links()).push(leave).spacing(14)
}

/// It ends with whoever listens.
fn ticks() -> impl Stream<Item = Instant> {
    let (mut sender, receiver) = mpsc::channel(0);
    std::thread::spawn(move || {
        while !sender.is_closed() {
            std::thread::sleep(BETWEEN_TICKS);
            // A tick that finds the last still waiting is not needed.
            _ = sender.try_send(Instant::now());
        }
    });
    receiver
}
