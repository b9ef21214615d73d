//! Lengths, moments and series of steps, as expressions in the model's time.

use super::history::Series;
use super::language::{over, rounded, sum, time};
use crate::model::equation::{Expr, Operator};
use crate::model::{Hour, OwnTime};

/// A series with more changes is a graph.
const MOST_STEPS: usize = 8;

pub struct Time {
    pub clock: OwnTime,
}

impl Time {
    /// So many steps, in the model's time.
    pub fn length(&self, steps: f64) -> Expr {
        Expr::Number(rounded(steps * self.clock.step))
    }

    /// Half a step early, so that rounding in a tool's clock cannot matter.
    pub fn is_before(&self, hour: Hour) -> Expr {
        let edge = rounded(self.clock.at(hour) - self.clock.step / 2.0);
        Expr::binary(Operator::Less, time(), Expr::Number(edge))
    }

    /// How many steps have passed since the run-in ended.
    pub fn steps_taken(&self) -> Expr {
        let start = self.clock.start;
        let since = (start != 0.0).then(|| (Expr::Number(start.abs()), start > 0.0));
        let since = sum([(time(), false)].into_iter().chain(since));
        over(since, self.clock.step)
    }

    /// With the points of a graph to pass it through, if it needs one.
    pub fn equation_of(&self, series: &Series) -> (Expr, Vec<[f64; 2]>) {
        if series.changes.len() <= MOST_STEPS {
            let steps = self.as_steps(series);
            return (steps.unwrap_or(self.as_choices(series)), Vec::new());
        }
        // It is read only at whole steps, so a slope of one step is as good as a jump.
        let (mut points, mut last) = (Vec::<[f64; 2]>::new(), series.first);
        for &(hour, value) in &series.changes {
            let step = f64::from(hour.0);
            if points.last().is_none_or(|&[x, _]| x < step - 1.0) {
                points.push([step - 1.0, last]);
            }
            points.push([step, value]);
            last = value;
        }
        (self.steps_taken(), points)
    }

    /// None if the steps would not add up to the very values.
    fn as_steps(&self, series: &Series) -> Option<Expr> {
        let mut level = series.first;
        let mut terms = Vec::from_iter((level != 0.0).then_some((Expr::Number(level), false)));
        for &(hour, value) in &series.changes {
            let mut heights = [rounded(value - level), value - level].into_iter();
            let height = heights.find(|height| level + height == value)?;
            let step = [height.abs(), self.clock.exact(hour)].map(Expr::Number);
            terms.push((Expr::call("STEP", step), height < 0.0));
            level = value;
        }
        Some(sum(terms))
    }

    fn as_choices(&self, series: &Series) -> Expr {
        let choose = |earlier: Expr, &(hour, value): &(Hour, f64)| {
            Expr::If(Box::new([
                self.is_before(hour),
                earlier,
                Expr::Number(value),
            ]))
        };
        let changes = series.changes.iter();
        changes.fold(Expr::Number(series.first), choose)
    }
}
