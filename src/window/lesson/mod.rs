//! Presenting a lesson: large type, one view at a time, and a key or a clicker to go on.

mod stage;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use iced::widget::{center, column, container, row, space, text};
use iced::{Center, Element, Fill, Padding, Size, Subscription};
use oblong::model::Hour;
use oblong::present::chart::Sketch;
use oblong::present::lesson::{Lesson, Step};
use stage::{SceneQuery, Setting, Stage};

use super::context::Context;
use super::screen::Screen;
use crate::window::jobs::Answers;
use crate::window::keys::Command;
use crate::window::widget::{bold, flag, heading, link, muted, plain, toggle, voice};

/// The window for which sizes are given. In another, all is in proportion.
const USUAL: Size = Size::new(1280.0, 720.0);
const SECONDS_TO_PLAY: f32 = 16.0;

pub struct Presentation {
    lesson: Arc<Lesson>,
    step: usize,
    beat: usize,
    scenes: Answers<SceneQuery>,
    /// By step.
    sketches: BTreeMap<usize, Sketch>,
    stage: Option<Stage>,
    /// Where the mouse is over a chart.
    pointed: Option<Hour>,
    /// The last frame, and for how many seconds the diagram has turned.
    played: (Option<Instant>, f32),
    scale: f32,
}

/// What one press brings on.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Beat {
    /// So many of the loop's arrows.
    Arrows(usize),
    /// The question, with its answer held back.
    Asking,
    Whole,
}

#[derive(Debug, Clone)]
pub enum Message {
    /// On, or back.
    Turn(i32),
    Draw(Hour, f64),
    Lift,
    Wipe,
    Point(Option<Hour>),
    Frame(Instant),
    Ask(Action),
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Export,
    FullScreen,
    Leave,
}

/// Clickers send the page keys or the arrows, and F5 for their button that starts a show.
pub fn on_key(command: Command) -> Option<Message> {
    Some(match command {
        Command::Cursor(by, _) | Command::Down(by) | Command::Turn(by) => Message::Turn(by),
        Command::Play | Command::Confirm => Message::Turn(1),
        Command::Drop => Message::Turn(-1),
        Command::Show(Screen::Events) => Message::Ask(Action::FullScreen),
        Command::Escape => Message::Ask(Action::Leave),
        _ => return None,
    })
}

fn beats(step: &Step) -> Vec<Beat> {
    let reveals = !step.reveal.is_empty();
    let asks = step.sketch.is_some() || (step.says_more() && !reveals);
    let arrows = (1..=step.reveal.len()).map(Beat::Arrows);
    let whole = (asks || !reveals || step.says_more()).then_some(Beat::Whole);
    arrows
        .chain(asks.then_some(Beat::Asking))
        .chain(whole)
        .collect()
}

impl Presentation {
    pub fn new(lesson: Arc<Lesson>, step: usize) -> Presentation {
        Presentation {
            step: step.min(lesson.steps.len() - 1),
            lesson,
            beat: 0,
            scenes: Answers::default(),
            sketches: BTreeMap::new(),
            stage: None,
            pointed: None,
            played: (None, 0.0),
            scale: 1.0,
        }
    }

    pub fn subscription(&self) -> Subscription<Message> {
        if self.is_playing() {
            iced::window::frames().map(Message::Frame)
        } else {
            Subscription::none()
        }
    }

    fn current(&self) -> (&Step, Beat) {
        let step = &self.lesson.steps[self.step];
        (step, beats(step)[self.beat])
    }

    fn is_playing(&self) -> bool {
        let (step, beat) = self.current();
        step.plays
            && self.pointed.is_none()
            && self.stage.is_some()
            && (beat == Beat::Whole || (beat == Beat::Asking && step.sketch.is_none()))
    }

    /// The step and the beat so many presses away.
    fn turned(&self, by: i32) -> Option<(usize, usize)> {
        let steps = self.lesson.steps.iter().enumerate();
        let all: Vec<_> = steps
            .flat_map(|(at, step)| (0..beats(step).len()).map(move |beat| (at, beat)))
            .collect();
        all.get(
            all.iter()
                .position(|&each| each == (self.step, self.beat))?
                .checked_add_signed(by as isize)?,
        )
        .copied()
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Turn(by) => {
                let (step, beat) = self.turned(by)?;
                self.played = if step == self.step {
                    self.played
                } else {
                    (None, 0.0)
                };
                (self.step, self.beat, self.pointed) = (step, beat, None);
            }
            Message::Draw(hour, value) => self
                .sketches
                .entry(self.step)
                .or_default()
                .draw_to(hour, value),
            Message::Lift => self.sketches.values_mut().for_each(Sketch::lift),
            Message::Wipe => _ = self.sketches.remove(&self.step),
            Message::Point(hour) => self.pointed = hour,
            Message::Frame(now) => {
                self.played.1 += self
                    .played
                    .0
                    .replace(now)
                    .map_or(0.0, |last| (now - last).as_secs_f32().min(0.2));
            }
            Message::Ask(action) => return Some(action),
        }
        None
    }

    /// Every step is worked out from the start, so that none keeps a class waiting.
    pub fn refresh(&mut self, context: &mut Context) {
        let (palette, window) = (context.palette, context.window);
        context.repaint.follow((self.step, self.beat));
        let wanted = (0..self.lesson.steps.len()).map(|step| SceneQuery(self.lesson.clone(), step));
        self.scenes.want(wanted, &mut context.tasks);
        self.scale = (window.width / USUAL.width).min(window.height / USUAL.height);
        let sketch = self.sketches.get(&self.step).cloned().unwrap_or_default();
        let setting = Setting {
            step: self.step,
            beat: self.current().1,
            sketch,
            palette,
            scale: self.scale,
        };
        let staged = self
            .scenes
            .get(&SceneQuery(self.lesson.clone(), self.step))
            .and_then(|staged| staged.as_ref().ok());
        let (step, is_playing) = (&self.lesson.steps[self.step], self.is_playing());
        let kept = self.stage.take().filter(|stage| stage.setting == setting);
        self.stage = kept.or_else(|| staged.map(|staged| Stage::new(step, staged, setting)));
        if let Some((stage, staged)) = self.stage.as_mut().zip(staged) {
            let span = staged.scene.span;
            let played = span.start
                + ((self.played.1 / SECONDS_TO_PLAY).fract() * span.hours() as f32) as i32
                + 1;
            let cursor = self.pointed.or(is_playing.then_some(played));
            stage.turn_to(step, staged, cursor, is_playing.then_some(self.played.1));
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let ((step, beat), scale) = (self.current(), self.scale);
        let staged = self.scenes.get(&SceneQuery(self.lesson.clone(), self.step));
        let scene = staged
            .and_then(|staged| staged.as_ref().ok())
            .map(|staged| &staged.scene);
        let said =
            scene.map(|scene| &scene.said[usize::from(beat == Beat::Whole && step.says_more())]);
        let arrow = if let Beat::Arrows(count) = beat {
            Some(&step.reveal[count - 1].1)
        } else {
            None
        };
        let sentences = column![
            said.filter(|said| !said.is_empty())
                .map(|said| if arrow.is_some() {
                    muted(said)
                } else {
                    text(said)
                }
                .size(23.0 * scale)),
            arrow.map(|words| bold(words).size(23.0 * scale)),
        ];
        let warnings = scene
            .iter()
            .flat_map(|scene| scene.warnings.iter().take(3))
            .map(|doubt| flag(format!("▲ {doubt}")));
        let picture = match (&self.stage, staged) {
            (Some(stage), _) => stage.view(step, self.pointed.is_some()),
            (_, Some(Err(error))) => center(flag(format!("▲ {error}"))).into(),
            _ => center(voice("Living the term…").size(24.0 * scale)).into(),
        };
        let title = if step.title.is_empty() {
            &self.lesson.title
        } else {
            &step.title
        };
        column![
            heading(title, 40.0 * scale),
            // At least three lines high, so that the picture holds still from one beat to the next.
            row![
                sentences.width(Fill),
                container(space().height(92.0 * scale))
            ],
            column(warnings),
            container(picture).height(Fill),
            self.footer(beat),
        ]
        .spacing(8.0 * scale)
        .padding(Padding::from([18.0 * scale, 40.0 * scale]).bottom(10))
        .into()
    }

    fn footer(&self, beat: Beat) -> Element<'_, Message> {
        let ask = |label, action| link(label).on_press(Message::Ask(action));
        let can_wipe = beat == Beat::Asking && self.sketches.contains_key(&self.step);
        let on = match self.turned(1) {
            Some(_) => toggle("Next →", true).keyed().on_press(Message::Turn(1)),
            None => toggle("Finish", true).on_press(Message::Ask(Action::Leave)),
        };
        let place = format!("{} of {}", self.step + 1, self.lesson.steps.len());
        row![
            container(muted(&self.lesson.title).wrapping(text::Wrapping::None))
                .width(Fill)
                .clip(true),
            can_wipe.then(|| link("Wipe the sketch").on_press(Message::Wipe)),
            ask("Export", Action::Export),
            ask("Full screen", Action::FullScreen),
            ask("Leave", Action::Leave),
            muted(place),
            plain("← Back")
                .keyed()
                .on_press_maybe(self.turned(-1).map(|_| Message::Turn(-1))),
            on,
        ]
        .spacing(16)
        .align_y(Center)
        .into()
    }
}
