//! Which part of the sheet is on the screen, and how large.

use crate::present::figure::{Point, Rectangle, Size, Vector, expanded};

const SCALES: [f32; 2] = [0.2, 2.5];
const LARGEST_FIT: f32 = 1.2;
const MARGIN: f32 = 28.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    pub scale: f32,
    /// Where the sheet's origin is on the screen.
    pub offset: Vector,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera {
            scale: 1.0,
            offset: Vector::zero(),
        }
    }
}

impl Camera {
    pub fn showing(area: Rectangle, screen: Size) -> Camera {
        let area = expanded(area, MARGIN);
        let fit = (screen.width / area.width()).min(screen.height / area.height());
        let scale = fit.clamp(SCALES[0], LARGEST_FIT);
        Camera {
            scale,
            offset: (screen.to_vector() / 2.0 - area.center().to_vector() * scale).round(),
        }
    }

    pub fn on_screen(self, at: Point) -> Point {
        at * self.scale + self.offset
    }

    pub fn area_on_screen(self, area: Rectangle) -> Rectangle {
        Rectangle::new(self.on_screen(area.origin), area.size * self.scale)
    }

    pub fn on_sheet(self, at: Point) -> Point {
        (at - self.offset) / self.scale
    }

    pub fn panned(self, by: Vector) -> Camera {
        Camera {
            offset: self.offset + by,
            ..self
        }
    }

    /// What is at `about` on the screen stays there.
    pub fn zoomed(self, factor: f32, about: Point) -> Camera {
        let scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
        Camera {
            scale,
            offset: about - self.on_sheet(about) * scale,
        }
    }

    /// Panned no further than it takes to have some part of the sheet in view.
    pub fn including(self, area: Rectangle, screen: Size) -> Camera {
        let area = expanded(self.area_on_screen(area), 8.0);
        let over = (screen.to_vector() - area.max().to_vector()).min(Vector::zero());
        self.panned(over.max(-area.min().to_vector()).round())
    }
}
