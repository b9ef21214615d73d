//! A long list of rows of one height, of which only those in view are built.

use std::ops::Range;

use iced::widget::{Id, column, container, scrollable, space};
use iced::{Element, Fill, Task};

use super::controls::scrolled;

pub struct Rows<const HEIGHT: u32> {
    id: Id,
    scrolled_by: f32,
    list_height: Option<f32>,
}

impl<const HEIGHT: u32> Default for Rows<HEIGHT> {
    fn default() -> Self {
        Rows {
            id: Id::unique(),
            scrolled_by: 0.0,
            list_height: None,
        }
    }
}

impl<const HEIGHT: u32> Rows<HEIGHT> {
    pub fn follow(&mut self, viewport: scrollable::Viewport) {
        (self.scrolled_by, self.list_height) =
            (viewport.absolute_offset().y, Some(viewport.bounds().height));
    }

    pub fn scroll_to<T>(&mut self, y: f32) -> Task<T> {
        self.scrolled_by = y;
        iced::widget::operation::scroll_to(
            self.id.clone(),
            scrollable::AbsoluteOffset { x: 0.0, y },
        )
    }

    /// Scrolls as little as will show a row.
    pub fn reveal<T>(&mut self, row: usize, window_height: f32) -> Task<T> {
        let (top, height) = (
            row as f32 * HEIGHT as f32,
            self.list_height.unwrap_or(window_height / 2.0),
        );
        self.scroll_to(self.scrolled_by.min(top).max(top + HEIGHT as f32 - height))
    }

    pub fn in_view(&self, count: usize, window_height: f32) -> Range<usize> {
        let fit = (window_height / HEIGHT as f32) as usize + 1;
        let first = ((self.scrolled_by / HEIGHT as f32) as usize).min(count.saturating_sub(fit));
        first..count.min(first + fit)
    }

    pub fn view<'a, M: 'a>(
        &self,
        count: usize,
        window_height: f32,
        row: impl Fn(usize) -> Element<'a, M>,
        on_scroll: fn(scrollable::Viewport) -> M,
    ) -> Element<'a, M> {
        let in_view = self.in_view(count, window_height);
        let gap = |rows: usize| container(space().height(rows as f32 * HEIGHT as f32));
        let list = column![
            gap(in_view.start),
            column(in_view.clone().map(row)),
            gap(count - in_view.end)
        ];
        scrolled(list.width(Fill))
            .id(self.id.clone())
            .on_scroll(on_scroll)
            .height(Fill)
            .into()
    }
}

/// The row so many from `current`, within a list of `count`; the first, if there is none yet.
pub fn stepped(current: Option<usize>, by: i32, count: usize) -> Option<usize> {
    Some(
        current
            .map_or(0, |at| at.saturating_add_signed(by as isize))
            .min(count.checked_sub(1)?),
    )
}
