//! The inspector for one box.

use iced::widget::{column, container, row, space, text};
use iced::{Center, Element, Fill};
use oblong::model::Kind;
use oblong::model::draft::{Completion, DraftBox, completions, unknown_names};
use oblong::model::input::number;
use oblong::model::words::listed;

use super::fields::{Field, Form, Slider, number_slider};
use super::{Command, EQUATION, Inspected, Message};
use crate::window::widget::{field, heading, link, muted, plain, small};

const CHART_HEIGHT: f32 = 132.0;
const KINDS: [(&str, &str); 3] = [
    ("Settles", "settles"),
    ("Piles up", "piles up"),
    ("Event", "event"),
];

pub fn view<'a>(shown: Inspected<'a>, of: &'a DraftBox) -> Element<'a, Message> {
    let (draft, kind) = (shown.editor.model.draft(), of.row.kind());
    let (has_equation, usual) = (of.row.has("equation"), |name, or: &str| {
        draft
            .setting(Some("defaults"), name)
            .unwrap_or(or.to_owned())
    });
    let mut form = Form::of(shown, &[Some(&of.row), draft.event_row(&of.name)]);
    form.choice(Field::Box("kind"), &KINDS, kind.key());
    if kind == Kind::Event {
        form.field(Field::Event("per year"), "0", Slider::Number);
        form.field(Field::Event("noticed after"), "at once", Slider::Length);
        form.field(Field::Event("mended after"), "never", Slider::Length);
        form.field(Field::Event("ends after"), "never", Slider::Length);
    } else {
        let equation = equation(&mut form, of);
        form.lines.push(equation);
        if kind == Kind::Pile || !has_equation || of.row.has("start") {
            form.field(Field::Box("start"), "1", Slider::Number);
        }
        if kind == Kind::Pile && !has_equation || of.row.has("pace") {
            form.field(Field::Box("pace"), &usual("pace", "30d"), Slider::Length);
        }
    }
    let limits = match has_equation {
        true => ["none".to_owned(), "none".to_owned()],
        false => ["0".to_owned(), usual("ceiling", "4")],
    };
    form.field(Field::Box("floor"), &limits[0], Slider::Number);
    form.field(Field::Box("ceiling"), &limits[1], Slider::Number);
    form.field(Field::Box("units"), "", Slider::None);
    form.field(Field::Box("about"), "A sentence about it", Slider::None);
    if form.more() {
        let checked = if draft.has_own_time() { "never" } else { "1d" };
        form.field(Field::Box("level"), "city", Slider::None);
        form.field(Field::Box("decided by"), "nobody", Slider::None);
        form.lines
            .push(small("“Palace” lets a decision set it.").into());
        form.field(
            Field::Box("checked"),
            &usual("checked", checked),
            Slider::None,
        );
        form.field(Field::Box("id"), "its name", Slider::None);
        form.field(Field::Box("source name"), "", Slider::None);
        if kind == Kind::Event {
            form.field(Field::Event("holds"), "1", Slider::None);
            form.field(Field::Event("proved after"), "at once", Slider::Length);
            form.field(Field::Event("failure"), "yes", Slider::None);
        }
    }
    form.under(top(shown, of))
}

fn top<'a>(shown: Inspected<'a>, of: &'a DraftBox) -> Element<'a, Message> {
    let name = heading(&of.name, 22.0).wrapping(text::Wrapping::WordOrGlyph);
    let rename = link("Rename")
        .keyed()
        .on_press(Message::Key(Command::Rename));
    let chart: Element<'a, Message> = match shown.chart {
        Some(chart) => (chart.sheet(Fill, CHART_HEIGHT).titled(|| of.name.clone())).into(),
        None => space().height(CHART_HEIGHT).into(),
    };
    let tool = |label, command| {
        plain(label)
            .padding([4, 8])
            .keyed()
            .on_press(Message::Key(command))
    };
    let is_a_pile = of.row.kind() == Kind::Pile;
    let tools = row![
        tool("Nudge ▲", Command::Nudge(true)),
        tool("▼", Command::Nudge(false)),
        is_a_pile.then(|| tool("Inflow", Command::AddOpenFlow(true))),
        is_a_pile.then(|| tool("Outflow", Command::AddOpenFlow(false))),
        tool("Delete", Command::Delete),
    ];
    let title = row![name.width(Fill), rename].spacing(6).align_y(Center);
    column![title, chart, tools.spacing(3)].spacing(4).into()
}

fn equation<'a>(form: &mut Form<'a>, of: &DraftBox) -> Element<'a, Message> {
    let (this, draft) = (Field::Box("equation"), form.shown.editor.model.draft());
    let (now, typed) = (
        form.text(this),
        form.shown.typed.filter(|it| it.field == this),
    );
    let (title, blank) = match of.row.kind() {
        Kind::Pile => (
            "Equation: what flows in, less what flows out",
            "None: its arrows fill it",
        ),
        _ => ("Equation, or a number", "None: its arrows push it"),
    };
    let input = field(blank, &now)
        .id(EQUATION)
        .padding([4, 7])
        .on_submit(Message::Done);
    let input = input.on_input(move |text| Message::Typed(this, text));
    let first = typed.map_or(now.as_str(), |it| &it.first);
    let is_a_constant = of.row.kind() == Kind::Settles && number(&now, false).is_ok();
    let is_slid = number(first, false).is_ok();
    let bar = is_a_constant.then(|| number_slider(this, &now, if is_slid { first } else { &now }));
    let offered = typed.map(|_| completions(draft, &now)).unwrap_or_default();
    let (unknown, faults) = (unknown_names(draft, &now), form.faults_of("equation"));
    let under: Element<'a, Message> = if !offered.is_empty() {
        let offer = |it: Completion| {
            link(it.name)
                .keyed()
                .on_press(Message::Complete(it.equation))
                .into()
        };
        let offers = row![small("Tab:")].extend(offered.into_iter().map(offer));
        offers.spacing(10).align_y(Center).wrap().into()
    } else if !unknown.is_empty() {
        let names = listed(unknown.iter().map(|name| format!("“{name}”")), "and");
        let add =
            link(format!("Add {names} to the model")).on_press(Message::AddConstants(unknown));
        column![faults, add].spacing(2).into()
    } else {
        faults.into()
    };
    column![muted(title), input, container(bar), under]
        .spacing(3)
        .into()
}
