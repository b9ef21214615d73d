//! What the mouse means over a chart.

use oblong::model::{Hour, Span, VariableId};
use oblong::present::chart::{Strip, TimeAxis};
use oblong::present::figure::{Point, Size};

use super::sheet::Input;

/// What the mouse asks of the time that all charts share.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gesture {
    Point(Hour),
    Leave,
    Select(Option<Span>),
    /// Clears the range, or if there is none selects the season, week or day of this hour.
    Click(Hour),
    /// The span in view is multiplied by `factor`.
    Zoom {
        about: Hour,
        factor: f32,
    },
    /// By a share of the span in view.
    Pan(f32),
    WholeTerm,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Touch {
    Time(Gesture),
    Decision(usize),
    MoveDecision(usize, Hour),
    Failure(VariableId, Hour),
}

pub fn gesture(axis: TimeAxis, input: Input) -> Option<Gesture> {
    Some(match input {
        Input::Hover(at) => Gesture::Point(axis.hour(at.x)),
        Input::Leave => Gesture::Leave,
        Input::Click(at) => Gesture::Click(axis.hour(at.x)),
        Input::DoubleClick(_) => Gesture::WholeTerm,
        Input::Drag { from, to } => Gesture::Select(Some(Span::new(
            axis.hour(from.x.min(to.x)),
            axis.hour(from.x.max(to.x)),
        ))),
        Input::Drop => return None,
        Input::Wheel { by, .. } if by.x.abs() > by.y.abs() => Gesture::Pan(-0.1 * by.x),
        Input::Wheel { at, by } => Gesture::Zoom {
            about: axis.hour(at.x),
            factor: 0.75f32.powf(by.y),
        },
    })
}

pub fn touch(strip: &Strip, input: Input, size: Size) -> Option<Touch> {
    let axis = strip.axis(size);
    let number = |at: Point| strip.decision_at(at, axis)?.number;
    let special = match input {
        Input::Click(at) => number(at).map(Touch::Decision).or_else(|| {
            strip
                .failure_at(at, axis)
                .map(|failure| Touch::Failure(failure.variable, failure.began))
        }),
        Input::Drag { from, to } => {
            number(from).map(|number| Touch::MoveDecision(number, axis.hour(to.x)))
        }
        _ => None,
    };
    special.or_else(|| gesture(axis, input).map(Touch::Time))
}
