//! Points and rectangles, in pixels.

pub type Point = euclid::default::Point2D<f32>;
pub type Vector = euclid::default::Vector2D<f32>;
pub type Size = euclid::default::Size2D<f32>;
pub type Rectangle = euclid::default::Rect<f32>;

pub fn distance(from: Point, to: Point) -> f32 {
    (from.x - to.x).hypot(from.y - to.y)
}

/// With a margin on every side. `inflate` rounds otherwise, and one bit can change a page's whole
/// layout.
pub fn expanded(area: Rectangle, margin: f32) -> Rectangle {
    Rectangle::new(
        area.origin - Vector::splat(margin),
        area.size + Size::splat(2.0 * margin),
    )
}
