//! A variable's shape in one or two terms, small enough for a list.

use iced::{Color, Point, Size};
use oblong::Span;

use super::axis::{Scale, TimeAxis};
use super::figure::Figure;
use super::sheet::Picture;
use super::timeline::thinned;

pub struct Sparkline {
    pub span: Span,
    pub lines: Vec<(Vec<(oblong::Hour, f64)>, Color)>,
}

impl Picture for Sparkline {
    fn paint(&self, size: Size) -> Figure {
        let axis = TimeAxis { span: self.span, left: 1.0, right: size.width - 1.0 };
        let scale = Scale::fitting(self.lines.iter().flat_map(|line| &line.0).map(|point| point.1), 1.0);
        let mut figure = Figure::default();
        for (points, color) in &self.lines {
            let placed =
                points.iter().map(|&(hour, value)| Point::new(axis.x(hour), scale.y(value, [1.0, size.height - 1.0])));
            figure.line(&thinned(placed), 1.0, *color);
        }
        figure
    }
}
