//! A graphical function: a line through some points.

/// A graph with no more points is read through, and not searched.
const FEW: usize = 16;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GraphKind {
    /// Straight between points, and level beyond the ends.
    #[default]
    Continuous,
    /// The first and last stretches go on for ever.
    Extrapolate,
    /// Each point's height holds until the next point.
    Discrete,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    /// Its name's key.
    pub key: String,
    pub kind: GraphKind,
    /// At least one, in order of x.
    pub points: Vec<[f64; 2]>,
}

impl Graph {
    #[inline]
    pub fn at(&self, x: f64) -> f64 {
        let (points, last) = (&self.points, self.points.len() - 1);
        // Among a few points, counting is quicker than a search whose every step waits for the last.
        let passed = match points.len() {
            ..=FEW => points.iter().filter(|point| point[0] <= x).count(),
            _ => points.partition_point(|point| point[0] <= x),
        };
        let held = points[passed.saturating_sub(1)][1];
        let is_inside = (1..=last).contains(&passed);
        let is_sloping = match self.kind {
            GraphKind::Continuous => is_inside,
            GraphKind::Extrapolate => last > 0,
            GraphKind::Discrete => false,
        };
        if x.is_nan() {
            return x;
        } else if !is_sloping {
            return held;
        }
        let right = passed.clamp(1, last);
        let ([x0, y0], [x1, y1]) = (points[right - 1], points[right]);
        if x0 == x1 {
            held
        } else {
            y0 + (y1 - y0) * ((x - x0) / (x1 - x0))
        }
    }

    /// The same bits as `at`. The usual graph takes no branch, so all of `xs` make one vector.
    #[inline(always)]
    pub fn at_each<const N: usize>(&self, xs: [f64; N]) -> [f64; N] {
        let points = &self.points[..];
        if N == 1 || self.kind != GraphKind::Continuous || !(2..=FEW).contains(&points.len()) {
            return xs.map(|x| self.at(x));
        }
        let (first, last) = (points[0], points[points.len() - 1]);
        let [mut x0, mut y0] = [[first[0]; N], [first[1]; N]];
        let [mut x1, mut y1] = [[points[1][0]; N], [points[1][1]; N]];
        for (&left, &right) in points[1..].iter().zip(&points[2..]) {
            let where_passed = |mut kept: [f64; N], new: f64| {
                for at in 0..N {
                    kept[at] = if left[0] <= xs[at] { new } else { kept[at] };
                }
                kept
            };
            (x0, y0) = (where_passed(x0, left[0]), where_passed(y0, left[1]));
            (x1, y1) = (where_passed(x1, right[0]), where_passed(y1, right[1]));
        }
        let mut ys = xs;
        for at in 0..N {
            let y = y0[at] + (y1[at] - y0[at]) * ((xs[at] - x0[at]) / (x1[at] - x0[at]));
            let y = if xs[at] < first[0] { first[1] } else { y };
            ys[at] = if xs[at] >= last[0] { last[1] } else { y };
        }
        ys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn several_at_once_are_level_beyond_the_ends_and_take_the_top_of_a_jump() {
        let graph = Graph {
            key: String::new(),
            kind: GraphKind::Continuous,
            points: vec![[0.0, 1.0], [2.0, 2.0], [2.0, 6.0], [4.0, 0.0]],
        };
        let xs = [-1.0, 0.0, 1.0, 1.5, 2.0, 3.0, 4.0, f64::INFINITY];
        assert_eq!(graph.at_each(xs), [1.0, 1.0, 1.5, 1.75, 6.0, 3.0, 0.0, 0.0]);
        assert!(graph.at_each([f64::NAN, 1.0])[0].is_nan());
    }
}
