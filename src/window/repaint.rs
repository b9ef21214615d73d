//! Having the software renderer repaint the whole window when most of it has changed.
//!
//! It patches what differs, and clears a mask the size of the window for every layer of every
//! patch. For a new screen or zoom that is slower than one pass over everything, and can leave a
//! gap in a line of text. It makes that one pass when the ground changes colour, so the ground is
//! changed by less than can be seen.

use std::any::Any;

use iced::Color;

#[derive(Default)]
pub struct Repaint {
    last: Option<Box<dyn Any>>,
    count: u8,
}

impl Repaint {
    /// `view` is whatever changes most of the window when it changes. Each mode has its own type of
    /// it.
    pub fn follow<View: PartialEq + 'static>(&mut self, view: View) {
        if self.last.as_ref().and_then(|last| last.downcast_ref()) != Some(&view) {
            self.last = Some(Box::new(view));
            self.all();
        }
    }

    pub fn all(&mut self) {
        self.count = self.count.wrapping_add(1);
    }

    pub fn ground(&self, paper: Color) -> Color {
        Color {
            b: paper.b + f32::from(self.count) * 1e-6,
            ..paper
        }
    }
}
