//! Which screen is up, and what on it is chosen. Back and forward bring all of this back.

use oblong::analysis::EventFilter;
use oblong::model::{BoxId, Hour, LoopId, VariableId};
use oblong::present::diagram::Drawn;

use crate::window::screen::Screen;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Location {
    pub screen: Screen,
    /// None for whichever suits the chosen loop or the variable.
    pub drawn: Option<Drawn>,
    pub chosen_loop: Option<LoopId>,
    /// An occurrence or a near miss.
    pub roll: Option<(VariableId, Hour)>,
    /// The one kind of event that is listed; none for all failures.
    pub kind: Option<BoxId>,
    pub filter: EventFilter,
}
