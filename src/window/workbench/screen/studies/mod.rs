//! The Studies screen: many terms at once. It lives them as soon as a choice is made, but for a
//! ranking and a search for balance, which are slow.

mod balance;
mod choices;
mod numbers;
mod query;
mod survey;

use std::sync::Arc;

use iced::widget::{column, container, row, space, text};
use iced::{Center, Element, Fill};
use oblong::model::words::capitalised;
use oblong::model::{City, Goal, Manner, Number, VariableId};
use oblong::present::sentences::{
    goals_in_words, outcomes, ranking_in_words, survey_in_words, sweep_in_words,
};
use oblong::store::paths::title_of;
use oblong::study::{raised, sweep};
use query::{About, Answer, GameSettings, InChair, OtherCity, Reply, StudyQuery};

use super::parts::PADDING;
use super::{Action, Refresh, SIDE_WIDTH};
use crate::window::dialog::{ExportFile, expanded};
use crate::window::jobs::{Answers, Tasks};
use crate::window::widget::{across, down, heading, link, on, scrolled, small};
use crate::window::workbench::workspace::{Version, Workspace};

const SEEDS: [u64; 4] = [16, 48, 200, 1000];
const SWEEP_STEPS: usize = 9;

#[derive(Default)]
pub struct Studies {
    choices: Choices,
    /// The numbers that have the chosen words, each raised, and what they were found for.
    rankable: (Option<String>, Vec<(Number, f64)>),
    /// The ranking or the sweep that has been asked for.
    asked: Option<About>,
    answers: Answers<StudyQuery>,
    pictures: Option<survey::Pictures>,
    balance: balance::BalanceTab,
}

/// They outlive an edit to the city.
#[derive(Debug, Clone, Default)]
struct Choices {
    kind: StudyKind,
    games: [GameSettings; 2],
    /// Which of two games is being set.
    game: usize,
    seeds: Option<u64>,
    outcome: Option<String>,
    /// None for the name of the outcome's box.
    words: Option<String>,
    /// As it is being typed, for game B's city.
    folder: String,
    /// Why the last folder that was named gave no city.
    folder_fault: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum StudyKind {
    #[default]
    One,
    Two,
    Versions,
    Numbers,
    Goals,
    Balance,
}

#[derive(Debug, Clone)]
pub enum Message {
    Kind(StudyKind),
    Game(usize),
    Set(GameSettings),
    Folder(String),
    /// Game B is to be played in the city of that folder, or else in the built-in one.
    LoadCity {
        is_built_in: bool,
    },
    Seeds(u64),
    Outcome(String),
    Words(String),
    Rank,
    Sweep(Number),
    Balance(balance::Message),
    /// One of the city's, against nobody in the chair.
    StudyPolicy(String),
    Export(bool),
    Ask(Action),
}

impl StudyKind {
    /// With no luck there is one run to study.
    fn offered(manner: Manner) -> &'static [StudyKind] {
        use StudyKind::*;
        match (manner.is_model, manner.is_certain) {
            (_, true) => &[Numbers, Goals],
            (true, _) => &[One, Two, Versions, Numbers, Goals],
            (false, _) => &[One, Two, Versions, Numbers, Goals, Balance],
        }
    }

    fn name(self, manner: Manner) -> &'static str {
        [
            manner.pick("How terms go", "How runs go"),
            manner.pick("Two games compared", "Two models compared"),
            "What my change did",
            "Which numbers matter",
            "Which goals hold",
            "Balance",
        ][self as usize]
    }
}

/// The yardsticks, and the selected variable.
fn followed(workspace: &Workspace) -> Vec<VariableId> {
    let mut variables: Vec<VariableId> = workspace
        .city()
        .yardsticks()
        .iter()
        .map(|each| each.variable)
        .collect();
    variables.extend(
        Some(workspace.selection.variable).filter(|selected| !variables.contains(selected)),
    );
    variables
}

impl Choices {
    /// Game B starts from that city's defaults, since it may have none of this one's settings.
    fn load_city(&mut self, is_built_in: bool) {
        let folder = expanded(&self.folder);
        let (name, loaded) = match is_built_in {
            true => ("the built-in city".to_owned(), City::built_in()),
            false => (format!("“{}”", title_of(&folder)), City::load(&folder)),
        };
        self.folder_fault = match loaded {
            Ok(city) => {
                let version = Version::of(&Arc::new(city));
                self.games[1] = GameSettings {
                    city: Some(OtherCity { name, version }),
                    ..GameSettings::default()
                };
                None
            }
            Err(error) => error.faults().first().map(ToString::to_string),
        };
    }

    fn seeds(&self, manner: Manner) -> u64 {
        if manner.is_certain {
            return 1;
        }
        self.seeds.unwrap_or(match self.kind {
            StudyKind::Numbers => SEEDS[0],
            // As many as the command takes, so that the two agree.
            StudyKind::Goals => SEEDS[2],
            _ => SEEDS[1],
        })
    }

    fn outcomes(&self, workspace: &Workspace) -> Vec<Goal> {
        let mut outcomes = self.games[0]
            .study(workspace.city().clone())
            .map(|study| outcomes(&study, &followed(workspace)));
        // The menu must stay short, and each goal leads here from its own list.
        let is_listed = |goal: &Goal| {
            !workspace.city().rules().goals.contains(goal)
                || self.outcome.as_ref() == Some(&goal.name)
        };
        outcomes
            .iter_mut()
            .for_each(|outcomes| outcomes.retain(is_listed));
        outcomes.unwrap_or_default()
    }

    fn outcome(&self, workspace: &Workspace) -> Option<Goal> {
        let (outcomes, title) = (
            self.outcomes(workspace),
            workspace.city().title(workspace.selection.variable),
        );
        let named = |name: &str| outcomes.iter().find(|goal| goal.name == name);
        self.outcome
            .as_deref()
            .and_then(named)
            .or(named(&format!("Average {title}")))
            .cloned()
    }

    fn words(&self, workspace: &Workspace) -> String {
        let name = workspace.city().box_name(workspace.selection.variable);
        // A model's numbers are its constants, which are few and have names of their own.
        let usual = if workspace.manner().is_any_size {
            ""
        } else {
            name
        };
        self.words.clone().unwrap_or_else(|| usual.to_owned())
    }
}

impl Studies {
    pub fn keeping_choices(self) -> Studies {
        Studies {
            choices: self.choices,
            balance: self.balance,
            ..Studies::default()
        }
    }

    pub fn update(&mut self, message: Message, workspace: &Workspace) -> Option<Action> {
        let (choices, asked) = (&mut self.choices, &mut self.asked);
        match message {
            Message::Kind(kind) => {
                (choices.kind, choices.game, choices.seeds) =
                    (kind, usize::from(kind == StudyKind::Two), None)
            }
            Message::Game(game) => choices.game = game,
            Message::Set(game) => (choices.games[choices.game], *asked) = (game, None),
            Message::Folder(folder) => (choices.folder, choices.folder_fault) = (folder, None),
            Message::LoadCity { is_built_in } => choices.load_city(is_built_in),
            Message::Seeds(seeds) => choices.seeds = Some(seeds),
            Message::Outcome(name) => {
                (choices.kind, choices.game, choices.outcome, *asked) =
                    (StudyKind::Numbers, 0, Some(name), None)
            }
            Message::Words(words) => choices.words = Some(words),
            Message::Rank => {
                *asked = Some(About::Ranking(
                    choices.outcome(workspace)?,
                    self.rankable.1.clone(),
                ))
            }
            Message::Sweep(number) => {
                let steps = sweep(&number, number.usual_sweep(), SWEEP_STEPS);
                *asked = Some(About::Sweep(choices.outcome(workspace)?, steps));
            }
            Message::Balance(message) => {
                return self.balance.update(message, &choices.games[0], workspace);
            }
            Message::StudyPolicy(name) => {
                let with = |chair| GameSettings {
                    chair,
                    ..choices.games[0].clone()
                };
                choices.games = [with(InChair::Nobody), with(InChair::Policy(name))];
                return self.update(Message::Kind(StudyKind::Two), workspace);
            }
            Message::Export(is_json) => {
                let bytes = match choices.kind {
                    StudyKind::Balance => self.balance.results(is_json)?,
                    _ if is_json => self.answers.current()?.results()?.json(),
                    _ => self.answers.current()?.results()?.csv(),
                };
                let ending = if is_json { "json" } else { "csv" };
                return Some(Action::Export(ExportFile {
                    name: choices.kind.name(workspace.manner()).to_owned(),
                    ending,
                    bytes,
                }));
            }
            Message::Ask(action) => return Some(action),
        }
        None
    }

    /// Or why there is nothing to ask.
    fn about(&self, workspace: &Workspace) -> Result<About, &'static str> {
        let (city, [first, second]) = (workspace.city(), self.choices.games.clone());
        let games = match self.choices.kind {
            StudyKind::One => vec![(Version::of(city), first)],
            StudyKind::Two if first == second => {
                return Err(city.manner().pick(
                    "The two games are the same so far. Change one of them on the left.",
                    "Name the folder of another model on the left.",
                ));
            }
            StudyKind::Two => vec![(Version::of(city), first), (second.version(city), second)],
            StudyKind::Versions => {
                let nothing = "This is for changes to the city, and it has none yet. Move a slider on Tuning, or save an edit to its files. For a changed decision, go to the What if screen.";
                workspace
                    .versions
                    .latest_change(city)
                    .ok_or(nothing)?
                    .map(|version| (version, first.clone()))
                    .into()
            }
            StudyKind::Numbers if matches!(first.chair, InChair::Script(_)) => {
                return Err(
                    "Numbers are ranked under a policy, or with nobody in the chair. Choose one on the left.",
                );
            }
            StudyKind::Numbers => {
                return self
                    .asked
                    .clone()
                    .ok_or("Choose an outcome and some numbers on the left, and rank them.");
            }
            StudyKind::Goals if city.rules().goals.is_empty() => {
                return Err(city.manner().pick(
                    "This city has no goals. They go in config/goals.csv.",
                    "This model has no goals. They go in config/goals.csv.",
                ));
            }
            StudyKind::Goals => return Ok(About::Goals),
            StudyKind::Balance => return Err("Its own tab asks for it."),
        };
        Ok(About::Games(games, followed(workspace)))
    }

    pub fn view<'a>(&'a self, workspace: &'a Workspace) -> Element<'a, Message> {
        let answer = self.answers.current();
        let is_balance = self.choices.kind == StudyKind::Balance;
        let said = match (self.about(workspace), answer) {
            _ if is_balance => balance::headline(&self.balance, &self.choices.games[0], workspace),
            (Err(why), _) => why.to_owned(),
            (_, Some(answer)) => headline(answer, workspace.city()),
            (_, None) if workspace.is_stopped => {
                "Stopped. Choose “Go on” above to start again.".to_owned()
            }
            (_, None) => workspace
                .manner()
                .pick("Living the terms…", "Running…")
                .to_owned(),
        };
        let reply = answer.and_then(|answer| Some((answer.reply.as_ref().ok()?, &answer.query)));
        let body = match (reply, &self.pictures) {
            _ if is_balance => balance::view(&self.balance, workspace),
            (Some((Reply::Surveyed(..), _)), Some(pictures)) => pictures.view(workspace),
            (Some((Reply::Measured(estimates), _)), _) => numbers::goals(workspace, estimates),
            (Some((Reply::Responded(usual, responses), query)), _) => {
                numbers::responses(workspace, &query.about, *usual, responses)
            }
            _ => space().into(),
        };
        let export = |label, is_json| link(label).on_press(Message::Export(is_json));
        let has_results = reply.is_some() || (is_balance && self.balance.has_results());
        let exports = has_results.then(|| {
            row![small("Save as"), export("CSV", false), export("JSON", true)]
                .spacing(8)
                .align_y(Center)
        });
        let title = row![
            heading(self.choices.kind.name(workspace.manner()), 26.0).width(Fill),
            exports
        ]
        .align_y(Center);
        let right = column![
            column![title, row![space().height(38), text(said).size(13.5)]]
                .spacing(3)
                .padding(PADDING),
            across(),
            scrolled(container(body).padding(PADDING)).height(Fill),
        ];
        row![
            on(|palette| palette.margin, choices::view(self, workspace))
                .width(SIDE_WIDTH)
                .height(Fill),
            down(),
            right
        ]
        .into()
    }
}

fn headline(answer: &Answer, city: &City) -> String {
    match (&answer.reply, &answer.query.about) {
        (Err(error), _) => capitalised(&error.to_string()),
        (Ok(Reply::Surveyed(found)), _) => survey_in_words(&found.survey),
        (Ok(Reply::Measured(estimates)), _) => {
            let held = goals_in_words(&city.rules().goals, estimates);
            let over = format!(
                " Each is measured over {} {}s.",
                answer.query.seeds,
                city.manner().term()
            );
            held + city.manner().if_lucky(&over)
        }
        (Ok(Reply::Responded(_, responses)), About::Sweep(outcome, _)) => {
            sweep_in_words(city, outcome, responses)
        }
        (Ok(Reply::Responded(_, responses)), About::Ranking(outcome, _)) => {
            ranking_in_words(city, outcome, responses)
        }
        (Ok(Reply::Responded(..)), _) => String::new(),
    }
}

impl Refresh for Studies {
    fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let (city, words) = (workspace.city(), Some(self.choices.words(workspace)));
        let offered = StudyKind::offered(city.manner());
        if !offered.contains(&self.choices.kind) {
            self.choices.kind = offered[0];
        }
        if self.choices.kind == StudyKind::Numbers && self.rankable.0 != words {
            self.rankable = (
                words,
                raised(city.numbers_with(&self.choices.words(workspace))),
            );
        }
        let seeds = self.choices.seeds(city.manner());
        let query = self.about(workspace).ok().map(|about| StudyQuery {
            city: Version::of(city),
            seeds,
            about,
        });
        self.answers.want(query, tasks);
        let is_balance = self.choices.kind == StudyKind::Balance;
        self.balance.refresh(is_balance, workspace, tasks);
        let is_current = |pictures: &survey::Pictures| {
            self.answers
                .current()
                .is_some_and(|answer| Arc::ptr_eq(answer, &pictures.answer))
                && pictures.painted_for == (workspace.selection.variable, workspace.palette)
        };
        if !self.pictures.as_ref().is_some_and(is_current) {
            self.pictures = self
                .answers
                .current()
                .and_then(|answer| survey::Pictures::new(answer, workspace));
        }
    }

    fn suspend(&mut self) {
        self.answers.suspend();
    }
}
