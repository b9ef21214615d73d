//! Having the software renderer repaint the whole window when most of it has changed.
//!
//! It patches what differs, and clears a mask the size of the window for every layer of every patch. For a new screen or
//! zoom that is slower than one pass over everything, and can leave a gap in a line of text. It makes that one pass when
//! the ground changes colour, so the ground is changed by less than can be seen.

use std::sync::Arc;

use iced::Color;
use oblong::chair::Matter;
use oblong::model::{Span, VariableId};

use crate::window::chair::desk::Tab;
use crate::window::workbench::workspace::{Location, Workspace};

/// With the zoom, the range, and which two terms are in the panes.
type View = (Location, VariableId, Span, Option<Span>, [usize; 2]);

#[derive(Default)]
pub struct Repaint {
    last: Option<View>,
    last_in_chair: Option<(Option<Matter>, Tab)>,
    last_in_lesson: Option<(usize, usize)>,
    count: u8,
}

impl Repaint {
    pub fn follow(&mut self, workspace: &Workspace) {
        let (selection, terms) = (&workspace.selection, [0, 1].map(|pane| Arc::as_ptr(workspace.term(pane)).addr()));
        let now = Some((selection.location, selection.variable, selection.zoom, selection.range, terms));
        if std::mem::replace(&mut self.last, now) != now {
            self.count = self.count.wrapping_add(1);
        }
    }

    pub fn follow_chair(&mut self, matter: Option<Matter>, tab: Tab) {
        if self.last.take().is_some() | (self.last_in_chair.replace((matter, tab)) != Some((matter, tab))) {
            self.count = self.count.wrapping_add(1);
        }
    }

    pub fn follow_lesson(&mut self, place: (usize, usize)) {
        if self.last.take().is_some() | (self.last_in_lesson.replace(place) != Some(place)) {
            self.count = self.count.wrapping_add(1);
        }
    }

    pub fn ground(&self, paper: Color) -> Color {
        Color { b: paper.b + f32::from(self.count) * 1e-6, ..paper }
    }
}
