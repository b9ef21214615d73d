//! Reaching every control from the keyboard. iced gives focus only to text fields, so the rest are
//! wrapped here.

use iced::advanced::widget::operation::scrollable::{AbsoluteOffset, Scrollable};
use iced::advanced::widget::operation::{Focusable, Outcome, TextInput, focusable, scope};
use iced::advanced::widget::{Id, Operation, Tree, operate, tree};
use iced::advanced::{
    Clipboard, Layout, Renderer as _, Shell, Widget, layout, mouse, overlay, renderer,
};
use iced::keyboard::key::Named;
use iced::keyboard::{self, Key};
use iced::{Color, Element, Event, Length, Rectangle, Renderer, Size, Task, Theme, Vector, border};

use super::theme::{palette_of, rgba};

/// A control that Tab stops at.
pub struct FocusableControl<'a, M> {
    pub content: Element<'a, M>,
    /// Sent by Enter or Space.
    pub forward: M,
    /// For a chooser, whose arrow keys step both ways.
    pub backward: Option<M>,
    /// A chooser's, which iced keeps from whatever reads the window's text.
    pub label: Option<String>,
}

#[derive(Default)]
struct Focus(bool);

impl Focusable for Focus {
    fn is_focused(&self) -> bool {
        self.0
    }

    fn focus(&mut self) {
        self.0 = true;
    }

    fn unfocus(&mut self) {
        self.0 = false;
    }
}

impl<M: Clone> Widget<M, Theme, Renderer> for FocusableControl<'_, M> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Focus>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(Focus::default())
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(std::slice::from_ref(&self.content));
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.content
            .as_widget_mut()
            .layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation.focusable(None, layout.bounds(), tree.state.downcast_mut::<Focus>());
        if let Some(label) = &self.label {
            operation.text(None, layout.bounds(), label);
        }
        self.content
            .as_widget_mut()
            .operate(&mut tree.children[0], layout, renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
        viewport: &Rectangle,
    ) {
        let focus = tree.state.downcast_mut::<Focus>();
        match event {
            _ if !focus.0 => {}
            Event::Mouse(mouse::Event::ButtonPressed(_))
            | Event::Keyboard(keyboard::Event::KeyPressed {
                key: Key::Named(Named::Escape),
                ..
            }) => {
                focus.0 = false;
                shell.request_redraw();
            }
            Event::Keyboard(keyboard::Event::KeyPressed {
                key: Key::Named(key),
                ..
            }) => {
                let message = match key {
                    Named::Enter | Named::Space => Some(&self.forward),
                    Named::ArrowDown => self.backward.as_ref().map(|_| &self.forward),
                    Named::ArrowUp => self.backward.as_ref(),
                    _ => None,
                };
                if let Some(message) = message {
                    shell.publish(message.clone());
                    return shell.capture_event();
                }
            }
            _ => {}
        }
        let content = &mut tree.children[0];
        self.content.as_widget_mut().update(
            content, event, layout, cursor, renderer, clipboard, shell, viewport,
        );
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        self.content.as_widget().mouse_interaction(
            &tree.children[0],
            layout,
            cursor,
            viewport,
            renderer,
        )
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        self.content.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            style,
            layout,
            cursor,
            viewport,
        );
        if tree.state.downcast_ref::<Focus>().0 {
            // Bare words get a little room, and anything with padding of its own keeps the ring
            // inside a list's edge.
            let bounds = if layout.bounds().height < 22.0 {
                layout.bounds().expand(3.0)
            } else {
                layout.bounds()
            };
            let border = border::rounded(6)
                .width(2)
                .color(rgba(palette_of(theme).link));
            renderer.fill_quad(
                renderer::Quad {
                    bounds,
                    border,
                    ..Default::default()
                },
                Color::TRANSPARENT,
            );
        }
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, M, Theme, Renderer>> {
        self.content.as_widget_mut().overlay(
            &mut tree.children[0],
            layout,
            renderer,
            viewport,
            translation,
        )
    }
}

/// Moves the focus on or back, and scrolls to where it lands.
pub fn step_focus<T: Send + 'static>(is_forward: bool) -> Task<T> {
    use iced::widget::operation::{focus_next, focus_previous};
    let step = if is_forward {
        focus_next()
    } else {
        focus_previous()
    };
    step.chain(operate(Reveal::default()))
}

/// So that typing replaces the text of the field that has the focus. The others show no selection.
pub fn select_text<T: Send + 'static>() -> Task<T> {
    struct SelectAll;

    impl<T> Operation<T> for SelectAll {
        fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<T>)) {
            operate(self);
        }

        fn text_input(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn TextInput) {
            state.select_all();
        }
    }
    operate(SelectAll)
}

pub fn unfocus<T: Send + 'static>() -> Task<T> {
    operate(focusable::unfocus())
}

/// Moves the focus among the controls of one container alone.
pub fn step_focus_within<T: Send + 'static>(container: &'static str, is_forward: bool) -> Task<T> {
    let step = match is_forward {
        true => operate(scope(Id::new(container), focusable::focus_next())),
        false => operate(scope(Id::new(container), focusable::focus_previous())),
    };
    step.chain(operate(Reveal::default()))
}

/// Two passes: one finds the focus and the lists round it, and one scrolls those lists. An enlarged
/// window is the outermost of them.
#[derive(Default)]
struct Reveal {
    lists_met: usize,
    entering: Option<List>,
    /// The outermost first.
    inside: Vec<List>,
    /// Where each list is to be scrolled, by its number.
    offsets: Vec<(usize, Vector)>,
    is_scrolling: bool,
}

struct List {
    number: usize,
    bounds: Rectangle,
    content: Size,
    scrolled_by: Vector,
}

impl List {
    /// The nearest offset at which `area` shows, or as much of its start as can.
    fn offset_showing(&self, area: Rectangle) -> Vector {
        const MARGIN: f32 = 12.0;
        let along = |now: f32, start: f32, length: f32, room: f32, content: f32| {
            let least = start + length + MARGIN - room;
            now.max(least)
                .min(start - MARGIN)
                .min(content - room)
                .max(0.0)
        };
        let (now, room) = (self.scrolled_by, self.bounds);
        Vector::new(
            along(
                now.x,
                area.x - room.x,
                area.width,
                room.width,
                self.content.width,
            ),
            along(
                now.y,
                area.y - room.y,
                area.height,
                room.height,
                self.content.height,
            ),
        )
    }
}

impl<T: 'static> Operation<T> for Reveal {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<T>)) {
        let depth = self.inside.len();
        self.inside.extend(self.entering.take());
        operate(self);
        self.inside.truncate(depth);
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        content: Rectangle,
        scrolled_by: Vector,
        state: &mut dyn Scrollable,
    ) {
        self.lists_met += 1;
        let number = self.lists_met;
        self.entering = Some(List {
            number,
            bounds,
            content: content.size(),
            scrolled_by,
        });
        let offset = self.offsets.iter().find(|each| each.0 == number);
        if let Some(&(_, Vector { x, y })) = offset.filter(|_| self.is_scrolling) {
            state.scroll_to(AbsoluteOffset {
                x: Some(x),
                y: Some(y),
            });
        }
    }

    fn focusable(&mut self, _: Option<&Id>, mut bounds: Rectangle, state: &mut dyn Focusable) {
        if !state.is_focused() || self.is_scrolling {
            return;
        }
        self.offsets.clear();
        for list in self.inside.iter().rev() {
            let offset = list.offset_showing(bounds);
            self.offsets.push((list.number, offset));
            bounds = bounds - offset;
        }
    }

    fn finish(&self) -> Outcome<T> {
        if self.is_scrolling || self.offsets.is_empty() {
            return Outcome::None;
        }
        Outcome::Chain(Box::new(Reveal {
            offsets: self.offsets.clone(),
            is_scrolling: true,
            ..Reveal::default()
        }))
    }
}
