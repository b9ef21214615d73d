//! The core of Oblong: a system-dynamics city, lived an hour at a time, with the cause of every change on record.
//!
//! It has no screen and no clock. Load a [`City`], start or open a [`Term`], and ask it things:
//!
//! ```
//! use oblong::{By, Change, City, Hour, Term};
//!
//! let city = City::from_files([
//!     ("config/city.toml", "name = 'Bath'\nterm = '2d'\nrun_in = '0h'"),
//!     ("config/boxes.csv", "box,kind,decided by,pace\ntap,settles,Palace,\ntub,piles up,,1d"),
//!     ("diagrams/bath.csv", "cause,effect,direction,strength\ntap,tub,same,1"),
//! ])?;
//! let tub = city.variable("tub", None)?;
//!
//! let mut term = Term::new(city, 8571);
//! term.decide("tap", None, 1.5)?;
//! term.advance_to(Hour(48));
//!
//! let why = term.explain(tub, term.span(), By::Cause);
//! assert_eq!((why.parts[0].name.as_str(), why.parts[0].amount), ("tap", 1.0));
//!
//! let dry = term.branch(&Change::Drop(1))?;
//! assert_eq!(dry.sample(tub, Hour(48)).actual, 1.0);
//! # Ok::<(), oblong::Error>(())
//! ```
//!
//! What this documentation shows keeps working in later releases. What it hides serves the `oblong` program alone,
//! and may change.

#![forbid(unsafe_code)]
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod analysis;
mod calendar;
mod city;
mod engine;
mod exchange;
mod lesson;
mod luck;
mod reading;
mod study;
mod term;
mod words;

pub use analysis::{Breakdown, By, Level, Part};
pub use calendar::{Day, Hour, Span};
pub use city::{City, VariableId};
pub use engine::Occurrence;
pub use luck::Dice;
pub use reading::{Error, Fault};
pub use study::{Distribution, Estimate, Study};
pub use term::{
    About, Change, Cut, Decision, Difference, Heard, Knowledge, Line, Reading, Replay, Sample, Save, Settings, Term,
};

/// For the `oblong` program alone. No promise covers it.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::*;
    pub use crate::calendar::{DAY, SEASON, SEASONS, WEEK, YEAR, length_in_words};
    pub use crate::city::{
        Arrow, BoxId, Checked, Goal, Kind, Level as Extent, LinkId, LoopId, Measure, Moment, Number, PageId, PlaceId,
        Polarity, Purpose, Role, Sets, Sort, Wait, Yardstick,
    };
    pub use crate::engine::Inquiry;
    pub use crate::exchange::*;
    pub use crate::lesson::{Accounts, Drawn, LESSON_FILE, Lesson, Scene, Step as LessonStep, View, add_step};
    pub use crate::reading::{Holds, Shape, decode, key, read_named_file, respelt_json, unknown};
    pub use crate::study::Progress as Told;
    pub use crate::study::fit::{Aim, Search};
    pub use crate::study::goals::Trial as GoalTrial;
    pub use crate::study::lucky::*;
    pub use crate::study::observed::Observed;
    pub use crate::study::parts::seeds_in_words;
    pub use crate::study::sensitivity::*;
    pub use crate::study::survey::{Found, Of, Played, Survey, Topic, What};
    pub use crate::study::telling::*;
    pub use crate::term::{
        Archive, Briefing, Game, Matter, Means, News, Offer, Outline, PlayedIn, Script, Standing, Watch, make_folder,
        releases, replace_file,
    };
    pub use crate::words::*;
}
