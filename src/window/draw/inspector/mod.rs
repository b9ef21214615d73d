//! The panel beside the sheet: every column of whatever is selected, or else the model's settings.

mod arrows;
mod boxes;
mod fields;
mod settings;

use iced::widget::{column, container, row, text};
use iced::{Element, Fill};
use oblong::model::draft::Change;
use oblong::model::words::counted;
use oblong::present::chart::Timeline;

pub use self::fields::{Field, Typed};
use super::editing::Editor;
use super::keys::Command;
use super::running::Runs;
use super::selection::Selection;
use crate::window::widget::{Painted, heading, muted, on, plain, scrolled};

pub const WIDTH: f32 = 310.0;
pub const EQUATION: &str = "draw-equation";

#[derive(Debug, Clone)]
pub enum Message {
    /// Into a field, or by its slider.
    Typed(Field, String),
    /// The field or the slider has been left.
    Done,
    /// A short field, whose whole value is then selected.
    Clicked,
    Set(Field, String),
    /// The whole equation, with a name completed.
    Complete(String),
    /// For the names in the selected box's equation that no box has.
    AddConstants(Vec<String>),
    AddPage(String),
    ShowEveryColumn(bool),
    Select(Selection),
    /// Leaves the open term's decisions out of the run.
    RunPlain,
    Key(Command),
}

/// All that it shows.
#[derive(Clone, Copy)]
pub struct Inspected<'a> {
    pub editor: &'a Editor,
    pub runs: &'a Runs,
    pub typed: Option<&'a Typed>,
    pub chart: Option<&'a Painted<Timeline>>,
    pub shows_every_column: bool,
}

/// None if what the field was of is no longer selected.
pub fn change_for(field: Field, text: &str, editor: &Editor) -> Option<Change> {
    let (page, text) = (editor.model.page(), text.to_owned());
    let name = || Some(page.boxes[editor.selection.only_box(page)?].name.clone());
    Some(match field {
        Field::Box(column) => Change::SetBox(name()?, column, text),
        Field::Event(column) => Change::SetEvent(name()?, column, text),
        Field::Arrow(column) => {
            let arrow = &page.arrows[editor.selection.arrow(page)?];
            Change::SetArrow(arrow.key.clone(), column, text)
        }
        Field::Setting(section, name) => Change::SetSetting(section, name, text),
        Field::NewPage => return None,
    })
}

pub fn view(shown: Inspected<'_>) -> Element<'_, Message> {
    let (selection, layout) = (&shown.editor.selection, shown.editor.layout());
    let found = match *selection {
        Selection::Loop(at) => layout.loops.get(at),
        _ => None,
    };
    let content = match (
        &selection.boxes(&layout.page)[..],
        selection.arrow(&layout.page),
        found,
    ) {
        (&[only], ..) => boxes::view(shown, &layout.page.boxes[only]),
        (several @ [_, ..], ..) => of_several(several.len()),
        (_, Some(at), _) => arrows::view(shown, &layout.page.arrows[at]),
        (.., Some(found)) => {
            let words = text(found.in_words(&layout.page));
            column![heading(found.title(), 22.0), words]
                .spacing(8)
                .into()
        }
        _ => settings::view(shown),
    };
    let content = scrolled(container(content).padding([12, 14]).width(Fill));
    on(|palette| palette.margin, content)
        .width(WIDTH)
        .height(Fill)
        .into()
}

fn of_several<'a>(count: usize) -> Element<'a, Message> {
    let tools = [
        ("Copy", Command::Copy),
        ("Paste", Command::Paste),
        ("Delete", Command::Delete),
    ];
    let tools = tools.map(|(label, command)| plain(label).on_press(Message::Key(command)).into());
    column![
        heading(counted(count, "box"), 22.0),
        muted("Drag any of them to move them all."),
        row(tools).spacing(6)
    ]
    .spacing(8)
    .into()
}
