//! The key to a diagram.

use super::{paint_marker, paint_person};
use crate::present::figure::{Anchor, Figure, Palette, Pen, Picture, Point, Size, Vector};

/// What the marks mean, in one line.
pub struct Legend {
    pub palette: &'static Palette,
    pub has_pushes: bool,
}

impl Picture for Legend {
    fn paint(&self, size: Size) -> Figure {
        let (palette, y, mut figure, mut x) =
            (self.palette, size.height / 2.0, Figure::default(), 4.0);
        let mut entry = |words: &str, mark: &dyn Fn(&mut Figure, Point)| {
            if x + 18.0 + Pen::small(palette.muted).measure(words).width <= size.width {
                mark(&mut figure, Point::new(x + 6.0, y));
                let bounds = figure.label(
                    words,
                    (x + 17.0, y),
                    Anchor::Start,
                    Pen::small(palette.muted),
                );
                x = bounds.min_x() + bounds.width() + 14.0;
            }
        };
        let down = [y - 6.0, y + 6.0];
        if self.has_pushes {
            entry("Pushing up", &|figure, at| {
                paint_marker(figure, at, 4.5, true, palette.terms[0], palette)
            });
            entry("Down; thicker is harder", &|figure, at| {
                paint_marker(figure, at, 4.5, false, palette.terms[1], palette)
            });
        }
        entry("A wait", &|figure, at| {
            [-2.0, 2.0]
                .iter()
                .for_each(|shift| figure.upright(at.x + shift, down, palette.ink))
        });
        entry("Somebody acts", &|figure, at| {
            paint_person(figure, at, 1.0, palette.ink, palette)
        });
        entry("A pile", &|figure, at| {
            figure.outline([at.x - 6.0, at.x + 7.0], [y - 5.0, y + 5.0], palette.ink)
        });
        entry("An event", &|figure, at| {
            [-6.0, 6.0]
                .iter()
                .for_each(|shift| figure.upright(at.x + shift, down, palette.ink))
        });
        entry("Yours to set", &|figure, at| {
            figure.diamond(at, 4.5, palette.ink)
        });
        entry("Its works", &|figure, at| {
            figure.dashed(
                &[-6.0, 7.0].map(|x| at + Vector::new(x, 0.0)),
                [2.0, 3.0],
                1.0,
                palette.muted,
            )
        });
        entry("R reinforces, B balances", &|_, _| {});
        figure
    }
}
