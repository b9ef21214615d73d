//! One cell as a labelled field, with a slider if it is a number, and its faults under it.

use iced::widget::{Column, TextInput, column, mouse_area, row, slider, text};
use iced::{Center, Element, Fill};
use oblong::model::Fault;
use oblong::model::draft::WrittenRow;
use oblong::model::input::{key, length_in_hours, number};
use oblong::model::words::{capitalised, round_amounts};
use oblong::present::figure::SMALL;

use super::{Inspected, Message};
use crate::window::widget::{field, link, muted, tinted, toggle};

pub const LABEL_WIDTH: f32 = 72.0;
const STOPS: u16 = 100;
const LENGTHS: [&str; 20] = [
    "1h", "3h", "6h", "12h", "1d", "2d", "3d", "4d", "5d", "1w", "10d", "2w", "3w", "30d", "6w",
    "8w", "13w", "26w", "1y", "2y",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    /// Each by its column.
    Box(&'static str),
    Event(&'static str),
    Arrow(&'static str),
    /// By its section and its name.
    Setting(Option<&'static str>, &'static str),
    NewPage,
}

/// A field that is being typed in, which keeps even what its cell would not, such as a last space.
#[derive(Debug, Clone)]
pub struct Typed {
    pub field: Field,
    pub text: String,
    /// What it held before, by which its slider's range stays put.
    pub first: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Slider {
    None,
    Number,
    Length,
}

/// The fields of one row, or of the settings.
pub struct Form<'a> {
    pub shown: Inspected<'a>,
    pub faults: Vec<&'a Fault>,
    /// Those that have been laid out so far, with their cells.
    pub lines: Vec<Element<'a, Message>>,
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Field::Box(it) | Field::Event(it) | Field::Arrow(it) | Field::Setting(_, it) => it,
            Field::NewPage => "new page",
        }
    }

    /// What it holds in the draft.
    pub fn text(self, editor: &super::Editor) -> String {
        let (draft, page) = (editor.model.draft(), editor.model.page());
        let of_a_box = editor.selection.only_box(page).map(|at| &page.boxes[at]);
        let row = match self {
            Field::Box(_) => of_a_box.map(|it| &it.row),
            Field::Event(_) => of_a_box.and_then(|it| draft.event_row(&it.name)),
            Field::Arrow(_) => editor
                .selection
                .arrow(page)
                .and_then(|at| page.arrows[at].row.as_ref()),
            Field::Setting(section, name) => {
                return draft.setting(section, name).unwrap_or_default();
            }
            Field::NewPage => None,
        };
        row.map_or("", |row| row.text(self.name())).to_owned()
    }
}

impl<'a> Form<'a> {
    pub fn of(shown: Inspected<'a>, rows: &[Option<&WrittenRow>]) -> Form<'a> {
        let is_ours = |fault: &&Fault| rows.iter().flatten().any(|row| row.is_at(fault));
        // A warning that names no column is mostly of a part that has not been drawn yet.
        let warnings = shown.runs.city.iter().flat_map(|city| city.warnings());
        let warnings = warnings
            .filter(|it| it.message().contains("not used") || it.message().contains("gain of"));
        let warnings = warnings.filter(|_| shown.runs.faults.is_empty());
        Form {
            faults: shown
                .runs
                .faults
                .iter()
                .chain(warnings)
                .filter(is_ours)
                .collect(),
            lines: Vec::new(),
            shown,
        }
    }

    fn typed(&self, of: Field) -> Option<&'a Typed> {
        self.shown.typed.filter(|it| it.field == of)
    }

    pub fn text(&self, of: Field) -> String {
        self.typed(of)
            .map_or_else(|| of.text(self.shown.editor), |it| it.text.clone())
    }

    /// Takes the faults that speak of a column, without the words that say where they are.
    pub fn faults_of(&mut self, column: &str) -> Column<'a, Message> {
        let places = [
            format!("in \"{column}\", "),
            format!("in the {column} of \""),
        ];
        let names_it = |fault: &mut &Fault| places.iter().any(|it| fault.message().starts_with(it));
        let short = |fault: &Fault| {
            let message = fault.message();
            let rest = message.strip_prefix(&places[0]);
            let rest = rest.or_else(|| message.get(message.find("at column")?..));
            alarm(rest.unwrap_or(message))
        };
        Column::with_children(self.faults.extract_if(.., names_it).map(short)).spacing(2)
    }

    /// `blank` says what a blank means.
    pub fn field(&mut self, of: Field, blank: &str, bar: Slider) {
        let now = self.text(of);
        let input = field(blank, &now).padding([4, 7]).on_submit(Message::Done);
        let input = input.on_input(move |text| Message::Typed(of, text));
        let first = self.typed(of).map_or(now.as_str(), |it| &it.first);
        let [now, first] = [now.as_str(), first].map(|it| if it.is_empty() { blank } else { it });
        let short = |input: TextInput<'a, Message>| {
            mouse_area(input.width(70)).on_release(Message::Clicked)
        };
        let line = match bar {
            Slider::None => row![label(of), input],
            Slider::Number => row![label(of), short(input), number_slider(of, now, first)],
            Slider::Length => row![label(of), short(input), length_slider(of, now)],
        };
        let faults = self.faults_of(of.name());
        self.lines
            .push(column![line.spacing(6).align_y(Center), faults].into());
    }

    /// Each option is a label and what goes in the cell.
    pub fn choice(&mut self, of: Field, options: &[(&'static str, &'static str)], chosen: &str) {
        let option = |&(label, text): &(&'static str, &str)| {
            let button = toggle(label, key(text) == key(chosen)).padding([4, 7]);
            button.on_press(Message::Set(of, text.to_owned())).into()
        };
        let line = row![label(of), row(options.iter().map(option)).spacing(3)];
        let faults = self.faults_of(of.name());
        self.lines
            .push(column![line.spacing(6).align_y(Center), faults].into());
    }

    /// The link that opens the rarer columns. Returns whether they are shown.
    pub fn more(&mut self) -> bool {
        let is_open = self.shown.shows_every_column;
        let more = link(if is_open {
            "Fewer settings"
        } else {
            "More settings…"
        });
        self.lines
            .push(more.on_press(Message::ShowEveryColumn(!is_open)).into());
        is_open
    }

    /// Faults that name no field on show come first. The places of the fields never change, or the
    /// one that is being typed in would lose the focus.
    pub fn under(self, top: impl Into<Element<'a, Message>>) -> Element<'a, Message> {
        let faults = column(self.faults.iter().map(|it| alarm(it.message())));
        let top = column![top.into(), faults.spacing(2)].spacing(4);
        column![top].extend(self.lines).spacing(6).into()
    }
}

pub fn alarm<'a>(words: &str) -> Element<'a, Message> {
    let words = tinted(format!("▲ {}", capitalised(words)), |palette| {
        palette.alarm
    });
    words
        .size(SMALL)
        .wrapping(text::Wrapping::WordOrGlyph)
        .into()
}

fn label<'a>(of: Field) -> Element<'a, Message> {
    muted(capitalised(of.name())).width(LABEL_WIDTH).into()
}

/// It runs from 0 to a round figure well past where it began, and as far the other way if that was
/// negative.
pub fn number_slider<'a>(of: Field, now: &str, first: &str) -> Element<'a, Message> {
    let [now, first] = [now, first].map(|it| number(it, false).unwrap_or(0.0));
    let least = if first == 0.0 { 1.0 } else { 1.5 * first.abs() };
    let least = if of == Field::Arrow("strength") {
        least.max(2.0)
    } else {
        least
    };
    let top = round_amounts(least)
        .find(|&it| it >= least)
        .unwrap_or(least);
    let low = if first < 0.0 { -top } else { 0.0 };
    let at = ((now - low) / (top - low) * f64::from(STOPS)).round() as u16;
    let moved = move |at: u16| {
        let value = low + (top - low) * f64::from(at) / f64::from(STOPS);
        let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
        Message::Typed(of, rounded.to_string())
    };
    slider(0..=STOPS, at.min(STOPS), moved)
        .on_release(Message::Done)
        .width(Fill)
        .into()
}

fn length_slider<'a>(of: Field, now: &str) -> Element<'a, Message> {
    let hours = |text: &str| length_in_hours(text, false).unwrap_or(0.0);
    let at = LENGTHS.partition_point(|it| hours(it) < hours(now)) as u16;
    let moved = move |at: u16| Message::Typed(of, LENGTHS[usize::from(at)].to_owned());
    let last = LENGTHS.len() as u16 - 1;
    slider(0..=last, at.min(last), moved)
        .on_release(Message::Done)
        .width(Fill)
        .into()
}
