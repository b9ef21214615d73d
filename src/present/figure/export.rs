//! A picture that is being taken away, with its title and the numbers behind it.

use super::geometry::{Size, Vector};
use super::palette::Palette;
use super::text::{Font, Pen};
use super::{Anchor, Figure, Picture, svg};
use crate::present::tables::table_as_csv;

const MARGIN: f32 = 14.0;
const TITLE: f32 = 44.0;

#[derive(Debug, Clone)]
pub struct ExportedPicture {
    pub title: String,
    figure: Figure,
    size: Size,
    numbers: Vec<Vec<String>>,
}

impl ExportedPicture {
    pub fn new(title: String, picture: &impl Picture) -> ExportedPicture {
        let (figure, size) = picture.portrait();
        ExportedPicture {
            title,
            figure,
            size,
            numbers: picture.numbers(),
        }
    }

    /// With its title above and a margin round it.
    pub fn framed(&self, palette: &Palette) -> (Figure, Size) {
        let mut figure = self.figure.clone().moved(1.0, Vector::new(MARGIN, TITLE));
        let pen = Pen {
            font: Font::Serif,
            size: 24.0,
            color: palette.ink,
        };
        figure.label(
            pen.fitted(&self.title, self.size.width),
            (MARGIN, TITLE / 2.0 + 2.0),
            Anchor::Start,
            pen,
        );
        (
            figure,
            Size::new(
                self.size.width + 2.0 * MARGIN,
                self.size.height + TITLE + MARGIN,
            ),
        )
    }

    pub fn svg(&self, palette: &Palette) -> String {
        let (figure, size) = self.framed(palette);
        svg::document(&self.title, &figure, size, palette.paper)
    }

    pub fn csv(&self) -> Vec<u8> {
        table_as_csv(self.numbers.iter().cloned())
    }
}
