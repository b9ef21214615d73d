//! The released methods that only call a function of a later layer. The layers themselves call the functions.

use crate::analysis::{self, Breakdown, By};
use crate::model::{Day, Error, Hour, Span, VariableId};
use crate::present::sentences::named_save;
use crate::sim::{self, Change, Line, Spared, Term};

impl Term {
    /// What moved `variable` over every day that `span` touches.
    pub fn explain(&self, variable: VariableId, span: Span, by: By) -> Breakdown {
        analysis::explain(self, variable, span, by)
    }

    /// What changed the reported value of `variable`: routine checks, and word of failures and repairs. `None` for a
    /// box that is never checked.
    pub fn explain_reported(&self, variable: VariableId, span: Span) -> Option<Breakdown> {
        analysis::explain_reported(self, variable, span)
    }

    /// A variable's lines for one day, leaving out those that are zero.
    pub fn record(&self, variable: VariableId, day: Day) -> Vec<Line<'_>> {
        sim::record(self, variable, day)
    }

    /// The term with one thing changed. A finished term's branch runs to its own end; an unfinished one's stops at
    /// its parent's hour.
    pub fn branch(&self, change: &Change) -> Result<Term, Error> {
        Ok(self.lived_as(&named_save(self, change)?))
    }

    /// Lives on until `hour` or the term's end, with one of the city's policies deciding each morning. Its decisions
    /// go into the save like anybody's, so a replay needs no policy.
    pub fn follow_policy(&mut self, name: &str, hour: Hour) -> Result<(), Error> {
        sim::follow_policy(self, name, hour, &Spared::new())
    }
}
