//! Adding the view that is on the screen to a lesson of the teacher's own.

use std::path::PathBuf;

use iced::widget::operation::focus;
use iced::widget::{column, container, row, space, text};
use iced::{Center, Element, Fill};
use oblong::model::input::Error;
use oblong::model::words::{capitalised, listed};
use oblong::model::{Manner, VariableId};
use oblong::present::chart::Accounts;
use oblong::present::diagram::Drawn;
use oblong::present::figure::fitted_name;
use oblong::present::lesson::{Lesson, View, sketch_start};
use oblong::present::sentences::span_in_words;
use oblong::store::data_folder::DataFolder;
use oblong::store::lesson::{LessonSource, add_step, new_lesson, own_lessons};

use crate::window::context::Context;
use crate::window::lesson::{problem_in_words, tick};
use crate::window::screen::Screen;
use crate::window::widget::{
    caption, chooser, field, heading, muted, plain, scrolled, small, tinted, toggle,
};
use crate::window::workbench::screen::Action;
use crate::window::workbench::workspace::Workspace;

pub const LESSON_FIELD: &str = "lesson title";
const TITLE_FIELD: &str = "step title";
pub const SAY_FIELD: &str = "step sentences";
const MOST_OFFERED: usize = 12;

pub struct AddStep {
    /// The teacher's latest lessons, each with its title.
    lessons: Vec<(PathBuf, String)>,
    /// None for a new one.
    lesson: Option<PathBuf>,
    lesson_title: String,
    title: String,
    say: String,
    variables: Vec<VariableId>,
    drawn: Option<Drawn>,
    reveals: bool,
    asks_for_a_sketch: bool,
    what: String,
    hint: String,
    manner: Manner,
    /// The titles of the lesson's steps once it is added, or why it is not.
    outcome: Option<Result<Vec<String>, String>>,
}

#[derive(Debug, Clone)]
pub enum Message {
    Lesson(Option<PathBuf>),
    LessonTitle(String),
    Title(String),
    Say(String),
    Reveal(bool),
    Sketch(bool),

    Add,
    Ask(Action),
}

impl AddStep {
    pub fn new(
        variables: Vec<VariableId>,
        drawn: Option<Drawn>,
        workspace: &Workspace,
        context: &mut Context,
    ) -> AddStep {
        let city = workspace.city();
        let loaded = |file: PathBuf| Some((Lesson::load(&file).ok()?, file));
        let lessons: Vec<_> = own_lessons(&context.data)
            .into_iter()
            .filter_map(loaded)
            .take(MOST_OFFERED)
            .collect();
        // By name, since the city may have been edited since the last step.
        let on_this_city = lessons.iter().find(|(lesson, _)| {
            lesson
                .steps
                .iter()
                .any(|step| step.city.name() == city.name())
        });
        context.tasks.push(focus(if on_this_city.is_none() {
            LESSON_FIELD
        } else {
            SAY_FIELD
        }));
        let diagram = drawn.map(|drawn| match drawn {
            Drawn::Page(id) => format!("the {} page", city[id].name),
            Drawn::Loop(id) => city.loops_title(&[id]),
        });
        let parts: Vec<String> = diagram
            .into_iter()
            .chain(variables.iter().map(|&each| city.title(each)))
            .collect();
        let days = span_in_words(workspace.term(0), workspace.selection.focus());
        AddStep {
            lesson: on_this_city.map(|(_, file)| file.clone()),
            lesson_title: String::new(),
            title: capitalised(&parts[0]).replace('{', "{{"),
            say: String::new(),
            what: format!("It shows {}, {days}.", listed(parts, "and")),
            hint: format!(
                "Write {{highest of {}}}, and the class sees that figure from the {}. Keep a prediction’s answer for Edit the lesson.",
                city.title(variables[0]),
                city.manner().term()
            ),
            reveals: false,
            manner: city.manner(),
            asks_for_a_sketch: false,
            outcome: None,
            lessons: Vec::from_iter(lessons.into_iter().map(|(it, file)| (file, it.title))),
            variables,
            drawn,
        }
    }

    pub fn update(
        &mut self,
        message: Message,
        workspace: &Workspace,
        data: &DataFolder,
    ) -> Option<Action> {
        match message {
            Message::Lesson(lesson) => self.lesson = lesson,
            Message::LessonTitle(title) => self.lesson_title = title,
            Message::Title(title) => self.title = title,
            Message::Say(say) => self.say = say,
            Message::Reveal(reveals) => self.reveals = reveals,
            Message::Sketch(asks) => self.asks_for_a_sketch = asks,
            Message::Add => {
                self.outcome = Some(
                    self.add(workspace, data)
                        .map_err(|error| format!("It is not added. {}", problem_in_words(&error))),
                )
            }
            Message::Ask(action) => return Some(action),
        }
        None
    }

    /// Returns the titles of all the steps.
    fn add(&mut self, workspace: &Workspace, data: &DataFolder) -> Result<Vec<String>, Error> {
        let (span, screen, [left, right]) = (
            workspace.selection.focus(),
            workspace.screen(),
            workspace.panes,
        );
        let panes = if workspace.is_comparing() && screen.has_side_column() {
            0..2
        } else {
            0..1
        };
        let terms: Vec<_> = panes.clone().map(|pane| &**workspace.term(pane)).collect();
        let view = View {
            title: self.title.trim(),
            say: self.say.trim(),
            terms: panes
                .map(|pane| {
                    (
                        &**workspace.term(pane),
                        workspace.in_pane(pane).name.as_str(),
                    )
                })
                .collect(),
            variables: &self.variables,
            accounts: match screen {
                Screen::Timelines if left.accounts == right.accounts => left.accounts,
                Screen::Timelines => Accounts::Both,
                _ => Accounts::Actual,
            },
            drawn: self.drawn,
            reveals: self.reveals,
            sketch: self.asks_for_a_sketch.then(|| sketch_start(&terms, span)),
            span,
        };
        let title = self.lesson_title.trim();
        let file = self
            .lesson
            .clone()
            .map_or_else(|| new_lesson(data, title), Ok)?;
        let lesson = add_step(&file, title, &view)?;
        self.lesson = Some(file);
        Ok(lesson.steps.into_iter().map(|step| step.title).collect())
    }

    pub fn view(&self) -> Element<'_, Message> {
        let close = |label| plain(label).on_press(Message::Ask(Action::Close));
        if let (Some(Ok(steps)), Some(file)) = (&self.outcome, &self.lesson) {
            let teach = |source| Message::Ask(Action::Teach(source, steps.len() - 1));
            let list = steps.iter().zip(1..).map(|(title, number)| {
                text(format!("{number}. {}", fitted_name(title, 540.0))).into()
            });
            let buttons = row![
                space::horizontal(),
                close(self.manner.pick("Back to the term", "Back to the run")),
                plain("Present it").on_press(teach(LessonSource::File(file.clone()))),
                toggle("Edit the lesson", true).on_press(teach(LessonSource::Draft(file.clone()))),
            ];
            return column![
                heading(format!("Added as step {}", steps.len()), 26.0),
                container(scrolled(column(list).spacing(4).width(Fill)).anchor_bottom()).max_height(220),
                muted("Edit the lesson to reword or reorder its steps, to add a slider, or to make its page. It is also on the Start screen."),
                buttons.spacing(8),
            ]
            .spacing(12)
            .width(620)
            .into();
        }
        let add =
            (self.lesson.is_some() || !self.lesson_title.trim().is_empty()).then_some(Message::Add);
        let typed = |id, hint, value: &str, message: fn(String) -> Message| {
            field(hint, value)
                .id(id)
                .on_input(message)
                .on_submit_maybe(add.clone())
        };
        let lessons = self
            .lessons
            .iter()
            .map(|(file, title)| (Some(file.clone()), fitted_name(title, 240.0)));
        let lesson = row![
            chooser(
                lessons.chain([(None, "A new lesson".to_owned())]),
                &self.lesson,
                Message::Lesson
            ),
            self.lesson.is_none().then(|| typed(
                LESSON_FIELD,
                "Its title",
                &self.lesson_title,
                Message::LessonTitle
            ))
        ];
        let problem = self
            .outcome
            .as_ref()
            .and_then(|outcome| outcome.as_ref().err());
        column![
            heading("Add this view to a lesson", 26.0),
            text(&self.what),
            caption("Lesson"),
            lesson.spacing(8).align_y(Center),
            caption("Step"),
            typed(TITLE_FIELD, "Its title", &self.title, Message::Title),
            typed(
                SAY_FIELD,
                "A few sentences for the class",
                &self.say,
                Message::Say
            ),
            small(&self.hint),
            tick(
                "Have the class sketch the curve first",
                self.asks_for_a_sketch,
                Message::Sketch
            ),
            matches!(self.drawn, Some(Drawn::Loop(_))).then(|| tick(
                "Reveal the loop arrow by arrow",
                self.reveals,
                Message::Reveal
            )),
            problem.map(|problem| tinted(problem, |palette| palette.alarm)
                .width(Fill)
                .wrapping(text::Wrapping::WordOrGlyph)),
            row![
                space::horizontal(),
                close("Cancel"),
                toggle("Add it", true).on_press_maybe(add.clone())
            ]
            .spacing(8),
        ]
        .spacing(10)
        .width(620)
        .into()
    }
}
