//! The released methods that only call a function of a later layer. The layers themselves call the
//! functions.

use crate::analysis::{self, Breakdown, By, Question, Shares, TermAccount};
use crate::model::{Day, Error, Hour, Span, VariableId};
use crate::present::sentences::named_save;
use crate::sim::{self, Account, Change, Line, Spared, Term};

impl Term {
    /// Why `variable` stood where it did over `span`: the share of each root cause, and of each
    /// loop. It refuses a span in which the term lived no hour, the reported account of a box that
    /// is never checked, and shares that a runaway loop has made too large to add up.
    pub fn why(&self, variable: VariableId, span: Span, account: Account) -> Result<Shares, Error> {
        analysis::shares(self, variable, span, account)
    }

    /// This term's shares less those of `other`, a term of the same city, over the hours of `span`
    /// that both lived. `mean`, `start` and `end` are each 1 more than the difference, so that the
    /// lists add up as they always do.
    pub fn why_against(
        &self,
        other: &Term,
        variable: VariableId,
        span: Span,
        account: Account,
    ) -> Result<Shares, Error> {
        if self.city().fingerprint() != other.city().fingerprint() {
            return Err(Error::new(
                "these terms are of different cities. Open both in one.",
            ));
        }
        Question {
            variable,
            of: TermAccount {
                term: self,
                account,
            },
            less: None,
        }
        .against(other)
        .shares(span)
    }

    /// What moved `variable` over every day that `span` touches.
    pub fn explain(&self, variable: VariableId, span: Span, by: By) -> Breakdown {
        analysis::explain(self, variable, span, by)
    }

    /// What changed the reported value of `variable`: routine checks, and word of failures and
    /// repairs. `None` for a box that is never checked.
    pub fn explain_reported(&self, variable: VariableId, span: Span) -> Option<Breakdown> {
        analysis::explain_reported(self, variable, span)
    }

    /// A variable's lines for one day, leaving out those that are zero.
    pub fn record(&self, variable: VariableId, day: Day) -> Vec<Line<'_>> {
        sim::record(self, variable, day)
    }

    /// The term with one thing changed. A finished term's branch runs to its own end; an unfinished
    /// one's stops at its parent's hour.
    pub fn branch(&self, change: &Change) -> Result<Term, Error> {
        Ok(self.lived_as(&named_save(self, change)?))
    }

    /// Lives on until `hour` or the term's end, with one of the city's policies deciding each
    /// morning. Its decisions go into the save like anybody's, so a replay needs no policy.
    pub fn follow_policy(&mut self, name: &str, hour: Hour) -> Result<(), Error> {
        sim::follow_policy(self, name, hour, &Spared::new())
    }
}
