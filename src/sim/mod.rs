//! Living a city: luck, the hour, and the term that keeps its record.
//!
//! The same seed, settings and decisions give the same bits, so nothing here may know the real
//! time.

mod afresh;
mod branch;
mod changes_between;
mod contributor;
pub mod engine;
mod equation_record;
mod futures;
mod inputs;
mod intervention;
mod knowledge;
mod link_scores;
mod luck;
mod means;
mod nudge;
mod pairs;
mod policy;
mod record;
mod save;
mod scenario;
pub(crate) mod schedule;
mod settings;
mod shares;
mod term;

pub use afresh::*;
pub use branch::*;
pub use changes_between::changes_between;
pub use contributor::Contributor;
pub(crate) use engine::Refusal;
pub use engine::{Belief, DiceSet, Headline, Inquiry, LANES, Occurrence};
pub use futures::*;
pub use knowledge::{Heard, Knowledge, News, Reading};
pub use link_scores::{link_responses, link_scores};
pub use luck::Dice;
pub use means::*;
pub use nudge::{Nudge, Trial, with_box_renamed};
pub use pairs::{DecisionPair, paired_decisions};
pub use policy::{Spared, follow_policy};
pub use record::*;
pub(crate) use save::StandingOrder;
pub use save::{About, Assignment, Cut, Decision, FreshLuck, Hold, Intervention, Save, Settings};
pub use scenario::*;
pub use schedule::fork_hours;
pub use shares::{Account, Cause, Mean, Totals, Tracer, weight_in_mean};
pub use term::*;
