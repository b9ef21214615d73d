//! Cutting a figure to its sheet. Plotters would move what lies outside onto the edge.

use super::{Figure, Point, Rectangle, Shape, Size};

pub fn clipped(figure: Figure, size: Size) -> Figure {
    let (sheet, mut kept) = (Rectangle::from_size(size), Figure::default());
    for shape in figure.shapes {
        match shape {
            Shape::Block(area, color) => {
                (kept.shapes).extend(area.intersection(&sheet).map(|it| Shape::Block(it, color)))
            }
            Shape::Polygon(ref corners, _) if !corners.iter().any(|&it| sheet.contains(it)) => {}
            Shape::Line(points, width, color) if !points.iter().all(|&it| sheet.contains(it)) => {
                let parts = points
                    .windows(2)
                    .filter_map(|it| inside([it[0], it[1]], size));
                (kept.shapes).extend(parts.map(|ends| Shape::Line(ends.into(), width, color)));
            }
            whole => kept.shapes.push(whole),
        }
    }
    let labels = figure.labels.into_iter();
    kept.labels = labels
        .filter(|it| sheet.contains_rect(&it.bounds))
        .collect();
    kept
}

fn inside([from, to]: [Point; 2], size: Size) -> Option<[Point; 2]> {
    let (along, mut first, mut last) = (to - from, 0.0f32, 1.0f32);
    for (start, way, length) in [
        (from.x, along.x, size.width),
        (from.y, along.y, size.height),
    ] {
        let (enters, leaves) = (-start / way, (length - start) / way);
        (first, last) = (first.max(enters.min(leaves)), last.min(enters.max(leaves)));
    }
    (first < last).then(|| [first, last].map(|share| from.lerp(to, share)))
}

/// All that it covers, apart from the width of its lines.
pub fn extent_of(figure: &Figure) -> Rectangle {
    let corners = figure.shapes.iter().flat_map(|shape| match shape {
        Shape::Block(area, _) => vec![area.min(), area.max()],
        Shape::Line(points, ..) | Shape::Polygon(points, _) => points.clone(),
    });
    let labels = figure.labels.iter();
    Rectangle::from_points(corners.chain(labels.flat_map(|it| [it.bounds.min(), it.bounds.max()])))
}
