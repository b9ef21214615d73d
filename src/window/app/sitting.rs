//! A game that is being played: its clock, its file, and the chair that it briefs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use iced::futures::Stream;
use iced::futures::channel::mpsc;
use oblong::chair::{Game, Matter};
use oblong::model::{Error, VariableId, WEEK};
use oblong::present::figure::Palette;
use oblong::sim::Save;
use oblong::store::paths;

use crate::window::chair::desk::{Desk, Pace};
use crate::window::workbench::workspace::library;

const BETWEEN_TICKS: Duration = Duration::from_millis(100);
/// After a longer gap, as when the machine has slept, the city does not rush to catch up.
const LONGEST_TICK: Duration = Duration::from_secs(1);

pub struct Sitting {
    game: Game,
    pub chair: Desk,
    pub file: PathBuf,
    last_tick: Option<Instant>,
    /// What the clock has run that is less than an hour.
    spare_hours: f64,
    briefed_on: Option<Matter>,
    /// What the file held when this window last read or wrote it.
    saved: Save,
}

/// It ends with whoever listens.
pub fn ticks() -> impl Stream<Item = Instant> {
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

impl Sitting {
    /// `file` holds the game as it stands.
    pub fn new(game: Game, file: PathBuf, saved: Save, palette: &'static Palette, window: iced::Size) -> Sitting {
        let chair = Desk::new(game.city().clone(), game.briefing(None), palette, window);
        Sitting { saved, game, chair, file, last_tick: None, spare_hours: 0.0, briefed_on: None }
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    pub fn is_running(&self) -> bool {
        self.chair.pace != Pace::Paused && !self.is_over()
    }

    pub fn tick(&mut self, now: Instant) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        let passed = self
            .last_tick
            .replace(now)
            .map_or(BETWEEN_TICKS, |last| now.saturating_duration_since(last).min(LONGEST_TICK));
        let hours = self.spare_hours + passed.as_secs_f64() * f64::from(self.chair.pace.hours_a_second());
        self.spare_hours = hours.fract();
        if hours >= 1.0 {
            self.live(hours as i32)?;
        }
        Ok(())
    }

    fn live(&mut self, hours: i32) -> Result<(), Error> {
        let week = self.game.hour().floor_to(WEEK);
        let has_news = self.game.live(hours);
        self.brief();
        if has_news {
            self.spare_hours = 0.0;
            self.chair.hear_news();
        }
        if self.is_over() || self.game.hour().floor_to(WEEK) != week { self.save() } else { Ok(()) }
    }

    pub fn decide(&mut self, lever: VariableId, value: f64) -> Result<(), Error> {
        self.chair.refused = self.game.decide(lever, value, self.chair.matter).err().map(|error| error.to_string());
        self.brief();
        // Whoever has given up the chair should not have to start the clock to leave it.
        if self.chair.refused.is_none() && self.game.city().ends_the_term(lever) {
            self.live(1)?;
        }
        self.save()
    }

    /// If somebody else has written the file meanwhile, theirs stays, and this game moves to a file beside it.
    pub fn save(&mut self) -> Result<(), Error> {
        let (mut save, held) = (self.game.save(), Save::load(&self.file).ok());
        // Renaming it in the workbench is no rival.
        let renamed = |held: &Save| {
            let mut known = self.saved.clone();
            known.name = held.name.clone();
            known == *held
        };
        let is_ours = held.as_ref().map_or(!self.file.exists(), renamed);
        save.name = held.as_ref().filter(|_| is_ours).unwrap_or(&self.saved).name.clone();
        if held.as_ref() != Some(&save) {
            let beside = || library::free_path(paths::folder_of(&self.file), &paths::title_of(&self.file), "json");
            let file = if is_ours { self.file.clone() } else { beside() };
            save.write(&file)?;
            self.file = file;
        }
        self.saved = save;
        Ok(())
    }

    /// After anything that the chair may have done.
    pub fn keep_up(&mut self) {
        if self.briefed_on != self.chair.matter {
            self.brief();
        }
        if !self.is_running() {
            self.last_tick = None;
        }
    }

    fn brief(&mut self) {
        (self.briefed_on, self.chair.briefing) = (self.chair.matter, self.game.briefing(self.chair.matter));
    }
}
