//! The inspector for one arrow.

use iced::Element;
use iced::widget::{column, row, text};
use oblong::model::draft::DraftArrow;

use super::fields::{Field, Form, Slider};
use super::{Command, Inspected, Message, Selection};
use crate::window::widget::{heading, link, muted, plain, small};

const WAITS: [(&str, &str); 3] = [("None", ""), ("Gradual", "gradual"), ("Delay", "delay")];
/// Each with what a blank means, and what else it may be.
const RARER: [(&str, &str); 10] = [
    ("acts", "no, or yes"),
    ("loops", "names, parted by |"),
    ("when", "always, or above or below"),
    ("reads", "actual, or reported"),
    ("sets", "odds, noticing or mending"),
    ("on", "blame, botch or contradiction"),
    ("from", "every place"),
    ("to", "every place"),
    ("weight", "people|loudness"),
    ("borrowed", "the page that has it"),
];

pub fn view<'a>(shown: Inspected<'a>, arrow: &'a DraftArrow) -> Element<'a, Message> {
    let (draft, page) = (shown.editor.model.draft(), shown.editor.model.page());
    let [cause, effect] = [arrow.cause, arrow.effect].map(|at| &page.boxes[at].name);
    let mut form = Form::of(shown, &[arrow.row.as_ref()]);
    let usual = |name, or: &str| {
        draft
            .setting(Some("defaults"), name)
            .unwrap_or(or.to_owned())
    };
    if arrow.in_equation {
        let its_box = Message::Select(Selection::Boxes(vec![effect.clone()]));
        let equation = page.boxes[arrow.effect].row.text("equation");
        form.lines
            .push(muted(format!("It is part of an equation: {equation}")).into());
        form.lines
            .push(link(format!("Go to “{effect}”")).on_press(its_box).into());
    } else if arrow.text("borrowed").is_empty() {
        form.field(
            Field::Arrow("strength"),
            &usual("strength", "0.5"),
            Slider::Number,
        );
        form.choice(Field::Arrow("wait"), &WAITS, arrow.text("wait"));
        form.field(Field::Arrow("length"), "none", Slider::Length);
        form.lines.push(small("A gradual wait lets the change seep in. A delay holds it back, and then passes it on whole.").into());
    } else {
        let words = format!(
            "It stands for an arrow on the page “{}”.",
            arrow.text("borrowed")
        );
        form.lines.push(muted(words).into());
    }
    if arrow.row.is_some() && form.more() {
        for (column, blank) in RARER {
            form.field(Field::Arrow(column), blank, Slider::None);
        }
    }
    let meaning = match (arrow.is_opposite, arrow.is_pipe) {
        (Some(true), true) => format!("“{cause}” drains “{effect}”."),
        (Some(false), true) => format!("“{cause}” fills “{effect}”."),
        (Some(true), _) => format!("−  More {cause} means less {effect}."),
        (Some(false), _) => format!("+  More {cause} means more {effect}."),
        (None, _) => format!("±  More {cause} can mean more {effect} or less."),
    };
    let tool = |label, command| {
        plain(label)
            .padding([4, 8])
            .keyed()
            .on_press(Message::Key(command))
    };
    let tools = row![
        tool("Flip the sign", Command::Flip),
        tool("Delete", Command::Delete)
    ];
    let title = heading(page.arrow_name(arrow), 22.0).wrapping(text::Wrapping::WordOrGlyph);
    form.under(column![title, text(meaning), tools.spacing(3)].spacing(6))
}
