//! The language of equations: XMILE's, with names matched as they are everywhere else.
//!
//! Text is parsed to an `Expr`. That is unfolded into a `System` of nodes, in which every delay and
//! smoothing has piles of its own, so that each node's `Formula` has no memory. Nothing here knows
//! how a city finds a name.

mod builder;
mod formula;
mod functions;
mod graph;
mod operations;
mod parse;
mod signs;
mod syntax;
mod system;
mod unfold;

pub use formula::{Failure, Formula, Input, Op, Scratch};
pub use functions::{
    check_call, function_names, is_a_function, is_built_in, moves_with_time, running_parts,
};
pub use graph::{Graph, GraphKind};
pub use operations::{Binary, Unary, select};
pub use parse::{Dialect, parse};
pub use signs::{Signs, signs_by_form};
pub use syntax::{Expr, Mistake, Operator, Word};
pub use system::{Flow, Node, Ring, Rule, System};
pub use unfold::{Definition, Scope, Unfolding, constant};
