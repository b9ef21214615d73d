//! The editor's panel: the lesson's steps in a list, with the open one's form under it.

use iced::widget::{Column, checkbox, column, container, row, space, text, text_editor};
use iced::{Center, Element, Fill, Padding};
use oblong::model::input::key;
use oblong::model::words::capitalised;
use oblong::present::diagram::Drawn;
use oblong::present::figure::{BODY, fitted_name};
use oblong::present::lesson::{SliderOffer, Step, figure_offers};

use super::{Editor, Field, Message, fields};
use crate::window::widget::{
    FocusableControl, across, bold, caption, chooser, field, item, link, muted, on, plain,
    scrolled, small, tinted,
};

const MOST_OFFERED: usize = 6;
const BANDS: [(&str, &str); 4] = [
    ("", "Nothing under the chart"),
    ("leads", "Under the chart: which loop leads"),
    ("loops", "Under the chart: what each loop added"),
    ("roots", "Under the chart: where it came from"),
];

/// A tick box that Tab stops at.
pub fn tick<'a, M: Clone + 'a>(
    label: &'a str,
    is_on: bool,
    message: fn(bool) -> M,
) -> Element<'a, M> {
    Element::new(FocusableControl {
        content: checkbox(is_on).label(label).on_toggle(message).into(),
        forward: message(!is_on),
        backward: None,
        label: None,
    })
}

fn typed<'a>(which: Field, hint: &str, value: &str) -> iced::widget::TextInput<'a, Message> {
    field(hint, value).on_input(move |text| Message::Type(which, text))
}

/// What belongs to the tick box above it.
fn indented<'a>(content: impl Into<Element<'a, Message>>) -> Element<'a, Message> {
    container(content).padding(Padding::ZERO.left(24)).into()
}

impl Editor {
    pub fn view(&self) -> Element<'_, Message> {
        let heading = |name, hint| typed(Field::Heading(name), hint, &self.script.heading(name));
        let steps = (0..self.script.step_count()).map(|at| self.step_row(at));
        let form = self.saved.steps.get(self.step).map(|step| self.form(step));
        let content = column![
            caption("Lesson"),
            heading("title", "Its title").id(fields::LESSON),
            heading("about", "What it is about, in a line"),
            caption("Steps"),
            container(scrolled(column(steps))).max_height(140),
            self.step_controls(),
            across(),
            form,
        ];
        let undo = link("Undo").on_press_maybe((!self.history.is_empty()).then_some(Message::Undo));
        let status: Element<_> = match &self.problem {
            Some(problem) => column![
                tinted(format!("▲ Not saved. {problem}"), |palette| palette.alarm)
                    .wrapping(text::Wrapping::WordOrGlyph),
                row![link("Discard this change").on_press(Message::Discard), undo].spacing(16),
            ]
            .spacing(4)
            .into(),
            None => row![
                small("Saved. To add a step, leave and press D on any view.").width(Fill),
                undo
            ]
            .into(),
        };
        let panel = column![
            scrolled(content.spacing(6).padding([12, 14])).height(Fill),
            across(),
            container(status).padding([10, 14]),
        ];
        on(|palette| palette.margin, panel).width(self.width).into()
    }

    fn step_row(&self, at: usize) -> Element<'_, Message> {
        let title = self.saved.steps.get(at).map_or("", |step| &step.title);
        let title = if title.is_empty() { "No title" } else { title };
        let words = format!("{}. {}", at + 1, fitted_name(title, self.width - 90.0));
        item(text(words), at == self.step)
            .on_press_maybe((!self.is_unsaved()).then_some(Message::Open(at)))
            .into()
    }

    fn step_controls(&self) -> Element<'_, Message> {
        let count = self.script.step_count();
        let button = |label, message: Option<Message>| {
            plain(label).on_press_maybe(message.filter(|_| !self.is_unsaved()))
        };
        row![
            button("Move up", self.step.checked_sub(1).map(Message::Move)),
            button(
                "Move down",
                (self.step + 1 < count).then(|| Message::Move(self.step + 1))
            ),
            space::horizontal(),
            button("Delete", (count > 1).then_some(Message::Delete)),
        ]
        .spacing(6)
        .into()
    }

    fn said(&self, which: usize, hint: &'static str) -> Element<'_, Message> {
        text_editor(&self.said[which])
            .id(fields::SAID[which])
            .placeholder(hint)
            .on_action(move |action| Message::Said(which, action))
            .size(BODY)
            .padding([6, 10])
            .min_height(34)
            .into()
    }

    /// "From day", and a field for it.
    fn time(&self, words: &str, which: Field, hint: &str, value: &str) -> Element<'_, Message> {
        let own_time = self
            .saved
            .steps
            .get(self.step)
            .and_then(|it| it.city.own_time());
        let unit = own_time.map_or("day", |time| time.noun());
        row![
            muted(format!("{words} {unit}")),
            typed(which, hint, value).width(90)
        ]
        .spacing(8)
        .align_y(Center)
        .into()
    }

    fn form<'a>(&'a self, step: &'a Step) -> Column<'a, Message> {
        let (wording, charted) = (&self.wording, step.variables.last());
        let figures = charted.map(|_| {
            let fitted =
                |(claim, name): (String, String)| (claim, fitted_name(&name, self.width - 70.0));
            let first = (String::new(), "Put in a figure that stays true…".to_owned());
            let offers = [first].into_iter().chain(figure_offers(step)).map(fitted);
            chooser(offers, &String::new(), Message::Figure).width(Fill)
        });
        let can_explain = !self.asks && !step.has_replays() && wording.slider.is_empty();
        let bands = charted.filter(|_| can_explain).map(|_| {
            let has_leads = step.city.moves_by_its_loops() || wording.why == "leads";
            let offers = BANDS
                .into_iter()
                .filter(|(why, _)| *why != "leads" || has_leads);
            let chosen = BANDS
                .map(|(why, _)| why)
                .into_iter()
                .find(|why| *why == wording.why);
            let offers = offers.map(|(why, name)| (why, name.to_owned()));
            chooser(offers, &chosen.unwrap_or_default(), Message::Bands).width(Fill)
        });
        let can_sketch = charted.is_some() && step.why.is_none() && !step.has_replays();
        let sketch = can_sketch.then(|| {
            let from = self.time("The class draws from", Field::Sketch, "", &wording.sketch);
            column![
                tick("Ask for a prediction", self.asks, Message::Ask),
                self.asks.then(|| indented(from)),
            ]
            .spacing(4)
        });
        let has_diagram = step.drawn.is_some() || step.joins;
        column![
            typed(Field::Title, "The step’s title", &wording.title).id(fields::TITLE),
            self.said(0, "What to say first, or to ask"),
            self.said(1, "The answer, shown after one more press"),
            figures,
            sketch,
            matches!(step.drawn, Some(Drawn::Loop(_))).then(|| self.arrows(step)),
            has_diagram.then(|| tick(
                "Play the diagram through time",
                wording.plays,
                Message::Play
            )),
            charted.map(|_| self.slider()),
            bands,
        ]
        .spacing(8)
    }

    fn arrows<'a>(&'a self, step: &'a Step) -> Column<'a, Message> {
        let (city, written) = (&step.city, self.wording.reveal.as_ref());
        let sentences = step.reveal.iter().enumerate().map(|(at, arrow)| {
            let [cause, effect] = arrow.ends.map(|id| &city[id].name);
            let value = written
                .and_then(|all| all.get(at))
                .map_or("", String::as_str);
            indented(typed(
                Field::Arrow(at),
                &format!("{cause} → {effect}"),
                value,
            ))
        });
        column![tick(
            "Reveal the loop arrow by arrow",
            written.is_some(),
            Message::Reveal
        )]
        .extend(sentences)
        .spacing(4)
    }

    fn slider(&self) -> Element<'_, Message> {
        let wording = &self.wording;
        if wording.bars_a_slider {
            return small(
                "This step already compares or explains, so a slider needs a step of its own.",
            )
            .into();
        }
        let chosen = (!wording.slider.is_empty()).then(|| {
            let is_its = |offer: &&SliderOffer| key(&offer.name) == key(&wording.slider);
            let is_lever = self
                .offers
                .iter()
                .find(is_its)
                .is_some_and(|it| it.is_lever);
            let positions =
                typed(Field::Positions, "0.5, 1, 2", &self.positions).id(fields::POSITIONS);
            column![
                bold(capitalised(&wording.slider)),
                row![muted("Positions"), positions]
                    .spacing(8)
                    .align_y(Center),
                is_lever.then(|| self.time("It changes from", Field::On, "optional", &wording.on)),
            ]
            .spacing(4)
        });
        let body = self.sought.as_deref().map(|it| self.offered(it)).or(chosen);
        column![
            tick("Add a slider", body.is_some(), Message::HasSlider),
            body.map(indented)
        ]
        .spacing(4)
        .into()
    }

    fn offered(&self, sought: &str) -> Column<'_, Message> {
        let words = key(&sought.replace("->", " → "));
        let has_them = |offer: &&SliderOffer| {
            let name = key(&offer.name);
            words.split(' ').all(|word| name.contains(word))
        };
        let found: Vec<&SliderOffer> = self.offers.iter().filter(has_them).collect();
        let choose = |offer: &&SliderOffer| Message::Choose((*offer).clone());
        let rows = found.iter().take(MOST_OFFERED).map(|offer| {
            let name = fitted_name(&capitalised(&offer.name), self.width - 90.0);
            item(text(name), false).on_press(choose(offer)).into()
        });
        let rest = match found.len() {
            0 => Some("Nothing that can be moved has those words."),
            count => (count > MOST_OFFERED).then_some("And more. Type a word to find one."),
        };
        let search = field("What should it move?", sought)
            .id(fields::SOUGHT)
            .on_input(Message::Seek)
            .on_submit_maybe(found.first().map(choose));
        column![search]
            .extend(rows)
            .push(rest.map(small))
            .spacing(2)
    }
}
