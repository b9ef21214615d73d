//! Presenting a lesson: large type, one view at a time, and a key or a clicker to go on.

mod editor;
mod stage;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use editor::Editor;
#[cfg(test)]
pub use editor::fields;
pub use editor::{problem_in_words, tick};
use iced::widget::{center, column, container, row, space, text};
use iced::{Center, Element, Fill, Padding, Size, Subscription};
use oblong::model::{Error, Hour};
use oblong::present::chart::Sketch;
use oblong::present::lesson::{Beat, Lesson, Page, Slide, Step};
use oblong::store::lesson::LessonSource;
use stage::{SceneQuery, Setting, Stage};

use super::context::Context;
use super::dialog::{ExportFile, export};
use super::screen::Screen;
use crate::window::jobs::{Answers, Job};
use crate::window::keys::Command;
use crate::window::widget::{bold, down, flag, heading, link, muted, plain, toggle, voice};

/// The window for which sizes are given. In another, all is in proportion.
const USUAL: Size = Size::new(1280.0, 720.0);
const SECONDS_TO_PLAY: f32 = 16.0;

pub struct Presentation {
    lesson: Arc<Lesson>,
    /// None for one that is built in.
    file: Option<PathBuf>,
    editor: Option<Editor>,
    step: usize,
    beat: usize,
    scenes: Answers<SceneQuery>,
    /// By step.
    sketches: BTreeMap<usize, Sketch>,
    /// By step: where its slider has been moved to.
    positions: BTreeMap<usize, usize>,
    stage: Option<Stage>,
    /// Where the mouse is over a chart.
    pointed: Option<Hour>,
    /// The last frame, and for how many seconds the diagram has turned.
    played: (Option<Instant>, f32),
    scale: f32,
    page: Option<Job<Result<Page, Error>>>,
    /// What has been done, or why it has not.
    notice: Option<Result<String, String>>,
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
    /// To that position of the slider.
    Slide(usize),
    /// By so many positions.
    Nudge(isize),
    Edit,
    Editor(editor::Message),
    MakePage,
    /// Out of the editor, or else out of the lesson.
    Escape,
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
        Command::Zoom(factor) => Message::Nudge(if factor < 1.0 { 1 } else { -1 }),
        Command::Undo => Message::Editor(editor::Message::Undo),
        Command::Escape => Message::Escape,
        _ => return None,
    })
}

impl Presentation {
    pub fn open(source: &LessonSource, step: usize) -> Result<Presentation, Error> {
        let editor = match source {
            LessonSource::Draft(file) => Some(Editor::open(file, step)?),
            _ => None,
        };
        let lesson = match &editor {
            Some(editor) => editor.saved.clone(),
            None => Arc::new(source.read()?),
        };
        Ok(Presentation {
            step: step.min(lesson.steps.len() - 1),
            lesson,
            file: source.path().map(PathBuf::from),
            editor,
            beat: 0,
            scenes: Answers::default(),
            sketches: BTreeMap::new(),
            positions: BTreeMap::new(),
            stage: None,
            pointed: None,
            played: (None, 0.0),
            scale: 1.0,
            page: None,
            notice: None,
        })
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
        (step, step.beats()[self.beat])
    }

    fn is_playing(&self) -> bool {
        let (step, beat) = self.current();
        step.plays
            && self.pointed.is_none()
            && self.slide().is_some_and(|slide| slide.is_ok())
            && (beat == Beat::Whole || (beat == Beat::Asking && step.sketch.is_none()))
    }

    /// The step and the beat so many presses away.
    fn turned(&self, by: i32) -> Option<(usize, usize)> {
        let steps = self.lesson.steps.iter().enumerate();
        let all: Vec<_> = steps
            .flat_map(|(at, step)| (0..step.beats().len()).map(move |beat| (at, beat)))
            .collect();
        all.get(
            all.iter()
                .position(|&each| each == (self.step, self.beat))?
                .checked_add_signed(by as isize)?,
        )
        .copied()
    }

    /// While the curve is held back, the question is about where the slider starts.
    fn position(&self) -> usize {
        let (step, beat) = self.current();
        let moved = self
            .positions
            .get(&self.step)
            .filter(|_| !step.hides_its_curve(beat));
        moved.copied().unwrap_or(step.first_position())
    }

    /// None while it is being worked out.
    fn slide(&self) -> Option<Result<&Slide, &Error>> {
        let slides = self
            .scenes
            .get(&SceneQuery(self.lesson.clone(), self.step))?;
        Some(slides.as_ref().map(|slides| &slides[self.position()]))
    }

    /// Shows the lesson as the editor last saved it, at the step that it has open.
    fn follow_editor(&mut self) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        if !Arc::ptr_eq(&self.lesson, &editor.saved) {
            (self.lesson, self.stage) = (editor.saved.clone(), None);
            self.sketches.clear();
            self.positions.clear();
        }
        self.step = editor.step.min(self.lesson.steps.len() - 1);
        let last = self.lesson.steps[self.step].beats().len() - 1;
        self.beat = editor.beat.take().unwrap_or(self.beat).min(last);
    }

    /// An edit that is not saved is never left behind unseen.
    fn is_held_by_the_editor(&self) -> bool {
        self.editor.as_ref().is_some_and(Editor::is_unsaved)
    }

    pub fn update(&mut self, message: Message, context: &mut Context) -> Option<Action> {
        match message {
            Message::Turn(by) => {
                self.follow_editor();
                let (step, beat) = self.turned(by)?;
                if step != self.step {
                    if self.is_held_by_the_editor() {
                        return None;
                    }
                    self.editor.iter_mut().for_each(|it| it.open_step(step));
                    self.follow_editor();
                    self.played = (None, 0.0);
                }
                (self.step, self.beat, self.pointed) = (step, beat, None);
                self.notice.take_if(|_| self.page.is_none());
            }
            Message::Slide(to) => _ = self.positions.insert(self.step, to),
            Message::Nudge(by) => {
                let (step, beat) = self.current();
                let slider = step
                    .slider
                    .as_ref()
                    .filter(|_| !step.hides_its_curve(beat))?;
                let to = self.position().checked_add_signed(by)?;
                self.positions
                    .insert(self.step, to.min(slider.positions.len() - 1));
            }
            Message::Edit => match Editor::open(self.file.as_ref()?, self.step) {
                Ok(editor) => (self.editor, self.notice) = (Some(editor), None),
                Err(error) => self.notice = Some(Err(error.to_string())),
            },
            Message::Editor(message) => {
                let slide = self.slide().and_then(Result::ok);
                let scene = slide.map(|slide| slide.scene.clone());
                self.editor
                    .as_mut()?
                    .update(message, scene.as_ref(), &mut context.tasks);
            }
            Message::Escape | Message::Ask(Action::Leave) | Message::MakePage
                if self.is_held_by_the_editor() => {}
            Message::Escape if self.editor.is_some() => {
                self.follow_editor();
                self.editor = None;
            }
            Message::Escape => return Some(Action::Leave),
            Message::MakePage => {
                self.follow_editor();
                let lesson = self.lesson.clone();
                self.page = Some(context.tasks.spawn(move |_| Some(lesson.page())));
                self.notice = Some(Ok("Making the page…".to_owned()));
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

    /// It goes where exports go. A lesson has no top bar, so the footer says where that is.
    fn save_page(&mut self, context: &mut Context) {
        let Some(made) = self.page.as_ref().and_then(Job::take) else {
            return;
        };
        self.page = None;
        let made = made.map_err(|error| format!("The page is not made. {error}"));
        self.notice = Some(made.and_then(|page| {
            let file = ExportFile {
                name: self.lesson.title.clone(),
                ending: "html",
                bytes: page.html.into(),
            };
            let others = std::mem::take(&mut context.notices);
            export::write(&file, None, context);
            let own = std::mem::replace(&mut context.notices, others);
            own.done.ok_or(own.problems.concat())
        }));
    }

    /// Every step is worked out from the start, so that none keeps a class waiting. An edited step
    /// stays up until its new slide is ready, so that typing does not make it flicker.
    fn want_scenes(&mut self, context: &mut Context) {
        let Some(editor) = &self.editor else {
            let steps = 0..self.lesson.steps.len();
            let wanted = steps.map(|step| SceneQuery(self.lesson.clone(), step));
            self.scenes.want(wanted, &mut context.tasks);
            return;
        };
        let at = editor.step.min(editor.saved.steps.len() - 1);
        let edited = SceneQuery(editor.saved.clone(), at);
        let shown = SceneQuery(self.lesson.clone(), self.step);
        self.scenes
            .want([edited.clone(), shown], &mut context.tasks);
        if self.scenes.has(&edited) {
            self.follow_editor();
        }
    }

    pub fn refresh(&mut self, context: &mut Context) {
        let (palette, window) = (context.palette, context.window);
        self.save_page(context);
        self.want_scenes(context);
        let panel = self.editor.as_ref().map(|_| editor::width(window));
        let edits = self.editor.as_ref().map(|editor| editor.changes);
        let view = (self.step, self.beat, self.position(), edits);
        context.repaint.follow(view);
        let width = window.width - panel.unwrap_or(0.0);
        self.scale = (width / USUAL.width).min(window.height / USUAL.height);
        self.editor
            .iter_mut()
            .for_each(|it| it.width = editor::width(window));
        let setting = Setting {
            step: self.step,
            beat: self.current().1,
            position: self.position(),
            sketch: self.sketches.get(&self.step).cloned().unwrap_or_default(),
            palette,
            scale: self.scale,
        };
        let is_playing = self.is_playing();
        let kept = self.stage.take().filter(|stage| stage.setting == setting);
        let Some(Ok(slide)) = self.slide() else {
            return;
        };
        let (step, span) = (&self.lesson.steps[self.step], slide.scene.span);
        let mut stage = kept.unwrap_or_else(|| Stage::new(step, slide, setting));
        let played = span.start
            + ((self.played.1 / SECONDS_TO_PLAY).fract() * span.hours() as f32) as i32
            + 1;
        let cursor = self.pointed.or(is_playing.then_some(played));
        stage.turn_to(step, slide, cursor, is_playing.then_some(self.played.1));
        self.stage = Some(stage);
    }

    pub fn view(&self) -> Element<'_, Message> {
        let editor = self.editor.as_ref();
        let panel = editor.map(|editor| row![editor.view().map(Message::Editor), down()]);
        let padding = Padding::from([18.0 * self.scale, 40.0 * self.scale]).bottom(10);
        let main = column![self.slide_view(), self.footer()].spacing(8.0 * self.scale);
        row![panel, main.padding(padding)].into()
    }

    fn slide_view(&self) -> Element<'_, Message> {
        let ((step, beat), scale) = (self.current(), self.scale);
        let staged = self.slide();
        let scene = staged.and_then(Result::ok).map(|slide| &slide.scene);
        let said =
            scene.map(|scene| &scene.said[usize::from(beat == Beat::Whole && step.says_more())]);
        let arrow = match beat {
            Beat::Arrows(count) => scene.map(|scene| &scene.arrows[count - 1]),
            _ => None,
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
        let title = scene.map_or(&step.title, |scene| &scene.title);
        column![
            heading(title, 40.0 * scale),
            // At least three lines high, so that the picture holds still from one beat to the next.
            row![
                sentences.width(Fill),
                container(space().height(92.0 * scale))
            ],
            column(warnings),
            container(picture).height(Fill),
        ]
        .spacing(8.0 * scale)
        .into()
    }

    fn footer(&self) -> Element<'_, Message> {
        let ask = |label, action| link(label).on_press(Message::Ask(action));
        let can_wipe = self.current().1 == Beat::Asking && self.sketches.contains_key(&self.step);
        let on = match self.turned(1) {
            Some(_) => toggle("Next →", true).keyed().on_press(Message::Turn(1)),
            None => toggle("Finish", true).on_press(Message::Ask(Action::Leave)),
        };
        let place = format!("{} of {}", self.step + 1, self.lesson.steps.len());
        let notice = self.notice.as_ref().map(|notice| match notice {
            Ok(done) => text(done).wrapping(text::Wrapping::WordOrGlyph).into(),
            Err(problem) => flag(format!("▲ {problem}")),
        });
        let edit = match self.editor {
            Some(_) => link("Done editing")
                .on_press_maybe(Some(Message::Escape).filter(|_| !self.is_held_by_the_editor())),
            None => link("Edit").on_press(Message::Edit),
        };
        let can_make_page = self.page.is_none() && !self.is_held_by_the_editor();
        let controls = row![
            container(
                self.editor
                    .is_none()
                    .then(|| muted(&self.lesson.title).wrapping(text::Wrapping::None))
            )
            .width(Fill)
            .clip(true),
            can_wipe.then(|| link("Wipe the sketch").on_press(Message::Wipe)),
            self.file.is_some().then_some(edit),
            link("Make a page").on_press_maybe(can_make_page.then_some(Message::MakePage)),
            ask("Export", Action::Export),
            ask("Full screen", Action::FullScreen),
            ask("Leave", Action::Leave),
            muted(place),
            plain("← Back")
                .keyed()
                .on_press_maybe(self.turned(-1).map(|_| Message::Turn(-1))),
            on,
        ];
        column![notice, controls.spacing(16).align_y(Center)]
            .spacing(4)
            .into()
    }
}
