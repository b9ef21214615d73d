//! Boxes where the city has put them, moved only as far as it takes to keep their names apart.

use super::graph::Graph;
use crate::present::figure::{Point, Size, Vector};

const MARGIN: f32 = 30.0;
const BETWEEN: Size = Size::new(30.0, 30.0);
/// A small drawing is not blown up to fill the sheet, nor stretched more than this one way.
const MOST_ENLARGED: f32 = 1.0;
const MOST_STRETCHED: f32 = 1.6;
const ROUNDS: usize = 300;

/// None unless every box has a position.
pub fn centres(graph: &Graph, sheet: Size) -> Option<Vec<Point>> {
    let given: Vec<[f32; 2]> = graph
        .nodes
        .iter()
        .map(|node| Some(node.given?.map(|each| each as f32)))
        .collect::<Option<_>>()?;
    let ends = |axis: usize| {
        given.iter().fold([f32::MAX, f32::MIN], |[low, high], at| {
            [low.min(at[axis]), high.max(at[axis])]
        })
    };
    let ([left, right], [top, bottom]) = (ends(0), ends(1));
    let across_fit = (sheet.width - 5.0 * MARGIN) / (right - left).max(1.0);
    let fits = [
        across_fit,
        (sheet.height - 3.0 * MARGIN) / (bottom - top).max(1.0),
    ];
    let most = (fits[0].min(fits[1]) * MOST_STRETCHED).min(if graph.nodes.len() < 5 {
        MOST_ENLARGED
    } else {
        f32::MAX
    });
    let [across, down] = fits.map(|fit| fit.min(most));
    let on_sheet = |&[x, y]: &[f32; 2]| {
        let x = sheet.width / 2.0 + (x - (left + right) / 2.0) * across;
        Point::new(x, sheet.height / 2.0 + (y - (top + bottom) / 2.0) * down)
    };
    let mut centres: Vec<Point> = given.iter().map(on_sheet).collect();
    (0..ROUNDS).find(|_| !part(graph, sheet, &mut centres));
    Some(centres)
}

/// Moves each two that are too close apart, the shorter way. Returns whether any were.
fn part(graph: &Graph, sheet: Size, centres: &mut [Point]) -> bool {
    let mut has_moved = false;
    for one in 0..centres.len() {
        let size = graph.nodes[one].size;
        for other in 0..one {
            let (gap, theirs) = (centres[one] - centres[other], graph.nodes[other].size);
            let across = (size.width + theirs.width) / 2.0 + BETWEEN.width - gap.x.abs();
            let down = (size.height + theirs.height) / 2.0 + BETWEEN.height - gap.y.abs();
            if across > 0.5 && down > 0.5 {
                let step = if across < down {
                    Vector::new(across.copysign(gap.x), 0.0)
                } else {
                    Vector::new(0.0, down.copysign(gap.y))
                };
                (centres[one], centres[other], has_moved) =
                    (centres[one] + step * 0.5, centres[other] - step * 0.5, true);
            }
        }
        let [x, y] = [size.width, size.height].map(|each| (each + MARGIN) / 2.0);
        centres[one] = Point::new(
            centres[one].x.min(sheet.width - x).max(x),
            centres[one].y.min(sheet.height - y).max(y),
        );
    }
    has_moved
}
