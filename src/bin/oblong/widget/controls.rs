//! Ordinary controls and text, in the workbench's dress.

use std::borrow::Borrow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use iced::widget::text::IntoFragment;
use iced::widget::{
    Button, Container, PickList, Scrollable, Text, TextInput, button, container, overlay, pick_list, row, rule,
    scrollable, space, text, text_input, tooltip,
};
use iced::{Border, Color, Element, Fill, Theme, border};

use super::figure::Pen;
use super::theme::{BODY, BOLD, Palette, SERIF, SMALL};

/// Chooses a colour from whichever palette is in use.
pub type Tint = fn(&Palette) -> Color;

pub fn tinted<'a>(words: impl IntoFragment<'a>, tint: Tint) -> Text<'a> {
    text(words).style(move |theme| text::Style { color: Some(tint(Palette::of(theme))) })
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

fn outline(color: Color) -> Border {
    border::rounded(6).color(color).width(1)
}

fn is_touched(status: button::Status) -> bool {
    matches!(status, button::Status::Hovered | button::Status::Pressed)
}

/// A button that is inked when it is the chosen one, or the one to press.
pub fn toggle<'a, M: 'a>(label: impl IntoFragment<'a>, is_inked: bool) -> Button<'a, M> {
    outlined(text(label), is_inked)
}

fn outlined<'a, M: 'a>(label: Text<'a>, is_inked: bool) -> Button<'a, M> {
    button(label.center().wrapping(text::Wrapping::None)).padding([5, 12]).style(move |theme, status| {
        let palette = Palette::of(theme);
        let (ground, text_color, edge) = match (is_inked, status) {
            (_, button::Status::Disabled) => (palette.margin, palette.muted, palette.rule),
            (true, _) if is_touched(status) => (palette.link, palette.paper, palette.link),
            (true, _) => (palette.ink, palette.paper, palette.ink),
            (false, _) if is_touched(status) => (palette.selected, palette.ink, palette.muted),
            (false, _) => (palette.paper, palette.ink, palette.rule),
        };
        button::Style {
            background: Some(ground.into()),
            text_color,
            border: outline(edge),
            snap: true,
            ..Default::default()
        }
    })
}

pub fn plain<'a, M: 'a>(label: impl IntoFragment<'a>) -> Button<'a, M> {
    toggle(label, false)
}

/// A button as wide as its column.
pub fn wide<'a, M: 'a>(label: &'a str, is_inked: bool) -> Button<'a, M> {
    outlined(text(label).width(Fill), is_inked)
}

pub fn link<'a, M: 'a>(label: impl IntoFragment<'a>) -> Button<'a, M> {
    button(text(label)).padding(0).style(|theme, status| {
        let palette = Palette::of(theme);
        let text_color = match status {
            button::Status::Disabled => palette.muted,
            button::Status::Active => palette.link,
            _ => palette.ink,
        };
        button::Style { text_color, ..Default::default() }
    })
}

/// A row of a list.
pub fn item<'a, M: 'a>(content: impl Into<Element<'a, M>>, is_selected: bool) -> Button<'a, M> {
    button(content).padding([4, 8]).width(Fill).style(move |theme, status| {
        let palette = Palette::of(theme);
        let ground = if is_selected {
            Some(palette.selected)
        } else {
            is_touched(status).then_some(palette.rule.scale_alpha(0.4))
        };
        button::Style {
            background: ground.map(Into::into),
            text_color: palette.ink,
            border: border::rounded(6),
            ..Default::default()
        }
    })
}

/// Buttons side by side, of which one is chosen.
pub fn segments<'a, T: Copy + PartialEq + ToString, M: Clone + 'a>(
    options: &[T],
    chosen: T,
    choose: fn(T) -> M,
) -> Element<'a, M> {
    row(options.iter().map(|&option| toggle(option.to_string(), option == chosen).on_press(choose(option)).into()))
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

pub fn chooser<'a, T, L, M>(options: L, chosen: Option<T>, choose: impl Fn(T) -> M + 'a) -> PickList<'a, T, L, T, M>
where
    T: ToString + PartialEq + Clone + 'a,
    L: Borrow<[T]> + 'a,
    M: Clone,
{
    // When only the label changes, the software renderer repaints just its lower half. A corner radius that depends on
    // the label, by less than can be seen, has it repaint the whole control.
    let label = chosen.as_ref().map(T::to_string);
    let radius = 6.0 + (BuildHasherDefault::<DefaultHasher>::default().hash_one(label) % 50_000) as f32 * 1e-6;
    let closed = move |theme: &Theme, status| {
        let palette = Palette::of(theme);
        pick_list::Style {
            text_color: palette.ink,
            placeholder_color: palette.muted,
            handle_color: palette.muted,
            background: palette.paper.into(),
            border: outline(if status == pick_list::Status::Active { palette.rule } else { palette.muted })
                .rounded(radius),
        }
    };
    let open = |theme: &Theme| {
        let palette = Palette::of(theme);
        overlay::menu::Style {
            background: palette.paper.into(),
            border: outline(palette.muted),
            text_color: palette.ink,
            selected_text_color: palette.ink,
            selected_background: palette.selected.into(),
            shadow: Default::default(),
        }
    };
    pick_list(options, chosen, choose).text_size(BODY).padding([5, 10]).style(closed).menu_style(open)
}

/// A name short enough for a chooser, which neither wraps nor shortens.
pub fn fitted_name(name: &str, width: f32) -> String {
    Pen { font: BOLD, size: BODY, color: Color::BLACK }.fitted(name, width)
}

/// Something to choose, under a name of the screen's choosing.
#[derive(Debug, Clone, PartialEq)]
pub struct Named<T>(pub T, pub String);

impl<T> std::fmt::Display for Named<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

pub fn named_chooser<'a, T: Clone + PartialEq + 'a, M: Clone + 'a>(
    options: impl IntoIterator<Item = (T, String)>,
    chosen: &T,
    choose: impl Fn(T) -> M + 'a,
) -> PickList<'a, Named<T>, Vec<Named<T>>, Named<T>, M> {
    let options: Vec<Named<T>> = options.into_iter().map(|(option, name)| Named(option, name)).collect();
    let chosen = options.iter().find(|option| option.0 == *chosen).cloned();
    chooser(options, chosen, move |option: Named<T>| choose(option.0))
}

pub fn field<'a, M: Clone + 'a>(hint: &str, value: &str) -> TextInput<'a, M> {
    text_input(hint, value).padding([6, 10]).size(BODY).style(|theme, status| {
        let palette = Palette::of(theme);
        text_input::Style {
            background: palette.paper.into(),
            border: outline(if matches!(status, text_input::Status::Focused { .. }) {
                palette.link
            } else {
                palette.rule
            }),
            icon: palette.muted,
            placeholder: palette.muted,
            value: palette.ink,
            selection: palette.link.scale_alpha(0.3),
        }
    })
}

pub fn scrolled<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Scrollable<'a, M> {
    let bar = scrollable::Scrollbar::new().width(5).scroller_width(5).spacing(3);
    scrollable(content).direction(scrollable::Direction::Vertical(bar)).style(|theme, status| {
        let mut style = scrollable::default(theme, status);
        style.vertical_rail.background = None;
        style.vertical_rail.scroller.background = Palette::of(theme).muted.scale_alpha(0.45).into();
        style
    })
}

pub fn on<'a, M: 'a>(ground: Tint, content: impl Into<Element<'a, M>>) -> Container<'a, M> {
    container(content).style(move |theme| container::background(ground(Palette::of(theme))))
}

pub fn card<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Container<'a, M> {
    container(content)
        .style(|theme| container::background(Palette::of(theme).paper).border(outline(Palette::of(theme).rule)))
}

pub fn swatch<'a, M: 'a>(color: Color, radius: f32) -> Element<'a, M> {
    container(space())
        .width(10)
        .height(10)
        .style(move |_| container::background(color).border(border::rounded(radius)))
        .into()
}

pub fn hinted<'a, M: 'a>(content: impl Into<Element<'a, M>>, hint: impl IntoFragment<'a>) -> Element<'a, M> {
    tooltip(content, card(text(hint).size(SMALL + 0.5)).padding([5, 8]).max_width(340), tooltip::Position::Top)
        .gap(4)
        .into()
}

fn rule_style(theme: &Theme) -> rule::Style {
    rule::Style { color: Palette::of(theme).rule, ..rule::default(theme) }
}

pub fn across<'a, M: 'a>() -> Element<'a, M> {
    rule::horizontal(1).style(rule_style).into()
}

pub fn down<'a, M: 'a>() -> Element<'a, M> {
    rule::vertical(1).style(rule_style).into()
}
