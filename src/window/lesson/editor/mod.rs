//! Editing a lesson beside its slide. Each change is saved at once, if it leaves the lesson sound.

mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Size;
use iced::widget::operation::focus;
use iced::widget::text_editor::{self, Content};
use oblong::model::words::capitalised;
use oblong::model::{Error, Fault};
use oblong::present::lesson::{
    Lesson, Scene, Script, SliderOffer, StepEdit, Wording, sketch_start, slider_offers, time_text,
};
use oblong::store::lesson::Draft;
pub use view::tick;

use crate::window::jobs::Tasks;

pub mod fields {
    pub const LESSON: &str = "edited lesson title";
    pub const TITLE: &str = "edited title";
    /// What is said first, and then.
    pub const SAID: [&str; 2] = ["edited say", "edited then"];
    pub const SOUGHT: &str = "slider sought";
    pub const POSITIONS: &str = "slider positions";
}

const SAID: [&str; 2] = ["say", "then"];
const LAST_BEAT: usize = usize::MAX;

pub struct Editor {
    pub saved: Arc<Lesson>,
    pub step: usize,
    /// The beat that shows the last change, until the slide has gone to it.
    pub beat: Option<usize>,
    pub width: f32,
    /// How many messages it has had, any of which may have changed its looks.
    pub changes: usize,
    file: PathBuf,
    draft: Draft,
    script: Script,
    /// Why the script is not saved.
    problem: Option<String>,
    /// Each earlier script, with the step that was open.
    history: Vec<(Script, usize)>,
    /// The field that was last typed in. All that is typed there at one go is undone together.
    typing: Option<Field>,
    /// Of the open step.
    wording: Wording,
    said: [Content; 2],
    /// Which of those a figure goes into.
    last_said: usize,
    positions: String,
    /// Whether the step asks for a sketch, which stays so while its time is retyped.
    asks: bool,
    /// What has been typed to find a slider, while one is being chosen.
    sought: Option<String>,
    offers: Vec<SliderOffer>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    /// The lesson's `title` or `about`.
    Heading(&'static str),
    Title,
    Said(usize),
    Arrow(usize),
    Sketch,
    Positions,
    On,
}

#[derive(Debug, Clone)]
pub enum Message {
    Open(usize),
    /// Swaps the open step with that one.
    Move(usize),
    Delete,
    Undo,
    Discard,
    Type(Field, String),
    Said(usize, text_editor::Action),
    /// What goes between its braces.
    Figure(String),
    Ask(bool),
    Reveal(bool),
    Play(bool),
    /// As the key `why` has it, or blank.
    Bands(&'static str),
    HasSlider(bool),
    Seek(String),
    Choose(SliderOffer),
}

pub fn width(window: Size) -> f32 {
    (0.45 * window.width).min(430.0)
}

/// With no file or line, which mean nothing to somebody who has not seen the file.
pub fn problem_in_words(error: &Error) -> String {
    let words = |fault: &Fault| match fault.line() {
        Some(_) => capitalised(fault.message()),
        None => fault.to_string(),
    };
    Vec::from_iter(error.faults().iter().take(2).map(words)).join(" ")
}

/// "0.5, 1, 2", "0,5; 1; 2" or "1w 2w".
fn listed_positions(typed: &str) -> Vec<String> {
    let separator = [";", ", "].into_iter().find(|it| typed.contains(it));
    let parts = typed.split(separator.unwrap_or(" "));
    let parts = parts.map(|part| part.trim().trim_end_matches(',').to_owned());
    parts.filter(|part| !part.is_empty()).collect()
}

impl Editor {
    pub fn open(file: &Path, step: usize) -> Result<Editor, Error> {
        let (draft, script, lesson) = Draft::open(file)?;
        let mut editor = Editor {
            offers: Vec::new(),
            changes: 0,
            saved: Arc::new(lesson),
            step,
            beat: None,
            width: 0.0,
            file: file.to_owned(),
            draft,
            script,
            problem: None,
            history: Vec::new(),
            typing: None,
            wording: Wording::default(),
            said: Default::default(),
            last_said: 0,
            positions: String::new(),
            asks: false,
            sought: None,
        };
        editor.open_step(step);
        Ok(editor)
    }

    /// Saves the script after a change to which steps there are, and opens one.
    fn save_and_open(&mut self, step: usize) {
        self.save();
        self.open_step(step);
    }

    pub fn is_unsaved(&self) -> bool {
        self.problem.is_some()
    }

    pub fn open_step(&mut self, step: usize) {
        self.step = step.min(self.script.step_count() - 1);
        self.wording = self.script.wording(self.step);
        let open = self.saved.steps.get(self.step);
        self.offers = open.map_or(Vec::new(), |step| slider_offers(&step.city));
        let Wording {
            say,
            then,
            positions,
            sketch,
            ..
        } = &self.wording;
        // A line of the file ends wherever its author's editor was full.
        self.said = [say, then].map(|text| Content::with_text(&text.replace('\n', " ")));
        (self.positions, self.asks) = (positions.join(", "), !sketch.is_empty());
        (self.beat, self.typing, self.sought, self.last_said) = (Some(0), None, None, 0);
    }

    /// `scene` is the open step's, if it has been worked out.
    pub fn update(&mut self, message: Message, scene: Option<&Scene>, tasks: &mut Tasks) {
        self.changes += 1;
        match message {
            Message::Open(step) => self.open_step(step),
            Message::Move(to) => {
                self.remember(None);
                self.script.swap_steps(self.step, to);
                self.save_and_open(to);
            }
            Message::Delete => {
                self.remember(None);
                self.script.delete_step(self.step);
                self.save_and_open(self.step);
            }
            Message::Undo => {
                if let Some((script, step)) = self.history.pop() {
                    self.script = script;
                    self.save_and_open(step);
                }
            }
            Message::Discard => match Editor::open(&self.file, self.step) {
                Ok(reopened) => {
                    self.remember(None);
                    let history = std::mem::take(&mut self.history);
                    *self = Editor {
                        history,
                        ..reopened
                    };
                }
                // With no file to go back to, the teacher must still be able to leave.
                Err(_) => self.problem = None,
            },
            Message::Type(field, text) => self.type_in(field, text),
            Message::Said(which, action) => {
                let is_edit = action.is_edit();
                self.said[which].perform(action);
                self.last_said = which;
                if is_edit {
                    self.type_in(Field::Said(which), self.said[which].text());
                }
            }
            Message::Figure(claim) if claim.is_empty() => {}
            Message::Figure(claim) => {
                let which = self.last_said;
                let paste = text_editor::Edit::Paste(Arc::new(format!("{{{claim}}}")));
                self.update(
                    Message::Said(which, text_editor::Action::Edit(paste)),
                    scene,
                    tasks,
                );
                tasks.push(focus(fields::SAID[which]));
            }
            Message::Ask(asks) => {
                let from = scene.filter(|_| asks).map(|scene| {
                    let terms = Vec::from_iter(scene.terms.iter().map(|term| &**term));
                    time_text(terms[0].city(), sketch_start(&terms, scene.span))
                });
                self.asks = asks;
                self.edit(None, StepEdit::Time("sketch", from.unwrap_or_default()), 0);
            }
            Message::Reveal(reveals) => {
                self.edit(None, StepEdit::Reveal(reveals.then(Vec::new)), 0)
            }
            Message::Play(plays) => self.edit(None, StepEdit::Play(plays), LAST_BEAT),
            Message::Bands(why) => self.edit(None, StepEdit::Words("why", why.into()), LAST_BEAT),
            Message::HasSlider(true) => {
                self.sought = Some(String::new());
                tasks.push(focus(fields::SOUGHT));
            }
            Message::HasSlider(false) => {
                if self.sought.take().is_none() {
                    self.edit(None, StepEdit::Slider(None), LAST_BEAT);
                }
            }
            Message::Seek(words) => self.sought = Some(words),
            Message::Choose(offer) => {
                (self.positions, self.sought) = (offer.positions.join(", "), None);
                let slider = StepEdit::Slider(Some((offer.name, offer.positions)));
                self.edit(None, slider, LAST_BEAT);
            }
        }
    }

    fn type_in(&mut self, field: Field, text: String) {
        let (edit, beat) = match field {
            Field::Heading(name) => {
                self.remember(Some(field));
                self.script.set_heading(name, &text);
                return self.save();
            }
            Field::Title => (StepEdit::Words("title", text), 0),
            Field::Said(which) => (StepEdit::Words(SAID[which], text), [0, LAST_BEAT][which]),
            Field::Arrow(at) => {
                let count = self
                    .saved
                    .steps
                    .get(self.step)
                    .map_or(0, |it| it.reveal.len());
                let mut sentences = self.wording.reveal.clone().unwrap_or_default();
                sentences.resize(count.max(at + 1), String::new());
                sentences[at] = text;
                (StepEdit::Reveal(Some(sentences)), at)
            }
            Field::Sketch => (StepEdit::Time("sketch", text), 0),
            Field::On => (StepEdit::Time("on", text), LAST_BEAT),
            Field::Positions => {
                self.positions = text;
                (
                    StepEdit::Positions(listed_positions(&self.positions)),
                    LAST_BEAT,
                )
            }
        };
        self.edit(Some(field), edit, beat);
    }

    fn edit(&mut self, field: Option<Field>, edit: StepEdit, beat: usize) {
        self.remember(field);
        self.script.edit(self.step, &edit);
        (self.wording, self.beat) = (self.script.wording(self.step), Some(beat));
        self.save();
    }

    fn remember(&mut self, field: Option<Field>) {
        if field.is_none() || field != self.typing {
            self.history.push((self.script.clone(), self.step));
        }
        self.typing = field;
    }

    fn save(&mut self) {
        let saved = self.draft.save(&self.script, &self.saved);
        let saved = saved.map(|lesson| self.saved = Arc::new(lesson));
        self.problem = saved.err().as_ref().map(problem_in_words);
    }
}
