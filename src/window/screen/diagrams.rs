//! Laying a diagram out in the background.

use std::sync::Arc;

use oblong::model::City;
use oblong::present::diagram::{Drawn, Graph, place};
use oblong::present::figure::Point;

use crate::window::workspace::answers::Question;

#[derive(Clone)]
pub struct Placing(pub Arc<City>, pub Drawn);

impl PartialEq for Placing {
    fn eq(&self, other: &Placing) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl Question for Placing {
    type Answer = (Graph, Vec<Point>);

    fn answer(&self) -> Option<Self::Answer> {
        let graph = Graph::new(&self.0, self.1);
        let centres = place(&graph);
        Some((graph, centres))
    }
}
