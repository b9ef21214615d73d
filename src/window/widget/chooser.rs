//! Choosing one thing from a short list, by menu or by the arrow keys.
//!
//! Keep the list short enough not to scroll: the software renderer spills the text of a menu that
//! has.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use iced::widget::{PickList, overlay, pick_list};
use iced::{Element, Font, Length, Theme};
use oblong::present::figure::BODY;

use super::controls::outline;
use super::focusable::FocusableControl;
use super::theme::{palette_of, rgba};

pub struct Chooser<'a, M> {
    list: PickList<'a, Named, Vec<Named>, Named, M>,
    /// What choosing the next sends, and the one before.
    steps: Option<[M; 2]>,
    label: Option<String>,
}

/// By its place in the list, since two may have one name.
#[derive(Debug, Clone, PartialEq)]
struct Named(usize, String);

impl std::fmt::Display for Named {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

pub fn chooser<'a, T: Clone + PartialEq + 'a, M: Clone + 'a>(
    options: impl IntoIterator<Item = (T, String)>,
    chosen: &T,
    choose: impl Fn(T) -> M + 'a,
) -> Chooser<'a, M> {
    let (options, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let (at, count) = (
        options.iter().position(|option| option == chosen),
        options.len(),
    );
    let steps = (count > 0)
        .then(|| [1, count - 1].map(|by| choose(options[(at.unwrap_or(0) + by) % count].clone())));
    let names: Vec<Named> = names
        .into_iter()
        .enumerate()
        .map(|(at, name)| Named(at, name))
        .collect();
    let chosen = at.map(|at| names[at].clone());
    // When only the label changes, the software renderer repaints just its lower half. A corner
    // radius that depends on the label, by less than can be seen, has it repaint the whole control.
    let label = chosen.as_ref().map(Named::to_string);
    let radius = 6.0
        + (BuildHasherDefault::<DefaultHasher>::default().hash_one(&label) % 50_000) as f32 * 1e-6;
    let closed = move |theme: &Theme, status| {
        let palette = palette_of(theme);
        pick_list::Style {
            text_color: rgba(palette.ink),
            placeholder_color: rgba(palette.muted),
            handle_color: rgba(palette.muted),
            background: rgba(palette.paper).into(),
            border: outline(if status == pick_list::Status::Active {
                palette.rule
            } else {
                palette.muted
            })
            .rounded(radius),
        }
    };
    let open = |theme: &Theme| {
        let palette = palette_of(theme);
        overlay::menu::Style {
            background: rgba(palette.paper).into(),
            border: outline(palette.muted),
            text_color: rgba(palette.ink),
            selected_text_color: rgba(palette.ink),
            selected_background: rgba(palette.selected).into(),
            shadow: Default::default(),
        }
    };
    let list = pick_list(names, chosen, move |named: Named| {
        choose(options[named.0].clone())
    });
    Chooser {
        list: list
            .text_size(BODY)
            .padding([5, 10])
            .style(closed)
            .menu_style(open),
        steps,
        label,
    }
}

impl<M: Clone> Chooser<'_, M> {
    pub fn width(self, width: impl Into<Length>) -> Self {
        Chooser {
            list: self.list.width(width),
            ..self
        }
    }

    pub fn font(self, font: Font) -> Self {
        Chooser {
            list: self.list.font(font),
            ..self
        }
    }
}

impl<'a, M: Clone + 'a> From<Chooser<'a, M>> for Element<'a, M> {
    fn from(Chooser { list, steps, label }: Chooser<'a, M>) -> Self {
        match steps {
            Some([forward, backward]) => Element::new(FocusableControl {
                content: list.into(),
                forward,
                backward: Some(backward),
                label,
            }),
            None => list.into(),
        }
    }
}
