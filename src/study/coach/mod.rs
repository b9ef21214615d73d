//! The review of a term: where it turned, what each decision was worth, and what would have been
//! better.
//!
//! Grades and advice are worked out from the Palace's reports alone, on fresh luck. The curve and the
//! story are of the city as it was.

mod advice;
mod curve;
mod empty_chair;
mod grades;
mod hours;
mod search;
mod turning_points;
mod unknown;

pub use advice::*;
pub use curve::*;
pub use empty_chair::*;
pub use grades::*;
pub use search::Choice;
pub use turning_points::*;
pub use unknown::{FindOut, Unknown};

use std::sync::atomic::{AtomicBool, Ordering};

use super::{LastChance, OnShare, last_chance};
use crate::analysis::{Highlight, Reasons, chief_danger, fatal_threat, reasons};
use crate::model::Yardstick;
use crate::sim::Term;

/// The parts of a review, in the order in which they are worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Reasons,
    /// With the empty chair, which keeps busy the core that a search often leaves idle.
    LastChance,
    Curve,
    Grades,
    Advice,
    Done,
}

/// As much of a review as has been worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct Coaching {
    /// What is worked out next.
    pub next: Stage,
    /// What grades go by, where the user chose that.
    pub judged_by: Option<Vec<Yardstick>>,
    /// What ended the term, or came nearest to it.
    pub danger: Option<Highlight>,
    pub reasons: Option<Reasons>,
    /// In order of time. Until there is a curve they go by the fatal lines alone.
    pub turning_points: Vec<TurningPoint>,
    pub last_chance: Option<LastChance>,
    /// None for a city in which no term can be lost.
    pub curve: Option<Curve>,
    /// In order of decision.
    pub grades: Vec<Grade>,
    /// What would have done most comes first.
    pub advice: Vec<Advice>,
    pub empty_chair: Option<EmptyChair>,
}

impl Stage {
    /// About how much of a review is done before it.
    fn start(self) -> f32 {
        [0.0, 0.05, 0.25, 0.5, 0.7, 1.0][self as usize]
    }
}

impl Coaching {
    /// What can be said with no replay.
    pub fn begin(term: &Term, judged_by: Option<Vec<Yardstick>>) -> Coaching {
        let is_a_game = !term.city().manner().is_model;
        Coaching {
            next: if is_a_game {
                Stage::Reasons
            } else {
                Stage::Done
            },
            judged_by,
            danger: chief_danger(term),
            reasons: None,
            turning_points: turning_points(term, None),
            last_chance: None,
            curve: None,
            grades: Vec::new(),
            advice: Vec::new(),
            empty_chair: None,
        }
    }

    /// None if it was stopped.
    pub fn whole(
        term: &Term,
        judged_by: Option<Vec<Yardstick>>,
        progress: OnShare,
    ) -> Option<Coaching> {
        let mut coaching = Coaching::begin(term, judged_by);
        while coaching.next != Stage::Done {
            coaching = coaching.with_next_stage(term, progress)?;
        }
        Some(coaching)
    }

    /// `progress` is told the share of the whole review. None if it was stopped.
    pub fn with_next_stage(mut self, term: &Term, progress: OnShare) -> Option<Coaching> {
        use Stage::*;
        let stage = self.next;
        self.next = [LastChance, Curve, Grades, Advice, Done, Done][stage as usize];
        let (start, end) = (stage.start(), self.next.start());
        let progress = &|share: f32| progress(start + share * (end - start));
        match stage {
            Reasons => self.reasons = self.danger.as_ref().and_then(|it| reasons(term, it)),
            LastChance if fatal_threat(term).is_some() => {
                let is_stopped = AtomicBool::new(false);
                let search = || {
                    let found = last_chance(term, progress);
                    is_stopped.store(found.is_none(), Ordering::Relaxed);
                    found
                };
                let goes_on = |_| !is_stopped.load(Ordering::Relaxed);
                let (last, empty) = rayon::join(search, || empty_chair(term, &goes_on));
                (self.last_chance, self.empty_chair) = (last?, empty?);
            }
            LastChance => self.empty_chair = empty_chair(term, progress)?,
            Curve => {
                self.curve = curve(term, progress)?;
                self.turning_points = traced(term, turning_points(term, self.curve.as_ref()));
            }
            Grades => self.grades = grades(term, self.judged_by.as_deref(), progress)?,
            Advice if self.curve.is_some() => {
                self.advice = best_advice(term, &hours::worth_advising(term, &self), progress)?;
            }
            Advice | Done => {}
        }
        progress(1.0).then_some(self)
    }

    /// Whether the term was lost, and the whole review has found no one decision that saves it.
    pub fn needs_rescue(&self) -> bool {
        self.next == Stage::Done
            && matches!(self.danger, Some(Highlight::Fatal(_)))
            && self.curve.is_some()
            && self.last_chance.is_none()
            && !self.advice.iter().any(|it| it.hindsight.is_served())
    }

    /// How many decisions were worse than this one, or better. One with no grade comes last.
    pub fn rank_of(&self, number: usize, is_best_first: bool) -> usize {
        let before = |grade: &Grade| {
            let others = self.grades.iter().map(|other| other.compare(grade));
            others
                .filter(|it| {
                    if is_best_first {
                        it.is_gt()
                    } else {
                        it.is_lt()
                    }
                })
                .count()
        };
        self.grade_of(number).map_or(usize::MAX, before)
    }

    /// That of a decision, or of the order that it calls off.
    pub fn grade_of(&self, number: usize) -> Option<&Grade> {
        let is_its = |it: &&Grade| it.pair.order == number || it.pair.calling_off == Some(number);
        self.grades.iter().find(is_its)
    }
}
