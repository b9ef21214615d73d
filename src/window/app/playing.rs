//! Going into the chair and out of it again.

use std::path::PathBuf;
use std::sync::Arc;

use iced::widget::{column, row, space, text};
use iced::{Center, Element, Fill, Task};
use oblong::chair::{Game, save_to_play_from};
use oblong::model::Error;
use oblong::sim::{Save, Term};

use super::opening::Then;
use super::replays::Replayed;
use super::sitting::Sitting;
use super::{App, Dialog, Message, Notice};
use crate::window::chair::desk;
use crate::window::chair::desk::{Pace, Request, Tab};
use crate::window::keys::Command;
use crate::window::screen::Screen;
use crate::window::widget::{heading, link, plain, small, toggle};
use crate::window::workbench::dialog::new_game::{Begin, NewGame};
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::library::SaveSource;
use crate::window::workbench::workspace::state::Playing;
use crate::window::workbench::workspace::{TermId, library};

pub const NOT_SAVED: &str = "Your term is not saved, and the clock has stopped.";

/// Where a term that has been replayed for the chair is to be saved.
#[derive(Debug, Clone)]
pub enum Seated {
    New,
    In(PathBuf),
    Beside(TermId),
}

#[derive(Debug, Clone, Copy)]
pub enum Leaving {
    Ask,
    /// Whether the actual account is to be shown.
    Answer(bool),
}

impl App {
    pub(super) fn is_in_chair(&self) -> bool {
        self.sitting.is_some() && self.session.game.as_ref().is_some_and(|game| game.is_in_chair)
    }

    /// The file of an unfinished game whose player has not asked to see behind the reports.
    pub(super) fn is_hidden(&self, source: &SaveSource) -> bool {
        let game = self.session.game.as_ref().filter(|game| game.shows_all != Some(true));
        game.is_some_and(
            |game| matches!(source, SaveSource::File(path) if oblong::store::paths::same_file(path, &game.file)),
        )
    }

    /// Opening a veiled game leads back to its desk, where only the reported account is.
    pub(super) fn open_unless_veiled(&mut self, source: SaveSource) -> Task<Message> {
        if !self.is_hidden(&source) {
            return self.open(&[source]);
        }
        let seating = self.seat(Begin::Resume);
        self.say_done("That is your own unfinished term, so it opens as the Palace has it.".to_owned());
        seating
    }

    pub(super) fn ask_for_the_chair(&mut self) {
        self.dialog =
            Some(Dialog::NewGame(NewGame::new(&self.city, self.workspace.as_ref(), self.session.game.is_some())));
    }

    pub(super) fn seat(&mut self, seat: Begin) -> Task<Message> {
        self.dialog = None;
        self.notices.retain(|notice| matches!(notice, Notice::Problem(_)));
        let is_fresh = matches!(seat, Begin::Fresh(_));
        let (mut save, kin, seated) = match seat {
            Begin::Cancel => return Task::none(),
            Begin::New(save) | Begin::Fresh(save) => (*save, None, Seated::New),
            Begin::From(id, hour) => {
                let Some(term) = self.workspace.as_ref().map(|workspace| workspace.terms[id].term.clone()) else {
                    return Task::none();
                };
                (save_to_play_from(&term, hour), Some(term), Seated::Beside(id))
            }
            Begin::Resume => {
                let Some(game) = &mut self.session.game else { return Task::none() };
                game.is_in_chair = true;
                if self.sitting.is_some() {
                    return Task::none();
                }
                match Save::load(&game.file) {
                    Ok(save) => (save, None, Seated::In(game.file.clone())),
                    Err(error) => {
                        self.session.game = None;
                        self.say_problem("Your term cannot be taken up again.", &error);
                        return Task::none();
                    }
                }
            }
        };
        // A game that was begun in an earlier release goes on in that one's city. A designer's goes on in the edited one.
        let own = self.city_folder().is_none().then(|| self.other_city_of(&save)).flatten();
        let city = own.map_or_else(|| self.city.clone(), |found| Arc::new(found.city));
        let work = move |worker: &crate::window::jobs::Worker<Replayed>| {
            if is_fresh {
                save.seed = Game::fair_seed(&city, &save);
            }
            let prepared = kin.map_or_else(|| Term::prepare(city, &save), |kin| kin.fork(&save));
            worker.deliver(Replayed::Seated(Arc::new(worker.replay(prepared)?), seated))
        };
        self.replays.start("Living the years before", work).1
    }

    pub(super) fn sit_down(&mut self, term: Arc<Term>, seated: Seated) {
        let kept =
            self.session.game.as_ref().filter(|_| matches!(seated, Seated::In(_))).and_then(|game| game.shows_all);
        let file = match (seated, &self.workspace) {
            (Seated::In(file), _) => Ok(file),
            (Seated::Beside(id), Some(workspace)) => {
                library::keep_new(&term.save(), Some(&workspace.terms[id]), self.data_folder.as_deref())
            }
            _ => library::keep_new(&term.save(), None, self.data_folder.as_deref()),
        };
        // The file has the name and the parent that it was given in being written.
        match file.and_then(|file| Ok((Save::load(&file)?, file))) {
            Ok((save, file)) => {
                self.notices.extend(term.notes().into_iter().map(Notice::Problem));
                self.session.note_opened(&file);
                self.keep_a_copy_of(term.city());
                self.session.game = Some(Playing { file: file.clone(), is_in_chair: true, shows_all: kept });
                self.sitting =
                    Some(Sitting::new(Game::new(term.lived_as(&save)), file, save, self.palette, self.window));
                self.write_session();
            }
            Err(error) => self.say_problem("The term is not begun, since it could not be saved.", &error),
        }
    }

    pub(super) fn tell_chair(&mut self, message: desk::Message) -> Task<Message> {
        match self.sitting.as_mut().and_then(|sitting| sitting.chair.update(message)) {
            Some(Request::Decide(lever, value)) => _ = self.with_sitting(|sitting| sitting.decide(lever, value)),
            Some(Request::Review) => return self.leave(Leaving::Answer(true)),
            None => {}
        }
        Task::none()
    }

    /// Returns whether the game is saved. If not, the clock stops, so that no more is at stake.
    pub(super) fn with_sitting(&mut self, act: impl FnOnce(&mut Sitting) -> Result<(), Error>) -> bool {
        let Some(sitting) = &mut self.sitting else { return true };
        let (before, outcome) = (sitting.file.clone(), act(sitting));
        let file = sitting.file.clone();
        if outcome.is_err() || file != before {
            sitting.chair.pace = Pace::Paused;
        }
        if file != before {
            let (was, is) = (before.display(), file.display());
            self.notices.push(Notice::Problem(format!(
                "{was} has been changed by another window or program, and is left as that has it. This window’s term goes on in {is}."
            )));
            self.session.note_opened(&file);
            self.session.game.iter_mut().for_each(|game| game.file = file.clone());
            self.write_session();
        }
        outcome.map_err(|error| self.say_problem(NOT_SAVED, &error)).is_ok()
    }

    pub(super) fn leave(&mut self, leaving: Leaving) -> Task<Message> {
        self.dialog = None;
        if !self.with_sitting(Sitting::save) {
            return Task::none();
        }
        let Some((sitting, game)) = self.sitting.as_mut().zip(self.session.game.as_mut()) else { return Task::none() };
        sitting.chair.update(desk::Message::Pace(Pace::Paused));
        let (file, is_over) = (SaveSource::File(game.file.clone()), sitting.is_over());
        let shows_all = match (leaving, game.shows_all) {
            _ if is_over => true,
            (Leaving::Ask, None) => {
                self.dialog = Some(Dialog::Leaving);
                return Task::none();
            }
            (Leaving::Answer(false), _) => {
                game.shows_all = Some(false);
                sitting.chair.update(desk::Message::Tab(Tab::Timeline));
                self.say_done(
                    "This is your term as reported: its timelines, loops and news. Leave again for your other terms."
                        .into(),
                );
                return Task::none();
            }
            (Leaving::Answer(shows_all), _) | (Leaving::Ask, Some(shows_all)) => shows_all,
        };
        (game.shows_all, game.is_in_chair) = (Some(shows_all), false);
        if is_over {
            (self.sitting, self.session.game) = (None, None);
        }
        if shows_all {
            return self.open_then(&[file], Then::Review);
        }
        self.workspace.iter_mut().for_each(|workspace| workspace.selection.location.screen = Screen::Start);
        Task::none()
    }

    pub(super) fn obey_in_chair(&mut self, command: Command) -> Task<Message> {
        self.tell_chair(match command {
            Command::Play => desk::Message::TogglePause,
            Command::Why(speed @ 0..3) => desk::Message::Pace(Pace::ALL[speed + 1]),
            Command::Screen(Screen::Start | Screen::Summary) => desk::Message::Tab(Tab::Map),
            Command::Screen(Screen::Timelines) => desk::Message::Tab(Tab::Timeline),
            Command::Screen(Screen::Loops) => desk::Message::Tab(Tab::Loops),
            Command::Screen(Screen::Events | Screen::Times) => desk::Message::Tab(Tab::News),
            Command::Search => {
                let turning = self.tell_chair(desk::Message::Tab(Tab::Timeline));
                return turning.chain(iced::widget::operation::focus(desk::SEARCH));
            }
            Command::NextRanking => desk::Message::ToggleEveryRemedy,
            Command::Confirm => desk::Message::CarryOn,
            Command::Escape => desk::Message::Attend(None),
            Command::Down(by) => return crate::window::widget::step_focus(by > 0),
            Command::Chair => return self.leave(Leaving::Ask),
            Command::Save => {
                if self.with_sitting(Sitting::save) {
                    let file = self.sitting.as_ref().map(|sitting| sitting.file.display().to_string());
                    self.say_done(format!("Saved as {}", file.unwrap_or_default()));
                }
                return Task::none();
            }
            _ => return Task::none(),
        })
    }

    pub(super) fn chair_bar(&self) -> Element<'_, Message> {
        let key = |label, command| link(label).keyed().on_press(Message::Key(command));
        let done = self.last_done();
        row![
            heading("Oblong", 25.0),
            small(done.unwrap_or("Your term is saved every week, and whenever you decide something.")).width(Fill),
            key("Save", Command::Save),
            key("Export", Command::Export),
            key(if self.palette.is_dark { "Light" } else { "Dark" }, Command::Theme),
            key("Keys", Command::Help),
            plain("Leave for the workbench").keyed().on_press(Message::Key(Command::Chair)),
        ]
        .spacing(14)
        .padding([0, 16])
        .height(44)
        .align_y(Center)
        .into()
    }
}

pub fn leaving_view<'a>() -> Element<'a, Message> {
    let answer =
        |label, shows_all: bool| toggle(label, !shows_all).on_press(Message::Leave(Leaving::Answer(shows_all)));
    column![
        heading("Your term is not over", 26.0),
        text("The workbench shows what the Palace does not know, and you cannot unsee it."),
        text("With only the reported account, you look back through every timeline, loop and report as the Palace has them, and the rest waits until the term ends. You are asked once."),
        row![
            plain("Stay").on_press(Message::Act(Action::Close)),
            space::horizontal(),
            answer("Show me what the Palace does not know", true),
            answer("Only the reported account", false)
        ]
        .spacing(8),
    ]
    .spacing(12)
    .width(600)
    .into()
}
