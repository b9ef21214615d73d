//! The part of a dialog that chooses a seed, a trigger and stressors.

use std::hash::{BuildHasher, RandomState};

use iced::widget::{Text, TextInput, column, row, text};
use iced::{Element, Fill};
use oblong::model::words::capitalised;
use oblong::model::{City, Hour};
use oblong::sim::{Save, Settings};

use crate::window::widget::{bold, caption, field, item, small, tinted};

pub struct SettingsForm {
    trigger: Option<usize>,
    stressors: Vec<bool>,
    seed: String,
}

#[derive(Debug, Clone)]
pub enum Message {
    Trigger(usize),
    Stressor(usize),
    Seed(String),
}

impl SettingsForm {
    pub fn new(city: &City) -> SettingsForm {
        let rules = city.rules();
        SettingsForm {
            trigger: rules.triggers.iter().position(|each| each.is_default),
            stressors: rules.stressors.iter().map(|each| each.is_default).collect(),
            seed: String::new(),
        }
    }

    pub fn update(&mut self, message: Message) {
        match message {
            Message::Trigger(at) => self.trigger = Some(at),
            Message::Stressor(at) => self.stressors[at] = !self.stressors[at],
            Message::Seed(seed) => self.seed = seed,
        }
    }

    pub fn has_seed(&self) -> bool {
        !self.seed.trim().is_empty()
    }

    /// None if what is typed is no seed.
    pub fn save(&self, city: &City) -> Option<Save> {
        let seed = if self.seed.trim().is_empty() {
            random_seed()
        } else {
            self.seed.trim().parse().ok()?
        };
        let rules = city.rules();
        let ticked = rules
            .stressors
            .iter()
            .zip(&self.stressors)
            .filter(|each| *each.1);
        let stressors: Vec<&str> = ticked.map(|each| each.0.name.as_str()).collect();
        let mut save = Save::new(seed, Hour(0));
        save.settings = Settings::new(
            city,
            self.trigger.map(|at| rules.triggers[at].name.as_str()),
            Some(&stressors),
        )
        .ok()?;
        Some(save)
    }

    pub fn lists<'a>(&'a self, city: &'a City) -> Element<'a, Message> {
        let choice =
            |marks: [&'static str; 2], is_chosen: bool, name: &str, about: &'a str, message| {
                let words = column![bold(capitalised(name)), small(about)];
                let mark = text(marks[usize::from(is_chosen)]).width(20);
                item(row![mark, words], is_chosen)
                    .padding([2, 8])
                    .on_press(message)
                    .into()
            };
        let rules = city.rules();
        let triggers = rules.triggers.iter().enumerate().map(|(at, each)| {
            choice(
                ["○", "●"],
                self.trigger == Some(at),
                each.name.as_str(),
                &each.about,
                Message::Trigger(at),
            )
        });
        let stressors = rules.stressors.iter().enumerate().map(|(at, each)| {
            choice(
                ["□", "■"],
                self.stressors[at],
                each.name.as_str(),
                &each.about,
                Message::Stressor(at),
            )
        });
        let lists = row![
            (!rules.triggers.is_empty()).then(|| column![caption(
                "What troubles the city from outside"
            )]
            .extend(triggers)
            .spacing(2)
            .width(Fill)),
            (!rules.stressors.is_empty()).then(|| column![caption(
                "What is already wrong, if anything"
            )]
            .extend(stressors)
            .spacing(2)
            .width(Fill)),
        ];
        lists.spacing(16).into()
    }

    pub fn seed_field<'a, M: Clone + 'a>(&'a self, on_input: fn(String) -> M) -> TextInput<'a, M> {
        field("Shared luck", &self.seed)
            .id("seed")
            .on_input(on_input)
            .width(130)
    }

    /// To stand beside the seed.
    pub fn hint<'a>(&self, city: &City, usual: &'a str) -> Text<'a> {
        const UNREAD: &str = "Type a whole number, such as 8571, or leave it blank.";
        match self.save(city) {
            Some(_) => small(usual),
            None => tinted(UNREAD, |palette| palette.alarm),
        }
    }
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
