//! Laying a diagram out in the background, for Loops, the chair and lessons.

use std::sync::Arc;

use oblong::model::City;
use oblong::present::diagram::{Drawn, Graph, place};
use oblong::present::figure::Point;

use super::jobs::{OnProgress, Query};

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
