//! The typefaces, and how much room words take in them. They are shaped by the same crate as in the
//! window.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, Weight, fontdb};

use super::geometry::Size;
use super::palette::Color;

pub const FONTS: [&[u8]; 3] = [
    include_bytes!("../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../../assets/fonts/EBGaramond12-Regular.otf"),
];

pub const BODY: f32 = 13.0;

pub const SMALL: f32 = 11.5;

const LINE_HEIGHT: f32 = 1.3;

static FONT_SYSTEM: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
    FontSystem::new_with_fonts(FONTS.map(|font| fontdb::Source::Binary(Arc::new(font)))).into()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Font {
    Sans,
    Bold,
    /// For headings and the game's own voice.
    Serif,
}

impl Font {
    pub const fn family(self) -> &'static str {
        if matches!(self, Font::Serif) {
            "EB Garamond"
        } else {
            "Inter"
        }
    }

    pub fn weight(self) -> u16 {
        if self == Font::Bold { 600 } else { 400 }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub font: Font,
    pub size: f32,
    pub color: Color,
}

impl Pen {
    pub fn small(color: Color) -> Pen {
        Pen {
            font: Font::Sans,
            size: SMALL,
            color,
        }
    }

    pub fn bold(color: Color) -> Pen {
        Pen {
            font: Font::Bold,
            size: SMALL + 1.0,
            color,
        }
    }

    pub fn measure(self, words: &str) -> Size {
        const MOST_REMEMBERED: usize = 4000;
        thread_local! {
            static MEASURED: RefCell<BTreeMap<(String, Font, u32), Size>> = RefCell::default();
        }
        MEASURED.with_borrow_mut(|measured| {
            if measured.len() > MOST_REMEMBERED {
                measured.clear();
            }
            *measured
                .entry((words.to_owned(), self.font, self.size.to_bits()))
                .or_insert_with(|| self.shape(words))
        })
    }

    fn shape(self, words: &str) -> Size {
        let fonts = &mut FONT_SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
        let mut buffer = Buffer::new_empty(Metrics::relative(self.size, LINE_HEIGHT));
        let attributes = Attrs::new()
            .family(Family::Name(self.font.family()))
            .weight(Weight(self.font.weight()));
        let shaping = if words.is_ascii() {
            Shaping::Basic
        } else {
            Shaping::Advanced
        };
        buffer.set_text(fonts, words, &attributes, shaping, None);
        let lines = buffer.layout_runs();
        lines.fold(Size::zero(), |size, line| {
            Size::new(size.width.max(line.line_w), size.height + line.line_height)
        })
    }

    /// `words`, cut short with an ellipsis if they are wider than `width`.
    pub fn fitted(self, words: &str, width: f32) -> String {
        let whole = self.measure(words).width;
        if whole <= width {
            return words.to_owned();
        }
        let likely = (words.chars().count() as f32 * width / whole) as usize;
        let cut = |letters: usize| {
            words
                .chars()
                .take(letters)
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "…"
        };
        (1..=likely)
            .rev()
            .map(cut)
            .find(|short| self.measure(short).width <= width)
            .unwrap_or_else(|| "…".into())
    }
}

/// A name short enough for a legend, or for a chooser, which neither wraps nor shortens.
pub fn fitted_name(name: &str, width: f32) -> String {
    Pen {
        font: Font::Bold,
        size: BODY,
        color: Color::BLACK,
    }
    .fitted(name, width)
}
