//! Laying a diagram out in the background, and filling it in from a day.

use std::sync::Arc;

use oblong::model::{City, Day, Kind, VariableId};
use oblong::present::diagram::{Diagram, Drawn, Emphasis, Graph, Plan, filled_in, place};
use oblong::present::figure::Point;
use oblong::sim::{Term, push_on};

use super::jobs::OnProgress;
use crate::window::jobs::Query;

#[derive(Clone)]
pub struct LayoutQuery(pub Arc<City>, pub Drawn);

impl PartialEq for LayoutQuery {
    fn eq(&self, other: &LayoutQuery) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl Query for LayoutQuery {
    type Answer = (Graph, Vec<Point>);

    fn answer(&self, _: OnProgress) -> Option<Self::Answer> {
        let graph = Graph::new(&self.0, self.1);
        let centres = place(&graph);
        Some((graph, centres))
    }
}

/// For a marker to travel its arrow.
pub const SECONDS_A_TURN: f32 = 1.4;

pub fn on_the_day(plan: &Arc<Plan>, term: &Term, day: Day, emphasis: Emphasis) -> Diagram {
    // An event counts for the day if it was going on at any time in it.
    let level = |variable: VariableId| {
        let sample = term.sample(variable, day.end());
        Some(if term.city().box_of(variable).kind == Kind::Event { sample.range[1] } else { sample.actual })
    };
    filled_in(plan, term.city(), emphasis, level, |link| Some(push_on(term, link, day)))
}
