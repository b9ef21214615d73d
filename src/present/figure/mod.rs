//! A picture as a list of marks in pixels. Charts and diagrams build one, and the window or an SVG
//! file shows it.

mod clip;
mod export;
mod geometry;
mod palette;
pub mod svg;
mod text;

pub use clip::{clipped, extent_of};
pub use export::ExportedPicture;
pub use geometry::{Point, Rectangle, Size, Vector, distance, expanded};
pub use palette::{Color, DARK, LIGHT, Palette};
pub use text::{BODY, FONTS, Font, Pen, SMALL, fitted_name};

/// A long line is drawn in short lengths, so that a moving cursor repaints only those that it
/// crosses.
const POINTS_IN_A_LENGTH: usize = 24;

#[derive(Debug, Clone, Default)]
pub struct Figure {
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Block(Rectangle, Color),
    Line(Vec<Point>, f32, Color),
    Polygon(Vec<Point>, Color),
}

#[derive(Debug, Clone)]
pub struct Label {
    pub text: String,
    pub bounds: Rectangle,
    pub anchor: Anchor,
    pub pen: Pen,
}

/// Which part of a label stands at its point. All are centred from top to bottom.
#[derive(Debug, Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Figure {
    /// Enlarged about its corner, and then shifted.
    pub fn moved(mut self, factor: f32, by: Vector) -> Figure {
        let point = |at: &mut Point| *at = Point::new(at.x * factor, at.y * factor) + by;
        for shape in &mut self.shapes {
            match shape {
                Shape::Block(area, _) => *area = (*area * factor).translate(by),
                Shape::Line(points, width, _) => {
                    points.iter_mut().for_each(point);
                    *width *= factor;
                }
                Shape::Polygon(points, _) => points.iter_mut().for_each(point),
            }
        }
        for label in &mut self.labels {
            (label.bounds, label.pen.size) = (
                (label.bounds * factor).translate(by),
                label.pen.size * factor,
            );
        }
        self
    }

    /// Another figure, with its top at `top`.
    pub fn add(&mut self, other: Figure, top: f32) {
        let other = other.moved(1.0, Vector::new(0.0, top));
        self.shapes.extend(other.shapes);
        self.labels.extend(other.labels);
    }

    /// Snapped to whole pixels, so that its edges are sharp.
    pub fn block(&mut self, [left, right]: [f32; 2], [top, bottom]: [f32; 2], color: Color) {
        let (x, y) = (left.min(right).round(), top.min(bottom).round());
        let size = Size::new(left.max(right).round() - x, top.max(bottom).round() - y);
        if size.width > 0.0 && size.height > 0.0 {
            self.shapes
                .push(Shape::Block(Rectangle::new(Point::new(x, y), size), color));
        }
    }

    pub fn upright(&mut self, x: f32, span: [f32; 2], color: Color) {
        self.block([x.floor(), x.floor() + 1.0], span, color);
    }

    pub fn level(&mut self, span: [f32; 2], y: f32, color: Color) {
        self.block(span, [y.floor(), y.floor() + 1.0], color);
    }

    pub fn outline(&mut self, across: [f32; 2], down: [f32; 2], color: Color) {
        for x in [across[0], across[1] - 1.0] {
            self.upright(x, down, color);
        }
        for y in [down[0], down[1] - 1.0] {
            self.level(across, y, color);
        }
    }

    pub fn line(&mut self, points: &[Point], width: f32, color: Color) {
        for first in (0..points.len().saturating_sub(1)).step_by(POINTS_IN_A_LENGTH) {
            let length = &points[first..points.len().min(first + POINTS_IN_A_LENGTH + 1)];
            self.shapes.push(Shape::Line(length.to_vec(), width, color));
        }
    }

    pub fn dashed(&mut self, points: &[Point], [dash, gap]: [f32; 2], width: f32, color: Color) {
        let mut current = points.first().map_or_else(Vec::new, |&first| vec![first]);
        let (mut is_inked, mut left) = (true, dash);
        for pair in points.windows(2) {
            let (mut from, to) = (pair[0], pair[1]);
            while distance(from, to) > left {
                from = from + (to - from) * (left / distance(from, to));
                current.push(from);
                if is_inked {
                    self.line(&current, width, color);
                }
                current = vec![from];
                is_inked = !is_inked;
                left = if is_inked { dash } else { gap };
            }
            left -= distance(from, to);
            current.push(to);
        }
        if is_inked {
            self.line(&current, width, color);
        }
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, color: Color) {
        self.shapes
            .push(Shape::Polygon(corners.into_iter().collect(), color));
    }

    pub fn diamond(&mut self, Point { x, y, .. }: Point, radius: f32, color: Color) {
        self.polygon(
            [
                (x, y - radius),
                (x + radius, y),
                (x, y + radius),
                (x - radius, y),
            ]
            .map(Point::from),
            color,
        );
    }

    pub fn disc(&mut self, centre: Point, radius: f32, color: Color) {
        let angles = (0..12).map(|step| step as f32 * std::f32::consts::TAU / 12.0);
        self.polygon(
            angles.map(|angle| centre + Vector::new(angle.cos(), angle.sin()) * radius),
            color,
        );
    }

    pub fn triangle(&mut self, Point { x, y, .. }: Point, radius: f32, color: Color) {
        self.polygon(
            [
                (x, y - radius),
                (x + radius, y + radius),
                (x - radius, y + radius),
            ]
            .map(Point::from),
            color,
        );
    }

    /// Returns where it landed.
    pub fn label(
        &mut self,
        words: impl Into<String>,
        at: impl Into<Point>,
        anchor: Anchor,
        pen: Pen,
    ) -> Rectangle {
        let (text, at) = (words.into(), at.into());
        let size = pen.measure(&text);
        let x = match anchor {
            Anchor::Start => at.x,
            Anchor::Middle => at.x - size.width / 2.0,
            Anchor::End => at.x - size.width,
        };
        let bounds = Rectangle::new(
            Point::new(x.round(), (at.y - size.height / 2.0).round()),
            size,
        );
        self.labels.push(Label {
            text,
            bounds,
            anchor,
            pen,
        });
        bounds
    }

    /// A few lines in a box beside `at`, on whichever side has room within `room`.
    pub fn note(&mut self, lines: &[(String, Pen)], at: Point, room: Size, palette: &Palette) {
        const PADDING: f32 = 8.0;
        const LINE: f32 = 17.0;
        let widest = lines
            .iter()
            .map(|(words, pen)| pen.measure(words).width)
            .fold(0.0, f32::max);
        let width = widest.ceil() + 2.0 * PADDING;
        let height = lines.len() as f32 * LINE + PADDING;
        let fits_right = at.x + PADDING + width <= room.width;
        let left = if fits_right {
            at.x + PADDING
        } else {
            (at.x - PADDING - width).max(0.0)
        }
        .round();
        let top = at.y.min(room.height - height).max(0.0).round();
        self.block([left, left + width], [top, top + height], palette.rule);
        self.block(
            [left + 1.0, left + width - 1.0],
            [top + 1.0, top + height - 1.0],
            palette.paper,
        );
        for (row, (words, pen)) in lines.iter().enumerate() {
            self.label(
                words,
                (
                    left + PADDING,
                    top + (PADDING + LINE) / 2.0 + row as f32 * LINE,
                ),
                Anchor::Start,
                *pen,
            );
        }
    }
}

pub const PORTRAIT: Size = Size::new(860.0, 380.0);

pub trait Picture {
    fn paint(&self, size: Size) -> Figure;

    /// As it is taken away: whole, at a size that suits it, and with whatever key it needs.
    fn portrait(&self) -> (Figure, Size) {
        (self.paint(PORTRAIT), PORTRAIT)
    }

    /// What it shows, as a table with a header.
    fn numbers(&self) -> Vec<Vec<String>> {
        Vec::new()
    }
}

impl Picture for Figure {
    fn paint(&self, _: Size) -> Figure {
        self.clone()
    }
}

/// A table, from its header and its rows.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<Vec<String>> {
    [header.map(str::to_owned)]
        .into_iter()
        .chain(rows)
        .map(Vec::from)
        .collect()
}

pub fn or_blank(cell: Option<impl ToString>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}
