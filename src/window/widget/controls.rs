//! Ordinary controls and text, in the workbench's dress.

use iced::advanced::text::highlighter::PlainText;
use iced::widget::text::IntoFragment;
use iced::widget::{
    Button, Container, Scrollable, Text, TextEditor, TextInput, button, container, row, rule,
    scrollable, space, text, text_editor, text_input, tooltip,
};
use iced::{Border, Center, Element, Fill, Length, Padding, Theme, border};
use oblong::present::figure::{BODY, Color, Palette, SMALL};
use oblong::study::Estimate;

use super::focusable::FocusableControl;
use super::theme::{BOLD, SERIF, palette_of, rgba};

/// Chooses a colour from whichever palette is in use.
pub type Tint = fn(&Palette) -> Color;

pub fn tinted<'a>(words: impl IntoFragment<'a>, tint: Tint) -> Text<'a> {
    text(words).style(move |theme| text::Style {
        color: Some(rgba(tint(palette_of(theme)))),
    })
}

pub fn muted<'a>(words: impl IntoFragment<'a>) -> Text<'a> {
    tinted(words, |palette| palette.muted)
}

pub fn small<'a>(words: impl IntoFragment<'a>) -> Text<'a> {
    muted(words).size(SMALL)
}

pub fn bold<'a>(words: impl IntoFragment<'a>) -> Text<'a> {
    text(words).font(BOLD)
}

pub fn heading<'a>(words: impl IntoFragment<'a>, size: f32) -> Text<'a> {
    text(words).font(SERIF).size(size).line_height(1.15)
}

/// The game's own voice.
pub fn voice<'a>(words: impl IntoFragment<'a>) -> Text<'a> {
    muted(words).font(SERIF).size(16).line_height(1.15)
}

/// Over a group of controls.
pub fn caption<'a>(words: &str) -> Text<'a> {
    muted(words.to_uppercase()).font(BOLD).size(10.5)
}

pub(super) fn outline(color: Color) -> Border {
    border::rounded(6).color(rgba(color)).width(1)
}

fn is_touched(status: button::Status) -> bool {
    matches!(status, button::Status::Hovered | button::Status::Pressed)
}

/// A button that the keyboard can reach too.
pub struct Press<'a, M> {
    button: Button<'a, M>,
    message: Option<M>,
    is_tab_stop: bool,
}

impl<'a, M: 'a> Press<'a, M> {
    fn new(
        content: impl Into<Element<'a, M>>,
        padding: [u16; 2],
        style: impl Fn(&Theme, button::Status) -> button::Style + 'a,
    ) -> Self {
        Press {
            button: button(content).padding(padding).style(style),
            message: None,
            is_tab_stop: true,
        }
    }

    pub fn on_press(self, message: M) -> Self {
        self.on_press_maybe(Some(message))
    }

    pub fn on_press_maybe(self, message: Option<M>) -> Self {
        Press { message, ..self }
    }

    /// Tab passes it by, since some key does the same.
    pub fn keyed(self) -> Self {
        Press {
            is_tab_stop: false,
            ..self
        }
    }

    pub fn padding(self, padding: impl Into<Padding>) -> Self {
        Press {
            button: self.button.padding(padding),
            ..self
        }
    }

    pub fn width(self, width: impl Into<Length>) -> Self {
        Press {
            button: self.button.width(width),
            ..self
        }
    }

    pub fn height(self, height: impl Into<Length>) -> Self {
        Press {
            button: self.button.height(height),
            ..self
        }
    }
}

impl<'a, M: Clone + 'a> From<Press<'a, M>> for Element<'a, M> {
    fn from(press: Press<'a, M>) -> Self {
        let content = press.button.on_press_maybe(press.message.clone()).into();
        match press.message.filter(|_| press.is_tab_stop) {
            Some(forward) => Element::new(FocusableControl {
                content,
                forward,
                backward: None,
                label: None,
            }),
            None => content,
        }
    }
}

/// A button that is inked when it is the chosen one, or the one to press.
pub fn toggle<'a, M: 'a>(label: impl IntoFragment<'a>, is_inked: bool) -> Press<'a, M> {
    outlined(text(label), is_inked)
}

fn outlined<'a, M: 'a>(label: Text<'a>, is_inked: bool) -> Press<'a, M> {
    Press::new(
        label.center().wrapping(text::Wrapping::None),
        [5, 12],
        move |theme, status| {
            let palette = palette_of(theme);
            let (ground, text_color, edge) = match (is_inked, status) {
                (_, button::Status::Disabled) => (palette.margin, palette.muted, palette.rule),
                (true, _) if is_touched(status) => (palette.link, palette.paper, palette.link),
                (true, _) => (palette.ink, palette.paper, palette.ink),
                (false, _) if is_touched(status) => (palette.selected, palette.ink, palette.muted),
                (false, _) => (palette.paper, palette.ink, palette.rule),
            };
            let (background, text_color) = (Some(rgba(ground).into()), rgba(text_color));
            button::Style {
                background,
                text_color,
                border: outline(edge),
                snap: true,
                ..Default::default()
            }
        },
    )
}

pub fn plain<'a, M: 'a>(label: impl IntoFragment<'a>) -> Press<'a, M> {
    toggle(label, false)
}

/// A button as wide as its column.
pub fn wide<'a, M: 'a>(label: &'a str, is_inked: bool) -> Press<'a, M> {
    outlined(text(label).width(Fill), is_inked)
}

pub fn link<'a, M: 'a>(label: impl IntoFragment<'a>) -> Press<'a, M> {
    Press::new(text(label), [0, 0], |theme, status| {
        let palette = palette_of(theme);
        let text_color = match status {
            button::Status::Disabled => palette.muted,
            button::Status::Active => palette.link,
            _ => palette.ink,
        };
        button::Style {
            text_color: rgba(text_color),
            ..Default::default()
        }
    })
}

/// A row of a list.
pub fn item<'a, M: 'a>(content: impl Into<Element<'a, M>>, is_selected: bool) -> Press<'a, M> {
    let style = move |theme: &Theme, status| {
        let palette = palette_of(theme);
        let touched = is_touched(status).then_some(palette.rule.scale_alpha(0.4));
        let ground = if is_selected {
            Some(palette.selected)
        } else {
            touched
        };
        let (background, text_color) =
            (ground.map(|ground| rgba(ground).into()), rgba(palette.ink));
        button::Style {
            background,
            text_color,
            border: border::rounded(6),
            ..Default::default()
        }
    };
    Press::new(content, [4, 8], style).width(Fill)
}

/// One of the screens, in the bar at the top.
pub fn tab<'a, M: 'a>(label: impl IntoFragment<'a>, is_current: bool) -> Press<'a, M> {
    let label = if is_current { bold(label) } else { text(label) };
    item(label.wrapping(text::Wrapping::None), is_current)
        .padding([6, 8])
        .width(iced::Shrink)
}

/// Buttons side by side, of which one is chosen.
pub fn segments<'a, T: Copy + PartialEq + ToString, M: Clone + 'a>(
    options: &[T],
    chosen: T,
    choose: fn(T) -> M,
) -> Element<'a, M> {
    row(options.iter().map(|&option| {
        toggle(option.to_string(), option == chosen)
            .on_press(choose(option))
            .into()
    }))
    .spacing(4)
    .into()
}

/// The same in less room, as links.
pub fn words_to_choose<'a, T: Copy + PartialEq + ToString, M: Clone + 'a>(
    options: &[T],
    chosen: T,
    choose: fn(T) -> M,
) -> Element<'a, M> {
    let word = |&option: &T| match option == chosen {
        true => bold(option.to_string()).into(),
        false => link(option.to_string()).on_press(choose(option)).into(),
    };
    row(options.iter().map(word)).spacing(10).into()
}

pub fn field<'a, M: Clone + 'a>(hint: &str, value: &str) -> TextInput<'a, M> {
    text_input(hint, value)
        .padding([6, 10])
        .size(BODY)
        .style(|theme, status| {
            let palette = palette_of(theme);
            let is_focused = matches!(status, text_input::Status::Focused { .. });
            text_input::Style {
                background: rgba(palette.paper).into(),
                border: outline(if is_focused {
                    palette.link
                } else {
                    palette.rule
                }),
                icon: rgba(palette.muted),
                placeholder: rgba(palette.muted),
                value: rgba(palette.ink),
                selection: rgba(palette.link.scale_alpha(0.3)),
            }
        })
}

/// A field of several lines.
pub fn lines_field<'a, M: Clone + 'a>(
    hint: &'a str,
    content: &'a text_editor::Content,
) -> TextEditor<'a, PlainText, M> {
    text_editor(content)
        .placeholder(hint)
        .padding([6, 10])
        .size(BODY)
        .style(|theme, status| {
            let palette = palette_of(theme);
            let is_focused = matches!(status, text_editor::Status::Focused { .. });
            text_editor::Style {
                background: rgba(palette.paper).into(),
                border: outline(if is_focused {
                    palette.link
                } else {
                    palette.rule
                }),
                placeholder: rgba(palette.muted),
                value: rgba(palette.ink),
                selection: rgba(palette.link.scale_alpha(0.3)),
            }
        })
}

pub fn scrolled<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Scrollable<'a, M> {
    let bar = scrollable::Scrollbar::new()
        .width(5)
        .scroller_width(5)
        .spacing(3);
    scrollable(content)
        .direction(scrollable::Direction::Vertical(bar))
        .style(|theme, status| {
            let mut style = scrollable::default(theme, status);
            style.vertical_rail.background = None;
            style.vertical_rail.scroller.background =
                rgba(palette_of(theme).muted.scale_alpha(0.45)).into();
            style
        })
}

pub fn on<'a, M: 'a>(ground: Tint, content: impl Into<Element<'a, M>>) -> Container<'a, M> {
    container(content).style(move |theme| container::background(rgba(ground(palette_of(theme)))))
}

pub fn card<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Container<'a, M> {
    container(content).style(|theme| {
        container::background(rgba(palette_of(theme).paper)).border(outline(palette_of(theme).rule))
    })
}

pub fn swatch<'a, M: 'a>(color: Color, radius: f32) -> Element<'a, M> {
    let style = move |_: &Theme| container::background(rgba(color)).border(border::rounded(radius));
    container(space()).width(10).height(10).style(style).into()
}

pub fn hinted<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    hint: impl IntoFragment<'a>,
) -> Element<'a, M> {
    tooltip(
        content,
        card(text(hint).size(SMALL + 0.5))
            .padding([5, 8])
            .max_width(340),
        tooltip::Position::Top,
    )
    .gap(4)
    .into()
}

fn rule_style(theme: &Theme) -> rule::Style {
    rule::Style {
        color: rgba(palette_of(theme).rule),
        ..rule::default(theme)
    }
}

pub fn across<'a, M: 'a>() -> Element<'a, M> {
    rule::horizontal(1).style(rule_style).into()
}

pub fn down<'a, M: 'a>() -> Element<'a, M> {
    rule::vertical(1).style(rule_style).into()
}

/// A plain rectangle.
pub fn block<'a, M: 'a>(width: f32, height: f32, color: Color) -> Container<'a, M> {
    container(space())
        .width(width.max(0.0))
        .height(height)
        .style(move |_| container::background(rgba(color)))
}

/// A dot on a bar, along a rule that runs over `ends`, with a mark at 0 if that lies inside.
pub fn whisker<'a, M: 'a>(
    estimate: Estimate,
    ends: [f64; 2],
    width: f32,
    color: Color,
    palette: &Palette,
) -> Element<'a, M> {
    const DOT: f32 = 7.0;
    let x = |figure: f64| {
        ((figure - ends[0]) / (ends[1] - ends[0]).max(1e-12)).clamp(0.0, 1.0) as f32 * (width - DOT)
    };

    let [low, value, high] = [estimate.low, estimate.value, estimate.high]
        .map(|each| if each.is_nan() { 0.0 } else { x(each).round() });
    let marks = row![
        block(low, 1.0, palette.rule),
        block(value - low, 3.0, color),
        block(DOT, if estimate.value.is_nan() { 0.0 } else { 9.0 }, color),
        block(high - value, 3.0, color),
        block(width - DOT - high, 1.0, palette.rule),
    ];
    let zero = (ends[0] < 0.0 && ends[1] > 0.0).then(|| {
        row![
            space().width(x(0.0).round() + 3.0),
            block(1.0, 15.0, palette.muted)
        ]
    });
    iced::widget::stack![marks.height(15).align_y(Center), zero]
        .width(width)
        .into()
}

/// Over a list, in line with the words of its rows.
pub fn over<'a, M: 'a>(words: &str) -> Element<'a, M> {
    container(caption(words))
        .padding(Padding::from([2, 8]).top(10))
        .into()
}

/// The mark and the word for something exceptional.
pub fn flag<'a, M: 'a>(words: impl text::IntoFragment<'a>) -> Element<'a, M> {
    const ALARM: Tint = |palette| palette.alarm;
    tinted(words, ALARM).size(SMALL).into()
}
