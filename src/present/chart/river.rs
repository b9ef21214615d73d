//! The river that the chair's map is laid out about.

use crate::model::City;
use crate::model::words::capitalised;
use crate::present::figure::{Anchor, Figure, Font, Palette, Pen, Picture, Point, Size};

pub struct River {
    course: Vec<[f64; 2]>,
    name: String,
    palette: &'static Palette,
}

impl River {
    pub fn new(city: &City, palette: &'static Palette) -> River {
        let desk = &city.rules().desk;
        River {
            course: desk.river.clone(),
            name: desk.river_name.clone(),
            palette,
        }
    }
}

impl Picture for River {
    fn paint(&self, size: Size) -> Figure {
        let mut figure = Figure::default();
        let bends: Vec<Point> = self
            .course
            .iter()
            .map(|at| Point::new(at[0] as f32 * size.width, at[1] as f32 * size.height))
            .collect();
        let eased = bends.windows(2).flat_map(|pair| {
            (0..=12).map(|step| step as f32 / 12.0).map(|t| {
                let along = pair[1] - pair[0];
                Point::new(
                    pair[0].x + along.x * t,
                    pair[0].y + along.y * t * t * (3.0 - 2.0 * t),
                )
            })
        });
        let course: Vec<Point> = eased.collect();
        let bank = |by: f32| {
            course
                .iter()
                .map(move |point| Point::new(point.x, point.y + by))
        };
        figure.polygon(bank(-11.0).chain(bank(11.0).rev()), self.palette.selected);
        if let Some(&middle) = bends.get(bends.len() / 2) {
            let pen = Pen {
                font: Font::Serif,
                size: 15.0,
                color: self.palette.muted,
            };
            figure.label(capitalised(&self.name), middle, Anchor::Middle, pen);
        }
        figure
    }
}
