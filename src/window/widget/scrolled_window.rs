//! The whole window, scrolled both ways, for when enlarged text leaves its layout too little room.

use iced::advanced::widget::operation::Outcome;
use iced::advanced::widget::operation::scrollable::{AbsoluteOffset, Scrollable};
use iced::advanced::widget::{Id, Operation, operate};
use iced::widget::{container, operation, scrollable};
use iced::{Element, Fill, Padding, Point, Rectangle, Size, Task, Vector};

use super::theme::{palette_of, rgba};

const ID: Id = Id::new("window");
const BAR: f32 = 8.0;

/// `content` is laid out at `size`.
pub fn scrolled_window<'a, M: 'a>(
    content: Element<'a, M>,
    size: Size,
    room: Size,
) -> Element<'a, M> {
    let bar = scrollable::Scrollbar::new().width(BAR).scroller_width(BAR);
    let both = scrollable::Direction::Both {
        vertical: bar,
        horizontal: bar,
    };
    // The bars lie over what they scroll.
    let clear = |is_scrolled: bool| if is_scrolled { BAR } else { 0.0 };
    let padding = Padding::ZERO
        .right(clear(size.height > room.height))
        .bottom(clear(size.width > room.width));
    let content = container(content).width(size.width).height(size.height);
    scrollable(container(content).padding(padding))
        .id(ID)
        .direction(both)
        .width(Fill)
        .height(Fill)
        .style(|theme, status| {
            let (mut style, palette) = (scrollable::default(theme, status), palette_of(theme));
            for rail in [&mut style.vertical_rail, &mut style.horizontal_rail] {
                rail.background = Some(rgba(palette.rule).into());
                rail.scroller.background = rgba(palette.muted).into();
            }
            style
        })
        .into()
}

pub fn scroll_window_by<T>(by: Vector) -> Task<T> {
    operation::scroll_by(ID, AbsoluteOffset { x: by.x, y: by.y })
}

/// To its bottom right corner.
pub fn scroll_window_to_end<T>() -> Task<T> {
    operation::snap_to(ID, scrollable::RelativeOffset { x: 1.0, y: 1.0 })
}

/// Puts a container in the middle, or if it is too large, shows its top left corner.
pub fn scroll_window_to<T: Send + 'static>(container: &'static str) -> Task<T> {
    struct Find(Id, Option<Rectangle>);
    struct Show(Rectangle);

    impl<T: 'static> Operation<T> for Find {
        fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation<T>)) {
            operate(self);
        }

        fn container(&mut self, id: Option<&Id>, bounds: Rectangle) {
            self.1 = self.1.or((id == Some(&self.0)).then_some(bounds));
        }

        fn finish(&self) -> Outcome<T> {
            self.1
                .map_or(Outcome::None, |found| Outcome::Chain(Box::new(Show(found))))
        }
    }

    impl<T> Operation<T> for Show {
        fn traverse(&mut self, _: &mut dyn FnMut(&mut dyn Operation<T>)) {}

        fn scrollable(
            &mut self,
            id: Option<&Id>,
            room: Rectangle,
            _: Rectangle,
            _: Vector,
            state: &mut dyn Scrollable,
        ) {
            let corner = self.0.center() - Vector::new(room.width - BAR, room.height - BAR) * 0.5;
            let Point { x, y } = corner;
            if id == Some(&ID) {
                state.scroll_to(AbsoluteOffset {
                    x: Some(x.min(self.0.x)),
                    y: Some(y.min(self.0.y)),
                });
            }
        }
    }
    operate(Find(Id::new(container), None))
}
