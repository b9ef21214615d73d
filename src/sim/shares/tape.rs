//! A stretch of a term, as linear operations on the nodes.

use super::network::Node;
use crate::model::{Hour, LinkId};

#[derive(Debug, Clone, Copy)]
pub enum Op {
    /// `to = from × gain`, of two different nodes.
    Set {
        to: Node,
        from: Node,
        gain: f64,
    },
    /// `to += from × gain`.
    Add {
        to: Node,
        from: Node,
        gain: f64,
    },
    /// The same, along the link by which an equation reads, if it is one.
    Read {
        to: Node,
        from: Node,
        gain: f64,
        link: Option<LinkId>,
    },
    Clear(Node),
    /// `node += cause × amount`, with the cause's index.
    Enter {
        node: Node,
        cause: u32,
        amount: f64,
    },
    /// In a lane that counts laps, `node = cause × gap`. In any other, `node += cause × added`.
    Hold {
        node: Node,
        cause: u32,
        gap: f64,
        added: f64,
    },
    /// An edge's gain changes.
    Gain {
        edge: u32,
        before: f64,
        after: f64,
    },
    /// Every wait is filled with what it would read now.
    FillWaits,
    /// Laps leave one gate, or all. The gates' gaps begin at this index.
    Depart {
        gaps: u32,
        gate: Option<u32>,
    },
    MoveWaits,
    /// Every edge pushes, and every node is written.
    Push,
    /// The nodes stand as they do at this hour.
    Reached(Hour),
}

#[derive(Debug, Default)]
pub struct Tape {
    pub start: Hour,
    pub ops: Vec<Op>,
    pub gaps: Vec<f64>,
    /// At each hour reached: the real gap of the first quantity asked about.
    pub asked: Vec<(Hour, f64)>,
    /// By edge, as the tape ends.
    pub gains: Vec<f64>,
    /// By departure: the index of its loop among the causes.
    pub loops: Vec<u32>,
}
