//! The game as the Palace knows it.
//!
//! A `Game` keeps its term to itself, and hands out only a `Briefing`, which holds the reported
//! account alone:
//!
//! ```compile_fail,E0616
//! fn peek(game: &oblong::chair::Game) -> &oblong::Term {
//!     &game.term
//! }
//! ```

mod advice;
mod game;

pub use advice::*;
pub use game::*;
