//! A sentence, and where to look to see that it is so.

use crate::model::{Hour, LoopId, Span, VariableId};

#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub words: String,
    pub evidence: Evidence,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Evidence {
    /// Over some days, or over the whole term.
    Variable(VariableId, Option<Span>),
    /// An occurrence or a near miss, by its event and its hour.
    Roll(VariableId, Hour),
    /// Every failure of the term.
    Failures,
    /// Those that the Palace heard of late, or never.
    Unheard,
    /// The paper of the week in which this hour lies.
    Paper(Hour),
    Decision(usize),
    Loop(LoopId),
}

impl Evidence {
    pub fn shows(self, words: String) -> Finding {
        Finding {
            words,
            evidence: self,
        }
    }
}

/// The sentences that are not empty, one after another.
pub fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    sentences
        .into_iter()
        .filter(|words| !words.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
