//! Adding the view that is on the screen to a lesson of the teacher's own.

use std::path::PathBuf;

use iced::widget::{checkbox, column, row, space, text};
use iced::{Center, Element, Fill};
use oblong::analysis::span_in_words;
use oblong::model::VariableId;
use oblong::model::words::{capitalised, listed};
use oblong::present::diagram::Drawn;
use oblong::present::figure::fitted_name;

use crate::window::widget::{FocusableControl, caption, chooser, field, heading, muted, plain, tinted, toggle};
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::Workspace;
use crate::window::workbench::workspace::lessons::LessonSource;

pub const LESSON_FIELD: &str = "lesson title";
pub const TITLE_FIELD: &str = "step title";
pub const SAY_FIELD: &str = "step sentences";

pub struct AddStep {
    /// The teacher's lessons on this city, each with its title.
    lessons: Vec<(PathBuf, String)>,
    /// None for a new one.
    pub lesson: Option<PathBuf>,
    pub lesson_title: String,
    pub title: String,
    pub say: String,
    pub variables: Vec<VariableId>,
    pub drawn: Option<Drawn>,
    pub reveals: bool,
    pub asks_for_a_sketch: bool,
    what: String,
    /// Its number in the lesson once it is added, or why it is not.
    pub outcome: Option<Result<usize, String>>,
}

#[derive(Debug, Clone)]
pub enum Message {
    Lesson(Option<PathBuf>),
    LessonTitle(String),
    Title(String),
    Say(String),
    Reveal(bool),
    Sketch(bool),
    /// This one is the app's to answer.
    Add,
    Ask(Action),
}

impl AddStep {
    pub fn new(
        lessons: Vec<(PathBuf, String)>,
        variables: Vec<VariableId>,
        drawn: Option<Drawn>,
        workspace: &Workspace,
    ) -> AddStep {
        let city = workspace.city();
        let diagram = drawn.map(|drawn| match drawn {
            Drawn::Page(id) => format!("the {} page", city[id].name),
            Drawn::Loop(id) => city.loops_title(&[id]),
        });
        let parts: Vec<String> = diagram.into_iter().chain(variables.iter().map(|&each| city.title(each))).collect();
        let days = span_in_words(workspace.term(0), workspace.selection.focus());
        AddStep {
            lesson: lessons.first().map(|first| first.0.clone()),
            lesson_title: String::new(),
            title: capitalised(&parts[0]),
            say: String::new(),
            what: format!("It shows {}, {days}.", listed(parts, "and")),
            reveals: false,
            asks_for_a_sketch: false,
            outcome: None,
            lessons,
            variables,
            drawn,
        }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Lesson(lesson) => self.lesson = lesson,
            Message::LessonTitle(title) => self.lesson_title = title,
            Message::Title(title) => self.title = title,
            Message::Say(say) => self.say = say,
            Message::Reveal(reveals) => self.reveals = reveals,
            Message::Sketch(asks) => self.asks_for_a_sketch = asks,
            Message::Add => {}
            Message::Ask(action) => return Some(action),
        }
        None
    }

    pub fn view(&self) -> Element<'_, Message> {
        let close = |label| plain(label).on_press(Message::Ask(Action::Close));
        if let (Some(Ok(number)), Some(file)) = (&self.outcome, &self.lesson) {
            let present = toggle("Present it", true)
                .on_press(Message::Ask(Action::Teach(LessonSource::File(file.clone()), number - 1)));
            let kept = format!(
                "The lesson is on the Start screen. To reword or reorder it, edit {}. To send it, send its folder.",
                file.display()
            );
            let buttons = row![space::horizontal(), close("Back to the term"), present].spacing(8);
            let kept = muted(kept).wrapping(text::Wrapping::WordOrGlyph);
            return column![heading(format!("Added as step {number}"), 26.0), kept, buttons]
                .spacing(12)
                .width(620)
                .into();
        }
        let add = (self.lesson.is_some() || !self.lesson_title.trim().is_empty()).then_some(Message::Add);
        let typed = |id, hint, value: &str, message: fn(String) -> Message| {
            field(hint, value).id(id).on_input(message).on_submit_maybe(add.clone())
        };
        let lessons = self.lessons.iter().take(12).map(|(file, title)| (Some(file.clone()), fitted_name(title, 240.0)));
        let lesson = row![
            chooser(lessons.chain([(None, "A new lesson".to_owned())]), &self.lesson, Message::Lesson),
            self.lesson.is_none().then(|| typed(LESSON_FIELD, "Its title", &self.lesson_title, Message::LessonTitle))
        ];
        let tick = |label: &'static str, is_on: bool, message: fn(bool) -> Message| {
            let content = checkbox(is_on).label(label).on_toggle(message).into();
            Element::new(FocusableControl { content, forward: message(!is_on), backward: None, label: None })
        };
        let problem = self.outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
        column![
            heading("Add this view to a lesson", 26.0),
            text(&self.what),
            caption("Lesson"),
            lesson.spacing(8).align_y(Center),
            caption("Step"),
            typed(TITLE_FIELD, "Its title", &self.title, Message::Title),
            typed(SAY_FIELD, "A few sentences for the class", &self.say, Message::Say),
            tick("Have the class sketch the curve first", self.asks_for_a_sketch, Message::Sketch),
            matches!(self.drawn, Some(Drawn::Loop(_))).then(|| tick(
                "Reveal the loop arrow by arrow",
                self.reveals,
                Message::Reveal
            )),
            problem.map(|problem| tinted(problem, |palette| palette.alarm)
                .width(Fill)
                .wrapping(text::Wrapping::WordOrGlyph)),
            row![space::horizontal(), close("Cancel"), toggle("Add it", true).on_press_maybe(add.clone())].spacing(8),
        ]
        .spacing(10)
        .width(620)
        .into()
    }
}
