//! The Start screen: recent terms and the samples, each with its ending and its shape.

use std::sync::Arc;

use iced::widget::{column, container, row, space, text};
use iced::{Center, Element, Fill};
use oblong::model::words::counted;
use oblong::model::{City, Hour, Manner, Span};
use oblong::present::chart::{Axes, Sparkline, actual_days};
use oblong::present::figure::{Color, Palette, Pen, fitted_name};
use oblong::present::lesson::Lesson;
use oblong::present::sentences::how_it_went;
use oblong::sim::{Save, Term};
use oblong::store::archive::Archive;
use oblong::store::lesson::{LessonSource, own_lessons};
use oblong::store::library::{LoadedSave, SaveSource};
use oblong::store::models::{OwnModel, own_models};

use super::{Action, Open, Refresh};
use crate::window::context::Context;
use crate::window::jobs::{Answers, OnProgress, Query, Tasks};
use crate::window::subject::Subject;
use crate::window::widget::{
    Painted, bold, card, heading, item, muted, over, scrolled, small, toggle, voice,
};
use crate::window::workbench::workspace::Workspace;

const CARD_WIDTH: f32 = 290.0;
const MOST_KEPT_SHOWN: usize = 24;

#[derive(Default)]
pub struct Start {
    sections: Vec<(&'static str, Vec<Card>)>,
    /// Each with its title, its line and its length.
    lessons: Vec<(LessonSource, [String; 3])>,
    models: Vec<OwnModel>,
    /// Whether the city is some other than the built-in one.
    is_away: bool,
    manner: Manner,
    facts: Answers<CardQuery>,
    painted_in: Option<&'static Palette>,
}

struct Card {
    source: SaveSource,
    name: String,
    query: CardQuery,
    sparkline: Option<Painted<Sparkline>>,
}

#[derive(Clone)]
struct CardQuery {
    city: Arc<City>,
    save: Save,
    archive: Archive,
}

/// All of a term that its card shows.
struct CardFacts {
    outcome: String,
    /// The first yardstick's name, and its days.
    title: String,
    points: Vec<(Hour, f64)>,
    axes: Axes,
    /// A whole term of its city.
    span: Span,
}

impl PartialEq for CardQuery {
    fn eq(&self, other: &CardQuery) -> bool {
        self.save == other.save
    }
}

impl Query for CardQuery {
    type Answer = CardFacts;
    const DOING: Option<&str> = Some("Replaying the terms");

    fn answer(&self, _: OnProgress) -> Option<CardFacts> {
        let is_elsewhere = self
            .save
            .fingerprint
            .as_ref()
            .is_some_and(|own| own != self.city.fingerprint());
        let played_in = is_elsewhere
            .then(|| self.archive.city_of(&self.save).ok().flatten())
            .flatten();
        let city = played_in.map_or_else(|| self.city.clone(), |found| Arc::new(found.city));
        let (term, variable) = (
            Term::open(city.clone(), &self.save),
            city.yardsticks().first()?.variable,
        );
        Some(CardFacts {
            outcome: match term.differs_from_its_save() {
                true => "▲ Its replay is not as it was saved.".to_owned(),
                false => format!("It {}.", how_it_went(&term)),
            },
            title: city.label(variable),
            points: actual_days(&term, variable, term.span()),
            axes: Axes::of(&city, variable),
            span: Span::new(Hour(0), city.whole_span().end),
        })
    }
}

impl Start {
    /// Looks at what there is to open. The samples and the branches kept from them belong to the
    /// built-in city.
    pub fn list_files(&mut self, context: &Context) {
        let (city, is_built_in) = (&context.city, context.has_built_in_city());
        let recent: Vec<SaveSource> = context
            .state
            .recent
            .iter()
            .cloned()
            .map(SaveSource::File)
            .collect();
        let kept = SaveSource::in_data_folder(&context.data).into_iter();
        let kept = kept
            .filter(|source| !recent.contains(source))
            .take(MOST_KEPT_SHOWN)
            .collect();
        let cards = |sources: Vec<SaveSource>| -> Vec<Card> {
            let card = |source: SaveSource| {
                let LoadedSave { name, save, .. } = source.read().ok()?;
                let query = CardQuery {
                    city: city.clone(),
                    save,
                    archive: context.data.archive(),
                };
                Some(Card {
                    source,
                    name,
                    query,
                    sparkline: None,
                })
            };
            sources
                .into_iter()
                .filter(|source| !context.is_hidden(source))
                .filter_map(card)
                .collect()
        };
        let mut samples = cards(SaveSource::samples().filter(|_| is_built_in).collect());
        samples.sort_by_key(|card| card.query.save.parent.is_some());
        let mut kept = cards(kept);
        kept.retain(|card| {
            is_built_in || card.query.save.fingerprint.as_deref() == Some(city.fingerprint())
        });
        self.sections = vec![
            ("Recent", cards(recent)),
            ("Samples", samples),
            ("In your data folder", kept),
        ];
        let own = own_lessons(&context.data)
            .into_iter()
            .map(LessonSource::File);
        let card = |kept: LessonSource| match kept.read() {
            Ok(lesson) => {
                let length = format!(
                    "{}, about {}",
                    counted(lesson.steps.len(), "step"),
                    counted(lesson.minutes(), "minute")
                );
                (kept, [lesson.title, lesson.about, length])
            }
            Err(_) => (
                kept,
                ["▲ A lesson that has a fault", "Open it to see where.", ""].map(String::from),
            ),
        };
        self.lessons = Lesson::shipped()
            .into_iter()
            .map(LessonSource::Shipped)
            .chain(own)
            .map(card)
            .collect();
        self.models = own_models(&context.data);
        (self.painted_in, self.is_away) = (None, !is_built_in);
        self.manner = city.manner();
    }

    pub fn view(&self) -> Element<'_, Action> {
        let sections = self
            .sections
            .iter()
            .filter(|section| !section.1.is_empty())
            .map(|(name, cards)| {
                column![
                    over(name),
                    row(cards.iter().map(|card| self.card(card)))
                        .spacing(12)
                        .wrap()
                ]
                .spacing(6)
                .into()
            });
        let lessons = self.lessons.iter().map(|(kept, [title, about, length])| {
            let about = container(muted(about)).height(36).clip(true);
            let content = column![
                bold(fitted_name(title, CARD_WIDTH - 30.0)),
                about,
                small(length)
            ]
            .spacing(3);
            card(
                item(content, false)
                    .padding([8, 12])
                    .on_press(Action::Teach(kept.clone(), 0)),
            )
            .width(CARD_WIDTH)
            .into()
        });
        let lessons = column![over("Lessons"), row(lessons).spacing(12).wrap()].spacing(6);
        let models = self.models.iter().map(|model| {
            let boxes = Pen::small(Color::BLACK).fitted(&model.boxes.join(", "), CARD_WIDTH - 30.0);
            let content = column![
                bold(fitted_name(&model.name, CARD_WIDTH - 30.0)),
                small(boxes)
            ];
            let draw = Action::Draw(Subject::Folder(model.folder.clone()));
            let whole = item(content.spacing(3), false).padding([8, 12]);
            card(whole.on_press(draw)).width(CARD_WIDTH).into()
        });
        let models = (!self.models.is_empty())
            .then(|| column![over("Your models"), row(models).spacing(12).wrap()].spacing(6));
        let open = row![
            (!self.manner.is_model)
                .then(|| toggle("Take the chair…", true).on_press(Action::AskForTheChair)),
            toggle("New model", self.manner.is_model).on_press(Action::Draw(Subject::NewModel)),
            toggle("Open a file…", false).on_press(Action::Open(Open::Dialog)),
            toggle("Set an assignment…", false).on_press(Action::AskToSetAnAssignment),
            self.is_away.then(
                || toggle("The built-in city", false).on_press(Action::Open(Open::BuiltInCity))
            ),
            muted(
                "or drop a Vensim or Stella model, a diagram, a save, a lesson, an assignment, a city or a class’s folder on the window."
            )
        ];
        let top = column![
            heading(format!("Open a {}, and ask it why", self.manner.term()), 34.0),
            voice(
                self.manner.pick("See the city as it was beside the city as the Palace heard it, then change one decision and keep the luck.", "See what moved each variable and which loop led, then change one thing and run it again.")
            ),
            space().height(4),
            open.spacing(10).align_y(Center),
        ];
        let page = column![top.spacing(6).padding([0, 8])]
            .push(models)
            .push(lessons)
            .extend(sections);
        scrolled(page.spacing(6).padding([18, 32]).width(Fill))
            .height(Fill)
            .into()
    }

    fn card<'a>(&'a self, shown: &'a Card) -> Element<'a, Action> {
        let (save, facts) = (&shown.query.save, self.facts.get(&shown.query));
        let manner = facts.map_or(self.manner, |facts| facts.axes.manner);
        let kind = if save.parent.is_some() {
            "branch"
        } else {
            manner.term()
        };
        let picture: Element<'_, Action> = match &shown.sparkline {
            Some(painted) => painted.sheet(Fill, 54).into(),
            None => container(space()).height(54).into(),
        };
        let content = column![
            bold(fitted_name(&shown.name, CARD_WIDTH - 30.0)),
            small(format!(
                "A {kind} {} {}",
                manner.pick("of", "with"),
                counted(save.decisions.len(), manner.decision())
            )),
            container(text(facts.map_or("Replaying…", |facts| &facts.outcome))).height(36),
            picture,
            small(facts.map_or(" ", |facts| &facts.title)),
        ];
        let whole = item(content.spacing(3), false)
            .padding(12)
            .on_press(Action::Open(Open::Save(shown.source.clone())));
        card(whole).width(CARD_WIDTH).into()
    }
}

impl Refresh for Start {
    fn refresh(&mut self, workspace: &Workspace, tasks: &mut Tasks) {
        let wanted = self
            .sections
            .iter()
            .flat_map(|section| &section.1)
            .map(|card| card.query.clone());
        let is_new = self.facts.want(wanted, tasks);
        let palette = workspace.palette;
        if self.painted_in.replace(palette) != Some(palette) || is_new {
            let sparkline = |facts: &CardFacts| {
                // Cards of one variable share a scale.
                let alike = self
                    .facts
                    .so_far()
                    .filter(|other| (&other.title, &other.axes) == (&facts.title, &facts.axes));
                let scale = facts
                    .axes
                    .scale(alike.flat_map(|other| &other.points).map(|point| point.1));
                Painted::new(Sparkline {
                    axes: facts.axes.clone(),
                    span: facts.span,
                    lines: vec![(facts.points.clone(), palette.terms[0])],
                    among: Some((scale, palette)),
                })
            };
            for card in self.sections.iter_mut().flat_map(|section| &mut section.1) {
                card.sparkline = self.facts.get(&card.query).map(sparkline);
            }
        }
    }

    fn suspend(&mut self) {
        self.facts.suspend();
    }
}
